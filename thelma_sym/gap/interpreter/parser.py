"""From tokens to a tree, by recursive descent. The operators bind as in GAP, from the loosest:

``or``, ``and``, ``not``, the comparisons with ``in``, ``+ -``, ``* / mod``, a sign, and ``^``. Neither comparisons nor
powers chain.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

from thelma_sym._backend.numbers import exact
from thelma_sym.errors import InputError, brief
from thelma_sym.gap.interpreter.tokens import Token, unquoted
from thelma_sym.gap.values import Char

_COMPARISONS = ("=", "<>", "<", "<=", ">", ">=", "in")
_BLOCK_ENDS = ("fi", "elif", "else", "od", "until", "end", "eof")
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


class Node(NamedTuple):
    """A statement or an expression. The evaluator has a method for each kind, which names the parts."""

    kind: str
    line: int
    parts: tuple[Any, ...]


class Parser:
    """Reads one statement at a time, and never looks past its semicolon."""

    def __init__(self, tokens: Iterator[Token]) -> None:
        self._tokens = tokens
        self._next: Token | None = None
        #: The line of the last token read, and whether a statement has begun and not yet ended.
        self.line, self.is_inside = 1, False

    def command(self) -> tuple[Node, bool] | None:
        """The next statement at the top level, and whether it ends in one semicolon. None at the end, or at quit."""
        self.is_inside = False
        if self._peek() in ("eof", "quit", "QUIT"):
            return None
        self.is_inside = True
        return self._statement(), self._expect(";", ";;") == ";"

    def _statement(self) -> Node:
        if self._peek() in (";", ";;"):
            return self._node("block")
        line = self.line
        match keyword := self._accept("if", "for", "while", "repeat", "return", "break", "continue"):
            case "if":
                branches = [(self._expression(), self._block("then"))]
                while self._accept("elif"):
                    branches.append((self._expression(), self._block("then")))
                otherwise = self._block() if self._accept("else") else self._node("block")
                parts: tuple[Any, ...] = branches, otherwise
                self._expect("fi")
            case "for":
                name = self._name()
                self._expect("in")
                parts = name, self._expression(), self._block("do")
                self._expect("od")
            case "while":
                parts = self._expression(), self._block("do")
                self._expect("od")
            case "repeat":
                body = self._block()
                self._expect("until")
                parts = body, self._expression()
            case "return" | "break" | "continue":
                has_result = keyword == "return" and self._peek() not in (";", ";;")
                return Node("jump", line, (keyword, self._expression() if has_result else None))
            case _:
                target = self._expression()
                return Node("assign", line, (target, self._expression())) if self._accept(":=") else target
        return Node(keyword, line, parts)

    def _block(self, opening: str = "") -> Node:
        if opening:
            self._expect(opening)
        statements = []
        while self._peek() not in _BLOCK_ENDS:
            statements.append(self._statement())
            self._expect(";", ";;")
        return self._node("block", *statements)

    def _expression(self) -> Node:
        return self._chain("logic", ("or",), lambda: self._chain("logic", ("and",), self._comparison))

    def _comparison(self) -> Node:
        if self._accept("not"):
            return self._node("not", self._comparison())
        left = self._sum()
        return self._node("binary", sign, left, self._sum()) if (sign := self._accept(*_COMPARISONS)) else left

    def _sum(self) -> Node:
        return self._chain("binary", ("+", "-"), lambda: self._chain("binary", ("*", "/", "mod"), self._factor))

    def _chain(self, kind: str, signs: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        node = operand()
        while sign := self._accept(*signs):
            node = self._node(kind, sign, node, operand())
        return node

    def _factor(self, is_exponent: bool = False) -> Node:
        if sign := self._accept("+", "-"):
            return self._node("binary", "*", self._node("constant", int(sign + "1")), self._factor(is_exponent))
        base = self._selections(self._atom())
        return self._node("binary", "^", base, self._factor(True)) if not is_exponent and self._accept("^") else base

    def _selections(self, node: Node) -> Node:
        """Calls, indices and sublists. Each sublist makes later selections apply one level further down."""
        level = 0
        while opening := self._accept("(", "[", "{"):
            line, arguments = self.line, self._separated(self._expression, {"(": ")", "[": "]", "{": "}"}[opening])
            if opening == "(":
                special = node.kind == "variable" and node.parts[0] in ("IsBound", "Unbind") and len(arguments) == 1
                node = Node(node.parts[0], line, tuple(arguments)) if special else Node("call", line, (node, arguments))
            elif not arguments:
                raise InputError("an index is missing")
            else:
                for index in arguments:
                    node = Node("select", line, (node, index, opening == "{", level))
                level += opening == "{"
        return node

    def _atom(self) -> Node:
        kind, text = self._peek(), self._token().text
        self._expect("integer", "string", "char", "true", "false", "name", "(", "[", "{", "function", what="a value")
        match kind:
            case "integer" | "true" | "false":
                return self._node("constant", exact(text) if kind == "integer" else kind == "true")
            case "string":
                return self._node("string", unquoted(text))
            case "char":
                return self._node("constant", Char(unquoted(text)))
            case "name":
                return self._arrow([text]) if self._peek() == "->" else self._node("variable", text)
            case "{":
                return self._arrow(self._separated(self._name, "}"))
            case "[":
                return self._list()
            case "function":
                return self._function()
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

    def _function(self) -> Node:
        self._expect("(")
        parameters = self._separated(lambda: self._name() + self._accept("..."), ")")
        local_names = self._separated(self._name, ";") if self._accept("local") else []
        node = self._node("function", ["arg..."] if parameters == ["arg"] else parameters, local_names, self._block())
        self._expect("end")
        return node

    def _separated(self, item: Callable[[], Any], closing: str) -> list[Any]:
        items = [] if self._peek() == closing else [item()]
        while self._expect(",", closing) == ",":
            items.append(item())
        return items

    def _name(self) -> str:
        text = self._token().text
        self._expect("name", what="a name")
        return text

    def _node(self, kind: str, *parts: object) -> Node:
        return Node(kind, self.line, parts)

    def _token(self) -> Token:
        self._next = self._next or next(self._tokens)
        self.line = self._next.line
        return self._next

    def _peek(self) -> str:
        return self._token().kind

    def _accept(self, *kinds: str) -> str:
        """The kind of the next token if it is one of these, and that token is then used up; otherwise empty."""
        if (kind := self._peek()) not in kinds:
            return ""
        self._next = None
        return kind

    def _expect(self, *kinds: str, what: str = "") -> str:
        return self._accept(*kinds) or self._refuse(what or " or ".join(repr(kind) for kind in kinds if kind != ";;"))

    def _refuse(self, expected: str) -> NoReturn:
        found = "the end of the script" if self._peek() == "eof" else brief(self._token().text)
        raise InputError(_UNSUPPORTED.get(self._peek()) or f"expected {expected}, and found {found}")
