"""``thelma-sym network``."""

from __future__ import annotations

import argparse

import thelma_sym
from thelma_sym.cli.batch import Finding, add_batch, run_batch, shows_progress
from thelma_sym.cli.targets import CIRCUITS, read_targets
from thelma_sym.core.coercion import Function
from thelma_sym.errors import InputError
from thelma_sym.kernel.numbers import written

_HEADER = ("elements", "lower bound", "optimal", "gate", "largest weight")


def configure(parser: argparse.ArgumentParser) -> None:
    add_batch(parser)
    parser.add_argument(
        "--gate", choices=("or", "and", "threshold"), help="the output gate; by default the better of or and and"
    )
    parser.add_argument("--effort", type=float, default=1, help="a factor on the work that the search may do")


def run(args: argparse.Namespace) -> int:
    gate = args.gate
    if any(target.format == "opb" for target in read_targets(args, CIRCUITS)):
        if gate not in (None, "and"):
            raise InputError("OPB constraints must all hold, so they need --gate and")
        gate = "and"

    def work(f: Function) -> Finding:
        found = thelma_sym.synthesize(f, gate, effort=args.effort, progress=shows_progress(args))
        network, bound, size = found.network, found.lower_bound, len(found.network.elements)
        top = network.output.upper() if isinstance(network.output, str) else "threshold"
        largest = max((abs(weight) for element in network.elements for weight in element.integers[0]), default=0)
        cells = [str(size), str(bound), "yes" if size == bound else "unknown", top, written(largest)]
        verdict = "which is the fewest" if size == bound else f"and at least {bound} are needed"
        return Finding(network, cells, lambda: f"{size} hidden element{'s' * (size != 1)}, {verdict}:\n{network}")

    return run_batch(args, work, _HEADER, "rrllr")
