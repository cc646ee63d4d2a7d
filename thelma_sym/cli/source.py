"""Where a command gets its functions: an argument, a file or standard input."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Mapping
from typing import IO, TypeVar

from thelma_sym._backend.files import decoded, read_bytes
from thelma_sym.cli import complain
from thelma_sym.core import BooleanFunction, PartialFunction, as_function
from thelma_sym.core.coercion import Function, total_if_possible
from thelma_sym.core.names import Names, Variables, checked_names, is_unnamed
from thelma_sym.core.tokens import without_comments
from thelma_sym.errors import InputError, brief

T = TypeVar("T")
#: The label of a function that stands alone, and is no named output of a file.
UNNAMED = ""
_TEXT_SYNTAXES = ("auto", "expr", "polynomial", "table")
_SYNTAXES = (*_TEXT_SYNTAXES, "pla", "truth", "hex", "csv", "json")


def add_source(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that say what the functions are."""
    parser.add_argument(
        "function",
        nargs="?",
        help="an expression such as 'a & (b | c)', a rule such as '[3; 2, 1, 1]', a truth vector such as 0001, or a "
        "file: one of these, .pla, .truth, .hex, .csv or .json; - or nothing reads standard input",
    )
    parser.add_argument("-f", "--file", help="read the function from this file")
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that say how to read them."""
    listed = f"what the text is: {', '.join(_SYNTAXES)}"
    parser.add_argument("--as", dest="syntax", choices=_SYNTAXES, default="auto", metavar="SYNTAX", help=listed)
    parser.add_argument("--variables", metavar="'a b c'", help="the variables, in order")
    parser.add_argument("--select", action="append", metavar="NAME", help="only this output of a file; may be repeated")
    parser.add_argument(
        "--outputs", metavar="COLUMNS", help="the output columns of a CSV table: their names, or their number"
    )
    parser.add_argument("--unlisted", choices=("false", "undefined"), help="what the points are that a CSV table lacks")


def read_function(args: argparse.Namespace) -> Function:
    """The one function that the arguments of :func:`add_source` give."""
    functions = read_functions(args)
    if len(functions) > 1:
        raise InputError(f"the file has the outputs {brief(list(functions))}; choose one with --select")
    return next(iter(functions.values()))


def read_functions(args: argparse.Namespace) -> dict[str, Function]:
    """The functions that the arguments of :func:`add_source` give, by the name of each output."""
    path, names = source_path(args), None if args.variables is None else checked_names(args.variables)
    if path is None and args.syntax in _TEXT_SYNTAXES and not re.search(r"\A\s*\{|\n", args.function):
        functions: Mapping[str, Function] = {UNNAMED: _symbolic(args.function, args.syntax)}
    else:
        functions = _of_file(path, names, args)
    return {label: with_variables(f, names) for label, f in selected(functions, args).items()}


def selected(outputs: Mapping[str, T], args: argparse.Namespace) -> dict[str, T]:
    """The outputs that --select names, or else all."""
    known = [label for label in outputs if label != UNNAMED]
    if unknown := [label for label in args.select or () if label not in known]:
        raise InputError(f"--select {brief(unknown[0])} is not one of the outputs {brief(known)}")
    return {label: outputs[label] for label in args.select or outputs}


def source_path(args: argparse.Namespace) -> str | None:
    """The file to read, which is - for standard input, or None if the argument is the function itself."""
    word: str | None = args.function
    if args.file is not None:
        if word is not None:
            raise InputError("give the function or --file, not both")
        return args.file
    if word is None and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("give a function, such as 'a & (b | c)', or a file")
    if word is None or word == "-":
        return "-"
    # A name or a vector is never a file, so that the answer does not depend on the folder.
    if re.fullmatch(r"[\w-]+", word) and (word.isidentifier() or not word.strip("01xX-")):
        return None
    return word if re.fullmatch(r"[^#\n]*\.[A-Za-z]\w*|[.~]*/.*", word) or os.path.exists(word) else None


def opened(path: str) -> str | IO[bytes]:
    """What a reader takes for a path on the command line."""
    if path == "-" and sys.stdin is None:
        raise InputError("standard input is closed; give a file")
    return sys.stdin.buffer if path == "-" else path


def _of_file(path: str | None, names: Names | None, args: argparse.Namespace) -> Mapping[str, Function]:
    """The functions in a file, or in an argument that holds the text of one. --as, its suffix or its start tell how."""
    from thelma_sym import formats
    from thelma_sym.formats.detection import NETLISTS, ONLY_WRITTEN, format_by_suffix, format_of

    foreign, name = NETLISTS | ONLY_WRITTEN, path or "the argument"
    syntax = format_by_suffix(name) if args.syntax == "auto" else args.syntax
    if syntax not in foreign:
        data, name = (os.fsencode(args.function), name) if path is None else read_bytes(opened(path))
        syntax = syntax or format_of(data, name)
    if syntax in foreign:
        cure = "thelma-sym map reads circuits" if syntax in NETLISTS else "that format is only written"
        raise InputError(f"{name} is in {foreign[syntax]} format, and is no table or expression; {cure}")
    text = decoded(data, name)
    if syntax != "csv" and (args.outputs or args.unlisted):
        complain("--outputs and --unlisted are for CSV tables, and have no effect here")
    if syntax == "pla":
        return formats.read_pla(text)
    if syntax == "csv":
        is_count = re.fullmatch("[0-9]{1,9}", args.outputs or "")
        return formats.read_truth_csv(text, int(args.outputs) if is_count else args.outputs, unlisted=args.unlisted)
    if syntax in ("truth", "hex"):
        return (formats.read_truth if syntax == "truth" else formats.read_hex)(text, names)
    with text.named_in_errors():
        if syntax == "json":
            return _saved_functions(formats.from_json(text.content))
        return {UNNAMED: _symbolic(text.content, args.syntax)}


def _saved_functions(document: object) -> dict[str, Function]:
    """A circuit stands for its outputs, and an element, a network or a certificate for its function."""
    document = getattr(document, "functions", document)
    if not (values := document if isinstance(document, dict) else {UNNAMED: document}):
        raise InputError("the collection is empty")
    functions = {}
    for label, value in values.items():
        if not isinstance(f := getattr(value, "function", value), BooleanFunction | PartialFunction):
            raise InputError(f"the saved {type(value).__name__} does not give one Boolean function")
        functions[label] = f
    return functions


def _symbolic(text: str, syntax: str) -> Function:
    text = without_comments(text)
    if syntax == "table":
        return total_if_possible(PartialFunction.from_table(text))
    if syntax != "auto":
        return (BooleanFunction.from_expr if syntax == "expr" else BooleanFunction.from_polynomial)(text)
    if re.fullmatch(r"\s*0[xX][01]*+[2-9a-fA-F][0-9a-fA-F]*+\s*", text):
        raise InputError(f"{brief(text.strip())} is no truth vector of 0, 1 and x; read a hex table with --as hex")
    return as_function(text)


def with_variables(f: Function, variables: Variables) -> Function:
    """Inputs that have no names get these, by position. Others keep theirs, and are reordered or extended."""
    if variables is None:
        return f
    if is_unnamed(f.names):
        return f.rename(variables)
    if missing := set(f.names).difference(checked_names(variables)):
        raise InputError(f"--variables lacks {brief(min(missing))}; it orders named inputs, and cannot rename them")
    return f.over(variables)
