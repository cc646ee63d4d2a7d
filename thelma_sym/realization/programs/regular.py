"""The separation program of a total function.

If f is threshold, the signs of its Chow parameters say which variables count negatively, and their sizes order the
weights. So take the literals in that order. Either moving a 1 to a weaker literal somewhere raises f, which gives an
obstruction of two points a side at once, or f is regular in them. Then literals with equal parameters are symmetric,
and can share a weight. The unknowns are the drops in weight from each group to the next, and the threshold, and a
point enters only through its *profile*: how many of its literals are 1 in the first group, the first two, and so on.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from operator import sub

import numpy as np

from thelma_sym._backend.forms import Form
from thelma_sym._backend.lp.simplex import Combination
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.separation import Program
from thelma_sym.realization.trades import crossing, reduced


class Ranking:
    """The literals of a function from the strongest down, as its Chow parameters propose them."""

    __slots__ = ("active", "count", "ends", "order", "strengths")

    def __init__(self, count: int, ones: Sequence[int], grouped: bool = True) -> None:
        #: The number of true points.
        self.count = count
        #: For each variable, the value that favours the function.
        self.active = [1 if 2 * true >= count else 0 for true in ones]
        sizes = [abs(2 * true - count) for true in ones]
        #: The variables from the strongest down. Those with a parameter of 0 come last.
        self.order = order = sorted(range(len(ones)), key=sizes.__getitem__, reverse=True)
        ranked = [*sorted(sizes, reverse=True), 0]
        #: Where in ``order`` each group of equal, positive strength ends, and that strength. Ungrouped, each is alone.
        self.ends = [place + 1 for place in range(len(order)) if ranked[place] > ranked[place + 1] * grouped]
        self.strengths = [ranked[end - 1] for end in self.ends]

    def link(self, place: int) -> dict[int, int]:
        """The assignment whose negation moves a 1 from this place to the next, or drops it from the last."""
        i = self.order[place]
        if place + 1 == len(self.order):
            return {i: self.active[i]}
        j = self.order[place + 1]
        return {i: self.active[i], j: 1 - self.active[j]}


def broken_link(form: Form, link: dict[int, int], names: Names) -> Obstruction | None:
    """The obstruction if negating the assignment raises f somewhere. By the Chow order it then lowers f elsewhere."""
    raised = form.exceeds({i: 1 - value for i, value in link.items()})
    if raised is None:
        return None
    lowered = form.exceeds(link)
    assert lowered is not None
    return crossing(raised, lowered, list(link), names)


class OrderedProgram(Program):
    """What tables and diagrams share. The function is not constant, and an obstruction needs it to be regular."""

    def __init__(self, names: Names, ranking: Ranking) -> None:
        self.names, self.ranking = names, ranking
        self.cost = [*ranking.ends, 0]
        self.largest = len(names)

    def signed(self, profiles: np.ndarray, true: int) -> np.ndarray:
        """The rows for a matrix of profiles, of which the first ``true`` are of true points and the others of false."""
        rows = np.empty((len(profiles), len(self.cost) + 1), np.int64)
        rows[:, :-2] = profiles
        rows[:, -2] = -1
        rows[:true, -1] = 0
        rows[true:, -1] = 1
        np.negative(rows[true:], rows[true:])
        return rows

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weight of each group."""
        return list(accumulate(unknowns[-2::-1]))[::-1]

    def drops(self, weights: Sequence[int]) -> list[int]:
        """The unknowns, without the threshold, for these weights of the groups."""
        return list(map(sub, weights, [*weights[1:], 0]))

    def spread(self, weights: Sequence[int]) -> list[int]:
        """The signed weight of each variable, from the weight of each group."""
        ranking, signed, start = self.ranking, [0] * len(self.names), 0
        for weight, end in zip(weights, ranking.ends):
            for i in ranking.order[start:end]:
                signed[i] = weight if ranking.active[i] else -weight
            start = end
        return signed

    def assembled(self, weights: Sequence[int], threshold: int) -> ThresholdElement:
        """The element for the weights of the groups and a threshold on the literals."""
        signed = self.spread(weights)
        return ThresholdElement.from_integers(tuple(signed), threshold + sum([w for w in signed if w < 0]), self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        """The rows say that some true points have, in sum, no larger a profile than as many false points.

        (There may be more true points than false; the spare ones are dropped.) Raising true points and lowering false
        ones, which keeps their values, makes the sums equal.
        """
        sides: tuple[Counter[int], Counter[int]] = Counter(), Counter()
        for row, times in _shortest(refutation):
            sides[row[-1] < 0][self._places(row)] += times
        true, false = sides
        spare = true.total() - false.total()
        for places in list(true):
            true[places] -= (dropped := min(spare, true[places]))
            spare -= dropped
        _balance(true, false, len(self.names))
        order, active = self.ranking.order, self.ranking.active
        place_of = sorted(range(len(order)), key=order.__getitem__)
        found = [
            {
                tuple([places >> place & 1 ^ 1 ^ sign for place, sign in zip(place_of, active)]): times
                for places, times in side.items()
            }
            for side in sides
        ]
        return reduced(found[0], found[1], self.names)

    def _places(self, row: Sequence[int]) -> int:
        """A point with the profile of a row, as the set of places that are 1.

        A true point gets the last places of each group and a false one the first, so that sums compare place by place.
        """
        places = start = before = 0
        for end, total in zip(self.ranking.ends, map(abs, row)):
            count = total - before
            places |= ((1 << count) - 1) << (start if row[-1] < 0 else end - count)
            start, before = end, total
        return places


def _shortest(refutation: Combination) -> Combination:
    """Two true and two false rows of a refutation that refute alone, if there are such; else the refutation."""
    sides = [[row for row, _ in refutation if row[-1] == last] for last in (0, -1)]
    if (len(refutation) == 4 and len({times for _, times in refutation}) == 1) or len(refutation) > 40:
        return refutation
    true, false = (np.array(side)[:, None] + np.array(side) for side in sides)
    found = np.argwhere((true[:, :, None, None] + false <= 0).all(axis=-1))
    if not len(found):
        return refutation
    a, b, c, d = found[0].tolist()
    return [(sides[0][a], 1), (sides[0][b], 1), (sides[1][c], 1), (sides[1][d], 1)]


def _balance(true: Counter[int], false: Counter[int], n: int) -> None:
    """Make the sums equal, given that no prefix of the true sum exceeds that of the false sum.

    At the first place that differs the true side is short. If it has a surplus at a later place, then either a true
    point has a 1 only at the later place, or a false point only at the earlier one, and that 1 can move across.
    """
    gap = [
        sum(t for p, t in false.items() if p >> i & 1) - sum(t for p, t in true.items() if p >> i & 1) for i in range(n)
    ]
    for short in range(n):
        while gap[short]:
            surplus = next((i for i in range(short, n) if gap[i] < 0), None)
            later = 0 if surplus is None else 1 << surplus
            both = 1 << short | later
            side, places = next(
                (side, places)
                for side, pattern in ((true, later), (false, 1 << short))
                for places, times in side.items()
                if times and places & both == pattern
            )
            moved = min(side[places], gap[short], gap[short] if surplus is None else -gap[surplus])
            side[places] -= moved
            side[places ^ both] += moved
            gap[short] -= moved
            if surplus is not None:
                gap[surplus] += moved
