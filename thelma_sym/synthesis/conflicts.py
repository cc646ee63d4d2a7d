"""The proof that a network under OR, or under AND, needs so many hidden elements."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from thelma_sym._backend import tables
from thelma_sym._backend.numbers import natural
from thelma_sym._backend.tables import Point
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, FunctionLike, as_function, as_partial
from thelma_sym.core.display import MAX_REPR, Displayed, latex_name, latex_table, shortened, text_table
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.trades import crossing
from thelma_sym.synthesis import exhaustive
from thelma_sym.synthesis.budget import Budget
from thelma_sym.synthesis.colouring import Colouring
from thelma_sym.synthesis.grids import has_table
from thelma_sym.synthesis.trades import Trades

#: The value of the points that the hidden elements have to share out.
DECISIVE = {"or": 1, "and": 0}


def facing(obstruction: Obstruction, output: str) -> Obstruction:
    """The obstruction as it is under OR, and with its sides exchanged under AND."""
    if DECISIVE[output]:
        return obstruction
    return Obstruction.from_counts(dict(obstruction.false_points), dict(obstruction.true_points), obstruction.names)


@dataclass(frozen=True, repr=False)
class Conflicts(Displayed):
    """Points that fewer than ``bound`` hidden elements cannot share out: true points under OR, false ones under AND.

    No element can take all the points on one side of an obstruction. The obstructions are those ``listed``, and the
    exchanges of variables between two points, which are read off the truth table. With just ``bound`` points, every two
    conflict. Variables of the function that are not among ``names`` are 0 throughout.

    >>> proof = Conflicts("or", 2, ["01", "10"], names="a b")
    >>> proof.verify("a ^ b"), [o.false_points for o in proof.obstructions("a ^ b")]
    (True, [mappingproxy({(0, 0): 1, (1, 1): 1})])
    """

    output: str
    bound: int
    points: tuple[Point, ...]
    listed: tuple[Obstruction, ...] = ()
    names: Names = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if not isinstance(self.output, str) or self.output not in DECISIVE:
            raise InputError(f"output must be 'or' or 'and', not {brief(self.output)}")
        matrix = inputs.point_matrix(self.points, "points")
        width = matrix.shape[1] if len(matrix) or self.names is None else None
        if not isinstance(self.listed, (tuple, list)) or not all(isinstance(o, Obstruction) for o in self.listed):
            raise InputError(f"listed must be a list of obstructions, not {brief(self.listed)}")
        object.__setattr__(self, "bound", natural(self.bound, "bound"))
        object.__setattr__(self, "points", tuple(map(tuple, matrix.tolist())))
        object.__setattr__(self, "listed", tuple(self.listed))
        object.__setattr__(self, "names", naming.checked_names(self.names, width))

    @property
    def is_pairwise(self) -> bool:
        """Whether the claim is that every two of the points conflict."""
        return len(self.points) == self.bound

    def obstructions(self, f: FunctionLike) -> Iterator[Obstruction]:
        """All the obstructions of the proof, lazily: those listed, and one for each pair that has an exchange in f."""
        yield from self.listed
        n = len(self.names)
        for i, masks in enumerate(self._exchanges(self._restricted(f))):
            for j in masks.nonzero()[0].tolist():
                exchanged = [place for place, bit in enumerate(tables.point_of(int(masks[j]), n)) if bit]
                yield facing(crossing(self.points[j], self.points[i], exchanged, self.names), self.output)

    def verify(self, f: FunctionLike) -> bool:
        """Whether every network for ``f`` under this gate has at least ``bound`` hidden elements.

        A pairwise proof takes only look-ups and additions. For any other, all ways to share the points out are
        tried: up to 6 inputs among all threshold functions, and beyond that by a SAT solver, against the obstructions.
        """
        f, place = self._restricted(f), {point: i for i, point in enumerate(self.points)}
        if len(place) < len(self.points) or any(f(point) != DECISIVE[self.output] for point in place):
            return False
        if len(place) < self.bound or not all(o.names == self.names and o.verify(f) for o in self.listed):
            return False
        sides = (facing(obstruction, self.output).true_points for obstruction in self.listed)
        groups = {tuple(sorted(place[p] for p in side)) for side in sides if all(p in place for p in side)}
        if not self.is_pairwise and self.bound > 1 and f.arity <= exhaustive.MAX_INPUTS:
            needed, barred = (
                sum(1 << tables.row_of(point) for point in place),
                as_partial(f).masks[DECISIVE[self.output]],
            )
            return exhaustive.cover(needed, exhaustive.largest_sets(needed, barred), self.bound - 1) is None
        if self.is_pairwise:
            open_pairs = ((j, i) for i, masks in enumerate(self._exchanges(f)) for j in np.flatnonzero(masks == 0))
            return all(pair in groups for pair in open_pairs)
        groups |= {(j, i) for i, masks in enumerate(self._exchanges(f)) for j in masks.nonzero()[0].tolist()}
        return self.bound < 2 or not _can_be_coloured(len(place), groups, self.bound - 1)

    def _restricted(self, f: FunctionLike) -> Function:
        """f on just the variables of the proof, in their order and under their names."""
        f = as_function(f)
        names = naming.matched(self.names, f.names)
        if isinstance(f, BooleanFunction) and set(names) <= set(f.names):
            others = dict.fromkeys(set(f.names).difference(names), 0)
            f = (f.substitute(others) if others else f).over(names)
            return f if names == self.names else f.rename(self.names)
        if names != f.names:
            raise InputError(f"the variables {brief(names)} are not those of the function, {brief(f.names)}")
        return f

    def _exchanges(self, f: Function) -> Iterator[np.ndarray]:
        """For each point, and each earlier one, the mask of an exchange that changes the value of both, or 0."""
        if len(self.points) < 2 or not has_table(f):
            return (np.zeros(i, int) for i in range(len(self.points)))
        trades = Trades(as_partial(f).masks[DECISIVE[self.output]], f.arity)
        rows = np.array([tables.row_of(point) for point in self.points])
        return (trades.masks(row, rows[:i])[0] for i, row in enumerate(rows.tolist()))

    def _claim(self) -> str:
        points = f"these {len(self.points)} {'true' if DECISIVE[self.output] else 'false'} points"
        if self.bound < 2:
            return f"Under {self.output.upper()}, at least {self.bound}: any such point needs an element."
        reason = (
            f"no two of {points} can share one" if self.is_pairwise else f"{self.bound - 1} cannot share out {points}"
        )
        return f"Under {self.output.upper()}, at least {self.bound} elements: {reason}."

    def __str__(self) -> str:
        rows = shortened([list(map(str, point)) for point in self.points], ["..."])
        return f"{self._claim()}\n{text_table(self.names, rows)}" if rows else self._claim()

    def __repr__(self) -> str:
        points = ["".join(map(str, point)) for point in self.points[:MAX_REPR]]
        listed = f", {list(self.listed[:MAX_REPR])!r}" if self.listed else ""
        names = "" if points and self.names == naming.default_names(len(self.names)) else f", names={self.names!r}"
        text = f"Conflicts({self.output!r}, {self.bound}, {points!r}{listed}{names})"
        if len(text) < MAX_REPR and "<Obstruction of" not in text:
            return text
        return f"<Conflicts of {len(self.points)} points: at least {self.bound} elements under {self.output.upper()}>"

    def _latex(self, printer: Any = None) -> str:
        header = shortened([latex_name(name) for name in self.names], r"\cdots", 16)
        rows = [shortened(list(map(str, point)), r"\cdots", 16) for point in self.points]
        table = rf" \\ {latex_table(header, rows)}" if rows and header else ""
        return rf"\begin{{array}}{{l}} \text{{{self._claim()}}}{table} \end{{array}}"


def _can_be_coloured(size: int, groups: set[tuple[int, ...]], k: int) -> bool:
    apart = 1
    while apart < size and all((j, apart) in groups for j in range(apart)):
        apart += 1
    colouring = Colouring(k, range(apart), Budget())
    for point in range(size):
        colouring.add_point(point)
    colouring.forbid(sorted(groups))
    while (verdict := colouring.solve()) is None:
        pass
    return verdict
