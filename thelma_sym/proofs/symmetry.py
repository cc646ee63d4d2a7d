"""The check of the symmetries that a proof relies on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from math import lcm
from typing import TypeAlias

from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, as_total
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names, Variable
from thelma_sym.errors import InputError, brief

#: Groups of variables.
Symmetries: TypeAlias = Iterable[Iterable[Variable]]
#: Classes of literals. A literal is the index of a variable, and the value at which it is on.
Classes: TypeAlias = Sequence[Sequence[tuple[int, int]]]


def is_symmetric_in(f: Function, groups: Iterable[Sequence[int]], negated: Collection[int] = ()) -> bool:
    """Whether f keeps its value under every exchange within a group, once the variables in ``negated`` are negated.

    Exchanges of neighbours make up all the others. Proofs use the symmetries of total functions only.
    """
    neighbours = [pair for group in groups for pair in pairwise(group)]
    if not neighbours:
        return True
    if not f.is_total:
        return False
    form = as_total(f).form
    return all(
        form.exceeds({i: value ^ (i in negated), j: (1 - value) ^ (j in negated)}) is None
        for i, j in neighbours
        for value in (0, 1)
    )


def averaged(element: ThresholdElement, classes: Classes) -> ThresholdElement:
    """An integer multiple of the average of an element over the exchanges of symmetric literals."""
    scale = lcm(*(len(c) for c in classes if len({element.integers[0][i] * (2 * on - 1) for i, on in c}) > 1))
    weights, threshold = [scale * weight for weight in element.integers[0]], scale * element.integers[1]
    for literals in classes:
        mean = sum(weights[i] if is_on else -weights[i] for i, is_on in literals) // len(literals)
        for i, is_on in literals:
            if not is_on:  # the weight of a negated variable is part of the threshold
                threshold -= mean + weights[i]
            weights[i] = mean if is_on else -mean
    return ThresholdElement.from_integers(tuple(weights), threshold, element.names)


def checked_groups(symmetric: Symmetries, names: Names) -> tuple[Names, ...]:
    """The groups of two or more variables in a ``symmetric`` argument."""
    if isinstance(symmetric, str) or not isinstance(symmetric, Iterable):
        raise InputError(f"symmetric must be a list of groups of variables, not {brief(symmetric)}")
    groups = tuple(group for group in map(naming.checked_names, symmetric) if len(group) > 1)
    if len(set(names).intersection(name for group in groups for name in group)) < sum(map(len, groups)):
        raise InputError(f"symmetric must list disjoint groups of the variables {brief(names)}")
    return groups


def partition(names: Names, symmetric: Symmetries) -> list[list[int]]:
    """The positions of the variables by group, with each of the others alone."""
    place = {name: i for i, name in enumerate(names)}
    groups = [[place.pop(naming.name_of(variable)) for variable in group] for group in symmetric]
    return sorted([*groups, *([i] for i in place.values())])
