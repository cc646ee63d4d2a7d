"""``thelma-sym realize``."""

from __future__ import annotations

import argparse

from thelma_sym.cli import NO, YES
from thelma_sym.cli.source import add_source, read_function
from thelma_sym.core import Certificate
from thelma_sym.realization import realize


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("--json", action="store_true", help="print the function and its proof as a JSON document")
    parser.add_argument("-o", "--output", metavar="FILE", help="save that document in FILE")


def run(args: argparse.Namespace) -> int:
    f = read_function(args)
    proof = realize(f)
    if args.output:
        from thelma_sym.formats import save

        save(Certificate(f, proof), args.output)
    if args.json:
        from thelma_sym.formats import to_json

        print(to_json(Certificate(f, proof)), end="")
    else:
        print(f"Threshold: {proof}" if proof else proof)
    return YES if proof else NO
