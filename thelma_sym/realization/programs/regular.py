"""The separation program of a total function (Muroga 1971, chapter 9).

If f is threshold, the signs of its Chow parameters say which variables count negatively, and their sizes order the
weights. So take the literals in that order. Either moving a 1 to a weaker literal somewhere raises f, which gives an
obstruction of two points a side at once, or f is regular in them. Then literals with equal parameters are symmetric,
and can share a weight. The unknowns are the *drops* in weight from each group to the next, and the threshold. The
features of a point are its *prefix counts*: how many literals it has on in the first group, the first two, and so on.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import sub

import numpy as np

from thelma_sym._backend.lp import Combination
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.analysis.trades import equalized, find_trade
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.separation import Separation, is_of_true_point

#: A refutation of up to this many rows is searched for a trade of two points a side. The work grows as their 4th power.
_SEARCHED_ROWS = 40


class RegularProgram(Separation):
    """What tables and diagrams share. The function is not constant, and an obstruction needs it to be regular."""

    def __init__(self, names: Names, ranking: Ranking, rows: np.ndarray | None = None) -> None:
        super().__init__([*ranking.ends, 0], rows)
        self.names, self.ranking = names, ranking

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weight of each group."""
        return list(accumulate(unknowns[-2::-1]))[::-1]

    def drops(self, weights: Sequence[int]) -> list[int]:
        """The unknowns, without the threshold, for these weights of the groups."""
        return list(map(sub, weights, [*weights[1:], 0]))

    def signed_weights(self, weights: Sequence[int]) -> list[int]:
        """The weight of each variable, from the weight of each group."""
        ranking, signed, start = self.ranking, [0] * len(self.names), 0
        for weight, end in zip(weights, ranking.ends):
            for i in ranking.order[start:end]:
                signed[i] = weight if ranking.active[i] else -weight
            start = end
        return signed

    def assembled(self, weights: Sequence[int], threshold: int) -> ThresholdElement:
        """The element for the weights of the groups and a threshold on the literals."""
        signed = self.signed_weights(weights)
        return ThresholdElement.from_integers(tuple(signed), threshold + sum([w for w in signed if w < 0]), self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        return trade_of_rows(refutation, self.ranking, self.names)


def trade_of_rows(refutation: Combination, ranking: Ranking, names: Names) -> Obstruction:
    """The obstruction that a refutation of the program of a regular function spells out.

    The rows say that some true points have, in sum, no larger prefix counts than some false points. There may be more
    true points than false ones, and then the spare ones are dropped. Shifting true points up and false ones down, which
    keeps their values, makes the sums equal.
    """
    if 4 < len(refutation) <= _SEARCHED_ROWS:
        refutation = two_trade_among(np.array([row for row, _ in refutation])) or refutation
    true, false = Counter[Point](), Counter[Point]()
    for row, times in refutation:
        (true if is_of_true_point(row) else false)[_point_of(row, ranking)] += times
    spare = true.total() - false.total()
    for point in list(true):
        dropped = min(spare, true[point])
        true[point] -= dropped
        spare -= dropped
    return equalized(true, false, ranking.literals, names)


def _point_of(row: Sequence[int], ranking: Ranking) -> Point:
    """A point with the prefix counts of a row.

    A true point gets the last literals of each group and a false one the first. So the counts compare in the same way
    at every prefix of the literals, and not only at the ends of groups.
    """
    point = [1 - value for value in ranking.active]
    for group, (before, after) in zip(ranking.groups, pairwise([0, *map(abs, row)])):
        for i in (group[::-1] if is_of_true_point(row) else group)[: after - before]:
            point[i] ^= 1
    return tuple(point)


def two_trade_among(rows: np.ndarray, drops: Sequence[int] | None = None) -> Combination | None:
    """Two true and two false rows that contradict each other, if any. Drops that nearly separate the sides help."""
    is_true = rows[:, -1] == 0
    true, false = rows[is_true], rows[~is_true]
    counts = true[:, :-2], -false[:, :-2]
    scores = None if drops is None else (counts[0] @ drops, counts[1] @ drops)
    if (found := find_trade(*counts, dominated=True, scores=scores)) is None:
        return None
    return [(row, 1) for side, chosen in zip((true, false), found) for row in side[chosen].tolist()]
