"""``thelma-sym verify``. Each proof states what it shows, and checks itself."""

from __future__ import annotations

import argparse
import inspect
from dataclasses import replace
from typing import Any

from thelma_sym.cli import NO, YES
from thelma_sym.cli.source import UNNAMED, add_reading, opened, read_functions
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import one_line
from thelma_sym.core.names import places
from thelma_sym.errors import InputError, brief
from thelma_sym.formats import load
from thelma_sym.proofs import Certificate

#: Whether a proof holds, and the sentence that says so.
Verdict = tuple[bool, str]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("document", metavar="file", help="a document written with --json or -o; - reads standard input")
    parser.add_argument(
        "--against",
        dest="function",
        metavar="FUNCTION",
        help="check the proofs against this expression or file, and not against what is saved with them",
    )
    parser.add_argument("--label", metavar="COLUMN", help="the column of the classes, for a scorecard and its data")
    add_reading(parser)
    parser.set_defaults(file=None)


def run(args: argparse.Namespace) -> int:
    document = load(opened(args.document))
    claims = document if isinstance(document, dict) else {UNNAMED: document}
    if not claims:
        raise InputError(f"{args.document} holds no proof")
    verdicts = _verdicts(claims, args)
    for label, (is_right, sentence) in verdicts.items():
        prefix = f"{label}: " if label else ""
        print(one_line(f"{prefix}{'Verified' if is_right else 'Rejected'}: {sentence}."))
    return YES if all(is_right for is_right, _ in verdicts.values()) else NO


def _verdicts(claims: dict[str, Any], args: argparse.Namespace) -> dict[str, Verdict]:
    """The verdicts on what is saved with the claims, or on the rows or the functions of ``--against``."""
    if args.function is None:
        return {label: _verdict(label, claims.get(label), None) for label in args.select or claims}
    from thelma_sym.cli.data_source import is_about_data, verify_against_data

    if all(map(is_about_data, claims.values())):
        return {label: verify_against_data(claim, args.function, args.label) for label, claim in claims.items()}
    functions = read_functions(args)
    if len(claims) == len(functions) == 1 and UNNAMED in (*claims, *functions):
        claims = dict(zip(functions, claims.values()))
    return {label: _verdict(label, claims.get(label), f) for label, f in functions.items()}


def _verdict(label: str, claim: Any, f: Function | None) -> Verdict:
    """Whether a claim holds of f, or else of the function or the rows that are saved with it."""
    if claim is None:
        return False, "the file has no proof for it"
    what = brief(label) if label else "the file"
    if not hasattr(type(claim), "statement"):
        raise InputError(f"{what} must hold a proof together with its function; realize --json writes both")
    if f is not None:
        claim = replace(claim, function=f) if isinstance(claim, Certificate) else Certificate(f, claim)
    try:
        inspect.signature(claim.verify).bind()
    except TypeError:
        raise InputError(f"{what} holds a proof without its function; give the function with --against") from None
    if claim.verify():
        return True, claim.statement
    try:
        if f is not None and hasattr(claim.proof, "names"):
            places(claim.proof.names, f.names, subset=True)
    except InputError as error:
        return False, str(error)
    return False, f'the proof does not bear out its statement, "{claim.statement}"'
