"""The enumerator: every self-dual threshold function of n + 1 inputs, up to negation and permutation, with weights.

Each class has one member with descending weights w0 >= w1 >= ... >= wn >= 0, and that member is fixed by its half with
x0 = 0, a threshold function of n inputs with ``2*T - 1 = w0 + w1 + ... + wn`` (Muroga, Tsuboi and Baugh 1970).

The search is a binary tree. A node has decided some points of that half. Its children make one more point true and
false, together with all that follows in the shift order. Each node solves its linear program from its parent's basis,
so one child usually needs no pivot and the other a few. A node whose program is refuted is dropped with its whole
branch. A node that has decided every point is a class, and its weights are checked on every point, in integers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from thelma_sym._backend import points
from thelma_sym._backend.lp.batched import solve_in_step

#: Nodes that are solved in step: enough to repay numpy's overhead, and few enough for their arrays to stay in cache.
NODES_IN_STEP = 1024


class Nodes(NamedTuple):
    """Nodes of the tree: which rows of the program each has chosen, and its basis as a frame."""

    chosen: np.ndarray
    frames: np.ndarray

    @property
    def size(self) -> int:
        return len(self.chosen)

    def select(self, indices: np.ndarray) -> Nodes:
        return Nodes(self.chosen.take(indices, axis=0), self.frames.take(indices, axis=2))

    def joined(self, other: Nodes) -> Nodes:
        return Nodes(np.concatenate((self.chosen, other.chosen)), np.concatenate((self.frames, other.frames), axis=2))


class Tree:
    """The search for n inputs. The unknowns of its programs are w1, ..., wn and T."""

    def __init__(self, n: int) -> None:
        cube = points.from_rows(np.arange(1 << n), n).astype(np.int32)
        signs = np.column_stack((np.full(len(cube), -1, np.int32), 2 * cube - 1))
        # One point lies above another in the shift order if none of its prefix sums is smaller. A point without a
        # positive prefix sum lies below its own complement, so it is always false. The other points are free.
        prefixes = signs.cumsum(axis=1)
        is_free = prefixes.max(axis=1) > 0
        highest_false = np.where(is_free, -np.inf, prefixes.sum(axis=1)).argmax()
        free = np.flatnonzero(is_free)
        # Branch first on the points that decide many others, whichever value they get.
        reach = _implications(prefixes[free]).sum(axis=1).reshape(2, -1)
        free = free[np.argsort(-reach[0] * reach[1], kind="stable")]

        self.free_count = len(free)
        #: The free points and then the others, as -1 and 1, with x0 first.
        self.signs = np.concatenate((signs[free], signs[~is_free])).astype(np.int16)
        #: The weights w0, ..., wn in terms of the unknowns and a last entry of 1.
        self.to_weights = np.eye(n + 1, n + 2, -1, np.int32)
        self.to_weights[0] = [*[-1] * n, 2, -1]
        true_rows = np.column_stack((cube, np.tile(np.array([-1, 0], np.int32), (len(cube), 1))))  # w.x - T >= 0
        false_rows = -true_rows - np.eye(n + 2, dtype=np.int32)[-1]  # T - w.x - 1 >= 0
        descending_rows = -np.diff(self.to_weights, axis=0, append=np.int32(0))
        #: That each free point is true; that each is false; and the rows that every node has chosen.
        self.rows = np.vstack((true_rows[free], false_rows[free], false_rows[highest_false], descending_rows))
        #: For each row of a free point, the rows that follow from it.
        self.implied = np.pad(_implications(prefixes[free]), ((0, 0), (0, n + 2)))
        #: Nearly the sum of the weights. Slightly unequal costs avoid ties between edges.
        self.cost = (64 + np.arange(n + 1, dtype=np.int32) ** 2) @ self.to_weights[:, :-1]

        # The first basis is that of the descending rows. Edge i raises w0, ..., wi by 2; the vertex has T = 1/2.
        frame = np.zeros((n + 2, n + 2), np.int32)
        frame[:-1, :n], frame[:-1, n], frame[-1, n:] = 2 * np.tri(n + 1, n, -1), np.arange(1, n + 2), (1, 2)
        self.root = Nodes(np.arange(len(self.rows))[None] >= 2 * len(free), frame[:, :, None])

    def classes(self, nodes: Nodes) -> tuple[np.ndarray, np.ndarray]:
        """The weights and the characteristic vectors of all classes below these nodes, one row a class."""
        weights, vectors = zip(*map(self._confirmed, self._leaves(nodes)))
        return np.concatenate(weights), np.concatenate(vectors)

    def split(self, nodes: Nodes, count: int) -> Nodes:
        """About ``count`` nodes, or more, that have the same classes below them. Which they are rests on no rounding.

        The nodes with the most open points branch first, which keeps the subtrees of a similar size.
        """
        nodes = self._feasible(nodes)
        while nodes.size < count and (open_counts := self._is_open(nodes).sum(axis=1)).any():
            is_large = 8 * open_counts > 7 * open_counts.max()
            first, second = self._children(nodes.select(np.flatnonzero(is_large)))
            nodes = nodes.select(np.flatnonzero(~is_large)).joined(self._feasible(first.joined(second)))
        return nodes.select(points.keys(nodes.chosen.view(np.uint8)).argsort())

    def _leaves(self, nodes: Nodes) -> Iterator[Nodes]:
        """The nodes that have decided every point, depth first, so that few nodes wait at any time."""
        waiting = [nodes]
        while waiting:
            nodes = waiting.pop()
            while waiting and nodes.size + waiting[-1].size <= NODES_IN_STEP:
                nodes = nodes.joined(waiting.pop())
            nodes = self._feasible(nodes)
            is_inner = self._is_open(nodes).any(axis=1)
            yield nodes.select(np.flatnonzero(~is_inner))
            if is_inner.any():
                first, second = self._children(nodes.select(np.flatnonzero(is_inner)))
                waiting += [first.joined(second)] if first.size <= NODES_IN_STEP else [first, second]

    def _feasible(self, nodes: Nodes) -> Nodes:
        solved, frames = solve_in_step(self.rows, nodes.chosen, nodes.frames, self.cost)
        return Nodes(nodes.chosen.take(solved, axis=0), frames)

    def _is_open(self, nodes: Nodes) -> np.ndarray:
        count = self.free_count
        return nodes.chosen[:, :count] == nodes.chosen[:, count : 2 * count]

    def _children(self, nodes: Nodes) -> tuple[Nodes, Nodes]:
        point = self._is_open(nodes).argmax(axis=1)
        true, false = self.implied.take(point, axis=0), self.implied.take(point + self.free_count, axis=0)
        return Nodes(nodes.chosen | true, nodes.frames), Nodes(nodes.chosen | false, nodes.frames)

    def _confirmed(self, leaves: Nodes) -> tuple[np.ndarray, np.ndarray]:
        """The integer weights at the leaves, checked on every point, and the Chow parameters."""
        weights = self.to_weights @ leaves.frames[-1]
        weights //= np.gcd.reduce(weights, axis=0).clip(min=1)
        values = np.full((leaves.size, len(self.signs)), -1, np.int16)
        values[:, : self.free_count] += 2 * leaves.chosen[:, : self.free_count].view(np.int8)
        sums = np.einsum("vb,vp->bp", weights.astype(np.int16), np.ascontiguousarray(self.signs.T))
        fits = (weights >= 0).all() and (weights.sum(axis=0) < 1 << 15).all()
        if not (fits and (np.diff(weights, axis=0) <= 0).all() and (sums * values > 0).all()):
            raise ArithmeticError("the weights that the simplex method gave for a class do not realize it")
        return weights.T.astype(np.int16), np.einsum("bp,vp->bv", values, np.ascontiguousarray(self.signs.T))


@cache
def tree(n: int) -> Tree:
    """The search for n inputs, made once."""
    return Tree(n)


def _implications(prefixes: np.ndarray) -> np.ndarray:
    """For the statements that each point is true, and then that each is false, which imply which.

    In a self-dual function a point is false exactly if its complement is true, and that has the opposite prefix sums.
    """
    both = np.concatenate((prefixes, -prefixes))
    return np.asarray((both[:, None] <= both).all(axis=2))
