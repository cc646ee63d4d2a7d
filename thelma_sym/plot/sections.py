"""Where an element's plane cuts the square or the cube, and from where to look at it.

The cut is found in exact arithmetic, so that weights of any size give the right picture.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from thelma_sym._backend.numbers import Exact
from thelma_sym.core.element import ThresholdElement

# Where the third axis of the cube points on the page, the most usual first.
_DEPTHS = ((0.44, 0.3), (-0.44, 0.3), (0.44, -0.3), (-0.44, -0.3))
#: A plane that faces the viewer this much looks wide enough, so that the most usual view can be kept.
_CLEAR_ENOUGH = 0.28


class Plane(NamedTuple):
    """The points where ``weights.x == level``."""

    weights: tuple[Exact, ...]
    level: Exact

    def height(self, point: Sequence[Exact]) -> Exact:
        """Positive on the side where the element fires."""
        return sum(weight * x for weight, x in zip(self.weights, point)) - self.level

    def crossing(self, start: Sequence[Exact], end: Sequence[Exact]) -> tuple[Exact, ...] | None:
        """The point at which a segment passes from one side to the other, if it does."""
        low, high = self.height(start), self.height(end)
        if (low >= 0) == (high >= 0):
            return None
        return tuple(a + Fraction(low) / (low - high) * (b - a) for a, b in zip(start, end))

    def facing(self, depth: tuple[float, float]) -> float:
        """Near 0 if the plane is seen edge on; positive if the side that fires is the nearer."""
        largest = max(max(self.weights), -min(self.weights))
        normal = np.array([float(Fraction(weight) / largest) for weight in self.weights])
        return float(normal @ (*depth, -1) / np.linalg.norm(normal))


def plane_of(element: ThresholdElement) -> Plane | None:
    """The element's plane, moved to midway between the nearest corners on its two sides. A constant has none."""
    *weights, threshold = element.exact
    sums = list(map(Plane(tuple(weights), 0).height, product((0, 1), repeat=element.arity)))
    below, above = [x for x in sums if x < threshold], [x for x in sums if x >= threshold]
    return Plane(tuple(weights), Fraction(max(below) + min(above), 2)) if below and above else None


def edges(corners: Sequence[Any]) -> list[tuple[Any, Any]]:
    """The pairs of corners that differ in one place."""
    return [(a, b) for a, b in combinations(corners, 2) if sum(x != y for x, y in zip(a, b)) == 1]


class View:
    """The first variable runs to the right, the second up, and the third away, so that no plane is seen edge on."""

    def __init__(self, n: int, planes: Sequence[Plane]) -> None:
        def clarity(depth: tuple[float, float]) -> float:
            return min([_CLEAR_ENOUGH, *(abs(plane.facing(depth)) for plane in planes)])

        self.depth = max(_DEPTHS, key=clarity) if n == 3 else _DEPTHS[0]
        self.axes = np.array([(1, 0), (0, 1), self.depth])

    def __call__(self, points: Sequence[Sequence[Any]]) -> np.ndarray:
        """The places of points on the page."""
        matrix = np.array(points, float)
        return matrix @ self.axes[: matrix.shape[1]]

    def outline(self, points: Sequence[Sequence[Any]]) -> np.ndarray:
        """The places of the corners of a convex polygon, in order round it."""
        places = self(points)
        x, y = (places - places.mean(axis=0)).T
        return places[np.argsort(np.arctan2(y, x))]
