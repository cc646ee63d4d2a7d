"""``thelma-sym certify``."""

from __future__ import annotations

import argparse

from thelma_sym.certification import certify
from thelma_sym.cli.batch import Finding, add_batch, add_search, run_batch, search_options
from thelma_sym.core.coercion import Function
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs import Certificate, LeastWeights
from thelma_sym.proofs.certificate import CLAIMS
from thelma_sym.proofs.least_weights import OBJECTIVES


def configure(parser: argparse.ArgumentParser) -> None:
    add_batch(parser)
    parser.add_argument("--claim", choices=CLAIMS, default="threshold", help="what to prove (default: threshold)")
    parser.add_argument("--objective", choices=OBJECTIVES, default="sum", help="what is least, for --claim minimal")
    parser.add_argument("--symmetric", action="store_true", help="admit only equal weights for symmetric variables")
    add_search(parser)


def least_sum(f: Function, progress: bool) -> Certificate:
    """The certificate for ``realize --minimal``, which promises the optimum and not only bounds."""
    certificate = certify(f, "minimal", progress=progress)
    if isinstance(proof := certificate.proof, LeastWeights) and proof.bounds[0] < proof.bounds[1]:
        remedy = "thelma-sym certify --claim minimal saves that, and takes --effort"
        raise LimitExceeded(f"the search has used its budget, and proved only that {proof.statement}; {remedy}")
    return certificate


def run(args: argparse.Namespace) -> int:
    def work(f: Function) -> Finding:
        certificate = certify(f, args.claim, args.objective, symmetric=args.symmetric, **search_options(args))
        return Finding(certificate, [certificate.statement], certificate.__str__)

    return run_batch(args, work, ["statement"], "l")
