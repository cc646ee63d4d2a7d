"""``thelma-sym count``."""

from __future__ import annotations

import argparse
import json
import os
import signal
from contextlib import ExitStack

from thelma_sym._backend.numbers import natural
from thelma_sym.census.counting import KINDS, METHODS, count_threshold_functions
from thelma_sym.cli import YES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("n", type=int, help="the number of inputs, up to 8")
    parser.add_argument(
        "--kind",
        choices=KINDS,
        default="all",
        help="all threshold functions (default); the positive ones; classes under negation and permutation of inputs, "
        "and also of the output; classes of self-dual ones of n+1 inputs; or regular functions",
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        help="sum over the shipped characteristic vectors (default); enumerate them afresh (default with --jobs); "
        "or test every truth table, up to 5 inputs",
    )
    parser.add_argument("-j", "--jobs", type=int, metavar="N", help="work in N processes, at most one a core")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress bar")
    parser.add_argument("--json", action="store_true", help="print n, the kind and the count as a JSON object")


def run(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        pool = None
        if args.jobs is not None:
            from concurrent.futures import ProcessPoolExecutor

            jobs = min(natural(args.jobs, "--jobs", 1), os.cpu_count() or 1)
            # Ctrl-C reaches the workers too; only this process answers it.
            pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
            stack.callback(pool.shutdown, cancel_futures=True)
        count = count_threshold_functions(args.n, args.kind, method=args.method, executor=pool, progress=not args.quiet)
    print(json.dumps({"n": args.n, "kind": args.kind, "count": count}) if args.json else count)
    return YES
