"""The claim that an obstruction has the fewest points.

No obstruction has one point a side, as no point is both true and false. For larger sizes there is no short proof, and
the checker forms the sums of k true points and of k false points, to see that none is on both sides. The proof supplies
weights that spare it most of them: both sides of an obstruction weigh the same, so true points far above the lightest
one and false points far below the heaviest one cannot take part. Points that differ only by an exchange of symmetric
variables count as one.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.points import dot
from thelma_sym.core.coercion import Function
from thelma_sym.core.proof import Proof
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.least_weights import Bounds, checked_bounds, in_words
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.polynomials import Profiles
from thelma_sym.proofs.symmetry import Symmetries, checked_groups, is_symmetric_in, partition

#: The checker forms at most this many sums, which take a few seconds and some hundred megabytes.
MAX_SUMS = 1 << 22


class ShortestObstruction(Proof):
    """A ``witness`` whose size is the upper of two ``bounds``, when none is shorter than the lower. It is falsy.

    The ``weights``, if any, and the groups of ``symmetric`` variables only spare the checker work.

    >>> ShortestObstruction(Obstruction(["01", "10"], ["00", "11"]), (2, 2)).verify("a ^ b")
    True
    """

    __match_args__ = ("witness", "bounds", "weights", "symmetric")

    def __init__(
        self, witness: Obstruction, bounds: Bounds, weights: Sequence[int] = (), symmetric: Symmetries = ()
    ) -> None:
        if not isinstance(witness, Obstruction):
            raise InputError(f"witness must be an Obstruction, not {brief(witness)}")
        are_integers = isinstance(weights, tuple | list) and all(isinstance(weight, int) for weight in weights)
        if not are_integers or len(weights) not in (0, witness.arity):
            raise InputError(f"weights must list no integer or {witness.arity}, not {brief(weights)}")
        self.witness, self.names, self.weights = witness, witness.names, tuple(weights)
        self.symmetric, self.bounds = checked_groups(symmetric, self.names), checked_bounds(bounds)

    @property
    def statement(self) -> str:
        size = in_words(self.bounds)
        return f"the function is not threshold, and its shortest obstruction has {size} points a side, repeats counted"

    def _holds_for(self, f: Function) -> bool:
        (lower, upper), groups = self.bounds, partition(self.names, self.symmetric)
        if not (lower <= upper == self.witness.size and self.witness.verify(f)):
            return False
        if lower <= 2:
            return True
        profiles, weights = Profiles(f, groups), self.weights or (0,) * self.arity
        scores = profiles.evaluate({(g,): weights[group[0]] for g, group in enumerate(groups)})
        lightest_true, heaviest_false = int(scores[profiles.values].min()), int(scores[~profiles.values].max())
        excess = np.where(profiles.values, scores - lightest_true, heaviest_false - scores)
        budget = Budget(MAX_SUMS, f"checking that no obstruction is shorter would take over {MAX_SUMS:,} sums")
        for k in range(2, lower):
            allowed = k * (heaviest_false - lightest_true)
            true, false = (_sums(profiles, value, excess, k, allowed, budget) for value in (True, False))
            if not true.isdisjoint(false):
                return False
        return is_symmetric_in(f, groups)

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<ShortestObstruction of {self.arity} variables: {in_words(self.bounds)} points a side>"

    def __str__(self) -> str:
        return str(self.witness)

    def _latex(self, printer: object = None) -> str:
        return self.witness._latex()


def _sums(profiles: Profiles, value: bool, excess: np.ndarray, k: int, allowed: int, budget: Budget) -> set[int]:
    """The sums of k profiles with this value whose excess adds up to at most ``allowed``, each as one integer."""
    chosen = np.flatnonzero((profiles.values == value) & (excess <= allowed))
    chosen = chosen[np.argsort(excess[chosen], kind="stable")]
    # In this base, the entries of a sum are its digits.
    base = k * max(profiles.sizes) + 1
    places = [base**g for g in range(len(profiles.sizes))]
    budget.charge(len(chosen) + k)
    codes, excesses = dot(profiles.counts(chosen), places, base).tolist(), excess[chosen].tolist()
    partial_sums = [(0, allowed, 0)]  # the sum so far, the excess that is left, and the first profile still to be used
    for missing in range(k, 0, -1):
        longer = []
        for code, left, first in partial_sums:
            affordable = range(first, bisect_right(excesses, left // missing))
            budget.charge(len(affordable))
            longer += [(code + codes[i], left - excesses[i], i) for i in affordable]
        partial_sums = longer
    return {code for code, _, _ in partial_sums}
