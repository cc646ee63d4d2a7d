"""How unknowns, points and counts are written in this package's tables and messages."""

from __future__ import annotations

import re

from thelma_sym.core.display import MAX_REPR, shortened
from thelma_sym.kernel.numbers import Exact, written
from thelma_sym.kernel.tables import Point


def unknown_names(n: int) -> tuple[str, ...]:
    """w1 ... wn, the weights of the variables in their order, and T."""
    return (*(f"w{i}" for i in range(1, n + 1)), "T")


def text_point(point: Point) -> str:
    """A point as its digits."""
    return "".join(map(str, point))


def latex_point(point: Point) -> str:
    """A point as its digits, without the middle ones if it is wide."""
    return r"\mathtt{" + "".join(shortened(text_point(point), r"\ldots ")) + "}"


def brief_number(value: Exact) -> str:
    """A rational, without the middle digits of a very long one."""
    return "/".join("".join(shortened(digits, "…", 40)) for digits in written(value).split("/"))


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 pass" or "2 passes"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def rebuilding(call: str, summary: str) -> str:
    """A ``repr``: the call that makes a value, unless it is long or one of its arguments is only a summary."""
    return call if len(call) < MAX_REPR and not re.search(r"<\w+ of \d+ variables", call) else f"<{summary}>"
