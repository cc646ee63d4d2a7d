"""Networks of threshold elements for functions that one element cannot realize."""

__all__: list[str] = []
