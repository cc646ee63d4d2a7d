"""What the readers of logic and of polynomials share: comments, brackets, names and numbers.

Brackets are resolved from the inside out with a stack, so nothing recurses on depth. A bracket that has been read
leaves a key in the text, and the text round it then has no brackets of its own.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from itertools import accumulate
from typing import Any

from thelma_sym._backend.allowance import Allowance
from thelma_sym._backend.formula import Formula, constant, variable
from thelma_sym.errors import InputError, LimitExceeded, brief

MAX_DEPTH = 10_000
MAX_LENGTH = 20_000_000
NAME = re.compile(r"[^\W\d]\w*(?:\[[0-9]+\])?")
_DECIMAL = re.compile(r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][0-9]++)?")
_STEPS, _NO_BRACKETS = bytes.maketrans(b"()", b"\x01\xff"), bytes(range(256)).replace(b"()", b"")
_BRACKET = re.compile(r"(\([^()]*+\)|[()])")  # an innermost pair is one piece
_COMMENT = re.compile("#.*")
CONSTANTS = {"true": 1, "false": 0}
_GROUP = "\0"  # followed by a number, it stands for a bracket that has been read


def without_comments(text: str) -> str:
    """The text without what follows # on each line."""
    return _COMMENT.sub("", text)


class Reader(ABC):
    """One reading of one text."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise LimitExceeded(f"an expression has at most {MAX_LENGTH:,} characters, and this one has {len(text):,}")
        self.text, self.allowance = without_comments(text), Allowance(len(text))
        if _GROUP in self.text or not self.text.strip():
            raise InputError(
                "the expression holds a NUL character" if _GROUP in self.text else "the expression is empty"
            )
        self.atoms: dict[str, Any] = {}

    @abstractmethod
    def normalized(self, text: str) -> str:
        """The text with one spelling for each operator."""

    @abstractmethod
    def flat(self, text: str) -> Any:
        """The value of text without brackets."""

    def group(self, before: str, inside: str) -> tuple[str, Any]:
        """The value of a bracket, and what remains of the text just before it."""
        return before, self.flat(inside)

    def stored(self, value: Any) -> str:
        """The text that stands for a value which has been read."""
        self.atoms[key := f"{_GROUP}{len(self.atoms)}{_GROUP}"] = value
        return key

    def read(self) -> Any:
        """The value of the whole text."""
        steps = self.text.encode(errors="replace").translate(_STEPS, _NO_BRACKETS)
        if max(accumulate(memoryview(steps).cast("b")), default=0) > MAX_DEPTH:
            raise LimitExceeded(f"an expression nests at most {MAX_DEPTH:,} brackets deep")
        first, *pieces = _BRACKET.split(self.normalized(self.text))
        stack = [[first]]
        for bracket, after in zip(pieces[::2], pieces[1::2]):
            if bracket == "(":
                stack.append([after])
                continue
            if bracket == ")" and len(stack) == 1:
                raise InputError("the expression has a ')' that closes nothing")
            inside = "".join(stack.pop()) if bracket == ")" else bracket[1:-1]
            outside = stack[-1]
            outside[-1], value = self.group(outside[-1], inside)
            outside += self.stored(value), after
        if len(stack) > 1:
            raise InputError("the expression has a '(' that is never closed")
        return self.flat("".join(stack[0]))

    def named(self, name: str) -> Formula:
        """The variable or the constant that a match of NAME stands for."""
        if (found := self.atoms.get(name)) is None:
            value = CONSTANTS.get(name.lower())
            found = self.atoms[name] = variable(name) if value is None else constant(value)
        return found

    def atom(self, text: str) -> Any:
        """A variable, a bracket or, for a number, its value."""
        text = text.strip()
        if text in self.atoms:
            return self.atoms[text]
        if NAME.fullmatch(text):
            return self.named(text)
        if _DECIMAL.fullmatch(text):
            return self.allowance.number(text)
        if not text:
            raise InputError("an operand is missing next to an operator or inside brackets")
        if stray := re.search(r"[^\w\s\0.]", text):
            raise InputError(f"unexpected {brief(stray.group())} in {self.quoted(text)}")
        raise InputError(f"an operator is missing in {self.quoted(text)}")

    @staticmethod
    def quoted(text: str) -> str:
        """A piece of the text, for a message."""
        return brief(re.sub("\0[0-9]+\0", "(...)", text.strip()))
