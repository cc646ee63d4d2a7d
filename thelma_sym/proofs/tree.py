"""The checker of a tree that proves a lower bound on integer weights.

Suppose that integer weights w and a threshold T realize f and cost less than the bound. At a *branch*, some integer
combination of w and T is either at most an integer or at least the next one, so the weights belong to one *leaf*.
The leaf adds up inequalities that they satisfy there, each with a multiplier:

* ``w.x - T >= 0`` for true points x, and ``T - w.y - 1 >= 0`` for false points y;
* the sides of the branches above it;
* the conditions of symmetry, if the proof uses any.

No weights of so low a cost satisfy the sum, which is the contradiction.

Moving one unit of weight between two symmetric literals, from the heavier to the lighter, keeps a realization and
raises no cost. So it is enough to refute weights that descend within each class, by at most 1 from first to last.
"""

from __future__ import annotations

import typing
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from thelma_sym.core.coercion import Function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.proofs.sides import Sides
from thelma_sym.proofs.symmetry import Classes

Objective: TypeAlias = typing.Literal["sum", "largest", "threshold"]
OBJECTIVES: tuple[Objective, ...] = typing.get_args(Objective)


class Inequality(NamedTuple):
    """``terms + constant >= 0``. The terms map the index of a weight, or the next index for T, to its coefficient."""

    terms: dict[int, int]
    constant: int


class Branch(NamedTuple):
    """Two cases: ``coefficients.(w, T) <= floor``, and ``coefficients.(w, T) >= floor + 1``."""

    coefficients: tuple[int, ...]
    floor: int


class Leaf(NamedTuple):
    """Multipliers on points; and one for each condition of symmetry, followed by one for each branch above."""

    points: Sides
    multipliers: tuple[int, ...]


#: The nodes in preorder: a branch is followed by the tree of its first case, and then by that of its second.
Tree: TypeAlias = Sequence[Branch | Leaf]


def cost(element: ThresholdElement, objective: Objective) -> int:
    """The value of an objective. Only a function without false points can have a negative threshold; it counts as 0."""
    weights, threshold = element.integers
    if objective == "threshold":
        return max(0, threshold - sum(weight for weight in weights if weight < 0))
    return sum(map(abs, weights)) if objective == "sum" else max(map(abs, weights), default=0)


def symmetry_conditions(classes: Classes, spread: int) -> list[Inequality]:
    """In each class the weights of the literals descend, and the last is at most ``spread`` below the first."""
    conditions = []
    for literals in classes:
        signed = [(i, 1 if is_on else -1) for i, is_on in literals]
        for (i, first_sign), (j, second_sign) in pairwise([*signed, signed[0]]):
            conditions.append(Inequality({i: first_sign, j: -second_sign}, spread if j == signed[0][0] else 0))
    return conditions


def cases(tree: Tree, conditions: list[Inequality]) -> Iterator[tuple[Leaf | None, list[Inequality]]]:
    """Each case with its leaf, and with the conditions and the sides of branches that hold there.

    A leaf is None if the tree ends too early, and also if it goes on after its last case.
    """
    nodes, open_cases = iter(tree), [conditions]
    while open_cases:
        known, node = open_cases.pop(), next(nodes, None)
        if isinstance(node, Branch):
            terms = {i: coefficient for i, coefficient in enumerate(node.coefficients) if coefficient}
            negated = {i: -coefficient for i, coefficient in terms.items()}
            open_cases += [[*known, Inequality(terms, -node.floor - 1)], [*known, Inequality(negated, node.floor)]]
        else:
            yield node, known
    if next(nodes, None) is not None:
        yield None, conditions


def total(leaf: Leaf, known: list[Inequality]) -> tuple[list[int], int]:
    """The sum of a leaf's inequalities: the coefficients of the weights and of T, and the constant."""
    surplus, *of_weights = map(int, leaf.points.difference())
    coefficients, constant = [*of_weights, -surplus], -int(leaf.points.count(0))
    for inequality, times in zip(known, leaf.multipliers):
        constant += times * inequality.constant
        for i, coefficient in inequality.terms.items():
            coefficients[i] += times * coefficient
    return coefficients, constant


def is_out_of_reach(coefficients: list[int], constant: int, objective: Objective, most: int) -> bool:
    """Whether ``coefficients.(w, T) + constant`` is negative for all weights that cost at most ``most``."""
    *of_weights, of_threshold = coefficients
    if objective == "threshold":
        # Each weight then adds at most of_threshold times its negative part, and with T these parts make up the cost.
        is_bounded = of_threshold >= 0 and all(-of_threshold <= coefficient <= 0 for coefficient in of_weights)
        return is_bounded and of_threshold * most + constant < 0
    sizes = list(map(abs, of_weights))
    per_unit_of_cost = max(sizes, default=0) if objective == "sum" else sum(sizes)
    return of_threshold == 0 and per_unit_of_cost * most + constant < 0


def proves_bound(tree: Tree, f: Function, objective: Objective, bound: int, conditions: list[Inequality]) -> bool:
    """Whether all integer weights that realize f under the conditions cost at least ``bound``."""
    return bound <= 0 or all(
        leaf is not None
        and len(leaf.multipliers) == len(known)
        and leaf.points.are_points_of(f)
        and is_out_of_reach(*total(leaf, known), objective, bound - 1)
        for leaf, known in cases(tree, conditions)
    )
