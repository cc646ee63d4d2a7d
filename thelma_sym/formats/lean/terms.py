"""Numbers, points, text and functions as Lean terms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from thelma_sym._backend import tables
from thelma_sym._backend.formula import Formula
from thelma_sym._backend.numbers import Exact, written
from thelma_sym.core.coercion import Function
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names, is_unnamed

#: For each connective, its Lean operator and its value without arguments.
_CONNECTIVES = {"and": ("&&", "true"), "or": ("||", "false"), "xor": ("^^", "false")}
#: A part of a formula that is nested deeper than this gets a definition of its own, which spares Lean's stack.
_DEEPEST = 16
#: A list goes on one line if it has at most this many characters.
_LINE_WIDTH = 100


def listed(items: Iterable[str]) -> str:
    """A list, on as many lines as it needs."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _LINE_WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    return "[" + "\n    ".join(line.rstrip() for line in lines).removesuffix(",") + "]"


def numbers(values: Iterable[Exact]) -> str:
    """A list of integers."""
    return listed(map(written, values))


def digits(point: Sequence[int]) -> str:
    """A point as a binary numeral."""
    return "0b" + ("".join(map(str, point)) or "0")


def multiples(side: Mapping[tuple[int, ...], int]) -> str:
    """Points with their multipliers."""
    return listed(f"({written(times)}, {digits(point)})" for point, times in side.items())


def quoted(text: str) -> str:
    """A string literal. Only plain characters stand for themselves, so no name can end a string or open a comment."""
    return '"' + re.sub(r"[^\w .,()\[\]]", lambda match: _escaped(match.group()), text) + '"'


def _escaped(character: str) -> str:
    code = ord(character)
    return character if code > 0xFFFF else f"\\u{0xFFFD if 0xD800 <= code < 0xE000 else code:04x}"


def definitions(f: Function) -> str:
    """The definitions of the inputs, of ``f`` as it was given, and of where it is ``defined``."""
    blocks = ["instance : NeZero n := ⟨by decide⟩"] if f.arity else []
    if not is_unnamed(f.names):
        blocks.append(f"/-- The names of the inputs. -/\ndef names : List String := {listed(map(quoted, f.names))}")
    if not isinstance(f, BooleanFunction) and f.is_sparse:
        matrix, values = f.listed
        true, false = (listed(map(digits, matrix[side].tolist())) for side in (values, ~values))
        blocks.append(f"def truePoints : List Nat := {true}\ndef falsePoints : List Nat := {false}")
        value, domain = "truePoints.contains (row x)", "(truePoints ++ falsePoints).contains (row x)"
    elif isinstance(f, BooleanFunction):
        value, domain = _expression(f.formula, _inputs(f.names, blocks), "part", blocks), "true"
    else:
        inputs, (true_side, false_side) = _inputs(f.names, blocks), f.sides
        value = _expression(true_side.formula, inputs, "truePart", blocks)
        domain = f"f x || {_expression(false_side.formula, inputs, 'falsePart', blocks)}"
    blocks.append(f"/-- The function. -/\ndef f (x : Point) : Bool := {value}")
    blocks.append(f"/-- The points at which it is defined. -/\ndef defined (x : Point) : Bool := {domain}")
    return "\n\n".join(blocks)


def _inputs(names: Names, blocks: list[str]) -> dict[str, str]:
    """The term for each input. A plain name gets a constant, with a prefix that keeps it apart from all else."""
    is_plain = [not is_unnamed(names) and re.fullmatch("[A-Za-z0-9_]+", name) for name in names]
    if constants := [f"def v_{name} : Fin n := {i}" for i, name in enumerate(names) if is_plain[i]]:
        blocks.append("\n".join(constants))
    return {name: f"x v_{name}" if is_plain[i] else f"x {i}" for i, name in enumerate(names)}


def _expression(formula: Formula, inputs: Mapping[str, str], prefix: str, blocks: list[str]) -> str:
    """The term for a formula. Its parts that are shared or deep are defined in further blocks."""
    uses = Counter(argument for node in formula.nodes() for argument in node.args)

    def combine(node: Formula, parts: list[tuple[str, int]]) -> tuple[str, int]:
        arguments, depth = [term for term, _ in parts], 1 + max((depth for _, depth in parts), default=0)
        if node.op == "var":
            return inputs[node.data], 0
        term = _operation(node, arguments)
        if depth > _DEEPEST or (uses[node] > 1 and depth > 1):
            blocks.append(f"def {prefix}{len(blocks)} (x : Point) : Bool := {term}")
            return f"{prefix}{len(blocks) - 1} x", 0
        return term, depth

    return formula.fold(combine)[0]


def _operation(node: Formula, arguments: list[str]) -> str:
    if node.op == "const":
        return "true" if node.data else "false"
    if node.op == "not":
        return f"(!{arguments[0]})"
    if node.op == "table":
        return f"lookUp 0b{tables.to_text(node.data, len(arguments))} {listed(arguments)}"
    if node.op == "linear":
        weights, threshold = node.data
        terms = (f"({written(weight)}, {argument})" for weight, argument in zip(weights, arguments))
        return f"atLeast ({written(threshold)}) {listed(terms)}"
    operator, neutral = _CONNECTIVES[node.op]
    if 0 < len(arguments) <= _DEEPEST:
        return "(" + f" {operator} ".join(arguments) + ")"
    return f"List.foldl (· {operator} ·) {neutral} {listed(arguments)}"
