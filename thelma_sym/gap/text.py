"""GAP's ways of writing a value: at the prompt, with ``Print`` and with ``Display``. Lines are never wrapped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Rational
from typing import Any

from thelma_sym._backend.numbers import exact, written

true, false = True, False


class Fail:
    """GAP's third truth value."""

    def __repr__(self) -> str:
        return "fail"

    def __bool__(self) -> bool:
        return False

    def __reduce__(self) -> str:
        return "fail"


fail = Fail()


class List(list[Any]):
    """A Python list that shows as GAP's do. The empty one is Thelma's "no"."""

    __slots__ = ()

    def __repr__(self) -> str:
        return list_text(map(view, self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


class Vector(List):
    """A point of a kernel: in GAP, a vector over GF(2)."""

    __slots__ = ()

    def __repr__(self) -> str:
        return list_text(map(str, self))


def list_text(items: Iterable[str]) -> str:
    """A list of items that are text already."""
    return f"[ {', '.join(items)} ]"


def view(value: Any) -> str:
    """What GAP's prompt shows."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Rational):
        return written(exact(value))
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
    return list_text(map(view, value)) if type(value) in (list, tuple) else repr(value)


def dotted(rows: Iterable[Iterable[int]], prime: int) -> str:
    """A matrix over a prime field, with a dot for each zero."""
    width = len(str(prime)) + 1
    return "\n".join("".join(str(entry or ".").rjust(width) for entry in row) for row in rows)


def aligned(rows: Sequence[Sequence[Any]]) -> str:
    """Any other matrix."""
    cells = [[view(entry) for entry in row] for row in rows]
    width = max(len(cell) for row in cells for cell in row) + 1
    return "[ " + ",\n  ".join(list_text(cell.rjust(width) for cell in row) for row in cells) + " ]"
