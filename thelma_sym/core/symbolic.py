"""Between formulas and the objects of sympy and flint. Importing this module does not import either."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from thelma_sym._backend.covers import Product
from thelma_sym._backend.formula import CONNECTIVES, Formula, comparison, constant, variable
from thelma_sym._backend.numbers import Exact, Number, is_long, is_rational
from thelma_sym._backend.tables import Point
from thelma_sym.core.names import Names, name_of, symbols_of
from thelma_sym.core.real_numbers import real_number, split_term, without_floats
from thelma_sym.errors import InputError, LimitExceeded, brief

if TYPE_CHECKING:
    from flint import nmod_mpoly
    from sympy import Basic, Expr, Indexed, Poly, Symbol
    from sympy.core.relational import Relational
    from sympy.logic.boolalg import Boolean

#: The most variables of a Poly. sympy recurses up to twice on each, and Python allows 1,000 levels.
MAX_GENERATORS = 400
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5})")


def is_symbolic(value: object) -> bool:
    """Whether a value is an object of sympy or flint."""
    return any(kind.__module__.startswith(("sympy", "flint")) for kind in type(value).__mro__)


def is_polynomial(value: object) -> bool:
    """Whether an object of sympy or flint is arithmetic rather than logic."""
    return type(value).__name__ in ("nmod_mpoly", "Poly", "PurePoly", "PolyElement", "Add", "Mul", "Pow")


def read_logic(expr: Boolean | int) -> Formula:
    """The formula of sympy logic, in which linear inequalities over 0/1 variables may stand as atoms."""
    import sympy
    from sympy.logic.boolalg import BooleanFunction

    def convert(node: Basic, args: list[Formula]) -> Formula:
        if isinstance(node, BooleanFunction):
            if type(node).__name__ not in CONNECTIVES:
                raise InputError(
                    f"{type(node).__name__} is not one of sympy's connectives; rewrite it with And, Or and Not"
                )
            return CONNECTIVES[type(node).__name__][1](args)
        if isinstance(node, sympy.core.relational.Relational):
            return _read_relation(node)
        if node in (True, False, 1, 0):
            return constant(int(bool(node)))
        raise InputError(f"{brief(node)} is not a logic expression; for a polynomial use from_polynomial")

    if not isinstance(expr, (sympy.Basic, int)):
        raise InputError(f"expr must be sympy logic or text, not {brief(expr)}")
    return _read(expr, lambda node: node.args if isinstance(node, BooleanFunction) else (), convert)


def read_polynomial(polynomial: Any) -> tuple[Formula, Names | None]:
    """The formula of a polynomial over GF(2), and its generators if it has any."""
    if type(polynomial).__name__ == "nmod_mpoly":
        ring = polynomial.context()
        names = tuple(_ESCAPE.sub(lambda match: chr(int(match[0][2:], 16)), name) for name in ring.names())
        return _read_terms(polynomial.terms(), names, ring.modulus())
    import sympy

    if isinstance(polynomial, sympy.polys.rings.PolyElement):
        ring = polynomial.ring
        terms = ((exponents, ring.domain.to_sympy(value)) for exponents, value in polynomial.items())
        return _read_terms(terms, tuple(map(name_of, ring.symbols)), ring.domain.characteristic())
    if isinstance(polynomial, sympy.Poly) and polynomial.gens == (_no_variable(),):
        return constant(_parity(polynomial.as_expr())), ()
    if isinstance(polynomial, sympy.Poly) and not polynomial.free_symbols_in_domain:
        names = tuple(map(name_of, polynomial.gens))
        return _read_terms(polynomial.rep.to_sympy_dict().items(), names, polynomial.domain.characteristic())
    if not isinstance(polynomial, (sympy.Basic, int)):
        raise InputError(
            f"polynomial must be a sympy expression or Poly, a flint nmod_mpoly or text, not {brief(polynomial)}"
        )

    def convert(node: Basic, args: list[Formula]) -> Formula:
        if not args:
            return constant(_parity(node))
        return Formula("xor" if node.is_Add else "and", args)

    def parts(node: Basic) -> Sequence[Basic]:
        if isinstance(node, sympy.Pow) and node.exp.is_Integer and node.exp > 0:
            return (node.base,)
        return node.args if isinstance(node, (sympy.Add, sympy.Mul)) else ()

    return _read(polynomial.as_expr() if isinstance(polynomial, sympy.Poly) else polynomial, parts, convert), None


def write_polynomial(coefficients: Mapping[int, int], names: Names, modulus: int | None) -> Poly:
    """The sympy Poly over GF(2) or QQ in which the monomial of the ones of each row has this coefficient.

    A Poly needs a generator, so no variables give a dummy.
    """
    from sympy import GF, QQ, Poly
    from sympy.polys.polyclasses import DMP

    if len(names) > MAX_GENERATORS:
        raise LimitExceeded(f"a sympy Poly has at most {MAX_GENERATORS} variables; flint_polynomial has any number")
    field, symbols = GF(modulus) if modulus else QQ, symbols_of(names) or (_no_variable(),)
    values = {coefficient: field(coefficient) for coefficient in set(coefficients.values())}
    # sympy nests one list of coefficients a variable, highest power first. Building those lists here is four times as
    # fast as Poly.from_dict, which recurses on each term.
    layer: dict[int, Any] = {row: values[coefficient] for row, coefficient in coefficients.items()}
    zero: Any = field.zero
    for level in range(len(symbols)):
        layer = {
            head: [layer[2 * head + 1], layer.get(2 * head, zero)] if 2 * head + 1 in layer else [layer[2 * head]]
            for head in {row >> 1 for row in layer}
        }
        zero = [zero] if level else []
    return Poly.new(DMP.new(layer.get(0, zero), field, len(symbols) - 1), *symbols)


def write_flint_polynomial(monomials: Iterable[Point], names: Names) -> nmod_mpoly:
    """The flint nmod_mpoly over GF(2) with these exponent vectors. flint needs ASCII, so other letters are escaped."""
    from flint import nmod_mpoly_ctx

    escaped = tuple(name.encode("ascii", "backslashreplace").decode() for name in names)
    return nmod_mpoly_ctx.get(escaped, modulus=2).from_dict(dict.fromkeys(monomials, 1))


def as_atom(symbol: Symbol | Indexed) -> Boolean:
    """A variable as sympy logic. That takes a positive symbol for true and refuses x[0], so these become Eq(x, 1)."""
    from sympy import Eq

    return symbol if symbol.is_Symbol and symbol.is_zero is None else Eq(symbol, 1, evaluate=False)


def negated(expr: Boolean) -> Boolean:
    """The negation in sympy. That of Eq(x, 1) stays a Not, since sympy's logic takes Ne(x, 1) for another unknown."""
    from sympy import Not

    return Not(expr, evaluate=not expr.is_Relational)


def write_cover(products: Iterable[Product], names: Names, value: int) -> Boolean:
    """The sum of these products for value 1. For value 0 they cover the false points: the product of sums."""
    from sympy import And, Or, default_sort_key

    symbols = list(map(as_atom, symbols_of(names)))
    pairs = [(negated(symbol), symbol) if value else (symbol, negated(symbol)) for symbol in symbols]
    literals = [literal for pair in pairs for literal in pair]
    outer, inner = (Or, And) if value else (And, Or)
    terms = [[2 * i + sign for i, sign in product] for product in products]
    if len(terms) < 2 or not all(symbol.is_Symbol for symbol in symbols):
        return outer(*(inner(*(literals[k] for k in term)) for term in terms))
    # sympy's constructors spend nearly all their time sorting arguments: by their number of nodes, then by their number
    # of arguments, and then by the sort keys of those. Ranking the literals once gives the same order, 13 to 27 times
    # as fast. This sets sympy's private _argset, so the tests compare the result with that of the public constructors.
    ranked = sorted(range(len(literals)), key=lambda k: default_sort_key(literals[k]))
    rank = {k: place for place, k in enumerate(ranked)}
    nodes = [1 + literal.is_Not for literal in literals]
    for term in terms:
        term.sort(key=rank.__getitem__)
    terms.sort(key=lambda term: (sum(nodes[k] for k in term) + (len(term) > 1), len(term), [rank[k] for k in term]))
    return _gate(outer, [_gate(inner, [literals[k] for k in term]) for term in terms])


def _gate(kind: type[Boolean], args: Sequence[Boolean]) -> Boolean:
    """And or Or of distinct arguments that are already in sympy's order."""
    from sympy import Basic

    if len(args) == 1:
        return args[0]
    gate = Basic.__new__(kind, *args)
    gate._argset = frozenset(args)
    return gate


def write_inequality(weights: Sequence[Number], threshold: Number, terms: Sequence[Expr]) -> Boolean:
    """``w.terms >= T`` in sympy, left unevaluated unless there is nothing to evaluate it on."""
    from sympy import Add, GreaterThan

    total = Add(*(weight * term for weight, term in zip(weights, terms)))
    if any(is_rational(number) and is_long(number) for number in (*weights, threshold)):
        from thelma_sym.core.relations import AtLeast as GreaterThan
    return GreaterThan(total, threshold, evaluate=total.is_Number)


def guarded(expr: Boolean) -> Boolean:
    """The same logic, with inequalities that ``sympy.satisfiable`` refuses instead of misreading them."""
    from sympy import GreaterThan

    from thelma_sym.core.relations import AtLeast

    return expr.xreplace({relation: AtLeast(*relation.args, evaluate=False) for relation in expr.atoms(GreaterThan)})


def _read(
    root: Basic, parts: Callable[[Basic], Sequence[Basic]], convert: Callable[[Basic, list[Formula]], Formula]
) -> Formula:
    """Convert a sympy tree from its leaves up. Nodes go by identity, as comparing and hashing them recurses."""
    from sympy import Indexed, Symbol

    done: dict[int, Formula] = {}
    symbols: dict[str, Basic] = {}
    stack = [root]
    while stack:
        node = stack[-1]
        if waiting := [part for part in parts(node) if id(part) not in done]:
            stack += waiting[::-1]
        elif id(stack.pop()) in done:
            continue
        elif isinstance(node, (Symbol, Indexed)):
            if symbols.setdefault(name := name_of(node), node) != node:
                raise InputError(f"two different symbols are both called {brief(name)}; give each its own name")
            done[id(node)] = variable(name)
        else:
            done[id(node)] = convert(node, [done[id(part)] for part in parts(node)])
    return done[id(root)]


def _read_relation(relation: Relational) -> Formula:
    """The formula of an equation between truth values, or of a comparison between sums of products."""
    import sympy

    if not all(isinstance(side, sympy.Expr) for side in relation.args):
        same = CONNECTIVES["Equivalent"][1]([read_logic(side) for side in relation.args])
        return same if relation.rel_op == "==" else ~same
    terms: list[tuple[Exact, Formula]] = []
    bound: Exact = 0
    # The sides are read apart, so that sympy never adds their floats.
    for sign, side in ((1, relation.lhs), (-1, relation.rhs)):
        for term in sympy.Add.make_args(sympy.expand_mul(without_floats(side))):
            coefficient, others = split_term(term)
            weight = sign * real_number(coefficient, "a coefficient")
            if not others:
                bound -= weight
                continue
            factors = list(map(_read_factor, others))
            terms.append((weight, factors[0] if len(factors) == 1 else Formula("and", factors)))
    return comparison(terms, relation.rel_op, bound)


def _read_factor(factor: Expr) -> Formula:
    """The formula of a power of a variable, or of the Piecewise that counts a truth value as 0 or 1."""
    import sympy

    if isinstance(factor, sympy.Piecewise) and [value for value, _ in factor.args] == [1, 0]:
        return read_logic(factor.args[0].cond)
    base, exponent = factor.as_base_exp()
    if not isinstance(base, (sympy.Symbol, sympy.Indexed)) or not exponent.is_Integer or exponent < 1:
        raise InputError(f"an inequality may hold only multiples of variables and their products, not {brief(factor)}")
    return variable(name_of(base))


def _read_terms(terms: Iterable[tuple[Sequence[int], Any]], names: Names, modulus: int) -> tuple[Formula, Names]:
    if modulus not in (0, 2):
        raise InputError(f"polynomial must be over GF(2) or the integers, but its modulus is {modulus}")
    leaves = [variable(name) for name in names]
    monomials = [
        Formula("and", [leaf for leaf, exponent in zip(leaves, exponents) if exponent])
        for exponents, coefficient in terms
        if _parity(coefficient)
    ]
    return Formula("xor", monomials), names


def _no_variable() -> Symbol:
    """The generator of the Poly of a function without variables, which is the same at each call."""
    from sympy import Dummy

    return Dummy("x", dummy_index=0)


def _parity(coefficient: Any) -> int:
    if not hasattr(coefficient, "__index__"):
        raise InputError(f"{brief(coefficient)} has no place in a polynomial over GF(2); for logic use from_expr")
    return int(coefficient) % 2
