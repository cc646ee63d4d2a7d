"""The claim that an element has the least integer weights, with the tree that proves it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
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
from thelma_sym.proofs.tree import OBJECTIVES, Branch, Inequality, Leaf, Objective, Tree

_COSTS = {
    "sum": "sum of |w|",
    "largest": "value of the largest |w|",
    "threshold": "threshold, once every variable of negative weight is negated,",
}
#: What a true and a false point demand, as text and as LaTeX.
_DEMANDS = ("w.x - T >= 0", "T - w.x - 1 >= 0"), (r"w \cdot x - T \geq 0", r"T - w \cdot x - 1 \geq 0")
#: LaTeX shows this many leaves, which fill about two pages.
_LATEX_LEAVES = 6


@dataclass(frozen=True, eq=False, repr=False)
class LeastWeights(Proof):
    """An integer ``witness`` that has the upper of two ``bounds`` on an objective, and a tree that proves the lower.

    ``symmetric`` lists classes of literals, each as (index of the variable, value at which it is on). With ``equal``,
    the claim is only about weights that are equal within each class. Otherwise the classes shorten the proof, and
    :meth:`verify` checks that the function has these symmetries.

    >>> leaf = Leaf(Sides({"11": 2}, {"01": 1, "10": 1}), ())
    >>> proof = LeastWeights(ThresholdElement((1, 1), 2), "sum", (2, 2), [leaf])
    >>> proof.statement, proof.verify("a & b")
    ('over integer weights, the least sum of |w| is 2', True)
    """

    witness: ThresholdElement
    objective: Objective
    bounds: Bounds
    tree: Tree
    symmetric: Classes = ()
    equal: bool = False

    def __post_init__(self) -> None:
        witness, bounds = as_element(self.witness, "witness"), checked_bounds(self.bounds)
        object.__setattr__(self, "_names", witness.names)
        try:
            tree = tuple(map(self._checked_node, self.tree))
            classes = tuple(tuple((index(i), int(bool(is_on))) for i, is_on in members) for members in self.symmetric)
        except TypeError:
            raise InputError("tree must list branches and leaves, and symmetric must list lists of literals") from None
        indices = [i for members in classes for i, _ in members]
        if any(len(members) < 2 for members in classes) or len({*indices} & {*range(self.arity)}) < len(indices):
            raise InputError(f"symmetric must list disjoint classes of two or more variables, not {brief(classes)}")
        objective, equal = checked_choice(self.objective, OBJECTIVES, "objective"), bool(self.equal and classes)
        vars(self).update(
            witness=witness, objective=objective, bounds=bounds, tree=tree, symmetric=classes, equal=equal
        )

    def _checked_node(self, node: Branch | Leaf) -> Branch | Leaf:
        points = node.points if isinstance(node, Leaf) else None
        if isinstance(node, Leaf) and isinstance(points, Sides) and points.arity == self.arity and points.is_whole:
            return Leaf(points, tuple([natural(times, "a multiplier") for times in node.multipliers]))
        if isinstance(node, Branch) and len(node.coefficients) == self.arity + 1:
            return Branch(tuple(map(index, node.coefficients)), index(node.floor))
        raise InputError(f"{brief(node)} is no branch or leaf with integers for {self.arity} variables")

    @property
    def statement(self) -> str:
        scope = "over integer weights"
        if self.equal:
            scope += f" that are equal on {' and on '.join(map(self._class_in_words, self.symmetric))}"
        if self.objective == "threshold" and self.bounds[0] == 0:
            scope += " and counting a negative threshold as 0"
        return f"{scope}, the least {_COSTS[self.objective]} is {in_words(self.bounds)}"

    def _holds_for(self, f: Function) -> bool:
        (weights, threshold), (lower, upper) = self.witness.integers, self.bounds
        is_whole = self.witness == ThresholdElement.from_integers(weights, threshold, self._names)
        if not is_whole or trees.cost(self.witness, self.objective) != upper:
            return False
        if self.equal:
            is_admitted = all(len({weights[i] if on else -weights[i] for i, on in c}) == 1 for c in self.symmetric)
        else:
            negated = {i for literals in self.symmetric for i, on in literals if not on}
            is_admitted = is_symmetric_in(f, [[i for i, _ in literals] for literals in self.symmetric], negated)
        is_bound = trees.proves_bound(self.tree, f, self.objective, lower, self._conditions())
        return is_admitted and is_bound and self.witness.verify(f)

    def _conditions(self) -> list[Inequality]:
        return trees.symmetry_conditions(self.symmetric, spread=0 if self.equal else 1)

    def _key(self) -> tuple[Any, ...]:
        return self.witness, self.objective, self.bounds, self.tree, self.symmetric, self.equal

    def __reduce__(self) -> tuple[Any, ...]:
        return LeastWeights, self._key()

    def __repr__(self) -> str:
        return f"<LeastWeights of {self.arity} variables: {self.objective} {in_words(self.bounds)}>"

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
        words, conditions, lower = style.words, self._conditions(), self.bounds[0]
        yield words("The element is ") + (self.witness._latex() if style is LATEX else str(self.witness)) + words(".")
        if not lower:
            return
        yield words(f"Suppose that integer weights realize the function and cost at most {written(lower - 1)}.")
        for literals in () if self.equal else self.symmetric:
            yield words(f"By symmetry, the weights of {self._class_in_words(literals)} descend, by at most 1 in all.")
        for leaf, known in islice(trees.cases(self.tree, conditions), leaves):
            if leaf is None:
                yield words("Not a proof: the leaves do not match the branches.")
                return
            if sides := [self._written(side, style) for side in known[len(conditions) :]]:
                yield words("Case ") + words(" and ").join(sides) + words(".")
            true, false = _DEMANDS[style is LATEX]
            yield words("Add ") + true + words(" at these true points, and ") + false + words(" at these false points:")
            yield leaf.points._latex() if style is LATEX else str(leaf.points)
            for inequality, times in zip(known, leaf.multipliers):
                if times:
                    yield words(f"Add {written(times)} times ") + self._written(inequality, style) + words(".")
            coefficients, constant = trees.total(leaf, known)
            is_closed = trees.is_out_of_reach(coefficients, constant, self.objective, lower - 1)
            ending = ", which no such weights satisfy." if is_closed else ", which proves nothing."
            result = self._written(Inequality(dict(enumerate(coefficients)), constant), style)
            yield words("The sum is ") + result + words(ending)
        if leaves is not None and (rest := (len(self.tree) + 1) // 2 - leaves) > 0:
            yield words(f"Cases left out here: {rest:,}.")

    def __str__(self) -> str:
        return "\n".join(self._argument(TEXT, None))

    def _latex(self, printer: object = None) -> str:
        return latex_lines(list(self._argument(LATEX, _LATEX_LEAVES)))
