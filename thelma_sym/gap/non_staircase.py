"""The weights that Thelma 1.3 gives a kernel that is no staircase. These are its quirks, and no method to be followed.

The words are those of :mod:`thelma_sym.tolerance.method`. Thelma *scans* the codes from each anchor for a block and
runs, keeps the anchor with the largest find, and tries five routes to the costs of the places. *Layer* p has the codes
whose highest bit is p. A route passes to the next by returning None. Where Thelma crashes, a route raises IndexError.
Nothing here is known to be right, so the caller checks the element.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from thelma_sym._backend import points, tables
from thelma_sym.tolerance.method import structure_from_costs

#: The costs of the places, and the code whose cost is the budget.
_Costs: TypeAlias = tuple[list[int], int]
#: Trying every anchor is quadratic, and takes a tenth of a second on so many points. Past that, they are sifted.
ALL_ANCHORS = 1 << 10


class _Scan(NamedTuple):
    """The number of codes found, the m of the block, the lengths of the runs, and the last code of each layer."""

    size: int
    m: int
    runs: list[int]
    ends: list[int]


def proposed_structure(kernel: np.ndarray) -> tuple[tuple[int, ...], int, bool]:
    """Thelma's weights and threshold for the rows of a matrix, and whether they are only the start of a perceptron."""
    size, n = kernel.shape
    ones, views = kernel.sum(axis=0, dtype=int), []
    orders = np.argsort(np.where(kernel, ones - size, -ones), axis=1, kind="stable")
    tried = slice(None) if size <= ALL_ANCHORS else _may_succeed(kernel, orders)
    for anchor, order, place_values in zip(kernel[tried], orders[tried], 1 << np.argsort(orders[tried], axis=1)):
        codes = np.sort((kernel ^ anchor) @ place_values).tolist()
        views.append((_scan(codes, n, n), anchor, order, codes))
    scan, anchor, order, codes = max(views, key=lambda view: view[0].size)

    m, layers = scan.m, _layers(codes, scan.m, n)
    found = (
        _equal_staircases(scan, layers, codes, n)
        or _nested_blocks(scan, layers, codes, n)
        or _search(scan, layers, codes, n)
    )
    costs, code = found or ([*(1 << place for place in range(m)), *[(1 << m) - m] * (n - m)], layers[0][-1])
    if len(costs) != n:
        raise IndexError
    return *structure_from_costs(anchor.tolist(), order.tolist(), costs, _cost(costs, code)), found is None


def first_anchor(kernel: np.ndarray) -> np.ndarray:
    """The first point that has a commonest value of each variable. A threshold set is closed towards it."""
    excess = 2 * kernel.sum(axis=0, dtype=int) - len(kernel)
    return kernel[((kernel == (excess > 0)) | (excess == 0)).all(axis=1).argmax()]


def _may_succeed(kernel: np.ndarray, orders: np.ndarray) -> np.ndarray:
    """Which anchors can lead to a right element. If another one wins, Thelma crashes or is wrong.

    An element from costs is closed towards its anchor. Only the perceptron can leave another, and it needs an m of at
    most 3 and a run in each place but the last.
    """
    rows, strides = points.to_rows(kernel), 1 << (kernel.shape[1] - 1 - orders)
    blocks = rows[:, None] ^ (strides[:, :4] @ points.from_rows(np.arange(16), 4).T)
    neighbours, varying = np.isin(rows[:, None] ^ strides, rows).sum(axis=1), np.ptp(kernel, axis=0).sum()
    may_be_trained = ~np.isin(blocks, rows).all(axis=1) & (neighbours + 1 >= varying)
    return may_be_trained | (kernel == first_anchor(kernel)).all(axis=1)


def _scan(codes: list[int], k: int, n: int) -> _Scan:
    """The block and the runs at the start of a list of codes, of which only the low k bits count."""
    residues = codes if k == n else [code % (1 << k) for code in codes]
    if k == 0 or residues[0] != 0:
        raise IndexError
    m = 0
    while m < k - 1 and residues[1 << m : 2 << m] == list(range(1 << m, 2 << m)):
        m += 1
    if m == 0:
        return _Scan(1, 0, [], [])
    if residues[-1] == 0:
        raise IndexError
    top, cursor = residues[-1].bit_length() - 1, 1 << m

    def run_at(place: int, longest: int) -> int:
        following = residues[cursor : cursor + longest]
        return next((q for q, residue in enumerate(following) if residue != (1 << place) + q), len(following))

    runs: list[int] = []
    ends = []
    for place in range(m, top):
        if not (run := run_at(place, min(1 << place, runs[-1] + 1) if runs else 1 << place)):
            return _Scan(cursor, m, [], [])
        cursor = _position(codes, 2 << place, cursor + run) if k == n else cursor + run
        runs.append(run)
        ends.append(codes[cursor - 1])
    last = max(m, top)
    cursor = _position(codes, 1 << top, cursor) if k == n and last == top else cursor
    runs.append(run := run_at(last, 1 << last))
    if cursor + run == len(codes):
        ends.append(codes[-1])
    elif run == 1 << last:
        raise IndexError
    return _Scan((1 << m) + sum(runs), m, runs, ends)


def _layers(codes: list[int], m: int, n: int) -> list[list[int]]:
    """The layers from m on. One whose successor lacks its first code takes all the codes that are left."""
    stops = [_position(codes, 2 << place, len(codes)) for place in range(m, n)]
    return [codes[start:stop] for start, stop in pairwise([1 << m, *stops])]


def _equal_staircases(scan: _Scan, layers: list[list[int]], codes: list[int], n: int) -> _Costs | None:
    """The route for layers that are staircases of one shape, each shorter than the one before by a fixed amount."""
    m, t, inner = scan.m, len(scan.runs), []
    if 2 << m not in codes:
        return None
    for place in range(m, m + t):
        inner.append(_scan(layers[place - m], place, n))
        if (inner[-1].m, len(inner[-1].runs)) != (inner[0].m, len(inner[0].runs)):
            return None
    differences: list[int] = []
    for earlier, later in pairwise(inner):
        differences = [a - b for a, b in zip(earlier.runs, later.runs)]
        if differences.count(differences[0]) < len(differences):
            return None
    if not (first := inner[0]).ends:
        return None
    costs, gap = _base(first), m - first.m - len(first.runs) + 1
    if gap >= 1:
        costs += [_cost(costs, first.ends[-1]) + 1] * (m - first.m - 1) if gap > 1 else [sum(costs) + 1]
    for j in range(t - 1):
        costs.append(costs[-1] + differences[j])
    if n > m + t:
        costs += [_cost(costs[: first.m + 1], first.ends[0]) + costs[m] + 1] * (n - m - t)
    return costs, first.ends[0]


def _nested_blocks(scan: _Scan, layers: list[list[int]], codes: list[int], n: int) -> _Costs | None:
    """The two routes for blocks within blocks: in the one layer that there is, or alike in every layer."""
    m, t = scan.m, len(scan.runs)
    if t == 1 and (found := _chain(codes[1 << m :], m, 0, n)):
        return found
    shapes = {tuple(code % (1 << m) for code in layer) for layer in layers if layer}
    return _chain(layers[0], m, max(t - 1, 0), n) if 2 << m in codes and len(shapes) == 1 else None


def _chain(codes: list[int], m: int, extra: int, n: int) -> _Costs | None:
    """The costs for a list that is a block, then a smaller block, and so on up to a staircase."""
    blocks = [m, (scan := _scan(codes, m, n)).m]
    while len(scan.runs) == 1:
        codes = codes[1 << scan.m :]
        blocks.append((scan := _scan(codes, scan.m, n)).m)
    if scan.size != len(codes):
        return None
    end, depth, used = scan.ends[-1], len(blocks) - 1, scan.m + len(scan.runs)
    costs = _base(scan)
    if blocks[-2] >= used:
        costs += [_cost(costs, end) + 1] * (blocks[-2] - used)
        costs.append(sum(costs) + 1)
    low = _cost(costs[:used], end)
    for j in reversed(range(depth - 1)):
        if (gap := blocks[j] - blocks[j + 1]) > 1:
            costs += [low + 1 + sum(costs[place] for place in blocks[1 : depth - j])] * (gap - 1)
        costs.append(sum(costs) + 1)
    costs += [costs[-1]] * extra
    if len(costs) < n:
        costs += [low + 1 + sum(costs[place] for place in blocks[:depth])] * (n - len(costs))
    return costs, scan.ends[0]


def _search(scan: _Scan, layers: list[list[int]], codes: list[int], n: int) -> _Costs | None:
    """The route that gives the block one of a few lists of costs, and each later place what leaves room for its run."""
    m = scan.m
    if m == 0 or not scan.ends:
        raise IndexError
    for doublings in range(m if m < 4 else 2):
        head = [*[1] * (m - doublings), *(2 << j for j in range(doublings))]
        runs = (codes[bisect_left(codes, 1 << p) : bisect_left(codes, (1 << p) + (1 << m))] for p in range(m, n))
        rooms = [max((_cost(head, code) + 1 for code in run), default=0) for run in runs]
        costs = [*head, *(sum(head) + 1 - room for room in rooms)]
        affordable = tables.from_weights([-cost for cost in reversed(costs)], -sum(head))
        if rooms == sorted(rooms, reverse=True) and rooms[0] <= m and affordable == tables.from_rows(codes, n):
            return costs, layers[0][-1]
    if m >= 4:
        raise IndexError
    return None


def _base(scan: _Scan) -> list[int]:
    """The costs of the places of a staircase within a layer."""
    costs = [1 << place for place in range(scan.m + (2 if len(scan.ends) == 1 else 1))]
    for earlier, later in pairwise(scan.ends):
        costs.append(_cost(costs, earlier) - _cost(costs, later))
    return costs


def _cost(costs: Sequence[int], code: int) -> int:
    return sum(cost for place, cost in enumerate(costs) if (code >> place) & 1)


def _position(codes: list[int], code: int, otherwise: int) -> int:
    index = bisect_left(codes, code)
    return index if codes[index : index + 1] == [code] else otherwise
