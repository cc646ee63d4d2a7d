"""A session of GAP: it runs scripts, checks transcripts, gives a prompt, and keeps its variables in between."""

from __future__ import annotations

import io
import itertools
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.gap import state
from thelma_sym.gap.interpreter.evaluator import MAX_DEPTH, Jump, execute
from thelma_sym.gap.interpreter.library import predefined
from thelma_sym.gap.interpreter.parser import Parser
from thelma_sym.gap.output import Print
from thelma_sym.gap.values import List, is_string, view

#: The frames of Python that a script may use. A call in a loop in a condition takes about twenty.
_FRAMES = 24 * MAX_DEPTH
#: An input of a transcript with its continuation lines, and the output up to the next.
_EXCHANGE = re.compile(r"^gap> ?(.*\n?(?:>.*\n?)*)((?:(?!gap>).*\n|(?!gap>).+)*)", re.MULTILINE)
#: Comments between an output and the next input. As in GAP, an empty line comes before them.
_CLOSING_COMMENTS = re.compile(r"^\s*\n(?:#.*\n?|\s*\n)+\Z", re.MULTILINE)


class Difference(NamedTuple):
    """An input of a transcript whose output is not the one written there."""

    line: int
    source: str
    expected: str
    found: str

    def __str__(self) -> str:
        return f"Difference at line {self.line}:\n{self.source}\nExpected:\n{self.expected}\nFound:\n{self.found}"


class Session(Mapping[str, Any]):
    """A freshly started GAP with Thelma loaded. As a mapping it has the variables that its scripts have assigned.

    >>> session = Session()
    >>> session.run('te := BooleanFunctionBySTE("0111"); Print(te, " ", -[1, 2] / 2);')
    [[ 1, 2 ], 1] [ -1/2, -1 ]
    >>> session["te"].to_library()
    ThresholdElement((1, 2), 1)
    """

    def __init__(self) -> None:
        self._state = state.State()
        self._predefined = predefined(self._state.stream)
        self._variables = dict(self._predefined)

    def run(self, script: str, *, echo: bool = False) -> None:
        """Run the text of a script, up to its end or to QUIT. An error names its line, and ends the run.

        As when GAP reads a file, only what the script prints is shown. With ``echo`` it is as at the prompt, where a
        statement that ends in a single semicolon also shows its value.
        """
        self._run(Parser(enumerate(_checked_text(script).split("\n"), 1)), echo)

    def check(self, transcript: str) -> list[Difference]:
        """Run the inputs of a transcript, which follow ``gap>``, and list those that give another output.

        White space and the wrapping of lines do not count, and any error matches an expected one.
        """
        transcript = _checked_text(transcript).replace("\r\n", "\n")
        exchanges, differences = list(_EXCHANGE.finditer(transcript)), []
        if not exchanges:
            raise InputError("a transcript needs lines that begin with gap>, and this text has none")
        line, position = 1, 0
        for exchange in exchanges:
            line, position = line + transcript.count("\n", position, exchange.start()), exchange.start()
            source = re.sub(r"(?m)^> ?", "", exchange[1]).rstrip()
            expected = _CLOSING_COMMENTS.sub("", exchange[2]).rstrip()
            self._state.output = output = io.StringIO()
            try:
                self._run(Parser(enumerate(source.split("\n"), line)), echo=True)
            except InputError as error:
                output.write(f"Error, {error}")
            finally:
                self._state.output = None
            if _words(output.getvalue()) != _words(expected):
                differences.append(Difference(line, source, expected, output.getvalue().rstrip()))
        return differences

    def prompt(self) -> None:
        """Run what is typed, until QUIT or the end of the input. Only on a terminal does it go on after an error."""
        is_typed, line_numbers = sys.stdin.isatty(), itertools.count(1)

        def lines() -> Iterator[str]:
            with suppress(EOFError):
                while True:
                    yield input(("> " if parser.is_inside else "gap> ") if is_typed else "")

        while True:  # after an error, the rest of its line is dropped
            parser = Parser(zip(line_numbers, lines()))
            try:
                return self._run(parser, echo=True)
            except (InputError, LimitExceeded, KeyboardInterrupt) as error:
                if not is_typed:
                    raise
                print(f"Error, {str(error) or 'interrupted'}", file=sys.stderr)

    def _run(self, parser: Parser, echo: bool) -> None:
        variables = self._variables
        outer_state, outer_limit = state.current.set(self._state), sys.getrecursionlimit()
        sys.setrecursionlimit(max(outer_limit, _FRAMES))
        try:
            for statement, is_shown in parser:
                if isinstance(value := execute(statement, (variables,)), Jump):
                    raise InputError(f"{value.keyword} stands outside a function or a loop")
                if value is not None:
                    variables.update(last=value, last2=variables.get("last"), last3=variables.get("last2"))
                    if echo and is_shown:
                        Print(view(value), "\n")
        except RecursionError:
            message = "lists, brackets or calls nest too deeply; see that no list holds itself, and that recursion ends"
            raise LimitExceeded(f"line {self._state.line}: {message}") from None
        except (ValueError, ArithmeticError, LimitExceeded) as error:
            kind = LimitExceeded if isinstance(error, LimitExceeded) else InputError
            raise kind(f"line {self._state.line}: {error}") from None
        finally:
            sys.setrecursionlimit(outer_limit)
            state.current.reset(outer_state)

    def __getitem__(self, name: str) -> Any:
        if (value := self._variables.get(name)) is None or value is self._predefined.get(name):
            raise KeyError(name)
        return _for_python(value)

    def __iter__(self) -> Iterator[str]:
        assigned = self._variables.items()
        return (name for name, value in assigned if value is not None and value is not self._predefined.get(name))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _for_python(value: Any) -> Any:
    if is_string(value):
        return "".join(value)
    return List(map(_for_python, value)) if isinstance(value, list) else value


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"give the text of the script, such as path.read_text(), not {brief(text)}")
    return text


def _words(output: str) -> list[str]:
    """What counts of an output: its words and signs, up to the beginning of the message of an error."""
    before, *error = re.split(r"\bError,|Syntax error", output.replace("\\\n", ""), maxsplit=1)
    return re.findall(r"\w+|\S", before) + ["Error"] * len(error)
