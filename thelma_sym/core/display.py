"""Writing values as text, LaTeX and HTML. Users' names stay text in each, and large values abbreviate."""

from __future__ import annotations

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from thelma_sym._backend.numbers import Exact, is_rational, written

T = TypeVar("T")
G = TypeVar("G")

#: The documented limit: a longer repr gives way to a summary in angle brackets.
MAX_REPR = 1000
#: The rows or terms in a display, about one screen of them.
MAX_SHOWN = 32
#: The characters of one sentence or cell, about two lines of a notebook, and of a name in LaTeX, about half a line.
MAX_TEXT, MAX_NAME = 200, 48
_NO_MATH = "tex2jax_ignore mathjax_ignore"  # the classes that keep MathJax out of an element
_LATEX_TEXT = {char: "\\" + char for char in "{}$&#_%"}
# Spaces are written as \; because MathJax expands a backslash and a blank as a macro, which fails in a long formula.
_LATEX_MATH = {"\\": r"\backslash", "^": r"\hat{\;}", "~": r"\sim", "<": "<", ">": ">", "|": "|", "…": r"\ldots"}


class Displayed(ABC):
    """A value that notebooks and ``sympy.latex`` show as mathematics."""

    @abstractmethod
    def _latex(self, printer: Any = None) -> str:
        """The value in LaTeX's math mode."""

    def _repr_latex_(self) -> str:
        return in_dollars(self._latex())

    def _pretty(self, printer: Any) -> Any:
        """For ``sympy.pprint``, and for the plain text of a list or a dict under ``sympy.init_printing``."""
        summary = repr(self)
        return printer.emptyPrinter(summary if summary.startswith("<") else self)


def in_dollars(latex: str) -> str:
    """Mathematics as a notebook takes it."""
    return f"$\\displaystyle {latex}$"


def shortened(items: Sequence[T], gap: G, limit: int = MAX_SHOWN) -> list[T | G]:
    """The items, with ``gap`` in place of the middle ones if there are too many."""
    tail = limit // 4
    return [*items] if len(items) <= limit else [*items[: limit - tail - 1], gap, *items[-tail:]]


def one_line(text: str) -> str:
    """Text with its control characters escaped, so that it cannot break a line or drive a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def short_text(text: str, limit: int = MAX_TEXT) -> str:
    """Text on one line, without its middle if it is long."""
    return "".join(shortened(one_line(text), "…", limit))


def short_number(value: Exact, limit: int = 40) -> str:
    """A rational as text. A numerator or denominator of more than ``limit`` digits loses its middle ones."""
    parts = written(max(value, -value)).split("/")
    return "-" * (value < 0) + "/".join(short_text(digits, limit) for digits in parts)


def text_sum(weights: Iterable[Exact], names: Iterable[str]) -> str:
    """A weighted sum, such as ``2*a - b``."""
    terms = [_term(weight, written, "*", one_line(name)) for weight, name in zip(weights, names) if weight]
    return _joined(terms)


def latex_sum(weights: Iterable[Exact], terms: Iterable[str]) -> str:
    """A weighted sum of terms that are LaTeX already. Words need a gap after a coefficient that letters do not."""
    parts = [
        _term(weight, latex_number, r"\," if term.startswith(("{", r"\text")) else " ", term)
        for weight, term in zip(weights, terms)
        if weight
    ]
    return _joined(shortened(parts, r"+ \cdots"))


def _term(weight: Any, write: Callable[[Any], str], times: str, name: str) -> str:
    """One term of a sum, with its sign in front. A constant has no name."""
    is_negative = weight < 0 if is_rational(weight) else weight.could_extract_minus_sign()
    size = -weight if is_negative else weight
    coefficient = f"({write(size)})" if getattr(size, "is_Add", False) else write(size)
    sign = "- " if is_negative else "+ "
    if not name:
        return sign + coefficient
    return sign + (name if size == 1 else coefficient + times + name)


def _joined(terms: Sequence[str]) -> str:
    """The sum of signed terms. The first loses its plus sign, or the blank after its minus sign."""
    return re.sub(r"^- ", "-", " ".join(terms).removeprefix("+ ")) or "0"


def latex_number(value: Exact) -> str:
    """A number in LaTeX, without the middle digits of a very long one."""
    if not is_rational(value):
        from sympy import latex

        return latex(value)
    if value.denominator != 1:
        sign = "-" if value < 0 else ""
        return rf"{sign}\frac{{{latex_number(abs(value.numerator))}}}{{{latex_number(value.denominator)}}}"
    digits = written(value)
    return digits if len(digits) <= 60 else rf"{digits[:20]}\ldots{digits[-20:]}"


def latex_digits(digits: str) -> str:
    """The digits of a point in LaTeX."""
    return r"\mathtt{" + short_text(digits, 40).replace("…", r"\ldots ") + "}"


def latex_text(text: str) -> str:
    """Any text as upright words in math mode. Special characters go outside the text, where all engines agree."""
    pieces = re.split(r"([{}$&#_%\\^~<>|…])", short_text(text))
    # Two hyphens in one piece of text would merge into a dash.
    parts = (re.split("(?<=-)(?=-)", piece) for piece in pieces[::2])
    pieces[::2] = ["".join(rf"\text{{{word}}}" for word in words if word) for words in parts]
    pieces[1::2] = [f"{{{_LATEX_TEXT.get(piece) or _LATEX_MATH[piece]}}}" for piece in pieces[1::2]]
    return "".join(pieces)


def latex_name(name: str) -> str:
    """A variable in LaTeX: a letter with its index as mathematics, anything else as text."""
    match = re.fullmatch(r"([A-Za-z])(?:_?([0-9]{1,20}))?", name)
    if not match:
        return latex_text(short_text(name, MAX_NAME))
    return f"{match[1]}_{{{match[2]}}}" if match[2] else match[1]


def latex_table(header: Sequence[str], rows: Sequence[Sequence[str]], align: str = "", limit: int = MAX_SHOWN) -> str:
    """An array of cells that are LaTeX already. A long one loses its middle rows, except those under a rule."""
    ruled = {i for i, row in enumerate(rows) if row and row[0].startswith(r"\hline")}
    kept = ruled.union(shortened(range(len(rows)), 0, limit))  # row 0 is kept anyway, so it can stand for the gap
    lines = [(r"\vdots \\ " if i and i - 1 not in kept else "") + " & ".join(rows[i]) for i in sorted(kept)]
    body = r" \\ ".join(lines)
    return rf"\begin{{array}}{{{align or 'r' * len(header)}}} {' & '.join(header)} \\ \hline {body} \end{{array}}"


def latex_lines(lines: Sequence[str]) -> str:
    """Lines that are LaTeX already, one under another."""
    return lines[0] if len(lines) == 1 else r"\begin{array}{l} " + r" \\ ".join(lines) + r" \end{array}"


def rebuilding(call: str, summary: str) -> str:
    """A ``repr``: the call that makes a value, unless it is long or one of its arguments is only a summary."""
    return call if len(call) < MAX_REPR and not re.search(r"<\w+ of \d+ variables", call) else f"<{summary}>"


def literal(value: object) -> str:
    """An argument in a ``repr``. A number that is not whole goes in quotes, and a long list stops past the limit.

    >>> literal({(0, 1): [Fraction(1, 2), 3]})
    "{(0, 1): ['1/2', 3]}"
    """
    if isinstance(value, (int, Fraction)) or getattr(value, "is_number", False):
        text = str(value) if isinstance(value, bool) else written(value)
        return repr(text) if not isinstance(value, int) and not text.lstrip("-").isdigit() else text
    if isinstance(value, Mapping) and not isinstance(value, Displayed):
        return "{" + _listing(f"{literal(key)}: {literal(entry)}" for key, entry in value.items()) + "}"
    if type(value) is list:
        return f"[{_listing(map(literal, value))}]"
    if type(value) is tuple:
        return f"({_listing(map(literal, value))}{',' if len(value) == 1 else ''})"
    return repr(value)


def _listing(entries: Iterable[str]) -> str:
    """Entries with commas between them, as far as the first that makes a ``repr`` too long."""
    text = ""
    for entry in entries:
        if len(text := f"{text}, {entry}" if text else entry) >= MAX_REPR:
            break
    return text


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 pass" or "2 passes"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def text_table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str = "") -> str:
    """Columns of plain text. ``align`` has an l or an r for each; the default is all r."""
    lines = [[one_line(cell) for cell in row] for row in (header, *rows)]
    widths = [max(len(line[i]) for line in lines if i < len(line)) for i in range(len(header))]
    justify = [str.ljust if side == "l" else str.rjust for side in align or "r" * len(header)]
    return "\n".join(
        "  ".join(pad(cell, width) for cell, width, pad in zip(line, widths, justify)).rstrip() for line in lines
    )


def html_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], style: Callable[[int, str], str] | None = None
) -> str:
    """A table of plain text for a notebook. ``style`` gives a cell its CSS, from its column and its text."""

    def line(tag: str, cells: Sequence[str]) -> str:
        marks = (f' style="{style(j, cell * (tag == "td"))}"' if style else "" for j, cell in enumerate(cells))
        return "<tr>" + "".join(f"<{tag}{mark}>{_html(cell)}</{tag}>" for mark, cell in zip(marks, cells)) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f'<table class="{_NO_MATH}"><thead>{line("th", header)}</thead><tbody>{body}</tbody></table>'


def html_lines(lines: Iterable[str]) -> str:
    """Lines of plain text for a notebook."""
    return "".join(f'<div class="{_NO_MATH}">{_html(line)}</div>' for line in lines)


def _html(text: str) -> str:
    # A lone element round each dollar sign and backslash keeps a notebook from finding mathematics in the text.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(short_text(text)))
