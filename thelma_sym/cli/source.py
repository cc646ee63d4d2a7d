"""Where a command gets its function: an argument, a file or standard input."""

from __future__ import annotations

import argparse
import os
import sys
from typing import Any

from thelma_sym.core import BooleanFunction, PartialFunction, as_function
from thelma_sym.core.coercion import Function
from thelma_sym.errors import InputError
from thelma_sym.kernel.files import read_text

_READERS: dict[str, Any] = {
    "auto": as_function,
    "expr": BooleanFunction.from_expr,
    "polynomial": BooleanFunction.from_polynomial,
    "table": lambda text: as_function(list(PartialFunction.from_table(text).table)),
}


def add_source(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that say what the function is."""
    parser.add_argument(
        "function",
        nargs="?",
        help="an expression such as 'a & (b | c)', a polynomial such as 'a*b + c', a truth vector such as 0x01, "
        "or a file with one of them; - or nothing reads standard input",
    )
    parser.add_argument("-f", "--file", help="read the function from this file")
    parser.add_argument("--as", dest="syntax", choices=_READERS, default="auto", help="what the text is")
    parser.add_argument("--variables", metavar="'a b c'", help="the variables, in order")


def read_function(args: argparse.Namespace) -> Function:
    """The one function that the arguments of :func:`add_source` give."""
    text = _text(args)
    if text.lstrip().startswith("{"):
        from thelma_sym.formats import from_json

        return _with_variables(as_function(from_json(text)), args.variables)
    return _with_variables(_READERS[args.syntax](text), args.variables)


def _text(args: argparse.Namespace) -> str:
    if args.file is not None and args.function is not None:
        raise InputError("give the function or --file, not both")
    source = args.function if args.file is None else args.file
    if source is None and sys.stdin.isatty():
        raise InputError("give a function, such as 'a & (b | c)', or a file")
    if source in (None, "-"):
        return read_text(sys.stdin.buffer)
    # A bare name is a variable even if a file has that name, so that the answer does not depend on the folder.
    is_path = not source.isidentifier() and (os.path.exists(source) or os.path.splitext(source)[1][1:].isalpha())
    return read_text(source) if args.file is not None or is_path else source


def _with_variables(f: Any, variables: str | None) -> Function:
    from thelma_sym.core.names import checked_names, default_names

    if variables is None:
        return f
    names = checked_names(variables)
    if isinstance(f, PartialFunction):
        return PartialFunction.from_points(f.true_points, f.false_points, names)
    return f.rename(names) if f.names == default_names(f.arity) and not set(f.names) <= set(names) else f.over(names)
