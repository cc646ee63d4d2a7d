"""A grid of boxes, with the points that separate its classes or the cycle that forbids them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap

from thelma_sym.core.display import short_text
from thelma_sym.data import Axis, Binarization, BoxGrid, Scorecard
from thelma_sym.data.cells import Cell
from thelma_sym.data.grid.box_grid import GridWeights, Pair
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.plot import canvas
from thelma_sym.plot.canvas import FALSE, INK, MARKERS, PLAIN, TRUE, name_text, number_text, write

#: The most boxes on a side, which is about its pixels; and the most rows that are drawn, as more would hide each other.
MAX_SIDE, MAX_DOTS = 1000, 5000
_TICKS = 24  # the most that fit on a side
_MARKED = 32  # rows and columns that have room for signs and numbers
#: The kinds of boxes, and their colours.
_EMPTY, _POSITIVE, _NEGATIVE, _IMPLIED_POSITIVE, _IMPLIED_NEGATIVE, _MIXED = range(6)
_FILLS = ListedColormap(["white", "#b9d2ee", "#f8d2ae", "#e8f0fa", "#fdf1e5", "#d4d4d4"])


class _Boxes(NamedTuple):
    """What is known of a grid. ``kinds`` has the kind of each box."""

    kinds: np.ndarray
    cycle: tuple[Pair, ...]
    weights: GridWeights | None


class _Ruler(NamedTuple):
    """A column along a side of the picture, which runs from 0 to 1."""

    #: The borders of the levels.
    edges: np.ndarray
    #: The place of each row that is drawn.
    places: np.ndarray
    ticks: list[tuple[float, str]]
    is_to_scale: bool


def grid(
    boxes: BoxGrid | Binarization,
    proof: Scorecard | Iterable[Pair] | None = None,
    *,
    span: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw a box grid, or a binarization of two columns with its data and cuts, together with a proof.

    By default that is a shortest alternating cycle, or else points for the rows and columns, which stand in the margin.
    ``proof`` may be another cross or cycle, or a scorecard on the same cuts. With ``span``, the boxes that spanning
    fills are pale, and may take part in the cycle.

    >>> grid(BoxGrid.from_table(["+.-", "-.+"])).get_title()
    'Not separable: a forbidden cross'
    """
    if not isinstance(boxes, BoxGrid | Binarization):
        raise InputError(f"boxes must be a BoxGrid or the result of binarize, not {brief(boxes)}")
    if isinstance(boxes, Binarization) and len(boxes.axes) != 2:
        raise InputError(f"a grid needs 2 columns, and there are {len(boxes.axes)}; binarize two of them")
    shape = boxes.shape if isinstance(boxes, BoxGrid) else (boxes.axes[0].size, boxes.axes[1].size)
    if max(shape) > MAX_SIDE:
        raise LimitExceeded(f"a picture has at most {MAX_SIDE:,} boxes a side, not {max(shape):,}; use fewer cuts")
    if not min(shape):
        raise InputError("the grid has no boxes to draw")
    found = _solved(boxes, shape, proof, span)
    if isinstance(boxes, BoxGrid):
        cell = min(0.55, 5.5 / max(shape))
        ax = canvas.axes_for(ax, max(4, cell * shape[1] + 1.1), max(1.8, cell * shape[0] + 1.3))
        _draw_table(ax, found)
    else:
        step = -(-len(boxes.labels) // MAX_DOTS)
        across, up = map(_ruler, boxes.axes, zip(*boxes.converted(lambda _, cell: cell, step)))
        ax = canvas.axes_for(ax, 5.8, 4.6)
        flipped = found.weights and GridWeights(found.weights.columns, found.weights.rows, found.weights.threshold)
        turned = _Boxes(found.kinds.T, tuple((j, i) for i, j in found.cycle), flipped)
        _draw_boxes(ax, turned, across.edges, up.edges, {"marker": "s", "ms": 4})
        _draw_rows(ax, boxes, step, across, up)
    canvas.entitle(ax, _verdict(found), pad=20 if found.weights and max(shape) <= _MARKED else 8)
    return ax


def _solved(boxes: BoxGrid | Binarization, shape: Pair, proof: Any, span: bool) -> _Boxes:
    """The kind of each box, with the proof that was given or else one that is found."""
    everywhere = range(shape[0]), range(shape[1])
    if isinstance(boxes, Binarization):
        kinds = np.full(shape, _EMPTY, np.int8)
        for box in boxes.boxes:
            kinds[box.levels] = _MIXED if not box.is_pure else _POSITIVE if box.positive else _NEGATIVE
    else:
        kinds = np.array([_EMPTY, _POSITIVE, _NEGATIVE])[boxes.signs_at(*everywhere)]
    pure = BoxGrid(np.argwhere(kinds == _POSITIVE), np.argwhere(kinds == _NEGATIVE), shape)
    if span:
        pure = pure.span()
        implied = np.array([_EMPTY, _IMPLIED_POSITIVE, _IMPLIED_NEGATIVE])[pure.signs_at(*everywhere)]
        kinds = np.where(kinds == _EMPTY, implied, kinds)
    cycle: tuple[Pair, ...] | None
    if isinstance(proof, Scorecard):
        cycle, weights = (), _card_weights(proof, boxes)
    elif proof is not None:
        cycle, weights = _checked_cycle(proof, pure), None
    elif (kinds == _MIXED).any():
        cycle, weights = (), None
    else:
        weights = pure.weights()
        cycle = () if weights else pure.alternating_cycle()
    if weights and (proof is not None or not span):
        fires = np.add.outer(np.array(weights.rows, object), np.array(weights.columns, object)) >= weights.threshold
        is_confirmed = kinds == np.where(fires, _POSITIVE, _NEGATIVE)
        kinds = np.where(is_confirmed, kinds, np.where(fires, _IMPLIED_POSITIVE, _IMPLIED_NEGATIVE))
    return _Boxes(kinds, cycle or (), weights)


def _card_weights(card: Scorecard, boxes: BoxGrid | Binarization) -> GridWeights:
    """The points of a card. An unused column has one level on the card, whatever categories it has among the boxes."""
    found = []
    for own, points, drawn in zip(card.axes, card.points, boxes.axes if isinstance(boxes, Binarization) else ()):
        if own == drawn:
            found.append(points)
        elif own == Axis(drawn.name):
            found.append(points * drawn.size)
    if len(found) != 2 or len(card.axes) != 2:
        raise InputError("the scorecard has other cuts than the boxes; draw binarize(rows, labels, card.axes)")
    return GridWeights(found[0], found[1], card.threshold)


def _checked_cycle(proof: Any, boxes: BoxGrid) -> tuple[Pair, ...]:
    try:
        cycle = tuple((int(i), int(j)) for i, j in proof)
    except (TypeError, ValueError):
        raise InputError(f"proof must be a scorecard, or a cross or cycle of boxes, not {brief(proof)}") from None
    sides = set(boxes.positive), set(boxes.negative)
    steps = enumerate(zip(cycle, cycle[1:] + cycle[:1]))
    # An even step starts from a positive box and stays in its column; an odd one, from a negative box in its row.
    alternates = all(a in sides[i % 2] and a[1 - i % 2] == b[1 - i % 2] for i, (a, b) in steps)
    if not cycle or len(cycle) % 2 or not alternates:
        raise InputError(f"{brief(proof)} is no alternating cycle of this grid; take one from forbidden_crosses()")
    return cycle


def _verdict(found: _Boxes) -> str:
    if found.weights:
        return f"Positive where row + column ≥ {number_text(found.weights.threshold)}"
    if not found.cycle:
        return "Not separable: the grey boxes hold both classes"
    return "Not separable: " + (f"a cycle of {len(found.cycle)} boxes" if found.cycle[4:] else "a forbidden cross")


def _draw_table(ax: Axes, found: _Boxes) -> None:
    """A grid as it prints, with row 0 at the top."""
    height, width = found.kinds.shape
    size = min(14, 0.5 * canvas.points_per_unit(ax, width, height))
    corner = {"marker": "o", "mfc": "white", "ms": max(6, 1.45 * size), "mew": 1.4, "clip_on": False}
    _draw_boxes(ax, found, np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5, corner)
    ax.set(ylim=(height - 0.5, -0.5), aspect="equal" if max(height, width) <= 8 * min(height, width) else "auto")
    if max(height, width) <= _MARKED:
        for given, implied, sign, color in (
            (_POSITIVE, _IMPLIED_POSITIVE, "+", TRUE),
            (_NEGATIVE, _IMPLIED_NEGATIVE, "_", FALSE),
        ):
            for kind in [given] if found.weights else [given, implied]:
                y, x = (found.kinds == kind).nonzero()
                ax.plot(x, y, sign, color=color, ms=0.7 * size, mew=size / (7 if kind == given else 14), zorder=5)
    for axis, letter, count in ((ax.xaxis, "c", width), (ax.yaxis, "r", height)):
        ticks = range(0, count, -(-count // 12))
        axis.set_ticks(ticks, [name_text(f"{letter}{i}") for i in ticks], **PLAIN)
    ax.tick_params(length=0)


def _draw_boxes(ax: Axes, found: _Boxes, across: np.ndarray, up: np.ndarray, corner: dict[str, Any]) -> None:
    """The fills between the given borders, and the proof. ``corner`` is the style of a turn of the cycle."""
    side = max(found.kinds.shape)
    ax.pcolorfast(across, up, found.kinds, cmap=_FILLS, vmin=-0.5, vmax=_FILLS.N - 0.5, zorder=0)
    if side <= 4 * _MARKED:
        lines = [[(x, up[0]), (x, up[-1])] for x in across] + [[(across[0], y), (across[-1], y)] for y in up]
        ax.add_collection(LineCollection(lines, colors="#8a8a8a", linewidths=min(0.7, 12 / side), zorder=1))
    ax.set(xlim=(across[0], across[-1]), ylim=(up[0], up[-1]))
    xs, ys = (across[1:] + across[:-1]) / 2, (up[1:] + up[:-1]) / 2
    if found.cycle:
        rows, columns = np.transpose(found.cycle + found.cycle[:1])
        ax.plot(xs[columns], ys[rows], color=INK, lw=1.6, zorder=4, label="cycle", **corner)
    if found.weights and side <= _MARKED:
        size, top, right = min(10, 130 / side + 2), ax.get_xaxis_transform(), ax.get_yaxis_transform()
        for x, value in zip(xs, found.weights.columns):
            write(ax, (x, 1.01), number_text(value), size, va="bottom", weight="bold", transform=top)
        for y, value in zip(ys, found.weights.rows):
            write(ax, (1.02, y), number_text(value), size, ha="left", weight="bold", transform=right)


def _draw_rows(ax: Axes, data: Binarization, step: int, across: _Ruler, up: _Ruler) -> None:
    """One row in every ``step``, and the names of the columns, the cuts and the classes."""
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


def _ruler(axis: Axis, cells: tuple[Cell, ...]) -> _Ruler:
    """Where the levels of an axis lie, and these cells. Numbers are to scale if each interval can then be seen."""
    end = 1 - axis.missing / (axis.size if axis.categories else 8)  # the level for missing lies beyond this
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
        if not is_to_scale:  # all intervals are made equally wide, so that each can be seen
            borders, width = [low, *axis.exact, numbers[-1]], end / (len(axis.exact) + 1)
            edges = [width * i for i in range(len(borders))]
            for x in numbers:
                level = bisect_right(axis.exact, x)
                share = float(Fraction(x - borders[level]) / (borders[level + 1] - borders[level] or 1))
                where[x] = width * (level + 0.1 + 0.8 * share)
        marked = axis.exact or (numbers[0], numbers[-1])
        ticks = [(where[x], short_text(re.sub(r"(?<![0-9])-", "−", axis.notation.text(x)), 12)) for x in marked]
    where[None] = (1 + end) / 2
    spaced = ticks[:1]
    for tick in ticks:
        if tick[0] - spaced[-1][0] >= 1 / _TICKS:
            spaced.append(tick)
    spaced += [(where[None], "missing")] * axis.missing
    return _Ruler(np.array(edges + [1] * axis.missing), np.array([where[cell] for cell in cells]), spaced, is_to_scale)
