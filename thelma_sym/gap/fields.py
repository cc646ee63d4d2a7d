"""GAP's finite fields: ``GF`` and ``Z``."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from numbers import Integral, Rational
from typing import Any, NoReturn

from thelma_sym._backend.numbers import natural
from thelma_sym.core.inputs import native
from thelma_sym.core.values import Value, Wrapper
from thelma_sym.errors import brief
from thelma_sym.fields import FieldNumber
from thelma_sym.fields.logarithms import field


class FFE(FieldNumber):
    """A finite field element that is written as in GAP."""

    _repr_latex_ = None  # type: ignore[assignment]
    #: Without this attribute, sympy takes an element of GF(2) as a coefficient. It leaves the others to their field.
    _op_priority = property()

    def __repr__(self) -> str:
        root = f"Z({_order_text(self.order)})"
        return f"0*{root}" if self.exponent is None else root if self.exponent == 1 else f"{root}^{self.exponent}"

    __str__ = __repr__

    def __lt__(self, other: FFE) -> bool:
        """GAP's order: by characteristic, then zero first, then by the smallest field and the logarithm in it."""
        return self._rank() < other._rank()

    def _rank(self) -> tuple[int, ...]:
        return (field(self.order).prime, *(() if self.exponent is None else (self.order, self.exponent)))

    def _combined(self, operation: Any, other: Any, reflected: bool = False) -> Any:
        if isinstance(other, Rational) and not isinstance(other, Integral):
            other = FFE(self.order, 0) * other.numerator / other.denominator
        return super()._combined(operation, other, reflected)

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError(f"GAP's ^ is ** in Python: write {self}**{brief(other)}")

    def _sympy_(self) -> Any:
        """As a coefficient of a polynomial, such as ``x + Z(2)**0``."""
        from sympy import Integer, SympifyError

        if self.order != 2:
            raise SympifyError(self, "only the elements of GF(2) are coefficients")
        return Integer(int(self))


class GF(Value, Wrapper):
    """The finite field ``GF(q)``, or ``GF(p, k)``.

    >>> GF(9), list(GF(3))
    (GF(3^2), [0*Z(3), Z(3)^0, Z(3)])
    """

    __match_args__ = ("_order",)

    def __init__(self, order: int, degree: int = 1) -> None:
        base = field(native(order)).order
        self._order = field(base ** min(natural(degree, "the degree of a field", 1), 64)).order

    def to_library(self) -> int:
        """The order, by which the library names a field."""
        return self._order

    def __len__(self) -> int:
        return self._order

    def __iter__(self) -> Iterator[FFE]:
        """In the order of a loop in GAP: by the coefficients of 1, z, z**2, ..., each 0 first and then by logarithm."""
        within = field(self._order)
        digits = [FFE(within.prime, exponent) for exponent in (None, *range(within.prime - 1))]
        for coefficients in product(digits, repeat=within.degree):
            yield sum((c * FFE(self._order, i) for i, c in enumerate(coefficients)), digits[0])

    def __repr__(self) -> str:
        return f"GF({_order_text(self._order)})"


def Z(order: int, degree: int = 1) -> FFE:
    """The primitive element of a field: the root of the Conway polynomial, or the least primitive root of a prime.

    >>> Z(13)**5 + 1, int(Z(13)**5), Z(9)**4, Z(4) + Z(8)
    (Z(13)^11, 6, Z(3), Z(2^6)^61)
    """
    return FFE(len(GF(order, degree)))


def One(domain: GF) -> FFE:
    """The 1 of a field."""
    return FFE(len(GF(native(domain))), 0)


def Zero(domain: GF) -> FFE:
    """The 0 of a field."""
    return FFE(len(GF(native(domain))), None)


def digits(entries: Any) -> Any:
    """A list with the integers for its elements of a prime field; anything else as it is."""
    if isinstance(entries, (list, tuple)) and any(issubclass(kind, FieldNumber) for kind in set(map(type, entries))):
        return [int(entry) if isinstance(entry, FieldNumber) else entry for entry in entries]
    return entries


def _order_text(order: int) -> str:
    within = field(order)
    return str(order) if within.degree == 1 else f"{within.prime}^{within.degree}"
