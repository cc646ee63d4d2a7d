"""The proof that a function is not threshold (Elgot, 1961)."""

from __future__ import annotations

from thelma_sym._backend.numbers import Exact, NumberLike, natural, written
from thelma_sym.core.coercion import Function
from thelma_sym.core.proof import Proof
from thelma_sym.proofs.sides import Sides


class Obstruction(Sides, Proof):
    """Equally many true and false points, with multiplicities, whose sums are equal. It is falsy.

    Weights would give the two sums the same value, yet put one at or above kT and the other below it. Each side is a
    mapping from point to multiplicity, or a list of points.

    >>> print(Obstruction(["01", "10"], ["00", "11"], variables="a b"))
    Not threshold: 2 true points and 2 false points have the same sum.
           times  a  b
    true       1  0  1
               1  1  0
    false      1  0  0
               1  1  1
    sum        2  1  1
    Any weights w and threshold T would need w.sum >= 2*T and w.sum < 2*T.
    """

    def _checked_multiplier(self, times: NumberLike, what: str) -> int:
        return natural(times, f"a multiplicity in {what}", 1)

    @property
    def size(self) -> int:
        """The number of points on a side, counted with multiplicity."""
        return int(self.count())

    @property
    def statement(self) -> str:
        return "the obstruction proves that the function is not threshold"

    def _holds_for(self, f: Function) -> bool:
        return self.are_points_of(f) and self._is_balanced()

    def _is_balanced(self) -> bool:
        return bool(self._true) and not any(self.difference())

    def __bool__(self) -> bool:
        return False

    def _conclusion(self) -> tuple[str, list[str]]:
        if not self._is_balanced():
            return "Not a proof: the two sides do not have the same count and sum.", []
        k = written(self.size)
        return (
            f"Not threshold: {k} true points and {k} false points have the same sum.",
            [f"Any weights w and threshold T would need w.sum >= {k}*T and w.sum < {k}*T."],
        )

    def _total(self) -> tuple[str, list[Exact]] | None:
        return ("sum", Sides.from_counts(self._true, {}, self.names).difference()) if self._is_balanced() else None
