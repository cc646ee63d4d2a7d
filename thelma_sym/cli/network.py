"""``thelma-sym network``."""

from __future__ import annotations

import argparse

from thelma_sym._backend.numbers import written
from thelma_sym.cli.batch import Finding, add_batch, add_search, run_batch, search_options
from thelma_sym.cli.targets import CIRCUITS, read_targets
from thelma_sym.core.coercion import Function
from thelma_sym.errors import InputError
from thelma_sym.synthesis import synthesize

_HEADER = ("elements", "lower bound", "optimal", "gate", "largest weight")


def configure(parser: argparse.ArgumentParser) -> None:
    add_batch(parser, CIRCUITS)
    parser.add_argument(
        "--gate", choices=("or", "and", "threshold"), help="the output gate; by default the better of or and and"
    )
    add_search(parser)
    parser.add_argument("--proof", metavar="FILE", help="save the networks with the proofs of their lower bounds")


def run(args: argparse.Namespace) -> int:
    gate = args.gate
    if any(target.format == "opb" for target in read_targets(args, CIRCUITS)):
        if gate not in (None, "and"):
            raise InputError("OPB constraints must all hold, so they need --gate and")
        gate = "and"

    def work(f: Function) -> Finding:
        found = synthesize(f, gate, **search_options(args))
        network = found.network
        top = network.output.upper() if isinstance(network.output, str) else "threshold"
        largest = max((abs(weight) for element in network.elements for weight in element.integers[0]), default=0)
        sizes = str(len(network.elements)), str(found.lower_bound), "yes" if found.is_optimal else "unknown"
        return Finding(network, [*sizes, top, written(largest)], found.__str__, found)

    return run_batch(args, work, _HEADER, "rrllr")
