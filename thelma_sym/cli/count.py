"""``thelma-sym count``."""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any

from thelma_sym._backend.numbers import natural
from thelma_sym.census.counting import KINDS, METHODS, count_threshold_functions, take_census
from thelma_sym.census.parts import MAX_ENUMERATED
from thelma_sym.cli import YES
from thelma_sym.errors import InputError, LimitExceeded

#: ProcessPoolExecutor takes no more workers on Windows.
MAX_JOBS = 61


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
    has_pool = args.jobs is not None or (is_long and args.cluster is None)
    try:
        with process_pool(args.jobs) if has_pool else nullcontext(args.cluster) as executor:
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


@contextmanager
def process_pool(jobs: int | None) -> Iterator[Executor]:
    """So many processes, but at most one for each core."""
    count = min(MAX_JOBS if jobs is None else natural(jobs, "--jobs", 1), os.cpu_count() or 1, MAX_JOBS)
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    others = set(multiprocessing.active_children())
    try:
        yield pool
    except KeyboardInterrupt:
        # Shutting down would wait for the tasks that have started. The pool first gets a moment to drop the others,
        # since Python 3.11 prints a traceback if a worker ends while a cancelled task is still listed.
        pool.shutdown(wait=False, cancel_futures=True)
        time.sleep(0.2)
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and end with it: a worker would otherwise wait for ever if the parent is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
