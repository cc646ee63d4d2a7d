"""The claim that an element has the least integer weights, with the tree that proves it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import index
from typing import Any

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import natural, written
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import latex_lines, latex_name
from thelma_sym.core.element import ThresholdElement, as_element
from thelma_sym.core.proof import Proof
from thelma_sym.core.tabulated import LATEX, TEXT, Style
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs import tree as trees
from thelma_sym.proofs.bounds import Bounds, checked_bounds, in_words
from thelma_sym.proofs.sides import Sides
from thelma_sym.proofs.symmetry import Classes, is_symmetric_in
from thelma_sym.proofs.tree import OBJECTIVES, Branch, Inequality, Leaf, Objective

_COSTS = {
    "sum": "sum of |w|",
    "largest": "value of the largest |w|",
    "threshold": "threshold, once every variable of negative weight is negated,",
}
#: LaTeX shows this many leaves, which fill about two pages.
_LATEX_LEAVES = 6


class LeastWeights(Proof):
    """An integer element that reaches the upper of two ``bounds`` on an objective, and a tree that proves the lower.

    ``symmetric`` lists classes of literals, each as (index of the variable, value at which it is on). With ``equal``,
    the claim is only about weights that are equal within each class. Otherwise the classes shorten the proof, and
    :meth:`verify` checks that the function has these symmetries.

    >>> leaf = Leaf(Sides({"11": 2}, {"01": 1, "10": 1}), ())
    >>> proof = LeastWeights(ThresholdElement((1, 1), 2), "sum", (2, 2), [leaf])
    >>> proof.statement, proof.verify("a & b")
    ('over integer weights, the least sum of |w| is 2', True)
    """

    __slots__ = ("_bounds", "_element", "_equal", "_objective", "_symmetric", "_tree")

    def __init__(
        self,
        element: ThresholdElement,
        objective: Objective,
        bounds: Bounds,
        tree: Iterable[Branch | Leaf],
        symmetric: Classes = (),
        equal: bool = False,
    ) -> None:
        self._element, self._objective = as_element(element), checked_choice(objective, OBJECTIVES, "objective")
        self._names, self._bounds = self._element.names, checked_bounds(bounds)
        try:
            self._tree = tuple(map(self._checked_node, tree))
            self._symmetric = tuple(tuple((natural(i, "an index"), int(bool(on))) for i, on in c) for c in symmetric)
        except TypeError:
            raise InputError("tree must list branches and leaves, and symmetric must list lists of literals") from None
        indices = [i for literals in self._symmetric for i, _ in literals]
        is_too_small = any(len(literals) < 2 for literals in self._symmetric)
        if is_too_small or len(set(indices)) < len(indices) or max(indices, default=-1) >= self.arity:
            raise InputError(f"symmetric must list disjoint classes of two or more variables, not {brief(symmetric)}")
        self._equal = bool(equal and self._symmetric)

    def _checked_node(self, node: Branch | Leaf) -> Branch | Leaf:
        points = node.points if isinstance(node, Leaf) else None
        if isinstance(node, Leaf) and isinstance(points, Sides) and points.arity == self.arity and points.is_whole:
            return Leaf(points, tuple([natural(times, "a multiplier") for times in node.multipliers]))
        if isinstance(node, Branch) and len(node.coefficients) == self.arity + 1:
            return Branch(tuple(map(index, node.coefficients)), index(node.floor))
        raise InputError(f"{brief(node)} is no branch or leaf with integers for {self.arity} variables")

    @property
    def witness(self) -> ThresholdElement:
        """The element."""
        return self._element

    @property
    def objective(self) -> Objective:
        """What is least."""
        return self._objective

    @property
    def bounds(self) -> Bounds:
        """The lower and the upper bound. They are equal if the search was completed."""
        return self._bounds

    @property
    def tree(self) -> tuple[Branch | Leaf, ...]:
        """The nodes in preorder."""
        return self._tree

    @property
    def symmetric(self) -> Classes:
        """The classes of symmetric literals."""
        return self._symmetric

    @property
    def equal(self) -> bool:
        """Whether the claim is only about weights that are equal within each class."""
        return self._equal

    @property
    def statement(self) -> str:
        scope = "over integer weights"
        if self._equal:
            scope += f" that are equal on {' and on '.join(map(self._class_in_words, self._symmetric))}"
        if self._objective == "threshold" and self._bounds[0] == 0:
            scope += " and counting a negative threshold as 0"
        return f"{scope}, the least {_COSTS[self._objective]} is {in_words(self._bounds)}"

    def _holds_for(self, f: Function) -> bool:
        (weights, threshold), (lower, upper) = self._element.integers, self._bounds
        if self._element != ThresholdElement.from_integers(weights, threshold, self._names):
            return False
        if trees.cost(self._element, self._objective) != upper:
            return False
        if self._equal:
            is_admitted = all(len({weights[i] if on else -weights[i] for i, on in c}) == 1 for c in self._symmetric)
        else:
            negated = {i for literals in self._symmetric for i, on in literals if not on}
            is_admitted = is_symmetric_in(f, [[i for i, _ in literals] for literals in self._symmetric], negated)
        is_bound = trees.proves_bound(self._tree, f, self._objective, lower, self._conditions())
        return is_admitted and is_bound and self._element.verify(f)

    def _conditions(self) -> list[Inequality]:
        return trees.symmetry_conditions(self._symmetric, spread=0 if self._equal else 1)

    def _key(self) -> tuple[Any, ...]:
        return self._element, self._objective, self._bounds, self._tree, self._symmetric, self._equal

    def __reduce__(self) -> tuple[Any, ...]:
        return LeastWeights, self._key()

    def __repr__(self) -> str:
        return f"<LeastWeights of {self.arity} variables: {self._objective} {in_words(self._bounds)}>"

    def _class_in_words(self, literals: Iterable[tuple[int, int]]) -> str:
        return "{" + naming.ranges(self._names[i] if on else f"not {self._names[i]}" for i, on in literals) + "}"

    def _written(self, inequality: Inequality, style: Style) -> str:
        names = [f"w_{{{latex_name(name)}}}" if style is LATEX else f"w[{name}]" for name in self._names] + ["T"]
        indices = sorted(inequality.terms)
        sign, relation = 1, style.at_least
        if indices and all(coefficient < 0 for coefficient in inequality.terms.values()):
            sign, relation = -1, r"\leq" if style is LATEX else "<="
        terms = style.terms([sign * inequality.terms[i] for i in indices], [names[i] for i in indices])
        return f"{terms} {relation} {style.number(-sign * inequality.constant)}"

    def _argument(self, style: Style, leaves: int | None) -> Iterator[str]:
        """The proof in lines, as far as so many leaves."""
        words, conditions, lower = style.words, self._conditions(), self._bounds[0]
        yield words("The element is ") + (self._element._latex() if style is LATEX else str(self._element)) + words(".")
        if not lower:
            return
        yield words(f"Suppose that integer weights realize the function and cost at most {written(lower - 1)}.")
        for literals in () if self._equal else self._symmetric:
            yield words(f"By symmetry, the weights of {self._class_in_words(literals)} descend, by at most 1 in all.")
        for leaf, known in islice(trees.cases(self._tree, conditions), leaves):
            if leaf is None:
                yield words("Not a proof: the leaves do not match the branches.")
                return
            if sides := [self._written(side, style) for side in known[len(conditions) :]]:
                yield words("Case ") + words(" and ").join(sides) + words(".")
            yield words("Add w.x - T >= 0 at these true points, and T - w.x - 1 >= 0 at these false points:")
            yield leaf.points._latex() if style is LATEX else str(leaf.points)
            for inequality, times in zip(known, leaf.multipliers):
                if times:
                    yield words(f"Add {written(times)} times ") + self._written(inequality, style) + words(".")
            coefficients, constant = trees.total(leaf, known)
            is_closed = trees.is_out_of_reach(coefficients, constant, self._objective, lower - 1)
            ending = ", which no such weights satisfy." if is_closed else ", which proves nothing."
            result = self._written(Inequality(dict(enumerate(coefficients)), constant), style)
            yield words("The sum is ") + result + words(ending)
        if leaves is not None and (rest := (len(self._tree) + 1) // 2 - leaves) > 0:
            yield words(f"Cases left out here: {rest:,}.")

    def __str__(self) -> str:
        return "\n".join(self._argument(TEXT, None))

    def _latex(self, printer: object = None) -> str:
        return latex_lines(list(self._argument(LATEX, _LATEX_LEAVES)))
