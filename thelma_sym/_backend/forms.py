"""The forms in which a Boolean function is computed with: a packed table, or a decision diagram.

Analysis and realization are written against a :data:`Form`, so they serve both alike. The methods of :class:`Table`
say what a form answers. Variables are positions, and an assignment maps some of them to 0 or 1.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym._backend.diagrams.form import Diagram
from thelma_sym._backend.tables import Point

#: Points are listed lazily, from 2**16 rows at a time.
_CHUNK_INPUTS = 16


class Table:
    """A packed truth table of n variables. Points come in row order."""

    def __init__(self, bits: int, n: int) -> None:
        #: The function itself as a part (see :meth:`split`), and the variable at each level.
        self.root: Any = bits
        self.n, self.order = n, range(n)

    @cached_property
    def _sides(self) -> tuple[Any, Any]:
        return tables.unpacked(self.side(0), self.n), tables.unpacked(self.root, self.n)

    def count(self) -> int:
        """The number of true points."""
        return self.root.bit_count()

    def ones(self) -> tuple[int, list[int]]:
        """The number of true points, and for each variable the number of those in which it is 1."""
        return tables.ones(self.root, self.n)

    def influence(self, i: int) -> int:
        """The number of edges along variable i on which the value changes."""
        bits, n = self.root, self.n
        return ((bits ^ (bits << (1 << (n - 1 - i)))) & tables.column(n, i)).bit_count()

    def swings(self) -> list[list[int]]:
        """In a monotone function: for each variable, how many false points of 0, 1, 2, ... ones it turns true."""
        n, above = self.n, self.root
        sizes = []  # for the true points with 0, 1, 2, ... ones: their number, and that with each variable
        for size in range(n + 1):
            rest = self.root & tables.from_weights([1] * n, size + 1)
            sizes.append(tables.ones(above ^ rest, n))
            above = rest
        return [[larger[1][i] - (count - ones[i]) for (count, ones), larger in pairwise(sizes)] for i in range(n)]

    def first(self) -> Point | None:
        """The first true point in row order, if any."""
        return tables.point_of((self.root & -self.root).bit_length() - 1, self.n) if self.root else None

    def exceeds(self, setting: Mapping[int, int]) -> Point | None:
        """A true point with this assignment that turns false when the assigned variables are negated, if any."""
        turned, true = self._sides
        for i, value in setting.items():
            turned = tables.moved(turned, self.n, i, value)
        found = turned & true
        if not (found if isinstance(found, int) else found.any()):
            return None
        return tables.point_of(tables.packed(found).bit_length() - 1, self.n)

    def points(self, value: int) -> Iterator[Point]:
        """The points with the given value."""
        low = min(self.n, _CHUNK_INPUTS)
        for index, words in enumerate(tables.to_words(self.side(value), self.n).reshape(1 << (self.n - low), -1)):
            rows = tables.to_rows(tables.from_words(words), low) + (index << low)
            yield from points.to_tuples(points.from_rows(rows, self.n))

    def extremal(self, value: int) -> Iterator[Point]:
        """The true points with no true point below them, or the false points with no false point above them."""
        side = reached = self._sides[value]
        beyond: Any = 0
        for i in range(self.n):
            beyond |= tables.moved(reached, self.n, i, value)
            reached = reached | beyond
        return Table(tables.packed(side ^ (side & beyond)), self.n).points(1)

    def coefficients(self) -> Table:
        """The function that is true at the exponent vectors of this one's polynomial over GF(2)."""
        return Table(tables.mobius(self.root, self.n), self.n)

    def heaviest(self) -> int:
        """The most ones in a true point; 0 if there is none."""
        # The ones of a row are those of its word's number and those of its place in the word.
        words = tables.to_words(self.root, self.n)
        outer = np.bitwise_count(np.arange(len(words), dtype=np.uint32))
        found = (outer[(words & tables.from_weights([1] * 6, inner)) != 0] + inner for inner in range(7))
        return max(int(sizes.max(initial=0)) for sizes in found)

    def split(self, part: Any, level: int) -> tuple[Any, Any]:
        """Shannon's decomposition: the parts for the values 0 and 1 of the variable at this level.

        A *part* is a function of the levels from some level on. Parts have ``&``, ``|``, ``^``, ``==`` and a hash.
        """
        return tables.halves(part, self.n - level)

    def join(self, low: Any, high: Any, level: int) -> Any:
        """The inverse of :meth:`split`."""
        return low | (high << (1 << (self.n - 1 - level)))

    def side(self, value: int) -> Any:
        """The part that is true where the function has this value."""
        return self.root if value else self.root ^ tables.full(self.n)

    def constant(self, value: int, level: int) -> Any:
        """A constant part."""
        return value and tables.full(self.n - level)


Form: TypeAlias = Table | Diagram
