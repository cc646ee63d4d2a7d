"""The square and the cube, with the plane that separates a function or the crossing that forbids one.

A plane is cut with the edges in exact arithmetic, so that weights of any size give the right picture. The first
variable runs to the right, the second up, and the third away. Margins, in edges of the cube, were set by eye.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from thelma_sym._backend.numbers import Exact, is_rational
from thelma_sym._backend.points import digits
from thelma_sym.core import Network, PartialFunction, ThresholdElement
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import counted
from thelma_sym.core.inputs import native
from thelma_sym.core.names import matched
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.learning import Run
from thelma_sym.plot import canvas
from thelma_sym.plot.canvas import FALSE, GREY, INK, MARKERS, SERIES, TRUE, WRONG, name_text, number_text, write
from thelma_sym.proofs import Certificate, Obstruction
from thelma_sym.realization import realize
from thelma_sym.synthesis import Synthesis

Proof = ThresholdElement | Network | Obstruction
Place = Sequence[Exact]
#: One for each plane. More planes than these cannot be told apart.
_COLORS = (TRUE, *SERIES[2:4], SERIES[6])
_RING = {"marker": "o", "mfc": "none", "mec": WRONG, "mew": 1.5}
_MEETING: dict[str, Any] = {"marker": "D", "mfc": INK, "mec": "white", "ms": 8}
#: A line in the plane is drawn across this square, which reaches a little past the unit square.
_FRAME = list(product((Fraction(-1, 4), Fraction(5, 4)), repeat=2))
#: Where the third axis of the cube points on the page, the most usual first.
_DEPTHS = ((0.44, 0.3), (-0.44, 0.3), (0.44, -0.3), (-0.44, -0.3))
#: A plane that faces the viewer this much looks wide enough, so that the most usual view can be kept.
_CLEAR_ENOUGH = 0.28


def cube(
    f: FunctionLike | Obstruction | Certificate | Run, proof: Proof | Synthesis | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw a total or partial function on its segment, square or cube, with a proof: by default that of ``realize``.

    An element is a line or a plane, a network has one for each hidden element, and the corners that they get wrong
    are ringed. An obstruction is two segments or polygons that meet. ``f`` may also be a proof, a certificate or a run.

    >>> cube("a & (b | c)").get_title()
    '2a + b + c ≥ 3'
    """
    function, proof = _problem(native(f), native(proof))
    picture = _Picture(canvas.axes_for(ax, 4, 4.2 if function.arity > 1 else 2.2), function)
    if isinstance(proof, Obstruction):
        picture.draw_obstruction(proof)
    else:
        picture.draw_planes(proof)
    picture.draw_names()
    picture.draw_legend()
    return picture.ax


def _problem(f: Any, proof: object) -> tuple[Function, Proof]:
    """The function and the proof that the arguments stand for."""
    own = f
    if isinstance(f, Run):
        f, own = f.f, f.last if f.obstruction is None else f.obstruction
    elif isinstance(f, Certificate):
        f, own = f.function, f.proof
    elif isinstance(f, Obstruction):
        f = PartialFunction.from_points(f.true_points, f.false_points, f.names)
    if (f := as_function(f)).arity > 3:
        raise LimitExceeded(
            f"a cube has at most 3 variables, and f has {f.arity}; fix some with substitute, or use KarnaughMap"
        )
    if proof is None:
        proof = own if isinstance(own, Proof | Synthesis) else realize(f)
    proof = proof.network if isinstance(proof, Synthesis) else proof
    if not isinstance(proof, Proof):
        raise InputError(f"proof must be an element, a network or an obstruction, not {brief(proof)}")
    if not proof.verify(f) and isinstance(proof, Obstruction):  # verify also refuses a proof about other variables
        raise InputError("the obstruction does not hold for f; omit proof to draw one that does")
    if isinstance(proof, Network) and len(proof.elements) > len(_COLORS):
        raise LimitExceeded(f"a cube shows at most {len(_COLORS)} hidden elements; draw more with plot.network")
    return f, proof


class Plane(NamedTuple):
    """The points where ``weights.x == level``."""

    weights: Place
    level: Exact = 0

    def height(self, point: Place) -> Exact:
        """Positive on the side where the element fires."""
        return sum(weight * x for weight, x in zip(self.weights, point)) - self.level

    def crossing(self, start: Place, end: Place) -> Place | None:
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
    sums = list(map(Plane(weights).height, product((0, 1), repeat=element.arity)))
    below, above = [x for x in sums if x < threshold], [x for x in sums if x >= threshold]
    return Plane(weights, Fraction(max(below) + min(above), 2)) if below and above else None


def clearest_depth(planes: Sequence[Plane]) -> tuple[float, float]:
    """The direction of the third axis in which no plane is seen edge on."""
    return max(_DEPTHS, key=lambda depth: min([_CLEAR_ENOUGH, *(abs(plane.facing(depth)) for plane in planes)]))


def _edges(corners: Sequence[Place]) -> list[tuple[Place, Place]]:
    """The pairs of corners that differ in one place."""
    return [(a, b) for a, b in combinations(corners, 2) if sum(x != y for x, y in zip(a, b)) == 1]


class _Picture:
    """A function on its Axes, with the view from which it is seen and the entries of the legend so far."""

    def __init__(self, ax: Axes, f: Function) -> None:
        self.ax, self.f, self.is_solid = ax, f, f.arity == 3
        self.corners = list(product((0, 1), repeat=f.arity))
        self.depth = _DEPTHS[0]
        self.entries: list[tuple[str, dict[str, Any]]] = []

    def places(self, points: Sequence[Place]) -> np.ndarray:
        """Where points lie on the page."""
        return np.array(points, float) @ np.array([(1, 0), (0, 1), self.depth])[: len(points[0])]

    def fill(self, points: Sequence[Place], color: str, alpha: float) -> np.ndarray:
        """Shade the convex polygon with these corners. Returns its border."""
        places = self.places(points)
        x, y = (places - places.mean(axis=0)).T
        return self.ax.fill(*places[np.argsort(np.arctan2(y, x))].T, color=color, alpha=alpha, lw=0, zorder=2)[0].xy

    def draw_planes(self, unit: ThresholdElement | Network) -> None:
        """An element, or the hidden elements of a network. Irrational weights give way to whole ones."""
        given = unit.elements if isinstance(unit, Network) else (unit,)
        rational = [e if all(map(is_rational, e.numbers)) else e.scaled_to_integers() for e in given]
        elements = [element.over(self.f.names) for element in rational]
        planes = {color: plane for element, color in zip(elements, _COLORS) if (plane := plane_of(element))}
        self.draw_edges(list(planes.values()), is_shaded=True)
        for color, plane in planes.items():
            bounds = self.corners if self.is_solid else _FRAME
            cut = [point for edge in _edges(bounds) if (point := plane.crossing(*edge))]
            if self.is_solid:
                self.ax.plot(*self.fill(cut, color, 0.22).T, color=color, lw=1.4, zorder=2.5, marker=".", ms=5)
            else:
                self.fill([*cut, *(point for point in _FRAME if plane.height(point) >= 0)], color, 0.11)
                self.ax.plot(*self.places(cut).T, color=color, lw=1.8, zorder=2.5)
        network = Network(elements, unit.output if isinstance(unit, Network) else "or", self.f.names)
        self.draw_corners([p for p in self.corners if self.f(p) == 1 - network(p)], {})
        if isinstance(unit, Network):
            gate = unit.output.upper() if isinstance(unit.output, str) else "A threshold gate"
            canvas.entitle(self.ax, f"{gate} of {counted(len(elements), 'element')}")
            texts = list(map(_inequality, elements))
        else:
            canvas.entitle(self.ax, textwrap.fill(_inequality(elements[0]), 40))
            equations = (f"{_sum(weights, self.f.names)} = {number_text(level)}" for weights, level in planes.values())
            texts = [text if len(text) < 28 else "boundary" for text in equations]
        self.entries += [(text, {"ls": "-", "color": color}) for text, color in zip(texts, _COLORS)]

    def draw_obstruction(self, proof: Obstruction) -> None:
        """The hulls of the two sides, and their common centre."""
        names = matched(proof.names, self.f.names)
        true, false = (
            {tuple(dict(zip(names, point)).get(name, 0) for name in self.f.names): k for point, k in side.items()}
            for side in (proof.true_points, proof.false_points)
        )
        triangles = [np.array(list(side)) for side in (true, false) if len(side) == 3 and self.is_solid]
        self.draw_edges([Plane(np.cross(b - a, c - a).tolist()) for a, b, c in triangles], is_shaded=False)
        self.draw_corners([], true | false)
        for side, color in ((true, TRUE), (false, FALSE)):
            self.fill(list(side), color, 0.2)
            pairs = list(map(self.places, combinations(side, 2)))
            self.ax.add_collection(LineCollection(pairs, colors=color, linewidths=2.2, zorder=4))
        centre = [Fraction(sum(k * point[i] for point, k in true.items()), proof.size) for i in range(self.f.arity)]
        self.ax.plot(*self.places([centre]).T, ls="", zorder=5, label="meeting", **_MEETING)
        self.entries.append((f"({', '.join(map(number_text, centre))})", _MEETING))
        canvas.entitle(self.ax, "Not threshold")

    def draw_edges(self, planes: Sequence[Plane], is_shaded: bool) -> None:
        """The edges, in a view that shows the planes. The parts behind a lone shaded plane are dashed."""
        self.depth = clearest_depth(planes if self.is_solid else [])
        plane = planes[0] if is_shaded and self.is_solid and len(planes) == 1 else None
        before, behind = list[np.ndarray](), list[np.ndarray]()
        for start, end in _edges(self.corners):
            middle = plane and plane.crossing(start, end)
            for corner, other in ((start, middle), (end, middle)) if middle else ((start, end),):
                is_behind = plane and (plane.height(corner) > 0) != (plane.facing(self.depth) > 0)
                (behind if is_behind else before).append(self.places([corner, other]))
        self.ax.add_collection(LineCollection(before, colors="#555555", linewidths=1.1, zorder=3))
        self.ax.add_collection(LineCollection(behind, colors=GREY, lw=0.9, linestyles=[(0, (4, 2.5))], zorder=1))

    def draw_corners(self, wrong: Sequence[Place], times: Mapping[tuple[int, ...], int]) -> None:
        """The corners with their digits, a ring round each wrong one, and a badge on each that counts several times."""
        for label, value in (("true", 1), ("false", 0), ("undefined", None)):
            self.mark([corner for corner in self.corners if self.f(corner) == value], label, MARKERS[value], 10)
        self.mark(wrong, "wrong", _RING, 18)
        for corner, place in zip(self.corners, self.places(self.corners)):
            if has_badge := times.get(corner, 1) > 1:
                ink, ground, rim = ("white", TRUE, TRUE) if self.f(corner) else (INK, "white", FALSE)
                badge = {"boxstyle": "round,pad=0.3,rounding_size=0.7", "fc": ground, "ec": rim}
                write(self.ax, place, f"×{number_text(times[corner])}", 8, color=ink, bbox=badge, zorder=7)
            # The digits stand in a quadrant that none of the corner's edges enters.
            x, y, z = (2 * bit - 1 for bit in (*corner, 0, 0, 0)[:3])
            if self.is_solid and (x, y) == tuple(-z * np.sign(self.depth)):
                y = -y
            offset = (0.06 if corner in wrong or has_badge else 0.042) * np.array((x, y))
            style = {"ha": "left" if x > 0 else "right", "va": "bottom" if y > 0 else "top", "zorder": 7}
            write(self.ax, place + offset, digits(corner), 9, **style)

    def mark(self, corners: Sequence[Place], label: str, style: dict[str, Any], size: int) -> None:
        if corners:
            self.ax.plot(*self.places(corners).T, ls="", ms=size, zorder=6, label=label, **style)
            self.entries.append((label, {**style, "ms": 8}))

    def draw_names(self) -> None:
        """Each name, with an arrow in its direction, beside an edge of the outline."""
        dx, dy = self.depth
        places = [(0.5, -0.33), (-0.33, 0.5)]
        if self.is_solid:
            third = dx / 2 + (1.2 if dx * dy > 0 else -0.2), dy / 2 - 0.2
            places = [(0.5 + dx * (dy < 0), min(dy, 0) - 0.2), (min(dx, 0) - 0.2, 0.5 + dy * (dx < 0)), third]
        for i, (name, angle) in enumerate(zip(self.f.names, (0, 90, np.degrees(np.arctan(dy / dx))))):
            text = name_text(name, 14 if i == 2 else 24)
            text = f"← {text}" if i == 2 and dx < 0 else f"{text} →"
            write(self.ax, places[i], text, 11, rotation=angle, rotation_mode="anchor")

    def draw_legend(self) -> None:
        """The limits of the picture, and the legend below it."""
        ax, entries, places = self.ax, self.entries, self.places(self.corners)
        (left, bottom), (right, top) = places.min(axis=0), places.max(axis=0)
        columns = 3 if len(entries) == 3 and sum(len(text) for text, _ in entries) < 32 else 2
        legend_top, top = (bottom - 0.33, top + 0.2) if self.is_solid else (bottom - 0.43, top + 0.28)
        legend_height = 0.15 * max(min(self.f.arity, 2), -(-len(entries) // columns))
        ax.set(xlim=(left - 0.4, right + 0.4), ylim=(legend_top - legend_height, top), aspect="equal")
        ax.set_axis_off()
        anchor = {"bbox_to_anchor": (0.5, legend_top), "bbox_transform": ax.get_yaxis_transform(), "borderaxespad": 0}
        canvas.legend(ax, entries, loc="upper center", ncols=columns, columnspacing=1, **anchor)


def _inequality(element: ThresholdElement) -> str:
    *weights, threshold = element.exact
    return f"{_sum(weights, element.names)} ≥ {number_text(threshold)}"


def _sum(weights: Place, names: Sequence[str]) -> str:
    """A weighted sum, such as ``2a − b``. A dot follows a fraction, and stands before a word."""
    text = ""
    for weight, name in zip(weights, (name_text(name, 14) for name in names)):
        if weight:
            is_joined = weight.denominator == 1 and re.fullmatch(r"[A-Za-z][₀-₉]*", name)
            factor = "" if abs(weight) == 1 else number_text(max(weight, -weight)) + "·" * (not is_joined)
            sign = (" − " if weight < 0 else " + ") if text else "−" * (weight < 0)
            text += sign + factor + name
    return text or "0"
