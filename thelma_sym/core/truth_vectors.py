"""Reading a truth vector: from text, a sequence, an array or a Series, with x, - or None in the undefined rows."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend import tables
from thelma_sym.core.inputs import bit, is_ordered, unmasked, unwrapped
from thelma_sym.core.names import Names, Variables, checked_names
from thelma_sym.core.tokens import RULE
from thelma_sym.errors import InputError, brief

#: The values of a function, row 0 first.
TruthVector: TypeAlias = str | Iterable[object] | np.ndarray

_LAYOUT = str.maketrans("", "", " \t\r\n,;_[]")
_DIGITS = {0: "0", 1: "1", None: "x"} | {digit: digit for digit in "01xX-"}
#: From this many inputs on, numpy packs the digits of a truth vector faster than ``int`` does.
_LONG_TABLE = 12

_VECTOR_CHARACTERS = re.compile(r"[01xX\s,;_\[\]-]+")
#: x, x1, x_10 and x[1] are always variables.
_ONE_VARIABLE = re.compile(r"[xX]([01]|_[01_]*|\[[01]+\])?")
#: What a truth vector in brackets may hold, but no weighted rule: x, _, a leading zero, or a dash that is no sign.
_NO_WEIGHT = re.compile(r"[xX_]|\b0[01]|-(?![01])")
#: A constant or a variable, written with those characters. A likely index has no leading zero and at most three digits.
_ANY_OPERAND = r"(?:[xX][01_]*(?:\[[01]+\])?|[01])"
_LIKELY_OPERAND = r"(?:[xX](?:0|1[01]{0,2}|\[[01]+\])|[01])"


def is_truth_vector(text: str) -> bool:
    """Whether a text is a truth vector and no expression. One that may be either is refused.

    >>> [is_truth_vector(text) for text in ("01x1", "x1x0", "x1", "[11; 10, 10, 1, 1]")]
    [True, True, False, False]
    """
    text = text.strip()
    if text and not text.strip("01"):
        return True
    if not _VECTOR_CHARACTERS.fullmatch(text) or _ONE_VARIABLE.fullmatch(text):
        return False
    if RULE.fullmatch(text) and not _NO_WEIGHT.search(text):
        return False
    # A hexadecimal table with two equal digits would have been written with one, for a function of one input fewer.
    if re.fullmatch("0[xX](01|10)", text):
        raise InputError(
            f"{brief(text)} may be a hexadecimal table (read_hex reads that), "
            f"or a truth vector with a don't-care (write 0-{text[2:]} for that)"
        )
    entries = re.sub(r"[\s,;_\[\]]", "", text)
    has_table_length = len(entries).bit_count() == 1
    operand = _LIKELY_OPERAND if has_table_length else _ANY_OPERAND
    joint = r"(?:\s*+-\s*+|\s++(?=[xX]))"  # a minus sign, or the blank in a product
    is_expression = "x" in text.lower() and re.fullmatch(f"{operand}(?:{joint}{operand})*+", text)
    if is_expression and has_table_length:
        raise InputError(
            f"{brief(text)} may be an expression (put brackets round it for that), "
            f"or a truth vector with don't-cares (write {brief(re.sub('[xX]', '-', entries))} for that)"
        )
    return not is_expression


def truth_vector(table: object, partial: bool = False) -> tuple[int, int, int]:
    """The number of inputs, the true rows and the undefined rows of a truth vector."""
    table = unmasked(table)
    if isinstance(table, np.ndarray) and table.ndim == 1 and table.dtype.kind in "biuf":
        n, true = _inputs(len(table)), table == 1
        if not (valid := true | (table == 0)).all():
            raise InputError(f"row {valid.argmin()} of the table must be 0 or 1, not {table[valid.argmin()]}")
        return n, tables.from_array(true), 0
    text = table if isinstance(table, str) else _as_digits(table, partial)
    octets = text.encode(errors="replace")
    if not octets.translate(None, b"01"):
        n = _inputs(len(octets))
        return n, int(text[::-1], 2) if n < _LONG_TABLE else tables.from_array(np.frombuffer(octets, np.uint8) & 1), 0
    text = text.translate(_LAYOUT)
    if stray := re.search(r"[^01xX-]" if partial else r"[^01]", text):
        cure = "; for undefined rows use PartialFunction" if stray.group() in "xX-" else ""
        raise InputError(f"row {stray.start()} of the table must be 0 or 1, not {brief(stray.group())}{cure}")
    codes = np.frombuffer(text.encode(), np.uint8)
    true, false = codes == ord("1"), codes == ord("0")
    return _inputs(len(codes)), tables.from_array(true), tables.from_array(~(true | false))


def _as_digits(table: Any, partial: bool) -> str:
    """The values of a sequence, an array or a Series as text, with x for None."""
    if getattr(table, "ndim", 1) > 1:
        raise InputError(f"table must be one row of values, but it has the shape {table.shape}; pass the output column")
    if hasattr(table, "iloc") and not table.index.is_monotonic_increasing:
        are_digit_strings = all(isinstance(label, str) and not label.strip("01") for label in table.index)
        if table.index.nlevels > 1 or are_digit_strings:
            raise InputError("the table is labelled by its points, which are not in row order; pass table.sort_index()")
    if not is_ordered(table := unwrapped(table)):
        raise InputError(f"table must be a string or a sequence of 0 and 1, not {brief(table)}")
    values = list(table)
    try:
        text = "".join([_DIGITS[value] for value in values])
    except (KeyError, TypeError):
        text = "".join(_digit(value, row) for row, value in enumerate(values))
    if not partial and None in values:
        raise InputError(f"row {values.index(None)} of the table must be 0 or 1, not None")
    return text


def table_names(table: Any, variables: Variables, n: int) -> tuple[Names, Names]:
    """The variables of a truth vector of n inputs, and the order in which they number its rows.

    The two differ for a Series that is indexed by its points, if the levels of that index name the variables.
    """
    names = checked_names(variables, n)
    levels = tuple(table.index.names) if hasattr(table, "iloc") and table.index.nlevels == n > 1 else (None,)
    if all(isinstance(level, str) for level in levels) and (variables is None or set(levels) == set(names)):
        own = checked_names(levels)
        return own if variables is None else names, own
    return names, names


def _digit(value: Any, row: int) -> str:
    if value is None or (isinstance(value, str) and value in _DIGITS):
        return _DIGITS[value]
    return str(bit(value, f"row {row} of the table"))


def _inputs(length: int) -> int:
    if length < 1 or length & (length - 1):
        raise InputError(f"the table has {length} entries; it needs a power of two, one for each row")
    tables.require_table(length.bit_length() - 1)
    return length.bit_length() - 1
