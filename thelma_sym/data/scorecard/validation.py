"""How well a way of fitting does on rows that it has not seen."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from thelma_sym.data.labels import Classes, positive_rows
from thelma_sym.data.table import Table
from thelma_sym.errors import InputError


def cross_validate(
    fit: Callable,
    table: Table,
    labels: Sequence[Hashable],
    weights: np.ndarray | None,
    classes: Classes,
    folds: int,
    seed: int,
) -> float:
    """The share of the rows that the card of the other folds predicts correctly. An undecided row counts as wrong.

    The rows of each class are dealt to the folds at random.
    """
    is_positive = positive_rows(labels, table, classes)
    if not 2 <= folds <= table.size or np.bincount(is_positive, minlength=2).min() < 2:
        raise InputError(f"cross-validation needs two rows of each class, and from 2 to {table.size} folds")
    two_classes = np.array(classes, object)[is_positive.astype(int)]
    shuffled = np.random.default_rng(seed).permutation(table.size)
    dealt, wrong = shuffled[np.argsort(is_positive[shuffled], kind="stable")], 0
    for fold in range(folds):
        held_out, rest = dealt[fold::folds], np.setdiff1d(dealt, dealt[fold::folds])
        rest_weights = None if weights is None else weights[rest]
        card = fit(table.subset(rest), two_classes[rest], positive=classes[1], sample_weight=rest_weights)
        wrong += len(card.mistakes(table.subset(held_out), two_classes[held_out]))
    return 1 - wrong / table.size
