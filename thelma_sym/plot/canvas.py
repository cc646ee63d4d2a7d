"""What the pictures share: the Axes, the colours, and text that matplotlib does not interpret."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from thelma_sym._backend.numbers import Exact, written
from thelma_sym.core.display import short_number, short_text
from thelma_sym.errors import InputError, brief

# Blue against orange suits colour-blind readers; filled against hollow suits print.
TRUE, FALSE, INK, GREY, WRONG = "#1f5fa8", "#d9690f", "#222222", "#999999", "#c1121f"
SERIES = ("#1f5fa8", "#d9690f", "#00876c", "#b0468f", "#4aa3d8", "#8c6d1f", "#6a51a3", "#c1121f")
MARKERS: dict[int | None, dict[str, Any]] = {
    1: {"marker": "o", "mfc": TRUE, "mec": TRUE, "mew": 1.5},
    0: {"marker": "o", "mfc": "white", "mec": FALSE, "mew": 1.8},
    None: {"marker": "x", "mec": GREY, "mew": 1.5},
}
#: Without these, matplotlib reads mathematics between dollar signs, or hands the text to TeX.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def axes_for(ax: Axes | None, width: float, height: float) -> Axes:
    """The user's Axes, or those of a new figure of this size in inches."""
    if ax is None:
        from matplotlib import pyplot

        return pyplot.figure(figsize=(width, height), layout="constrained").add_subplot()
    if not isinstance(ax, Axes) or ax.name != "rectilinear":
        raise InputError(f"ax must be one plain two-dimensional Axes, as from pyplot.subplots(), not {brief(ax)}")
    return ax


def points_per_unit(ax: Axes, width: float, height: float) -> float:
    """The size in typographic points of one unit, when a drawing of so many units fits the Axes."""
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return min(box.width / width, box.height / height) * 72 / ax.figure.dpi


def write(ax: Axes, place: tuple[float, float] | np.ndarray, text: str, size: float = 10, **style: Any) -> None:
    """Plain text, centred unless ``style`` says otherwise."""
    usual: dict[str, Any] = {"ha": "center", "va": "center", "color": INK, "fontsize": size}
    ax.text(place[0], place[1], text, **(usual | PLAIN | style))


def entitle(ax: Axes, text: str, **style: Any) -> None:
    """A plain title."""
    ax.set_title(text, fontsize=11, color=INK, **PLAIN, **style)


def legend(ax: Axes, entries: Sequence[tuple[str, dict[str, Any]]], **place: Any) -> None:
    """A legend of plain texts, each with the style of a line or a marker."""
    handles = [Line2D([], [], **{"ls": "", **style}) for _, style in entries]
    box = ax.legend(handles, ["-"] * len(entries), frameon=False, fontsize=9, handletextpad=0.4, **place)
    for label, (text, _) in zip(box.get_texts(), entries):  # set afterwards, as a leading underscore hides an entry
        label.set(text=text, **PLAIN)


def name_text(name: str, limit: int = 24) -> str:
    """A name on one short line. The index of a letter is lowered."""
    if match := re.fullmatch(r"([A-Za-z])_?([0-9]{1,9})", name):
        return match[1] + match[2].translate(_SUBSCRIPTS)
    return short_text(name, limit)


def number_text(value: Exact) -> str:
    """A number, without the middle digits of a long rational."""
    return (short_number(value, 9) if isinstance(value, Exact) else written(value)).replace("-", "−")
