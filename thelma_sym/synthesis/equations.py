"""Networks for a function whose false points satisfy linear equations, as those of ``a != b`` or ``a + b != c`` do.

On points of 0 and 1, several equations are one: multiply each by more than the later ones can amount to, and add them
(Mathews, 1897). Two elements, ``w.x > c`` and ``w.x < c``, then cover every point that violates it. Each of the two can
also do the work of another element on the points that satisfy it, since a large multiple of ``w.x - c`` is 0 there.
"""

from __future__ import annotations

from math import gcd

from thelma_sym._backend.formula import Formula
from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.partial import PartialFunction
from thelma_sym.realization.decision import realize
from thelma_sym.synthesis.operands import elements_for


def equation_of(f: BooleanFunction) -> tuple[list[int], int] | None:
    """Weights and a constant such that ``w.x = c`` at just the points that satisfy every equation of the true points.

    The equations are the null space of the Gram matrix of the points (x, 1). A variable can take part in one only if
    no two true points differ in it alone.

    >>> equation_of(BooleanFunction.from_expr("~(a ^ c) & ~(b ^ d)"))
    ([2, 1, -2, -1], 0)
    """
    count, ones = f.form.ones()
    used = [i for i in f.form.order if f.form.influence(i) == count]
    if all(ones[i] in (0, count) for i in used):
        return None
    from flint import fmpz_mat

    together = [(f & f.names[i]).form.ones()[1] for i in used]
    gram = [[*(row[j] for j in used), row[i]] for i, row in zip(used, together)] + [[*(ones[j] for j in used), count]]
    basis, nullity = fmpz_mat(gram).nullspace()
    equations = [list(map(int, row)) for row in basis.transpose().tolist()[:nullity]]
    total = [0] * len(gram)
    # Equations on the first variables of the diagram get the largest factors, which keeps the elements' diagrams small.
    for equation in sorted(equations, key=lambda equation: [entry != 0 for entry in equation]):
        divisor = gcd(*equation) * (1 if next(filter(None, equation)) > 0 else -1)
        factor = _largest_size(total[:-1], -total[-1]) + 1
        total = [old + factor * entry // divisor for old, entry in zip(total, equation)]
    weights = dict(zip(used, total))
    return ([weights.get(i, 0) for i in range(f.arity)], -total[-1]) if equations else None


def _largest_size(weights: list[int], constant: int) -> int:
    """The greatest absolute value of ``w.x - constant`` on the cube."""
    return max(sum(w for w in weights if w > 0) - constant, constant - sum(w for w in weights if w < 0))


def elements_by_equation(f: Function, operands: list[Formula]) -> list[ThresholdElement] | None:
    """The elements under OR, if one element, or else some ``operands`` of f, cover what the equation leaves."""
    true, false = f.sides
    if (equation := equation_of(false)) is None:
        return None
    weights, constant = equation
    opposite = [-weight for weight in weights]
    above, below = ThresholdElement(weights, constant + 1, f.names), ThresholdElement(opposite, 1 - constant, f.names)
    rest = true & ~above.function & ~below.function
    if not rest.count():
        return [above, below]
    if isinstance(element := realize(PartialFunction.of_sides(rest, false)), ThresholdElement):
        inner = [element]
    else:
        needed = [operand for operand in operands if (rest & BooleanFunction.of(f.names, operand)).count()]
        if not (inner := elements_for(needed, f.names, joining=True)):
            return None
    elements = [above, below, *inner[2:]]
    for index, (sign, element) in enumerate(zip((1, -1), inner)):
        own, threshold = element.integers
        factor = sign * (_largest_size(list(own), threshold) + 1)
        combined = [factor * weight + other for weight, other in zip(weights, own)]
        elements[index] = ThresholdElement(combined, factor * constant + threshold, f.names)
    return elements
