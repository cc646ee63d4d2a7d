"""The gates that the mapper may use, found from truth tables.

Inside the mapper a *literal* is ``2 * node``, or ``2 * node + 1`` for the negation, and a gate has positive weights on
literals. Negation costs nothing, since it only changes the signs of weights.

A function of a weighted sum S that is not threshold still needs few gates: one helper ``S >= t`` for each t at which
its value falls, and one gate that subtracts the helpers from S (Muroga, 1971). A full adder is the smallest case.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.core import BooleanFunction, PartialFunction, ThresholdElement
from thelma_sym.core.names import default_names
from thelma_sym.realization import lookup, realize
from thelma_sym.realization.weights import minimal_element

FALSE, TRUE = 0, 1  # the literals of node 0
MAX_FAN_IN = 12  # Yosys reads no wider node by default

#: Sums are tried with these weights on up to so many inputs. A weight of 2 lets an adder absorb an AND.
_SUM_WEIGHTS, _SUM_INPUTS = (1, -1, 2, -2), 5
_REMEMBERED = 1 << 17  # answers of each kind, which take some tens of megabytes


class Gate(NamedTuple):
    """The gate that fires when the weights of its true literals reach the threshold."""

    weights: tuple[int, ...]
    threshold: int
    literals: tuple[int, ...]

    def on(self, literals: Sequence[int]) -> Gate:
        """The same gate with ``literals[i]`` in place of node i."""
        return Gate(self.weights, self.threshold, tuple([literals[x >> 1] ^ (x & 1) for x in self.literals]))

    def table(self, values: Sequence[int] | dict[int, int], full: int) -> int:
        """The truth table of the gate, from the table of each literal and that of the constant 1."""
        results, literals = [0, full], self.literals
        steps, root = diagram(self.weights, self.threshold)
        for i, low, high in steps:
            results.append(results[low] | (values[literals[i]] & results[high]))
        return results[root]


@lru_cache(maxsize=1 << 14)
def diagram(weights: tuple[int, ...], threshold: int) -> tuple[list[tuple[int, int, int]], int]:
    """The decision diagram of a gate, first input on top: its steps, and the index of its result.

    Results 0 and 1 are the constants. A step (i, low, high) adds the result ``low OR (input i AND high)``.
    """
    steps: dict[tuple[int, int, int], int] = {}

    @cache
    def result(i: int, needed: int) -> int:
        if not 0 < needed <= sum(weights[i:]):
            return int(needed <= 0)
        low, high = result(i + 1, needed), result(i + 1, needed - weights[i])
        return low if low == high else steps.setdefault((i, low, high), len(steps) + 2)

    root = result(0, threshold)
    return list(steps), root


def narrowed(weights: Sequence[int], threshold: int, literals: Sequence[int], make: Callable[[Gate], int]) -> Gate:
    """The last of some gates of up to ``MAX_FAN_IN`` inputs for any inequality. ``make`` gives the others a literal.

    A wide inequality is halved again and again, once full adders have summed its terms of odd weight. That takes about
    two gates for each 1 in the binary weights, where the prime implicants can be exponentially many.
    """
    threshold -= sum(weight for weight in weights if weight < 0)
    terms = [(min(abs(weight), threshold), x ^ (weight < 0)) for weight, x in zip(weights, literals) if weight]
    sizes, literals = [size for size, _ in terms], [literal for _, literal in terms]
    if not 0 < threshold <= sum(sizes):
        return Gate((), int(threshold > 0), ())
    if len(terms) <= MAX_FAN_IN:
        return Gate(tuple(sizes), threshold, tuple(literals))
    if (is_or := min(sizes) == threshold) or sum(sizes) - min(sizes) < threshold:  # an OR or an AND becomes a tree
        parts = (literals[i : i + MAX_FAN_IN] for i in range(0, len(literals), MAX_FAN_IN))
        joined = [make(at_least(1 if is_or else len(part), part)) for part in parts]
        return narrowed([1] * len(joined), 1 if is_or else len(joined), joined, make)
    while len(terms) > 3:
        odd = deque(literal for weight, literal in terms if weight % 2)
        terms = [(weight // 2, literal) for weight, literal in terms if weight > 1]
        while len(odd) > 2:
            added = [odd.popleft() for _ in range(3)]
            terms.append((1, carry := make(at_least(2, added))))
            odd.append(make(adder_sum(added, carry)))
        # What is left counts for 1 in the half if it is 2, or if it is 1 and the threshold is odd.
        if len(odd) >= (needed := 2 - threshold % 2):
            terms.append((1, make(at_least(needed, odd))))
        threshold = (threshold + 1) // 2
    return Gate(tuple(weight for weight, _ in terms), threshold, tuple(literal for _, literal in terms))


def at_least(count: int, literals: Sequence[int]) -> Gate:
    """The gate that fires when so many of the literals do."""
    return Gate((1,) * len(literals), count, tuple(literals))


def adder_sum(added: Sequence[int], carry: int) -> Gate:
    """The parity of three literals, given their majority."""
    return Gate((1, 1, 1, 2), 3, (*added, carry ^ 1))


def literal_tables(n: int) -> list[int]:
    """The truth table of each literal, where node i is variable i of n."""
    return [table for column in tables.columns(n) for table in (column, column ^ tables.full(n))]


class Library:
    """The gates within a fan-in and a bound on the weights. In its answers, node i is variable i of the table."""

    def __init__(self, fan_in: int, max_weight: float) -> None:
        self.fan_in, self.max_weight = fan_in, max_weight
        remembered = lru_cache(maxsize=_REMEMBERED)
        self.gate, self.recipe = remembered(self._gate), remembered(self._recipe)
        self.separating = remembered(self._separating)

    def _gate(self, table: int, n: int) -> Gate | None:
        """The gate with the least weights for a truth table, if there is one."""
        f = BooleanFunction.of(default_names(n), table)
        if not (lookup.look_up(f) if n <= lookup.MAX_INPUTS else realize(f)):
            return None
        for objective in ("sum", "largest"):
            element = minimal_element(f, objective)
            assert isinstance(element, ThresholdElement)
            weights, threshold = element.integers
            if max(map(abs, weights), default=0) <= self.max_weight:
                used = sorted((i for i in range(n) if weights[i]), key=lambda i: -abs(weights[i]))
                threshold -= sum(weight for weight in weights if weight < 0)
                literals = tuple(2 * i + (weights[i] < 0) for i in used)
                return Gate(tuple(abs(weights[i]) for i in used), threshold, literals)
        return None

    def _separating(self, true: int, false: int, n: int) -> Gate | int:
        """A gate that fires on the points ``true`` and not on ``false``, or else the points of an obstruction."""
        answer = realize(PartialFunction(default_names(n), (true, false)))
        if isinstance(answer, ThresholdElement):
            return self.gate(answer.function.bits, n) or 0
        return tables.from_rows([tables.row_of(point) for point in (*answer.true_points, *answer.false_points)], n)

    def _recipe(self, table: int, n: int) -> tuple[Gate, ...]:
        """The gates for a threshold function or a function of a sum, or none. They are the nodes n, n + 1, ..."""
        if gate := self.gate(table, n):
            return (gate,)
        if not 3 <= n <= min(_SUM_INPUTS, self.fan_in - 1):
            return ()
        vectors, rows_by_sum = _sums(n)
        true_rows = rows_by_sum & table
        fitting = ((true_rows == 0) | (true_rows == rows_by_sum)).all(axis=1).nonzero()[0]
        return min(filter(None, (self._from_sum(table, vectors[i]) for i in fitting)), key=len, default=())

    def _from_sum(self, table: int, weights: tuple[int, ...]) -> tuple[Gate, ...]:
        n = len(weights)
        value_at = dict(zip(tables.subset_sums(weights, np.int64).tolist(), tables.to_array(table, 1 << n).tolist()))
        edges: list[int] = []  # the sums at which the value rises, falls, rises, ...
        for total in sorted(value_at):
            if value_at[total] != len(edges) % 2:
                edges.append(total)
        rises, falls = [*edges[::2], max(value_at) + 1], edges[1::2]
        if n + len(falls) > self.fan_in:
            return ()
        helpers = [self.gate(tables.from_weights(weights, fall), n) for fall in falls]
        # After each fall, the helper pulls the sum down so far that the next rise looks like the first.
        pulls = [rises[j] - rises[j + 1] for j in range(len(falls))]
        gates = (*helpers, self.gate(tables.from_weights([*weights, *pulls], rises[0]), n + len(falls)))
        return () if None in gates else tuple(filter(None, gates))


@cache
def _sums(n: int) -> tuple[list[tuple[int, ...]], np.ndarray]:
    """The vectors of weights, and for each of them and each value of its sum, the rows that have that value."""
    vectors = list(product(_SUM_WEIGHTS, repeat=n))
    sums = np.array(vectors) @ np.array(list(product((0, 1), repeat=n))).T
    sums -= sums.min(axis=1, keepdims=True)
    return vectors, (sums[:, None, :] == np.arange(sums.max() + 1)[:, None]) @ (1 << np.arange(1 << n))
