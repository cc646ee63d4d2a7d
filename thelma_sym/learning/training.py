"""The one loop that runs every rule: make passes until the weights are right, a state returns or the budget ends."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import natural
from thelma_sym.inequality_systems.notation import counted
from thelma_sym.learning.history import History
from thelma_sym.learning.real_points import RealObstruction
from thelma_sym.learning.rule import Examples, Recipe, Rule
from thelma_sym.learning.run import Outcome, Run
from thelma_sym.proofs.obstruction import Obstruction

#: The rows after which a run on the default budget asks whether it can succeed at all: about a tenth of a second.
_PATIENCE = 1 << 17
#: A pass counts as at least so many rows, for its fixed cost, and a row once more for every so many inputs.
_LEAST_ROWS, _INPUTS_PER_ROW = 512, 32
#: The default budget allows at least so many passes.
_LEAST_PASSES = 100
#: The states of so many passes are kept, and later those at powers of two, which still finds any cycle (Brent 1980).
_REMEMBERED = 128
#: With more inputs and also more points than this, the solver can take far longer than the training.
_SOLVER_SIZE = 256


def train(function: Callable[..., Run], kind: type[Rule], sample: Examples, budget: int | None, **options: Any) -> Run:
    """Run the rule of a public function, with the checked keywords of that function as ``options``."""
    budget = None if budget is None else natural(budget, kind.budget_keyword, 1)
    recipe = Recipe(function, kind, sample, tuple(options.items()), ((kind.budget_keyword, budget),))
    rule, rows_per_pass = recipe.rule(), max(_LEAST_ROWS, sample.size * (1 + sample.n // _INPUTS_PER_ROW))
    limit = budget or min(kind.most_passes, max(_LEAST_PASSES, kind.default_rows // rows_per_pass))
    patience = None if budget else min(limit, 1 + _PATIENCE // rows_per_pass)

    seen: dict[Hashable, int] = {rule.state(): 0}
    passes, updates, reason, obstruction = 0, 0, "", None
    with Budget(progress=True, label="Training") as work:
        while not rule.is_right and not reason and passes < limit:
            updates += rule.run_pass()
            passes += 1
            work.charge(1)
            if rule.is_right:
                break
            if (state := rule.state()) in seen:
                reason = rule.repetition(seen[state], passes)
                if (obstruction := rule.obstruction(passes - seen[state])) is None:
                    obstruction = _refutation(sample)
            elif passes == patience and (obstruction := _refutation(sample)) is not None:
                reason = "it had not settled, and the solver found an obstruction"
            elif passes == patience and rule.handicap():
                reason = "it cannot succeed"
            elif passes < _REMEMBERED or passes.bit_count() == 1:
                seen[state] = passes

    outcome: Outcome = "converged" if rule.is_right else "out_of_budget" if obstruction is None else "impossible"
    if outcome == "converged":
        reason = "every row is right"
    elif outcome == "out_of_budget":
        cures = ["" if reason else f"raise {kind.budget_keyword} to go on", rule.advice]
        notes = [handicap] if (handicap := rule.handicap()) else cures
        reason = "; ".join(filter(None, [reason or f"the budget of {counted(limit, 'pass')} ran out", *notes]))
    history = History(recipe, updates)
    return Run(outcome, reason, rule.element(), obstruction, passes, rule.mistakes, history, rule.strict_threshold())


def _refutation(sample: Examples) -> Obstruction | RealObstruction | None:
    return sample.refutation() if min(sample.n, sample.size) <= _SOLVER_SIZE else None
