"""The cone of all weights and thresholds that realize a function.

Its facets are the irredundant inequalities of the function, and its rays follow from them by double description.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from thelma_sym._backend.budget import Budget
from thelma_sym.algebra.double_description import Cone, HalfSpace, Vector
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.element import as_element
from thelma_sym.core.inputs import is_ordered, labels, unwrapped
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.inequality_systems import inequalities
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

if TYPE_CHECKING:
    from sympy import Rel, Symbol
    from sympy.logic.boolalg import Boolean

#: The most rays at any stage, and the most steps, which take about half a minute.
MAX_RAYS, MAX_STEPS = 20_000, 30_000_000


def weight_cone(f: FunctionLike) -> WeightCone | Obstruction:
    """The cone of all (w1, ..., wn, T) that realize f, or the obstruction if there are none.

    >>> cone = weight_cone("a & b")
    >>> cone.facets, cone.rays
    ((w2 < T, w1 < T, w1 + w2 >= T), ((0, 1, 1), (1, 0, 1), (1, 1, 1)))
    >>> ((2, 3), 4) in cone, ((2, 3), 3) in cone
    (True, False)
    """
    verdict = realize(f)
    return verdict if isinstance(verdict, Obstruction) else WeightCone(f)


class WeightCone(Tabulated, Value):
    """The weights and thresholds that realize a total or partial threshold function. ``in`` tests an element."""

    def __init__(self, f: FunctionLike) -> None:
        if not realize(f):
            raise InputError("f is not threshold, so no weights realize it; weight_cone(f) gives the obstruction")
        self._rows = inequalities(f, irredundant=True)
        #: For each facet, whether it lies outside the cone, as those of the false points do.
        self.strict = tuple(not value for value in self._rows.f.listed[1].tolist())
        #: For each facet, the integers a with ``a.(w, T) >= 0``, or with ``> 0`` if it is strict.
        self.normals: tuple[Vector, ...] = tuple(
            (*(-x for x in point), 1) if strict else (*point, -1)
            for point, strict in zip(self._rows.points, self.strict)
        )

    @property
    def unknowns(self) -> tuple[Symbol, ...]:
        """The coordinates: the sympy symbols w1 ... wn, for the variables in their order, and T."""
        return self._rows.unknowns

    @property
    def facets(self) -> tuple[Rel, ...]:
        """One sympy relation for each facet."""
        return tuple(self._rows)

    @property
    def rays(self) -> tuple[Vector, ...]:
        """The extreme rays of the closure, each as coprime integers (w1, ..., wn, T), up to any lines."""
        return tuple(sorted(self._closure.rays))

    @property
    def lines(self) -> tuple[Vector, ...]:
        """A basis of the directions in which all solutions may move both ways. Only a partial function has any."""
        return tuple(self._closure.lines)

    @property
    def expr(self) -> Boolean:
        """The cone as one sympy condition on the unknowns."""
        from sympy import And

        return And(*self.facets)

    @cached_property
    def _closure(self) -> Cone:
        refusal = f"rays are listed within {MAX_STEPS:,} steps and up to {MAX_RAYS:,} of them; the facets need neither"
        cone = Cone.whole(self._rows.f.arity + 1)
        with Budget(MAX_STEPS, refusal, progress=True, label="Listing rays") as budget:
            for normal in self.normals:
                if len((cone := cone.cut(HalfSpace(normal, False), budget)).rays) > MAX_RAYS:
                    raise LimitExceeded(refusal)
        return cone

    def __contains__(self, element: object) -> bool:
        """Whether an element, a pair (weights, threshold) or a vector (w1, ..., wn, T) realizes the function."""
        entries = unwrapped(element)
        is_list = is_ordered(entries) and labels(entries) is None
        if is_list and all(isinstance(entry, str) or not isinstance(entry, Iterable) for entry in entries):
            *weights, threshold = list(entries) or [None]
            element = weights, threshold
        return as_element(element).verify(self._rows.f)

    def _sympy_(self) -> Boolean:
        return self.expr

    def _entry_count(self) -> int:
        return len(self.normals)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return self._rows._columns(style)

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterable[list[str]]:
        return self._rows._lines(style, indices)

    def _sentences(self) -> tuple[list[str], list[str]]:
        return ["The facets of the cone of weights:"], []

    def _arguments(self) -> tuple[FunctionLike]:
        return (self._rows.f,)

    def _summary(self) -> str:
        return f"WeightCone with {len(self._rows):,} facets"
