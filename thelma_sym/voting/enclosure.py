"""Power in a large weighted rule, in floating point with a proved bound on the error.

Let each voter say yes with probability p. The chance of a swing is a polynomial in p of degree n - 1. Its value at 1/2
is the absolute Banzhaf index, and its integral from 0 to 1 the Shapley-Shubik index (Owen, 1972), which Gauss's rule
with n/2 nodes gives exactly. The distribution of the weight of the yes votes comes from sums and products of positive
numbers, so each entry has a relative error of at most one rounding for each operation (Higham, 2002, chapter 3).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from itertools import accumulate
from math import fsum

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.numbers import Exact, exact, natural
from thelma_sym._backend.subset_counts import MAX_CELLS, MAX_WORK
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The relative error of one operation on floats.
_ROUNDING = 2.0**-53
#: An error this small is lost beside that of the running sums, which is at least ``_ROUNDING**2``.
_NEGLIGIBLE = 2.0**-110
#: So many floats stay in the processor's cache, and so many are multiplied and added in a step of work.
_BLOCK, _CELLS_PER_STEP = 1 << 15, 600
#: Each voter at most doubles the sum of the distribution, so it is scaled back to 1 after this many.
_VOTERS_PER_SCALING = 512


@dataclass(frozen=True, order=True, repr=False)
class Enclosure:
    """A number that lies from ``lower`` to ``upper``. It prints correctly rounded, to ``digits`` significant digits.

    Where the two ends round differently, it prints one digit more, on which they agree.

    >>> third = Enclosure(Fraction(33331, 10**5), Fraction(33334, 10**5), 4)
    >>> third, Fraction(1, 3) in third, float(third)
    (0.3333, True, 0.333325)
    """

    lower: Exact
    upper: Exact
    digits: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "lower", exact(self.lower, "lower"))
        object.__setattr__(self, "upper", exact(self.upper, "upper"))
        object.__setattr__(self, "digits", natural(self.digits, "digits", 1))
        if self.lower > self.upper or _rounded(self.lower, self.upper, self.digits) is None:
            raise InputError(f"the bounds {brief(self.lower)} and {brief(self.upper)} do not fix {self.digits} digits")

    def __contains__(self, value: Exact | float) -> bool:
        return bool(self.lower <= value <= self.upper)

    def __float__(self) -> float:
        return float(Fraction(self.lower + self.upper) / 2)

    def __repr__(self) -> str:
        return format(_rounded(self.lower, self.upper, self.digits), "g")


def enclosures(bounds: Sequence[tuple[Exact, Exact]], digits: int) -> list[Enclosure]:
    """The enclosures with these bounds. It raises LimitExceeded if they are too wide for so many digits."""
    fixed = (k for k in range(digits, 0, -1) if all(_rounded(lower, upper, k) is not None for lower, upper in bounds))
    if (most := next(fixed, 0)) == digits:
        return [Enclosure(lower, upper, digits) for lower, upper in bounds]
    if most:
        raise LimitExceeded(f"floating point guarantees only {most} digits here; pass digits={most}")
    raise LimitExceeded("floating point cannot tell the power of some voter from 0")


def require_floats(weights: Sequence[int], quota: int, integrated: bool) -> None:
    """Refuse a rule that is too large even for :func:`swing_chances`."""
    length = max(_quotas(weights, quota, integrated))
    if 3 * length > MAX_CELLS:
        raise LimitExceeded(f"floating point needs over {MAX_CELLS // 3:,} sums of weights, the limit")
    cells = sum(min(total, length) for total in accumulate(sorted(weights))) + 10 * length
    if cells * (len(weights) // 4 if integrated else 1) > MAX_WORK * _CELLS_PER_STEP:
        raise LimitExceeded(f"floating point needs over {MAX_WORK:,} steps of work, the limit")


def swing_chances(
    weights: Sequence[int], quota: int, integrated: bool, progress: bool
) -> list[tuple[Fraction, Fraction]]:
    """Bounds on each voter's chance of a swing at p = 1/2, or on its integral over p. See :func:`require_floats`."""
    n, ascending, quotas = len(weights), sorted(filter(None, weights)), _quotas(weights, quota, integrated)
    length, nodes = max(quotas), _gauss_nodes(n) if integrated else [(1.0, 1.0)]
    values: dict[int, list[float]] = {weight: [] for weight in ascending}
    errors = dict.fromkeys(values, 0.0)
    for odds, share in Budget.track(nodes, "integrating", progress):
        coarse, fine = _running_sums(_distribution(ascending, odds, length))
        for weight in values:
            for bound in quotas:
                for j, terms in _swing_terms(coarse, fine, bound, min(weight, bound), odds):
                    values[weight].append(share * fsum(terms.tolist()))
                    # Term j is rounded 2n times in the distribution, 2n in the node, 2j in the power, and a few more.
                    errors[weight] += share * _ROUNDING * ((5 * n + 32 + 2 * j) @ abs(terms))
                errors[weight] += share * (8 * (length * _ROUNDING) ** 2 + 2 * _NEGLIGIBLE)
    centres = {weight: (Fraction(fsum(parts)), Fraction(errors[weight])) for weight, parts in values.items()}
    pairs = (centres.get(weight, (Fraction(0), Fraction(0))) for weight in weights)
    return [(centre - error, centre + error) for centre, error in pairs]


def _swing_terms(
    coarse: np.ndarray, fine: np.ndarray, quota: int, weight: int, odds: float
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The terms that add up to a voter's chance of a swing, with their numbers j, a block at a time.

    Leaving out a voter of weight w divides the distribution by (1 - p) + p z^w. So term j is the chance that the yes
    votes fall short by j w + 1 to (j + 1) w, times (1 + odds) (-odds)^j. Those chances add up to at most 1, so the
    terms from a negligible factor on add up to no more than that factor.
    """
    count, factor = -(-quota // weight), 1 + odds
    for first in range(0, count, _BLOCK):
        j = np.arange(first, min(count, first + _BLOCK))
        ends = np.maximum(quota - weight * np.append(j, j[-1] + 1), 0)
        chances = -np.diff(coarse[ends]) - np.diff(fine[ends])
        factors = np.cumprod(np.append(factor, np.full(len(j), -odds)))
        yield j, chances * factors[:-1]
        if abs(factor := factors[-1]) < _NEGLIGIBLE:
            return


def _quotas(weights: Sequence[int], quota: int, integrated: bool) -> tuple[int, ...]:
    """Leaving a voter out is stable only for p <= 1/2. The chance at 1 - p is that of the dual rule at p."""
    both = quota, sum(weights) + 1 - quota
    return both if integrated else (min(both),)


def _gauss_nodes(n: int) -> list[tuple[float, float]]:
    """The Gauss-Legendre nodes p < 1/2 for degree n - 1, each as its odds p / (1 - p), with its weight."""
    from flint import arb, ctx

    count = -(-n // 4)
    with ctx.workprec(128):
        roots = [arb.legendre_p_root(2 * count, k, weight=True) for k in range(count)]
        return [(float((1 - root) / (1 + root)), float(weight / 2)) for root, weight in roots]


def _distribution(weights: Sequence[int], odds: float, length: int) -> np.ndarray:
    """Entry s + 1 is the chance that the yes votes weigh s, for s below ``length``. Entry 0 is 0."""
    padded, reach = np.zeros(length + 1), 1
    chances = padded[1:]
    chances[0] = 1
    for first in range(0, len(weights), _VOTERS_PER_SCALING):
        for weight in (batch := weights[first : first + _VOTERS_PER_SCALING]):
            for end in range(min(reach, length - weight), 0, -_BLOCK):
                start = max(0, end - _BLOCK)
                chances[start + weight : end + weight] += odds * chances[start:end]
            reach += weight
        chances[:reach] *= float((1 + Fraction(odds)) ** -len(batch))
    return padded


def _running_sums(chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The running sums in two parts. That of the multiples of 2^-52 is exact, and the rest is tiny, as is its error."""
    coarse = chances + 1
    coarse -= 1
    chances -= coarse
    return coarse.cumsum(out=coarse), chances.cumsum(out=chances)


def _rounded(lower: Exact, upper: Exact, digits: int) -> Decimal | None:
    """What both ends round to, at so many digits or one more, if they agree."""
    for precision in (digits, digits + 1):
        context = Context(precision)
        low, high = (context.divide(end.numerator, end.denominator) for end in (lower, upper))
        if low == high:
            return low.quantize(Decimal(1).scaleb(low.adjusted() + 1 - precision), context=context) if low else low
    return None
