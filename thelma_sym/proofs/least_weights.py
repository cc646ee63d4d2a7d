"""The claim that an element has the least integer weights, with the tree that proves it and its checker.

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

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, starmap
from operator import index
from typing import Literal, NamedTuple, TypeAlias, get_args

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import natural, written
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import latex_lines, latex_name
from thelma_sym.core.element import ThresholdElement, as_element
from thelma_sym.core.proof import Proof
from thelma_sym.core.tabulated import LATEX, TEXT, Style
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.sides import Sides
from thelma_sym.proofs.symmetry import Classes, is_symmetric_in

Objective: TypeAlias = Literal["sum", "largest", "threshold"]
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
#: The lower and the upper bound of a claim that something is least. They are equal unless the search was cut short.
Bounds: TypeAlias = tuple[int, int]

_COSTS = {
    "sum": "sum of |w|",
    "largest": "value of the largest |w|",
    "threshold": "threshold, once every variable of negative weight is negated,",
}
#: What a true and a false point demand, as text and as LaTeX.
_DEMANDS = ("w.x - T >= 0", "T - w.x - 1 >= 0"), (r"w \cdot x - T \geq 0", r"T - w \cdot x - 1 \geq 0")
#: LaTeX shows this many leaves, which fill about two pages.
_LATEX_LEAVES = 6


def checked_bounds(bounds: Bounds) -> Bounds:
    """The bounds in an argument."""
    if not isinstance(bounds, (tuple, list)) or len(bounds) != 2:
        raise InputError(f"bounds must be a pair (lower, upper), not {brief(bounds)}")
    return natural(bounds[0], "the lower bound"), natural(bounds[1], "the upper bound")


def in_words(bounds: Bounds) -> str:
    """The number, or the two between which it lies."""
    lower, upper = map(written, bounds)
    return lower if lower == upper else f"at least {lower} and at most {upper}"


def cost(element: ThresholdElement, objective: Objective) -> int:
    """The value of an objective. Only a function without false points can have a negative threshold; it counts as 0."""
    weights, threshold = element.integers
    if objective == "threshold":
        return max(0, threshold - sum(weight for weight in weights if weight < 0))
    return sum(map(abs, weights)) if objective == "sum" else max(map(abs, weights), default=0)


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


class LeastWeights(Proof):
    """An integer ``witness`` that has the upper of two ``bounds`` on an objective, and a tree that proves the lower.

    The ``tree`` lists its nodes in preorder: a branch is followed by the tree of its first case, and then by that of
    its second. ``symmetric`` lists classes of literals, each as (index of the variable, value at which it is on). With
    ``equal``, the claim is only about weights that are equal within each class. Otherwise the classes shorten the
    proof, and :meth:`verify` checks that the function has these symmetries.

    >>> leaf = Leaf(Sides({"11": 2}, {"01": 1, "10": 1}), ())
    >>> proof = LeastWeights(ThresholdElement((1, 1), 2), "sum", (2, 2), [leaf])
    >>> proof.statement, proof.verify("a & b")
    ('over integer weights, the least sum of |w| is 2', True)
    """

    __match_args__ = ("witness", "objective", "bounds", "tree", "symmetric", "equal")

    def __init__(
        self,
        witness: ThresholdElement,
        objective: Objective,
        bounds: Bounds,
        tree: Sequence[Branch | Leaf],
        symmetric: Classes = (),
        equal: bool = False,
    ) -> None:
        self.witness, self.bounds = as_element(witness, "witness"), checked_bounds(bounds)
        self.names, self.objective = self.witness.names, checked_choice(objective, OBJECTIVES, "objective")
        try:
            self.tree = tuple(map(self._checked_node, tree))
            classes = tuple(tuple(starmap(_literal, members)) for members in symmetric)
        except TypeError:
            raise InputError("tree must list branches and leaves, and symmetric must list lists of literals") from None
        indices = [i for members in classes for i, _ in members]
        if any(len(members) < 2 for members in classes) or len({*indices} & {*range(self.arity)}) < len(indices):
            raise InputError(f"symmetric must list disjoint classes of two or more variables, not {brief(classes)}")
        self.symmetric, self.equal = classes, bool(equal and classes)

    def _checked_node(self, node: Branch | Leaf) -> Branch | Leaf:
        if isinstance(node, Leaf) and isinstance(points := node.points, Sides) and points.is_whole:
            if naming.matched(points.names, self.names) != self.names:
                raise InputError(f"the points of a leaf must have the variables {brief(self.names)}, in that order")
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
        return self._is_upper_bound(f) and self._has_symmetries(f) and self._is_lower_bound(f)

    def _is_upper_bound(self, f: Function) -> bool:
        is_whole = self.witness == ThresholdElement.from_integers(*self.witness.integers, self.names)
        return is_whole and cost(self.witness, self.objective) == self.bounds[1] and self.witness.verify(f)

    def _has_symmetries(self, f: Function) -> bool:
        """Whether the witness has the equal weights that the claim demands, or else f the symmetries that it uses."""
        if self.equal:
            weights, _ = self.witness.integers
            return all(len({weights[i] if on else -weights[i] for i, on in c}) == 1 for c in self.symmetric)
        negated = {i for literals in self.symmetric for i, on in literals if not on}
        return is_symmetric_in(f, [[i for i, _ in literals] for literals in self.symmetric], negated)

    def _is_lower_bound(self, f: Function) -> bool:
        return self.bounds[0] == 0 or all(
            leaf is not None
            and len(leaf.multipliers) == len(known)
            and leaf.points.are_points_of(f)
            and self._is_out_of_reach(_total(leaf, known))
            for leaf, known in self._cases()
        )

    def _cases(self) -> Iterator[tuple[Leaf | None, list[Inequality]]]:
        """Each case with its leaf, and with the conditions of symmetry and the sides of branches that hold there.

        A leaf is None if the tree ends too early, and also if it goes on after its last case.
        """
        conditions = []
        for literals in self.symmetric:
            for (i, is_on), (j, next_is_on) in pairwise([*literals, literals[0]]):
                spread = int(j == literals[0][0] and not self.equal)
                conditions.append(Inequality({i: 1 if is_on else -1, j: -1 if next_is_on else 1}, spread))
        nodes, open_cases = iter(self.tree), [conditions]
        while open_cases:
            known, node = open_cases.pop(), next(nodes, None)
            if isinstance(node, Branch):
                terms = {i: coefficient for i, coefficient in enumerate(node.coefficients) if coefficient}
                negated = {i: -coefficient for i, coefficient in terms.items()}
                at_most, above = Inequality(negated, node.floor), Inequality(terms, -node.floor - 1)
                open_cases += [[*known, above], [*known, at_most]]  # the last is taken first
            else:
                yield node, known
        if next(nodes, None) is not None:
            yield None, conditions

    def _is_out_of_reach(self, total: Inequality) -> bool:
        """Whether no weights that cost less than the lower bound satisfy the sum of a leaf."""
        (*of_weights, of_threshold), most = total.terms.values(), self.bounds[0] - 1
        if self.objective == "threshold":
            # Each weight then adds at most of_threshold times its negative part, and with T these parts are the cost.
            is_bounded = of_threshold >= 0 and all(-of_threshold <= coefficient <= 0 for coefficient in of_weights)
            return is_bounded and of_threshold * most + total.constant < 0
        sizes = list(map(abs, of_weights))
        per_unit_of_cost = max(sizes, default=0) if self.objective == "sum" else sum(sizes)
        return of_threshold == 0 and per_unit_of_cost * most + total.constant < 0

    def __repr__(self) -> str:
        return f"<LeastWeights of {self.arity} variables: {self.objective} {in_words(self.bounds)}>"

    def _class_in_words(self, literals: Iterable[tuple[int, int]]) -> str:
        return "{" + naming.ranges(self.names[i] if on else f"not {self.names[i]}" for i, on in literals) + "}"

    def _written(self, inequality: Inequality, style: Style) -> str:
        names = [f"w_{{{latex_name(name)}}}" if style is LATEX else f"w[{name}]" for name in self.names] + ["T"]
        indices = sorted(inequality.terms)
        sign, relation = 1, style.at_least
        if indices and all(coefficient < 0 for coefficient in inequality.terms.values()):
            sign, relation = -1, r"\leq" if style is LATEX else "<="
        terms = style.terms([sign * inequality.terms[i] for i in indices], [names[i] for i in indices])
        return f"{terms} {relation} {style.number(-sign * inequality.constant)}"

    def _argument(self, style: Style, leaves: int | None) -> Iterator[str]:
        """The proof in lines, as far as so many leaves."""
        words, lower = style.words, self.bounds[0]
        yield words("The element is ") + (self.witness._latex() if style is LATEX else str(self.witness)) + words(".")
        if not lower:
            return
        yield words(f"Suppose that integer weights realize the function and cost at most {written(lower - 1)}.")
        for literals in () if self.equal else self.symmetric:
            yield words(f"By symmetry, the weights of {self._class_in_words(literals)} descend, by at most 1 in all.")
        for leaf, known in islice(self._cases(), leaves):
            if leaf is None:
                yield words("Not a proof: the leaves do not match the branches.")
                return
            if sides := [self._written(side, style) for side in known[sum(map(len, self.symmetric)) :]]:
                yield words("Case ") + words(" and ").join(sides) + words(".")
            true, false = _DEMANDS[style is LATEX]
            yield words("Add ") + true + words(" at these true points, and ") + false + words(" at these false points:")
            yield leaf.points._latex() if style is LATEX else str(leaf.points)
            for inequality, times in zip(known, leaf.multipliers):
                if times:
                    yield words(f"Add {written(times)} times ") + self._written(inequality, style) + words(".")
            total = _total(leaf, known)
            ending = ", which no such weights satisfy." if self._is_out_of_reach(total) else ", which proves nothing."
            yield words("The sum is ") + self._written(total, style) + words(ending)
        if leaves is not None and (rest := (len(self.tree) + 1) // 2 - leaves) > 0:
            yield words(f"Cases left out here: {rest:,}.")

    def __str__(self) -> str:
        return "\n".join(self._argument(TEXT, None))

    def _latex(self, printer: object = None) -> str:
        return latex_lines(list(self._argument(LATEX, _LATEX_LEAVES)))


def _literal(variable: int, is_on: int) -> tuple[int, int]:
    return index(variable), int(bool(is_on))


def _total(leaf: Leaf, known: list[Inequality]) -> Inequality:
    """The sum of a leaf's inequalities, with a term for each weight and for T."""
    surplus, *of_weights = map(int, leaf.points.difference())
    terms, constant = dict(enumerate([*of_weights, -surplus])), -int(leaf.points.count(0))
    for inequality, times in zip(known, leaf.multipliers):
        constant += times * inequality.constant
        for i, coefficient in inequality.terms.items():
            terms[i] += times * coefficient
    return Inequality(terms, constant)
