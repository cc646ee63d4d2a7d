"""Where a command puts what it made: in files, in the format that each name tells, or on standard output."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import thelma_sym
from thelma_sym.cli import source
from thelma_sym.errors import InputError

#: For each format, its writer in :mod:`thelma_sym.formats`.
CIRCUITS = {"json": "save", "verilog": "write_verilog", "blif": "write_blif", "dot": "write_dot", "opb": "write_opb"}
TABLES = {"json": "save", "pla": "write_pla", "truth": "write_truth", "hex": "write_hex", "csv": "write_truth_csv"}
_SUFFIXES = source.SUFFIXES | {".v": "verilog", ".sv": "verilog", ".blif": "blif", ".dot": "dot", ".gv": "dot"}
_SUFFIXES |= {".opb": "opb", ".tsv": "tsv"}


class Target(NamedTuple):
    """One thing to write. A path of None is standard output."""

    path: str | None
    format: str

    def write(self, values: Mapping[str, Any]) -> None:
        """Write values by the name of their output."""
        writer = getattr(thelma_sym.formats, (CIRCUITS | TABLES)[self.format])
        if list(values) == [source.UNNAMED]:
            values = values[source.UNNAMED]
        writer(values, sys.stdout if self.path is None else self.path)


def add_targets(parser: argparse.ArgumentParser, formats: Mapping[str, str]) -> None:
    """Add the arguments that say what to write."""
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        metavar="FILE",
        help="save the result in FILE, in the format of its suffix; may be repeated",
    )
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--to",
        choices=formats,
        metavar="FORMAT",
        help=f"print the result in this format, or with -o save it so: {', '.join(formats)}",
    )
    group.add_argument("--json", action="store_true", help="print the result as a JSON document")


def read_targets(args: argparse.Namespace, formats: Mapping[str, str]) -> list[Target]:
    """The targets that the arguments give, checked before any long work starts."""
    paths = [None if path in ("-", "/dev/stdout") else path for path in args.output or ["-"] * bool(args.to)]
    targets = [Target(path, args.to or _format(path or "", formats)) for path in paths]
    require_writable([*paths, getattr(args, "proof", None)], [source.source_path(args)])
    return list(dict.fromkeys(targets + [Target(None, "json")] * args.json))


def require_writable(paths: Iterable[str | None], origins: Sequence[str | None]) -> None:
    """Refuse a path that cannot be written, or that is one of the files to be read."""
    for path in filter(None, paths):
        if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
            reason = "it is a folder" if os.path.isdir(path) else "its folder does not exist"
            raise InputError(f"cannot write {path}: {reason}")
        for origin in filter(None, origins):
            if os.path.isfile(origin) and os.path.exists(path) and os.path.samefile(origin, path):
                raise InputError(f"writing {path} would replace the input; choose another name")


def _format(path: str, formats: Mapping[str, str]) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if (found := _SUFFIXES.get(suffix) if suffix else "json") not in formats:
        suffixes = ", ".join(suffix for suffix, name in _SUFFIXES.items() if name in formats)
        raise InputError(f"-o {path}: this command writes {suffixes}; use one of these, or name a format with --to")
    return str(found)
