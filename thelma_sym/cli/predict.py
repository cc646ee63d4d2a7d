"""``thelma-sym predict``."""

from __future__ import annotations

import argparse
from functools import cache

from thelma_sym._backend.files import write
from thelma_sym._backend.numbers import written
from thelma_sym.cli import YES
from thelma_sym.cli.data_source import add_data_source, line_list, read_data, table_for, tell
from thelma_sym.cli.source import opened
from thelma_sym.cli.targets import file_or_stdout, print_file, require_writable
from thelma_sym.data import Scorecard
from thelma_sym.data.axis import located
from thelma_sym.data.explanation import Decision, Explanation, conditions_of
from thelma_sym.data.table import Table
from thelma_sym.errors import InputError
from thelma_sym.formats import load
from thelma_sym.formats.csv_table import table_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("card", help="a scorecard saved with fit -o")
    add_data_source(parser)
    parser.add_argument("--label", metavar="COLUMN", help="count the rows whose class in this column is predicted")
    parser.add_argument("--scores", action="store_true", help="add a column with the total of each row")
    parser.add_argument("--risks", action="store_true", help="add a column with the risk of each row")
    parser.add_argument("--explain", action="store_true", help="add a sufficient reason and a counterfactual")
    parser.add_argument("--only", action="store_true", help="write the new columns alone")
    parser.add_argument("-o", "--output", metavar="FILE", help="write the rows to FILE")


def run(args: argparse.Namespace) -> int:
    output = file_or_stdout(args.output or "-")
    require_writable([output], [args.card, args.file])
    if not isinstance(card := load(opened(args.card)), Scorecard):
        raise InputError(f"{args.card} holds no scorecard; save one with fit -o")
    data = read_data(args, [card.axes[i] for i in card.used] or card.axes)
    label = None if args.label is None else data.position(args.label)
    table = table_for(card.axes, card.used, data, {label, *data.positions(args.ignore)})
    predictions = card.predict(table)
    scores = card.scores(table) if args.scores or args.risks else []
    added = {"prediction": ["?" if found is None else str(found) for found in predictions]}
    if args.scores:
        added["score"] = ["?" if score is None else written(score) for score in scores]
    if args.risks:
        added["risk"] = ["?" if score is None else f"{card.risk_at(score):.4f}" for score in scores]
        if data.separator == ";" and any(notation.decimal == "," for notation in table.notations):
            added["risk"] = [text.replace(".", ",") for text in added["risk"]]
    if args.explain:
        added["reason"], added["counterfactual"] = map(list, zip(*_explanations(card, table, predictions)))
    if undecided := [row for row, found in enumerate(predictions) if found is None]:
        data.notes.append(f"the card has no points for a value that decides {line_list(data, undecided)}")
    if label is not None:
        wrong = card.mistakes(table, data.cells(label))
        where = f"; not so {line_list(data, wrong)}" if wrong else ""
        data.notes.append(f"{table.size - len(wrong)} of {table.size} rows are predicted correctly{where}")
    rows = [[*([] if args.only else row), *new] for row, new in zip(data.rows, zip(*added.values()))]
    if data.header:
        header = [] if args.only else list(data.header)
        for name in added:
            while name in header:
                name += "_"
            header.append(name)
        rows.insert(0, header)
    if output is None:
        print_file(table_text(rows, data.separator))
    else:
        write(output, table_text(rows, data.separator))
    tell(data.notes)
    return YES


def _explanations(card: Scorecard, table: Table, predictions: list) -> list[tuple[str, str]]:
    """The reason and the counterfactual of each row. Rows with the same levels share them."""
    used, every = card.used, located(card.axes, table, card.used)

    @cache
    def explained(*levels: int) -> tuple[str, str]:
        own = dict(zip(used, levels))
        decision = Decision(card, [own.get(i, 0) for i in range(len(card.axes))])
        reason, changes = Explanation({}, conditions_of(card, decision.reason())), decision.changes()
        return str(reason), str(Explanation({}, conditions_of(card, changes))) if changes else "none"

    columns = [every[i].tolist() for i in used]
    return [("?", "?") if found is None else explained(*levels) for found, *levels in zip(predictions, *columns)]
