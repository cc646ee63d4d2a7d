"""Where a command puts what it made: in files, in the format that each name tells, or on standard output."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import thelma_sym
from thelma_sym._backend.files import write, write_files
from thelma_sym.cli import source
from thelma_sym.errors import InputError

#: For each format, its writer in :mod:`thelma_sym.formats`.
CIRCUITS = {"json": "save", "verilog": "write_verilog", "blif": "write_blif", "dot": "write_dot", "opb": "write_opb"}
PROOFS = CIRCUITS | {"lean": "write_lean"}
TABLES = {"json": "save", "pla": "write_pla", "truth": "write_truth", "hex": "write_hex", "csv": "write_truth_csv"}


class Target(NamedTuple):
    """One thing to write. A path of None is standard output."""

    path: str | None
    format: str

    def text(self, values: Mapping[str, object]) -> str:
        """What is to be written for these values, which go by the name of their output."""
        writer = getattr(thelma_sym.formats, (PROOFS | TABLES)[self.format])
        writer(values[source.UNNAMED] if list(values) == [source.UNNAMED] else values, stream := io.StringIO())
        return stream.getvalue()


def write_targets(results: Iterable[tuple[Target, Mapping[str, object]]]) -> None:
    """Write all the targets or, if one of them fails, none. Files come first, so that a closed pipe loses none."""
    texts = [(target.path, target.text(values)) for target, values in results]
    write_files({path: text for path, text in texts if path is not None})
    for path, text in texts:
        if path is None:
            print_file(text)


def print_file(text: str) -> None:
    """Print the text of a file. It is UTF-8, like every file, whatever the encoding of the terminal."""
    sys.stdout.flush()
    write(getattr(sys.stdout, "buffer", sys.stdout), text)


def add_targets(parser: argparse.ArgumentParser, formats: Mapping[str, str]) -> None:
    """Add the arguments that say what to write."""
    saving = "save the result in FILE, in the format of its suffix; may be repeated"
    printing = f"print the result in this format, or with -o save it so: {', '.join(formats)}"
    parser.add_argument("-o", "--output", action="append", metavar="FILE", help=saving)
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--to", choices=formats, metavar="FORMAT", help=printing)
    group.add_argument("--json", action="store_true", help="print the result as a JSON document")


def read_targets(args: argparse.Namespace, formats: Mapping[str, str], *other_files: str | None) -> list[Target]:
    """The targets that the arguments give. They and the command's other files are checked before any long work."""
    paths = args.output or (["-"] if args.to else [])
    files = list(dict.fromkeys(map(file_or_stdout, paths)))
    targets = [Target(path, args.to or _format(path or "", formats)) for path in files]
    if args.json and Target(None, "json") not in targets:
        targets.append(Target(None, "json"))
    require_writable([*files, *other_files], [source.source_path(args)])
    return targets


def file_or_stdout(path: str) -> str | None:
    """The path of a target, or None for standard output."""
    return None if path in ("-", "/dev/stdout") else path


def require_writable(paths: Iterable[str | None], origins: Sequence[str | None]) -> None:
    """Refuse a path that cannot be written, that is one of the files to be read, or that is given twice."""
    origins = ["/dev/stdin" if origin == "-" else origin for origin in origins]  # the shell may have opened a file
    earlier: list[str] = []
    for path in paths:
        if path is None:
            continue
        if not path:
            raise InputError("the name of a file to write is empty")
        if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
            reason = "it is a folder" if os.path.isdir(path) else "its folder does not exist"
            raise InputError(f"cannot write {path}: {reason}")
        if any(origin and os.path.isfile(origin) and _is_same_file(origin, path) for origin in origins):
            raise InputError(f"writing {path} would replace the input; choose another name")
        if path != os.devnull and any(_is_same_file(other, path) for other in earlier):
            raise InputError(f"two results would be written to {path}; give each its own file")
        earlier.append(path)


def _is_same_file(one: str, other: str) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _format(path: str, formats: Mapping[str, str]) -> str:
    """The format that a suffix tells. No .tsv file is written, since the writer of CSV separates by commas."""
    from thelma_sym.formats.detection import SUFFIXES

    known = {suffix: name for suffix, name in (SUFFIXES | {".lean": "lean"}).items() if name in formats}
    known.pop(".tsv", None)
    if (suffix := os.path.splitext(path)[1].lower() or ".json") not in known:
        listed = ", ".join(known)
        raise InputError(f"-o {path}: this command writes {listed}; use one of these, or name a format with --to")
    return known[suffix]
