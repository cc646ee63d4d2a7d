"""Numbers, points, text and functions as Lean terms."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from thelma_sym._backend import points, tables
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.numbers import Exact, written
from thelma_sym.core.coercion import Function
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import is_unnamed

#: Lean computes on truth tables of at most this many inputs, each of which then takes 128 kB.
MAX_TABLE_INPUTS = 20
_OPERATORS = {"and": "&&", "or": "||", "xor": "^^"}
#: A part of a formula that is nested deeper than this gets a definition of its own, which spares Lean's stack.
_DEEPEST = 16
#: Long terms are broken into lines of this many characters.
_LINE_WIDTH = 100


def listed(items: Iterable[str]) -> str:
    """A list, on as many lines as it needs."""
    return _wrapped("[" + ", ".join(" ".join(item.split()) for item in items) + "]")


def numbers(values: Iterable[Exact]) -> str:
    """A list of integers."""
    return listed(map(written, values))


def digits(point: Sequence[int]) -> str:
    """A point as a binary numeral."""
    return "0b" + (points.digits(point) or "0")


def multiples(side: Mapping[tuple[int, ...], int]) -> str:
    """Points with their multipliers."""
    return listed(f"({written(times)}, {digits(point)})" for point, times in side.items())


def quoted(text: str) -> str:
    """A string literal. Only plain characters stand for themselves, so no name can end a string or open a comment."""
    return '"' + re.sub(r"[^\w.,()\[\]]", lambda match: _escaped(match.group()), text) + '"'


def _escaped(character: str) -> str:
    code = ord(character)
    return character if code > 0xFFFF else f"\\u{0xFFFD if 0xD800 <= code < 0xE000 else code:04x}"


class Term(NamedTuple):
    """A part of a formula: its value at the point x, its truth table, and how deeply it is nested."""

    value: str
    table: str
    depth: int = 0


class Definitions:
    """The definitions of the inputs, of ``f`` as it was given, and of where it is ``defined``.

    Beside each goes the same formula on whole truth tables. Lean checks by its type that the two agree.
    """

    def __init__(self, f: Function) -> None:
        self.blocks = ["instance : NeZero n := ⟨by decide⟩"] if f.arity else []
        self.tables: list[str] = []
        if not is_unnamed(f.names):
            names = listed(map(quoted, f.names))
            self.blocks.append(f"/-- The names of the inputs. -/\ndef names : List String := {names}")
        if f.is_sparse:
            matrix, values = f.listed
            true, false = (listed(map(digits, matrix[side].tolist())) for side in (values, ~values))
            self.blocks.append(f"def truePoints : List Nat := {true}\ndef falsePoints : List Nat := {false}")
            value = Term("truePoints.contains (row x)", "⟨2 ^ truePoints.length - 1, true_spec⟩")
            domain = Term("(truePoints ++ falsePoints).contains (row x)", "⟨2 ^ size - 1, listed_spec⟩")
        else:
            # A plain name gets a constant, with a prefix that keeps it apart from every other word.
            plain = [] if is_unnamed(f.names) else filter(re.compile("[A-Za-z0-9_]+").fullmatch, f.names)
            self._inputs = {name: str(i) for i, name in enumerate(f.names)}
            constants = {name: f"def v_{name} : Fin n := {self._inputs[name]}" for name in plain}
            self._inputs |= {name: f"v_{name}" for name in constants}
            self.blocks.append("\n".join(constants.values()))
            value, domain = self._term(f.sides[0]), Term("true", "(Table.const true)")
            if not isinstance(f, BooleanFunction):
                false_side = self._term(f.sides[1])
                domain = Term(f"f x || {false_side.value}", f"(Table.or f_table {false_side.table})")
        self._define("f", value, "/-- The function. -/\n")
        self._define("defined", domain, "/-- The points at which it is defined. -/\n")

    def _define(self, name: str, term: Term, comment: str = "") -> Term:
        self.blocks.append(comment + _wrapped(f"def {name} (x : Point) : Bool := {term.value}"))
        self.tables.append(_wrapped(f"def {name}_table : Table {name} := {term.table}"))
        return Term(f"{name} x", f"{name}_table")

    def _term(self, f: BooleanFunction) -> Term:
        """The term of a function's formula. Parts that are shared or deep get definitions of their own."""
        nodes = f.formula.nodes()
        if f.arity <= MAX_TABLE_INPUTS and any(node.op == "table" for node in nodes):
            return Term(f"entry 0b{f.table} x", f"(Table.mk (g := entry 0b{f.table}) _ fun x _ => entry_spec _ x)")
        uses = Counter(argument for node in nodes for argument in node.args)

        def combine(node: Formula, parts: list[Term]) -> Term:
            if node.op == "var":
                return Term(f"x {self._inputs[node.data]}", f"(Table.input {self._inputs[node.data]})")
            term = _operation(node, parts)
            is_apart = term.depth > _DEEPEST or (uses[node] > 1 and term.depth > 1)
            return self._define(f"part{len(self.tables) + 1}", term) if is_apart else term

        return f.formula.fold(combine)


def _operation(node: Formula, parts: list[Term]) -> Term:
    depth = 1 + max((part.depth for part in parts), default=0)
    if node.op == "not":
        return Term(f"(!{parts[0].value})", f"(Table.not {parts[0].table})", depth)
    if node.op == "table":  # only in a function that is too wide for tables
        return Term(f"lookUp 0b{tables.to_text(node.data, len(parts))} {listed(p.value for p in parts)}", "", depth)
    if node.op == "linear":
        *weights, threshold = map(written, (*node.data[0], node.data[1]))
        values = ", ".join(f"({weight}, {part.value})" for weight, part in zip(weights, parts))
        arguments = "".join(f"Tables.cons ({weight}) {part.table} <| " for weight, part in zip(weights, parts))
        return Term(
            f"atLeast ({threshold}) [{values}]", f"(Table.linear ({threshold}) <| {arguments}Tables.nil)", depth
        )
    if not parts:
        value = "true" if node.op == "and" or node.data else "false"
        return Term(value, f"(Table.const {value})")
    if len(parts) > _DEEPEST:
        return _operation(
            node, [_operation(node, parts[: len(parts) // 2]), _operation(node, parts[len(parts) // 2 :])]
        )
    table = reduce(lambda left, right: f"(Table.{node.op} {left} {right})", (part.table for part in parts))
    return Term("(" + f" {_OPERATORS[node.op]} ".join(part.value for part in parts) + ")", table, depth)


def _wrapped(definition: str) -> str:
    return textwrap.fill(
        definition, _LINE_WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
