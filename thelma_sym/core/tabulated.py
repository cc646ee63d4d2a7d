"""The base of the values that show as a table, which describe it once for text, HTML and LaTeX."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from thelma_sym._backend import points
from thelma_sym._backend.numbers import Exact, natural, written
from thelma_sym._backend.tables import Point
from thelma_sym.core import display
from thelma_sym.core.display import MAX_SHOWN, Displayed, shortened

#: ``print`` shows this many entries, enough for the rows of 8 inputs and a few more.
MAX_PRINTED = 260
#: A notebook shows this many columns, about the width of a page.
MAX_COLUMNS = 20


class Style(NamedTuple):
    """One way to write the cells of a table."""

    words: Callable[[str], str]
    name: Callable[[str], str]
    number: Callable[[Exact], str]
    digits: Callable[[str], str]
    terms: Callable[[Iterable[Exact], Iterable[str]], str]  #: a weighted sum of names that are in this style already
    at_least: str
    gap: str  #: stands for omitted lines
    rule: str  #: in front of the first cell of a line, it draws a rule above that line

    def point(self, point: Point) -> str:
        """A point as its digits."""
        return self.digits(points.digits(point))


TEXT = Style(str, str, written, str, display.text_sum, ">=", "...", "")
HTML = TEXT._replace(
    number=display.short_number,
    digits=lambda digits: display.short_text(digits, 40),
    terms=lambda weights, names: display.short_text(display.text_sum(weights, names), 160),
    at_least="≥",
    gap="⋮",
)
LATEX = Style(
    words=display.latex_text,
    name=display.latex_name,
    number=display.latex_number,
    digits=display.latex_digits,
    terms=display.latex_sum,
    at_least=r"\geq",
    gap=r"\vdots",
    rule=r"\hline ",
)


class Tabulated(Displayed):
    """A value that shows as a table between sentences. A long table loses its middle entries."""

    def _entry_count(self) -> int:
        """The number of entries; by default, the length of the value."""
        return len(self)  # type: ignore[arg-type]

    @abstractmethod
    def _columns(self, style: Style) -> tuple[list[str], str]:
        """The header, and an l or an r for each column. A | between two of them is a rule in LaTeX."""

    @abstractmethod
    def _lines(self, style: Style, indices: Sequence[int]) -> Iterable[list[str]]:
        """The cells of the entries at ascending indices."""

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        """The lines, with any that come before or after the entries, such as a total."""
        return lines

    def _sentences(self) -> tuple[list[str], list[str]]:
        """The plain sentences above the table, and those below it."""
        return [], []

    def _body(self, style: Style, limit: int) -> list[list[str]]:
        count = self._entry_count()
        if count <= limit:
            return self._framed(style, list(self._lines(style, range(count))))
        head, tail = limit - limit // 4, limit // 4
        lines = list(self._lines(style, [*range(head), *range(count - tail, count)]))
        return self._framed(style, [*lines[:head], [style.gap], *lines[head:]])

    def table(self, limit: int | None = None) -> str:
        """The table as text: all of it, or ``limit`` entries from its two ends."""
        header, align = self._columns(TEXT)
        body = self._body(TEXT, self._entry_count() if limit is None else natural(limit, "limit"))
        return display.text_table(header, body, align.replace("|", ""))

    def __str__(self) -> str:
        above, below = self._sentences()
        return "\n".join([*map(display.one_line, above), self.table(MAX_PRINTED), *map(display.one_line, below)])

    def _repr_html_(self) -> str:
        above, below = self._sentences()
        lines = [self._columns(HTML)[0], *self._body(HTML, MAX_SHOWN)]
        header, *body = (shortened(line, "…", MAX_COLUMNS) for line in lines)
        return display.html_lines(above) + display.html_table(header, body) + display.html_lines(below)

    def _latex(self, printer: object = None) -> str:
        above, below = self._sentences()
        header, align = self._columns(LATEX)
        lines = [header, *self._body(LATEX, MAX_SHOWN - 6)]  # this leaves room for the gap and the frame
        header, *body = (shortened(line, r"\cdots", MAX_COLUMNS) for line in lines)
        while len(align.replace("|", "")) > len(header):
            align = align[:-1]
        table = display.latex_table(header, body, align)
        return display.latex_lines([*map(display.latex_text, above), table, *map(display.latex_text, below)])
