"""Enumerating and counting threshold functions."""

__all__: list[str] = []
