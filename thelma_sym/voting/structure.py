"""The structure of a voting rule, in the words of Taylor and Zwicker (1999), with coalitions by their voters' names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice
from typing import TYPE_CHECKING, Literal, Self, get_args

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.subset_counts import count_light
from thelma_sym._backend.tables import Point
from thelma_sym.analysis import shift_extremal_points, strength_order
from thelma_sym.core import BooleanFunction, ThresholdElement
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.display import MAX_SHOWN, one_line
from thelma_sym.core.names import Names, checked_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Obstruction
from thelma_sym.voting import counting
from thelma_sym.voting.weighting import as_rule, weighting_of

if TYPE_CHECKING:
    from thelma_sym.synthesis import Synthesis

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


def is_proper(rule: FunctionLike) -> bool:
    """Whether no coalition and its complement both win."""
    f = as_rule(rule)
    splits = ((1,) * k + (0,) * (f.arity - k) for k in range(f.arity))
    if any(f.at(split) and f.at(tuple(1 - vote for vote in split)) for split in splits):
        return False
    if (weighting := weighting_of(f)) is None or not weighting.is_by_size:
        return f.implies(f.dual())
    # Both win if the coalition reaches its own quota and leaves enough weight for that of its complement.
    items, low, total = weighting.items, weighting.quotas, sum(weighting.weights)
    high = tuple(max(own, total + 1 - other) for own, other in zip(low, low[::-1]))
    return low == high or count_light(items, low).total.sum() == count_light(items, high).total.sum()


def is_strong(rule: FunctionLike) -> bool:
    """Whether no coalition and its complement both lose."""
    return is_proper(as_rule(rule).dual())


def is_complete(rule: FunctionLike) -> bool:
    """Whether, of any two voters, one can always take the place of the other in a winning coalition."""
    weighting = weighting_of(f := as_rule(rule))
    return (weighting is not None and weighting.is_by_size) or strength_order(f) is not None


def is_homogeneous(rule: FunctionLike) -> bool:
    """Whether some weights give all minimal winning coalitions the same sum.

    If any weights do, the least whole ones do (Ostmann, 1987). A coalition that weighs just the quota is minimal, so
    the two counts are compared.
    """
    from thelma_sym.realization.weights import minimal_element

    if not isinstance(element := minimal_element(as_rule(rule)), ThresholdElement):
        return False
    weights, quota = element.integers
    items = tuple((weight, 0) for weight in weights if weight)
    at_quota = count_light(items, (quota + 1,)).total[0] - count_light(items, (quota,)).total[0]
    return bool(at_quota == counting.count_minimal(element.function))


def is_roughly_weighted(rule: FunctionLike) -> bool:
    """Whether under some weights, not all 0, every coalition above a quota wins and every one below it loses."""
    from thelma_sym.voting.programs import has_rough_weights

    weighting = weighting_of(f := as_rule(rule))
    return (weighting is not None and weighting.is_plain) or bool(vetoers(f)) or has_rough_weights(f)


def dummies(rule: FunctionLike) -> Coalition:
    """The voters whose vote never matters."""
    f = as_rule(rule)
    return Coalition(name for name, swings in zip(f.names, counting.swings(f, progress=True)[1]) if not swings)


def vetoers(rule: FunctionLike) -> Coalition:
    """The voters who are in every winning coalition."""
    f = as_rule(rule)
    return Coalition(compress(f.names, (not f.at(tuple(int(i != j) for j in range(f.arity))) for i in range(f.arity))))


def kinds(rule: FunctionLike) -> list[Coalition]:
    """The classes of voters who can be exchanged without changing the rule.

    >>> kinds("5*a + 3*b + 2*c + 2*d >= 7")
    [{a}, {b, c, d}]
    """
    f = as_rule(rule)
    return [Coalition(f.names[i] for i in kind) for kind in counting.kinds_of(f)]


def dimension(rule: FunctionLike, *, effort: float = 1, seed: int = 0, progress: bool = True) -> Synthesis:
    """The fewest weighted rules whose AND is the rule: a network, and a proved lower bound on its size."""
    from thelma_sym.synthesis import synthesize

    return synthesize(as_rule(rule), "and", effort=effort, seed=seed, progress=progress)


def codimension(rule: FunctionLike, *, effort: float = 1, seed: int = 0, progress: bool = True) -> Synthesis:
    """The same as :func:`dimension` for an OR of weighted rules."""
    from thelma_sym.synthesis import synthesize

    return synthesize(as_rule(rule), "or", effort=effort, seed=seed, progress=progress)
