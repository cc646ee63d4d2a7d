"""The classical constructions of networks, which need no search."""

__all__: list[str] = []
