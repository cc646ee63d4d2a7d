"""Sums of products: prime implicants, irredundant covers and smallest covers.

A product is a tuple of (variable, value) pairs. The irredundant cover is Minato and Morreale's: it splits the interval
between the true points and the allowed points on one variable at a time, and its products are prime.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.forms import Form, Table
from thelma_sym._backend.set_cover import smallest_cover
from thelma_sym.errors import LimitExceeded

Product: TypeAlias = tuple[tuple[int, int], ...]

MAX_TERMS = 1 << 20
EXACT_INPUTS = 6


def require_terms(count: int) -> None:
    """Refuse to write out more terms than anyone can use."""
    if count > MAX_TERMS:
        raise LimitExceeded(f"an expression is written out with at most {MAX_TERMS:,} terms, and this one needs more")


@contextmanager
def _within_memory() -> Iterator[None]:
    """The parts of a diagram live in a store of fixed size, which raises a MemoryError when it is full."""
    try:
        yield
    except MemoryError:
        raise LimitExceeded("the products of this function need more room than a decision diagram has") from None


def compact(form: Form, needed: Any, allowed: Any) -> list[Product]:
    """An irredundant sum of primes between two parts of ``form``, with the fewest terms up to 6 inputs."""
    cover = irredundant(form, needed, allowed)
    if isinstance(form, Table) and form.n <= EXACT_INPUTS and len(cover) > 2:
        return min(cover, _smallest(form, needed, allowed), key=len)
    return cover


def primes(form: Form, part: Any) -> Iterator[Product]:
    """The prime implicants of a part, lazily."""
    with _within_memory():
        yield from _primes(form, part)


def _primes(form: Form, part: Any) -> Iterator[Product]:
    """A depth-first search.

    A product is prime when it implies the function and stops doing so on losing any literal. So each literal taken
    adds the opposite cofactor to the list of functions that the finished product must not imply.
    """
    stack: list[tuple[int, Any, frozenset[Any], Product]] = [(0, part, frozenset(), ())]
    while stack:
        level, part, barred, product = stack.pop()
        if part == form.constant(0, level) or any(part & other == part for other in barred):
            continue
        if part == form.constant(1, level):
            yield product
            continue
        halves, others = form.split(part, level), [form.split(other, level) for other in barred]
        both = halves[0] & halves[1]
        stack.append((level + 1, both, frozenset(both & low & high for low, high in others), product))
        for value in (0, 1):
            rest = frozenset((both, *(halves[value] & other[value] for other in others)))
            stack.append((level + 1, halves[value], rest, (*product, (form.order[level], value))))


@_within_memory()
def irredundant(form: Form, needed: Any, allowed: Any) -> list[Product]:
    """A sum of primes of ``allowed`` that covers ``needed`` and has no term to spare."""
    zero, one = form.constant(0, 0), [form.constant(1, level) for level in range(form.n + 1)]

    # A result is (the function covered, the number of terms, the level, the results for x = 0, x = 1 and no x).
    def work(lower: Any, upper: Any, level: int) -> Generator[tuple[Any, Any, int], Any, Any]:
        (lower0, lower1), (upper0, upper1) = form.split(lower, level), form.split(upper, level)
        low = yield lower0 ^ lower0 & upper1, upper0, level + 1
        high = yield lower1 ^ lower1 & upper0, upper1, level + 1
        free = yield lower0 ^ lower0 & low[0] | lower1 ^ lower1 & high[0], upper0 & upper1, level + 1
        require_terms(terms := low[1] + high[1] + free[1])
        return form.join(low[0] | free[0], high[0] | free[0], level), terms, level, (low, high, free)

    known: dict[tuple[Any, Any, int], Any] = {}
    stack: list[Any] = []
    task: Any = (needed, allowed, 0)
    while task:
        lower, upper, level = task
        result = (zero, 0, level, ()) if lower == zero else (upper, 1, level, ()) if upper == one[level] else None
        if (result := result or known.get(task)) is None:
            stack.append((task, work(*task)))
        task = None
        while stack and not task:
            try:
                task = stack[-1][1].send(result)
            except StopIteration as done:
                result = known[stack.pop()[0]] = done.value

    cover: list[Product] = []
    stack = [(result, ())]
    while stack:
        (_, terms, level, parts), product = stack.pop()
        if parts:
            i = form.order[level]
            stack += zip(parts, ((*product, (i, 0)), (*product, (i, 1)), product))
        elif terms:
            cover.append(product)
    return cover


def of_points(needed: np.ndarray, barred: np.ndarray) -> list[Product]:
    """An irredundant sum of products, none with a literal to spare, that holds on some points and not on others."""
    cover: list[tuple[Product, np.ndarray]] = []
    times = np.zeros(len(needed), int)
    while not times.all():
        seed = needed[times.argmin()]
        excludes, chosen = barred != seed, []
        rest = excludes
        while len(rest):
            chosen.append(int(rest.sum(axis=0).argmax()))
            rest = rest[~rest[:, chosen[-1]]]
        for i in chosen[::-1]:
            if excludes[:, [j for j in chosen if j != i]].any(axis=1).all():
                chosen.remove(i)
        cover.append(
            (tuple((i, int(seed[i])) for i in sorted(chosen)), (needed[:, chosen] == seed[chosen]).all(axis=1))
        )
        times += cover[-1][1]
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
