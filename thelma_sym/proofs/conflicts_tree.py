"""The check, by prices, that points cannot be shared out among k sets of which none holds a whole group.

A set that holds no whole group is *free*. The checker lists the maximal free sets, and then follows a tree. Each node
gives the points that are left a price. If k free sets cover those points, then each of them, together with k - 1 of the
dearest, reaches the total price. So only the sets that do so remain. The node then names a point, and has a branch for
each remaining set that holds it, in which that set is taken and k - 1 must cover the rest. At a leaf none remains.

A set of points is an integer, whose bit i stands for point i.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from thelma_sym._backend.tables import members

#: The prices of the points that are left; one of them; and the branches, each the points taken and a tree for the rest.
#: None stands where no set may be taken any more.
Tree: TypeAlias = "tuple[tuple[int, ...], int, tuple[tuple[tuple[int, ...], Tree], ...]] | None"


def as_bits(points: Iterable[int]) -> int:
    """The set of these points."""
    return sum(1 << point for point in set(points))


def maximal_cliques(neighbours: Sequence[int]) -> Iterator[int]:
    """The maximal sets of mutual neighbours in a graph without loops, by the method of Bron and Kerbosch (1973).

    >>> sorted(maximal_cliques([0b010, 0b101, 0b010]))
    [3, 6]
    """
    stack = [(0, (1 << len(neighbours)) - 1, 0)]  # a clique, the points that may join it, and those already tried
    while stack:
        clique, candidates, tried = stack.pop()
        if not candidates | tried:
            yield clique
            continue
        # A maximal clique holds the pivot, or a point that is no neighbour of it.
        pivot = max(members(candidates | tried), key=lambda point: (neighbours[point] & candidates).bit_count())
        for point in members(candidates & ~neighbours[pivot]):
            stack.append((clique | (1 << point), candidates & neighbours[point], tried & neighbours[point]))
            candidates ^= 1 << point
            tried |= 1 << point


def without_group(sets: Sequence[int], group: Sequence[int]) -> list[int]:
    """The maximal sets that lie within one of these maximal sets, and do not hold the whole group."""
    whole = as_bits(group)
    result = [bits for bits in sets if whole & ~bits]
    for point in group:
        rest = whole ^ (1 << point)
        rivals = [bits for bits in sets if bits & whole == rest]
        smaller = (bits ^ (1 << point) for bits in sets if bits & whole == whole)
        result += [bits for bits in smaller if all(bits & ~rival for rival in rivals)]
    return result


def free_sets(size: int, groups: Iterable[Sequence[int]]) -> list[int]:
    """The maximal free sets of so many points."""
    compatible = [((1 << size) - 1) ^ (1 << point) for point in range(size)]
    others = []
    for group in groups:
        if len(group) == 2:
            compatible[group[0]] &= ~(1 << group[1])
            compatible[group[1]] &= ~(1 << group[0])
        else:
            others.append(group)
    sets = list(maximal_cliques(compatible))
    for group in others:
        sets = without_group(sets, group)
    return sets


def refutes_cover(tree: Tree, left: int, sets: Sequence[int], most: int) -> bool:
    """Whether the tree shows that no ``most`` of the sets cover the points ``left``."""
    if not left:
        return False
    if tree is None or most == 0:
        return most == 0
    prices, point, branches = tree
    if len(prices) != left.bit_count() or min(prices) < 0 or point not in members(left):
        return False
    price_of = dict(zip(members(left), prices))
    loads = [sum(price_of[member] for member in members(bits & left)) for bits in sets]
    least_load = sum(prices) - (most - 1) * max(loads, default=0)
    sets = [bits for bits, load in zip(sets, loads) if load >= least_load]
    for taken, subtree in branches:
        rest = as_bits(set(members(left)).difference(taken))
        # This branch settles every cover with a set that has no point in the rest, so later ones leave those sets out.
        sets = [bits for bits in sets if bits & rest]
        if not refutes_cover(subtree, rest, sets, most - 1):
            return False
    return not any((bits >> point) & 1 for bits in sets)
