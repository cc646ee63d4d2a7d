"""The arithmetic inside an inequality: sums of truth values, which count as 0 and 1, with exact coefficients."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from thelma_sym._backend.allowance import Allowance
from thelma_sym._backend.formula import Formula, comparison
from thelma_sym._backend.numbers import Exact
from thelma_sym.errors import InputError, LimitExceeded

#: The documented limit on a chain such as a <= b <= c.
MAX_COMPARISONS = 10_000
#: Each bracket handles the terms inside it again. To copy, negate or scale one is like making so many digits.
_COPY_COST, _NEGATE_COST, _SCALE_COST = 1 / 4, 16, 128


class Sum(NamedTuple):
    """A constant plus weighted truth values."""

    offset: Exact
    terms: list[tuple[Exact, Formula]]


#: The value of a part of an expression: a truth value, a number or a sum.
Parsed: TypeAlias = Formula | Exact | Sum


def added(allowance: Allowance, operands: list[Parsed], signs: list[str]) -> Sum:
    """The value of ``a + b - c``. There is a sign between each two operands."""
    offset: Exact = 0
    terms: list[tuple[Exact, Formula]] = []
    for sign, operand in zip(["+", *signs], operands):
        part = _scaled(allowance, operand, -1 if sign == "-" else 1)
        if part.offset:
            allowance.operate(offset, part.offset)
            offset += part.offset
        terms += part.terms
    allowance.spend(int(len(terms) * _COPY_COST))
    return Sum(offset, terms)


def multiplied(allowance: Allowance, operands: list[Parsed], signs: list[str]) -> Parsed:
    """The value of ``3 * a * b / 2``. A product of truth values is their AND."""
    scale: Exact = 1
    truths, sums = [], []
    for sign, factor in zip(["*", *signs], operands):
        factor = factor.offset if isinstance(factor, Sum) and not factor.terms else factor
        if sign == "/" and (isinstance(factor, (Formula, Sum)) or not factor):
            raise InputError("an expression may divide only by a number other than zero")
        if isinstance(factor, Formula):
            truths.append(factor)
        elif isinstance(factor, Sum):
            sums.append(factor)
        else:
            scale = _times(allowance, scale, Fraction(1, factor) if sign == "/" else factor)
    if len(sums) + bool(truths) > 1:
        raise InputError("a sum can be multiplied only by a number; multiply out its product with other variables")
    if not truths:
        return _scaled(allowance, sums[0], scale) if sums else scale
    product = truths[0] if len(truths) == 1 else Formula("and", truths)
    return product if scale == 1 else Sum(0, [(scale, product)])


def compared(allowance: Allowance, operands: list[Parsed], relations: list[str]) -> Formula:
    """The value of a chain such as ``1 <= a + b < 3``: the AND of its links."""
    if len(relations) > MAX_COMPARISONS:
        raise LimitExceeded(f"a chain such as a <= b <= c has at most {MAX_COMPARISONS:,} comparisons")
    links = []
    for (left, right), relation in zip(pairwise(operands), relations):
        offset, terms = added(allowance, [left, right], ["-"])
        allowance.scale([offset, *(weight for weight, _ in terms)])
        links.append(comparison(terms, "==" if relation == "=" else relation, -offset))
    return links[0] if len(links) == 1 else Formula("and", links)


def _scaled(allowance: Allowance, value: Parsed, scale: Exact) -> Sum:
    if isinstance(value, Formula):
        return Sum(0, [(scale, value)])
    offset, terms = value if isinstance(value, Sum) else (value, [])
    if scale == 1:
        return Sum(offset, terms)
    if scale == -1:
        allowance.spend(len(terms) * _NEGATE_COST)
        return Sum(-offset, [(-weight, term) for weight, term in terms])
    allowance.spend(len(terms) * _SCALE_COST)
    return Sum(_times(allowance, scale, offset), [(_times(allowance, scale, weight), term) for weight, term in terms])


def _times(allowance: Allowance, left: Exact, right: Exact) -> Exact:
    if left == 1:
        return right
    allowance.operate(left, right)
    product = left * right
    return product.numerator if product.denominator == 1 else product
