"""Where a command gets its functions: an argument, a file or standard input."""

from __future__ import annotations

import argparse
import os
import re
import sys
from typing import Any

import thelma_sym
from thelma_sym.core import BooleanFunction, PartialFunction, as_function
from thelma_sym.core.brackets import without_comments
from thelma_sym.core.coercion import Function
from thelma_sym.core.defined import ALWAYS_TABLE
from thelma_sym.core.names import Names, checked_names, default_names
from thelma_sym.errors import InputError, brief

#: The label of a function that stands alone, and is no named output of a file.
UNNAMED = ""
SUFFIXES = {".pla": "pla", ".truth": "truth", ".hex": "hex", ".csv": "csv", ".tsv": "csv", ".json": "json"}
CIRCUIT_SUFFIXES = {".v": "verilog", ".sv": "verilog", ".blif": "blif", ".dot": "dot", ".gv": "dot", ".opb": "opb"}
_SYNTAXES = ("auto", "expr", "polynomial", "table", "pla", "truth", "hex", "csv", "json")
_SIGNS = {  # of a file whose name does not tell
    "json": r"\A\s*+\{",
    "pla": r"(?m)^[ \t]*+\.[io][ \t]",
    "csv": r"\A\s*+[^\n]*?[^\W\dxX][^\n]*+\n\s*+[01xX-] *+[,;\t]",
}
_AMBIGUOUS = r"\s*+(?:[01xX-][ \t,;]*+){2,}+\n\s*+[01xX-][01xX\s,;-]*+"


def add_source(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that say what the functions are."""
    parser.add_argument(
        "function",
        nargs="?",
        help="an expression such as 'a & (b | c)', a polynomial such as 'a*b + c', a truth vector such as 0x01, or a "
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


def read_function(args: argparse.Namespace) -> Function:
    """The one function that the arguments of :func:`add_source` give."""
    functions = read_functions(args)
    if len(functions) > 1:
        raise InputError(f"the file has the outputs {brief(list(functions))}; choose one with --select")
    return next(iter(functions.values()))


def read_functions(args: argparse.Namespace) -> dict[str, Function]:
    """The functions that the arguments of :func:`add_source` give, by the name of each output."""
    path, names = source_path(args), None if args.variables is None else checked_names(args.variables)
    if path is None and args.syntax in _SYNTAXES[:4] and not args.function.lstrip().startswith("{"):
        functions = {UNNAMED: _symbolic(args.function, args.syntax)}
    else:
        functions = _of_file(path, names, args)
    for label in args.select or ():
        if label not in functions or label == UNNAMED:
            known = [label for label in functions if label != UNNAMED]
            raise InputError(f"--select {brief(label)} is not one of the outputs {brief(known)}")
    return {label: _with_variables(functions[label], names) for label in args.select or functions}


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


def opened(path: str) -> Any:
    """What a reader takes for a path on the command line."""
    if path == "-" and sys.stdin is None:
        raise InputError("standard input is closed; give a file")
    return sys.stdin.buffer if path == "-" else path


def _of_file(path: str | None, names: Names | None, args: argparse.Namespace) -> dict[str, Function]:
    from thelma_sym.formats.text import Text, read

    formats, syntax = thelma_sym.formats, args.syntax
    text = Text(args.function + "\n", "the argument") if path is None else read(opened(path))
    if syntax == "auto":
        signs = (name for name, sign in _SIGNS.items() if re.search(sign, without_comments(text.content[: 1 << 16])))
        syntax = SUFFIXES.get(os.path.splitext(path or "")[1].lower()) or next(signs, "auto")
    if syntax == "pla":
        return formats.read_pla(text)
    if syntax == "csv":
        is_count = re.fullmatch("[0-9]{1,9}", args.outputs or "")
        return formats.read_truth_csv(text, int(args.outputs) if is_count else args.outputs)
    if syntax in ("truth", "hex"):
        return dict((formats.read_truth if syntax == "truth" else formats.read_hex)(text, names))
    document = formats.load(text) if syntax == "json" else None
    with text.named_in_errors():
        if syntax != "json":
            return {UNNAMED: _symbolic(text.content, syntax)}
        if not (values := document if isinstance(document, dict) else {UNNAMED: document}):
            raise InputError("the collection is empty")
        return {label: as_function(value) for label, value in values.items()}


def _symbolic(text: str, syntax: str) -> Function:
    text = without_comments(text)
    if syntax == "table":
        partial = PartialFunction.from_table(text)
        return partial if partial.size < 1 << partial.arity else partial.completed(0)
    if syntax != "auto":
        return (BooleanFunction.from_expr if syntax == "expr" else BooleanFunction.from_polynomial)(text)
    if re.fullmatch(_AMBIGUOUS, text):
        raise InputError("lines of digits can be read in several ways; say which with --as table, truth, hex or csv")
    if re.fullmatch(r"\s*0[xX][01]*+[2-9a-fA-F][0-9a-fA-F]*+\s*", text):
        raise InputError(f"{brief(text.strip())} is no truth vector of 0, 1 and x; read a hex table with --as hex")
    return as_function(text)


def _with_variables(f: Function, names: Names | None) -> Function:
    """``names`` reorders or extends the variables of f if it has them all, and else replaces them."""
    if names is None or names == f.names:
        return f
    if set(f.names) <= set(names) or f.names != default_names(f.arity):
        from thelma_sym.formats.outputs import over

        return over(f, names)
    if isinstance(f, BooleanFunction):
        return f.rename(names)
    names = checked_names(names, f.arity)
    return PartialFunction(names, f.masks) if f.arity <= ALWAYS_TABLE else PartialFunction(names, listed=f.listed)
