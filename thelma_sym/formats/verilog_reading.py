"""Reading gate-level Verilog: one module of primitive gates and continuous assignments, on wires and buses.

A value is a list of formulas, lowest bit first. Verilog would widen or cut a value of the wrong width silently; here
that is refused, except that a plain constant is filled up with zeros. A constant without a size has 32 bits in Verilog,
and widens the expression around it. An assignment drops those bits again, but a condition or a concatenation would see
them, so there it is refused. The one piece of arithmetic that is read is a comparison of sums: a threshold gate.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from thelma_sym._backend.files import Text
from thelma_sym._backend.formula import CONNECTIVES, Formula, constant, linear, variable
from thelma_sym.circuits import Circuit
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.netlist_wiring import HIERARCHICAL, SEQUENTIAL, Wiring

T = TypeVar("T")

_SKIPPED = (
    r"\s+|//.*|/\*(?s:.*?)\*/|\(\*(?!\))(?s:.*?)\*\)|`(?:timescale|default_nettype).*|#\s*(?:[\d.]+|\([\d.,: ]*\))"
)
_TOKEN = re.compile(rf"{_SKIPPED}|(\\\S+|\d*\s*'[bodhBODH]\s*\w+|[\w$]+|~\^|\^~|>=|&&|\|\||.)")
_NAME = re.compile(r"\\\S+|[^\W\d][\w$]*")
#: The binary operators by their precedence, loosest first.
_BINARY = [{"||": "Or"}, {"&&": "And"}, {"|": "Or"}, {"^": "Xor", "~^": "Xnor", "^~": "Xnor"}, {"&": "And"}]
_MAX_WIDTH = 1 << 16  # the least limit that the standard allows a tool


def read_verilog(text: Text) -> Circuit:
    """The circuit of the one module in a text. The bits of a bus ``a`` are the ports ``a[0]``, ``a[1]``, ..."""
    try:
        return _Module(text).circuit()
    except RecursionError:
        raise LimitExceeded(f"{text.name}: an expression is nested too deeply; split it with wires") from None


def _tokens(text: Text) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text.content):
        if match[1]:
            yield match[1], line
        line += match[0].count("\n")


def _is_plain_constant(value: list[Formula]) -> bool:
    return all(bit.op == "const" for bit in value)


class _Module:
    """A parser by recursive descent, which enters each port and driver in the wiring as it reads it."""

    def __init__(self, text: Text) -> None:
        self.text, self.wiring = text, Wiring(text)
        self.tokens = [*_tokens(text), ("", text.content.count("\n"))]
        self.position, self.line = 0, 1
        self.last_unsized = -1  # the position of the last operand that was a constant without a size
        self.ranges: dict[str, range] = {}  # the indices of each declared name, lowest bit first; none for one wire
        self.directions: dict[str, tuple[str, int]] = {}
        self.declaration: tuple[str, range] = "", range(0)  # the kind and the range of the names being declared

    def circuit(self) -> Circuit:
        self._expect("module")
        self._name()
        ports = self._list(self._declared, ")") if self._accept("(") and not self._accept(")") else []
        self._expect(";")
        while not self._accept("endmodule"):
            self._item()
        if self._next():
            raise self._error(f"{brief(self._next())} stands after endmodule; a file must hold one module alone")
        if odd := sorted(self.directions.keys() ^ set(ports)):
            raise self._error(f"{brief(odd[0])} must be both in the list of ports and declared as input or output")
        for port in ports:
            direction, line = self.directions[port]
            for bit in self._bits(port):
                if direction == "input":
                    self.wiring.add_input(bit.removeprefix("\\"), line, bit)
                else:
                    self.wiring.add_output(bit.removeprefix("\\"), line, variable(bit))
        return self.wiring.circuit(self.line)

    def _item(self) -> None:
        word = self._next()
        if word in ("input", "output", "wire"):
            self._list(self._declared, ";")
        elif self._accept("assign"):
            self._list(lambda: self._assign(self._primary()), ";")
        elif self._accept("and", "nand", "or", "nor", "xor", "xnor", "not", "buf"):
            self._list(lambda: self._gate(word), ";")
        elif re.search("(?i)dff|latch|^(reg|always.*)$", word):
            raise self._error(f"{brief(word)} starts a latch or a procedure; {SEQUENTIAL}")
        else:
            raise self._error(f"cannot read {brief(word)}; {HIERARCHICAL}" if word else "expected endmodule")

    def _declared(self) -> str:
        """One name of a declaration. It has the kind and the range of the one before, unless it brings its own."""
        if kind := self._accept("input", "output", "wire"):
            self._accept("wire", "logic")
            self.declaration = kind, self._indices() if self._accept("[") else range(0)
        if self._next() in ("reg", "inout", "signed"):
            raise self._error(f"a port cannot be {self._next()}; only combinational, gate-level modules are read")
        (kind, indices), name = self.declaration, self._name()
        if kind and self.ranges.setdefault(name, indices) != indices:
            raise self._error(f"{brief(name)} is declared with two different ranges; give it the same in both places")
        if kind in ("input", "output") and self.directions.setdefault(name, (kind, self.line))[0] != kind:
            raise self._error(f"{brief(name)} is declared as an input and as an output")
        if self._next() == "=":
            self._assign(list(map(variable, self._bits(name))))
        return name

    def _gate(self, kind: str) -> None:
        if not self._accept("("):
            self._name()
            self._expect("(")
        terminals = [self._fitted(value, 1)[0] for value in self._list(self._expression, ")")]
        if len(terminals) < 2:
            raise self._error("a gate needs an output and an input")
        if kind in ("not", "buf"):
            self._drive(terminals[:-1], [~terminals[-1] if kind == "not" else terminals[-1]] * (len(terminals) - 1))
        else:
            self._drive(terminals[:1], [CONNECTIVES[kind.title()][1](terminals[1:])])

    def _assign(self, targets: list[Formula]) -> None:
        self._expect("=")
        ahead = (self.tokens[i][0] for i in range(self.position, len(self.tokens)))
        is_comparison = next(word for word in ahead if word in (";", ",", ">=", "")) == ">="
        self._drive(targets, [self._comparison()] if is_comparison else self._expression())

    def _drive(self, targets: list[Formula], values: list[Formula]) -> None:
        for target, value in zip(targets, self._fitted(values, len(targets))):
            if target.op != "var":
                raise self._error("only a wire can be driven")
            self.wiring.drive(target.data, value, self.line)

    def _expression(self) -> list[Formula]:
        start = self.position
        value = self._operation(0)
        if not self._accept("?"):
            return value
        condition, chosen = self._condition(value, start), self._expression()
        self._expect(":")
        pairs = self._paired(chosen, self._expression())
        return [CONNECTIVES["ITE"][1]([condition, *pair]) for pair in pairs]

    def _operation(self, level: int) -> list[Formula]:
        if level == len(_BINARY):
            return self._primary()
        start = self.position
        value = self._operation(level + 1)
        while operator := self._accept(*_BINARY[level]):
            if operator in ("||", "&&"):
                left, start = self._condition(value, start), self.position
                pairs = [(left, self._condition(self._operation(level + 1), start))]
            else:
                pairs = self._paired(value, self._operation(level + 1))
            value = [CONNECTIVES[_BINARY[level][operator]][1](pair) for pair in pairs]
        return value

    def _primary(self) -> list[Formula]:
        start = self.position
        if negation := self._accept("~", "!"):
            value = self._primary() if negation == "~" else [self._condition(self._primary(), start)]
            # Two negations must not cancel: ~!1 is no plain constant, since Verilog fills it up with ones.
            return [Formula("not", [bit]) for bit in value]
        if self._accept("("):
            value = self._expression()
            self._expect(")")
            return value
        if self._accept("{"):
            parts = self._list(self._expression, "}")
            self._require_sizes(start, "a concatenation")
            return [bit for part in reversed(parts) for bit in part]
        if not _NAME.fullmatch(self._next()):
            number, width = self._number()
            if not width:
                self.last_unsized = start
            return [constant((number >> i) & 1) for i in range(width or number.bit_length() or 1)]
        name = self._name()
        if not self._accept("["):
            return list(map(variable, self._bits(name)))
        indices, declared = self._indices(), self.ranges.get(name, range(0))
        if any(index not in declared for index in indices) or (len(indices) > 1 and indices.step != declared.step):
            raise self._error(f"{brief(name)} is not declared as a bus with these bits in this order")
        return [variable(f"{name}[{index}]") for index in indices]

    def _condition(self, value: list[Formula], start: int) -> Formula:
        """The one bit of a value that was read from the position ``start``, and is taken as true or false."""
        if not _is_plain_constant(value):
            self._require_sizes(start, "a condition")
        return self._fitted(value, 1)[0]

    def _require_sizes(self, start: int, place: str) -> None:
        if self.last_unsized >= start:
            word, self.line = self.tokens[self.last_unsized]
            raise self._error(f"the constant {brief(word)} would widen {place} to 32 bits; give it a size, as in 1'b0")

    def _comparison(self) -> Formula:
        """Two sums of constants and weighted bits, such as ``2'd2 * a + b >= 2'd2 + c``."""
        left = self._sum()
        self._expect(">=")
        right = self._sum()
        width = max(size for _, size, _ in left + right)
        if max(sum(weight for weight, _, _ in side) for side in (left, right)) >> width:
            raise self._error("a comparison must be between two sums that cannot overflow")
        weights = [weight for weight, _, _ in left] + [-weight for weight, _, _ in right]
        return linear(weights, 0, [bit for _, _, bit in left + right])

    def _sum(self) -> list[tuple[int, int, Formula]]:
        """The weight, the width and the bit of each term."""
        if self._accept("("):
            terms = self._sum()
            self._expect(")")
        elif _NAME.fullmatch(self._next()):
            terms = [(1, 1, self._named_bit())]
        else:
            weight, width = self._number()
            # A constant without a size is a signed integer of 32 bits, so only 31 of them are sure to hold a sum.
            terms = [(weight, width or 31, self._named_bit() if self._accept("*") else constant(1))]
        return terms + self._sum() if self._accept("+") else terms

    def _named_bit(self) -> Formula:
        if not _NAME.fullmatch(self._next()):
            raise self._unexpected("a name")
        return self._fitted(self._primary(), 1)[0]

    def _bits(self, name: str) -> list[str]:
        return [f"{name}[{index}]" for index in self.ranges.get(name, ())] or [name]

    def _indices(self) -> range:
        """The rest of ``[3]`` or ``[7:0]``, from right to left."""
        left = self._number()[0]
        right = self._number()[0] if self._accept(":") else left
        self._expect("]")
        if abs(left - right) >= _MAX_WIDTH:
            raise self._error(f"a bus has at most {_MAX_WIDTH:,} bits")
        return range(right, left + 1) if right <= left else range(right, left - 1, -1)

    def _number(self) -> tuple[int, int]:
        """The value of a constant, and its width, or 0 if it gives none."""
        pattern = r"(?:(\d{0,4})\s*'([bodh])\s*)?([\da-f_]{1,4000})"
        if number := re.fullmatch(pattern, self._next().lower()):
            with suppress(ValueError):
                value, width = int(number[3], {"b": 2, "o": 8, "h": 16}.get(number[2], 10)), int(number[1] or 0)
                self.position += 1
                return value % (1 << width) if width else value, width
        raise self._unexpected("a name or a number")

    def _name(self) -> str:
        """A name. It keeps its backslash only if it needs one, so that it cannot be taken for a bit of a bus."""
        if not _NAME.fullmatch(self._next()):
            raise self._unexpected("a name")
        name = self._accept(self._next())
        return name[1:] if re.fullmatch(r"\\[\w$]+", name) else name

    def _paired(self, first: list[Formula], second: list[Formula]) -> list[tuple[Formula, Formula]]:
        width = max(len(first), len(second))
        return list(zip(self._fitted(first, width), self._fitted(second, width)))

    def _fitted(self, value: list[Formula], width: int) -> list[Formula]:
        if _is_plain_constant(value):
            value = value + [constant(0)] * (width - len(value))
        if len(value) != width:
            raise self._error(f"a value of width {len(value)} stands where width {width} is needed; make them agree")
        return value

    def _list(self, item: Callable[[], T], closing: str) -> list[T]:
        items = [item()]
        while self._accept(","):
            items.append(item())
        self._expect(closing)
        return items

    def _next(self) -> str:
        word, self.line = self.tokens[self.position]
        return word

    def _accept(self, *words: str) -> str:
        """The next token, which is then passed, if it is one of these."""
        if (word := self._next()) not in words:
            return ""
        self.position += 1
        return word

    def _expect(self, word: str) -> None:
        if not self._accept(word):
            raise self._unexpected(repr(word))

    def _unexpected(self, expected: str) -> InputError:
        found = f", not {brief(self._next())}" if self._next() else ""
        return self._error(f"expected {expected}{found}")

    def _error(self, message: str) -> InputError:
        is_cut_off = not self._next() and self.position and self.tokens[self.position - 1][0] != "endmodule"
        return self.text.error(self.line, f"the file is cut off: {message}" if is_cut_off else message)
