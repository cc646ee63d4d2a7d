"""``thelma-sym predict``."""

from __future__ import annotations

import argparse
import re
from typing import Any

from thelma_sym._backend.files import write_text
from thelma_sym._backend.numbers import written
from thelma_sym.cli import YES
from thelma_sym.cli.data_source import add_data_source, line_list, read_data, tell
from thelma_sym.cli.source import opened
from thelma_sym.cli.targets import require_writable
from thelma_sym.data import Scorecard
from thelma_sym.errors import InputError, brief
from thelma_sym.formats import load
from thelma_sym.formats.data_csv import DataFile
from thelma_sym.formats.delimited import write_sheet

_NAMED_LINES = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("card", help="a scorecard saved with fit -o")
    add_data_source(parser)
    parser.add_argument("--label", metavar="COLUMN", help="count the rows whose class in this column is predicted")
    parser.add_argument("--scores", action="store_true", help="add a column with the total of each row")
    parser.add_argument("--only", action="store_true", help="write the new columns alone")
    parser.add_argument("-o", "--output", metavar="FILE", help="write the rows to FILE")


def run(args: argparse.Namespace) -> int:
    require_writable([args.output], [args.card, args.file])
    if not isinstance(card := load(opened(args.card)), Scorecard):
        raise InputError(f"{args.card} holds no scorecard; save one with fit -o")
    needed = [i for i, points in enumerate(card.points) if min(points) < max(points)]
    data = read_data(args, [card.columns[i] for i in needed])
    label = None if args.label is None else data.position(args.label)
    places = _places(card, needed, data, {label, *data.positions(args.ignore)})
    as_text = [j for i, j in zip(needed, places) if card.axes[i].categories]
    table = data.table(places, [card.columns[i] for i in needed], as_text)
    predictions = card.predict(table)
    added = {"prediction": ["?" if label is None else str(label) for label in predictions]}
    if args.scores:
        added["score"] = ["?" if score is None else written(score) for score in card.scores(table)]
    if undecided := [row for row, label in enumerate(predictions) if label is None]:
        data.notes.append(f"the card has no points for a value that decides {_some_lines(data, undecided)}")
    if label is not None:
        wrong = card.mistakes(table, _labels(card, data, label))
        where = f"; not so {_some_lines(data, wrong)}" if wrong else ""
        data.notes.append(f"{table.size - len(wrong)} of {table.size} rows are predicted correctly{where}")
    rows = [[*([] if args.only else row), *new] for row, new in zip(data.rows, zip(*added.values()))]
    if data.header:
        header = [] if args.only else list(data.header)
        for name in added:
            while name in header:
                name += "_"
            header.append(name)
        rows.insert(0, header)
    text = write_sheet(rows, data.separator)
    if args.output not in (None, "-"):
        write_text(args.output, text)
    else:
        print(text, end="")
    tell(data.notes)
    return YES


def _labels(card: Scorecard, data: DataFile, j: int) -> list[Any]:
    labels, (negative, positive) = data.labels(j, card.classes), card.classes
    if negative != f"not {positive}":
        for row, label in enumerate(labels):
            if label not in card.classes:
                raise InputError(
                    f"line {data.lines[row]} has the class {brief(label)}, and the card has {brief(card.classes)}; "
                    "correct it, or leave out --label"
                )
    return labels


def _places(card: Scorecard, needed: list[int], data: DataFile, left_out: set[int | None]) -> list[int]:
    """Where the needed columns of the card stand in the file: by name in a header, or else by position."""
    found = [data.find(card.columns[i]) for i in needed]
    rest = [j for j in range(len(data.names)) if j not in left_out]
    has_names = not all(re.fullmatch(r"x[0-9]+", name) for name in card.columns)
    if data.header and None not in found:
        return [j for j in found if j is not None]
    if data.header and has_names:
        absent = card.columns[needed[found.index(None)]]
        raise InputError(f"the card needs a column {brief(absent)}, and the file has {brief(data.names)}")
    if len(rest) == len(card.columns):
        return [rest[i] for i in needed]
    numbers = [] if has_names else [int(name[1:10]) - 1 for name in card.columns]
    if numbers and set(numbers) <= set(rest):  # x3 is the third column of the file that the card was fitted to
        return [numbers[i] for i in needed]
    raise InputError(
        f"the file has {len(rest)} columns without names, and the card has {len(card.columns)}; "
        "add a header, or leave columns out with --ignore"
    )


def _some_lines(data: DataFile, rows: list[int] | tuple[int, ...]) -> str:
    more = f" and {len(rows) - _NAMED_LINES} more" * (len(rows) > _NAMED_LINES)
    return line_list(data, rows[:_NAMED_LINES]) + more
