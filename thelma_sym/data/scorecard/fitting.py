"""From rows and labels to a scorecard, or to the rows that forbid one.

Floating point proposes the cuts and the rows to set aside. The points and the forbidden structures are exact, and the
rows that a card lists as set aside are those that it gets wrong when it is applied.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from thelma_sym._backend.numbers import Exact, Number, natural
from thelma_sym.data.axis import Axis
from thelma_sym.data.cells import between, bounded
from thelma_sym.data.encoding import axis_of, class_changes, cut_between, read_columns
from thelma_sym.data.scorecard import dual as balance
from thelma_sym.data.scorecard.boxes import Layout, grouped
from thelma_sym.data.scorecard.card import Scorecard
from thelma_sym.data.scorecard.exact import settled
from thelma_sym.data.scorecard.forbidden import ForbiddenStructure, WeightedRow
from thelma_sym.data.scorecard.search import Search
from thelma_sym.data.table import Table, as_labels, as_table
from thelma_sym.errors import InputError, brief

_HOPEFUL = 48  # terms that are tried before asking whether any number would do


def fit(
    rows: Any,
    labels: Any,
    *,
    positive: Any = None,
    columns: Any = None,
    categorical: Any = (),
    cuts: Any = None,
    set_aside: bool = False,
    effort: Number = 1,
    seed: int = 0,
) -> Scorecard | ForbiddenStructure:
    """A scorecard with few cuts and small points that classifies every row, or the rows that rule one out (falsy).

    ``rows`` is a list of rows, a matrix, a frame, or a mapping of columns; ``columns`` names them. ``positive`` is the
    positive class, by default the greater of two. Columns of text, and those in ``categorical``, are categories.
    Given ``cuts``, as for :func:`binarize`, it chooses among those. With ``set_aside`` there is always a card, which
    lists the rows that it gets wrong. ``effort`` scales the work spent on making cuts and rows set aside fewer.

    >>> card = fit([[1.2], [2.9], [3.4], [7.0]], ["no", "yes", "yes", "no"], columns=["dose"])
    >>> print(card)
    column  condition      points
    dose    dose < 2            0
            2 <= dose < 5       1
            dose >= 5           0
    Predict yes if the total is at least 1, and else no.
    >>> bool(fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]))
    False
    """
    if not 0 <= (factor := bounded(effort, "effort")) <= 10**6:
        raise InputError(f"effort must be a number from 0 to a million, not {brief(effort)}")
    effort, seed = float(factor), natural(seed, "seed")
    problem = _Problem(as_table(rows, columns), labels, positive, categorical, cuts)
    kept = np.arange(problem.table.size)
    answer = problem.solve(kept, effort, seed)
    if set_aside and isinstance(answer, dict):
        kept = problem.consistent_rows(effort, seed)
        while isinstance(answer := problem.solve(kept, effort, seed), dict):  # floating point was too hopeful
            kept = kept[problem.box[kept] != problem.box[min(answer)]]
    return problem.structure(answer) if isinstance(answer, dict) else answer


class _Problem:
    """The rows, with each value replaced by its rank, or by its interval among the given cuts."""

    def __init__(self, table: Table, labels: Any, positive: Any, categorical: Any, cuts: Any) -> None:
        self.table, (self.is_positive, self.classes) = table, as_labels(labels, table, positive)
        self.columns, self.given = read_columns(table, cuts, categorical)
        self.ranks = np.array([column.ranks for column in self.columns])
        for j, axis in enumerate(self.given or ()):
            if not axis.categories:
                self.ranks[j] = np.where(self.ranks[j] < 0, -1, axis.located(self.columns[j]))
        # The search takes the columns in an order that their contents give, so that the user's order does not matter.
        counts = [np.bincount(2 * (ranks + 1) + self.is_positive).tolist() for ranks in self.ranks]
        self.order = sorted(range(len(counts)), key=counts.__getitem__)
        self.ranks = self.ranks[self.order]
        self.first, self.box = grouped(self.ranks + 1)

    def solve(self, kept: np.ndarray, effort: float, seed: int) -> Scorecard | dict[int, int]:
        """The card for the kept rows, or the multiplicity of each row of a forbidden structure among them."""
        sides = kept[self.is_positive[kept]], kept[~self.is_positive[kept]]
        both, *places = np.intersect1d(self.box[sides[0]], self.box[sides[1]], return_indices=True)
        if len(both):
            return {int(side[place[0]]): 1 for side, place in zip(sides, places)}
        gaps, levels, sizes, ordered = self._levels(kept)
        rows = kept[grouped(levels[:, kept])[0]]
        layout = Layout(levels[:, rows], self.is_positive[rows], sizes, ordered)
        if not all(map(len, sides)):
            return self._card(layout, gaps, [], [], int(not len(sides[0])))
        search, structure = Search(layout), None
        if not (is_grown := search.grow(_HOPEFUL)):
            structure = balance.minimal_structure(layout.levels, layout.is_positive)
            is_grown = structure is None and search.grow()
        if is_grown:
            search.widen()
            search.prune(effort)
            search.improve(effort, seed)
        answer = structure or settled(layout, search.terms, is_pruned=is_grown)
        if isinstance(answer, dict):
            return {int(rows[box]): times for box, times in answer.items()}
        return self._card(layout, gaps, answer[0], *answer[1].integers)

    def _levels(self, kept: np.ndarray) -> tuple[list[Any], np.ndarray, list[int], list[int]]:
        """The ranks round each candidate cut of the kept rows, and the levels that those cuts make."""
        gaps, levels, sizes, ordered = [], np.empty_like(self.ranks), [], []
        for j, ranks in enumerate(self.ranks):
            column = self.columns[self.order[j]]
            gaps.append(class_changes(ranks[kept], self.is_positive[kept]) if column.is_numeric else None)
            if (gap := gaps[-1]) is None:
                levels[j], count = ranks, len(column.values)
            else:
                levels[j], count = np.searchsorted(gap[1], np.arange(ranks.max() + 2), "right")[ranks], len(gap[1]) + 1
            levels[j][ranks < 0] = count
            sizes.append(count + bool((ranks < 0).any()))
            ordered.append(count * column.is_numeric)
        return gaps, levels, sizes, ordered

    def consistent_rows(self, effort: float, seed: int) -> np.ndarray:
        """Most of the rows, such that they seem to have a scorecard."""
        # A box with both classes costs its minority in any case, and the surplus of its majority if that goes.
        surplus = np.bincount(self.box, np.where(self.is_positive, 1, -1))
        _, levels, sizes, ordered = self._levels(np.arange(self.table.size))
        boxes = np.flatnonzero(surplus)
        layout = Layout(levels[:, self.first[boxes]], surplus[boxes] > 0, sizes, ordered)
        surplus[boxes[balance.outliers(layout.levels, layout.is_positive, abs(surplus[boxes]), effort, seed)]] = 0
        return np.flatnonzero(np.where(self.is_positive, 1, -1) * surplus[self.box] > 0)

    def _card(self, layout: Layout, gaps: Any, terms: list[int], weights: Sequence[int], threshold: int) -> Scorecard:
        axes, points, every = [], [], layout.points(terms, weights, object)
        for j, (name, column, place) in enumerate(zip(self.table.names, self.columns, np.argsort(self.order))):
            own, gap = every[layout.starts[place] : layout.starts[place + 1]], gaps[place]
            threshold, own = threshold - own.min(), own - own.min()
            if not own.any():
                axes.append(Axis(name))
                points.append([0])
            elif column.is_numeric:
                count = len(gap[0]) + 1
                steps = np.flatnonzero(own[1:count] != own[: count - 1]).tolist()
                axes.append(axis_of(name, column, [self._cut(j, gap[0][i], gap[1][i]) for i in steps]))
                points.append([own[0], *own[1:][steps], *own[count:]])
            else:
                axes.append(axis_of(name, column))
                points.append(own.tolist())
        totals = sum(
            (
                np.array(own, object)[axis.located(column)]
                for axis, own, column in zip(axes, points, self.columns)
                if any(own)
            ),
            np.zeros(self.table.size, object),
        )
        wrong = np.flatnonzero((totals >= threshold) != self.is_positive)
        return Scorecard(axes, points, threshold, self.classes, wrong.tolist())

    def _cut(self, j: int, low: int, high: int) -> Exact:
        return self.given[j].exact[(low + high) // 2] if self.given else cut_between(self.columns[j], low, high)

    def structure(self, times: dict[int, int]) -> ForbiddenStructure:
        """The structure of these rows, on the given cuts or else on cuts between all its values."""
        lines, sides = self.table.lines, ([], [])  # type: ignore[var-annotated]
        for row in sorted(times):
            values = tuple(column.value(column.ranks[row]) for column in self.columns)
            sides[not self.is_positive[row]].append(WeightedRow(row, times[row], values, lines[row] if lines else None))
        axes = []
        for name, *cells in zip(self.table.names, *(row.values for side in sides for row in side)):
            seen = sorted(set(cells) - {None})
            if seen and isinstance(seen[0], str):
                axes.append(Axis(name, (), seen, None in cells))
            else:
                axes.append(Axis(name, [between(*pair) for pair in pairwise(seen)], (), None in cells))
        return ForbiddenStructure(*sides, self.given or axes, self.classes)
