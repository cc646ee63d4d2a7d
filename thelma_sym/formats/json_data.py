"""The values of the data layer as JSON objects. doc/data.md specifies their fields."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Any

from thelma_sym._backend.numbers import written
from thelma_sym.data import Axis, Binarization, BoxGrid, ForbiddenStructure, Notation, Scorecard, WeightedRow, binarize
from thelma_sym.data.cells import DATE, Cell, bounded, decimal_text
from thelma_sym.data.classes import Classes, checked_classes
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.json_fields import Codec, Fields, write_names


def _write_axis(axis: Axis) -> dict[str, Any]:
    levels = {"categories": axis.categories} if axis.categories else {"cuts": list(map(axis.notation.text, axis.exact))}
    notation = {key: value for key, value in zip(("unit", "decimal", "missing_marks"), axis.notation) if value}
    return {"name": axis.name, **levels, "missing": axis.missing, **notation}


def _read_axis(fields: Fields, name: str | None = None) -> Axis:
    unit, decimal = (fields.optional(key, str, default="") for key in ("unit", "decimal"))
    marks, categories = (fields.items(key, str) if key in fields else [] for key in ("missing_marks", "categories"))
    cuts: Sequence[object] = []
    if "cuts" in fields or not categories:
        cuts = fields.items("cuts", str) if unit == DATE else fields.each("cuts", Fields.number)
    notation = Notation(unit, decimal, tuple(marks))
    return Axis(name or fields.get("name", str), cuts, categories, fields.get("missing", bool), notation)


def _write_head(value: Scorecard | ForbiddenStructure | Binarization) -> dict[str, Any]:
    """The fields "axes" and "classes", and the field "named" where the names of the columns need it."""
    for label in value.classes:
        if not isinstance(label, (str, int, float)) or label in (inf, -inf):
            raise InputError(f"the class {brief(label)} cannot be saved; use strings, finite numbers or truth values")
    classes = [{"float": repr(label)} if isinstance(label, float) else label for label in value.classes]
    names = write_names(tuple(axis.name for axis in value.axes), "axes")
    return names | {"axes": list(map(_write_axis, value.axes)), "classes": classes}


def _read_head(fields: Fields) -> tuple[list[Axis], Classes]:
    axes, labels = fields.children("axes"), []
    names = Fields(fields.data | {"axes": [axis.get("name", str) for axis in axes]}, fields.path).names("axes")
    for i, label in enumerate(fields.items("classes", str, int, bool, dict)):
        if isinstance(label, dict):
            label = float(bounded(Fields(label, f"{fields.path}.classes[{i}]").get("float", str), "a class", 300))
        labels.append(label)
    return list(map(_read_axis, axes, names)), checked_classes(labels)


def _write_cell(notation: Notation, cell: Cell) -> str | None:
    return None if cell is None else notation.text(cell)


def _read_values(fields: Fields, axes: list[Axis]) -> list[Any]:
    values, count = fields.get("values", list), len(axes)
    if len(values) != count or not all(value is None or type(value) in (str, int) for value in values):
        raise InputError(f"{fields.path}.values must have a string or null for each of the {count} axes")
    is_text = [value is None or axis.categories or axis.is_date for axis, value in zip(axes, values)]
    what = f"{fields.path}.values: each"
    return [value if stays else fields.allowance.number(value, what) for value, stays in zip(values, is_text)]


def _write_scorecard(card: Scorecard) -> dict[str, Any]:
    data = _write_head(card)
    for axis, points in zip(data["axes"], card.points):
        axis["points"] = list(map(written, points))
    data |= {"threshold": written(card.threshold), "classes": data.pop("classes"), "set_aside": card.set_aside}
    return data | ({"log_odds": list(map(decimal_text, card.log_odds))} if card.log_odds else {})


def _read_scorecard(fields: Fields) -> Scorecard:
    axes, classes = _read_head(fields)
    points = [axis.each("points", Fields.number) for axis in fields.children("axes")]
    threshold, set_aside = fields.number("threshold"), fields.items("set_aside", int)
    log_odds = fields.each("log_odds", Fields.number) if "log_odds" in fields else None
    return Scorecard(axes, points, threshold, classes, set_aside, log_odds)


def _write_structure(structure: ForbiddenStructure) -> dict[str, Any]:
    def write(row: WeightedRow) -> dict[str, Any]:
        place = {"position": row.position} | ({"line": row.line} if row.line else {})
        return {**place, "times": written(row.times), "values": row.values}

    positive, negative = (list(map(write, side)) for side in structure.converted(_write_cell))
    return {**_write_head(structure), "positive": positive, "negative": negative}


def _read_structure(fields: Fields) -> ForbiddenStructure:
    def read(row: Fields) -> tuple[Any, ...]:
        return row.get("position", int), row.number("times"), _read_values(row, axes), row.optional("line", int)

    axes, classes = _read_head(fields)
    positive, negative = (list(map(read, fields.children(side))) for side in ("positive", "negative"))
    return ForbiddenStructure(positive, negative, axes, classes)


def _write_binarization(data: Binarization) -> dict[str, Any]:
    rows = [{"is_positive": side, "values": row} for side, row in zip(data.labels, data.converted(_write_cell))]
    return {**_write_head(data), "rows": rows}


def _read_binarization(fields: Fields) -> Binarization:
    (axes, classes), rows = _read_head(fields), fields.children("rows")
    values = [[axis.notation.in_row(cell) for axis, cell in zip(axes, _read_values(row, axes))] for row in rows]
    labels = [classes[row.get("is_positive", bool)] for row in rows]
    data = binarize(values, labels, axes, positive=classes[1], columns=[axis.name for axis in axes])
    if data.axes != tuple(axes):
        raise InputError(f"{fields.path}.axes must list the categories and missing values of its rows, in order")
    return data


def _write_grid(grid: BoxGrid) -> dict[str, Any]:
    return {"shape": grid.shape, "positive": grid.positive, "negative": grid.negative}


def _read_grid(fields: Fields) -> BoxGrid:
    return BoxGrid(fields.items("positive", list), fields.items("negative", list), fields.get("shape", list))


CODECS = [
    Codec("scorecard", Scorecard, _write_scorecard, _read_scorecard),
    Codec("forbidden_structure", ForbiddenStructure, _write_structure, _read_structure),
    Codec("binarization", Binarization, _write_binarization, _read_binarization),
    Codec("box_grid", BoxGrid, _write_grid, _read_grid),
    Codec("axis", Axis, _write_axis, _read_axis),
]
