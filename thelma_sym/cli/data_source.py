"""Where ``fit``, ``predict`` and ``verify`` get rows of data: a file of delimited text, or standard input."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterable, Sequence

from thelma_sym._backend.files import read
from thelma_sym.cli.source import opened
from thelma_sym.core.display import one_line
from thelma_sym.core.names import are_placeholders
from thelma_sym.data import Axis, CardCertificate, ForbiddenStructure, Scorecard
from thelma_sym.data.classes import Classes, class_index, is_against_the_rest
from thelma_sym.data.table import Table
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.data_csv import DataFile

#: The most lines that a note lists.
_LINES_IN_NOTE = 20


def add_data_source(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that say how the file is laid out."""
    parser.add_argument("file", help="a CSV file; - reads standard input")
    layout = parser.add_argument_group("the file", "A COLUMN is a name or a number from 1; commas list several.")
    layout.add_argument("--ignore", metavar="COLUMN", action="append", default=[], help="leave out this column")
    layout.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether the first row has the names")
    layout.add_argument("--separator", metavar="CHAR", help="what stands between cells; 'tab' for a tab")
    layout.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark")
    layout.add_argument("--missing", metavar="TEXT", action="append", default=[], help="one more mark for no value")


def read_data(args: argparse.Namespace, expected: Sequence[Axis] = ()) -> DataFile:
    """The file that the arguments of :func:`add_data_source` give."""
    return DataFile(
        read(opened(args.file)).content,
        header=args.header,
        separator="\t" if args.separator in ("tab", "\\t") else args.separator,
        decimal={"point": ".", "comma": ","}.get(args.decimal),
        missing=args.missing,
        expected=expected,
    )


def table_for(axes: Sequence[Axis], needed: Sequence[int], data: DataFile, left_out: set[int | None]) -> Table:
    """The needed columns of a card or a structure, found in a file and read as their training columns were."""
    positions, names = _positions([axis.name for axis in axes], needed, data, left_out), [axes[i].name for i in needed]
    categorical = [j for i, j in zip(needed, positions) if axes[i].categories]
    return data.table(positions, list(map(str, names)), categorical, [axes[i].notation for i in needed])


def _positions(names: list[str], needed: Sequence[int], data: DataFile, left_out: set[int | None]) -> list[int]:
    """Where the needed columns stand in the file: by name in a header, or else by position."""
    found = [data.find(names[i]) for i in needed]
    axis_at = {name: i for i, name in enumerate(names)}
    # A heading in another letter case does not count if it is the very name of another column of the card.
    found = [None if j is None or axis_at.get(data.names[j], i) != i else j for i, j in zip(needed, found)]
    is_nameless = are_placeholders(tuple(names))
    if data.header and is_nameless:
        data.notes.append("the first row is taken for a header")
    if data.header and None not in found:
        return [j for j in found if j is not None]
    if data.header and not is_nameless:
        absent = names[needed[found.index(None)]]
        raise InputError(f"the card needs a column {brief(absent)}, and the file has {brief(data.names)}")
    rest = [j for j in range(len(data.names)) if j not in left_out]
    # The column x3 of a card without names was the third of the file that it was fitted to.
    layout = [int(name[1:]) - 1 if re.fullmatch("x[0-9]{1,9}", name) else -1 for name in names]
    if data.header or not is_nameless or not set(layout) <= set(rest):
        layout = rest
    if len(layout) != len(names):
        raise InputError(
            f"the file has {len(rest)} columns and the card has {len(names)}, and they cannot be matched by name; "
            f"{'' if data.header else 'add a header, or '}leave columns out with --ignore"
        )
    if data.header or len(rest) > len(names):
        pairs = (f"{names[i]} from column {layout[i] + 1}" for i in needed)
        data.notes.append(f"the card has no names for its columns, and reads {', '.join(pairs) or 'none'}")
    return [layout[i] for i in needed]


def is_about_data(claim: object) -> bool:
    """Whether a saved value speaks of rows of data, so that :func:`verify_against_data` can check it."""
    return isinstance(claim, (Scorecard, CardCertificate, ForbiddenStructure))


def verify_against_data(
    claim: Scorecard | CardCertificate | ForbiddenStructure, path: str, label: str | None = None
) -> tuple[bool, str]:
    """Whether a claim holds of the rows in a file, and the sentence that says what was found."""
    rule = claim.scorecard if isinstance(claim, CardCertificate) else claim
    needed = rule.used if isinstance(rule, Scorecard) else range(len(rule.axes))
    data = DataFile(read(opened(path)).content, expected=[rule.axes[i] for i in needed])
    column = _class_column(data, rule.axes, rule.classes) if label is None else data.position(label)
    table, labels = table_for(rule.axes, needed, data, {column}), data.cells(column)
    if isinstance(rule, ForbiddenStructure):
        if not rule.verify(table, labels):
            return False, "the rows do not balance, or are not in the file at their positions and with their classes"
        columns = f"column{'s' * (len(table.names) > 1)} {', '.join(table.names)}"
        return True, f"the file has these rows, and on the {columns} {rule.statement}"
    wrong = rule.mistakes(table, labels)
    if unexpected := sorted(set(wrong) - set(rule.set_aside)):
        return False, f"the scorecard does not give the class of {line_list(data, unexpected)}"
    rest = ", and lists the others as its mistakes" if wrong else ""
    return True, f"the scorecard classifies {table.size - len(wrong)} of the {table.size} rows correctly{rest}"


def _class_column(data: DataFile, axes: Sequence[Axis], classes: Classes) -> int:
    """The one column that has the classes and is not among the axes."""
    allowed = {0, 1, None} if is_against_the_rest(classes) else {0, 1}
    others = sorted(set(range(len(data.names))) - {data.find(axis.name) for axis in axes})
    sides = {j: {class_index(cell, classes) for cell in set(data.cells(j))} for j in others}
    if len(found := [j for j in others if sides[j] <= allowed and sides[j] != {None}]) != 1:
        raise InputError(f"{len(found)} columns could hold the classes {brief(classes)}; name one with --label")
    return found[0]


def tell(notes: Iterable[str]) -> None:
    """Say on standard error what was assumed or found."""
    for note in notes:
        print(f"note: {one_line(note)}", file=sys.stderr)


def line_list(data: DataFile, rows: Sequence[int], limit: int | None = _LINES_IN_NOTE) -> str:
    """The lines of these rows, or of the first so many, for a message."""
    lines = [str(data.lines[row]) for row in rows[:limit]]
    more = f" and {len(rows) - len(lines)} more" if len(rows) > len(lines) else ""
    return f"line{'s' * (len(lines) > 1)} {', '.join(lines)}{more}"
