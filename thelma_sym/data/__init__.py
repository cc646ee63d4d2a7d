"""From real-valued data to threshold rules."""

__all__: list[str] = []
