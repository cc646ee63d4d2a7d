"""From Chow parameters back to the threshold function.

With at most nine parameters that are not 0, the table answers. Past that, use that ``w.b`` is the sum of
``f(y) (w.y)``, so that among all functions the one that the weights w realize makes it largest. Weights for the
parameters b must therefore have ``w.(b - c) > 0`` for the parameters c of any other function. Each wrong guess gives
such a row, which cuts it off, until a guess is right or the rows contradict each other. The first guesses come from
:mod:`~thelma_sym.census.logistic`, and the later ones are the least weights that the rows allow.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import accumulate, chain
from math import gcd
from operator import mul, sub
from typing import cast

import numpy as np

from thelma_sym._backend.lp import Optimum, Program, Solver
from thelma_sym._backend.numbers import NumberLike, exact
from thelma_sym.analysis.chow import chow_parameters
from thelma_sym.census.logistic import proposals
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.names import Names, Variables, checked_names, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.realization.decision import realize
from thelma_sym.realization.lookup import WIDTH, with_bias, with_parameters

#: Each guess is tested on a truth table, and each Newton step takes several passes over one.
MAX_SEARCHED = 20


def from_chow_parameters(parameters: Iterable[NumberLike], variables: Variables = None) -> ThresholdElement | None:
    """The element whose function has the parameters (b_1, ..., b_n, b_0), or None if no threshold function has them.

    At most 20 variables may matter.

    >>> print(from_chow_parameters((6, -2, 2, -2), "a b c"))
    2*a - b + c >= 2
    """
    numbers = _checked(parameters, "parameters")
    element = _element(numbers, checked_names(variables, len(numbers) - 1))
    if element and len(numbers) - numbers.count(0) > WIDTH:
        return cast(ThresholdElement, realize(element))  # the search leaves large weights
    return element


def is_characteristic_vector(vector: Iterable[NumberLike]) -> bool:
    """Whether n + 1 integers are, up to order and signs, the Chow parameters of a threshold function of n inputs.

    >>> is_characteristic_vector((6, 2, 2, 2)), is_characteristic_vector((4, 4, 0, 0))
    (True, False)
    """
    numbers = _checked(vector, "vector")
    return _element(numbers, default_names(len(numbers) - 1)) is not None


def _checked(values: Iterable[NumberLike], what: str) -> list[int]:
    if isinstance(values, (str, Mapping, set, frozenset)) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be a list of integers, not {brief(values)}")
    numbers = [exact(value, f"each entry of {what}") for value in values]
    if not numbers or any(number.denominator != 1 for number in numbers):
        raise InputError(f"{what} must be n + 1 integers, as chow_parameters gives them, not {brief(values)}")
    return [number.numerator for number in numbers]


def _element(parameters: list[int], names: Names) -> ThresholdElement | None:
    """The element with these parameters, if any. Necessary conditions come first, then the table or the search."""
    sizes = sorted(filter(None, map(abs, parameters)), reverse=True)
    unused = len(parameters) - len(sizes)
    # Bessel's inequality, and the factor 2 that each unused variable brings.
    if not sizes or sum(size * size for size in sizes) > 4 ** len(names) or gcd(*sizes) % (1 << unused):
        return None
    sizes = [size >> unused for size in sizes]
    # The parameters of a function that needs two variables or more are even, and all alike modulo 4.
    if len(sizes) > 2 and (sizes[0] % 2 or len({size % 4 for size in sizes}) > 1):
        return None
    if len(sizes) <= WIDTH:
        return with_parameters(parameters, names)
    if len(sizes) > MAX_SEARCHED + 1:
        raise LimitExceeded(f"at most {MAX_SEARCHED + 1} Chow parameters may differ from 0, and here {len(sizes)} do")
    if (found := _searched(sizes)) is None:
        return None
    weights = [0] * len(parameters)
    for i, weight in zip(sorted(range(len(parameters)), key=lambda i: -abs(parameters[i])), found):
        weights[i] = weight if parameters[i] > 0 else -weight
    return with_bias(weights, names)


def _searched(sizes: list[int]) -> list[int] | None:
    """Weights for descending, positive parameters. The unknowns are the drops in weight between unequal ones."""
    levels = sorted(set(sizes), reverse=True)
    ends = [sum(size >= level for size in sizes) for level in levels]  # where each run of equal parameters ends
    names = default_names(len(sizes) - 1)

    def weights_at(point: list[int]) -> list[int]:
        """The weights that have these drops. The last entry of a point is its denominator, which does not matter."""
        weight = dict(zip(reversed(levels), accumulate(point[-2::-1])))
        weights = [2 * weight[size] for size in sizes]
        weights[-1] += 1  # with an odd sum there are no ties, whichever weight goes to the constant input
        return weights

    def cuts_off(point: list[int]) -> np.ndarray:
        """The row ``w.(b - c) >= 1`` for the parameters c of a wrong guess, and no row for a right one."""
        found = chow_parameters(with_bias(weights_at(point), names))
        gaps = list(accumulate(b - c for b, c in zip(sizes, found)))
        if not any(gaps):
            return np.empty((0, len(point)), np.int64)
        row = [gaps[end - 1] for end in ends]
        if sum(map(mul, row, point)) > 0:
            row = [0] * len(row)  # no function at all reaches these parameters, so this row cannot be satisfied
        return np.array([[*row, -1]])

    rows = np.column_stack((np.eye(len(ends), dtype=np.int64), np.full(len(ends), -1)))  # every drop is positive
    for guess in chain([sizes], proposals(sizes)):
        level_weights = [guess[end - 1] for end in ends]
        point = [*map(sub, level_weights, [*level_weights[1:], 0]), 1]
        if not len(cut := cuts_off(point)):
            return weights_at(point)
        rows = np.concatenate((rows, cut))
        if not cut[0, :-1].any():
            break
    optimum = Solver(Program(ends, rows, oracle=cuts_off)).solve()
    return weights_at(optimum.point) if isinstance(optimum, Optimum) else None
