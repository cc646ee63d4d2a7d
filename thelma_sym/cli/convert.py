"""``thelma-sym convert``."""

from __future__ import annotations

import argparse

from thelma_sym.cli import YES
from thelma_sym.cli.source import add_source, read_functions
from thelma_sym.cli.targets import TABLES, add_targets, read_targets, write_targets
from thelma_sym.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add_targets(parser, TABLES)


def run(args: argparse.Namespace) -> int:
    if not (targets := read_targets(args, TABLES)):
        raise InputError("say what to write, as in --to pla or -o table.csv")
    functions = read_functions(args)
    write_targets((target, functions) for target in targets)
    return YES
