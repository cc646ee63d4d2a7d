"""How unknowns, points and inequalities are written, and the tables of them in text, HTML and LaTeX."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

from thelma_sym._backend.numbers import Exact, Number, exact, natural, written
from thelma_sym._backend.tables import Point
from thelma_sym.core import display
from thelma_sym.core.display import MAX_SHOWN, Displayed, latex_name, shortened
from thelma_sym.core.names import symbols_of

_PRINTED = 260  # lines, enough for the rows of 8 inputs
_COLUMNS = 20


@lru_cache(maxsize=8)
def unknown_names(n: int) -> tuple[str, ...]:
    """w1 ... wn, the weights of the variables in their order, and T."""
    return (*(f"w{i}" for i in range(1, n + 1)), "T")


@lru_cache(maxsize=8)
def unknowns(n: int) -> tuple[Any, ...]:
    """The same as sympy symbols."""
    return symbols_of(unknown_names(n))


def relation(point: Point, value: int, strict: bool) -> Any:
    """The sympy relation that a row imposes."""
    from sympy import Add, Rel

    symbols = unknowns(len(point))
    total = Add(*compress(symbols, point))
    return Rel(total, symbols[-1], TEXT.sign(value, strict), evaluate=False)


class Style(NamedTuple):
    """One way to write the parts of a table."""

    words: Callable[[str], str]
    name: Callable[[str], str]
    number: Callable[[Exact], str]
    digits: Callable[[str], str]
    terms: Callable[[Iterable[Exact], Iterable[str]], str]
    at_least: str
    gap: str

    def point(self, point: Point) -> str:
        """A point as its digits."""
        return self.digits("".join(map(str, point)))

    def vector(self, point: Iterable[Number]) -> str:
        """A point of any numbers."""
        return f"({', '.join(self.number(exact(x)) for x in point)})"

    def sign(self, value: int, strict: bool) -> str:
        """How the sum of a row of this value must compare with T."""
        return "<" if not value else ">" if strict else self.at_least

    def inequality(self, counts: Sequence[int], value: int, strict: bool, times: int = 1) -> str:
        """The inequality of a row, or of the sum of so many rows of one value."""
        left = self.terms(counts, map(self.name, unknown_names(len(counts))))
        return f"{left} {self.sign(value, strict)} {self.terms([times], 'T')}"


def _cut(text: str, limit: int = 40) -> str:
    return display.short_text(text, limit)


TEXT = Style(str, str, written, str, display.text_sum, ">=", "...")
HTML = Style(
    str,
    str,
    display.short_number,
    _cut,
    lambda weights, names: _cut(display.text_sum(weights, names), 160),
    "≥",
    "⋮",
)
LATEX = Style(
    display.latex_text,
    latex_name,
    display.latex_number,
    display.latex_digits,
    display.latex_sum,
    r"\geq",
    r"\vdots",
)


class Tabulated(Displayed):
    """A value that prints as a table, without its middle lines when it is long."""

    __slots__ = ()

    @abstractmethod
    def __len__(self) -> int:
        """The number of entries."""

    @abstractmethod
    def _columns(self, style: Style) -> tuple[list[str], str]:
        """The header, and an l or an r for each column."""

    @abstractmethod
    def _lines(self, style: Style, indices: Sequence[int]) -> Iterable[list[str]]:
        """The cells of the entries at ascending indices."""

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        """The lines, with any that come before or after the entries."""
        return lines

    def _body(self, style: Style, limit: int) -> list[list[str]]:
        indices = range(len(self))
        if len(self) <= limit:
            return self._framed(style, list(self._lines(style, indices)))
        head, tail = limit - limit // 4, limit // 4
        lines = list(self._lines(style, [*indices[:head], *indices[len(self) - tail :]]))
        return self._framed(style, [*lines[:head], [style.gap], *lines[head:]])

    def table(self, limit: int | None = None) -> str:
        """The table as text: all of it, or ``limit`` entries from its two ends."""
        header, align = self._columns(TEXT)
        return display.text_table(
            header, self._body(TEXT, len(self) if limit is None else natural(limit, "limit")), align
        )

    def __str__(self) -> str:
        return self.table(_PRINTED)

    def _repr_html_(self) -> str:
        lines = [self._columns(HTML)[0], *self._body(HTML, MAX_SHOWN)]
        header, *body = (shortened(line, "…", _COLUMNS) for line in lines)
        return display.html_table(header, body)

    def _latex(self, printer: Any = None) -> str:
        header, align = self._columns(LATEX)
        header, *body = (shortened(line, r"\cdots", _COLUMNS) for line in (header, *self._body(LATEX, MAX_SHOWN - 6)))
        return display.latex_table(header, body, align[:_COLUMNS])


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 pass" or "2 passes"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")
