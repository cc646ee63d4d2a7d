"""Espresso's PLA files, as the manual page espresso(5) describes them, for inputs of two values.

This module holds the syntax, and cubes.py the meaning of the rows. A written cover is Minato and Morreale's irredundant
sum of primes, except that a wide sum of products keeps its own terms and an irregular table is listed point by point.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from thelma_sym._backend import covers, points, tables
from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.files import File, Text, read, write
from thelma_sym.core import BooleanFunction, PartialFunction
from thelma_sym.core.base import ALWAYS_TABLE
from thelma_sym.core.coercion import Function
from thelma_sym.core.names import MAX_VARIABLES, Names, default_names, is_unnamed
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.cubes import DASH, MAX_OUTPUTS, SILENT, Cubes
from thelma_sym.formats.outputs import (
    Functions,
    default_labels,
    functions_of,
    legal_names,
    original_names,
    renamings,
    repeated,
)

TYPES = ("f", "fd", "fr", "fdr", "r", "dr")
_CODES = bytes.maketrans(b"01-2xX4~3", bytes([0, 1, DASH, DASH, DASH, DASH, 1, SILENT, SILENT]))
_ROW = re.compile(r"[-0-4xX~|\s]+")
#: A line that is neither blank nor a comment.
_CONTENT = re.compile(r"^[^\S\n]*+([^#\s].*)\n", re.MULTILINE)
#: For each keyword that takes a number: what it counts, and its least and greatest value.
_COUNTS = {".i": ("inputs", 0, MAX_VARIABLES), ".o": ("outputs", 1, MAX_OUTPUTS), ".p": ("rows", 0, 10**18)}
_LABELS = {".ilb": ".i", ".ob": ".o"}
_HINTS = (".model", ".name", ".pair", ".phase")  # they steer a minimizer, and do not change the function
_MANY_VALUED = (".mv", ".kiss", ".label", ".symbolic", ".symbolic-output")
#: Espresso writes this comment once it has changed the phase of outputs: a 0 means that the rows are the complement's.
_PHASE = re.compile(r"^#\.phase[ \t]+([01]+)", re.MULTILINE)
_WRAPPED = 40  # only a row longer than this may go on in the next line: two short ones are two mistakes
_MARKS = {"f": ord("1"), "d": ord("-"), "r": ord("0")}
#: Espresso and ABC take names of visible ASCII characters, apart from those that start a comment or continue a line.
_BARRED = r"[^!-~]|[#\\]"
#: A table is irregular if it has more distinct words of 64 rows than the first number, or more than the second if they
#: are over half of its words. Its primes then take long to find and save little.
_IRREGULAR_WORDS, _REGULAR_WORDS = 1000, 100


def read_pla(file: File) -> dict[str, Function]:
    r"""The outputs of an Espresso PLA file by name, in file order. An output with don't-cares is a partial function.

    ``file`` is a path or an open stream. Without ``.ilb`` and ``.ob``, the names are x1 ... xn and y1 ... ym.

    >>> from io import StringIO
    >>> read_pla(StringIO(".i 2 \n .o 2 \n 1- 10 \n 01 -1"))
    {'y1': PartialFunction.from_table('0x11'), 'y2': BooleanFunction.from_table('0100')}
    """
    return _Reader(read(file)).functions()


class _Reader:
    """A cursor in the text, and what the lines before it have said."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.position = self.line = 0
        #: For each keyword, its line and its value: a number, a list of names or a type.
        self.seen: dict[str, int] = {}
        self.values: dict[str, Any] = {".type": "fd"}
        self.rows: list[str] = []
        self.lines: list[range] = []

    def functions(self) -> dict[str, Function]:
        while (line := self.next_line()) is not None:
            if ".e" in self.seen:
                if line.startswith(".") or _ROW.fullmatch(line):
                    raise self.error(f"the file goes on after the .e of line {self.seen['.e']}; move .e to the end")
            elif line.startswith("."):
                self.keyword(*line.split())
            elif self.seen or re.fullmatch(r"[-\d~|\s]*\d[-\d~|\s]*", line[:80]):  # or else it is a title
                self.row(line)
        n, m = self.widths("the file has no")
        lines = np.fromiter(chain.from_iterable(self.lines), np.int64)
        if (announced := self.values.get(".p", len(lines))) != len(lines):
            message = f".p announces {announced:,} rows and the file has {len(lines):,}"
            raise self.text.error(self.seen[".p"], f"{message}; if none is lost, correct or remove .p")
        codes = np.frombuffer("".join(self.rows).encode().translate(_CODES, b" \t|\n"), np.uint8)
        names, labels = self.names(".ilb") or default_names(n), self.names(".ob") or default_labels(m)
        cubes = Cubes(self.text, names, codes.reshape(len(lines), n + m), lines)
        functions = cubes.functions(labels, self.values[".type"])
        return {label: ~f if phase == "0" else f for (label, f), phase in zip(functions.items(), self.phases(m))}

    def phases(self, m: int) -> str:
        """A digit for each of the m outputs, which is 0 if the rows list its complement."""
        comments = list(_PHASE.finditer(self.text.content))
        if not comments:
            return "1" * m
        line, digits = self.text.content.count("\n", 0, comments[-1].start()) + 1, comments[-1][1]
        if len(comments) > 1:
            raise self.text.error(line, "a second #.phase may replace the first or apply after it; keep one")
        if len(digits) != m:
            raise self.text.error(line, f"#.phase has {len(digits):,} digits for {m:,} outputs; correct or remove it")
        return digits

    def error(self, message: str) -> InputError:
        return self.text.error(self.line or 1, message)

    def next_line(self) -> str | None:
        """The next line that is neither blank nor a comment."""
        if not (found := _CONTENT.search(self.text.content, self.position)):
            return None
        self.line += self.text.content.count("\n", self.position, found.end())
        self.position = found.end()
        return re.split(r"\s#" if found[1].startswith(".") else "#", found[1], maxsplit=1)[0].strip()

    def keyword(self, word: str, *values: str) -> None:
        """Take a line that starts with a dot."""
        word = ".e" if word.lower() == ".end" else word.lower()
        if word in _HINTS:
            return
        if word == ".mv" and len(values) == 3 and values[0] == str(self.count(".i", values[1]) + 1):
            self.keyword(".i", values[1])  # all its variables are binary inputs, but for the last: the outputs
            word, values = ".o", values[2:]
        if word == ".label" and values[:1] == (f"var={self.values.get('.i')}",):
            word, values = ".ob", values[1:]
        if word in _MANY_VALUED:
            raise self.error(f"{word} is for symbolic inputs or those of more than two values; encode them in binary")
        if word not in (*_COUNTS, *_LABELS, ".type", ".e"):
            raise self.error(f"{brief(word)} is not one of .i, .o, .ilb, .ob, .type, .p and .e; correct or remove it")
        if word in self.seen:
            raise self.error(f"{word} stands on line {self.seen[word]} already; keep one")
        self.seen[word] = self.line
        if word in _COUNTS:
            self.values[word] = self.count(word, " ".join(values))
        elif word in _LABELS:
            self.values[word] = self.continued(list(values), self.values.get(_LABELS[word], 0))
        elif word == ".type":
            kind = self.values[word] = " ".join(values).lower()
            if kind not in TYPES:
                raise self.error(f".type must be one of {', '.join(TYPES)}, not {brief(kind)}")

    def count(self, word: str, value: str) -> int:
        what, least, most = _COUNTS[word]
        if not re.fullmatch("[0-9]+", value) or (least and not value.strip("0")):
            raise self.error(f"{word} takes the number of {what}, {least} or more, not {brief(value)}")
        if (number := int(value.lstrip("0")[:20] or 0)) > most:
            raise LimitExceeded(f"{self.text.name}: a PLA has at most {most:,} {what}, not {brief(value)}")
        return number

    def continued(self, labels: list[str], count: int) -> list[str]:
        """A list of labels, which may go on in the next lines."""
        while len(labels) < count or labels[-1:] == ["\\"]:
            labels[-1:] = [label for label in labels[-1:] if label != "\\"]
            mark, line = (self.position, self.line), self.next_line()
            if line is None or line.startswith(".") or re.fullmatch(r"[-\d~|\s]+", line):
                self.position, self.line = mark
                break
            labels += line.split()
        return labels

    def names(self, word: str) -> Names | None:
        """The names that .ilb or .ob gives, if the file has that line."""
        if word not in self.values:
            return None
        labels, count = self.values[word], self.values[_LABELS[word]]
        if len(labels) != count:
            message = f"{word} has {len(labels):,} names and {_LABELS[word]} says {count:,}; give one name for each"
            raise self.text.error(self.seen[word], message)
        if twice := repeated(labels):
            raise self.text.error(self.seen[word], f"{word} lists {brief(twice[0])} twice; each needs its own name")
        originals = original_names(self.text.content)
        restored = tuple(originals.get(label, label) for label in labels)
        return restored if len(set(restored)) == count else tuple(labels)

    def widths(self, complaint: str) -> tuple[int, int]:
        """The numbers of inputs and outputs, which must be known by now."""
        for word in (".i", ".o"):
            if word not in self.values:
                cure = f"give the number of {_COUNTS[word][0]} at the top, as in '{word} 3'"
                raise self.error(f"{complaint} {word}; {cure}")
        return self.values[".i"], self.values[".o"]

    def row(self, line: str) -> None:
        """Take a row, which may go on in the next lines, and the plain rows after it."""
        n, m = self.widths("a row comes before")
        first, fields, cells = self.line, line.replace("|", " ").split(), self.cells(line)
        pieces, length = [cells], len(cells)
        while length < n + m and n + m > _WRAPPED and (rest := self.next_line()) and not rest.startswith("."):
            pieces.append(self.cells(rest))
            length += len(pieces[-1])
        cells = "".join(pieces)
        if length != n + m or (len(pieces) == 1 and len(fields) == 2 and n and len(fields[0]) != n):
            raise self.text.error(
                first, f"the row {brief(line)} must have {n:,} inputs and {m:,} outputs, as .i and .o say"
            )
        if stray := re.search("[34~]", cells[:n]):
            raise self.text.error(first, f"input {stray.end()} is {brief(stray.group())}; an input is 0, 1 or -")
        # The well-formed rows that follow are taken all at once, as they are most of a large file.
        plain_rows = re.compile(rf"(?:[ \t]*+[-012xX]{{{n}}}[ \t|]++[-0-4xX~]{{{m}}}[ \t]*+\n)*+")
        run = plain_rows.match(self.text.content, self.position)[0]  # type: ignore[index]
        count = run.count("\n")
        self.rows += cells, run
        self.lines += range(first, first + 1), range(self.line + 1, self.line + 1 + count)
        self.position, self.line = self.position + len(run), self.line + count

    def cells(self, line: str) -> str:
        """The marks of a row, without its blanks and bars."""
        if not _ROW.fullmatch(line):
            stray = _ROW.sub("", line)[:1]
            raise self.error(f"the row {brief(line)} holds {brief(stray)}; write 0, 1, - or ~, and # before a comment")
        return "".join(line.replace("|", " ").split())


def write_pla(functions: Functions, file: File, type: str | None = None) -> None:
    """Write a function, or a dict of them by name, as an Espresso PLA that :func:`read_pla` reads back.

    ``type`` says which sets the rows list: "f" the true points, "d" the don't-cares and "r" the false points.
    The default is "fd", or "fr" where a wide partial function is given by its true and its false points.

    >>> import sys
    >>> write_pla({"f": "a & (b | c)", "g": "a & b"}, sys.stdout)
    .i 3
    .o 2
    .ilb a b c
    .ob f g
    .p 2
    1-1 10
    11- 11
    .e
    """
    names, outputs = functions_of(functions)
    n, m = len(names), len(outputs)
    if type is None:
        type = "fr" if any(map(_lists_both_sides, outputs.values())) else "fd"
    kind = checked_choice(type, TYPES, "type")
    rows = _rows(outputs, n, kind)

    lines = [f".i {n}", f".o {m}"]
    legal = legal_names([*names, *outputs], _BARRED)  # ABC fails on an output that has the name of an input
    if names and not is_unnamed(names):
        lines += [*renamings(names, legal[:n], "#"), " ".join([".ilb", *legal[:n]])]
    if tuple(outputs) != default_labels(m):
        lines += [*renamings(tuple(outputs), legal[n:], "#"), " ".join([".ob", *legal[n:]])]
    if kind != "fd":
        lines.append(f".type {kind}")
    write(file, "\n".join([*lines, f".p {len(rows)}", rows.tobytes().decode() + ".e\n"]))


def _rows(outputs: dict[str, Function], n: int, kind: str) -> np.ndarray:
    """The rows of a PLA of this type, as a matrix of characters. A cube that several outputs have gets one row."""
    parts = []  # an output's position, a mark, and the cubes that get this mark for this output
    for j, (label, f) in enumerate(outputs.items()):
        if len(kind) == 1 and not f.is_total:
            raise InputError(f"type {kind!r} cannot hold the don't-cares of {brief(label)}; use 'fd' or 'fr'")
        parts += [(j, _MARKS[letter], _cubes(f, letter)) for letter in kind]
    silent = ord("~" if "r" in kind else "0")
    if not any(len(cubes) for *_, cubes in parts):  # Espresso and ABC fail on a file without rows
        parts = [(0, silent, _characters([()], n))]
    # Cubes are compared as strings. The blank that follows the inputs keeps these from being empty.
    inputs = np.pad(np.concatenate([cubes for *_, cubes in parts]), ((0, 0), (0, 1)), constant_values=ord(" "))
    distinct, row_numbers = np.unique(inputs.view(f"S{n + 1}").ravel(), return_inverse=True)
    rows = np.full((len(distinct), n + len(outputs) + 2), silent, np.uint8)
    rows[:, : n + 1], rows[:, -1] = distinct.view(np.uint8).reshape(-1, n + 1), ord("\n")
    for j, mark, cubes in parts:
        rows[row_numbers[: len(cubes)], n + 1 + j] = mark
        row_numbers = row_numbers[len(cubes) :]
    return rows


def _lists_both_sides(f: Function) -> bool:
    """Whether a wide partial function is held as its true and false points, or as products for both."""
    if not isinstance(f, PartialFunction) or f.is_tabular:
        return False
    return f.is_sparse or all(_own_products(side) is not None for side in f.sides)


def _cubes(f: Function, letter: str) -> np.ndarray:
    """A cover of the true points, the don't-cares or the false points, as a matrix of the characters 0, 1 and -."""
    n = f.arity
    if letter == "d" and isinstance(f, BooleanFunction):
        return _characters([], n)
    if letter != "d" and f.is_sparse:
        matrix, values = f.listed
        return matrix[values == (letter == "f")] + ord("0")
    true, false = f.sides
    side = true if letter == "f" else false if letter == "r" else ~(true | false)
    if n > ALWAYS_TABLE and (products := _own_products(side)) is not None:
        return _characters(products, n)
    if side.is_tabular:
        words = tables.to_words(side.bits, n)
        if len(np.unique(words)) > min(_IRREGULAR_WORDS, max(_REGULAR_WORDS, len(words) // 2)):
            covers.require_terms(side.count())
            return points.from_rows(tables.to_rows(side.bits, n), n) + ord("0")
    return _characters(side.products(1), n)


def _own_products(f: BooleanFunction) -> list[covers.Product] | None:
    """The terms of a function that was given as a sum of products, which then needs no diagram."""
    places = {name: i for i, name in enumerate(f.names)}
    products = []
    for term in f.formula.operands("or"):
        if (literals := term.literals()) is None:
            return None
        if len(dict(literals)) == len(literals):  # or else it holds a variable and its negation
            products.append(tuple((places[name], value) for name, value in literals))
    return products


def _characters(products: Iterable[covers.Product], n: int) -> np.ndarray:
    """The products as a matrix of the characters 0, 1 and -."""
    rows = []
    for product in products:
        rows.append(row := bytearray(b"-" * n))
        for i, value in product:
            row[i] = ord("0") + value
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), n)
