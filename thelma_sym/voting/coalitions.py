"""The coalitions of a rule, and trades among them, by their voters' names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice
from typing import Literal, Self, get_args

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.tables import Point
from thelma_sym.analysis import shift_extremal_points
from thelma_sym.core import BooleanFunction
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.display import MAX_SHOWN, one_line
from thelma_sym.core.names import Names, checked_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Obstruction
from thelma_sym.voting import counting
from thelma_sym.voting.weighting import as_rule

Kind = Literal["winning", "minimal winning", "maximal losing", "shift-minimal winning"]


class Coalition(frozenset[str]):
    """A set of voters' names, which keeps the order of the rule. ``in`` finds a voter by its symbol too."""

    _members: Names

    def __new__(cls, members: Iterable[str] = ()) -> Self:
        is_listed = isinstance(members, Iterable) and not isinstance(members, str)
        names = tuple(dict.fromkeys(map(str, members))) if is_listed else checked_names(members)
        coalition = super().__new__(cls, names)
        coalition._members = names
        return coalition

    def __contains__(self, voter: object) -> bool:
        return super().__contains__(str(voter) if getattr(voter, "is_symbol", False) else voter)

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __repr__(self) -> str:
        return one_line("{" + ", ".join(self._members) + "}")


@dataclass(frozen=True, repr=False)
class Coalitions:
    """The coalitions of one kind. They come one at a time, and ``count`` lists only the shift-minimal ones."""

    rule: BooleanFunction
    kind: Kind

    def __post_init__(self) -> None:
        object.__setattr__(self, "rule", as_rule(self.rule))
        object.__setattr__(self, "kind", checked_choice(self.kind, get_args(Kind), "kind"))

    @cached_property
    def count(self) -> int:
        """How many there are."""
        if self.kind == "winning":
            return counting.swings(self.rule, progress=True)[0]
        if self.kind == "shift-minimal winning":
            return sum(1 for _ in self)
        return counting.count_minimal(self.rule if self.kind == "minimal winning" else self.rule.dual())

    def __iter__(self) -> Iterator[Coalition]:
        points: Iterable[Point]
        if self.kind == "winning":
            points = self.rule.points()
        elif self.kind == "shift-minimal winning":
            points = shift_extremal_points(self.rule).true_points
        else:
            points = self.rule.form.extremal(int(self.kind == "minimal winning"))
        return (Coalition(compress(self.rule.names, point)) for point in points)

    def __repr__(self) -> str:
        first = list(map(repr, islice(self, MAX_SHOWN + 1)))
        return "[" + ", ".join(first if len(first) <= MAX_SHOWN else [*first[:-1], "..."]) + "]"


@dataclass(frozen=True, repr=False)
class Trade:
    """Winning coalitions that all lose after trading members, which shows that a rule has no weights."""

    #: The proof itself, which can be verified and saved.
    obstruction: Obstruction

    def __post_init__(self) -> None:
        if not isinstance(self.obstruction, Obstruction):
            raise InputError(f"a Trade is made from an Obstruction, not from {brief(self.obstruction)}")

    @property
    def winning(self) -> dict[Coalition, int]:
        """The coalitions before the trade, each with the number of times that it takes part."""
        return self._named(self.obstruction.true_points)

    @property
    def losing(self) -> dict[Coalition, int]:
        """The coalitions after the trade."""
        return self._named(self.obstruction.false_points)

    def _named(self, side: Mapping[Point, int]) -> dict[Coalition, int]:
        return {Coalition(compress(self.obstruction.names, point)): times for point, times in side.items()}

    def __repr__(self) -> str:
        winning, losing = (
            [f"  {coalition} {times} times" if times > 1 else f"  {coalition}" for coalition, times in side.items()]
            for side in (self.winning, self.losing)
        )
        return "\n".join(["These coalitions win:", *winning, "The same voters, regrouped, lose:", *losing])


def winning(rule: FunctionLike) -> Coalitions:
    """All the winning coalitions."""
    return Coalitions(as_total(rule), "winning")


def minimal_winning(rule: FunctionLike) -> Coalitions:
    """The winning coalitions that need every member.

    >>> coalitions = minimal_winning("2*a + b + c >= 3")
    >>> coalitions.count, coalitions
    (2, [{a, c}, {a, b}])
    """
    return Coalitions(as_total(rule), "minimal winning")


def maximal_losing(rule: FunctionLike) -> Coalitions:
    """The losing coalitions that any further voter makes win."""
    return Coalitions(as_total(rule), "maximal losing")


def shift_minimal_winning(rule: FunctionLike) -> Coalitions:
    """In a complete rule, the minimal winning coalitions that lose if any member gives way to a weaker voter.

    Each stands for all that have as many voters of each kind.
    """
    return Coalitions(as_total(rule), "shift-minimal winning")


def trade(rule: FunctionLike) -> Trade | None:
    """A trade that shows that the rule has no weights, or None if it has. It is a shortest one, within limits."""
    from thelma_sym.realization import realize
    from thelma_sym.realization.asummability import shortest_obstruction

    if not isinstance(proof := realize(f := as_rule(rule)), Obstruction):
        return None
    with suppress(LimitExceeded):
        if proof.size > 2 and isinstance(shortest := shortest_obstruction(f), Obstruction):
            proof = shortest
    return Trade(proof)
