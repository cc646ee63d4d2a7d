"""``thelma-sym power``."""

from __future__ import annotations

import argparse
import json
import re

from thelma_sym._backend.numbers import Exact, written
from thelma_sym.cli import YES
from thelma_sym.cli.source import add_source, read_function
from thelma_sym.core import ThresholdElement
from thelma_sym.core.coercion import Function, as_total
from thelma_sym.core.display import text_table
from thelma_sym.errors import InputError
from thelma_sym.voting.power import banzhaf_shares, shapley_shubik_shares

_INDICES = {"banzhaf": banzhaf_shares, "shapley-shubik": shapley_shubik_shares}


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("-q", "--quota", help="with --weights, in place of a function: the weight that wins")
    parser.add_argument("-w", "--weights", nargs="+", metavar="W", help="each voter's weight, as 4 or as France=4")
    parser.add_argument("--index", choices=_INDICES, help="only this index")
    parser.add_argument("--json", action="store_true", help="print the exact indices as JSON")


def run(args: argparse.Namespace) -> int:
    f = as_total(_rule(args))
    indices = {name: shares(f) for name, shares in _INDICES.items() if args.index in (None, name)}
    if args.json:
        print(
            json.dumps({name: dict(zip(f.names, map(written, shares))) for name, shares in indices.items()}, indent=2)
        )
    else:
        rows = zip(f.names, *(map(_share, shares) for shares in indices.values()))
        print(text_table(["voter", *map(str.title, indices)], rows, "lll"))
    return YES


def _rule(args: argparse.Namespace) -> Function | ThresholdElement:
    quota, weights = args.quota, args.weights
    if quota is None and weights is None:
        if not (game := re.fullmatch(r"\s*\[([^;:]+)[;:](.+)\]\s*", args.function or "")):
            return read_function(args)
        quota, weights = game[1].strip(), re.findall(r"[^\s,]+", game[2])
    elif quota is None or weights is None or args.function is not None or args.file is not None:
        raise InputError("give either a function, or both --quota and --weights")
    elif len(weights) == 1:  # the whole list in one argument
        weights = re.findall(r"[^\s,]+", weights[0])
    words = [word.rstrip(",").rpartition("=") for word in weights]
    names = [name or f"x{i}" for i, (name, _, _) in enumerate(words, 1)]
    return ThresholdElement([weight for _, _, weight in words], quota, args.variables or names)


def _share(value: Exact) -> str:
    """Six decimals, and the exact fraction where it is short."""
    return f"{float(value):.6f}" + f" = {written(value)}" * (value.denominator < 10**9)
