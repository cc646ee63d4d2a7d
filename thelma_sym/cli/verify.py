"""``thelma-sym verify``."""

from __future__ import annotations

import argparse
import sys

from thelma_sym.cli import NO, YES
from thelma_sym.core import Certificate, Network, Obstruction, ThresholdElement
from thelma_sym.core.display import one_line
from thelma_sym.errors import InputError
from thelma_sym.formats import from_json
from thelma_sym.kernel.files import read_text

_FINDINGS = {
    ThresholdElement: ("the element realizes the function", "the element does not realize the function"),
    Network: ("the network realizes the function", "the network does not realize the function"),
    Obstruction: ("the obstruction proves that the function is not threshold", "the obstruction proves nothing"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a document written with --json or -o; - reads standard input")


def run(args: argparse.Namespace) -> int:
    document = from_json(read_text(sys.stdin.buffer if args.file == "-" else args.file))
    claims = document if isinstance(document, dict) else {"": document}
    if not claims or not all(isinstance(claim, Certificate) for claim in claims.values()):
        raise InputError(f"{args.file} must hold certificates: functions with their proofs, as realize --json writes")
    code = YES
    for name, claim in claims.items():
        right, wrong = _FINDINGS[type(claim.proof)]
        is_right = claim.verify()
        print(f"{one_line(name)}: " * bool(name) + (f"Verified: {right}." if is_right else f"Rejected: {wrong}."))
        code = code if is_right else NO
    return code
