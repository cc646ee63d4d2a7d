"""What ``realize`` and ``network`` share: work on each output of a file, then write the results and a summary."""

from __future__ import annotations

import argparse
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from thelma_sym.cli import GAVE_UP, NO, YES, complain
from thelma_sym.cli.source import UNNAMED, add_source, read_functions
from thelma_sym.cli.targets import CIRCUITS, Target, add_targets, read_targets
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import one_line, text_table
from thelma_sym.errors import LimitExceeded, brief
from thelma_sym.proofs import Certificate


class Finding(NamedTuple):
    """The answer for one output: its proof, its cells in the summary, and its text in full."""

    proof: Any
    cells: Sequence[str]
    text: Callable[[], str]
    whole: Any = None  # what --proof saves


def add_batch(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that :func:`run_batch` reads."""
    add_source(parser)
    add_targets(parser, CIRCUITS)
    parser.add_argument("-v", "--verbose", action="store_true", help="print each output's result in full")
    parser.add_argument("-q", "--quiet", action="store_true", help="print no summary and no progress")


def shows_progress(args: argparse.Namespace) -> bool:
    """Whether somebody is watching."""
    return not args.quiet and sys.stderr is not None and sys.stderr.isatty()


def run_batch(args: argparse.Namespace, work: Callable[[Function], Finding], header: Sequence[str], align: str) -> int:
    """Do the work on each output, and return the exit code. One output past a limit does not stop the others."""
    targets, functions = read_targets(args, CIRCUITS), read_functions(args)
    findings: dict[str, Finding] = {}
    limits: dict[str, str] = {}
    with _progress(len(functions), shows_progress(args)) as step:
        for label, f in functions.items():
            try:
                findings[label] = work(f)
            except LimitExceeded as error:
                if len(functions) == 1:
                    raise
                limits[label] = f"gave up on {brief(label)}: {error}"
            step()
    try:
        if not limits:
            _write(targets, {label: Certificate(f, findings[label].proof) for label, f in functions.items()})
            if getattr(args, "proof", None):
                Target(args.proof, "json").write({label: finding.whole for label, finding in findings.items()})
    finally:  # the summary is worth having even when a file cannot be written
        if not args.quiet and all(target.path is not None for target in targets):
            rows = [[label, *(findings[label].cells if label in findings else ["gave up"])] for label in functions]
            blocks = [] if list(functions) == [UNNAMED] else [text_table(["output", *header], rows, "l" + align)]
            if args.verbose or len(functions) == 1:
                blocks += [f"{one_line(label)}\n" * (len(functions) > 1) + x.text() for label, x in findings.items()]
            print("\n\n".join(blocks))
    if limits:
        complain(next(iter(limits.values())) + "; nothing was written" * bool(targets))
        return GAVE_UP
    return YES if all(finding.proof for finding in findings.values()) else NO


def _write(targets: Sequence[Target], certificates: Mapping[str, Certificate]) -> None:
    refuted = [label for label, certificate in certificates.items() if not certificate.proof]
    for target in sorted(targets, key=lambda target: target.path is None):  # a closed pipe then loses no file
        if refuted and target.format != "json":
            what = "the function" if refuted[0] == UNNAMED else f"output {brief(refuted[0])}"
            complain(f"no {target.format} was written, since {what} is not threshold; use thelma-sym network")
        else:
            target.write(certificates)


@contextmanager
def _progress(total: int, show: bool) -> Iterator[Callable[[], Any]]:
    """A bar of the outputs done. It appears after a second, and its clock runs while one output takes long."""
    if not show:
        yield lambda: None
        return
    from tqdm import tqdm

    done, lock = threading.Event(), threading.Lock()
    with tqdm(total=total, unit="output", delay=1, leave=False, miniters=0, smoothing=0) as bar:

        def advance(steps: int = 1) -> None:
            with lock:
                bar.update(steps)

        def tick() -> None:
            while not done.wait(0.5):
                advance(0)

        (clock := threading.Thread(target=tick, daemon=True)).start()
        try:
            yield advance
        finally:
            done.set()
            clock.join()
