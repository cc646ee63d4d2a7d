"""``thelma-sym gap``."""

from __future__ import annotations

import argparse
import re
import sys
from contextlib import suppress
from importlib import import_module

from thelma_sym._backend.files import read
from thelma_sym.cli import NO, YES
from thelma_sym.core.display import counted
from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.gap import Session


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a script, or a transcript with gap> lines; without it, a prompt")
    add("--echo", action="store_true", help="also show the value of each statement that ends in a single semicolon")


def run(args: argparse.Namespace) -> int:
    session = Session()
    if args.file in (None, "-"):
        if sys.stdin.isatty():
            with suppress(ImportError):  # where it exists, importing it gives the prompt line editing and a history
                import_module("readline")
        session.prompt()
        return YES
    text = read(args.file).content
    try:
        if not args.file.lower().endswith(".tst") and not re.search(r"(?m)^gap>", text):
            session.run(text, echo=args.echo)
            return YES
        differences = session.check(text)
    except (InputError, LimitExceeded) as error:
        raise type(error)(f"{args.file}: {error}") from None
    print(*differences, f"{args.file}: {counted(len(differences), 'difference')}", sep="\n\n")
    return NO if differences else YES
