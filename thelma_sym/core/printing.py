"""Writing a formula as text that the parser reads back, as LaTeX, or as sympy logic."""

from __future__ import annotations

from typing import TYPE_CHECKING

from thelma_sym._backend import covers, tables
from thelma_sym._backend.evaluation import Tables
from thelma_sym._backend.forms import Table
from thelma_sym._backend.formula import Formula, constant, sum_of_products, variable
from thelma_sym._backend.numbers import written
from thelma_sym.core.display import MAX_REPR, latex_name, latex_number, latex_sum, shortened, text_sum
from thelma_sym.core.names import Names, inferred_names, is_unnamed, symbols_of, variables_argument
from thelma_sym.core.symbolic import as_atom, negated, write_inequality
from thelma_sym.core.tokens import MONOMIAL, NAME, is_name
from thelma_sym.errors import LimitExceeded

if TYPE_CHECKING:
    from sympy import Expr
    from sympy.logic.boolalg import Boolean

#: The deepest nesting of a sympy expression. sympy recurses several times a level, even to print.
MAX_DEPTH = 100
#: The most variables of an inner sum that is written out as logic. sympy sorts its thousand terms in a second or two.
_MAX_WRITTEN_OUT = 12
#: The most inputs whose table fits in a repr: as a truth vector, and as a hexadecimal integer.
_TABLE_IN_REPR, _INTEGER_IN_REPR = 8, 11
_TEXT = {"and": " & ", "or": " | ", "xor": " ^ "}
_LATEX = {"and": r" \wedge ", "or": r" \vee ", "xor": r" \oplus "}


def constructor(formula: Formula, names: Names) -> str | None:
    """The call of a constructor of BooleanFunction that rebuilds this one, if there is a short one."""
    n = len(names)
    if n <= _TABLE_IN_REPR:
        text = f"from_table({tables.to_text(Tables(names).evaluate(formula), n)!r}{variables_argument(names)})"
        return text if len(text) < MAX_REPR else None
    if _size(formula) < MAX_REPR and all(map(is_name, names)):
        expression = as_text(formula)  # it leaves out a variable of weight 0
        mentioned = [name for name in NAME.findall(expression) if is_name(name) and not MONOMIAL.fullmatch(name)]
        is_inferred = inferred_names(mentioned) == names and not is_unnamed(names)
        ending = "" if is_inferred else f", variables={n if is_unnamed(names) else ' '.join(names)!r}"
        text = f"from_expr({expression!r}{ending})"
    elif n <= _INTEGER_IN_REPR:
        text = f"from_int({Tables(names).evaluate(formula):#x}, {n if is_unnamed(names) else names!r})"
    else:
        return None
    return text if len(text) < MAX_REPR else None


def latex_mapping(formula: Formula, names: Names) -> str:
    """The function as its arguments, an arrow and its formula."""
    arguments = ", ".join(shortened([latex_name(name) for name in names], r"\ldots", 10))
    is_short = len(names) <= _TABLE_IN_REPR or _size(formula) < 5 * MAX_REPR
    return rf"\left({arguments}\right) \mapsto " + (as_latex(formula) if is_short else r"\cdots")


def is_plain_logic(formula: Formula) -> bool:
    """Whether the formula has only connectives, and few enough levels of them for sympy."""
    return all(node.op not in ("table", "linear") for node in formula.nodes()) and _depth(_plain(formula)) <= MAX_DEPTH


def _depth(formula: Formula) -> int:
    return formula.fold(lambda _, depths: max(depths, default=-1) + 1)


def _size(formula: Formula) -> int:
    """About how many symbols the formula has when written out, counting a table at its worst."""

    def size(node: Formula, sizes: list[int]) -> int:
        copies = 2 ** max(0, len(sizes) - 3) if node.op == "table" else 1
        return copies * (1 + sum(sizes))

    return formula.fold(size)


def as_text(formula: Formula) -> str:
    """The formula in the syntax of ``from_expr``."""

    def write(node: Formula, texts: list[str]) -> str:
        if node.op in ("var", "const"):
            return node.data if node.op == "var" else str(bool(node.data))
        texts = [f"({text})" if _is_compound(argument) else text for argument, text in zip(node.args, texts)]
        if node.op == "linear":
            return f"{text_sum(node.data[0], texts)} >= {written(node.data[1])}"
        return "~" + texts[0] if node.op == "not" else _TEXT[node.op].join(texts)

    return _plain(formula).fold(write)


def as_latex(formula: Formula) -> str:
    """The formula in LaTeX, with long sums cut short."""

    def write(node: Formula, texts: list[str]) -> str:
        if node.op in ("var", "const"):
            return latex_name(node.data) if node.op == "var" else str(node.data)
        # Deep nesting would exhaust the renderer's stack.
        texts = [text if len(text) < MAX_REPR else r"\cdots" for text in texts]
        texts = [
            rf"\left({text}\right)" if _is_compound(argument) else text for argument, text in zip(node.args, texts)
        ]
        if node.op == "linear":
            return rf"{latex_sum(node.data[0], texts)} \geq {latex_number(node.data[1])}"
        return r"\neg " + texts[0] if node.op == "not" else _LATEX[node.op].join(shortened(texts, r"\cdots", 16))

    return _plain(formula).fold(write)


def as_sympy(formula: Formula, names: Names) -> Boolean:
    """The formula as sympy logic, with a linear inequality for each weighted sum."""
    import sympy

    symbols = dict(zip(names, symbols_of(names)))

    def as_term(node: Formula, condition: Boolean) -> Expr:
        """A truth value as the number 0 or 1."""
        if node.op == "var":
            return symbols[node.data]
        if node.op == "not" and node.args[0].op == "var":
            return 1 - symbols[node.args[0].data]
        # sympy multiplies out a Piecewise in the condition of another, and gets a case such as a | b wrong.
        if condition.has(sympy.Piecewise):
            condition = as_sympy(_as_table(node), names)
        # If it were evaluated, it would decide its condition from the assumptions on the symbols.
        return sympy.Piecewise((1, condition), (0, True), evaluate=False)

    def write(node: Formula, args: list[Boolean]) -> Boolean:
        if node.op in ("var", "const"):
            return as_atom(symbols[node.data]) if node.op == "var" else sympy.true if node.data else sympy.false
        if node.op == "linear":
            return write_inequality(node.data[0], node.data[1], list(map(as_term, node.args, args)))
        return negated(*args) if node.op == "not" else getattr(sympy, node.op.title())(*args)

    if _depth(formula := _plain(formula)) > MAX_DEPTH:
        raise LimitExceeded(f"a sympy expression is nested at most {MAX_DEPTH} deep, and this one is deeper; try sop()")
    return formula.fold(write)


def _as_table(formula: Formula) -> Formula:
    """A part of a sum as the table of its own variables, which is written without inequalities."""
    names = formula.names()
    if len(names) > _MAX_WRITTEN_OUT:
        raise LimitExceeded(
            f"sympy cannot nest sums of compound terms, so an inner one is written out, for at most {_MAX_WRITTEN_OUT} "
            f"variables; this one has {len(names)}, so try sop()"
        )
    return Formula("table", list(map(variable, names)), Tables(names).evaluate(formula))


def _is_compound(node: Formula) -> bool:
    return node.op not in ("var", "const", "not")


def _plain(formula: Formula) -> Formula:
    """The same function with no tables, no gates of fewer than two arguments and no gate directly under its like."""

    def rewrite(node: Formula, args: list[Formula]) -> Formula:
        if node.op == "table":
            cover = covers.compact(Table(node.data, len(args)), node.data, node.data)
            return _plain(sum_of_products(cover, args))
        if node.op not in _TEXT:
            return Formula(node.op, args, node.data)
        args = [part for argument in args for part in (argument.args if argument.op == node.op else (argument,))]
        return Formula(node.op, args) if len(args) > 1 else args[0] if args else constant(int(node.op == "and"))

    return formula.fold(rewrite)
