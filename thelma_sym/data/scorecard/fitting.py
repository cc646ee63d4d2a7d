"""From rows and labels to a scorecard, or to the rows that forbid one.

1. :mod:`training` ranks each column, keeps the cuts at which the class changes, and merges equal rows into boxes.
2. A local search in floating point (:mod:`search`) chooses among the cuts and categories.
3. Without bounds, the search must separate all the boxes, and exact arithmetic finds the points (:mod:`separating`).
   If there are none, :mod:`dual` gives a forbidden structure, or on request :mod:`outliers` some rows to set aside.
4. Within bounds, the search minimizes the logistic loss, and its weights are rounded to points (:mod:`short`).

Either way the card is made of integers, and the rows that it lists as set aside are those that it gets wrong.
"""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Mapping

import numpy as np

from thelma_sym._backend.arguments import checked_effort, checked_seed
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import natural
from thelma_sym.data.dataset import Cuts, Dataset, class_factors, row_weights
from thelma_sym.data.scorecard.card import Scorecard
from thelma_sym.data.scorecard.forbidden import ForbiddenStructure
from thelma_sym.data.scorecard.outliers import consistent_boxes
from thelma_sym.data.scorecard.separating import separate
from thelma_sym.data.scorecard.short import ShortSearch
from thelma_sym.data.scorecard.training import REMEDY, Solution, Training
from thelma_sym.data.table import Rows, as_table
from thelma_sym.errors import InputError, LimitExceeded

#: The bound that is not given when the other one is, and the largest bound. A card has at most a million totals.
_USUAL_BOUND, _LARGEST_BOUND = 5, 1000


def fit(
    rows: Rows,
    labels: Iterable[Hashable],
    *,
    positive: Hashable = None,
    columns: Iterable[str] | None = None,
    categorical: Iterable[str] = (),
    cuts: Cuts | None = None,
    set_aside: bool = False,
    max_terms: int | None = None,
    max_points: int | None = None,
    sample_weight: Iterable[float] | None = None,
    class_weight: Mapping[Hashable, float] | str | None = None,
    directions: Mapping[str, str | int] | None = None,
    effort: float = 1,
    seed: int = 0,
    progress: bool = True,
) -> Scorecard | ForbiddenStructure:
    """A scorecard with few cuts and small points that classifies every row, or the rows that rule one out (falsy).

    ``rows`` is a list of rows, a matrix, a frame, or a mapping of columns; ``columns`` names them. ``positive`` is the
    positive class, by default the greater of two. Columns of text, and those in ``categorical``, are categories.
    Given ``cuts``, as for :func:`binarize`, it chooses among those. With ``set_aside`` there is always a card, which
    lists the rows that it gets wrong. ``effort`` scales the work of the search.

    >>> card = fit([[1.2], [2.9], [3.4], [7.0]], ["no", "yes", "yes", "no"], columns=["dose"])
    >>> card.terms, card.threshold
    ({'dose >= 2': 1, 'dose >= 5': -1}, 1)
    >>> bool(fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]))
    False

    With ``max_terms`` or ``max_points`` (the other is then 5) the card is meant for new rows. It has at most so many
    cuts, categories and missing values, each with whole points of at most that size. It may make mistakes, and gives
    the risk at each total. ``sample_weight`` and ``class_weight`` (a mapping, or "balanced") say what a row counts.
    ``directions`` maps columns to "increasing" or "decreasing", the only way in which their points may then go.

    >>> short = fit([[age] for age in range(40)], [age >= 30 or age == 7 for age in range(40)], max_terms=2)
    >>> short.cuts, short.set_aside
    ((Cut(column='x1', value=Rational(59, 2)),), (7,))
    """
    effort, seed = checked_effort(effort), checked_seed(seed)
    is_exact = max_terms is None and max_points is None
    if is_exact and any(option is not None for option in (sample_weight, class_weight, directions)):
        raise InputError("weights and directions are for a card within bounds; give max_terms and max_points too")
    bounds = _checked_bound(max_terms, "max_terms"), _checked_bound(max_points, "max_points")
    data = Dataset(as_table(rows, columns), labels, positive, categorical, cuts)
    with Budget(progress=progress, label="fit") as budget:
        if is_exact:
            result = _exact_card(data, set_aside, effort, seed, budget)
            _warn_of_noise(result, data.table.size)
            return result
        weights = row_weights(data.table, sample_weight)
        factors = class_factors(class_weight, data.classes, data.is_positive, weights)
        training = Training(data, weights * factors[data.is_positive.astype(int)])
        training.direct({} if directions is None else directions)
        return training.card(ShortSearch(training.boxes, *bounds, seed, budget).best_card(effort, factors))


def _checked_bound(bound: int | None, what: str) -> int:
    if (checked := natural(_USUAL_BOUND if bound is None else bound, what, 1)) > _LARGEST_BOUND:
        raise LimitExceeded(f"{what} is at most {_LARGEST_BOUND:,}; give a smaller bound")
    return checked


def _exact_card(
    data: Dataset, set_aside: bool, effort: float, seed: int, budget: Budget
) -> Scorecard | ForbiddenStructure:
    """The card of all the rows, or of most of them if some may be set aside; or else a forbidden structure."""
    is_kept, training = None, Training(data, np.ones(data.table.size))
    while not isinstance(answer := separate(training.boxes, effort, seed, budget), Solution):
        if not set_aside:
            return training.structure(answer)
        if is_kept is None:
            is_kept = consistent_boxes(training.boxes, effort, seed, budget)[training.box]
        else:  # floating point has missed this structure, so one of its boxes goes too
            is_kept[training.rows[training.box == min(answer)]] = False
        training = Training(data, is_kept)
    return training.card(answer)


def _warn_of_noise(result: Scorecard | ForbiddenStructure, size: int) -> None:
    """Among 50 rows or more: no card, a row in 50 set aside, or over a dozen cuts with under 100 rows for each."""
    if isinstance(result, ForbiddenStructure):
        finding = f"no card{'' if result.holds_for_all_cuts else ' with these cuts'} fits all the rows"
    elif (cuts := sum(len(axis.exact) for axis in result.axes)) > max(12, size / 100):
        finding = f"the card has {cuts} cuts"
    elif len(result.set_aside) > max(1, size / 50):
        finding = f"{len(result.set_aside)} rows are set aside"
    else:
        return
    if size >= 50:
        warnings.warn(f"{finding}, so the data may be noisy; {REMEDY}", stacklevel=3)
