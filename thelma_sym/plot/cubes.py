"""The square and the cube, with the plane that separates a function or the crossing that forbids one."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from thelma_sym.core import Network, PartialFunction, ThresholdElement
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.inputs import native
from thelma_sym.core.names import matched
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.learning import Run
from thelma_sym.plot import canvas
from thelma_sym.plot.canvas import FALSE, GREY, INK, MARKERS, SERIES, TRUE, WRONG, name_text, number_text, write
from thelma_sym.plot.sections import Plane, View, edges, plane_of
from thelma_sym.proofs import Certificate, Obstruction
from thelma_sym.realization import realize
from thelma_sym.synthesis import Synthesis

#: More planes than this cannot be told apart.
MAX_PLANES = 4
Proof = ThresholdElement | Network | Obstruction
_COLORS = (TRUE, *SERIES[2:4], SERIES[6])
_VALUES = (("true", 1), ("false", 0), ("undefined", None))
_RING = {"marker": "o", "mfc": "none", "mec": WRONG, "mew": 1.5}
_MEETING: dict[str, Any] = {"marker": "D", "mfc": INK, "mec": "white"}
#: A line in the plane is drawn across this square, which reaches a little past the unit square.
_FRAME = list(product((Fraction(-1, 4), Fraction(5, 4)), repeat=2))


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
    n, ax = function.arity, canvas.axes_for(ax, 4, 4.2 if function.arity > 1 else 2.2)
    elements = () if isinstance(proof, Obstruction) else proof.elements if isinstance(proof, Network) else (proof,)
    planes = [(plane, color) for e, color in zip(elements, _COLORS) if (plane := plane_of(e))]
    view, corners = View(n, _triangles(proof) or [plane for plane, _ in planes]), list(product((0, 1), repeat=n))
    _draw_edges(ax, view, corners, planes[0][0] if len(planes) == 1 and n == 3 else None)
    for plane, color in planes:
        _draw_plane(ax, view, plane, color, corners)
    entries = _draw_corners(ax, view, function, proof)
    if isinstance(proof, Obstruction):
        entries.append(_draw_crossing(ax, view, proof))
        canvas.entitle(ax, "Not threshold")
    elif isinstance(proof, Network):
        gate = proof.output.upper() if isinstance(proof.output, str) else "A threshold gate"
        canvas.entitle(ax, f"{gate} of {len(elements)} element{'s' * (len(elements) != 1)}")
        entries += [(canvas.inequality_text(e), {"ls": "-", "color": color}) for e, color in zip(elements, _COLORS)]
    else:
        canvas.entitle(ax, textwrap.fill(canvas.inequality_text(proof), 40))
        for plane, color in planes:
            equation = f"{canvas.sum_text(plane.weights, function.names)} = {number_text(plane.level)}"
            entries.append((equation if len(equation) < 28 else "boundary", {"ls": "-", "color": color}))
    _draw_names(ax, view, function.names)
    _frame(ax, view(corners), n, entries)
    return ax


def _frame(ax: Axes, corners: np.ndarray, n: int, entries: list[tuple[str, dict[str, Any]]]) -> None:
    """The limits of the picture, and the legend below it. The margins, in edges of the cube, were set by eye."""
    (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
    fits_one_row = len(entries) == 3 and sum(len(text) for text, _ in entries) < 32
    columns = 3 if fits_one_row else 2
    legend_top = bottom - (0.33 if n == 3 else 0.43)
    legend_height = 0.15 * max(min(n, 2), -(-len(entries) // columns))
    ax.set(xlim=(left - 0.4, right + 0.4), ylim=(legend_top - legend_height, top + (0.2 if n == 3 else 0.28)))
    ax.set_aspect("equal")
    ax.set_axis_off()
    anchor = {"bbox_to_anchor": (0.5, legend_top), "bbox_transform": ax.get_yaxis_transform(), "borderaxespad": 0}
    canvas.legend(ax, entries, loc="upper center", ncols=columns, columnspacing=1, **anchor)


def _problem(f: Any, proof: Any) -> tuple[Function, Proof]:
    """The function and the proof that the arguments stand for, over the same variables in the same order."""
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
    is_right = proof.verify(f)  # it refuses a proof about other variables
    places = {name: i for i, name in enumerate(matched(proof.names, f.names))}

    def arranged(values: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(values[places[name]] if name in places else 0 for name in f.names)

    def drawn(element: ThresholdElement) -> ThresholdElement:
        try:
            *weights, threshold = element.exact
        except InputError:  # irrational weights give way to whole ones with the same function
            weights, threshold = list(element.integers[0]), element.integers[1]
        return ThresholdElement(arranged(weights), threshold, f.names)

    if isinstance(proof, Obstruction):
        if not is_right:
            raise InputError("the obstruction does not hold for f; omit proof to draw one that does")
        true, false = ({arranged(p): k for p, k in side.items()} for side in (proof.true_points, proof.false_points))
        return f, Obstruction(true, false, f.names)
    if isinstance(proof, ThresholdElement):
        return f, drawn(proof)
    if len(proof.elements) > MAX_PLANES:
        raise LimitExceeded(f"a cube shows at most {MAX_PLANES} hidden elements; draw more with plot.network")
    return f, Network(list(map(drawn, proof.elements)), proof.output, f.names)


def _triangles(proof: Proof) -> list[Plane]:
    """A plane parallel to each side of an obstruction that has three corners."""
    sides = (proof.true_points, proof.false_points) if isinstance(proof, Obstruction) and proof.arity == 3 else ()
    triples = (np.array(list(side)) for side in sides if len(side) == 3)
    return [Plane(tuple(np.cross(b - a, c - a).tolist()), 0) for a, b, c in triples]


def _draw_edges(ax: Axes, view: View, corners: list[Any], plane: Plane | None) -> None:
    """The edges. Those parts that lie behind a lone plane are fainter, and are painted before it."""
    layers: tuple[list[np.ndarray], list[np.ndarray]] = [], []
    for start, end in edges(corners):
        middle = plane and plane.crossing(start, end)
        for corner, other in ((start, middle), (end, middle)) if middle else ((start, end),):
            is_behind = plane is not None and (plane.height(corner) > 0) != (plane.facing(view.depth) > 0)
            layers[is_behind].append(view([corner, other]))
    ax.add_collection(LineCollection(layers[0], colors="#555555", linewidths=1.1, zorder=3))
    ax.add_collection(LineCollection(layers[1], colors=GREY, linewidths=0.9, linestyles=[(0, (4, 2.5))], zorder=1))


def _draw_plane(ax: Axes, view: View, plane: Plane, color: str, corners: list[Any]) -> None:
    is_solid = len(plane.weights) == 3
    cut = [point for edge in edges(corners if is_solid else _FRAME) if (point := plane.crossing(*edge))]
    area = view.outline(cut if is_solid else [*cut, *(point for point in _FRAME if plane.height(point) >= 0)])
    ax.fill(*area.T, color=color, alpha=0.22 if is_solid else 0.11, lw=0, zorder=2)
    border = np.concatenate((area, area[:1])) if is_solid else view(cut)
    ax.plot(*border.T, color=color, lw=1.4 if is_solid else 1.8, zorder=2.5, marker="." * is_solid, ms=5)


def _draw_corners(ax: Axes, view: View, f: Function, proof: Proof) -> list[tuple[str, dict[str, Any]]]:
    """The corners with their digits. Returns the entries of the legend."""
    corners = list(product((0, 1), repeat=f.arity))
    groups = [(label, MARKERS[value], 10, [p for p in corners if f(p) == value]) for label, value in _VALUES]
    if isinstance(proof, Obstruction):
        times, wrong = {**proof.true_points, **proof.false_points}, []
    else:
        times, wrong = {}, [p for p in corners if f(p) == 1 - proof(p)]
    groups.append(("wrong", _RING, 18, wrong))
    for label, style, size, points in groups:
        if points:
            ax.plot(*view(points).T, ls="", ms=size, zorder=6, label=label, **style)
    for corner in corners:
        text, place = "".join(map(str, corner)), view([corner])[0]
        if times.get(corner, 1) > 1:
            tint = TRUE if f(corner) else FALSE
            badge = {"boxstyle": "round,pad=0.3,rounding_size=0.7", "fc": tint if f(corner) else "white", "ec": tint}
            count = f"×{number_text(times[corner])}"
            write(ax, place, count, 8, color="white" if f(corner) else INK, bbox=badge, zorder=7)
        x, y = _outward(view, corner)
        style = {"ha": "left" if x > 0 else "right", "va": "bottom" if y > 0 else "top", "zorder": 7}
        distance = 0.06 if corner in wrong or times.get(corner, 1) > 1 else 0.042  # clear of a ring or a badge
        write(ax, place + distance * np.array((x, y)), text, 9, **style)
    return [(label, {**style, "ms": 8}) for label, style, _, points in groups if points]


def _outward(view: View, corner: tuple[int, ...]) -> tuple[int, int]:
    """A quadrant round a corner that none of its edges enters."""
    x, y, z = (2 * bit - 1 for bit in (*corner, 0, 0, 0)[:3])
    is_taken = len(corner) == 3 and (x, y) == tuple(-z * np.sign(view.depth))
    return (x, -y) if is_taken else (x, y)


def _draw_crossing(ax: Axes, view: View, proof: Obstruction) -> tuple[str, dict[str, Any]]:
    """The hulls of the two sides, and their common centre. Returns its entry in the legend."""
    for side, color in ((proof.true_points, TRUE), (proof.false_points, FALSE)):
        ax.fill(*view.outline(list(side)).T, color=color, alpha=0.2, lw=0, zorder=2)
        pairs = [view([a, b]) for a in side for b in side if a < b]
        ax.add_collection(LineCollection(pairs, colors=color, linewidths=2.2, zorder=4))
    centre = [
        Fraction(sum(times * point[i] for point, times in proof.true_points.items()), proof.size)
        for i in range(proof.arity)
    ]
    ax.plot(*view([centre]).T, ls="", ms=8, zorder=5, label="meeting", **_MEETING)
    return f"({', '.join(map(number_text, centre))})", {**_MEETING, "ms": 8}


def _draw_names(ax: Axes, view: View, names: Sequence[str]) -> None:
    """Each name, with an arrow in its direction, beside an edge of the outline."""
    n, (dx, dy) = len(names), view.depth
    gap = 0.2 if n == 3 else 0.33
    places = [
        np.array((0.5 + dx * (dy < 0), min(dy, 0) - gap) if n == 3 else (0.5, -gap)),
        np.array((min(dx, 0) - gap, 0.5 + dy * (dx < 0)) if n == 3 else (-gap, 0.5)),
        np.array(((dx * dy > 0) + dx / 2 + 0.2 * (1 if dx * dy > 0 else -1), dy / 2 - 0.2)),
    ]
    for name, place, (x, y) in zip(names, places, view.axes):
        text = name_text(name, 24 if x in (0, 1) else 14)
        angle = np.degrees(np.arctan(y / x)) if x else 90
        write(ax, place, f"{text} →" if x >= 0 else f"← {text}", 11, rotation=angle, rotation_mode="anchor")
