"""Polynomials over GF(2). They are sympy expressions; as in a GAP session, their variables go in order of creation."""

from __future__ import annotations

import itertools
import sys
import threading
from typing import Any

from thelma_sym._backend.numbers import natural
from thelma_sym.analysis import essential_variables
from thelma_sym.core import names as naming
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.fields.number import FieldNumber
from thelma_sym.gap.fields import GF

_created: dict[str, int] = {}
_creating = threading.Lock()


def Indeterminate(domain: GF, name: str | int = 1) -> Any:
    """A variable of polynomials over GF(2), as a sympy symbol.

    A new name takes the first free place, and one that was used before keeps its own. A number names a place.

    >>> Indeterminate(GF(2), "x") * Indeterminate(GF(2), "y") + 1
    x*y + 1
    """
    if native(domain) != 2:
        raise InputError(f"the polynomials of Boolean functions are over GF(2), not {brief(domain)}")
    with _creating:
        taken = {place: known for known, place in _created.items()}
        if isinstance(name, str) and name:
            place = next(place for place in itertools.count() if place not in taken)
        else:
            place = natural(name, "name, unless it is a string,", 1) - 1
            name = taken.get(place, f"x_{place + 1}")
        _created.setdefault(name, place)
    return naming.symbols_of([name])[0]


def is_polynomial(value: Any) -> bool:
    """Whether a value is sympy arithmetic, or a constant of GF(2)."""
    sympy = sys.modules.get("sympy")
    return isinstance(value, FieldNumber) or (sympy is not None and isinstance(value, (sympy.Expr, sympy.Poly)))


def polynomial_function(polynomial: Any, n: int | None = None) -> BooleanFunction:
    """The function of n inputs, by default as many as occur. Variables among the first n created keep their places."""
    if isinstance(polynomial, FieldNumber):
        if polynomial.order != 2:
            raise InputError(f"the polynomial must be over GF(2), and {polynomial} is not")
        polynomial = int(polynomial)
    f = BooleanFunction.from_polynomial(polynomial)
    # Terms may cancel, and then their variables do not occur. Only a Poly says itself which variables it has.
    if (
        is_polynomial(polynomial)
        and (n is not None or not polynomial.is_Poly)
        and len(essential_variables(f)) < f.arity
    ):
        occurring = set(map(naming.name_of, _reduced(polynomial, list(f.names)).free_symbols))
        f = f.substitute({name: 0 for name in f.names if name not in occurring})
    names = _in_order(f.names)
    n = len(names) if n is None else n
    if len(names) > n:
        raise InputError(f"the polynomial has the {len(names)} variables {brief(names)}, so n must be at least that")
    slots = naming.default_names(n)
    keep = all(_created.get(name, n) < n for name in names)
    places = {name: slots[_created[name] if keep else rank] for rank, name in enumerate(names)}
    return f.rename([places[name] for name in f.names]).over(slots)


def polynomial_text(polynomial: Any) -> str:
    """A polynomial as GAP prints it: reduced modulo 2, from the highest degree down."""
    names = _in_order(naming.inferred_names(map(naming.name_of, polynomial.free_symbols)))
    terms = [
        "*".join(name + f"^{power}" * (power > 1) for name, power in zip(names, powers) if power) or "Z(2)^0"
        for powers, coefficient in _reduced(polynomial, names).terms(order="grlex")
        if coefficient
    ]
    return "+".join(terms) or "0*Z(2)"


def _in_order(names: naming.Names) -> list[str]:
    """In order of creation, and then the symbols that sympy made, as they stand."""
    return sorted(names, key=lambda name: _created.get(name, sys.maxsize))


def _reduced(polynomial: Any, names: list[str]) -> Any:
    from sympy import Poly

    return Poly(polynomial.as_expr(), *naming.symbols_of(names), modulus=2)
