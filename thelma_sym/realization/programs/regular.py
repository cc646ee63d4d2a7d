"""The separation program of a total function (Muroga 1971, chapter 9).

If f is threshold, the signs of its Chow parameters say which variables count negatively, and their sizes order the
weights. So take the literals in that order. Either moving a 1 to a weaker literal somewhere raises f, which gives an
obstruction of two points a side at once, or f is regular in them. Then literals with equal parameters are symmetric,
and can share a weight. The unknowns are the *drops* in weight from each group to the next, and the threshold. The
features of a point are its *prefix counts*: how many literals it has on in the first group, the first two, and so on.

A table has a row for each shift-minimal true and each shift-maximal false point. In a diagram, the true point that a
candidate weighs least and the false point that it weighs most are a shortest and a longest path.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from operator import gt, sub

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.diagrams.form import Diagram
from thelma_sym._backend.diagrams.graph import Graph
from thelma_sym._backend.lp import Combination
from thelma_sym._backend.lp.tableau import Tableau
from thelma_sym._backend.numbers import integer_type
from thelma_sym._backend.points import dot
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.shift_order import Ranking, broken_link
from thelma_sym.analysis.trades import equalized, find_trade
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.programs.separation import Separation, is_of_true_point, separation_rows

#: A refutation of up to this many rows is searched for a trade of two points a side. The work grows as their 4th power.
_SEARCHED_ROWS = 40
#: The first candidate for a diagram is the Chow parameters, cut to this many bits so that its paths are found in int64.
_FIRST_BITS = 40


class RegularProgram(Separation):
    """What tables and diagrams share. The function is not constant, and an obstruction needs it to be regular."""

    def __init__(self, names: Names, ranking: Ranking, rows: np.ndarray | None = None) -> None:
        super().__init__(names, [*ranking.ends, 0], rows)
        self.ranking = ranking

    def weights(self, unknowns: Sequence[int]) -> list[int]:
        """The weight of each group."""
        return list(accumulate(unknowns[-2::-1]))[::-1]

    def drops(self, weights: Sequence[int]) -> list[int]:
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


class TableProgram(RegularProgram):
    """``true`` and ``false`` are the tables of the shift-extremal points. The rows of the true ones come first."""

    def __init__(self, names: Names, ranking: Ranking, true: int, false: int) -> None:
        n = len(names)
        # The two tables are read as one, of n + 1 inputs. The false points are those from row 2**n on.
        numbers = tables.to_rows((false << (1 << n)) | true, n + 1)
        # These are masks on a row number: the negated variables, and the strongest 0, 1, 2, ... variables.
        negated, prefixes = 0, [0]
        for i in ranking.order:
            stride = 1 << (n - 1 - i)
            negated += 0 if ranking.active[i] else stride
            prefixes.append(prefixes[-1] + stride)
        group_prefixes = np.array([prefixes[end] for end in ranking.ends], int)
        prefix_counts = np.bitwise_count((numbers ^ negated)[:, None] & group_prefixes)
        self._suspects = prefix_counts, numbers < (1 << n)
        super().__init__(names, ranking, separation_rows(*self._suspects))
        self._true_count = true.bit_count()
        # Of two groups the stronger needs the larger weight, by at least the margin.
        self.floor = [*map(gt, ranking.strengths, [*ranking.strengths[1:], 0]), 0]

    def suspects(self, point: list[int]) -> tuple[np.ndarray, np.ndarray]:
        return self._suspects

    def decide(self, budget: Budget | None = None) -> ThresholdElement | Obstruction:
        """The optimum of a small table is nearly always integral. Taking it as it is spares a seventh of the time."""
        tableau = Tableau(self, budget or Budget())
        if self.is_explicit and tableau.satisfy(self.rows) and (unknowns := tableau.integer_solution()):
            return self.assembled(self.weights(unknowns), unknowns[-1])
        return super().decide(budget)

    def least_threshold(self, weights: Sequence[int]) -> int | None:
        """The rows stand for all points only if the weights descend. Slices are quicker here than masks."""
        drops = self.drops(weights)
        sums = dot(self.rows, [*drops, 0, 0], self.feature_sum)  # negated at the false points
        true, false = sums[: self._true_count], sums[self._true_count :]
        threshold = 1 - false.item(false.argmin())
        return threshold if true.item(true.argmin()) >= threshold and min(drops, default=0) >= 0 else None


class DiagramProgram(RegularProgram):
    """Rows come from paths as candidates call for them. A variable weighs its group's weight times its own size."""

    def __init__(self, names: Names, ranking: Ranking, paths: Diagram | Graph, sizes: Sequence[int] = ()) -> None:
        super().__init__(names, ranking)
        self._paths, self._sizes = paths, sizes or [1] * len(names)
        self.feature_sum = sum(self._sizes)
        self._ranked_sizes = np.array([self._sizes[i] for i in ranking.order], integer_type(self.feature_sum))
        self._last_of_groups = [end - 1 for end in ranking.ends]
        self.cost = [*self._ranked_sizes.cumsum()[self._last_of_groups].tolist(), 0]

    def signed_weights(self, weights: Sequence[int]) -> list[int]:
        return [weight * size for weight, size in zip(super().signed_weights(weights), self._sizes)]

    def first_rows(self) -> np.ndarray:
        shift = max(0, max(self.ranking.strengths, default=0).bit_length() - _FIRST_BITS)
        weights = [(strength >> shift) + 1 for strength in self.ranking.strengths]
        return separation_rows(*self.suspects([*self.drops(weights), 0, 1]))

    def suspects(self, point: list[int]) -> tuple[np.ndarray, np.ndarray]:
        signed, sides = self.signed_weights(self.weights(point[:-1])), []
        for value, weights in ((1, signed), (0, [-weight for weight in signed])):
            found = self._paths.lightest(weights, value, variants=point[-1] > 0)
            assert found, "the function is not constant"
            is_on = (found[1] == np.array(self.ranking.active, np.uint8))[:, self.ranking.order]
            counts = (is_on * self._ranked_sizes).cumsum(axis=1)[:, self._last_of_groups]
            sides.append(np.array(sorted(set(map(tuple, counts.tolist()))), counts.dtype))
        return np.concatenate(sides), np.repeat([True, False], list(map(len, sides)))

    def irregular_trade(self) -> Obstruction | None:
        """The trade that shows the function not to be regular, if it is not. It takes a pass for each variable."""
        assert isinstance(self._paths, Diagram)
        return irregularity(self._paths, self.ranking, self.ranking.order, self.names)

    def obstruction(self, refutation: Combination) -> Obstruction:
        trade = self.irregular_trade()
        return super().obstruction(refutation) if trade is None else trade


def irregularity(diagram: Diagram, ranking: Ranking, variables: Sequence[int], names: Names) -> Obstruction | None:
    """The trade that arises if a shift down raises the function, among these variables in the order of the ranking."""
    for rank in reversed(range(len(variables))):
        link = {i: ranking.active[i] ^ is_weaker for is_weaker, i in enumerate(variables[rank : rank + 2])}
        if (trade := broken_link(diagram, link, names)) is not None:
            return trade
    return None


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
        counts = list(map(sub, row, [0, *row]))
        (true if is_of_true_point(row) else false)[point_with(counts, ranking)] += times
    spare = true.total() - false.total()
    for point in list(true):
        dropped = min(spare, true[point])
        true[point] -= dropped
        spare -= dropped
    return equalized(true, false, ranking.literals, names)


def point_with(counts: Sequence[int], ranking: Ranking) -> Point:
    """A point with so many literals on in each group. The counts of a false point are negated, as in its row.

    A true point gets the last literals of each group and a false one the first. So the prefix counts of two points
    compare in the same way at every literal, and not only at the ends of groups.
    """
    point, start = [1 - value for value in ranking.active], 0
    for end, count in zip(ranking.ends, counts):
        for i in ranking.order[end - count : end] if count > 0 else ranking.order[start : start - count]:
            point[i] ^= 1
        start = end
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
