"""``thelma-sym count``."""

from __future__ import annotations

import argparse
import json
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from thelma_sym.census.counting import KINDS, METHODS, count_threshold_functions, take_census
from thelma_sym.census.parts import MAX_ENUMERATED
from thelma_sym.census.sweeps import Workers
from thelma_sym.cli import YES
from thelma_sym.errors import InputError, LimitExceeded


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("n", type=int, help=f"the number of inputs, up to {MAX_ENUMERATED}")
    parser.add_argument(
        "--kind",
        choices=(*KINDS, "every"),
        default="all",
        help="all threshold functions (default); the positive ones; classes under negation and permutation of inputs, "
        "and also of the output; classes of self-dual ones of n+1 inputs; regular functions; or every kind but "
        "regular from one enumeration, with the largest weight that it used",
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        help="sum over the shipped characteristic vectors (default); enumerate them afresh (default for 9 inputs, and "
        "with --jobs, --cluster or --folder); or test every truth table, up to 5 inputs",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-j", "--jobs", type=int, metavar="N", help="work in N processes; for 9 inputs, one a core")
    where.add_argument("--cluster", metavar="ADDRESS", help="work on the Dask cluster whose scheduler has this address")
    parser.add_argument("--folder", help="keep finished parts here, and resume from them; for 9 inputs, ./census-9")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no estimate and no progress bar")
    parser.add_argument("--json", action="store_true", help="print the answer as a JSON object")


def run(args: argparse.Namespace) -> int:
    is_long = args.n == MAX_ENUMERATED and args.kind != "regular" and args.method in (None, "enumerate")
    folder = args.folder or (f"census-{args.n}" if is_long else None)
    if args.kind == "every" and args.method not in (None, "enumerate"):
        raise InputError("--kind every comes from one enumeration; leave --method out")
    workers: AbstractContextManager[Workers] = nullcontext(args.cluster)
    if args.jobs is not None or (is_long and args.cluster is None):
        from thelma_sym.cli.jobs import process_pool  # only here, so that other runs start without multiprocessing

        workers = process_pool(args.jobs)
    try:
        with workers as executor:
            options: dict[str, Any] = {"executor": executor, "folder": folder, "progress": not args.quiet}
            if args.kind == "every":
                counts, largest = take_census(args.n, **options)
                answer = {"counts": counts, "largest_weight": largest}
                text = "\n".join(f"{kind}: {count}" for kind, count in {**counts, "largest weight": largest}.items())
            else:
                count = count_threshold_functions(args.n, args.kind, method=args.method, **options)
                answer, text = {"kind": args.kind, "count": count}, str(count)
    except BrokenExecutor:
        cure = "the same command resumes the run" if folder else "with --folder a run can be resumed"
        raise LimitExceeded(f"a worker process was killed; {cure}") from None
    print(json.dumps({"n": args.n, **answer}) if args.json else text)
    return YES
