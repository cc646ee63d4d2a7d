"""Running the tree of a script. The state of the session has the line under way, for the message of an error."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.gap import state
from thelma_sym.gap.interpreter.library import Builtin
from thelma_sym.gap.interpreter.lists import like, required, size_of, without_last_holes
from thelma_sym.gap.interpreter.operators import OPERATORS, checked_list, entries, require_entries, string, truth
from thelma_sym.gap.interpreter.parser import Node
from thelma_sym.gap.values import Range, integer, shown

#: The variables of a call, then those of the calls in which its function was written, and last the global ones.
#: A variable is None until it has a value.
Scope: TypeAlias = tuple[dict[str, Any], ...]
#: The calls that may be open at once, as in GAP.
MAX_DEPTH = 5000
#: A call of List, Sort or the like counts as so many, since it takes up to 6 kB of the machine's own stack.
_BUILTIN_DEPTH = 9


class Jump(NamedTuple):
    """What ends a block early: break, continue, or return with its value."""

    keyword: str
    value: Any


@dataclass(frozen=True, eq=False, repr=False)
class Function:
    """A function that a script has written. A last parameter that takes all further arguments ends in dots."""

    parameters: list[str]
    local_names: list[str]
    body: Node
    scope: Scope

    def __call__(self, *arguments: Any) -> Any:
        return _call(self, list(arguments), state.current.get().line)

    def __repr__(self) -> str:
        return f"function( {', '.join(self.parameters)} ) ... end"


def execute(statement: Node, scope: Scope) -> Any:
    """The jump that a statement ends in, the value of an assignment or an expression, or None."""
    state.current.get().line = statement.line
    match statement.kind, statement.parts:
        case "block", statements:
            for inner in statements:
                if type(jump := execute(inner, scope)) is Jump:
                    return jump
            return None
        case "assign", (target, source):
            _store(target, value := _value(source, scope), scope)
            return value
        case "if", (condition, body, otherwise):
            return execute(body if truth(_value(condition, scope)) else otherwise, scope)
        case "for", (name, source, body):
            return _loop(_members(name, _value(source, scope, keeps_range=True), scope), body, scope)
        case "while", (condition, body):
            return _loop(_turns(condition, True, scope), body, scope)
        case "repeat", (body, condition):
            return _loop(chain([None], _turns(condition, False, scope)), body, scope)
        case "jump", (keyword, result):
            return Jump(keyword, result and _value(result, scope))
    return _evaluate(statement, scope)


def _loop(turns: Iterable[None], body: Node, scope: Scope) -> Jump | None:
    for _ in turns:
        if (jump := execute(body, scope)) and jump.keyword != "continue":
            return jump if jump.keyword == "return" else None
    return None


def _members(name: str, collection: Any, scope: Scope) -> Iterator[None]:
    """A turn for each member, with the variable set to it. A list may grow meanwhile."""
    for member in collection if isinstance(collection, (list, range)) else entries(collection):
        if member is not None:
            _owner(name, scope)[name] = member
            yield


def _turns(condition: Node, goes_on: bool, scope: Scope) -> Iterator[None]:
    while truth(_value(condition, scope)) == goes_on:
        yield


def _value(node: Node, scope: Scope, keeps_range: bool = False) -> Any:
    """The value of an expression. Where a range is only read, ``keeps_range`` spares the list of its entries."""
    return _span(node.parts, scope) if keeps_range and node.kind == "range" else required(_evaluate(node, scope))


def _evaluate(node: Node, scope: Scope) -> Any:
    """The same, or None for a call that returns nothing."""
    state.current.get().line = node.line
    match node.kind, node.parts:
        case "variable", (name,):
            if (value := _owner(name, scope).get(name)) is None:
                raise InputError(f"{name} has no value: it was not assigned, and is none of the supported names of GAP")
            return value
        case "constant", (value,):
            return value
        case "binary", ("and" | "or" as sign, left, right):
            first = truth(_value(left, scope))
            return first if first == (sign == "or") else truth(_value(right, scope))
        case "binary", (sign, left, right):
            return OPERATORS[sign](_value(left, scope), _value(right, scope, keeps_range=sign == "in"))
        case "select", (source, index, is_sublist, level):
            return _selected(_value(source, scope), _value(index, scope), is_sublist, level)
        case "call", (Node("variable", _, ("Unbind",)), target):
            return _store(target, None, scope)
        case "call", (Node("variable", _, ("IsBound",)), Node("variable", _, (name,))):
            return _owner(name, scope).get(name) is not None
        case "call", (Node("variable", _, ("IsBound",)), target):
            items, index, _ = _place(target, scope)
            return _has_entry(items, index)
        case "call", (callee, *arguments):
            function = _value(callee, scope)
            reads_range = isinstance(function, Builtin) and function.name == "Random"
            return _call(function, [_value(argument, scope, reads_range) for argument in arguments], node.line)
        case "not", (operand,):
            return not truth(_value(operand, scope))
        case "string", (text,):
            return string(text)
        case "list", items:
            return without_last_holes([item and _value(item, scope) for item in items])
        case "range", bounds:
            require_entries(size_of(span := _span(bounds, scope)))
            return Range(span)
        case "function", (parameters, local_names, body):
            return Function(parameters, local_names, body, scope)


def _call(function: Any, arguments: list[Any], line: int) -> Any:
    """The result of a call on this line, or None."""
    now = state.current.get()
    now.line, depth, is_written = line, now.depth, isinstance(function, Function)
    if not callable(function):
        raise InputError(f"{shown(function)} is called, but it is no function")
    if depth >= MAX_DEPTH:
        raise LimitExceeded(f"the recursion passed {MAX_DEPTH:,} calls, or 500 through List and the like; use a loop")
    now.depth += 1 if is_written else _BUILTIN_DEPTH
    try:
        result = _run_body(function, arguments) if is_written else function(*arguments)
    finally:
        now.depth = depth
    now.line = line
    return result


def _run_body(function: Function, arguments: list[Any]) -> Any:
    names = function.parameters
    if names and names[-1].endswith("...") and len(arguments) >= (fixed := len(names) - 1):
        names, arguments = [*names[:-1], names[-1][:-3]], [*arguments[:fixed], arguments[fixed:]]
    if len(arguments) != len(names):
        raise InputError(f"the number of arguments of {function} must be {len(names)}, not {len(arguments)}")
    variables = dict.fromkeys(function.local_names) | dict(zip(names, arguments))
    jump = execute(function.body, (variables, *function.scope))
    if jump and jump.keyword != "return":
        raise InputError(f"{jump.keyword} stands outside a loop")
    return jump and jump.value


def _owner(name: str, scope: Scope) -> dict[str, Any]:
    """The variables among which a name is declared. All other names are global."""
    for variables in scope:
        if name in variables:
            break
    return variables


def _store(target: Node, value: Any, scope: Scope) -> None:
    if target.kind == "variable":
        _owner(target.parts[0], scope)[target.parts[0]] = value
        return
    items, index, is_sublist = _place(target, scope)
    indices, values = (entries(index), entries(value)) if is_sublist else ([index], [value])
    if len(indices) != len(values):
        raise InputError(f"{len(values)} values are assigned to {len(indices)} positions")
    for position, entry in zip(map(_position, indices), values):
        require_entries(position)
        items.extend([None] * (position - len(items)))
        items[position - 1] = entry
    without_last_holes(items)


def _place(target: Node, scope: Scope) -> tuple[list[Any], Any, bool]:
    """The list and the index that are assigned to, and whether that is a list of positions."""
    match target:
        case Node("select", _, (source, index, is_sublist, 0)):
            return checked_list(_value(source, scope)), _value(index, scope), is_sublist
    raise InputError("only a variable, an entry of a list or a sublist can be bound to a value")


def _span(bounds: Iterable[Node], scope: Scope) -> range:
    first, *second, last = [integer(_value(bound, scope), "each bound of a range") for bound in bounds]
    step = second[0] - first if second else 1
    if not step or (last - first) % step:
        raise InputError("the step of a range must divide the distance from its first entry to its last")
    return range(first, last + step, step)


def _selected(items: Any, index: Any, is_sublist: bool, level: int) -> Any:
    """An entry or a sublist, of the list itself or of each list so many levels further down."""
    if level:
        return [_selected(inner, index, is_sublist, level - 1) for inner in entries(items)]
    if is_sublist:
        chosen = [_selected(items, position, False, 0) for position in entries(index)]
        return like(items, chosen) if isinstance(index, Range) or not chosen else chosen
    if not _has_entry(items, index):
        raise InputError(f"the list has no entry at position {shown(index)}; its length is {len(items)}")
    return items[index - 1]


def _has_entry(items: Any, index: Any) -> bool:
    return _position(index) <= len(checked_list(items)) and items[index - 1] is not None


def _position(index: Any) -> int:
    if type(index) is not int or index < 1:
        raise InputError(f"positions in a list are integers from 1 on, not {shown(index)}")
    return index
