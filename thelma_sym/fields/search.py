"""Realizing a many-valued function by one element over a finite field (Geche 2010).

Take the last row, and for each variable the row that lowers its digit by one. The sums at these n + 1 rows fix the
structure, and f tells the sector of each; what is open is its offset in the sector. The offsets are chosen variable by
variable, with all offsets of the last row carried along. Each choice fixes the sums on the rows that vary only the
variables so far, and is dropped at the first of these whose sector is wrong. Those rows at least double with each
variable, so few choices outlive the fifth, and the work hardly grows with n.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import natural
from thelma_sym.core.display import Displayed
from thelma_sym.core.inputs import native
from thelma_sym.fields.element import FieldThresholdElement
from thelma_sym.fields.logarithms import Field, field
from thelma_sym.fields.many_valued import ManyValuedFunction, ManyValuedLike, as_many_valued
from thelma_sym.fields.number import FieldNumber

#: The choices in the first and in the largest batch, and the sums that a batch may come to hold (16 MB).
_FIRST_BATCH, _BATCH, _SUMS = 1 << 10, 1 << 16, 1 << 22
#: At least so many sums are tested in one step, which outweighs the fixed cost of the calls to numpy.
_LEAST_SUMS = 2048


@dataclass(frozen=True)
class NoFieldElement(Displayed):
    """The "no" of :func:`realize_over_field`, which is falsy.

    No element over GF(order) is right even on the rows that vary only the first ``inputs`` variables and have the
    others at their highest digit. Unlike an obstruction, this is checked only by searching those rows again.
    """

    order: int
    inputs: int

    def __post_init__(self) -> None:
        vars(self).update(order=field(self.order).order, inputs=natural(self.inputs, "inputs"))

    def verify(self, f: ManyValuedLike) -> bool:
        """Whether f has no element over this field. This repeats the search."""
        return not realize_over_field(f, self.order)

    def __bool__(self) -> bool:
        return False

    def _latex(self, printer: object = None) -> str:
        return rf"\text{{no element over }} \mathrm{{GF}}({self.order})"


def realize_over_field(f: ManyValuedLike, order: int, *, budget: int = 10**8) -> FieldThresholdElement | NoFieldElement:
    """An element over GF(order) that computes the many-valued or Boolean function f, or a falsy value if none does.

    Of all such elements it is the one that Thelma finds. ``budget`` bounds the partial structures tried.

    >>> realize_over_field("0110", 5)
    FieldThresholdElement((4, 4), 4, 5, radices=(2, 2), levels=2)
    >>> realize_over_field("0110", 3)
    NoFieldElement(order=3, inputs=2)
    """
    f, within = as_many_valued(f), field(native(order))
    limit = natural(budget, "budget", 1)
    refusal = f"the search over GF({within.order}) tried {limit:,} partial structures without an answer; raise budget"
    search = _Search(f, within, Budget(limit, refusal, progress=True, label="Searching"))
    last_sums = np.arange(search.width, dtype=np.int32) + search.wanted.flat[0] * search.width
    with search.budget:
        found = search.descend(0, last_sums[:, None], np.zeros(search.width, int))
    if found is None:
        return NoFieldElement(within.order, search.reached + 1)
    last_sum, *weights = (FieldNumber.from_log(within, log) for log in (last_sums[found[0]], *found[1]))
    highest_inputs = (FieldNumber.from_log(within, values[0]) for values in search.inputs)
    threshold = last_sum - sum(weight * x for weight, x in zip(weights, highest_inputs))
    return FieldThresholdElement(weights, threshold, within.order, f.radices, f.levels, f.names)


class _Search:
    """Digits count down from the highest here, so that the rows of the first variables extend one another."""

    def __init__(self, f: ManyValuedFunction, within: Field, budget: Budget) -> None:
        self.field, self.budget = within, budget
        #: The most variables for which some choice was right.
        self.reached = 0
        #: The number of logarithms in a sector.
        self.width = int(within.roots(f.levels)[1])
        self.wanted = np.flip(f.array).copy()
        self.inputs = [within.roots(radix)[::-1] for radix in f.radices]

    def descend(self, i: int, sums: np.ndarray, groups: np.ndarray) -> tuple[int, list[int]] | None:
        """The first choice so far that can be completed, and its weights from variable i on.

        ``sums`` has a row for each choice, in lexicographic order of the offsets with that of the last row last. The
        choices of a group differ only in that offset.
        """
        self.reached = max(self.reached, i)
        if i == self.wanted.ndim:
            return 0, []
        within = self.field
        steps = within.subtract(self.inputs[i], self.inputs[i][0])  # from the input of the highest digit to each
        wanted = self.wanted.reshape(sums.shape[1], len(steps), -1)[:, :, 0]
        for parents, choices in self._batches(groups, wanted.size):
            # The offset fixes the sum at the row that lowers this digit by one, and that sum fixes the weight.
            lowered = wanted[0, 1] * self.width + (choices % self.width).astype(np.int32)
            weights = within.divide(within.subtract(lowered, sums[parents, 0]), steps[1])
            # Test the other rows that lower this variable, in stretches that grow as the choices die out.
            done, rows = 1, len(wanted) * (len(steps) - 1)
            while done < rows and len(parents):
                stretch = np.arange(done, min(rows, done + max(done // 2, _LEAST_SUMS // len(parents), 1)))
                base, digit = np.divmod(stretch[:, None], len(steps) - 1)
                found = within.add(sums[parents, base], within.multiply(weights, steps[digit + 1]))
                kept = (found // self.width == wanted[base, digit + 1]).all(axis=0).nonzero()[0]
                parents, choices, weights, done = parents[kept], choices[kept], weights[kept], done + len(stretch)
            if len(parents):
                extended = within.add(sums[parents][:, :, None], within.multiply(weights[:, None, None], steps))
                if answer := self.descend(i + 1, extended.reshape(len(parents), -1), choices):
                    chosen, later_weights = answer
                    return parents[chosen], [weights[chosen], *later_weights]
        return None

    def _batches(self, groups: np.ndarray, rows: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each group with each offset, in order, as the indices of its members and a number for the pair.

        Batches start small, as the answer may come early.
        """
        _, starts, sizes = np.unique(groups, return_index=True, return_counts=True)
        done, total, batch, largest = 0, len(starts) * self.width, _FIRST_BATCH, int(sizes.max())
        while done < total:
            pairs = np.arange(done, min(total, done + max(1, min(batch, _SUMS // rows) // largest)))
            group = pairs // self.width
            counts = sizes[group]
            ends = counts.cumsum()
            self.budget.charge(int(ends[-1]))
            members = np.arange(ends[-1]) + (starts[group] - (ends - counts)).repeat(counts)
            yield members, pairs.repeat(counts)
            done, batch = done + len(pairs), min(4 * batch, _BATCH)
