"""``thelma-sym fit``."""

from __future__ import annotations

import os
import re
import warnings
from argparse import ArgumentParser, Namespace
from typing import Any, cast

import numpy as np

from thelma_sym._backend.budget import Budget
from thelma_sym._backend.files import write_files
from thelma_sym.cli import NO, YES
from thelma_sym.cli.batch import add_search
from thelma_sym.cli.data_source import add_data_source, line_list, read_data, tell
from thelma_sym.cli.targets import file_or_stdout, print_file, require_writable
from thelma_sym.core.display import counted
from thelma_sym.core.names import Placeholder
from thelma_sym.data import ForbiddenStructure, Notation, Scorecard, fit
from thelma_sym.data.cells import MISSING, alias
from thelma_sym.data.classes import Classes, positive_rows
from thelma_sym.data.table import Table
from thelma_sym.errors import InputError, brief
from thelma_sym.formats import to_json
from thelma_sym.formats.data_csv import DataFile


def configure(parser: ArgumentParser) -> None:
    add_data_source(parser)
    parser.add_argument("--label", metavar="COLUMN", help="the column of the classes; default: the last")
    parser.add_argument("--positive", metavar="CLASS", help="the positive class; default: the greater of two")
    parser.add_argument("--use", metavar="COLUMN", action="append", default=[], help="fit on these columns alone")
    parser.add_argument("--categorical", metavar="COLUMN", action="append", default=[], help="read it as categories")
    parser.add_argument("--cuts", metavar="COLUMN=A,B", action="append", help="allow no other cuts in the card")
    parser.add_argument("--set-aside", action="store_true", help="if no scorecard fits all rows, set a few aside")
    add_search(parser)
    parser.add_argument(
        "--cross-validate", metavar="FOLDS", type=int, nargs="?", const=5, help="report the accuracy on new rows"
    )
    parser.add_argument("--json", action="store_true", help="print the result as a JSON document")
    parser.add_argument("-o", "--output", metavar="FILE", help="save that document in FILE, for predict")
    parser.add_argument("--proof", metavar="FILE", help="save the proof of the verdict in FILE, for verify")
    short = parser.add_argument_group("a short card for new rows", "If only one bound is given, the other is 5.")
    short.add_argument("--max-terms", metavar="N", type=int, help="the most cuts, categories and missing values")
    short.add_argument("--max-points", metavar="N", type=int, help="the most points of each, up or down")
    short.add_argument("--sample-weight", metavar="COLUMN", help="the column that says what each row counts")
    short.add_argument("--class-weight", metavar="CLASS=W", action="append", help="what a class counts; or 'balanced'")
    short.add_argument("--direction", metavar="COLUMN=WAY", action="append", help="'increasing' or 'decreasing' points")


def run(args: Namespace) -> int:
    output, proof = (file_or_stdout(path) if path else None for path in (args.output, args.proof))
    prints_result, prints_proof = args.json or (args.output and not output), args.proof and not proof
    if prints_result and prints_proof:
        raise InputError("the result and the proof would both be printed; save one of them in a file")
    require_writable([output, proof], [args.file])
    data = read_data(args)
    label = len(data.names) - 1 if args.label is None else data.position(args.label)
    weight = None if args.sample_weight is None else data.position(args.sample_weight)
    categorical, used = data.positions(args.categorical), _used_columns(data, {label, weight}, args)
    names = [data.names[j] if data.header else Placeholder(data.names[j]) for j in used]
    table, labels = data.table(used, names, categorical), _labels(data, label, args.positive)
    weights = None if weight is None else _weights(data, weight)
    options = _options(data, args)
    options["categorical"] = [data.names[j] for j in categorical if j in used]
    with warnings.catch_warnings(record=True) as hints:
        warnings.simplefilter("always", UserWarning)
        result = fit(table, labels, sample_weight=weights, **options)
        data.notes += [str(hint.message) for hint in hints]
        report = [_report(result, data)]
        if args.cross_validate is not None:
            sentence = _cross_validated(table, labels, weights, result.classes, args.cross_validate, options)
            (data.notes if prints_result or prints_proof else report).append(sentence)
    _note_spellings(data, [label, *(j for j, axis in zip(used, result.axes) if axis.categories)])
    if not args.use and result.axes[0].exact and data.is_serial(used[0]):
        data.notes.append(f"column {brief(data.names[used[0]])} has cuts; if it is an id, leave it out with --ignore")
    if output and not result and os.path.isfile(output):
        data.notes.append(f"no card was found, so {output} is left as it was; --proof saves the reason")
        output = None
    proved = result.certificate(table, labels) if args.proof and isinstance(result, Scorecard) else result
    write_files({path: to_json(value) for path, value in ((output, result), (proof, proved)) if path})
    tell(data.notes)
    if prints_result or prints_proof:
        print_file(to_json(proved if prints_proof else result))
    else:
        print("\n".join(report))
    return YES if result else NO


def _cross_validated(
    table: Table, labels: list[str], weights: np.ndarray | None, classes: Classes, folds: int, options: dict[str, Any]
) -> str:
    """How many rows the card of the other folds gets right. The rows of each class are dealt to the folds at random."""
    is_positive = positive_rows(labels, table, classes)
    if not 2 <= folds <= table.size or np.bincount(is_positive, minlength=2).min() < 2:
        raise InputError(f"cross-validation needs two rows of each class, and from 2 to {table.size} folds")
    # A part of the rows must be read as the whole was, even if it lacks the words that make a column categorical.
    declared = options["categorical"]
    words = [name for j, name in enumerate(table.names) if name in declared or not table.column(j).is_numeric]
    options = options | {"categorical": words, "positive": classes[1], "set_aside": True}
    two_classes = np.array(classes, object)[is_positive.astype(int)]
    shuffled = np.random.default_rng(options["seed"]).permutation(table.size)
    dealt, right = shuffled[np.argsort(is_positive[shuffled], kind="stable")], table.size
    for held_out in Budget.track([dealt[fold::folds] for fold in range(folds)], "cross-validation"):
        rest = np.setdiff1d(dealt, held_out)
        options["sample_weight"] = None if weights is None else weights[rest]
        card = cast(Scorecard, fit(table.subset(rest), two_classes[rest], **options))
        right -= len(card.mistakes(table.subset(held_out), two_classes[held_out]))
    return f"By {folds}-fold cross-validation, {right / table.size:.1%} of the rows are predicted correctly."


def _options(data: DataFile, args: Namespace) -> dict[str, Any]:
    """The keyword arguments of :func:`fit` that the options give."""
    cuts, directions = dict[str, list[str]](), dict[str, str]()
    for column, values in _pairs(args.cuts, "--cuts", "age=18,64.5"):
        j = data.position(column)
        # 2,5 may be one number if the column writes its numbers so, and 10,000 is hardly the two cuts 10 and 0.
        has_commas = any("," in cell for cell in data.cells(j)) and "." not in values
        if re.search("[0-9],[0-9]" if has_commas else "[0-9],0[0-9]", values):
            raise InputError(
                f"the comma in --cuts {column}={values} may part two cuts or stand within one number; "
                "give --cuts once for each cut, and write it as in 2.5 or 1200"
            )
        cuts.setdefault(data.names[j], []).extend(values.split(","))
    for columns, direction in _pairs(args.direction, "--direction", "age=increasing"):
        directions |= {data.names[j]: direction for j in data.positions([columns])}
    is_balanced = args.class_weight == ["balanced"]
    class_weight = "balanced" if is_balanced else dict(_pairs(args.class_weight, "--class-weight", "ill=5"))
    same = {key: getattr(args, key) for key in ("positive", "set_aside", "max_terms", "max_points", "effort", "seed")}
    return same | {"cuts": cuts or None, "directions": directions or None, "class_weight": class_weight or None}


def _pairs(arguments: list[str] | None, option: str, example: str) -> list[tuple[str, str]]:
    for argument in arguments or ():
        if "=" not in argument:
            raise InputError(f"{option} takes a name and a value, as in {example}, not {brief(argument)}")
    return [argument.rpartition("=")[::2] for argument in arguments or ()]


def _report(result: Scorecard | ForbiddenStructure, data: DataFile) -> str:
    if not isinstance(result, Scorecard):
        return f"{result}\n--set-aside looks for a scorecard that fits as many of the rows as it can."
    right = f"{data.size - len(result.set_aside)} of {data.size} rows are classified correctly"
    if result.log_odds:
        return f"{result}\n{right}, with {counted(len(result.terms), 'term')}."
    aside = f"\nSet aside: {line_list(data, result.set_aside, limit=None)}." if result.set_aside else ""
    return f"{result}\n{right}, with {counted(sum(len(axis.exact) for axis in result.axes), 'cut')}.{aside}"


def _weights(data: DataFile, j: int) -> np.ndarray:
    column = data.table([j], [data.names[j]]).column(0, is_numeric=True, trained=Notation())
    if (is_bad := np.append(column.values < 0, True)[column.ranks]).any():
        raise InputError(f"line {data.lines[is_bad.argmax()]} needs a weight of at least 0 in {brief(data.names[j])}")
    return column.values[column.ranks]


def _labels(data: DataFile, label: int, positive: str | None) -> list[str]:
    labels, column = list(data.cells(label)), brief(data.names[label])
    classes = sorted({alias(cell): cell for cell in sorted(set(labels) - MISSING)}.values())
    if len(classes) == 1:
        raise InputError(f"column {column} has only the class {brief(classes[0])}; name another column with --label")
    if len(classes) > 2 and positive is None:
        raise InputError(
            f"column {column} has {len(classes)} classes, {brief(classes)}; "
            "name one with --positive, or another column with --label"
            + ("" if data.header else f"; if line {data.lines[0]} has the names, pass --header")
        )
    if len(classes) > 2:
        rest = [name for name in classes if alias(name) != alias(positive)]
        data.notes.append(f"column {column} has {len(classes)} classes, of which {brief(rest)} count as one")
    return labels


def _note_spellings(data: DataFile, columns: list[int]) -> None:
    """Point out words that differ only in letter case, which is mostly a slip."""
    for j in columns:
        seen: dict[str, str] = {}
        for cell in dict.fromkeys(data.cells(j)):
            if len(cell) > 1 and cell not in MISSING and (first := seen.setdefault(cell.casefold(), cell)) != cell:
                place = data.place(data.raw[j].index(cell), j)
                data.notes.append(f"{place} has {brief(cell)}, which is not the same as {brief(first)}")
                break


def _used_columns(data: DataFile, taken: set[int | None], args: Namespace) -> list[int]:
    left_out = {*taken, *data.positions(args.ignore)}
    used = [j for j in data.positions(args.use) or range(len(data.names)) if j not in left_out]
    if not used:
        raise InputError("no column is left beside that of the classes; is the --separator right?")
    identifiers = {j for j in used if not args.use and data.is_identifier(j)}
    if len(identifiers) == len(used):
        return used
    data.notes += [f"column {brief(data.names[j])} is left out as an id; --use keeps it" for j in sorted(identifiers)]
    return [j for j in used if j not in identifiers]
