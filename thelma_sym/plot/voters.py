"""Voting power against weight."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import exact
from thelma_sym.core import BooleanFunction, ThresholdElement, inputs
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.core.names import is_unnamed
from thelma_sym.errors import InputError
from thelma_sym.plot import canvas
from thelma_sym.voting.indices import INDICES, index_values
from thelma_sym.voting.rules import Weights
from thelma_sym.voting.weighting import as_rule, weighting_of

#: A name is written only if its voter lies this far, as a share of the largest weight, from the last one named.
_NAME_SPACING = 0.045
#: More digits than a picture can show.
_DIGITS = 4


def power(
    rule: FunctionLike,
    weights: Weights | None = None,
    *,
    indices: str | Iterable[str] = ("banzhaf", "shapley-shubik"),
    ax: Axes | None = None,
) -> Axes:
    """Draw each voter's power against its share of the weight, with the line on which the two are equal.

    ``weights`` are by default the rule's own, or the largest of its weightings. ``indices`` have the names that
    ``thelma-sym power --index`` takes.

    >>> power("2*a + b + c >= 3").get_xlabel()
    'share of the weight'
    """
    f, shares = _shares(rule, weights)
    wanted = indices if isinstance(indices, Iterable) and not isinstance(indices, str) else [indices]
    chosen = [checked_choice(index, INDICES, "an index") for index in wanted]
    series = {index: list(map(float, index_values(index, f, _DIGITS, progress=True))) for index in chosen}

    ax = canvas.axes_for(ax, 6, 4.5)
    line: dict[str, Any] = {"ls": "--", "lw": 1, "color": canvas.GREY}
    ax.plot([0, max(shares)], [0, max(shares)], **line)
    entries = [("power equal to weight", line)]
    for (index, values), color, marker in zip(series.items(), 2 * canvas.SERIES, "osD^v<>ph"):
        style: dict[str, Any] = {"marker": marker, "mfc": "none", "mec": color, "mew": 1.3, "ms": 6}
        ax.plot(shares, values, ls="", label=index, **style)
        entries.append((index.title(), style))
    last, headroom = float("inf"), max((max(values) for values in series.values()), default=0) / 40
    for share, name, *values in sorted(zip(shares, f.names, *series.values()), reverse=True):
        if last - share >= _NAME_SPACING * max(shares):
            place, last = (share, max(values, default=share) + headroom), share
            canvas.write(ax, place, canvas.name_text(name, 14), 8, va="bottom", rotation=90 if len(name) > 3 else 0)
    ax.margins(0.05, 0.15)
    ax.set(xlabel="share of the weight", ylabel="power", xlim=(0, None), ylim=(0, None))
    ax.spines[["top", "right"]].set_visible(False)
    canvas.legend(ax, entries, loc="lower right")
    return ax


def _shares(rule: FunctionLike, weights: Weights | None) -> tuple[BooleanFunction, list[float]]:
    """The rule and each voter's share of the weight. Weights by name give their names to a rule that has none."""
    f = as_rule(rule)
    if weights is None and isinstance(rule, ThresholdElement):
        weights = rule.integers[0]
    if weights is None:
        if (weighting := weighting_of(f)) is None:
            raise InputError("the rule was not given by weights; pass weights, one for each voter")
        weights = weighting.votes
    if (labels := inputs.labels(weights)) and is_unnamed(f.names) and set(labels).isdisjoint(f.names):
        f = f.rename(labels)
    amounts = [exact(weight, "a weight") for weight in inputs.by_name(weights, f.names, "weights")[0]]
    if min(amounts) < 0 or not any(amounts):
        raise InputError("the weights must be at least 0, and not all 0")
    total = sum(amounts)
    return f, [float(Fraction(amount) / total) for amount in amounts]
