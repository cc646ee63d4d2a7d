"""The enumerator: every self-dual threshold function of n + 1 inputs, up to negation and permutation, with weights.

Each class has one regular member, so list the regular self-dual functions and keep those whose program has a solution
(Muroga, Tsuboi and Baugh, 1970). Nearly always the lower bounds on the single weights realize the function themselves,
which proves them least in every sense.
"""

from __future__ import annotations

import heapq
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym.census.batch import sorted_sizes
from thelma_sym.census.bounds import lower_bounds
from thelma_sym.census.regular import lowest_true, self_dual_tables
from thelma_sym.census.sweeps import sweep
from thelma_sym.realization.lookup import MAX_INPUTS, WIDTH, Catalogue

if TYPE_CHECKING:
    from concurrent.futures import Executor

_PIECE = 1024


def enumerated(n: int, executor: Executor | None = None, progress: bool = True) -> Catalogue:
    """The characteristic vectors of n inputs with their weights, found afresh."""
    candidates = list(self_dual_tables(n + 1))
    pieces = [candidates[start : start + _PIECE] for start in range(0, len(candidates), _PIECE)]
    found = sweep(partial(_realized, n), pieces, "enumerating", executor, progress)
    vectors, weights, least = map(np.concatenate, zip(*found))
    order = np.lexsort(vectors.T[::-1])
    return Catalogue(vectors[order], weights[order], least[order])


def _realized(n: int, candidates: list[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The vectors, weights and flags of those regular self-dual functions of n + 1 inputs that are threshold."""
    signs = _lowest_points(candidates, n + 1)
    feasible, bounds = lower_bounds(signs)
    signs, kept = signs[feasible], [bits for bits, keep in zip(candidates, feasible) if keep]
    sizes = np.column_stack(sorted_sizes(_words([bits & tables.full(n) for bits in kept], n), n))
    # Symmetric variables can come in any order, so the bound of the last holds for all.
    for i in reversed(range(n)):
        bounds[:, i] = np.where(sizes[:, i] == sizes[:, i + 1], bounds[:, i + 1], bounds[:, i])
    least = (np.einsum("brj,bj->br", signs, bounds) > 0).all(axis=1) & (np.diff(bounds) <= 0).all(axis=1)
    for index in np.flatnonzero(~least):
        bounds[index] = _raised(bounds[index], sizes[index], signs[index])
    vectors, weights = np.zeros((2, len(kept), WIDTH), np.uint8)
    vectors[:, : n + 1], weights[:, : n + 1] = sizes << min(7, MAX_INPUTS - n), bounds
    return vectors, weights, least


def _raised(bounds: np.ndarray, sizes: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """The weights of least sum that are equal where the sizes are, by a best-first search upwards from the bounds.

    Whatever lies above wrong weights and is right must be higher in a group that helps the worst row. This uses no
    other solver, because those read the table that is being made.
    """
    groups = (np.unique(sizes)[:, None] == sizes).astype(np.int32)
    rows = np.concatenate((signs, (np.eye(len(sizes), dtype=int) - np.eye(len(sizes), k=1, dtype=int))[:-1]))
    needed = np.arange(len(rows)) < len(signs)
    waiting, seen = [(int(bounds.sum()), tuple(bounds.tolist()))], set()
    while (slack := rows @ (weights := np.array(heapq.heappop(waiting)[1])) - needed).min() < 0:
        for higher in map(tuple, (weights + groups[groups @ rows[slack.argmin()] > 0]).tolist()):
            if higher not in seen:
                seen.add(higher)
                heapq.heappush(waiting, (sum(higher), higher))
    return weights


def _lowest_points(candidates: list[int], n: int) -> np.ndarray:
    """The lowest true points of each function in -1 and 1. The top point fills up the shorter lists."""
    words = _words([lowest_true(bits, n) for bits in candidates], n)
    owners, rows = np.unpackbits(words.view(np.uint8), axis=1, bitorder="little").nonzero()
    places = np.arange(len(rows)) - np.searchsorted(owners, owners)
    signs = np.ones((len(candidates), places.max() + 1, n), np.int32)
    signs[owners, places] = 2 * points.from_rows(rows, n).astype(np.int32) - 1
    return signs


def _words(packed: list[int], n: int) -> np.ndarray:
    return np.array([tables.to_words(bits, n) for bits in packed], "<u8").reshape(-1, max(1, 1 << n >> 6))
