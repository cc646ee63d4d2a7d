"""``thelma-sym verify``."""

from __future__ import annotations

import argparse
from typing import Any

from thelma_sym.cli import NO, YES
from thelma_sym.cli.source import UNNAMED, add_reading, opened, read_functions
from thelma_sym.core import Certificate, Network, Obstruction, ThresholdElement
from thelma_sym.core.display import one_line
from thelma_sym.errors import InputError, brief
from thelma_sym.formats import load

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
    if args.function is not None:
        claims = _against(claims, read_functions(args))
    elif args.select:
        claims = {label: claims.get(label) for label in args.select}
    if not claims:
        raise InputError(f"{args.document} holds no proof")
    findings = {label: _findings(label, claim) for label, claim in claims.items()}
    code = YES
    for label, (right, wrong) in findings.items():
        is_right = claims[label] is not None and claims[label].verify()
        print(f"{one_line(label)}: " * bool(label) + (f"Verified: {right}." if is_right else f"Rejected: {wrong}."))
        code = code if is_right else NO
    return code


def _against(claims: dict[str, Any], functions: dict[str, Any]) -> dict[str, Any]:
    """Each of the functions with the proof of the same name, or None."""
    if len(claims) == len(functions) == 1 and UNNAMED in (*claims, *functions):
        claims = dict(zip(functions, claims.values()))
    proofs = {label: getattr(claim, "proof", claim) for label, claim in claims.items()}
    return {label: Certificate(f, proofs[label]) if label in proofs else None for label, f in functions.items()}


def _findings(label: str, claim: Any) -> tuple[str, str]:
    """What to say if the claim is right, and if it is wrong."""
    if claim is None:
        return "", "the file has no proof for it"
    if isinstance(claim, Certificate):
        return next(findings for kind, findings in _FINDINGS.items() if isinstance(claim.proof, kind))
    if isinstance(claim, Obstruction) and type(claim) is not Obstruction:  # that of fit, which holds its rows
        return _ROWS
    what = "the file" if label == UNNAMED else brief(label)
    cure = "give it with --against" if type(claim) in _FINDINGS else "realize --json writes both"
    raise InputError(f"{what} must hold a proof together with its function; {cure}")
