"""Formulas: how a Boolean function was defined, before any table or diagram is made of it.

A formula is a directed acyclic graph. Its operations, and what ``data`` holds for each, are

======== ======================== ====================================================
var      the name                 a variable
const    0 or 1                   a constant
not                               the negation of its one argument
and, or, xor                      of any number of arguments
linear   (weights, threshold)     whether the weighted sum of the arguments reaches the threshold; all integers
table    a packed table           that table, applied to the arguments
======== ======================== ====================================================

Nothing here recurses, so depth costs only memory.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from thelma_sym._backend.numbers import Exact, is_rational, over_common_denominator

T = TypeVar("T")
Step: TypeAlias = tuple[str, tuple[int, ...], Any]


class Formula:
    """One operation with its arguments. Formulas compare by identity."""

    __slots__ = ("args", "data", "op")

    def __init__(self, op: str, args: Sequence[Formula] = (), data: Any = None) -> None:
        self.op, self.args, self.data = op, args, data

    def __invert__(self) -> Formula:
        return self.args[0] if self.op == "not" else Formula("not", (self,))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_steps, (self.steps(),)

    def nodes(self) -> list[Formula]:
        """Each node once, arguments first and from left to right."""
        order, seen, stack = [], {self}, [(self, iter(self.args))]
        while stack:
            for argument in stack[-1][1]:
                if argument not in seen:
                    seen.add(argument)
                    stack.append((argument, iter(argument.args)))
                    break
            else:
                order.append(stack.pop()[0])
        return order

    def names(self) -> list[str]:
        """The variables, in order of first appearance."""
        return list(dict.fromkeys(node.data for node in self.nodes() if node.op == "var"))

    def operands(self, op: str) -> list[Formula]:
        """The operands of a nest of "or", or of "and", each once and in order. Any other formula is its own."""
        found, seen, stack = [], set(), [self]
        while stack:
            if (node := stack.pop()) not in seen:
                seen.add(node)
                if node.op == op:
                    stack += node.args[::-1]
                else:
                    found.append(node)
        return found

    def literals(self) -> set[tuple[str, int]] | None:
        """Each name in a product of literals, with 0 if it is negated and else 1; None for any other formula."""
        found = set()
        for operand in self.operands("and"):
            leaf = operand.args[0] if operand.op == "not" else operand
            if leaf.op != "var":
                return None
            found.add((leaf.data, int(leaf is operand)))
        return found

    def fold(self, combine: Callable[[Formula, list[T]], T]) -> T:
        """Work upwards: ``combine`` gets each node with the results for its arguments."""
        results: dict[Formula, T] = {}
        for node in self.nodes():
            results[node] = combine(node, [results[argument] for argument in node.args])
        return results[self]

    def substituted(self, replacements: Mapping[str, Formula]) -> Formula:
        """The formula with some variables replaced, all at once."""
        return self.fold(
            lambda node, args: (
                replacements.get(node.data, node) if node.op == "var" else Formula(node.op, args, node.data)
            )
        )

    def steps(self) -> list[Step]:
        """The nodes as a flat list in which arguments are earlier positions."""
        position = {node: index for index, node in enumerate(self.nodes())}
        return [(node.op, tuple(position[argument] for argument in node.args), node.data) for node in position]


def from_steps(steps: Iterable[Step]) -> Formula:
    """The inverse of :meth:`Formula.steps`."""
    nodes: list[Formula] = []
    for op, args, data in steps:
        nodes.append(Formula(op, [nodes[index] for index in args], data))
    return nodes[-1]


def variable(name: str) -> Formula:
    """One variable."""
    return Formula("var", (), name)


def constant(value: int) -> Formula:
    """0 or 1."""
    return Formula("const", (), value)


def sum_of_products(products: Iterable[Iterable[tuple[int, int]]], args: Sequence[Formula | str]) -> Formula:
    """The OR of products, each given as pairs of a position among ``args`` and a value. A name is its variable."""
    leaves = [variable(argument) if isinstance(argument, str) else argument for argument in args]
    literals = [(~leaf, leaf) for leaf in leaves]
    return Formula("or", [Formula("and", [literals[i][value] for i, value in product]) for product in products])


def in_integers(weights: Sequence[Exact], threshold: Exact) -> tuple[tuple[int, ...], int]:
    """Integer weights and a threshold with the same outputs. The numbers may be sympy's real algebraic ones."""
    if not all(map(is_rational, (*weights, threshold))):
        from thelma_sym._backend.algebraic_weights import integer_structure

        return integer_structure(weights, threshold)
    *whole, bound = over_common_denominator((*weights, threshold))[0]
    return tuple(whole), bound


def linear(weights: Sequence[Exact], threshold: Exact, args: Sequence[Formula]) -> Formula:
    """Whether the weighted sum of ``args`` reaches ``threshold``."""
    return Formula("linear", args, in_integers(weights, threshold))


def comparison(terms: Sequence[tuple[Exact, Formula]], relation: str, bound: Exact) -> Formula:
    """Whether a weighted sum stands in ``relation``, one of >= > <= < == !=, to ``bound``."""
    args = [argument for _, argument in terms]
    signs = (1,) if relation in (">=", "<") else (-1,) if relation in ("<=", ">") else (1, -1)
    sides = [linear([sign * weight for weight, _ in terms], sign * bound, args) for sign in signs]
    holds = sides[0] if len(sides) == 1 else Formula("and", sides)
    return ~holds if relation in ("<", ">", "!=") else holds


# sympy's connectives: the number of arguments that each needs, if it is fixed, and its meaning.
CONNECTIVES: dict[str, tuple[int | None, Callable[[Sequence[Formula]], Formula]]] = {
    "And": (None, lambda args: Formula("and", args)),
    "Or": (None, lambda args: Formula("or", args)),
    "Xor": (None, lambda args: Formula("xor", args)),
    "Nand": (None, lambda args: ~Formula("and", args)),
    "Nor": (None, lambda args: ~Formula("or", args)),
    "Xnor": (None, lambda args: ~Formula("xor", args)),
    "Not": (1, lambda args: ~args[0]),
    "Implies": (2, lambda args: Formula("or", (~args[0], args[1]))),
    "Equivalent": (None, lambda args: Formula("or", (Formula("and", args), ~Formula("or", args)))),
    "Exclusive": (None, lambda args: linear([-1] * len(args), -1, args)),
    "ITE": (3, lambda args: Formula("or", (Formula("and", args[:2]), Formula("and", (~args[0], args[2]))))),
}
