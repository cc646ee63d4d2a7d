"""Shrinking a formula by letting variables that it treats alike vote in blocs.

Variables that stand in the same operations with the same weights form a *class*, and the formula depends only on how
many of them are 1. Blocs of 1, 1, 2, 4, ... members can make every such count, as in the bounded knapsack problem. So
the function of the blocs has all the behaviour of the whole, on a logarithmic number of variables. Its first bloc is a
single member, and the others make every count of the rest. So that bloc compares with other variables as a member does.

A class may also be widened to the variables whose weights are *proportional* in all operations. Each then holds some
shares of the class, and the blocs make every total of shares, even those that no set of members has. That is a
relaxation: weights that are right for the blocs are right for the members, but a refutation proves nothing.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import gcd

from thelma_sym._backend.formula import Formula, variable
from thelma_sym._backend.tables import Point


class Blocs:
    """A formula on blocs. With ``weights``, the classes are split so as to be those of that weighted sum too.

    Blocs that would not spare a quarter of the variables are not formed, and then each variable is a bloc.
    """

    def __init__(
        self, formula: Formula, names: Sequence[str], weights: Sequence[int] = (), proportional: bool = False
    ) -> None:
        top = Formula("and", (formula,))  # so that a lone literal stands in an operation too
        # For each variable, its total weight at each place where it stands.
        uses: defaultdict[str, Counter[object]] = defaultdict(Counter)
        for node in top.nodes():
            for weight, _, name, use in _terms(node):
                if name is not None:
                    uses[name][use] += weight
        for name, weight in zip(names, weights):
            uses[name]["the weighted sum"] = weight
        #: For each variable, its shares of its class.
        self.shares = [(gcd(*uses[name].values()) or 1) if proportional else 1 for name in names]
        classes: dict[tuple[tuple[object, int], ...], list[int]] = {}
        for i, (name, shares) in enumerate(zip(names, self.shares)):
            classes.setdefault(tuple([(use, total // shares) for use, total in uses[name].items()]), []).append(i)
        #: The members of each class.
        self.classes = list(classes.values())
        totals = [self._reduce_shares(members) for members in self.classes]
        #: Whether every point of the blocs stands for a point of the formula.
        self.is_exact = max(self.shares, default=1) == 1
        sizes = [_bloc_sizes(total) for total in totals]
        if self.is_exact and 4 * sum(map(len, sizes)) > 3 * len(names):
            self.classes, sizes = [[i] for i in range(len(names))], [[1]] * len(names)
        #: For each bloc: its shares, its class, and the first bloc of that class.
        self.sizes = [size for blocs in sizes for size in blocs]
        self.class_of = [index for index, blocs in enumerate(sizes) for _ in blocs]
        first = {index: bloc for bloc, index in reversed(list(enumerate(self.class_of)))}
        self.leaders = [first[index] for index in self.class_of]
        self.formula, self.names = formula, tuple(names)
        if len(self.classes) < len(names):
            self.names = tuple(f"b{bloc}" for bloc in range(len(self.sizes)))
            self.formula = self._rewritten(top, names, uses)

    def _reduce_shares(self, members: list[int]) -> int:
        """Divide the shares of a class by their common factor, and return their total."""
        divisor = gcd(*[self.shares[i] for i in members])
        for i in members:
            self.shares[i] //= divisor
        return sum([self.shares[i] for i in members])

    def _rewritten(self, top: Formula, names: Sequence[str], uses: dict[str, Counter[object]]) -> Formula:
        """The formula in which the first member of each class gives way to the blocs, and the other members go."""
        blocs: defaultdict[str, list[tuple[Formula, int]]] = defaultdict(list)
        for name, size, index in zip(self.names, self.sizes, self.class_of):
            blocs[names[self.classes[index][0]]].append((variable(name), size))
        shares = dict(zip(names, self.shares))
        rewritten: dict[Formula, Formula] = {}
        for node in top.nodes():
            terms = []
            for weight, argument, member, use in _terms(node):
                if member is None:
                    terms.append((weight, rewritten[argument]))
                elif total := uses[member].pop(use, 0):
                    unit, is_negated = total // shares[member], argument.op == "not"
                    terms += [(unit * size, ~bloc if is_negated else bloc) for bloc, size in blocs.get(member, ())]
            args = [argument for weight, argument in terms if node.op != "xor" or weight % 2]
            data = (tuple(weight for weight, _ in terms), node.data[1]) if node.op == "linear" else node.data
            rewritten[node] = Formula(node.op, args, data)
        return rewritten[top]

    def bloc_weights(self, weights: Sequence[int]) -> list[int]:
        """The weight of each bloc, from weights of the variables that are in proportion to their shares."""
        firsts = [self.classes[index][0] for index in self.class_of]
        return [weights[i] // self.shares[i] * size for i, size in zip(firsts, self.sizes)]

    def member_values(self, values: Sequence[int]) -> list[int]:
        """For each variable, its shares times the value that belongs to the first bloc of its class."""
        found = [0] * len(self.shares)
        for members, leader in zip(self.classes, dict.fromkeys(self.leaders)):
            for i in members:
                found[i] = values[leader] * self.shares[i]
        return found

    def member_point(self, point: Sequence[int]) -> Point:
        """The point in which each member votes with its bloc. The blocs must be exact."""
        votes = [vote for vote, size in zip(point, self.sizes) for _ in range(size)]
        vote_of = dict(zip([i for members in self.classes for i in members], votes))
        return tuple(map(vote_of.__getitem__, range(len(votes))))


def _bloc_sizes(total: int) -> list[int]:
    """One single member, and blocs that make every count of the others.

    >>> _bloc_sizes(1), _bloc_sizes(20)
    ([1], [1, 1, 2, 4, 8, 4])
    """
    sizes = [1] + [1 << k for k in range(total.bit_length() - 1)]
    return [*sizes, total - sum(sizes)] if total > sum(sizes) else sizes


def _terms(node: Formula) -> Iterator[tuple[int, Formula, str | None, object]]:
    """Each argument of an operation with its weight; for a literal, its variable's name; and where it stands.

    A negated variable is a literal, and so no operation. Only a table tells its arguments apart by position.
    """
    if node.op == "not" and node.args[0].op == "var":
        return
    for position, argument in enumerate(node.args):
        inner = argument.args[0] if argument.op == "not" else argument
        weight = node.data[0][position] if node.op == "linear" else 1
        use = node, argument.op, position if node.op == "table" else None
        yield weight, argument, inner.data if inner.op == "var" else None, use
