"""Coalitions and trades, with the voters' names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import compress, islice
from typing import Self

from thelma_sym._backend.tables import Point
from thelma_sym.analysis import shift_extremal_points
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.display import MAX_SHOWN, one_line
from thelma_sym.core.names import Names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs import Obstruction
from thelma_sym.voting import counting
from thelma_sym.voting.weighting import as_rule


class Coalition(frozenset[str]):
    """A set of voters' names, which keeps the order of the rule."""

    _members: Names

    def __new__(cls, members: Iterable[str] = ()) -> Self:
        names = tuple(dict.fromkeys(map(str, members)))
        coalition = super().__new__(cls, names)
        coalition._members = names
        return coalition

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __repr__(self) -> str:
        return one_line("{" + ", ".join(self._members) + "}")


class Coalitions:
    """Some coalitions of a rule. They come one at a time, and ``count`` does not list them if it can be avoided."""

    def __init__(self, names: Names, points: Callable[[], Iterable[Point]], count: Callable[[], int]) -> None:
        self._names, self._points, self._count = names, points, count

    @cached_property
    def count(self) -> int:
        """How many there are."""
        return self._count()

    def __iter__(self) -> Iterator[Coalition]:
        return (Coalition(compress(self._names, point)) for point in self._points())

    def __repr__(self) -> str:
        first = list(map(repr, islice(self, MAX_SHOWN + 1)))
        return "[" + ", ".join(first if len(first) <= MAX_SHOWN else [*first[:-1], "..."]) + "]"


class Trade:
    """Winning coalitions that all lose after trading members, which shows that a rule has no weights."""

    def __init__(self, obstruction: Obstruction) -> None:
        #: The proof itself, which can be verified and saved.
        self.obstruction = obstruction
        #: The coalitions before and after the trade, each with the number of times that it takes part.
        self.winning, self.losing = map(self._named, (obstruction.true_points, obstruction.false_points))

    def _named(self, side: Mapping[Point, int]) -> dict[Coalition, int]:
        return {Coalition(compress(self.obstruction.names, point)): times for point, times in side.items()}

    def __repr__(self) -> str:
        sides = ("These coalitions win:", self.winning), ("The same voters, regrouped, lose:", self.losing)
        lines = []
        for sentence, side in sides:
            lines += [
                sentence,
                *(f"  {each}" + (f" {times} times" if times > 1 else "") for each, times in side.items()),
            ]
        return "\n".join(lines)


def winning(rule: FunctionLike) -> Coalitions:
    """All the winning coalitions."""
    f = as_rule(rule)
    return Coalitions(f.names, f.points, lambda: counting.swings(f, progress=True)[0])


def minimal_winning(rule: FunctionLike) -> Coalitions:
    """The winning coalitions that need every member.

    >>> coalitions = minimal_winning("2*a + b + c >= 3")
    >>> coalitions.count, coalitions
    (2, [{a, c}, {a, b}])
    """
    f = as_rule(rule)
    return Coalitions(f.names, lambda: f.form.extremal(1), lambda: counting.count_minimal(f))


def maximal_losing(rule: FunctionLike) -> Coalitions:
    """The losing coalitions that any further voter makes win."""
    f = as_rule(rule)
    return Coalitions(f.names, lambda: f.form.extremal(0), lambda: counting.count_minimal(f.dual()))


def shift_minimal_winning(rule: FunctionLike) -> Coalitions:
    """In a complete rule, the minimal winning coalitions that lose if any member gives way to a weaker voter.

    Each stands for all that have as many voters of each kind.
    """
    f = as_rule(rule)
    points = shift_extremal_points(f).true_points
    return Coalitions(f.names, lambda: points, lambda: len(points))


def trade(rule: FunctionLike) -> Trade | None:
    """A trade that shows that the rule has no weights, or None if it has. It is a shortest one, within limits."""
    from thelma_sym.realization import realize
    from thelma_sym.realization.asummability import shortest_obstruction

    if not isinstance(proof := realize(f := as_rule(rule)), Obstruction):
        return None
    with suppress(LimitExceeded):
        proof = shortest_obstruction(f) if proof.size > 2 else proof
    return Trade(proof)
