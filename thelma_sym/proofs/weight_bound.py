"""The least sum of |w| over the rationals, with the dual solution that proves it.

Take weights with ``w.x >= T`` at true points and ``w.y <= T - 1`` at false ones, and multipliers that add up to B on
each side. Then ``w.d >= B``, where d is the difference of the two weighted sums of points. If no entry of d exceeds 1
in size, the sum of |w| is at least B. By duality, some multipliers reach the optimum.
"""

from __future__ import annotations

from typing import Any

from thelma_sym._backend.numbers import Exact, Number, outward, over_common_denominator, written
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement, as_element
from thelma_sym.core.proof import Proof
from thelma_sym.proofs.sides import SideLike, Sides


class WeightBound(Sides, Proof):
    """Rational weights with the least sum of ``|w|`` at margin 1, and multipliers on points that prove it least.

    >>> from thelma_sym import weight_bound
    >>> print(weight_bound("a & (b | c)"))
    The least sum of |w| is 4, reached by 2*a + b + c >= 3.
                times  a  b  c
    true            2  1  0  1
                    2  1  1  0
    false           1  0  1  1
                    3  1  0  0
    difference      0  1  1  1
    Any w with w.true >= T and w.false <= T - 1 has w.difference >= 4.
    """

    def __init__(self, true_points: SideLike, false_points: SideLike, element: ThresholdElement) -> None:
        #: The optimum. Every false point falls short of its threshold by at least 1.
        self.element = as_element(element)
        super().__init__(true_points, false_points, self.element.names)
        self._value = sum(max(weight, -weight) for weight in self.element.exact[:-1])

    @property
    def value(self) -> Number:
        """The sum of ``|w|`` of the optimum. No integer weights have a smaller one."""
        return outward(self._value)

    @property
    def statement(self) -> str:
        return (
            f"the least sum of |w| over the rationals is {written(self._value)}, "
            "if every false point has to fall short of the threshold by at least 1"
        )

    def _holds_for(self, f: Function) -> bool:
        """The multipliers give the bound, and the element realizes f even with its threshold lowered by almost 1."""
        if not self.are_points_of(f) or not self._is_balanced():
            return False
        (*weights, threshold), margin = over_common_denominator(self.element.exact)
        lowered = ThresholdElement.from_integers(tuple(weights), threshold - margin + 1, self.names)
        return self.element.verify(f) and lowered.verify(f)

    def _is_balanced(self) -> bool:
        count, *entries = self.difference()
        return self.count() == self._value and count == 0 and all(-1 <= entry <= 1 for entry in entries)

    def _further_arguments(self) -> tuple[Any, ...]:
        return (self.element,)

    def _conclusion(self) -> tuple[str, list[str]]:
        if not self._is_balanced():
            return "Not a proof: the multipliers do not match the sum of |w|.", []
        total = written(self._value)
        return (
            f"The least sum of |w| is {total}, reached by {self.element}.",
            [f"Any w with w.true >= T and w.false <= T - 1 has w.difference >= {total}."],
        )

    def _total(self) -> tuple[str, list[Exact]]:
        return "difference", self.difference()
