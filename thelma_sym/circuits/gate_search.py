"""Finding a gate on the divisors of a window that fires on given rows, and not on given others.

A gate is monotone in its literals, so no row where it must fire may lie below a row where it must not. Rows that break
this rule are *conflicts*. The search adds the literal that resolves the most conflicts until none is left, and then
asks the library for a gate. If there is none, the rows of the obstruction are the next conflicts.
"""

from __future__ import annotations

from random import Random

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.budget import Budget
from thelma_sym.circuits.gates import Gate, Library
from thelma_sym.circuits.windows import Window

_PASSED_OVER = 0.1  # the share of the divisors that one search ignores, so that the next can find another gate


class GateSearch:
    """The search among the divisors that have a price. Sets of rows are truth tables over the leaves of the window."""

    def __init__(self, window: Window, prices: dict[int, float], library: Library, random: Random, budget: Budget):
        self.values, self.n, self.prices = window.values, len(window.leaves), prices
        self.library, self.random, self.budget = library, random, budget
        self.nodes, self.indices = list(prices), {node: index for index, node in enumerate(prices)}
        size = max(8, (1 << self.n) // 8)
        packed = b"".join([self.values[2 * node].to_bytes(size, "little") for node in prices])
        self.words = np.frombuffer(packed, "<u8").reshape(len(prices), size // 8)
        luck = np.array([random.random() for _ in prices])
        self.appeal = (1 + luck) * (luck > _PASSED_OVER)
        self.thrift = self.appeal / np.array(list(prices.values()))

    def extend(self, true: int, false: int, literals: list[int], banned: list[int], size: int) -> Gate | int:
        """Add to the literals, up to ``size`` of them, until a gate is found. Without one, the rows in conflict."""
        while not isinstance(found := self.attempt(true, false, literals), Gate) and len(literals) < size:
            literal = self._best_literal(found & true, found & false, [*banned, *(x >> 1 for x in literals)])
            if literal is None:
                break
            literals.append(literal)
        return found

    def attempt(self, true: int, false: int, literals: list[int]) -> Gate | int:
        """A gate on some of these literals, sparing the dearest if it can, or else the rows in conflict."""
        literals = sorted(literals, key=lambda literal: -self.prices.get(literal >> 1, 0))
        n, cells = len(literals), [(0, true | false)]  # each point of the literals that occurs, and its rows
        for literal in literals:
            low, high = self.values[literal ^ 1], self.values[literal]
            halves = [(2 * point, part) for point, rows in cells if (part := rows & low)]
            cells = halves + [(2 * point + 1, part) for point, rows in cells if (part := rows & high)]
        self.budget.charge(10 + len(cells) * (2 + (1 << self.n) // 2048) // 3)
        true_points = false_points = 0
        for point, rows in cells:
            if true_rows := rows & true:
                true_points |= 1 << point
            if true_rows != rows:
                false_points |= 1 << point
        above, below = true_points, false_points
        for position, column in enumerate(reversed(tables.columns(n))):
            above |= (above << (1 << position)) & column
            below |= (below & column) >> (1 << position)
        disputed = above & below
        if not disputed:
            needed = _needed(above, below, literals)
            if len(needed) < n and isinstance(smaller := self.attempt(true, false, needed), Gate):
                return smaller
            found = self.library.between(above, below, true_points, false_points, n)
            if isinstance(found, Gate):
                return found.on(literals)
            disputed = found
        return sum(rows for point, rows in cells if (disputed >> point) & 1)

    def _best_literal(self, on: int, off: int, banned: list[int]) -> int | None:
        """A cheap literal that is 1 on the rows ``on`` and 0 on the rows ``off``, or else one that comes near to it."""
        self.budget.charge(25 + self.words.size // 400)
        on_count, off_count = on.bit_count(), off.bit_count()
        on_ones = np.bitwise_count(self.words & tables.to_words(on, self.n)).sum(axis=1, dtype=np.int32)
        off_ones = np.bitwise_count(self.words & tables.to_words(off, self.n)).sum(axis=1, dtype=np.int32)
        # For each divisor, and below that for its negation: the pairs of rows that it tells apart the right way round.
        pairs = np.array([on_ones * (off_count - off_ones), (on_count - on_ones) * off_ones])
        pairs[:, [self.indices[node] for node in banned]] = 0
        scores = (pairs == on_count * off_count) * self.thrift
        if not scores.any():
            scores = pairs * self.appeal
        if not (on and off and scores.any()):
            return None
        is_negated, index = divmod(int(scores.argmax()), len(self.nodes))
        return 2 * self.nodes[index] + is_negated


def _needed(above: int, below: int, literals: list[int]) -> list[int]:
    """The literals that remain when each in turn is dropped, if the true points stay apart from the false ones."""
    needed = []
    for i, literal in enumerate(literals):
        widened = above | tables.moved(above, len(literals), i, 0)
        if widened & below:
            needed.append(literal)
        else:
            above = widened
    return needed
