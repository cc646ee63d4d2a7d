"""The words of a script. Lines are taken only as they are needed, so that a prompt can supply them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r'''(?P<blank>\s+|\#.*)
    | (?P<float>[0-9]+\.(?!\.)[0-9]*|(?<![\w.])\.[0-9]+)
    | (?P<integer>[0-9]+(?![\w@]))
    | (?P<keyword>(?:and|or|not|mod|in|true|false|if|then|elif|else|fi|for|while|do|od|repeat|until|break|continue
                    |function|local|return|end|quit|QUIT|rec|atomic)(?![\w@]))
    | (?P<name>[\w@]+)
    | (?P<string>"(?!"")(?:[^"\\\n]|\\.)*+")
    | (?P<char>'(?:[^\\\n]|\\[0-7]{3}|\\.)')
    | (?P<symbol>:=|->|<>|<=|>=|\.\.\.?|;;|"""|.)''',
    re.VERBOSE,
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "c": ""}


class Token(NamedTuple):
    """The kind of a keyword or a symbol is its text. After the last line comes the kind "eof"."""

    kind: str
    text: str
    line: int


def tokens(lines: Iterable[str], first_line: int = 1) -> Iterator[Token]:
    """The tokens of some lines. A backslash at the end of a line joins it to the next."""
    number, joined = first_line, ""
    for number, line in enumerate(lines, first_line):
        joined += line.rstrip("\r\n")
        if joined.endswith("\\") and "#" not in joined:
            joined = joined[:-1]
            continue
        for match in _TOKEN.finditer(joined):
            kind, text = str(match.lastgroup), match.group()
            if kind != "blank":
                yield Token(text if kind in ("keyword", "symbol") else kind, text, number)
        joined = ""
    while True:
        yield Token("eof", "", number)


def unquoted(literal: str) -> str:
    """The text of a string or a character."""
    escape = r"\\(?:([0-7]{3})|(.))"
    return re.sub(escape, lambda m: chr(int(m[1], 8)) if m[1] else _ESCAPES.get(m[2], m[2]), literal[1:-1])
