"""An obstruction as the classroom proof: inequalities that add up to a contradiction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from typing import TYPE_CHECKING

from thelma_sym._backend.tables import Point
from thelma_sym.core import FunctionLike, PartialFunction
from thelma_sym.core.display import rebuilding
from thelma_sym.core.inputs import native
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.errors import InputError, brief
from thelma_sym.inequality_systems.notation import counted, inequality_text, relation, unknowns
from thelma_sym.inequality_systems.sample import checked_strict
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

if TYPE_CHECKING:
    from sympy import Rel


def contradiction(f: Obstruction | FunctionLike, *, strict: bool = False) -> Contradiction:
    """The inequalities of an obstruction, or of one for a function that is not threshold, with their two sums.

    With ``strict``, a true row needs w.x > T.

    >>> print(contradiction("a ^ b"))
    point  times  inequality
       01      1  w2 >= T
       10      1  w1 >= T
       00      1  0 < T
       11      1  w1 + w2 < T
     true    sum  w1 + w2 >= 2*T
    false    sum  w1 + w2 < 2*T
    """
    proof = f if isinstance(f := native(f), Obstruction) else realize(f)
    if not isinstance(proof, Obstruction):
        raise InputError(f"f is threshold, so its inequalities have no contradiction: {brief(proof)} satisfies them")
    return Contradiction(proof, strict)


@dataclass(frozen=True, repr=False)
class Contradiction(Tabulated, Sequence["Rel"]):
    """A sequence of sympy relations, those of true points first, that no weights satisfy together.

    >>> contradiction("a ^ b").sums
    (w1 + w2 >= 2*T, w1 + w2 < 2*T)
    """

    #: The points behind the relations.
    obstruction: Obstruction
    #: Whether a true row needs w.x > T.
    strict: bool = False

    def __post_init__(self) -> None:
        checked_strict(self.strict)
        if not isinstance(proof := self.obstruction, Obstruction):
            raise InputError(f"obstruction must be an Obstruction, not {brief(proof)}")
        if not proof.verify(
            PartialFunction.from_points(list(proof.true_points), list(proof.false_points), proof.names)
        ):
            raise InputError("the sides of the obstruction differ in their count or their sum, so it proves nothing")

    @cached_property
    def _rows(self) -> list[tuple[Point, int, int]]:
        sides = (1, self.obstruction.true_points), (0, self.obstruction.false_points)
        return [(point, value, times) for value, side in sides for point, times in side.items()]

    def _total(self) -> list[int]:
        side = self.obstruction.true_points
        return [sum(map(mul, column, side.values())) for column in zip(*side)]

    @property
    def multipliers(self) -> tuple[int, ...]:
        """How many times each relation is taken."""
        return tuple(times for _, _, times in self._rows)

    @property
    def sums(self) -> tuple[Rel, Rel]:
        """The sum of the relations of the true points, and the sum of those of the false points, its opposite."""
        from sympy import Add

        *weights, threshold = unknowns(len(self.obstruction.names))
        left, right = Add(*map(mul, self._total(), weights)), self.obstruction.size * threshold
        return left > right if self.strict else left >= right, left < right

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int | slice) -> Rel | tuple[Rel, ...]:
        if isinstance(index, slice):
            return tuple(relation(point, value, self.strict) for point, value, _ in self._rows[index])
        return relation(*self._rows[index][:2], self.strict)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return [*map(style.words, ("point", "times", "inequality"))], "rrl"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for point, value, times in map(self._rows.__getitem__, indices):
            yield [style.point(point), style.number(times), inequality_text(style, point, value, self.strict)]

    def _framed(self, style: Style, lines: list[list[str]]) -> list[list[str]]:
        true, false = (inequality_text(style, self._total(), v, self.strict, self.obstruction.size) for v in (1, 0))
        return [*lines, [*map(style.words, ("true", "sum")), true], [*map(style.words, ("false", "sum")), false]]

    def __repr__(self) -> str:
        call = f"contradiction({self.obstruction!r}{', strict=True' * self.strict})"
        return rebuilding(call, f"Contradiction of {counted(len(self), 'row')}")
