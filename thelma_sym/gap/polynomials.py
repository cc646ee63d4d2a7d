"""Polynomials over GF(2), in which ``+`` is addition modulo 2. As in GAP, indeterminates go in order of creation.

In Python they are sympy expressions. A script has the class :class:`Polynomial`, and so does not wait for sympy.
"""

from __future__ import annotations

import itertools
import re
import sys
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from thelma_sym._backend.numbers import natural
from thelma_sym.analysis import essential_variables
from thelma_sym.core import BooleanFunction
from thelma_sym.core import names as naming
from thelma_sym.core.inputs import native
from thelma_sym.core.values import Wrapper
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.fields import FieldNumber
from thelma_sym.gap import state
from thelma_sym.gap.fields import GF

if TYPE_CHECKING:
    from sympy import Symbol

#: The products of terms in one multiplication, and the degree of a power. So many take some seconds.
_MAX_WORK = 1 << 22


@dataclass(frozen=True, repr=False)
class Polynomial(Wrapper):
    """A sum of terms. A term lists the number and the name of each of its factors, in order and with repeats."""

    terms: frozenset[tuple[tuple[int, str], ...]]

    @staticmethod
    def of(value: object) -> Polynomial:
        """A polynomial as it is, or the constant for an integer or an element of GF(2)."""
        if isinstance(value, Polynomial):
            return value
        if not isinstance(value, int) and getattr(value, "order", None) != 2:
            raise InputError(f"a polynomial must be over GF(2), and {brief(value)} is not")
        return Polynomial(frozenset([()] if int(value) % 2 else []))  # type: ignore[call-overload]

    def __add__(self, other: object) -> Polynomial:
        return Polynomial(self.terms ^ self.of(other).terms)

    def __mul__(self, other: object) -> Polynomial:
        theirs = self.of(other).terms
        if max(len(self.terms) * len(theirs), *map(len, self.terms), 0) > _MAX_WORK:
            raise LimitExceeded(f"a product of polynomials takes at most {_MAX_WORK:,} terms or factors; use a table")
        products = Counter(tuple(sorted(a + b)) for a in self.terms for b in theirs)
        return Polynomial(frozenset(term for term, times in products.items() if times % 2))

    __radd__, __rmul__ = __add__, __mul__

    def names(self) -> list[str]:
        """The indeterminates that occur, in order."""
        return [name for _, name in sorted({factor for term in self.terms for factor in term})]

    def to_library(self) -> BooleanFunction:
        """The function of those indeterminates."""
        names = self.names()
        text = "+".join("*".join(f"x{names.index(name) + 1}" for _, name in term) or "1" for term in self.terms)
        return BooleanFunction.from_polynomial(text or "0", [f"x{i + 1}" for i in range(len(names))]).rename(names)

    def __repr__(self) -> str:
        """From the highest degree down, and within a degree by the first indeterminates."""
        terms = [
            "*".join(name + f"^{power}" * (power > 1) for (_, name), power in Counter(term).items()) or "Z(2)^0"
            for term in sorted(self.terms, key=lambda term: (-len(term), term))
        ]
        return "+".join(terms) or "0*Z(2)"


def Indeterminate(domain: GF, name: str | int = 1) -> Symbol:
    """A variable of polynomials over GF(2), as a sympy symbol.

    A new name takes the first free number, and one that was used before keeps its own. A number names itself.

    >>> Indeterminate(GF(2), "x") * Indeterminate(GF(2), "y") + 1
    x*y + 1
    """
    return naming.symbols_of([repr(indeterminate(domain, name))])[0]


def indeterminate(domain: GF, name: str | int = 1) -> Polynomial:
    """The same for a script."""
    if native(domain) != 2:
        raise InputError(f"the polynomials of Boolean functions are over GF(2), not {brief(domain)}")
    created = state.current.get().indeterminates
    taken = {number: known for known, number in created.copy().items()}
    if isinstance(name, str) and name:
        number = next(number for number in itertools.count() if number not in taken)
    else:
        number = natural(name, "name, unless it is a string,", 1) - 1
        name = taken.get(number, f"x_{number + 1}")
    return Polynomial(frozenset([((created.setdefault(name, number), name),)]))


def is_polynomial(value: object) -> bool:
    """Whether a value is a script's polynomial, sympy arithmetic, the text of a sum, or a constant of a field."""
    if isinstance(value, str):
        return "+" in value and bool(re.fullmatch(r"[\w\s+*^()-]+", value))
    sympy = sys.modules.get("sympy")
    return isinstance(value, (Polynomial, FieldNumber)) or bool(sympy and isinstance(value, (sympy.Expr, sympy.Poly)))


def polynomial_function(polynomial: Any, n: int | None = None) -> BooleanFunction:
    """The function of n inputs, by default as many as occur. Variables among the first n created keep their places."""
    numbers = state.current.get().indeterminates
    if isinstance(polynomial, (Polynomial, FieldNumber)):
        polynomial = Polynomial.of(polynomial)
        f, numbers = polynomial.to_library(), {name: number for term in polynomial.terms for number, name in term}
    else:
        f = BooleanFunction.from_polynomial(polynomial)
        # Terms may cancel, and then their variables do not occur. Only a Poly says itself which variables it has.
        may_cancel = hasattr(polynomial, "is_Poly") and (n is not None or not polynomial.is_Poly)
        if may_cancel and len(essential_variables(f)) < f.arity:
            occurring = from_sympy(polynomial).names()
            f = f.substitute({name: 0 for name in f.names if name not in occurring})
    names = sorted(f.names, key=lambda name: numbers.get(name, sys.maxsize))
    n = len(names) if n is None else n
    if len(names) > n:
        raise InputError(f"the polynomial has the {len(names)} variables {brief(names)}, so n must be at least that")
    inputs, keep_places = naming.default_names(n), all(numbers.get(name, n) < n for name in names)
    placed = {name: inputs[numbers[name] if keep_places else rank] for rank, name in enumerate(names)}
    return f.rename([placed[name] for name in f.names]).over(inputs)


def from_sympy(polynomial: Any) -> Polynomial:
    """An expression reduced modulo 2. Symbols that sympy made come after the indeterminates, in natural order."""
    from sympy import Poly

    created = state.current.get().indeterminates
    names = naming.inferred_names(map(naming.name_of, polynomial.free_symbols))
    factors = [(created.get(name, sys.maxsize + rank), name) for rank, name in enumerate(names)]
    terms = Poly(polynomial.as_expr(), *naming.symbols_of(names or ["x"]), modulus=2).terms()
    products = (Counter(dict(zip(factors, powers))) for powers, coefficient in terms if coefficient)
    return Polynomial(frozenset(tuple(sorted(product.elements())) for product in products))
