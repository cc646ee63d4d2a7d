"""Threshold elements with exact rational weights."""

from __future__ import annotations

import random
from collections.abc import Iterable
from math import gcd
from typing import Any

import numpy as np

from thelma_sym._backend.formula import Formula, variable
from thelma_sym._backend.numbers import Exact, Number, exact, natural, outward, over_common_denominator, ratio, written
from thelma_sym._backend.points import dot
from thelma_sym.core import inputs, symbolic
from thelma_sym.core import names as naming
from thelma_sym.core.display import MAX_REPR, latex_name, latex_number, latex_sum, text_sum
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, Variable, Variables
from thelma_sym.core.proof import Unit
from thelma_sym.errors import InputError, brief


class ThresholdElement(Unit):
    """The element that fires when ``w.x >= T``, on inputs 0 and 1. It is truthy, as the "yes" of :func:`realize`.

    ``==`` compares weights, threshold and variables; :func:`equivalent` compares behaviour.

    >>> e = ThresholdElement((0.1, 0.7), 0.8, variables="a b")
    >>> e.weights, e(1, 1), e.function.table
    ((1/10, 7/10), 1, '0001')
    >>> print(e.scaled_to_integers())
    a + 7*b >= 8
    """

    __slots__ = ("_bound", "_function", "_scale", "_weights")
    _function: BooleanFunction

    def __init__(self, weights: Iterable[Number], threshold: Number, variables: Variables = None) -> None:
        weights, names = inputs.by_name(weights, variables, "weights")
        numbers = [*(exact(weight, "a weight") for weight in weights), exact(threshold, "the threshold")]
        (*whole, self._bound), self._scale = over_common_denominator(numbers)
        self._weights, self._names = tuple(whole), names

    @staticmethod
    def from_integers(weights: tuple[int, ...], threshold: int, names: Names) -> ThresholdElement:
        """The quick constructor for the library's own results. It checks nothing.

        :meta private:
        """
        element = object.__new__(ThresholdElement)
        element._weights, element._bound, element._scale, element._names = weights, threshold, 1, names
        return element

    @classmethod
    def from_bipolar(cls, weights: Iterable[Number], bias: Number, variables: Variables = None) -> ThresholdElement:
        """The element that fires when ``weights.y + bias >= 0`` on the inputs ``y = 2x - 1``, which are -1 and 1."""
        given = cls(weights, bias, variables)
        *numbers, offset = given.exact
        return cls([2 * weight for weight in numbers], sum(numbers) - offset, given.names)

    @classmethod
    def random(
        cls, variables: int | Iterable[Variable], low: int = -10, high: int = 10, *, seed: int = 0
    ) -> ThresholdElement:
        """An element whose weights and threshold are uniform integers from ``low`` to ``high``, both included."""
        names, ends = inputs.counted_names(variables), (exact(low, "low"), exact(high, "high"))
        if not isinstance(ends[0], int) or not isinstance(ends[1], int) or ends[0] > ends[1]:
            raise InputError(f"low and high must be integers with low <= high, not {brief(low)} and {brief(high)}")
        generator = random.Random(natural(seed, "seed"))
        *weights, threshold = (generator.randint(ends[0], ends[1]) for _ in range(len(names) + 1))
        return cls.from_integers(tuple(weights), threshold, names)

    @property
    def weights(self) -> tuple[Number, ...]:
        """The weights: each an int when whole, and a sympy Rational otherwise."""
        return self._weights if self._scale == 1 else tuple(outward(weight, self._scale) for weight in self._weights)

    @property
    def threshold(self) -> Number:
        """The threshold."""
        return outward(self._bound, self._scale)

    @property
    def exact(self) -> tuple[Exact, ...]:
        """The weights followed by the threshold, each an int or a Fraction."""
        return tuple(ratio(value, self._scale) for value in (*self._weights, self._bound))

    @property
    def integers(self) -> tuple[tuple[int, ...], int]:
        """The weights and the threshold, multiplied by their common denominator."""
        return self._weights, self._bound

    @property
    def bipolar(self) -> tuple[tuple[Number, ...], Number]:
        """The weights and the bias of the same inequality on inputs -1 and 1: the inverse of :meth:`from_bipolar`."""
        weights = tuple(outward(weight, 2 * self._scale) for weight in self._weights)
        return weights, outward(sum(self._weights) - 2 * self._bound, 2 * self._scale)

    def scaled_to_integers(self) -> ThresholdElement:
        """The multiple of this element whose weights and threshold are coprime integers."""
        divisor = gcd(*self._weights, self._bound) or 1
        return self.from_integers(tuple(w // divisor for w in self._weights), self._bound // divisor, self._names)

    @property
    def function(self) -> BooleanFunction:
        """The Boolean function that the element computes."""
        if not hasattr(self, "_function"):
            formula = Formula("linear", list(map(variable, self._names)), self.integers)
            self._function = BooleanFunction.of(self._names, formula)
        return self._function

    @property
    def statement(self) -> str:
        """What a successful :meth:`verify` shows."""
        return "the element realizes the function"

    @property
    def inequality(self) -> Any:
        """``w.x >= T`` as a sympy relation."""
        return symbolic.write_inequality(self.weights, self.threshold, self.variables)

    def __call__(self, *point: Any) -> int:
        """The output at a point, given as arguments, as one sequence, or as a mapping from variables."""
        point = inputs.called_point(point, self._names)
        return int(sum(weight for weight, value in zip(self._weights, point) if value) >= self._bound)

    def fires(self, points: np.ndarray) -> np.ndarray:
        """The output at each row of a matrix of 0 and 1, as an array of bool."""
        return dot(inputs.point_matrix(points, "the points", self._names), self._weights) >= self._bound

    def __invert__(self) -> ThresholdElement:
        """An element with the opposite output at every point."""
        return self.from_integers(tuple(-weight for weight in self._weights), 1 - self._bound, self._names)

    def _key(self) -> tuple[Any, ...]:
        return self._weights, self._bound, self._scale, self._names

    def __reduce__(self) -> tuple[Any, ...]:
        return ThresholdElement, (self.exact[:-1], self.exact[-1], self._names)

    def __str__(self) -> str:
        *weights, threshold = self.exact
        return f"{text_sum(weights, self._names)} >= {written(threshold)}"

    def __repr__(self) -> str:
        *weights, threshold = (written(x) if isinstance(x, int) else repr(written(x)) for x in self.exact)
        listed = ", ".join(weights) + "," * (self.arity == 1)
        text = f"ThresholdElement(({listed}), {threshold}{naming.variables_argument(self._names)})"
        return text if len(text) < MAX_REPR else f"<ThresholdElement of {self.arity} variables>"

    def _latex(self, printer: Any = None) -> str:
        *weights, threshold = self.exact
        return rf"{latex_sum(weights, map(latex_name, self._names))} \geq {latex_number(threshold)}"


def as_element(value: Any, what: str = "element") -> ThresholdElement:
    """The element that an argument stands for: an element, or a pair (weights, threshold)."""
    value = inputs.native(value)
    if isinstance(value, ThresholdElement):
        return value
    if isinstance(value, (tuple, list)) and len(value) == 2 and isinstance(value[0], Iterable):
        return ThresholdElement(*value)
    raise InputError(f"{what} must be a ThresholdElement or a pair (weights, threshold), not {brief(value)}")
