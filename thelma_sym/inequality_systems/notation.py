"""How unknowns and inequalities are written, in sympy and in the cells of a table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from thelma_sym._backend.numbers import NumberLike, exact
from thelma_sym.core.names import symbols_of
from thelma_sym.core.tabulated import TEXT, Style

if TYPE_CHECKING:
    from sympy import Rel, Symbol


@lru_cache(maxsize=8)
def unknown_names(n: int) -> tuple[str, ...]:
    """w1 ... wn, the weights of the variables in their order, and T."""
    return (*(f"w{i}" for i in range(1, n + 1)), "T")


@lru_cache(maxsize=8)
def unknowns(n: int) -> tuple[Symbol, ...]:
    """The same as sympy symbols."""
    return symbols_of(unknown_names(n))


def relation(counts: Sequence[int], value: int, strict: bool, times: int = 1) -> Rel:
    """The sympy relation of a row, or of the sum of so many rows of one value."""
    from sympy import Add, Rel

    *weights, threshold = unknowns(len(counts))
    left = Add(*(count * weight for count, weight in zip(counts, weights) if count))
    return Rel(left, times * threshold, sign_text(TEXT, value, strict), evaluate=False)


def sign_text(style: Style, value: int, strict: bool) -> str:
    """How the sum of a row of this value must compare with T."""
    return "<" if not value else ">" if strict else style.at_least


def inequality_text(style: Style, counts: Sequence[int], value: int, strict: bool, times: int = 1) -> str:
    """The same relation as the text of a cell."""
    left = style.terms(counts, map(style.name, unknown_names(len(counts))))
    return f"{left} {sign_text(style, value, strict)} {style.terms([times], 'T')}"


def vector_text(style: Style, point: Iterable[NumberLike]) -> str:
    """A point of any numbers."""
    return f"({', '.join(style.number(exact(x)) for x in point)})"


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 pass" or "2 passes"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")
