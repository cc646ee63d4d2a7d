"""Remaking the shipped table of characteristic vectors: ``python -m thelma_sym.census.table [FILE]``.

The enumerator gives the classes. For each, one linear program a weight bounds that weight from below. Nearly always
those bounds realize the function themselves, which proves them least in every place.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np

from thelma_sym._backend.files import write_files
from thelma_sym._backend.lp.batched import solve_in_step
from thelma_sym.census.enumeration import NODES_IN_STEP, Tree, tree
from thelma_sym.census.parts import census_part, count_parts
from thelma_sym.core.element import ThresholdElement
from thelma_sym.realization.lookup import MAX_INPUTS, PATH, WIDTH, Catalogue
from thelma_sym.realization.weights import minimal_element

#: How much more than the others a weight costs when its own minimum is sought. A bound is used only once it is proved.
_EMPHASIS = 1 << 20


def remade(n: int) -> Catalogue:
    """The part of the table for n inputs, found afresh."""
    parts = [census_part(n, number) for number in range(count_parts(n))]
    return catalogue_of(np.vstack([part.weights for part in parts]), np.vstack([part.vectors for part in parts]))


def catalogue_of(weights: np.ndarray, vectors: np.ndarray) -> Catalogue:
    """The rows of the table for the classes that have these weights and characteristic vectors."""
    order, n = np.lexsort(vectors.T[::-1]), vectors.shape[1] - 1
    digits, best = np.zeros((2, len(order), WIDTH), np.uint8)
    digits[:, : n + 1] = (vectors[order].astype(int) << 7) >> n
    is_least = np.zeros(len(order), bool)
    for start in range(0, len(order), NODES_IN_STEP):
        rows = slice(start, start + NODES_IN_STEP)
        best[rows, : n + 1], is_least[rows] = _least_weights(tree(n), weights[order[rows]], vectors[order[rows]])
    return Catalogue(digits, best, is_least)


def _least_weights(search: Tree, weights: np.ndarray, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The best weights of each class, and whether they are least in every place."""
    values = np.sign(weights.astype(int) @ search.signs.T)
    bounds = _lower_bounds(search, values[:, : search.free_count] > 0)
    # Symmetric variables can come in any order, so only the bound of the last of them holds for each.
    for i in reversed(range(vectors.shape[1] - 1)):
        bounds[:, i] = np.where(vectors[:, i] == vectors[:, i + 1], bounds[:, i + 1], bounds[:, i])
    is_least = (np.sign(bounds @ search.signs.T) == values).all(axis=1)
    for row in np.flatnonzero(~is_least):
        known = ThresholdElement(weights[row].tolist(), int(weights[row].sum()) // 2 + 1)
        found = minimal_element(known, symmetric=True)  # it has 9 inputs, so this does not read the table
        assert isinstance(found, ThresholdElement)
        bounds[row] = found.integers[0]
    return bounds, is_least


def _lower_bounds(search: Tree, is_true: np.ndarray) -> np.ndarray:
    """For each function, given by its values at the free points, an integer lower bound on each descending weight."""
    chosen = search.root.chosen.repeat(len(is_true), axis=0)
    chosen[:, : 2 * search.free_count] = np.hstack((is_true, ~is_true))
    bounds = np.zeros((len(chosen), len(search.to_weights)), int)
    is_known = np.zeros(bounds.shape, bool)
    for i in reversed(range(bounds.shape[1])):
        if not len(unknown := np.flatnonzero(~is_known[:, i])):
            continue
        cost = search.cost + _EMPHASIS * search.to_weights[i, :-1].astype(int)
        solved, frames = solve_in_step(search.rows, chosen[unknown], search.root.frames.repeat(len(unknown), 2), cost)
        in_weights = np.einsum("wu,eub->ebw", search.to_weights, frames)
        # The basis is a cone that holds every solution. If no edge lowers a weight, the vertex bounds it from below.
        is_proved, rows = (in_weights[:-1] >= 0).all(axis=0), unknown[solved]
        rounded_up = -(-in_weights[-1] // frames[-1, -1, :, None])
        bounds[rows] = np.maximum(bounds[rows], is_proved * rounded_up)
        is_known[rows] |= is_proved
    return bounds


def main() -> None:
    """Remake the whole table, and replace the file once the new one is whole."""
    parser = argparse.ArgumentParser(description="Remake the table of characteristic vectors.")
    parser.add_argument("file", nargs="?", type=Path, default=Path(PATH), help="default: the file in the package")
    target = parser.parse_args().file
    table = remade(MAX_INPUTS)
    write_files({target: table.to_bytes()})
    print(f"{target}: {len(table.least):,} vectors, {table.least.sum():,} with least weights")


if __name__ == "__main__":
    main()
