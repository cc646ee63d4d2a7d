"""``thelma-sym fit``."""

from __future__ import annotations

import argparse

import thelma_sym
from thelma_sym.cli import NO, YES
from thelma_sym.cli.data_source import add_data_source, line_list, read_data, tell
from thelma_sym.cli.targets import require_writable
from thelma_sym.data import Scorecard, fit
from thelma_sym.data.cells import MISSING
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.data_csv import DataFile


def configure(parser: argparse.ArgumentParser) -> None:
    add_data_source(parser)
    parser.add_argument("--label", metavar="COLUMN", help="the column of the classes; default: the last")
    parser.add_argument("--positive", metavar="CLASS", help="the positive class; default: the greater of two")
    parser.add_argument("--use", metavar="COLUMN", action="append", default=[], help="fit on these columns alone")
    parser.add_argument(
        "--categorical", metavar="COLUMN", action="append", default=[], help="read this column as categories"
    )
    parser.add_argument(
        "--cuts",
        metavar="COLUMN=A,B",
        action="append",
        help="allow only these cuts, and none on a column of numbers that is not named",
    )
    parser.add_argument("--set-aside", action="store_true", help="if no scorecard fits all rows, set a few aside")
    parser.add_argument("--effort", default="1", help="a factor for the work spent on making the card smaller")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the search")
    parser.add_argument("--json", action="store_true", help="print the result as a JSON document")
    parser.add_argument("-o", "--output", metavar="FILE", help="save that document in FILE, for predict")
    parser.add_argument("--proof", metavar="FILE", help="save the proof of the verdict in FILE, for verify")


def run(args: argparse.Namespace) -> int:
    require_writable([args.output, args.proof], [args.file])
    data = read_data(args)
    label = len(data.names) - 1 if args.label is None else data.position(args.label)
    categorical, used = data.positions(args.categorical), _used_columns(data, label, args)
    table, labels = data.table(used, [data.names[j] for j in used], categorical), _labels(data, label, args.positive)
    result = fit(
        table,
        labels,
        positive=args.positive,
        categorical=[data.names[j] for j in categorical if j in used],
        cuts=args.cuts and _cuts(data, args.cuts),
        set_aside=args.set_aside,
        effort=args.effort,
        seed=args.seed,
    )
    _note_spellings(data, [label, *(j for j, axis in zip(used, result.axes) if axis.categories)])
    if not args.use and result.axes[0].exact and data.is_serial(used[0]):
        data.notes.append(f"column {brief(data.names[used[0]])} has cuts; if it is an id, leave it out with --ignore")
    tell(data.notes)
    if args.proof:
        thelma_sym.save(result.certificate(table, labels) if isinstance(result, Scorecard) else result, args.proof)
    if args.output not in (None, "-"):
        thelma_sym.save(result, args.output)
    if args.json or args.output == "-":
        print(thelma_sym.to_json(result), end="")
    elif isinstance(result, Scorecard):
        cuts, right = sum(len(axis.exact) for axis in result.axes), table.size - len(result.set_aside)
        print(f"{result}\n{right} of {table.size} rows are classified correctly, with {cuts} cut{'s' * (cuts != 1)}.")
        if result.set_aside:
            print(f"Set aside: {line_list(data, result.set_aside)}.")
    else:
        print(f"{result}\n--set-aside finds a scorecard for most of the rows.")
    return YES if result else NO


def _labels(data: DataFile, label: int, positive: str | None) -> list[str]:
    labels = data.labels(label, [] if positive is None else [positive])
    classes, column = sorted(set(labels) - MISSING), brief(data.names[label])
    if len(classes) == 1:
        raise InputError(f"column {column} has only the class {brief(classes[0])}; name another column with --label")
    if len(classes) > 2 and positive is None:
        raise InputError(
            f"column {column} has {len(classes)} classes, {brief(classes)}; "
            "name one with --positive, or another column with --label"
            + ("" if data.header else f"; if line {data.lines[0]} has the names, pass --header")
        )
    return labels


def _note_spellings(data: DataFile, columns: list[int]) -> None:
    """Point out words that differ only in letter case, which is mostly a slip."""
    for j in columns:
        seen: dict[str, str] = {}
        for cell in dict.fromkeys(data.cells(j)):
            if len(cell) > 1 and cell not in MISSING and (first := seen.setdefault(cell.casefold(), cell)) != cell:
                data.notes.append(f"{data.where(j, cell)} has {brief(cell)}, which is not the same as {brief(first)}")
                break


def _used_columns(data: DataFile, label: int, args: argparse.Namespace) -> list[int]:
    left_out = {label, *data.positions(args.ignore)}
    used = [j for j in data.positions(args.use) or range(len(data.names)) if j not in left_out]
    if not used:
        raise InputError("no column is left beside that of the classes; is the --separator right?")
    identifiers = {j for j in used if not args.use and data.is_identifier(j)}
    if len(identifiers) == len(used):
        return used
    data.notes += [f"column {brief(data.names[j])} is left out as an id; --use keeps it" for j in sorted(identifiers)]
    return [j for j in used if j not in identifiers]


def _cuts(data: DataFile, arguments: list[str]) -> dict[str, list[str]]:
    cuts: dict[str, list[str]] = {}
    for argument in arguments:
        column, sign, values = argument.rpartition("=")
        if not sign:
            raise InputError(f"--cuts takes a column and its cuts, as in age=18,64.5, not {brief(argument)}")
        cuts.setdefault(data.names[data.position(column)], []).extend(values.split(","))
    return cuts
