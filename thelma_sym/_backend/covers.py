"""Sums of products: prime implicants, irredundant covers and smallest covers.

A product is a tuple of (variable, value) pairs. The irredundant cover is Minato and Morreale's: it splits the interval
between the true points and the allowed points on one variable at a time, and its products are prime.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.diagrams.manager import guarded
from thelma_sym._backend.evaluation import recurse
from thelma_sym._backend.forms import Form, Table
from thelma_sym._backend.set_cover import smallest_cover
from thelma_sym.errors import LimitExceeded

T = TypeVar("T")
Product: TypeAlias = tuple[tuple[int, int], ...]

#: A sympy expression of so many terms takes minutes and gigabytes.
MAX_TERMS = 1 << 20
#: Up to this many inputs an exact set cover by primes takes about a millisecond.
EXACT_INPUTS = 6


def require_terms(count: int, most: int = MAX_TERMS) -> None:
    """Refuse to write out more terms than anyone can use."""
    if count > most:
        raise LimitExceeded(f"an expression is written out with at most {most:,} terms, and this one needs more")


def _guarded(form: Form, job: Callable[..., T], *args: object) -> T:
    """Work on the parts of a form. Those of a diagram need a deep stack, and live in a store of fixed size."""
    return job(*args) if isinstance(form, Table) else guarded(form.root.manager, job, *args)


def compact(form: Form, needed: Any, allowed: Any) -> list[Product]:
    """An irredundant sum of primes between two parts of ``form``, with the fewest terms up to 6 inputs."""
    cover = irredundant(form, needed, allowed)
    if isinstance(form, Table) and form.n <= EXACT_INPUTS and len(cover) > 2:
        return min(cover, _smallest(form, needed, allowed), key=len)
    return cover


def primes(form: Form, part: Any) -> Iterator[Product]:
    """The prime implicants of a part, lazily, by a depth-first search.

    A product is prime when it implies the function and stops doing so on losing any literal. So each literal taken
    adds the opposite cofactor to the ``barred`` functions, which the finished product must not imply.
    """

    def successors(level: int, part: Any, barred: frozenset[Any], product: Product) -> list[Any] | None:
        """The states after one more variable, or None if the product is finished."""
        if part == form.constant(0, level) or any((part & other) == part for other in barred):
            return []
        if part == form.constant(1, level):
            return None
        halves, others = form.split(part, level), [form.split(other, level) for other in barred]
        both = halves[0] & halves[1]
        states = [(level + 1, both, frozenset(both & low & high for low, high in others), product)]
        for value in (0, 1):
            rest = frozenset((both, *(halves[value] & other[value] for other in others)))
            states.append((level + 1, halves[value], rest, (*product, (form.order[level], value))))
        return states

    stack: list[Any] = [(0, part, frozenset(), ())]
    while stack:
        state = stack.pop()
        if (more := _guarded(form, successors, *state)) is None:
            yield state[-1]
        stack += more or ()


class _Cover(NamedTuple):
    """A cover below some level: its function, its number of terms, and its covers with x = 0, x = 1 and without x."""

    function: Any
    terms: int
    parts: tuple[_Cover, ...] = ()


def irredundant(form: Form, needed: Any, allowed: Any, most: int = MAX_TERMS) -> list[Product]:
    """A sum of at most so many primes of ``allowed`` that covers ``needed`` and has no term to spare."""
    zero, one = form.constant(0, 0), [form.constant(1, level) for level in range(form.n + 1)]
    known: dict[tuple[Any, Any, int], _Cover] = {}

    def between(lower: Any, upper: Any, level: int) -> Generator[Any, _Cover, _Cover]:
        if lower == zero or upper == one[level]:
            return _Cover(zero, 0) if lower == zero else _Cover(upper, 1)
        if (lower, upper, level) not in known:
            (lower0, lower1), (upper0, upper1) = form.split(lower, level), form.split(upper, level)
            low = yield between(lower0 ^ (lower0 & upper1), upper0, level + 1)
            high = yield between(lower1 ^ (lower1 & upper0), upper1, level + 1)
            left = (lower0 ^ (lower0 & low.function)) | (lower1 ^ (lower1 & high.function))
            free = yield between(left, upper0 & upper1, level + 1)
            terms = low.terms + high.terms + free.terms
            require_terms(terms, most)
            function = form.join(low.function | free.function, high.function | free.function, level)
            known[lower, upper, level] = _Cover(function, terms, (low, high, free))
        return known[lower, upper, level]

    whole = _guarded(form, lambda: recurse(between(needed, allowed, 0)))
    products: list[Product] = []
    stack: list[tuple[_Cover, int, Product]] = [(whole, 0, ())]
    while stack:
        cover, level, product = stack.pop()
        if cover.parts:
            i = form.order[level]
            stack += zip(cover.parts, [level + 1] * 3, ((*product, (i, 0)), (*product, (i, 1)), product))
        elif cover.terms:
            products.append(product)
    return products


def of_points(needed: np.ndarray, barred: np.ndarray) -> list[Product]:
    """An irredundant sum of products, none with a literal to spare, that holds on some points and not on others.

    Each product grows from a point that is not yet covered, by the literal that rules out the most barred points.
    """
    cover: list[tuple[Product, np.ndarray]] = []
    times = np.zeros(len(needed), int)  # how many products hold at each needed point
    while not times.all():
        seed = needed[times.argmin()]
        excludes = barred != seed  # which literals of the seed rule out which barred points
        chosen, rest = [], excludes
        while len(rest):
            chosen.append(int(rest.sum(axis=0).argmax()))
            rest = rest[~rest[:, chosen[-1]]]
        for i in chosen[::-1]:
            if excludes[:, [j for j in chosen if j != i]].any(axis=1).all():
                chosen.remove(i)
        covered = (needed[:, chosen] == seed[chosen]).all(axis=1)
        cover.append((tuple((i, int(seed[i])) for i in sorted(chosen)), covered))
        times += covered
    kept = []
    for product, covered in cover:
        if (times[covered] > 1).all():
            times -= covered
        else:
            kept.append(product)
    return kept


def _smallest(form: Table, needed: int, allowed: int) -> list[Product]:
    """The fewest primes of ``allowed`` that cover ``needed``. Of primes that cover the same rows, a shortest serves."""
    products: dict[int, Product] = {}
    for product in sorted(primes(form, allowed), key=len):
        rows = needed
        for i, value in product:
            rows &= tables.column(form.n, i) if value else ~tables.column(form.n, i)
        products.setdefault(rows, product)
    sets = np.array([tables.to_array(rows, 1 << form.n) for rows in products], bool)
    choices = list(products.values())
    return [choices[index] for index in smallest_cover(sets[:, sets.any(axis=0)])]
