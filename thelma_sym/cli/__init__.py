"""The ``thelma-sym`` command. Each subcommand is a module with ``configure(parser)`` and ``run(args)``."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import thelma_sym
from thelma_sym.errors import InputError, LimitExceeded

YES, NO, BAD_INPUT, GAVE_UP, INTERRUPTED, BROKEN_PIPE = 0, 1, 2, 3, 130, 141

COMMANDS = {
    "realize": "find weights for a function, or prove that there are none",
    "verify": "check the proofs in a saved file",
    "train": "learn weights with the perceptron, Winnow, Hebb's rule or Dertouzos's iteration",
    "network": "find a smallest network of threshold elements",
    "power": "compute the power indices of a voting rule",
    "count": "count threshold functions",
    "fit": "find a scorecard that classifies the rows of a CSV file",
    "predict": "apply a saved scorecard to a CSV file",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    words = list(sys.argv[1:] if argv is None else argv)
    # Only integers and small arrays pass through numpy, and starting a BLAS thread pool would double the start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = _Parser(
        prog="thelma-sym",
        description="Exact threshold logic, with a proof for every verdict.",
        epilog=f"Exit codes: {YES} yes, {NO} no, {BAD_INPUT} bad input, {GAVE_UP} a limit or a budget was reached.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {thelma_sym.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    try:
        for name, summary in COMMANDS.items():
            subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
            if words[:1] == [name]:  # a command loads only what it needs
                module = import_module(f"{__name__}.{name}")
                module.configure(subparser)
                subparser.set_defaults(run=module.run)
        args = parser.parse_args(words)
        code: int = args.run(args)
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return BROKEN_PIPE
    except (InputError, OSError, UnicodeEncodeError) as error:
        return _fail(str(error), BAD_INPUT)
    except (LimitExceeded, MemoryError) as error:
        return _fail(str(error) or "out of memory", GAVE_UP)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)


def _fail(message: str, code: int) -> int:
    print(f"thelma-sym: {' '.join(message.splitlines())}", file=sys.stderr)
    return code
