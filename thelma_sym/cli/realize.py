"""``thelma-sym realize``."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from typing import cast

from thelma_sym._backend.numbers import written
from thelma_sym._backend.points import digits
from thelma_sym._backend.tables import Point
from thelma_sym.cli.batch import Finding, add_batch, run_batch, shows_progress
from thelma_sym.core import ThresholdElement
from thelma_sym.core.coercion import Function
from thelma_sym.core.display import text_sum
from thelma_sym.proofs import Obstruction
from thelma_sym.realization import realize

_WIDEST = 100  # characters of a proof in the summary


def configure(parser: argparse.ArgumentParser) -> None:
    add_batch(parser)
    parser.add_argument("--minimal", action="store_true", help="find weights of the least sum, proven so")


def run(args: argparse.Namespace) -> int:
    def least(f: Function) -> Finding:
        from thelma_sym.cli.certify import least_sum

        certificate = least_sum(f, shows_progress(args))
        finding = _finding(cast("ThresholdElement | Obstruction", certificate.witness))
        return finding._replace(proof=certificate) if certificate else finding

    return run_batch(args, least if args.minimal else lambda f: _finding(realize(f)), ["threshold", "proof"], "ll")


def _finding(proof: ThresholdElement | Obstruction) -> Finding:
    if isinstance(proof, ThresholdElement):
        line = str(proof)
        short = line if len(line) <= _WIDEST else f"{line[: 2 * _WIDEST // 3]} ... {line[-_WIDEST // 4 :]}"
        return Finding(proof, ["yes", short], lambda: f"Threshold: {line}")
    short = f"true {_sum(proof.true_points)} = false {_sum(proof.false_points)}"
    if len(short) > _WIDEST:
        short = f"{written(proof.size)} true and as many false points have the same sum"
    return Finding(proof, ["no", short], proof.__str__)


def _sum(side: Mapping[Point, int]) -> str:
    return text_sum(side.values(), map(digits, side))
