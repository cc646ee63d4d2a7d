"""Tables written as numbers, one line for each output: in binary as in IWLS .truth files, or in hex.

The last digit holds the all-zero input, and the first variable is the low bit of a row number. The library has it as
the high bit, so reading and writing reverse the order of the variables.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from thelma_sym._backend import tables
from thelma_sym._backend.files import File, Text, read, write
from thelma_sym.core import BooleanFunction
from thelma_sym.core.inputs import counted_names
from thelma_sym.core.names import Names, Variable, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.outputs import Functions, default_labels, functions_of

#: The most tables in a file, and the most rows in all of them together, which take 64 MB.
MAX_TABLES, MAX_ROWS = 100_000, 1 << 29
#: A line that is not blank, up to any comment.
_CONTENT = re.compile(r"^[^\S\n]*+([^#\s][^#\n]*+)", re.MULTILINE)


def read_truth(file: File, variables: int | Iterable[Variable] | None = None) -> dict[str, BooleanFunction]:
    """The outputs y1 ... ym of an IWLS ``.truth`` file, which has a line of 0 and 1 for each.

    The last character is the value at the all-zero input, and the first variable changes fastest.

    >>> from io import StringIO
    >>> read_truth(StringIO("10101000"), "a b c")["y1"].sop()
    (a & b) | (a & c)
    """
    return _read(read(file), variables, 1)


def read_hex(file: File, variables: int | Iterable[Variable] | None = None) -> dict[str, BooleanFunction]:
    """The same as :func:`read_truth` for tables in hex, with or without ``0x``.

    ``variables`` lists the variables or gives their number. With it, leading zeros may be left out.
    """
    return _read(read(file), variables, 4)


def write_truth(functions: Functions, file: File) -> None:
    """Write a total function, or a dict of them, as an IWLS ``.truth`` file. The format holds no names."""
    n, numbers = _numbers(functions)
    write(file, "".join(f"{bits:0{1 << n}b}\n" for bits in numbers))


def write_hex(functions: Functions, file: File) -> None:
    """The same as :func:`write_truth` in hex. A table of fewer than four rows is repeated to fill one digit.

    >>> import sys
    >>> write_hex("a & (b | c)", sys.stdout)
    A8
    """
    n, numbers = _numbers(functions)
    write(file, "".join(f"{bits * _repeats(n):0{1 << n >> 2}X}\n" for bits in numbers))


def _reversed(bits: int, n: int) -> int:
    return tables.rearrange(bits, range(n)[::-1], n)


def _repeats(n: int) -> int:
    """The factor that repeats a table of n inputs until it fills a hex digit."""
    return (15, 5, 1)[min(n, 2)]


def _numbers(functions: Functions) -> tuple[int, list[int]]:
    names, outputs = functions_of(functions)
    tables.require_table(n := len(names))
    for label, f in outputs.items():
        if not f.is_total:
            cure = "write a PLA or a CSV table, or complete the function first"
            raise InputError(f"output {brief(label)} has don't-cares, which this format cannot hold; {cure}")
    return n, [_reversed(f.completed(0).bits, n) for f in outputs.values()]


def _read(text: Text, variables: int | Iterable[Variable] | None, digit_bits: int) -> dict[str, BooleanFunction]:
    names: Names | None = None if variables is None else counted_names(variables, table=True)
    found: list[BooleanFunction] = []
    line, position, defining_line = 1, 0, None  # unless the variables are given, the first table says how many
    for match in _CONTENT.finditer(text.content):
        line, position = line + text.content.count("\n", position, match.start()), match.end()
        digits = _digits(text, line, match[1].strip(), digit_bits)
        rows, bits = len(digits) * digit_bits, int(digits, 1 << digit_bits)
        if names is None:
            if rows.bit_count() != 1:
                cure = "; if leading zeros are left out, give the variables" if digit_bits > 1 else ""
                raise text.error(line, f"the table has {len(digits):,} digits, which is not a power of two{cure}")
            tables.require_table(rows.bit_length() - 1)
            names, defining_line = default_names(rows.bit_length() - 1), line
        n = len(names)
        if digit_bits > 1 and variables is not None:  # a short table may be repeated, and leading zeros left out
            bits = bits if bits % _repeats(n) else bits // _repeats(n)
            rows = max(bits.bit_length(), 1 << n)
        if rows != 1 << n:
            reason = f"line {defining_line} has" if defining_line else f"{n} variables need"
            raise text.error(line, f"the table has {rows:,} rows, and {reason} {1 << n:,}; all need the same inputs")
        found.append(BooleanFunction.of(names, _reversed(bits, n)))
        if len(found) > MAX_TABLES or len(found) << n > MAX_ROWS:
            raise LimitExceeded(f"{text.name} may have at most {MAX_TABLES:,} tables, with {MAX_ROWS:,} rows in all")
    if not found:
        raise text.error(1, "the file has no table; write one line of digits for each output")
    return dict(zip(default_labels(len(found)), found))


def _digits(text: Text, line: int, written: str, digit_bits: int) -> str:
    """The digits of a line, without its prefix and the blanks and underscores that group them."""
    prefixes, alphabet = (("0b", "0B"), "01") if digit_bits == 1 else (("0x", "0X"), "0-9a-fA-F")
    digits = "".join((written[2:] if written.startswith(prefixes) else written).replace("_", " ").split())
    if stray := re.search(f"[^{alphabet}]", digits):
        is_hex = re.fullmatch("(0[xX])?[0-9a-fA-F]+", digits)
        cure = "read hex with read_hex or --as hex" if is_hex else "put # before a comment"
        kind = "0 or 1" if digit_bits == 1 else "a hex digit"
        raise text.error(line, f"{brief(stray[0])} in {brief(written)} is not {kind}; {cure}")
    if not digits:
        raise text.error(line, f"{brief(written)} has no digits")
    return digits
