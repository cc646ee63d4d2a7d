"""The course of a training run."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import log10
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.lp.program import largest_entry
from thelma_sym._backend.points import dot
from thelma_sym.core import ThresholdElement
from thelma_sym.errors import InputError, brief
from thelma_sym.learning import Run
from thelma_sym.plot import canvas
from thelma_sym.plot.canvas import INK, PLAIN, SERIES, TRUE, name_text

#: The most and the fewest updates that are drawn of a long run, and the most weights. More would not show.
MAX_UPDATES, _LEAST_UPDATES, MAX_LINES = 400, 20, 64
#: Up to so many updates get a dot each, and up to so many passes are told apart by shading.
_MARKED, _MAX_PASSES = 50, 24
#: The products of a weight and an input in a second's work, and in the time that reading one weight takes.
_WORK, _WORK_PER_WEIGHT = 1 << 28, 500


def training(run: Run, show: str = "weights", *, ax: Axes | None = None) -> Axes:
    """Draw the weights and the threshold after each update, or with ``show="errors"`` the number of wrong points.

    Every other pass is shaded. Of a long run, evenly spaced updates are drawn; of many weights, the largest.

    >>> from thelma_sym import perceptron
    >>> training(perceptron("a & b")).get_title()
    'The perceptron converged after 6 passes and 11 updates'
    """
    if not isinstance(run, Run):
        raise InputError(f"run must be the result of perceptron, winnow, hebb or dertouzos, not {brief(run)}")
    counts_errors = checked_choice(show, ("weights", "errors"), "show") == "errors"
    sample = run.history._sample
    work_per_update = (sample.size if counts_errors else _WORK_PER_WEIGHT) * (sample.n + 1)
    limit = max(_LEAST_UPDATES, min(MAX_UPDATES, _WORK // max(1, work_per_update)))
    step = -(-run.updates // limit) or 1
    numbers = range((run.updates - 1) % step, run.updates, step)
    updates = run.history[numbers.start :: step]
    x = [0, *(number + 1 for number in numbers)]
    elements = [run.history.start, *(ThresholdElement(u.weights, u.threshold, sample.names) for u in updates)]
    ax = canvas.axes_for(ax, 6.4, 3.4)
    style: dict[str, Any] = {"marker": "o" * (len(x) <= _MARKED), "ms": 3.5}
    if counts_errors:
        needs, largest = sample.values == (run.strict_threshold is not None), largest_entry(sample.signed)
        errors = [int((dot(sample.signed, [*w, -t], largest) < needs).sum()) for w, t in (e.integers for e in elements)]
        ax.plot(x, errors, color=TRUE, label="errors", clip_on=False, zorder=3, **style)
        ax.set(ylim=(0, 1.08 * max(1, *errors)))
        ax.set_ylabel(f"wrong points, of {sample.size:,}", **PLAIN)
        ax.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    else:
        _draw_weights(ax, x, elements, style)
    if step == 1 and run.passes <= _MAX_PASSES:
        passes = np.array([update.pass_number for update in updates])
        for number in range(2, run.passes + 1, 2):
            if len(within := np.flatnonzero(passes == number)):
                ax.axvspan(within[0] + 0.5, within[-1] + 1.5, color="#f0f0f0", lw=0, zorder=0)
    ax.set_xlim(-0.02 * max(1, x[-1]), 1.02 * max(1, x[-1]))
    ax.set_xlabel("update" if step == 1 else f"update (one in {step:,} is drawn)", **PLAIN)
    ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    ax.spines[["top", "right"]].set_visible(False)
    ending = {"converged": "", "impossible": ": not threshold", "out_of_budget": ": out of budget"}[run.outcome]
    canvas.entitle(ax, run.headline + ending)
    return ax


def _draw_weights(ax: Axes, x: Sequence[int], elements: Sequence[ThresholdElement], style: dict[str, Any]) -> None:
    names, last = elements[-1].names, elements[-1].integers[0]
    ranked = sorted(range(len(names)), key=lambda i: -abs(last[i]))[:MAX_LINES]
    named = sorted(ranked[: len(SERIES)])
    rows = [[exact[i] for i in (*ranked, -1)] for exact in (element.exact for element in elements)]
    # Exact weights may lie beyond the range of floating point.
    largest = max(max(value, -value) for row in rows for value in row) or 1
    power = round(log10(largest.numerator) - log10(largest.denominator))
    power = power if abs(power) > 100 else 0
    unit = Fraction(10) ** power if power else 1
    lines = dict(zip((*ranked, -1), np.array([[float(value / unit) for value in row] for row in rows]).T))
    for i in ranked[len(named) :]:
        ax.plot(x, lines[i], color="#c8c8c8", lw=0.7, **style)
    # Earlier lines are wider, so that equal weights do not hide each other.
    widths = np.linspace(2.4, 1.2, len(named)) if style["marker"] else [1.3] * len(named)
    looks: list[dict[str, Any]] = [{"color": color, "ls": "-", "lw": lw} for color, lw in zip(SERIES, widths)]
    entries = [(name_text(names[i]), look) for i, look in zip(named, looks)]
    entries.append(("threshold", {"color": INK, "ls": "--", "lw": 1.3}))
    for i, (text, look) in zip((*named, -1), entries):
        ax.plot(x, lines[i], label=text, **look, **style)
    if (others := len(names) - len(named)) > 0:
        drawn = f"{len(ranked) - len(named)} of " * (len(ranked) < len(names))
        entries.append((f"{drawn}{others:,} more", {"color": "#c8c8c8", "ls": "-"}))
    if all(value.denominator == 1 for row in rows for value in row) and not power:
        ax.yaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    ax.set_ylabel(f"weight, in units of 1e{power}" if power else "weight", **PLAIN)
    canvas.legend(ax, entries, loc="center left", bbox_to_anchor=(1, 0.5))
