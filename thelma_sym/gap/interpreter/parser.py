"""From the text of a script to its tree, by recursive descent.

Lines are taken only as they are needed, so that a prompt can supply them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from thelma_sym._backend.numbers import exact
from thelma_sym.errors import InputError, brief
from thelma_sym.gap import state
from thelma_sym.gap.values import Char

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
#: The letters after a backslash that do not stand for themselves. GAP's c flushes the output, and writes nothing.
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "c": ""}
#: What GAP has and this interpreter lacks, by the token that gives it away.
_UNSUPPORTED = {
    "float": "floating-point numbers are not supported; write a fraction such as 1/2",
    "rec": "records are not supported; use a list",
    ".": "records and components such as R.1 are not supported; use a list, or IndeterminatesOfPolynomialRing",
    "\\": "operators as functions are not supported; write {a, b} -> a + b",
    '"""': "strings in triple quotes are not supported",
    "!": "the inner components of an object are not supported; use StructureOfThresholdElement and the like",
    ":": "options after a colon are not supported; an assignment is written :=",
    "~": "the reference ~ is not supported",
    "?": "the help system is not supported",
    "atomic": "atomic statements are not supported",
    '"': "a string must end on the line where it begins",
}
_COMPARISONS = ("=", "<>", "<", "<=", ">", ">=", "in")
#: The binary operators from the loosest. ``not`` comes before the comparisons, and a sign and then ``^`` come last.
_PRECEDENCE = (("or",), ("and",), _COMPARISONS, ("+", "-"), ("*", "/", "mod"))
_ATOMS = ("integer", "string", "char", "true", "false", "name", "(", "[", "{", "function")
_BLOCK_ENDS = ("fi", "elif", "else", "od", "until", "end", "eof")


class Node(NamedTuple):
    """A statement or an expression. The evaluator has a case for each kind, which names the parts."""

    kind: str
    line: int
    parts: tuple[Any, ...]


class Parser:
    """Reads one statement at a time, and never looks past its semicolon."""

    def __init__(self, numbered_lines: Iterable[tuple[int, str]]) -> None:
        self._tokens = _tokens(numbered_lines)
        #: The next token, once it has been looked at, and the line of the last one that has.
        self._kind, self._text, self._line = "", "", 1
        #: Whether a statement has begun and not yet ended.
        self.is_inside = False

    def __iter__(self) -> Iterator[tuple[Node, bool]]:
        """Each statement up to the end or to quit, and whether it ends in a single semicolon."""
        while self._peek() not in ("eof", "quit", "QUIT"):
            self.is_inside = True
            yield self._statement(), self._expect(";", ";;") == ";"
            self.is_inside = False

    def _statement(self) -> Node:
        if self._peek() in (";", ";;"):
            return self._node("block")
        match keyword := self._accept("if", "for", "while", "repeat", "return", "break", "continue"):
            case "if":
                return self._read("if", self._expression, "then", self._block, self._otherwise)
            case "for":
                return self._read("for", self._name, "in", self._expression, "do", self._block, "od")
            case "while":
                return self._read("while", self._expression, "do", self._block, "od")
            case "repeat":
                return self._read("repeat", self._block, "until", self._expression)
            case "return" | "break" | "continue":
                has_result = keyword == "return" and self._peek() not in (";", ";;")
                return self._node("jump", keyword, self._expression() if has_result else None)
        target = self._expression()
        return self._node("assign", target, self._expression()) if self._accept(":=") else target

    def _otherwise(self) -> Node:
        if self._accept("elif"):
            return self._read("if", self._expression, "then", self._block, self._otherwise)
        self._accept("else")  # without it, the block is empty
        return self._read("block", self._block, "fi")

    def _block(self) -> Node:
        statements = []
        while self._peek() not in _BLOCK_ENDS:
            statements.append(self._statement())
            self._expect(";", ";;")
        return self._node("block", *statements)

    def _expression(self, level: int = 0) -> Node:
        """The operators from this level of precedence on. Comparisons do not chain."""
        if level == len(_PRECEDENCE):
            return self._factor()
        if (signs := _PRECEDENCE[level]) is _COMPARISONS and self._accept("not"):
            return self._node("not", self._expression(level))
        node = self._expression(level + 1)
        while sign := self._accept(*signs):
            node = self._node("binary", sign, node, self._expression(level + 1))
            if signs is _COMPARISONS:
                break
        return node

    def _factor(self, is_exponent: bool = False) -> Node:
        """A power with its sign. Powers do not chain."""
        if sign := self._accept("+", "-"):
            return self._node("binary", "*", self._node("constant", int(sign + "1")), self._factor(is_exponent))
        base = self._selections(self._atom())
        return self._node("binary", "^", base, self._factor(True)) if not is_exponent and self._accept("^") else base

    def _selections(self, node: Node) -> Node:
        """Calls, indices and sublists. Each sublist makes later selections apply one level further down."""
        level = 0
        while opening := self._accept("(", "[", "{"):
            line, arguments = self._line, self._separated(self._expression, {"(": ")", "[": "]", "{": "}"}[opening])
            if opening == "(":
                node = Node("call", line, (node, *arguments))
            elif not arguments:
                raise InputError("an index is missing")
            else:
                for index in arguments:
                    node = Node("select", line, (node, index, opening == "{", level))
                level += opening == "{"
        return node

    def _atom(self) -> Node:
        kind, text = self._peek(), self._expect(*_ATOMS, what="a value")
        match kind:
            case "integer" | "true" | "false":
                return self._node("constant", exact(text) if kind == "integer" else kind == "true")
            case "string":
                return self._node("string", _unquoted(text))
            case "char":
                return self._node("constant", Char(_unquoted(text)))
            case "name":
                return self._arrow([text]) if self._peek() == "->" else self._node("variable", text)
            case "{":
                return self._arrow(self._separated(self._name, "}"))
            case "[":
                return self._list()
            case "function":
                return self._read("function", "(", self._parameters, self._local_names, self._block, "end")
        inner = None if self._peek() == ")" else self._expression()
        if inner is None or self._peek() == ",":
            raise InputError("permutations are not supported")
        self._expect(")")
        return inner

    def _list(self) -> Node:
        entries: list[Node | None] = []
        while not entries or self._accept(","):
            entries.append(None if self._peek() in (",", "]") else self._expression())
        is_range = len(entries) <= 2 and None not in entries and self._accept("..")
        node = self._node("range", *entries, self._expression()) if is_range else self._node("list", *entries)
        self._expect("]")
        return node

    def _arrow(self, parameters: list[str]) -> Node:
        self._expect("->")
        return self._node("function", parameters, [], self._node("jump", "return", self._expression()))

    def _parameters(self) -> list[str]:
        parameters = self._separated(lambda: self._name() + self._accept("..."), ")")
        return ["arg..."] if parameters == ["arg"] else parameters

    def _local_names(self) -> list[str]:
        return self._separated(self._name, ";") if self._accept("local") else []

    def _name(self) -> str:
        return self._expect("name", what="a name")

    def _separated(self, item: Callable[[], Any], closing: str) -> list[Any]:
        items = [] if self._peek() == closing else [item()]
        while self._expect(",", closing) == ",":
            items.append(item())
        return items

    def _read(self, kind: str, *rule: str | Callable[[], Any]) -> Node:
        """The node for a rule of the grammar, which lists the words that must come and the methods that read parts."""
        found = [self._expect(step) if isinstance(step, str) else step() for step in rule]
        return self._node(kind, *(part for part, step in zip(found, rule) if callable(step)))

    def _node(self, kind: str, *parts: object) -> Node:
        return Node(kind, self._line, parts)

    def _peek(self) -> str:
        """The kind of the next token."""
        if not self._kind:
            self._kind, self._text, self._line = next(self._tokens)
            state.current.get().line = self._line
        return self._kind

    def _accept(self, *kinds: str) -> str:
        """The text of the next token if it is of one of these kinds, and it is then used up; otherwise empty."""
        if self._peek() not in kinds:
            return ""
        self._kind = ""
        return self._text

    def _expect(self, *kinds: str, what: str = "") -> str:
        if text := self._accept(*kinds):
            return text
        expected = what or " or ".join(repr(kind) for kind in kinds if kind != ";;")
        found = "the end of the script" if self._kind == "eof" else brief(self._text)
        raise InputError(_UNSUPPORTED.get(self._kind) or f"expected {expected}, and found {found}")


def _tokens(numbered_lines: Iterable[tuple[int, str]]) -> Iterator[tuple[str, str, int]]:
    """The kind, text and line of each token, then "eof". A backslash at the end of a line joins it to the next."""
    number, joined = 1, ""
    for number, line in numbered_lines:
        joined += line.rstrip("\r\n")
        if joined.endswith("\\") and "#" not in joined:
            joined = joined[:-1]
            continue
        for match in _TOKEN.finditer(joined):
            kind, text = str(match.lastgroup), match.group()
            if kind != "blank":
                yield text if kind in ("keyword", "symbol") else kind, text, number
        joined = ""
    yield "eof", "", number


def _unquoted(literal: str) -> str:
    """The text of a string or a character."""
    escape = r"\\(?:([0-7]{3})|(.))"
    return re.sub(escape, lambda m: chr(int(m[1], 8)) if m[1] else _ESCAPES.get(m[2], m[2]), literal[1:-1])
