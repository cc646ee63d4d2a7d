"""Reading Espresso's PLA files, as the manual page espresso(5) describes them, for inputs of two values."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain

import numpy as np

from thelma_sym._backend.files import File, Text, read
from thelma_sym.core.coercion import Function
from thelma_sym.core.names import MAX_VARIABLES, Names, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.cubes import DASH, MAX_OUTPUTS, SILENT, Cubes
from thelma_sym.formats.outputs import default_labels, original_names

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
        self.kind = "fd"
        self.seen: dict[str, int] = {}  # the line of each keyword
        self.counts: dict[str, int] = {}
        self.labels: dict[str, list[str]] = {}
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
        if self.counts.get(".p", len(lines)) != len(lines):
            raise self.text.error(
                self.seen[".p"],
                f".p announces {self.counts['.p']:,} rows and the file has {len(lines):,}; "
                "if none is lost, correct or remove .p",
            )
        codes = np.frombuffer("".join(self.rows).encode().translate(_CODES, b" \t|\n"), np.uint8)
        names, labels = self.names(".ilb") or default_names(n), self.names(".ob") or default_labels(m)
        functions = Cubes(self.text, names, codes.reshape(len(lines), n + m), lines).functions(labels, self.kind)
        return {label: ~f if phase == "0" else f for (label, f), phase in zip(functions.items(), self.phases(m))}

    def phases(self, m: int) -> str:
        """For each output, "0" if the rows list its complement, and else "1"."""
        found = _PHASE.search(self.text.content)
        if found and len(found[1]) != m:
            line = self.text.content.count("\n", 0, found.start()) + 1
            raise self.text.error(line, f"#.phase has {len(found[1]):,} digits for {m:,} outputs; correct or remove it")
        return found[1] if found else "1" * m

    def error(self, message: str) -> InputError:
        return self.text.error(self.line, message)

    def next_line(self) -> str | None:
        """The next line that is neither blank nor a comment."""
        content = self.text.content
        found = _CONTENT.search(content, self.position)
        if not found:
            return None
        self.line += content.count("\n", self.position, found.end())
        self.position = found.end()
        line = found[1]
        return re.split(r"\s#" if line.startswith(".") else "#", line, maxsplit=1)[0].strip()

    def keyword(self, word: str, *values: str) -> None:
        word = ".e" if word.lower() == ".end" else word.lower()
        if word in _HINTS:
            return
        if word == ".mv" and len(values) == 3 and values[0] == str(self.count(".i", values[1]) + 1):
            self.keyword(".i", values[1])  # all its variables are binary inputs, but for the last: the outputs
            word, values = ".o", values[2:]
        if word == ".label" and values[:1] == (f"var={self.counts.get('.i')}",):
            word, values = ".ob", values[1:]
        if word in _MANY_VALUED:
            raise self.error(f"{word} is for symbolic inputs or those of more than two values; encode them in binary")
        if word not in (*_COUNTS, *_LABELS, ".type", ".e"):
            raise self.error(f"{brief(word)} is not one of .i, .o, .ilb, .ob, .type, .p and .e; correct or remove it")
        if word in self.seen:
            raise self.error(f"{word} stands on line {self.seen[word]} already; keep one")
        self.seen[word] = self.line
        if word in _COUNTS:
            self.counts[word] = self.count(word, " ".join(values))
        elif word in _LABELS:
            self.labels[word] = self.continued(list(values), self.counts.get(_LABELS[word], 0))
        elif word == ".type":
            self.kind = " ".join(values).lower()
            if self.kind not in TYPES:
                raise self.error(f".type must be one of {', '.join(TYPES)}, not {brief(self.kind)}")

    def count(self, word: str, value: str) -> int:
        what, least, most = _COUNTS[word]
        if not re.fullmatch("[0-9]+", value) or (least and not value.strip("0")):
            raise self.error(f"{word} takes the number of {what}, {least} or more, not {brief(value)}")
        if (number := int(value.lstrip("0")[:20] or 0)) > most:
            raise LimitExceeded(f"{self.text.name}, line {self.line}: a PLA has at most {most:,} {what}")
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
        if word not in self.labels:
            return None
        labels, count = self.labels[word], self.counts[_LABELS[word]]
        if len(labels) != count:
            message = f"{word} has {len(labels):,} names and {_LABELS[word]} says {count:,}; give one name for each"
            raise self.text.error(self.seen[word], message)
        if len(set(labels)) < count:
            repeated = Counter(labels).most_common(1)[0][0]
            raise self.text.error(self.seen[word], f"{word} lists {brief(repeated)} twice; each needs its own name")
        originals = original_names(self.text.content)
        restored = tuple(originals.get(label, label) for label in labels)
        return restored if len(set(restored)) == count else tuple(labels)

    def widths(self, complaint: str) -> tuple[int, int]:
        """The numbers of inputs and outputs, which must be known by now."""
        for word in (".i", ".o"):
            if word not in self.counts:
                what = _COUNTS[word][0]
                raise self.text.error(
                    self.line or 1, f"{complaint} {word}; give the number of {what} at the top, as in '{word} 3'"
                )
        return self.counts[".i"], self.counts[".o"]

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
        if not _ROW.fullmatch(line):
            stray = _ROW.sub("", line)[:1]
            raise self.error(f"the row {brief(line)} holds {brief(stray)}; write 0, 1, - or ~, and # before a comment")
        return "".join(line.replace("|", " ").split())
