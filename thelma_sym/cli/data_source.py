"""Where ``fit`` and ``predict`` get their rows: a file of delimited text, or standard input."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable

from thelma_sym._backend.files import read_text
from thelma_sym.cli.source import opened
from thelma_sym.core.display import one_line
from thelma_sym.formats.data_csv import DataFile


def add_data_source(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that say how the file is laid out."""
    parser.add_argument("file", help="a CSV file; - reads standard input")
    layout = parser.add_argument_group("the file", "A COLUMN is a name or a number from 1; commas list several.")
    layout.add_argument("--ignore", metavar="COLUMN", action="append", default=[], help="leave out this column")
    layout.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether the first row has the names")
    layout.add_argument("--separator", metavar="CHAR", help="what stands between cells; 'tab' for a tab")
    layout.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark")
    layout.add_argument(
        "--missing", metavar="TEXT", action="append", default=[], help="a mark for no value, besides ?, NA and nothing"
    )


def read_data(args: argparse.Namespace, expected: Iterable[str] = ()) -> DataFile:
    """The file that the arguments of :func:`add_data_source` give."""
    return DataFile(
        read_text(opened(args.file)),
        header=args.header,
        separator="\t" if args.separator in ("tab", "\\t") else args.separator,
        decimal={"point": ".", "comma": ","}.get(args.decimal),
        missing=args.missing,
        expected=expected,
    )


def tell(notes: Iterable[str]) -> None:
    """Say on standard error what was assumed or found."""
    for note in notes:
        print(f"note: {one_line(note)}", file=sys.stderr)


def line_list(data: DataFile, rows: Iterable[int]) -> str:
    """The lines of these rows, for a message."""
    lines = [str(data.lines[row]) for row in rows]
    return f"line{'s' * (len(lines) > 1)} {', '.join(lines)}"
