"""``thelma-sym power``."""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Sequence

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import Exact, written
from thelma_sym.cli import YES, complain
from thelma_sym.cli.source import add_source, opened, read_function, source_path, with_variables
from thelma_sym.cli.targets import print_file
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.display import text_table
from thelma_sym.core.names import checked_names, default_names
from thelma_sym.errors import InputError, brief
from thelma_sym.voting import Enclosure, joint_rule, weighted_rule, with_blocs, with_veto
from thelma_sym.voting.indices import INDICES, index_values
from thelma_sym.voting.weighting import as_rule

_DEFAULT_INDICES = ["banzhaf", "shapley-shubik"]
#: The table shows a fraction beside its decimal if the denominator is below this.
_LONGEST_DENOMINATOR = 10**9


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add = parser.add_argument
    add(
        "-q",
        "--quota",
        help="with --weights or a CSV file of voters: the weight that wins, or a share such as 65%%, 2/3 or '>50%%'; "
        "or conditions such as 'population >= 65%% & members >= 55%%'",
    )
    add("-w", "--weights", nargs="+", metavar="W", help="each voter's weight, as 4 or as France=4")
    add("--column", help="the column of weights in the CSV file, if it has several")
    add("--decimal", choices=("point", "comma"), help="the decimal mark in the CSV file, if its numbers do not show it")
    add("--veto", action="append", default=[], metavar="VOTER", help="a voter without whom nothing passes")
    add("--bloc", action="append", default=[], metavar="NAME=A,B", help="voters who vote as one")
    add("--index", action="append", help=f"all, or some of {', '.join(INDICES)}; by default the first two")
    add("--digits", type=int, metavar="N", help="N guaranteed digits in place of exact fractions, for large bodies")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print the indices as JSON")
    formats.add_argument("--csv", action="store_true", help="print the indices as CSV")


def run(args: argparse.Namespace) -> int:
    words = [word.strip() for word in ",".join(args.index or _DEFAULT_INDICES).replace("_", "-").split(",")]
    chosen = list(INDICES) if "all" in words else [checked_choice(word, INDICES, "--index") for word in words]
    rule = with_veto(_rule(args), args.veto) if args.veto else _rule(args)
    blocs: dict[str, list[str]] = {}
    for bloc in args.bloc:
        name, _, members = map(str.strip, bloc.partition("="))
        if not name or not members or name in blocs:
            raise InputError(f"--bloc {brief(name)}: give each bloc once, with all its members, as in NAME=A,B")
        blocs[name] = [member.strip() for member in members.split(",")]
    f = as_rule(with_blocs(rule, blocs) if blocs else rule)
    indices = {index: index_values(index, f, args.digits, progress=True) for index in chosen}
    style = written if args.json else _for_spreadsheets if args.csv else _for_people
    columns = {
        index: [str(value) if isinstance(value, Enclosure) else style(value) for value in values]
        for index, values in indices.items()
    }
    rows = zip(f.names, *columns.values())
    if args.json:
        print(json.dumps({index: dict(zip(f.names, cells)) for index, cells in columns.items()}, indent=2))
    elif args.csv:
        from thelma_sym.formats.csv_table import table_text

        print_file(table_text([["voter", *columns], *rows]))
    else:
        print(text_table(["voter", *map(str.title, columns)], rows, "l" * (1 + len(columns))))
    return YES


def _rule(args: argparse.Namespace) -> FunctionLike:
    """The rule that is given as a function, or by a quota with typed weights or a file of voters."""
    has_function = args.function is not None or args.file is not None
    files = [word for word in args.weights or () if word.lower().endswith((".csv", ".tsv"))]
    reads_voters = args.quota is not None and (files or not args.weights)
    if (args.column or args.decimal) and not reads_voters:
        raise InputError("--column and --decimal are for a CSV file of voters, with --quota")
    if args.quota is None and args.weights is None:
        try:
            return read_function(args)
        except InputError as error:
            is_table = (args.function or args.file or "").lower().endswith((".csv", ".tsv"))
            raise InputError(f"{error}; a list of voters needs --quota") if is_table else error from None
    if args.quota is None or (has_function and (args.weights or source_path(args) is None)):
        raise InputError("give a function, or else --quota with either --weights or a CSV file of voters")
    if files and len(args.weights) > 1:
        raise InputError("--weights takes the weights or one CSV file; put all voters into that file")
    if args.select or args.outputs or args.unlisted:
        complain("--select, --outputs and --unlisted are for functions, and have no effect with --quota")
    is_joint = re.match(r"[^>≥]*[^>≥\s]\s*[>≥]", args.quota)  # a name stands before the sign
    if not reads_voters:
        weightings = dict.fromkeys(("weight", "weights", "votes"), _typed_weights(args.weights))
    else:
        from thelma_sym.formats.voters_csv import read_weightings

        file = opened(files[0] if files else str(source_path(args)))
        decimal = {"point": ".", "comma": ","}.get(args.decimal)
        weightings = read_weightings(file, args.column, decimal, args.quota if is_joint else "")
    first = next(iter(weightings.values()))
    f = as_total(joint_rule(args.quota, weightings) if is_joint else weighted_rule(first, args.quota))
    return with_variables(f, args.variables)


def _typed_weights(words: Sequence[str]) -> dict[str, str]:
    """The weights by name. One word may hold the whole list, but a comma then either separates or is refused."""
    if len(words) == 1:
        if re.search(r"[0-9],[0-9]", words[0]) and re.search(r"[\s;=]|,0[0-9]", words[0].strip()):
            raise InputError(
                f"in {brief(words[0])} a comma may be a decimal mark, or part thousands or voters; write 2.5, or 2 5"
            )
        words = re.findall(r"[^\s,=][^,=]*=\s*[^\s,]+|[^\s,]+", words[0])
        if joined := [word for word in words if re.match(r"[0-9][0-9./%]*\s+[^\s=]", word)]:
            raise InputError(f"{brief(joined[0])} may be one voter or several; give each voter as its own argument")
    parts = [word.rstrip(",").rpartition("=") for word in words]
    names = checked_names([name.strip() or default for (name, _, _), default in zip(parts, default_names(len(parts)))])
    return dict(zip(names, (weight for _, _, weight in parts)))


def _for_spreadsheets(value: Exact) -> str:
    """A decimal, since a spreadsheet takes 3/5 for a date."""
    return f"{float(value):.15g}"


def _for_people(value: Exact) -> str:
    """Six decimals, with the exact fraction where that is short."""
    decimal = f"{float(value):.5e}" if 0 < value < 1e-5 else f"{float(value):.6f}"
    return f"{decimal} = {written(value)}" if value.denominator < _LONGEST_DENOMINATOR else decimal
