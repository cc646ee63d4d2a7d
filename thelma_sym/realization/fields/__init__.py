"""Threshold elements over finite fields, and their realization."""

__all__: list[str] = []
