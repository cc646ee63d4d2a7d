"""Elements of finite fields, as powers of GAP's primitive elements.

Conway polynomials make those compatible: the primitive element of a subfield is a known power of that of the field. So
a number is kept in the smallest field that holds it, and equal numbers of different fields are one value.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from math import lcm
from typing import TYPE_CHECKING, Any, Self, SupportsInt, TypeAlias

from thelma_sym.core.display import Displayed
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, brief
from thelma_sym.fields.logarithms import Field, Logs, field

if TYPE_CHECKING:
    from flint import fq_default


class FieldNumber(Displayed, Value):
    """The primitive element of GF(order) to the power ``exponent``, or zero if that is None.

    The primitive element is the root of the Conway polynomial; for a prime, the least primitive root. In arithmetic,
    integers stand for multiples of 1.

    >>> z = FieldNumber(9)
    >>> z**2 - z, z**4, int(z**4), z - z
    (FieldNumber(3, 0), FieldNumber(3, 1), 2, FieldNumber(3, None))
    """

    __match_args__ = ("order", "exponent")
    #: Above that of sympy's numbers, so that a sympy Integer on the left leaves the arithmetic to the field.
    _op_priority = 11.0

    def __init__(self, order: int, exponent: int | None = 1) -> None:
        whole = field(order)
        if exponent is not None and not hasattr(exponent, "__index__"):
            raise InputError(f"exponent must be an integer, or None for zero, not {brief(exponent)}")
        log = 0 if exponent is None else operator.index(exponent) % whole.units
        orders = (whole.prime**degree for degree in range(1, whole.degree + 1) if whole.degree % degree == 0)
        #: The order of the smallest field that holds the number.
        self.order = next(order for order in orders if log * (order - 1) % whole.units == 0)
        #: The logarithm in that field, or None for zero.
        self.exponent = None if exponent is None else log * (self.order - 1) // whole.units

    @classmethod
    def from_log(cls, within: Field, log: Logs) -> Self:
        """The number that has this logarithm in a field, where zero has ``within.zero``.

        :meta private:
        """
        return cls(within.order, None if log == within.zero else int(log))

    def to_flint(self, order: int | None = None) -> fq_default:
        """The number as a flint fq_default in GF(order); by default, in its smallest field."""
        within = field(self.order if order is None else order)
        log = log_in(within, self)
        return within.context.zero() if log == within.zero else within.generator**log

    def _combined(self, operation: Callable[[Field, int, int], Any], other: Any, reflected: bool = False) -> Any:
        within = field(self.order)
        if isinstance(other, FieldNumber):
            if other.order % within.prime:
                raise InputError(f"GF({self.order}) and GF({other.order}) lie in no common field")
            within = field(within.prime ** lcm(within.degree, field(other.order).degree))
        elif not hasattr(other, "__index__"):
            return NotImplemented
        a, b = (log_in(within, number) for number in ((other, self) if reflected else (self, other)))
        if operation is Field.divide and b == within.zero:
            raise ZeroDivisionError("division by the zero of a finite field")
        return self.from_log(within, operation(within, a, b))

    def __add__(self, other: FieldLike) -> Self:
        return self._combined(Field.add, other)

    def __mul__(self, other: FieldLike) -> Self:
        return self._combined(Field.multiply, other)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: FieldLike) -> Self:
        return self._combined(Field.subtract, other)

    def __rsub__(self, other: FieldLike) -> Self:
        return self._combined(Field.subtract, other, reflected=True)

    def __truediv__(self, other: FieldLike) -> Self:
        return self._combined(Field.divide, other)

    def __rtruediv__(self, other: FieldLike) -> Self:
        return self._combined(Field.divide, other, reflected=True)

    def __neg__(self) -> Self:
        return self * -1

    def __pow__(self, power: int) -> Self:
        power = operator.index(power)
        if self.exponent is None and power:
            return self if power > 0 else 1 / self
        return type(self)(self.order, (self.exponent or 0) * power)

    def __int__(self) -> int:
        within = field(self.order)
        if within.degree > 1:
            raise InputError(f"{self} is outside the prime field, so it is no integer")
        return 0 if self.exponent is None else int(within.generator**self.exponent)

    def __bool__(self) -> bool:
        return self.exponent is not None

    def __str__(self) -> str:
        if field(self.order).degree == 1:
            return str(int(self))
        return f"Z({self.order})" + f"^{self.exponent}" * (self.exponent != 1)

    def _sympy_(self) -> Any:
        """Sympy converts the keys of a dict that it prints, and expects its own error if they are no numbers."""
        from sympy import Integer, SympifyError

        try:
            return Integer(int(self))
        except InputError:
            raise SympifyError(self) from None

    def _latex(self, printer: object = None) -> str:
        if field(self.order).degree == 1:
            return str(int(self))
        return rf"\varepsilon_{{{self.order}}}" + f"^{{{self.exponent}}}" * (self.exponent != 1)


#: A FieldNumber, an integer, or an element of a finite field in flint or galois.
FieldLike: TypeAlias = FieldNumber | SupportsInt


def log_in(within: Field, number: FieldLike, what: str = "the number") -> int:
    """The logarithm in a field of a :class:`FieldNumber`, an integer, or an element from another library."""
    if isinstance(number, FieldNumber):
        if number.order % within.prime or within.units % (number.order - 1):
            raise InputError(f"{what} is of GF({number.order}), which is not a subfield of GF({within.order})")
        return within.zero if number.exponent is None else number.exponent * within.units // (number.order - 1)
    return _foreign_log(within, number, what)


def _foreign_log(within: Field, number: Any, what: str) -> int:
    """The same for a number that is not the library's own. Its kind is told without importing its library."""
    if type(number).__name__ == "fq_default":
        digits = list(map(int, number.to_list()))
        if len(digits) != within.degree or within.context(digits) != number:
            raise InputError(f"{what} is {brief(number)}, of another field than flint's default GF({within.order})")
        return int(within.logs[sum(digit * within.prime**place for place, digit in enumerate(digits))])
    if hasattr(origin := type(number), "irreducible_poly"):  # galois, whose integers are coefficients in base p
        own = field(origin.order)
        if own.degree > 1 and origin.irreducible_poly.coeffs.tolist()[::-1] != list(map(int, own.context.modulus())):
            raise InputError(f"{what} is of a GF({own.order}) not built on the Conway polynomial; use the default")
        return log_in(within, FieldNumber.from_log(own, own.logs[int(number)]), what)
    if modulus := number.modulus() if hasattr(number, "modulus") else getattr(number, "mod", 0):  # flint, sympy
        if modulus != within.prime:
            raise InputError(f"{what} is a residue modulo {modulus}, and so is not in GF({within.order})")
        number = int(number)
    if not hasattr(number, "__index__"):
        raise InputError(f"{what} must be an integer or an element of GF({within.order}), not {brief(number)}")
    return int(within.logs[operator.index(number) % within.prime])
