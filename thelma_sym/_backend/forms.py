"""The forms in which a Boolean function is computed with: what each must answer, and the packed table's answers.

Analysis and realization are written against :class:`Form`, so they serve tables and decision diagrams alike.
Variables are positions. An assignment maps some of them to 0 or 1.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.tables import Point

#: Points are listed lazily, from 2**16 rows at a time.
_CHUNK_INPUTS = 16


class Form(Protocol):
    """A Boolean function of n variables."""

    n: int

    def count(self) -> int:
        """The number of true points."""

    def ones(self) -> tuple[int, list[int]]:
        """The number of true points, and for each variable the number of those in which it is 1."""

    def influence(self, i: int) -> int:
        """The number of edges along variable i on which the value changes."""

    def swings(self) -> list[list[int]]:
        """In a monotone function: for each variable, how many false points of 0, 1, 2, ... ones it turns true."""

    def first(self) -> Point | None:
        """The first true point in row order, if any."""

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        """A true point with this assignment that turns false when the assigned variables are negated, if any."""

    def points(self, value: int) -> Iterator[Point]:
        """The points with the given value."""

    def extremal(self, value: int) -> Iterator[Point]:
        """The true points with no true point below them, or the false points with no false point above them."""

    def coefficients(self) -> Form:
        """The function that is true at the exponent vectors of this one's polynomial over GF(2)."""

    def heaviest(self) -> int:
        """The most ones in a true point; 0 if there is none."""

    # Shannon's decomposition, on which covers are computed. A part is a function of the levels from some level on.

    @property
    def order(self) -> Sequence[int]:
        """The variable at each level."""

    @property
    def root(self) -> Any:
        """The function itself, as a part. Parts have ``&``, ``|``, ``^`` and ``==``, and are hashable."""

    def side(self, value: int) -> Any:
        """The part that is true where the function has this value."""

    def constant(self, value: int, level: int) -> Any:
        """A constant part."""

    def split(self, part: Any, level: int) -> tuple[Any, Any]:
        """The parts for the values 0 and 1 of the variable at this level."""

    def join(self, low: Any, high: Any, level: int) -> Any:
        """The inverse of :meth:`split`."""


class Table:
    """A packed truth table as a :class:`Form`. Points come in row order."""

    __slots__ = ("_sides", "n", "root")

    def __init__(self, bits: int, n: int) -> None:
        self.root, self.n = bits, n
        self._sides: tuple[Any, Any] | None = None

    def _unpacked(self, value: int) -> Any:
        if self._sides is None:
            self._sides = tables.unpacked(self.side(0), self.n), tables.unpacked(self.root, self.n)
        return self._sides[value]

    def count(self) -> int:
        return self.root.bit_count()

    def ones(self) -> tuple[int, list[int]]:
        return tables.ones(self.root, self.n)

    def influence(self, i: int) -> int:
        bits, n = self.root, self.n
        return ((bits ^ (bits << (1 << (n - 1 - i)))) & tables.column(n, i)).bit_count()

    def swings(self) -> list[list[int]]:
        n, above = self.n, self.root
        sizes = []  # for the true points with 0, 1, 2, ... ones: their number, and that with each variable
        for size in range(n + 1):
            rest = self.root & tables.from_weights([1] * n, size + 1)
            sizes.append(tables.ones(above ^ rest, n))
            above = rest
        return [[larger[1][i] - (count - ones[i]) for (count, ones), larger in pairwise(sizes)] for i in range(n)]

    def first(self) -> Point | None:
        return tables.point_of((self.root & -self.root).bit_length() - 1, self.n) if self.root else None

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        turned = self._unpacked(0)
        for i, value in setting.items():
            turned = tables.moved(turned, self.n, i, value)
        found = turned & self._unpacked(1)
        if not (found if isinstance(found, int) else found.any()):
            return None
        return tables.point_of(tables.packed(found).bit_length() - 1, self.n)

    def points(self, value: int) -> Iterator[Point]:
        return self._listed(self.side(value))

    def extremal(self, value: int) -> Iterator[Point]:
        side = reached = self._unpacked(value)
        beyond: Any = 0
        for i in range(self.n):
            beyond |= tables.moved(reached, self.n, i, value)
            reached = reached | beyond
        return self._listed(tables.packed(side ^ (side & beyond)))

    def coefficients(self) -> Table:
        return Table(tables.mobius(self.root, self.n), self.n)

    def heaviest(self) -> int:
        # The ones of a row are those of its word's number and those of its place in the word.
        words = tables.to_words(self.root, self.n)
        outer = np.bitwise_count(np.arange(len(words), dtype=np.uint32))
        found = (outer[(words & tables.from_weights([1] * 6, inner)) != 0] + inner for inner in range(7))
        return max(int(sizes.max(initial=0)) for sizes in found)

    def _listed(self, bits: int) -> Iterator[Point]:
        low = min(self.n, _CHUNK_INPUTS)
        for index, words in enumerate(tables.to_words(bits, self.n).reshape(1 << (self.n - low), -1)):
            rows = tables.to_rows(tables.from_words(words), low) + (index << low)
            yield from points.to_tuples(points.from_rows(rows, self.n))

    @property
    def order(self) -> Sequence[int]:
        return range(self.n)

    def side(self, value: int) -> int:
        return self.root if value else self.root ^ tables.full(self.n)

    def constant(self, value: int, level: int) -> int:
        return value and tables.full(self.n - level)

    def split(self, part: int, level: int) -> tuple[int, int]:
        half = 1 << (self.n - 1 - level)
        high = part >> half
        return part ^ (high << half), high

    def join(self, low: int, high: int, level: int) -> int:
        return low | (high << (1 << (self.n - 1 - level)))
