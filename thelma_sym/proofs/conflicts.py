"""The proof that a network under OR, or under AND, needs so many hidden elements.

Under OR each true point needs an element that fires on it and on no false point, and no such element takes all the true
points of an obstruction. So the elements colour the true points, and no colour holds a whole *group*: the true side of
an obstruction. Under AND the same goes for the false points. A proof lists some points, and shows in one of three ways
that fewer colours are too few:

- every two of the points are a group;
- by a tree of prices, which :mod:`thelma_sym.proofs.conflicts_tree` checks;
- by the lemmas of a SAT solver, which :mod:`thelma_sym.proofs.clauses` checks.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.numbers import natural
from thelma_sym._backend.points import digits, to_tuples
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, FunctionLike, as_function, in_order_of
from thelma_sym.core.display import MAX_REPR, counted, rebuilding
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.core.proof import Proof
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.clauses import colouring_clauses, is_refutation
from thelma_sym.proofs.conflicts_tree import Tree, free_sets, refutes_cover
from thelma_sym.proofs.obstruction import Obstruction

#: For each gate, the value of the points that its hidden elements have to share out.
DECISIVE = {"or": 1, "and": 0}
#: A proof need not list the exchanges between two of its points if they can be read off a table of so many inputs.
#: The limit is lower unless the proof is pairwise, since a pair that has no exchange takes a pass over the whole table.
UNLISTED_INPUTS, UNLISTED_PAIRWISE_INPUTS = 12, 22


@dataclass(frozen=True, repr=False)
class Conflicts(Tabulated, Proof):
    """Points that fewer than ``bound`` hidden elements cannot share out: true points under OR, false ones under AND.

    No element can take all the points on one side of an obstruction. The obstructions are those ``listed``, and the
    exchanges of variables between two points, which are read off the truth table. With just ``bound`` points, every two
    conflict. With more, a ``tree`` or the ``lemmas`` show that they cannot be shared out. Variables of the function
    that are not among ``names`` are 0 throughout.

    >>> proof = Conflicts("or", 2, ["01", "10"], names="a b")
    >>> proof.verify("a ^ b"), [o.false_points for o in proof.obstructions("a ^ b")]
    (True, [mappingproxy({(0, 0): 1, (1, 1): 1})])
    """

    output: str
    bound: int
    points: tuple[Point, ...]
    listed: tuple[Obstruction, ...] = ()
    names: Names = None  # type: ignore[assignment]
    tree: Tree = None
    lemmas: tuple[tuple[int, ...], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.output, str) or self.output not in DECISIVE:
            raise InputError(f"output must be 'or' or 'and', not {brief(self.output)}")
        matrix = inputs.point_matrix(self.points, "points")
        width = matrix.shape[1] if len(matrix) or self.names is None else None
        if not isinstance(self.listed, (tuple, list)) or not all(isinstance(o, Obstruction) for o in self.listed):
            raise InputError(f"listed must be a list of obstructions, not {brief(self.listed)}")
        try:
            tree, lemmas = _checked_tree(self.tree), tuple(map(_integers, self.lemmas))
        except (TypeError, ValueError, RecursionError):
            raise InputError("a tree is (prices, point, branches) and a lemma is a list, all of integers") from None
        vars(self).update(bound=natural(self.bound, "bound"), points=to_tuples(matrix), listed=tuple(self.listed))
        vars(self).update(names=naming.checked_names(self.names, width), tree=tree, lemmas=lemmas)

    @property
    def is_pairwise(self) -> bool:
        """Whether the claim is that every two of the points conflict."""
        return len(self.points) == self.bound

    @property
    def statement(self) -> str:
        return f"a network under {self.output.upper()} needs at least {counted(self.bound, 'hidden element')}"

    def obstructions(self, f: FunctionLike) -> Iterator[Obstruction]:
        """All the obstructions of the proof, lazily: those listed, and those of the exchanges that are not."""
        yield from self.listed
        for point, masks in zip(self.points, self._exchanges(self._restricted(f))):
            for other, mask in zip(self.points, masks.tolist()):
                if mask:
                    results = (tables.point_of(tables.row_of(p) ^ mask, len(p)) for p in (point, other))
                    sides = dict.fromkeys((point, other), 1), dict.fromkeys(results, 1)
                    yield Obstruction.from_counts(*(sides if self.output == "or" else sides[::-1]), self.names)

    def verify(self, f: FunctionLike) -> bool:
        """Whether this proves that every network for ``f`` under this gate has at least ``bound`` hidden elements."""
        return self._holds_for(self._restricted(f))

    def _holds_for(self, f: Function) -> bool:
        if not self._has_true_premises(f):
            return False
        groups, size = self._listed_groups(), len(self.points)
        if self.is_pairwise or self.bound < 2:
            unexplained = ((j, i) for i, masks in enumerate(self._exchanges(f)) for j in np.flatnonzero(masks == 0))
            return self.bound < 2 or all(pair in groups for pair in unexplained)
        groups |= {(j, i) for i, masks in enumerate(self._exchanges(f)) for j in np.flatnonzero(masks).tolist()}
        if self.tree is not None:
            return refutes_cover(self.tree, (1 << size) - 1, free_sets(size, sorted(groups)), self.bound - 1)
        return is_refutation(colouring_clauses(size, sorted(groups), self.bound - 1), self.lemmas)

    def _has_true_premises(self, f: Function) -> bool:
        """Whether there are enough distinct points of the right value, and the listed obstructions hold."""
        if not len(set(self.points)) == len(self.points) >= self.bound:
            return False
        are_decisive = all(f(point) == DECISIVE[self.output] for point in self.points)
        return are_decisive and all(o.names == self.names and o.verify(f) for o in self.listed)

    def _listed_groups(self) -> set[tuple[int, ...]]:
        """The groups that the listed obstructions give, as the ascending positions of their points."""
        position = {point: i for i, point in enumerate(self.points)}
        sides = (o.true_points if self.output == "or" else o.false_points for o in self.listed)
        return {tuple(sorted(map(position.__getitem__, side))) for side in sides if side.keys() <= position.keys()}

    def _restricted(self, f: FunctionLike) -> Function:
        """f on just the variables of the proof, in their order and under their names."""
        f = as_function(f)
        if isinstance(f, BooleanFunction) and f.arity > len(self.names):
            own = {f.names[i] for i in naming.places(self.names, f.names, subset=True)}
            f = f.substitute({name: 0 for name in f.names if name not in own})
        f = in_order_of(f, self.names)
        return f if f.names == self.names else f.rename(self.names)

    def _exchanges(self, f: Function) -> Iterator[np.ndarray]:
        """For each point and each earlier one, the mask of an exchange that need not be listed, or else 0."""
        if len(self.points) < 2 or f.arity > (UNLISTED_PAIRWISE_INPUTS if self.is_pairwise else UNLISTED_INPUTS):
            return (np.zeros(i, int) for i in range(len(self.points)))
        return exchanges(self.points, f.masks[DECISIVE[self.output]])

    def _sentences(self) -> tuple[list[str], list[str]]:
        points = f"these {len(self.points)} {'true' if DECISIVE[self.output] else 'false'} points"
        claim = f"Under {self.output.upper()}, at least {self.bound}"
        if self.bound < 2:
            return [f"{claim}: any such point needs an element."], []
        if self.is_pairwise:
            return [f"{claim} elements: no two of {points} can share one."], []
        return [f"{claim} elements: {self.bound - 1} cannot share out {points}."], []

    def _entry_count(self) -> int:
        return len(self.points)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        return list(map(style.name, self.names)), "r" * len(self.names)

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        return (list(map(str, self.points[index])) for index in indices)

    def __repr__(self) -> str:
        points = list(map(digits, self.points[:MAX_REPR]))
        listed = f", {list(self.listed[:MAX_REPR])!r}" if self.listed else ""
        names = "" if points and naming.is_unnamed(self.names) else f", names={self.names!r}"
        reason = f", tree={self.tree}" if self.tree else f", lemmas={self.lemmas[:MAX_REPR]}" if self.lemmas else ""
        summary = f"Conflicts of {len(self.points)} points: at least {self.bound} elements under {self.output.upper()}"
        return rebuilding(f"Conflicts({self.output!r}, {self.bound}, {points!r}{listed}{names}{reason})", summary)


def exchanges(points: Sequence[Point], opposite: int) -> Iterator[np.ndarray]:
    """For each point and each earlier one: variables whose exchange moves both into the table ``opposite``, or 0.

    The variables are the bits of a mask. Exchanging them keeps the sum of the two points, so this is an obstruction.
    """
    n = len(points[0])
    is_opposite = tables.to_array(opposite, 1 << n).view(bool)
    rows, all_masks = np.array(list(map(tables.row_of, points)), np.int32), np.arange(1, 1 << n, dtype=np.int32)
    all_masks = all_masks[np.bitwise_count(all_masks).argsort(kind="stable")]  # few variables are likeliest to do
    for i, row in enumerate(rows):
        found, start = np.zeros(i, np.int32), 0
        while start < len(all_masks) and len(unsettled := np.flatnonzero(found == 0)):
            masks = all_masks[start : start + n + (1 << 16) // len(unsettled) // n]
            start += len(masks)
            masks, others = masks[is_opposite[row ^ masks], None], rows[unsettled]
            works = is_opposite[others ^ masks] & ((masks & ~(others ^ row)) == 0)
            found[unsettled] = (masks * works).max(axis=0, initial=0)
        yield found


def _integers(values: Any) -> tuple[int, ...]:
    if not all(type(value) is int for value in values):
        raise TypeError
    return tuple(values)


def _checked_tree(tree: Any) -> Tree:
    if tree is None:
        return None
    prices, point, branches = tree
    checked = tuple((_integers(taken), _checked_tree(subtree)) for taken, subtree in branches)
    return _integers(prices), _integers([point])[0], checked
