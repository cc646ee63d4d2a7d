"""The least sum of |w| over the rationals, with the dual solution that proves it.

Take weights with ``w.x >= T`` at true points and ``w.y <= T - 1`` at false ones, and multipliers that add up to B on
each side. Then ``w.d >= B``, where d is the difference of the two weighted sums of points. If no entry of d exceeds 1
in size, the sum of |w| is at least B. By duality, some multipliers reach the optimum.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd
from typing import Any

from thelma_sym._backend.numbers import Exact, Number, outward, over_common_denominator, ratio, written
from thelma_sym._backend.tables import Point
from thelma_sym.core.coercion import FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement, as_element
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.sides import Sides
from thelma_sym.realization.programs.regular import Ranking
from thelma_sym.realization.solver import EXACT_UNKNOWNS, solve
from thelma_sym.realization.weights.linear import optimum, proposed_optimum
from thelma_sym.realization.weights.models import Model, RankedModel, SignedModel, model_of


class WeightBound(Sides):
    """Rational weights with the least sum of ``|w|`` at margin 1, and multipliers on points that prove it least.

    >>> print(weight_bound("a & (b | c)"))
    The least sum of |w| is 4, reached by 2*a + b + c >= 3.
                times  a  b  c
    true            2  1  0  1
                    2  1  1  0
    false           1  0  1  1
                    3  1  0  0
    difference      0  1  1  1
    Any w with w.true >= T and w.false <= T - 1 has w.difference >= 4.
    """

    __slots__ = ("_element",)

    def __init__(
        self, true_points: Mapping[Any, Number], false_points: Mapping[Any, Number], element: ThresholdElement
    ) -> None:
        self._element = as_element(element)
        super().__init__(true_points, false_points, self._element.names)

    @property
    def element(self) -> ThresholdElement:
        """The optimum. Every false point falls short of its threshold by at least 1."""
        return self._element

    @property
    def value(self) -> Number:
        """The sum of ``|w|`` of the optimum. No integer weights have a smaller one."""
        return outward(self._total())

    def verify(self, f: FunctionLike) -> bool:
        """Whether the element realizes f with margin 1, and the multipliers prove its sum least. No solver is used."""
        f = as_function(f)
        if not self._are_sides_of(f) or not self._is_balanced():
            return False
        (*weights, threshold), margin = over_common_denominator(self._element.exact)
        lowered = ThresholdElement.from_integers(tuple(weights), threshold - margin + 1, self._names)
        return self._element.verify(f) and lowered.verify(f)

    def _total(self) -> Exact:
        return sum(max(weight, -weight) for weight in self._element.exact[:-1])

    def _difference(self) -> list[Exact]:
        """The true side less the false side: of the multipliers, and then of each variable."""
        multipliers, scale = over_common_denominator([*self._true.values(), *(-t for t in self._false.values())])
        sums = [0] * (len(self._names) + 1)
        for point, times in zip((*self._true, *self._false), multipliers):
            sums = [total + times * x for total, x in zip(sums, (1, *point))]
        return [ratio(total, scale) for total in sums]

    def _is_balanced(self) -> bool:
        count, *entries = self._difference()
        return count == 0 and all(-1 <= x <= 1 for x in entries) and sum(self._true.values()) == self._total()

    def _arguments(self) -> tuple[Any, ...]:
        return (self._element,)

    def _summary(self) -> str:
        return f"<WeightBound of {len(self._names)} variables: {len(self._true) + len(self._false)} points>"

    def _rows(self) -> list[tuple[str, Sequence[Exact]]]:
        return [*super()._rows(), ("difference", self._difference())]

    def __str__(self) -> str:
        if not self._is_balanced():
            return f"Not a proof: the multipliers do not match the sum of |w|.\n{self._text_table()}"
        total = written(self._total())
        return (
            f"The least sum of |w| is {total}, reached by {self._element}.\n{self._text_table()}\n"
            f"Any w with w.true >= T and w.false <= T - 1 has w.difference >= {total}."
        )

    def _latex(self, printer: Any = None) -> str:
        return rf"\begin{{array}}{{l}} {self._element._latex()} \\ {super()._latex()} \end{{array}}"


def weight_bound(f: FunctionLike) -> WeightBound | Obstruction:
    """The exact optimum of the linear relaxation of :func:`minimal_element`, with its proof; or the obstruction.

    >>> f = ThresholdElement((29, 25, 19, 15, 12, 8, 3, 3), 53)
    >>> bound = weight_bound(f)
    >>> bound.value, bound.element.weights, bound.verify(f)
    (57, (29/2, 25/2, 19/2, 15/2, 6, 4, 3/2, 3/2), True)
    """
    model = model_of(as_function(f), is_single=True)
    if not isinstance(model, Model):
        return model if isinstance(model, Obstruction) else WeightBound({}, {}, model)
    is_large = len(model.cost) > EXACT_UNKNOWNS
    if not (found := is_large and proposed_optimum(model)):
        if is_large and isinstance(verdict := solve(model.program), Obstruction):
            return verdict
        simplex, _ = optimum(model, model.cost, model.first_rows())
        if simplex.refutation:
            return model.obstruction(simplex.refutation)
        found = simplex.point, simplex.duals
    (*numerators, denominator), duals = found
    sides: tuple[dict[Point, Exact], dict[Point, Exact]] = {}, {}
    for row, times in duals:
        side = sides[row[-1] < 0]
        for point, share in _points(model, [abs(entry) for entry in row[: model.size]]):
            side[point] = side.get(point, 0) + share * Fraction(times, denominator)
    *weights, threshold = (Fraction(number, denominator) for number in model.assembled(numerators).exact)
    return WeightBound(*sides, ThresholdElement(weights, threshold, model.names))


def _points(model: Model, counts: list[int]) -> Iterator[tuple[Point, Exact]]:
    """Points, with shares that add up to 1, for a row with these counts.

    Only rows of points have multipliers: unequal groups have unequal weights, so the rows that order them are slack.
    """
    if isinstance(model, RankedModel):
        yield from _rotations(model.program.ranking, counts)
    else:
        assert isinstance(model, SignedModel)
        yield model.program.completed(counts[::-2]), 1


def _rotations(ranking: Ranking, counts: list[int]) -> Iterator[tuple[Point, Exact]]:
    """Points with the given number of literals in each group, in whose mixture a group's literals are equally frequent.

    While time runs from 0 to 1, the chosen literals of each group step once round it.
    """
    groups = [ranking.order[start:end] for start, end in pairwise([0, *ranking.ends])]
    steps = [len(group) // gcd(len(group), count) for group, count in zip(groups, counts)]
    times = sorted({Fraction(k, total) for total in set(steps) for k in range(total + 1)})
    for now, later in pairwise(times):
        point = [1 - value for value in ranking.active]
        for group, count, total in zip(groups, counts, steps):
            start = int(now * total) * count
            for place in range(start, start + count):
                point[group[place % len(group)]] ^= 1
        yield tuple(point), later - now
