"""Polyhedral cones in both descriptions, by inequalities and by generators, in exact integers.

This is the double description method (Motzkin, Raiffa, Thompson and Thrall 1953; Fukuda and Prodon 1996). Cutting a
cone by a half-space keeps the rays inside, and makes a new ray where an edge of the cone crosses the plane. Two rays
span an edge exactly when no third one lies on all the planes that hold both. The generators describe the closure. A
strict inequality removes a face from it, and leaves nothing if all rays lie on its plane.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from math import gcd
from operator import and_, mul
from typing import NamedTuple, TypeAlias

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.tables import members

Vector: TypeAlias = tuple[int, ...]


class HalfSpace(NamedTuple):
    """The points y with ``normal.y >= 0``, or with ``normal.y > 0`` if it is strict."""

    normal: Vector
    strict: bool


def negated(vector: Vector) -> Vector:
    """The opposite vector."""
    return tuple(-entry for entry in vector)


class Cone(NamedTuple):
    """The intersection of half-spaces. Its closure is the sum of its rays and its lines."""

    half_spaces: tuple[HalfSpace, ...]
    rays: dict[Vector, int]  #: with each extreme ray, the half-spaces on whose plane it lies, as a set of bits
    lines: list[Vector]

    @staticmethod
    def whole(dimension: int) -> Cone:
        """The whole space."""
        return Cone((), {}, [tuple(int(i == j) for j in range(dimension)) for i in range(dimension)])

    def cut(self, half_space: HalfSpace, budget: Budget) -> Cone:
        """The intersection with one more half-space. One that holds the whole cone is not recorded."""
        normal, bit = half_space.normal, 1 << len(self.half_spaces)
        budget.charge(len(self.rays) + len(self.lines))
        value = {vector: sum(map(mul, normal, vector)) for vector in (*self.rays, *self.lines)}

        def on_plane(inside: Vector, other: Vector) -> Vector:
            """The combination of two vectors that lies on the plane."""
            combined = [value[inside] * b - value[other] * a for a, b in zip(inside, other)]
            divisor = gcd(*combined)
            return tuple(entry // divisor for entry in combined)

        if crossing := next((line for line in self.lines if value[line]), None):
            # Half of this line remains as a ray, and moving along it puts every other generator on the plane.
            inward = crossing if value[crossing] > 0 else negated(crossing)
            value[inward] = abs(value[crossing])
            rays = {on_plane(inward, ray): planes | bit for ray, planes in self.rays.items()} | {inward: bit - 1}
            lines = [on_plane(inward, line) for line in self.lines if line != crossing]
            return Cone((*self.half_spaces, half_space), rays, lines)
        if min(map(value.__getitem__, self.rays), default=0) >= (1 if half_space.strict else 0):
            return self
        rays = {ray: planes if value[ray] else planes | bit for ray, planes in self.rays.items() if value[ray] >= 0}
        inside, outside = [ray for ray in self.rays if value[ray] > 0], [ray for ray in self.rays if value[ray] < 0]
        for first, second, planes in self._edges(inside, outside, budget):
            rays[on_plane(first, second)] = planes | bit
        return Cone((*self.half_spaces, half_space), rays, self.lines)

    def _edges(self, some: list[Vector], others: list[Vector], budget: Budget) -> Iterator[tuple[Vector, Vector, int]]:
        """The pairs of rays that span an edge, and the planes that hold both."""
        if not some or not others:
            return
        budget.charge(len(some) * len(others) // 8 + len(self.rays) * len(self.half_spaces) // 8)
        faces, all_rays = self._faces(), (1 << len(self.rays)) - 1
        fewest_planes = len(some[0]) - len(self.lines) - 2
        for first in some:
            shared = [(second, self.rays[first] & self.rays[second]) for second in others]
            for second, planes in [pair for pair in shared if pair[1].bit_count() >= fewest_planes]:
                budget.charge(4)
                if reduce(and_, (faces[i] for i in members(planes)), all_rays).bit_count() == 2:
                    yield first, second, planes

    def _faces(self) -> list[int]:
        """For each half-space, the rays on its plane, as a set of bits."""
        faces = [0] * len(self.half_spaces)
        for index, planes in enumerate(self.rays.values()):
            for i in members(planes):
                faces[i] |= 1 << index
        return faces

    def _flat(self) -> list[HalfSpace]:
        """The half-spaces on whose plane the whole cone lies."""
        planes = reduce(and_, self.rays.values(), (1 << len(self.half_spaces)) - 1)
        return [self.half_spaces[i] for i in members(planes)]

    @property
    def is_empty(self) -> bool:
        """Whether no point lies in all the half-spaces."""
        return any(half_space.strict for half_space in self._flat())

    def irredundant(self, given: Sequence[HalfSpace]) -> tuple[list[Vector], list[HalfSpace]]:
        """Equations and inequalities that describe the cone within the ``given`` half-spaces, with none to spare.

        Each facet needs one inequality, a strict one if there is any. Another strict one is needed if the face that it
        removes does not lie in a face that is removed already.
        """
        from flint import fmpz_mat

        reduced, _, rank = fmpz_mat([list(half_space.normal) for half_space in self._flat()]).rref()
        equations = [tuple(map(int, row)) for row in reduced.tolist()[:rank]]
        proper = [pair for pair in zip(self._faces(), self.half_spaces) if pair[0].bit_count() < len(self.rays)]
        proper.sort(key=lambda pair: (-pair[0].bit_count(), not pair[1].strict, pair[1] not in given))
        kept: list[tuple[int, HalfSpace]] = []
        for face, half_space in proper:
            larger = [other for other_face, other in kept if face & other_face == face]
            if not any(other.strict or not half_space.strict for other in larger):
                kept.append((face, half_space))
        return equations, [half_space for _, half_space in kept if half_space not in given]
