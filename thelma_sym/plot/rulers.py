"""Where the values and the cuts of a column stand on the page, and the rows of a binarization as dots."""

from __future__ import annotations

import re
from bisect import bisect_right
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from thelma_sym.core.display import short_text
from thelma_sym.data import Axis, Binarization
from thelma_sym.data.cells import Cell
from thelma_sym.plot import canvas
from thelma_sym.plot.canvas import MARKERS, PLAIN, name_text

MAX_DOTS = 5000
_TICKS = 24  # the most that fit on a side


class Ruler(NamedTuple):
    """A column along a side of the picture, which runs from 0 to 1."""

    #: The borders of the levels.
    edges: np.ndarray
    #: The place of each row that is drawn.
    places: np.ndarray
    ticks: list[tuple[float, str]]
    is_to_scale: bool


def of(data: Binarization) -> tuple[Ruler, Ruler]:
    """The rulers of the two columns."""
    columns = list(zip(*data.converted(lambda _, cell: cell, _step(data))))
    return _ruler(data.axes[0], columns[0]), _ruler(data.axes[1], columns[1])


def draw(ax: Axes, data: Binarization, across: Ruler, up: Ruler) -> None:
    """The rows, and the names of the columns, the cuts and the classes."""
    step = _step(data)
    is_positive = np.array(data.labels[::step])
    size, entries = min(6.0, max(1.5, 55 / len(is_positive) ** 0.5)), []
    for value in (1, 0):
        style: dict[str, Any] = {**MARKERS[value], "mew": max(0.6, size / 5)}
        ax.plot(across.places[is_positive == value], up.places[is_positive == value], ls="", ms=size, zorder=3, **style)
        entries.append((name_text(str(data.classes[value])), {**MARKERS[value], "ms": 6}))
    for side, axis, ruler in zip((ax.xaxis, ax.yaxis), data.axes, (across, up)):
        places, texts = [place for place, _ in ruler.ticks], [text for _, text in ruler.ticks]
        is_crowded = side is ax.xaxis and max(map(len, texts)) > 60 * np.diff(places).min(initial=1)
        side.set_ticks(places, texts, fontsize=9, rotation=90 * is_crowded, **PLAIN)
        side.set_label_text(name_text(axis.name, 40) + " (not to scale)" * (not ruler.is_to_scale), **PLAIN)
    title = f"1 row in {step:,}" if step > 1 else None
    canvas.legend(ax, entries, loc="upper left", bbox_to_anchor=(1.06, 1), borderaxespad=0, title=title)


def _step(data: Binarization) -> int:
    return -(-len(data.labels) // MAX_DOTS)


def _ruler(axis: Axis, cells: tuple[Cell, ...]) -> Ruler:
    end = 1 - axis.missing / (axis.size if axis.categories else 8)
    is_to_scale = True
    if axis.categories:
        edges = np.linspace(0, end, len(axis.categories) + 1).tolist()
        where: dict[Any, float] = {name: (a + b) / 2 for name, a, b in zip(axis.categories, edges, edges[1:])}
        ticks = [(place, name_text(name, 16)) for name, place in where.items()]
    else:
        numbers: list[Any] = sorted({*axis.exact, *cells} - {None}) or [0]
        low, length = numbers[0], numbers[-1] - numbers[0]
        # The division is exact, as the values may lie beyond floating point, or closer than it tells apart.
        where = {x: end * (0.05 + 0.9 * float(Fraction(x - low) / length) if length else 0.5) for x in numbers}
        edges = [0, *(where[cut] for cut in axis.exact), end]
        bounds = {low, *axis.exact, numbers[-1]}
        is_to_scale = np.diff(edges).min() > 1 / _TICKS and len({round(where[x], 3) for x in bounds}) == len(bounds)
        if not is_to_scale:
            where, edges = _evened(axis, numbers, end)
        marked = axis.exact or (numbers[0], numbers[-1])
        ticks = [(where[x], short_text(re.sub(r"(?<![0-9])-", "−", axis.notation.text(x)), 12)) for x in marked]
    where[None] = (1 + end) / 2
    spaced = ticks[:1]
    for tick in ticks:
        spaced += [tick] * (tick[0] - spaced[-1][0] >= 1 / _TICKS)
    spaced += [(where[None], "missing")] * axis.missing
    return Ruler(np.array(edges + [1] * axis.missing), np.array([where[cell] for cell in cells]), spaced, is_to_scale)


def _evened(axis: Axis, numbers: list[Any], end: float) -> tuple[dict[Any, float], list[float]]:
    """The places of the numbers and of the borders when all intervals are equally wide, so that each can be seen."""
    bounds, width = [numbers[0], *axis.exact, numbers[-1]], end / (len(axis.exact) + 1)
    where = {}
    for x in numbers:
        level = bisect_right(axis.exact, x)
        share = float(Fraction(x - bounds[level]) / (bounds[level + 1] - bounds[level] or 1))
        where[x] = width * (level + 0.1 + 0.8 * share)
    return where, [width * i for i in range(len(bounds))]
