"""Listing threshold functions, and naming the class of one.

A class under negation and permutation of inputs has exactly one member with weights w1 >= ... >= wn >= 0. It comes from
a characteristic vector by the choice of one entry, with a sign, for the constant input.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from thelma_sym._backend.multiset_permutations import arrangements
from thelma_sym.census.sizes import checked_choice, checked_size
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import default_names
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.decision import realize
from thelma_sym.realization.lookup import catalogue


def threshold_classes(n: int, kind: str = "np") -> Iterator[ThresholdElement]:
    """One element for each class of threshold functions of n inputs, up to 8, lazily. Its weights descend.

    ``kind`` is ``"np"`` for the classes under negation and permutation of inputs, ``"npn"`` to allow negating the
    output too, or ``"self-dual"`` for the classes of self-dual functions of n + 1 inputs.

    >>> [str(e) for e in threshold_classes(2)]
    ['x1 + x2 >= 2', 'x1 + x2 >= 1', '0 >= 1', '0 >= 0', 'x1 >= 1']
    """
    return _classes(checked_size(n), checked_choice(kind, ("np", "npn", "self-dual"), "kind"))


def threshold_functions(n: int, kind: str = "all") -> Iterator[ThresholdElement]:
    """One element for each threshold function of n inputs, up to 8, lazily; or for each ``"positive"`` one.

    >>> sorted(e.function.table for e in threshold_functions(1))
    ['00', '01', '10', '11']
    """
    return _members(checked_size(n), checked_choice(kind, ("all", "positive"), "kind") == "all")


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


def _classes(n: int, kind: str) -> Iterator[ThresholdElement]:
    names, make = default_names(n + (kind == "self-dual")), ThresholdElement.from_integers
    table = catalogue().within(n).weights[:, : n + 1]
    for start in range(0, len(table), 1024):
        for weights in map(tuple, table[start : start + 1024].tolist()):
            total = sum(weights) + 1
            if kind == "self-dual":
                yield make(weights, total // 2, names)
                continue
            for i, bias in enumerate(weights):
                if i == 0 or bias != weights[i - 1]:
                    rest = weights[:i] + weights[i + 1 :]
                    yield make(rest, total // 2, names)
                    if bias and kind == "np":
                        yield make(rest, total // 2 - bias, names)


def _members(n: int, signed: bool) -> Iterator[ThresholdElement]:
    names, make = default_names(n), ThresholdElement.from_integers
    for element in _classes(n, "np"):
        sizes, threshold = element.integers
        total = sum(sizes)
        for order in arrangements(sizes):
            for weights in product(*((w, -w) if w and signed else (w,) for w in order)):
                yield make(weights, threshold + (sum(weights) - total) // 2, names)
