"""The options of a fit within bounds: what each row counts, and which way the points of a column may go."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core.names import name_of
from thelma_sym.data import cells
from thelma_sym.data.encoding import Dataset, require_columns
from thelma_sym.data.labels import class_index, one_for_each_row
from thelma_sym.data.scorecard.training import Training
from thelma_sym.errors import InputError, brief

_SIGNS: dict[str | int, int] = {"increasing": 1, "decreasing": -1, 1: 1, -1: -1}
#: Weights are scaled until their mean lies in this range. Below it the prior would drown the rows.
_LEAST_MEAN, _GREATEST_MEAN = 1, 1e6


def row_weights(
    data: Dataset, sample_weight: Iterable[float] | None, class_weight: Mapping[Hashable, float] | str | None
) -> tuple[np.ndarray, float]:
    """The number of rows that each row counts as, and the weight of the positive class over that of the negative."""
    table, (is_positive, classes) = data.table, data.labels
    weights, factors = np.ones(table.size), np.ones(2)
    if sample_weight is not None:
        weights = _floats(one_for_each_row(sample_weight, table, "weights"), "sample_weight")
    if not weights.any():
        raise InputError("every weight is zero, so no row is left")
    if isinstance(class_weight, Mapping):
        for label, factor in zip(class_weight, _floats(list(class_weight.values()), "class_weight")):
            if (side := class_index(label, classes)) is None or not factor:
                raise InputError(f"class_weight must map classes among {brief(classes)} to positive numbers")
            factors[side] = factor
    elif class_weight is not None:
        checked_choice(class_weight, ["balanced"], "class_weight, unless it is a mapping,")
        totals = np.bincount(is_positive, weights, 2)
        factors = totals.mean() / totals if totals.all() else factors
    weights = weights * factors[is_positive.astype(int)]
    mean = weights[weights > 0].mean()
    return weights * (np.clip(mean, _LEAST_MEAN, _GREATEST_MEAN) / mean), factors[1] / factors[0]


def _floats(values: Any, what: str) -> np.ndarray:
    try:
        floats = np.array(values, float)
        if floats.ndim == 1 and ((floats >= 0) & (floats < 1e100)).all():
            return floats
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{what} must have numbers from 0 to below 1e100, with none missing, unlike {brief(values)}")


def term_signs(data: Dataset, training: Training, directions: Mapping[str, str | int] | None) -> np.ndarray:
    """For each term, 1 or -1 if its points must have that sign, and else 0. A missing value is always free."""
    if not isinstance(directions := {} if directions is None else directions, Mapping):
        raise InputError(f"directions must map columns to 'increasing' or 'decreasing', not be {brief(directions)}")
    require_columns(map(name_of, directions), data.table)
    signs = np.zeros(training.boxes.size, np.int8)
    own_signs, are_cuts = training.by_column(signs), training.by_column(training.boxes.is_cut)
    for name, direction in directions.items():
        j, sign = data.table.names.index(name_of(name)), _SIGNS[checked_choice(direction, _SIGNS, "a direction")]
        if data.columns[j].is_numeric:
            own_signs[j][are_cuts[j]] = sign
            continue
        for level, category in enumerate(data.columns[j].values):
            if (truth := cells.alias(category)) not in ("0", "1"):
                raise InputError(f"column {brief(name)} has categories, which have no direction; give it as numbers")
            own_signs[j][level] = sign if truth == "1" else -sign
    return signs
