"""Training rules, and the inequalities behind them."""

__all__: list[str] = []
