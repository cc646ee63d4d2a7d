"""Geche's tolerance-matrix method, and the conditions on kernels."""

__all__: list[str] = []
