"""The one loop that runs every rule: make passes until the weights are right, a state returns or the budget ends."""

from __future__ import annotations

from typing import Any

from thelma_sym._backend.numbers import natural
from thelma_sym.inequality_systems.notation import counted
from thelma_sym.inequality_systems.sample import Sample
from thelma_sym.learning.history import History
from thelma_sym.learning.rule import Recipe, Rule
from thelma_sym.learning.run import Outcome, Run
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization import realize

_PATIENCE = 1 << 17  # rows after which a run on the default budget asks whether it can succeed at all
_REMEMBERED = 128  # passes; of the later ones only the powers of two are, which still finds any cycle (Brent)
_SOLVER_SIZE = 256  # inputs or points; with more of both, the solver can take far longer than the training


def train(kind: type[Rule], sample: Sample, budget: Any, **options: Any) -> Run:
    """Run a rule. ``options`` are its checked keywords, and those that are None keep their defaults."""
    budget = None if budget is None else natural(budget, kind.budget_keyword, 1)
    options = {name: value for name, value in options.items() if value is not None}
    rule, rows = kind(sample, **options), max(512, sample.size * (1 + sample.n // 32))
    limit = budget or min(kind.most_passes, max(100, kind.work // rows))
    patience = 0 if budget else min(limit, 1 + _PATIENCE // rows)
    seen, passes, updates = {rule.state(): 0}, 0, 0
    reason, obstruction = "", None
    while not rule.is_right and not reason and passes < limit:
        updates += rule.sweep()
        passes += 1
        if rule.is_right:
            break
        if (state := rule.state()) in seen:
            reason = rule.repetition(seen[state], passes)
            if (obstruction := rule.obstruction(passes - seen[state])) is None:
                obstruction = _refutation(sample)
        elif passes < _REMEMBERED or passes.bit_count() == 1:
            seen[state] = passes
        if passes == patience and not reason:
            if (obstruction := _refutation(sample)) is not None:
                reason = "it had not settled, and the solver found an obstruction"
            elif rule.handicap():
                reason = "it cannot succeed"
    outcome: Outcome = "converged" if rule.is_right else "out_of_budget" if obstruction is None else "impossible"
    if outcome == "converged":
        reason = "every row is right"
    elif outcome == "out_of_budget":
        cures = ["" if reason else f"raise {kind.budget_keyword} to go on", rule.advice]
        notes = [handicap] if (handicap := rule.handicap()) else cures
        reason = "; ".join(filter(None, [reason or f"the budget of {counted(limit, 'pass')} ran out", *notes]))
    history = History(Recipe(kind, sample.f, tuple(options.items()), sample.order, budget), updates)
    return Run(outcome, reason, rule.element(), obstruction, passes, rule.mistakes, history)


def _refutation(sample: Sample) -> Obstruction | None:
    verdict = realize(sample.f) if min(sample.n, sample.size) <= _SOLVER_SIZE else None
    return verdict if isinstance(verdict, Obstruction) else None
