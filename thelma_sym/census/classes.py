"""Listing threshold functions, and naming the class of one.

A class under negation and permutation of inputs has exactly one member with weights w1 >= ... >= wn >= 0. It comes from
a characteristic vector by the choice of one entry, with a sign, for the constant input.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.multiset_permutations import arrangements
from thelma_sym.census.sizes import checked_size
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import default_names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.decision import realize
from thelma_sym.realization.lookup import catalogue

CLASS_KINDS = ("np", "npn", "self-dual")
#: The subject of the message that refuses too many inputs.
_LISTING = "a listing from the table, unlike one from census.map_parts,"


def threshold_classes(n: int, kind: str = "np") -> Iterator[ThresholdElement]:
    """One element for each class of threshold functions of n inputs, up to 8, lazily. Its weights descend.

    ``kind`` is ``"np"`` for the classes under negation and permutation of inputs, ``"npn"`` to allow negating the
    output too, or ``"self-dual"`` for the classes of self-dual functions of n + 1 inputs.

    >>> [str(e) for e in threshold_classes(2)]
    ['x1 + x2 >= 2', 'x1 + x2 >= 1', '0 >= 1', '0 >= 0', 'x1 >= 1']
    """
    return _classes(checked_size(n, what=_LISTING), checked_choice(kind, CLASS_KINDS, "kind"))


def threshold_functions(n: int, kind: str = "all") -> Iterator[ThresholdElement]:
    """One element for each threshold function of n inputs, up to 8, lazily; or for each ``"positive"`` one.

    >>> sorted(e.function.table for e in threshold_functions(1))
    ['00', '01', '10', '11']
    """
    return _members(checked_size(n, what=_LISTING), checked_choice(kind, ("all", "positive"), "kind") == "all")


def canonical_form(f: FunctionLike, kind: str = "np") -> ThresholdElement | Obstruction:
    """The element that stands for the class of f, or the obstruction if f is not threshold.

    Two functions have equal forms exactly when negating and permuting inputs, and for the ``kind`` ``"npn"`` the
    output, turns one into the other. Up to 8 inputs the form is the one that :func:`threshold_classes` yields.

    >>> print(canonical_form("(~a | b) & ~c"))
    2*x1 + x2 + x3 >= 3
    """
    kind = checked_choice(kind, ("np", "npn"), "kind")
    answer = realize(as_total(f))
    if isinstance(answer, Obstruction):
        return answer
    weights, threshold = answer.integers
    sizes, threshold = tuple(sorted(map(abs, weights), reverse=True)), threshold - sum(w for w in weights if w < 0)
    if kind == "npn":
        threshold = max(threshold, sum(sizes) + 1 - threshold)  # of f and its dual, the one with fewer true points
    # These weights could depend on how f was written; those found for the regular function cannot.
    return realize(ThresholdElement.from_integers(sizes, threshold, default_names(len(sizes))).function)


def elements_of(weights: np.ndarray, vectors: np.ndarray, kind: str) -> Iterator[ThresholdElement]:
    """One element for each class of this kind that the self-dual functions with these weights and vectors give."""
    names, make = default_names(weights.shape[1] - (kind != "self-dual")), ThresholdElement.from_integers
    for weight_row, vector_row in zip(weights, vectors):
        sizes, vector = tuple(weight_row.tolist()), vector_row.tolist()
        threshold = (sum(sizes) + 1) // 2
        if kind == "self-dual":
            yield make(sizes, threshold, names)
            continue
        for i, parameter in enumerate(vector):
            if i == 0 or parameter != vector[i - 1]:
                others = sizes[:i] + sizes[i + 1 :]
                yield make(others, threshold, names)
                if parameter and kind == "np":
                    yield make(others, threshold - sizes[i], names)


def _classes(n: int, kind: str) -> Iterator[ThresholdElement]:
    table = catalogue().within(n)
    return elements_of(table.weights[:, : n + 1], table.vectors[:, : n + 1], kind)


def _members(n: int, signed: bool) -> Iterator[ThresholdElement]:
    names, make = default_names(n), ThresholdElement.from_integers
    for element in _classes(n, "np"):
        sizes, threshold = element.integers
        total = sum(sizes)
        for order in arrangements(sizes):
            for weights in product(*((w, -w) if w and signed else (w,) for w in order)):
                yield make(weights, threshold + (sum(weights) - total) // 2, names)
