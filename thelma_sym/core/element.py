"""Threshold elements with exact weights: rationals, or real algebraic numbers.

An element computes on integers. Rational weights are put over one denominator, and irrational ones are replaced by
integers that give the same outputs, when those are first needed.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress
from math import gcd
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from thelma_sym._backend.formula import Formula, in_integers, variable
from thelma_sym._backend.numbers import Exact, Number, NumberLike, exact, is_rational, natural, outward, written
from thelma_sym._backend.points import dot
from thelma_sym.core import inputs, symbolic
from thelma_sym.core import names as naming
from thelma_sym.core.base import ALWAYS_TABLE
from thelma_sym.core.display import latex_name, latex_number, latex_sum, text_sum
from thelma_sym.core.function import BooleanFunction, as_operand
from thelma_sym.core.inputs import PointLike, Points
from thelma_sym.core.names import Names, Variable, Variables
from thelma_sym.core.proof import Unit
from thelma_sym.core.real_numbers import real_number
from thelma_sym.errors import InputError, brief

if TYPE_CHECKING:
    from sympy import Expr
    from sympy.logic.boolalg import Boolean

#: One weight for each variable: a list, or a mapping or a pandas Series whose labels name the variables.
Weights: TypeAlias = Iterable[NumberLike] | Mapping[Variable, NumberLike]


class ThresholdElement(Unit):
    """The element that fires when ``w.x >= T``, on inputs 0 and 1. It is truthy, as the "yes" of :func:`realize`.

    ``==`` compares weights, threshold and variables; :func:`equivalent` compares behaviour.

    >>> e = ThresholdElement((0.1, 0.7), 0.8, variables="a b")
    >>> e.weights, e(1, 1), e.function.table
    ((1/10, 7/10), 1, '0001')
    >>> print(e.scaled_to_integers())
    a + 7*b >= 8
    """

    #: The weights followed by the threshold: as :attr:`exact` if all are rational, and else as sympy numbers.
    #:
    #: :meta private:
    numbers: tuple[Exact | Expr, ...]
    _is_rational = True

    def __init__(self, weights: Weights, threshold: NumberLike, variables: Variables = None) -> None:
        listed, self.names = inputs.by_name(weights, variables, "weights")
        numbers = [*(real_number(weight, "a weight") for weight in listed), real_number(threshold, "the threshold")]
        if not all(map(is_rational, numbers)):
            from sympy import sympify

            numbers, self._is_rational = list(map(sympify, numbers)), False
        self.numbers = tuple(numbers)

    @staticmethod
    def from_integers(weights: tuple[int, ...], threshold: int, names: Names) -> ThresholdElement:
        """The quick constructor for the library's own results. It checks nothing.

        :meta private:
        """
        numbers = (*weights, threshold)
        return ThresholdElement.unchecked(names=names, numbers=numbers, weights=weights, integers=(weights, threshold))

    @classmethod
    def from_bipolar(cls, weights: Weights, bias: NumberLike, variables: Variables = None) -> ThresholdElement:
        """The element that fires when ``weights.y + bias >= 0`` on the inputs ``y = 2x - 1``, which are -1 and 1."""
        given = cls(weights, bias, variables)
        *numbers, offset = given.numbers
        return cls([2 * weight for weight in numbers], sum(numbers) - offset, given.names)

    @classmethod
    def random(
        cls, variables: int | Iterable[Variable], low: int = -10, high: int = 10, *, seed: int = 0
    ) -> ThresholdElement:
        """An element whose weights and threshold are uniform integers from ``low`` to ``high``, both included."""
        names, least, most = inputs.counted_names(variables), exact(low, "low"), exact(high, "high")
        if not isinstance(least, int) or not isinstance(most, int) or least > most:
            raise InputError(f"low and high must be integers with low <= high, not {brief(low)} and {brief(high)}")
        generator = random.Random(natural(seed, "seed"))
        *weights, threshold = (generator.randint(least, most) for _ in range(len(names) + 1))
        return cls.from_integers(tuple(weights), threshold, names)

    @cached_property
    def weights(self) -> tuple[Number, ...]:
        """The weights: each an int when whole, and a sympy number otherwise."""
        return tuple(map(outward, self.numbers[:-1]))

    @property
    def threshold(self) -> Number:
        """The threshold."""
        return outward(self.numbers[-1])

    @property
    def exact(self) -> tuple[Exact, ...]:
        """The weights followed by the threshold, each an int or a Fraction. They must be rational."""
        if not self._is_rational:
            raise InputError("this needs rational weights; scaled_to_integers() gives some with the same outputs")
        return self.numbers

    @cached_property
    def integers(self) -> tuple[tuple[int, ...], int]:
        """Integer weights and a threshold with the same outputs: rational ones times their common denominator."""
        return in_integers(self.numbers[:-1], self.numbers[-1])

    @property
    def bipolar(self) -> tuple[tuple[Number, ...], Number]:
        """The weights and the bias of the same inequality on inputs -1 and 1: the inverse of :meth:`from_bipolar`."""
        *weights, threshold = self.numbers
        return tuple(outward(weight, 2) for weight in weights), outward(sum(weights) - 2 * threshold, 2)

    def scaled_to_integers(self) -> ThresholdElement:
        """An element of coprime integers with the same outputs. It is a multiple of this one, if that is rational."""
        weights, bound = self.integers
        divisor = gcd(*weights, bound) or 1
        return self.from_integers(tuple(weight // divisor for weight in weights), bound // divisor, self.names)

    def over(self, names: Names) -> ThresholdElement:
        """The element over these variables, which match its own or include them. The others get the weight 0.

        :meta private:
        """
        if names == self.names and naming.is_unnamed(names) == naming.is_unnamed(self.names):
            return self
        *numbers, threshold = self.numbers
        weights = dict(zip(naming.places(self.names, names, subset=True), numbers))
        return ThresholdElement([weights.get(i, 0) for i in range(len(names))], threshold, names)

    @cached_property
    def function(self) -> BooleanFunction:
        return BooleanFunction.of(self.names, Formula("linear", list(map(variable, self.names)), self.integers))

    @property
    def statement(self) -> str:
        return "the element realizes the function"

    @property
    def inequality(self) -> Boolean:
        """``w.x >= T`` as a sympy relation."""
        return symbolic.write_inequality(self.weights, self.threshold, self.variables)

    def _sympy_(self) -> Boolean:
        return super()._sympy_() if self.arity <= ALWAYS_TABLE else symbolic.guarded(self.inequality)

    def _substituted(self, replacements: dict[str, Any]) -> ThresholdElement | BooleanFunction:
        new = {name: as_operand(g, "a replacement") for name, g in replacements.items()}
        if any(g.arity > 1 for g in new.values()):
            return self.function.substitute(new)
        *numbers, threshold = self.numbers
        weights: dict[str, Any] = {}
        for name, weight in zip(self.names, numbers):
            if name not in new:
                weights[name] = weights.get(name, 0) + weight
                continue
            # A function g of one variable y, or of none, is g(0) + (g(1) - g(0)) * y.
            low, high = (new[name].at((value,) * new[name].arity) for value in (0, 1))
            threshold -= weight * low
            for other in new[name].names:
                weights[other] = weights.get(other, 0) + weight * (high - low)
        return ThresholdElement(weights, threshold, naming.after_substitution(self.names, weights))

    def __call__(self, *point: int | PointLike) -> int:
        """The output at a point, given as arguments, as one sequence, or by name in a mapping or a Series."""
        values = inputs.called_point(point, self.names)
        if not self._is_rational:
            return int(self.fires([values])[0])
        weights, bound = self.integers
        return int(sum(compress(weights, values)) >= bound)

    def fires(self, points: Points) -> np.ndarray:
        matrix = inputs.point_matrix(points, "the points", self.names)
        if not self._is_rational:
            from thelma_sym._backend.algebraic_weights import fires

            return fires(self.numbers[:-1], self.numbers[-1], matrix)
        return dot(matrix, self.integers[0]) >= self.integers[1]

    def __invert__(self) -> ThresholdElement:
        """An element with the opposite output at every point."""
        weights, bound = self.integers
        return self.from_integers(tuple(-weight for weight in weights), 1 - bound, self.names)

    def _arguments(self) -> tuple[Any, ...]:
        return self.numbers[:-1], self.numbers[-1], self.names

    def __str__(self) -> str:
        *weights, threshold = self.numbers
        return f"{text_sum(weights, self.names)} >= {written(threshold)}"

    def _latex(self, printer: object = None) -> str:
        *weights, threshold = self.numbers
        return rf"{latex_sum(weights, map(latex_name, self.names))} \geq {latex_number(threshold)}"


#: An element, or its weights and its threshold.
ElementLike: TypeAlias = ThresholdElement | tuple[Weights, NumberLike]


def as_element(value: object, what: str = "element") -> ThresholdElement:
    """The element that an argument stands for: an element, or a pair (weights, threshold)."""
    value = inputs.native(value)
    if isinstance(value, ThresholdElement):
        return value
    if isinstance(value, (tuple, list)) and len(value) == 2 and isinstance(value[0], Iterable):
        return ThresholdElement(*value)
    raise InputError(f"{what} must be a ThresholdElement or a pair (weights, threshold), not {brief(value)}")
