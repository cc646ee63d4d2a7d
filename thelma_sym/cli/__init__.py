"""The ``thelma-sym`` command. Each subcommand is a module with ``configure(parser)`` and ``run(args)``."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from typing import NoReturn

import thelma_sym
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The exit codes. 70 is EX_SOFTWARE of sysexits.h, and the last two are 128 plus the numbers of SIGINT and SIGPIPE.
YES, NO, BAD_INPUT, GAVE_UP, BUG, INTERRUPTED, BROKEN_PIPE = 0, 1, 2, 3, 70, 130, 141

COMMANDS = {
    "realize": "find weights for a function, or prove that there are none",
    "verify": "check the proofs in a saved file",
    "certify": "prove that weights, a degree, an obstruction or a network are the least",
    "train": "learn weights with the perceptron, Winnow, Hebb's rule or Dertouzos's iteration",
    "network": "find a smallest network of threshold elements",
    "map": "map a netlist to few threshold gates of bounded fan-in",
    "convert": "write functions as a PLA, a truth table or JSON",
    "power": "compute the power indices of a voting rule",
    "count": "count threshold functions",
    "fit": "find a scorecard that classifies the rows of a CSV file",
    "predict": "apply a saved scorecard to a CSV file",
    "gap": "run a GAP script, check a .tst transcript, or give a prompt",
}
#: Words that only look like options: a truth vector, a list of numbers, or a sum, that starts with a minus sign.
_DASHED = re.compile(
    r"""(?x) (?!--?$) - (?:
        [01xX-]+ | \.?[0-9][-0-9.,/eE]*
        | (?! - | [a-z]= | [fow]\S*\.[a-z]+$ ) .*[<>=+*].*  # but not --name=1, -q=1 or -fa+b.pla
    )"""
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    if argv is None:  # the process is ours, and not that of a program that calls main
        # Only small arrays pass through BLAS, and starting its thread pool would double the start-up.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with _forgiving_output():
            args = _parsed(list(sys.argv[1:] if argv is None else argv))
            return args.run(args)
    except BrokenPipeError:
        return BROKEN_PIPE
    except (InputError, OSError) as error:
        complain(str(error))
        return BAD_INPUT
    except (LimitExceeded, MemoryError) as error:
        complain(str(error) or "out of memory")
        return GAVE_UP
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except Exception:  # Python's own exit code would read as "no"
        sys.excepthook(*sys.exc_info())
        complain("this is a bug in thelma-sym, and no verdict")
        return BUG


def complain(message: str) -> None:
    """Write one line to standard error."""
    from thelma_sym.core.display import one_line

    with suppress(OSError):
        print(f"thelma-sym: {one_line(message)}", file=sys.stderr or io.StringIO())


def _parsed(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="thelma-sym",
        description="Exact threshold logic, with a proof for every verdict.",
        epilog=f"Exit codes: {YES} yes, {NO} no, {BAD_INPUT} bad input, {GAVE_UP} a limit or a budget was reached.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {thelma_sym.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # argparse takes a word with a space for a value, so dashed values get one, and lose it again as they are stored.
    dashed = {f" {word}": word for word in words if _DASHED.fullmatch(word)}
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:  # a command loads only what it needs
            module = import_module(f"{__name__}.{name}")
            module.configure(subparser)
            subparser.register("type", None, lambda word: dashed.get(word, word))
            subparser.set_defaults(run=module.run, usage=subparser)
    args, rest = parser.parse_known_args([f" {word}" if f" {word}" in dashed else word for word in words])
    if rest:
        cure = "" if rest[0].startswith("-") else "; put an expression in quotes"
        args.usage.error(f"unexpected argument {brief(rest[0])}{cure}")
    return args


@contextmanager
def _forgiving_output() -> Iterator[None]:
    """A block in which standard output escapes what its alphabet lacks, and at whose end it is flushed."""
    stream = sys.stdout
    if not isinstance(stream, io.TextIOWrapper):
        with redirect_stdout(stream or io.StringIO()):
            yield
        return
    errors = stream.errors
    stream.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        try:
            stream.reconfigure(errors=errors)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python fails again as it exits
            raise
