"""``thelma-sym verify``."""

from __future__ import annotations

import argparse
from typing import Any

from thelma_sym.cli import NO, YES
from thelma_sym.cli.source import UNNAMED, add_reading, opened, read_functions
from thelma_sym.core import Network, ThresholdElement
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import one_line
from thelma_sym.errors import InputError, brief
from thelma_sym.formats import load
from thelma_sym.proofs import Certificate, Obstruction

_FINDINGS = {
    ThresholdElement: ("the element realizes the function", "the element does not realize the function"),
    Network: ("the network realizes the function", "the network does not realize the function"),
    Obstruction: ("the obstruction proves that the function is not threshold", "the obstruction proves nothing"),
}
_ROWS = ("the rows balance, so no scorecard classifies them", "the rows do not balance")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("document", metavar="file", help="a document written with --json or -o; - reads standard input")
    parser.add_argument(
        "--against",
        dest="function",
        metavar="FUNCTION",
        help="check the proofs against this expression or file, and not against the functions saved with them",
    )
    add_reading(parser)
    parser.set_defaults(file=None)


def run(args: argparse.Namespace) -> int:
    document = load(opened(args.document))
    claims = document if isinstance(document, dict) else {UNNAMED: document}
    functions = dict.fromkeys(args.select or claims) if args.function is None else read_functions(args)
    if not claims:
        raise InputError(f"{args.document} holds no proof")
    if args.function is not None and len(claims) == len(functions) == 1 and UNNAMED in (*claims, *functions):
        claims = dict(zip(functions, claims.values()))
    verdicts = {label: _verdict(label, claims.get(label), f) for label, f in functions.items()}
    for label, (is_right, (right, wrong)) in verdicts.items():
        print(f"{one_line(label)}: " * bool(label) + (f"Verified: {right}." if is_right else f"Rejected: {wrong}."))
    return YES if all(is_right for is_right, _ in verdicts.values()) else NO


def _verdict(label: str, claim: Any, f: Function | None) -> tuple[bool, tuple[str, str]]:
    """Whether a claim holds, of f or else of its own function, and what to say if it does and if it does not."""
    if claim is None:
        return False, ("", "the file has no proof for it")
    if isinstance(claim, Certificate):
        claim, f = claim.proof, claim.function if f is None else f
    findings = next((findings for kind, findings in _FINDINGS.items() if isinstance(claim, kind)), None)
    if findings and f is not None:
        return Certificate(f, claim).verify(), findings
    if type(claim) not in _FINDINGS:
        from thelma_sym import DegreeObstruction, ForbiddenStructure, Synthesis, ThresholdDegree, WeightBound

        if isinstance(claim, ForbiddenStructure):  # it holds its own rows
            return claim.verify(), _ROWS
        if isinstance(claim, Synthesis):
            right = f"the network realizes the function, and at least {claim.lower_bound} hidden elements are needed"
            findings = right, "the network or its lower bound is wrong"
            if f is not None:
                return Certificate(f, claim.network).verify() and claim.verify(f), findings
        if isinstance(claim, WeightBound):
            findings = f"the least sum of |w| over the rationals is {claim.value}", "the bound is wrong"
        elif isinstance(claim, ThresholdDegree):
            findings = f"the threshold degree is {claim}", "the polynomial or its obstruction is wrong"
        elif isinstance(claim, DegreeObstruction):
            findings = f"the threshold degree exceeds {claim.degree}", "the obstruction proves nothing"
        if findings and f is not None:
            return claim.verify(f), findings
    cure = "give the function with --against" if findings else "realize --json writes both"
    raise InputError(f"{brief(label) if label else 'the file'} must hold a proof together with its function; {cure}")
