"""Counting the work of a search for small weights, so that it gives up at the same place on every run."""

from __future__ import annotations

from thelma_sym.errors import LimitExceeded

BUDGET = 20_000
_STEPS = 1000  # in a unit of the budget; a step is about a microsecond


class Budget:
    """The work that one call may do, and the steps that it has taken."""

    def __init__(self, limit: int) -> None:
        self.limit, self.used = limit, 0

    def charge(self, steps: int) -> None:
        """Count steps, and give up if they were too many."""
        self.used += steps
        if self.used > self.limit * _STEPS:
            raise LimitExceeded(
                f"the search for least weights has used its budget of {self.limit:,}; "
                "raise budget, or use realize for small weights and weight_bound for a bound on the least"
            )
