"""Evaluating a formula: at points, to a truth table, or in any other Boolean algebra."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.numbers import integer_type

T = TypeVar("T")

_OPERATORS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
#: From this many terms on, a normal form is tabulated as a list of cubes, which is far quicker than a table for each.
_MANY_TERMS = 64
#: Sums are formed for 2**16 points at a time, so that they stay in the processor's cache.
_CHUNK_BITS = 16


def recurse(call: Generator[Any, Any, T]) -> T:
    """The result of a recursion of any depth, in which a generator yields each call and is sent its result."""
    calls, result = [call], None
    while True:
        try:
            calls.append(calls[-1].send(result))
            result = None
        except StopIteration as done:
            if calls.pop() is call:
                return done.value
            result = done.value


class Algebra(ABC, Generic[T]):
    """A set of values with ``&``, ``|`` and ``^`` in which formulas can be evaluated."""

    zero: T
    one: T

    @abstractmethod
    def variable(self, name: str) -> T:
        """The value of a variable."""

    @abstractmethod
    def linear(self, weights: Sequence[int], threshold: int, values: Sequence[T]) -> T:
        """Whether the weighted sum of the values reaches the threshold."""

    @abstractmethod
    def table(self, bits: int, values: Sequence[T]) -> T:
        """A packed table applied to the values."""

    def apply(self, operation: Callable[[T, T], T], first: T, second: T) -> T:
        """One of the three operators."""
        return operation(first, second)

    def shortcut(self, node: Formula) -> T | None:
        """The value of a whole subformula, if this algebra has a quicker way to it."""
        return None

    def evaluate(self, formula: Formula) -> T:
        """The value of a formula. Only shared nodes are remembered, and only until their last use."""
        if formula.op in ("linear", "table") and (value := self.shortcut(formula)) is not None:
            return value
        uses = Counter(argument for node in formula.nodes() for argument in node.args if argument.args)
        shared: dict[Formula, T] = {}

        def value_of(node: Formula) -> Generator[object, T, T]:
            if node.op == "var":
                return self.variable(node.data)
            value = shared.pop(node) if node in shared else (yield from self._operation(node, value_of))
            if uses[node] > 1:
                uses[node] -= 1
                shared[node] = value
            return value

        return recurse(value_of(formula))

    def _operation(self, node: Formula, value_of: Callable[[Formula], object]) -> Generator[object, T, T]:
        if node.op == "const":
            return self.one if node.data else self.zero
        if node.op == "not":
            return self.apply(operator.xor, self.one, (yield value_of(node.args[0])))
        if (value := self.shortcut(node)) is not None:
            return value
        values = []
        if node.op not in _OPERATORS:
            for argument in node.args:
                values.append((yield value_of(argument)))
            if node.op == "table":
                return self.table(node.data, values)
            return self.linear(node.data[0], node.data[1], values)
        # Merging like a binary counter keeps few values alive, and operands of similar size.
        operation = _OPERATORS[node.op]
        for count, argument in enumerate(node.args, 1):
            value = yield value_of(argument)
            carries = (count & -count).bit_length() - 1
            for _ in range(carries):
                value = self.apply(operation, values.pop(), value)
            values.append(value)
        if not values:
            return self.one if node.op == "and" else self.zero
        value = values.pop()
        while values:
            value = self.apply(operation, values.pop(), value)
        return value


class Columns(Algebra[int]):
    """Values at ``size`` points at once: bit k of an integer is the value at point k."""

    def __init__(self, size: int, values: Mapping[str, int]) -> None:
        self.size, self.values = size, values
        self.zero, self.one = 0, (1 << size) - 1

    def variable(self, name: str) -> int:
        return self.values[name]

    def linear(self, weights: Sequence[int], threshold: int, values: Sequence[int]) -> int:
        return self._by_sums(weights, values, lambda sums: sums >= threshold)

    def table(self, bits: int, values: Sequence[int]) -> int:
        strides = [1 << place for place in reversed(range(len(values)))]
        if self.size >> _CHUNK_BITS:  # one byte for each row is quicker to read
            return self._by_sums(strides, values, tables.to_array(bits, 1 << len(values)).take)
        return self._by_sums(strides, values, partial(tables.values_at, bits, len(values)))

    def _by_sums(
        self, weights: Sequence[int], values: Sequence[int], decide: Callable[[np.ndarray], np.ndarray]
    ) -> int:
        """What ``decide`` makes of the weighted sum at each point. Large tables go a chunk at a time."""
        magnitude = sum(map(abs, weights))
        kind = np.int32 if magnitude < 1 << 31 else integer_type(magnitude)
        terms = [
            (np.array([weight], kind), np.frombuffer(value.to_bytes((self.size + 7) >> 3, "little"), np.uint8))
            for weight, value in zip(weights, values)
            if value
        ]
        chunks = []
        for start in range(0, self.size, 1 << _CHUNK_BITS):
            sums = np.zeros(min(self.size - start, 1 << _CHUNK_BITS), kind)
            for weight, octets in terms:
                sums += np.unpackbits(octets[start >> 3 :][: len(sums)], count=len(sums), bitorder="little") * weight
            chunks.append(np.packbits(decide(sums), bitorder="little").tobytes())
        return int.from_bytes(b"".join(chunks), "little")


class Tables(Columns):
    """Truth tables of the named variables."""

    def __init__(self, names: Sequence[str]) -> None:
        self.n = len(names)
        tables.require_table(self.n)
        super().__init__(1 << self.n, {})
        self.places = {name: i for i, name in enumerate(names)}

    def variable(self, name: str) -> int:
        return tables.column(self.n, self.places[name])

    def shortcut(self, node: Formula) -> int | None:
        if node.op in _OPERATORS:
            return self._many_terms(node) if len(node.args) >= _MANY_TERMS else None
        places = [self.places[argument.data] for argument in node.args if argument.op == "var"]
        if len(set(places)) < len(node.args):
            return None
        if node.op == "table":
            return tables.rearrange(node.data, places, self.n)
        weights = dict(zip(places, node.data[0]))
        return tables.from_weights([weights.get(i, 0) for i in range(self.n)], node.data[1])

    def _many_terms(self, node: Formula) -> int | None:
        """A sum of products, a product of sums or a polynomial, without a table for each term."""
        strides = {name: 1 << (self.n - 1 - i) for name, i in self.places.items()}
        inner, cubes = "or" if node.op == "and" else "and", []
        for term in node.args:
            plain = negated = 0
            for literal in term.args if term.op == inner else (term,):
                if literal.op == "var":
                    plain |= strides[literal.data]
                elif literal.op == "not" and literal.args[0].op == "var" and node.op != "xor":
                    negated |= strides[literal.args[0].data]
                else:
                    return None
            if not plain & negated:
                cubes.append((plain | negated, negated if node.op == "and" else plain))
        if node.op == "xor":
            monomials = [row for row, count in Counter(row for row, _ in cubes).items() if count % 2]
            return tables.mobius(tables.from_rows(monomials, self.n), self.n)
        care, value = np.array(cubes, np.int64).reshape(-1, 2).T
        return tables.from_words(tables.cube_words(care, value, self.n)) ^ (self.one if node.op == "and" else 0)
