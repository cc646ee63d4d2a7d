"""What ``realize``, ``certify`` and ``network`` share: work on each output, then write the results and a summary."""

from __future__ import annotations

import argparse
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from thelma_sym._backend.budget import Budget
from thelma_sym.cli import GAVE_UP, NO, YES, complain
from thelma_sym.cli.source import UNNAMED, add_source, read_functions
from thelma_sym.cli.targets import PROOFS, Target, add_targets, file_or_stdout, read_targets, write_targets
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import one_line, text_table
from thelma_sym.core.proof import Proof
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs import Certificate


class Finding(NamedTuple):
    """The answer for one output: its proof, its cells in the summary, and its text in full."""

    proof: Proof | Certificate
    cells: Sequence[str]
    text: Callable[[], str]
    #: What --proof saves.
    whole: object = None


def add_batch(parser: argparse.ArgumentParser, formats: Mapping[str, str] = PROOFS) -> None:
    """Add the arguments that :func:`run_batch` reads."""
    add_source(parser)
    add_targets(parser, formats)
    parser.set_defaults(proof=None)
    parser.add_argument("-v", "--verbose", action="store_true", help="print each output's result in full")
    parser.add_argument("-q", "--quiet", action="store_true", help="print no summary and no progress")


def add_search(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that :func:`search_options` reads."""
    parser.add_argument("--effort", type=float, default=1, help="a factor on the work that the search may do")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the search's random choices")


def search_options(args: argparse.Namespace) -> dict[str, Any]:
    """The arguments that every search takes."""
    return {"effort": args.effort, "seed": args.seed, "progress": shows_progress(args)}


def shows_progress(args: argparse.Namespace) -> bool:
    """Whether somebody is watching."""
    return not args.quiet and sys.stderr is not None and sys.stderr.isatty()


def run_batch(args: argparse.Namespace, work: Callable[[Function], Finding], header: Sequence[str], align: str) -> int:
    """Do the work on each output, and return the exit code. One output past a limit does not stop the others."""
    proof_file = None if args.proof is None else file_or_stdout(args.proof)
    targets = read_targets(args, PROOFS, proof_file)
    proof_targets = [] if args.proof is None else [Target(proof_file, "json")]
    if Target(None, "json") in proof_targets and any(target.path is None for target in targets):
        raise InputError("two results would be written to standard output; give one of them a file")
    functions = read_functions(args)
    findings: dict[str, Finding] = {}
    limits: dict[str, str] = {}
    with _progress(len(functions), lambda: len(findings) + len(limits), shows_progress(args)):
        for label, f in functions.items():
            try:
                findings[label] = work(f)
            except LimitExceeded as error:
                if len(functions) == 1:
                    raise
                limits[label] = f"gave up on {brief(label)}: {error}"
    try:
        if not limits:
            wholes = {label: found.whole for label, found in findings.items()}
            write_targets([*_results(targets, functions, findings), *((target, wholes) for target in proof_targets)])
    finally:  # the summary is worth having even when a file cannot be written
        if not args.quiet and all(target.path is not None for target in targets + proof_targets):
            print(_summary(list(functions), findings, header, align, args.verbose))
    if limits:
        complain(next(iter(limits.values())) + ("; nothing was written" if targets or proof_targets else ""))
        return GAVE_UP
    return YES if all(found.proof for found in findings.values()) else NO


def _summary(
    labels: list[str], findings: Mapping[str, Finding], header: Sequence[str], align: str, is_verbose: bool
) -> str:
    """A row for each named output, and then the findings in full if there is only one or they were asked for."""
    rows = [[label, *(findings[label].cells if label in findings else ["gave up"])] for label in labels]
    blocks = [] if labels == [UNNAMED] else [text_table(["output", *header], rows, "l" + align)]
    if len(labels) == 1:
        blocks += [found.text() for found in findings.values()]
    elif is_verbose:
        blocks += [f"{one_line(label)}\n{found.text()}" for label, found in findings.items()]
    return "\n\n".join(blocks)


def _results(
    targets: Sequence[Target], functions: Mapping[str, Function], findings: Mapping[str, Finding]
) -> Iterator[tuple[Target, Mapping[str, object]]]:
    """The targets that can be written, each with its values. A circuit needs a "yes" for every output."""
    certificates = {
        label: found.proof if isinstance(found.proof, Certificate) else Certificate(functions[label], found.proof)
        for label, found in findings.items()
    }
    refuted = [label for label, found in findings.items() if not found.proof]
    for target in targets:
        if target.format in ("json", "lean") or not refuted:
            yield target, certificates
        else:
            what = "the function" if refuted[0] == UNNAMED else f"output {brief(refuted[0])}"
            complain(f"no {target.format} was written, since {what} is not threshold; use thelma-sym network")


@contextmanager
def _progress(total: int, count_done: Callable[[], int], show: bool) -> Iterator[None]:
    """A bar of the outputs done. A thread draws it, so that its clock runs while one output takes long."""
    finished = threading.Event()

    def draw() -> None:
        with Budget(progress=show, label="outputs", expected=total) as budget:
            while not finished.wait(0.5):
                budget.charge(count_done() - budget.spent)

    (thread := threading.Thread(target=draw, daemon=True)).start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
