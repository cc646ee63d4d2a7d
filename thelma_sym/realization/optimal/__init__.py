"""The best that can be had: least weights, least degree, shortest obstructions."""

__all__: list[str] = []
