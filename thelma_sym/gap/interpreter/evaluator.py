"""Running the tree of a script. There is one method for each kind of node, which takes that node's parts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.gap.interpreter.library import Builtin
from thelma_sym.gap.interpreter.lists import like, required, size_of
from thelma_sym.gap.interpreter.operators import OPERATORS, checked_list, entries, require_entries, string, truth
from thelma_sym.gap.interpreter.parser import Node
from thelma_sym.gap.values import Range, integer, shown

#: The calls that may be open at once, as in GAP.
MAX_DEPTH = 5000
#: A call of List, Sort or the like counts as so many, since it takes up to 6 kB of the machine's own stack.
_BUILTIN_DEPTH = 9


class Scope(NamedTuple):
    """The variables of a call, each None until it has a value, and the scope in which its function was written."""

    variables: dict[str, Any]
    outer: Scope | None = None

    def owner(self, name: str) -> dict[str, Any]:
        """The variables among which a name is declared. All other names are global."""
        scope = self
        while name not in scope.variables and scope.outer:
            scope = scope.outer
        return scope.variables


class Jump(NamedTuple):
    """What ends a block early: break, continue, or return with its value."""

    keyword: str
    value: Any = None


@dataclass(frozen=True, eq=False, repr=False)
class Function:
    """A function that a script has written. A last parameter that takes all further arguments ends in dots."""

    parameters: list[str]
    local_names: list[str]
    body: Node
    scope: Scope
    evaluator: Evaluator

    def __call__(self, *arguments: Any) -> Any:
        return self.evaluator.apply(self, list(arguments))

    def __repr__(self) -> str:
        return f"function( {', '.join(self.parameters)} ) ... end"


class Evaluator:
    """``line`` is that of the operation under way, for the message of an error."""

    def __init__(self) -> None:
        self.line = self.depth = 0
        # They are unbound, since from Python 3.12 on a bound method called with * nests on the limited C stack.
        self._methods: dict[str, Callable[..., Any]] = {
            name.removeprefix("_do_"): getattr(Evaluator, name) for name in dir(self) if name.startswith("_do_")
        }

    def run(self, node: Node, scope: Scope) -> Any:
        """The value of a node, None if it has none, or the jump that a statement ends in."""
        self.line = node.line
        return self._methods[node.kind](self, scope, *node.parts)

    def value(self, node: Node, scope: Scope, keeps_range: bool = False) -> Any:
        """The value of an expression. Where a range is only read, ``keeps_range`` spares the list of its entries."""
        if keeps_range and node.kind == "range":
            return self._span(scope, *node.parts)
        return required(self.run(node, scope))

    def apply(self, function: Any, arguments: list[Any]) -> Any:
        """The result of a call, or None."""
        if not callable(function):
            raise InputError(f"{shown(function)} is called, but it is no function")
        if self.depth >= MAX_DEPTH:
            raise LimitExceeded(
                f"the recursion passed {MAX_DEPTH:,} calls, or 500 through List and the like; use a loop"
            )
        line, depth, is_written = self.line, self.depth, isinstance(function, Function)
        self.depth += 1 if is_written else _BUILTIN_DEPTH
        result = self._apply_written(function, arguments) if is_written else function(*arguments)
        self.line, self.depth = line, depth
        return result

    def _apply_written(self, function: Function, arguments: list[Any]) -> Any:
        names = function.parameters
        if names and names[-1].endswith("...") and len(arguments) >= (fixed := len(names) - 1):
            names, arguments = [*names[:-1], names[-1][:-3]], [*arguments[:fixed], arguments[fixed:]]
        if len(arguments) != len(names):
            raise InputError(f"the number of arguments of {function} must be {len(names)}, not {len(arguments)}")
        variables = dict.fromkeys(function.local_names) | dict(zip(names, arguments))
        jump = self.run(function.body, Scope(variables, function.scope))
        if jump and jump.keyword != "return":
            raise InputError(f"{jump.keyword} stands outside a loop")
        return jump and jump.value

    def _do_block(self, scope: Scope, *statements: Node) -> Jump | None:
        for statement in statements:
            if type(jump := self.run(statement, scope)) is Jump:
                return jump
        return None

    def _do_if(self, scope: Scope, branches: list[tuple[Node, Node]], otherwise: Node) -> Jump | None:
        for condition, body in branches:
            if truth(self.value(condition, scope)):
                return self.run(body, scope)
        return self.run(otherwise, scope)

    def _do_for(self, scope: Scope, name: str, source: Node, body: Node) -> Jump | None:
        members = self.value(source, scope, keeps_range=True)
        for member in members if isinstance(members, (list, range)) else entries(members):
            if member is not None:
                scope.owner(name)[name] = member
                if (jump := self.run(body, scope)) and jump.keyword != "continue":
                    return jump if jump.keyword == "return" else None
        return None

    def _do_while(self, scope: Scope, condition: Node, body: Node) -> Jump | None:
        while truth(self.value(condition, scope)):
            if (jump := self.run(body, scope)) and jump.keyword != "continue":
                return jump if jump.keyword == "return" else None
        return None

    def _do_repeat(self, scope: Scope, body: Node, condition: Node) -> Jump | None:
        while not (jump := self.run(body, scope)) or jump.keyword == "continue":
            if truth(self.value(condition, scope)):
                return None
        return jump if jump.keyword == "return" else None

    def _do_jump(self, scope: Scope, keyword: str, result: Node | None) -> Jump:
        return Jump(keyword, result and self.value(result, scope))

    def _do_assign(self, scope: Scope, target: Node, source: Node) -> Any:
        self._store(target, value := self.value(source, scope), scope)
        return value

    def _do_Unbind(self, scope: Scope, target: Node) -> None:
        self._store(target, None, scope)

    def _do_IsBound(self, scope: Scope, target: Node) -> bool:
        if target.kind == "variable":
            return scope.owner(target.parts[0]).get(target.parts[0]) is not None
        items, index, _ = self._place(target, scope)
        return _position(index) <= len(items) and items[index - 1] is not None

    def _store(self, target: Node, value: Any, scope: Scope) -> None:
        if target.kind == "variable":
            scope.owner(target.parts[0])[target.parts[0]] = value
            return
        items, index, is_sublist = self._place(target, scope)
        indices, values = (entries(index), entries(value)) if is_sublist else ([index], [value])
        if len(indices) != len(values):
            raise InputError(f"{len(values)} values are assigned to {len(indices)} positions")
        for position, entry in zip(map(_position, indices), values):
            require_entries(position)
            items.extend([None] * (position - len(items)))
            items[position - 1] = entry
        _without_last_holes(items)

    def _place(self, target: Node, scope: Scope) -> tuple[list[Any], Any, bool]:
        """The list and the index that are assigned to, and whether that is a list of positions."""
        match target:
            case Node("select", _, (source, index, is_sublist, 0)):
                return checked_list(self.value(source, scope)), self.value(index, scope), is_sublist
        raise InputError("only a variable, an entry of a list or a sublist can be bound to a value")

    def _do_constant(self, scope: Scope, value: Any) -> Any:
        return value

    def _do_string(self, scope: Scope, text: str) -> list[Any]:
        return string(text)

    def _do_variable(self, scope: Scope, name: str) -> Any:
        if (value := scope.owner(name).get(name)) is None:
            raise InputError(f"{name} has no value: it was not assigned, and is none of the supported names of GAP")
        return value

    def _do_list(self, scope: Scope, *items: Node | None) -> list[Any]:
        return _without_last_holes([item and self.value(item, scope) for item in items])

    def _do_range(self, scope: Scope, *bounds: Node) -> list[Any]:
        require_entries(size_of(span := self._span(scope, *bounds)))
        return Range(span)

    def _span(self, scope: Scope, *bounds: Node) -> range:
        first, *second, last = [integer(self.value(bound, scope), "each bound of a range") for bound in bounds]
        step = second[0] - first if second else 1
        if not step or (last - first) % step:
            raise InputError("the step of a range must divide the distance from its first entry to its last")
        return range(first, last + step, step)

    def _do_function(self, scope: Scope, parameters: list[str], local_names: list[str], body: Node) -> Function:
        return Function(parameters, local_names, body, scope, self)

    def _do_call(self, scope: Scope, callee: Node, arguments: list[Node]) -> Any:
        line, function = self.line, self.value(callee, scope)
        reads_range = isinstance(function, Builtin) and function.name == "Random"
        values = [self.value(argument, scope, keeps_range=reads_range) for argument in arguments]
        self.line = line
        return self.apply(function, values)

    def _do_select(self, scope: Scope, source: Node, index: Node, is_sublist: bool, level: int) -> Any:
        return _selected(self.value(source, scope), self.value(index, scope), is_sublist, level)

    def _do_not(self, scope: Scope, operand: Node) -> bool:
        return not truth(self.value(operand, scope))

    def _do_logic(self, scope: Scope, sign: str, left: Node, right: Node) -> bool:
        first = truth(self.value(left, scope))
        return first if first == (sign == "or") else truth(self.value(right, scope))

    def _do_binary(self, scope: Scope, sign: str, left: Node, right: Node) -> Any:
        return OPERATORS[sign](self.value(left, scope), self.value(right, scope, keeps_range=sign == "in"))


def _selected(items: Any, index: Any, is_sublist: bool, level: int) -> Any:
    """An entry or a sublist, of the list itself or of each list so many levels further down."""
    if level:
        return [_selected(inner, index, is_sublist, level - 1) for inner in entries(items)]
    if is_sublist:
        chosen = [_selected(items, position, False, 0) for position in entries(index)]
        return like(items, chosen) if isinstance(index, Range) or not chosen else chosen
    if _position(index) > len(checked_list(items)) or (entry := items[index - 1]) is None:
        raise InputError(f"the list has no entry at position {shown(index)}; its length is {len(items)}")
    return entry


def _position(index: Any) -> int:
    if type(index) is not int or index < 1:
        raise InputError(f"positions in a list are integers from 1 on, not {shown(index)}")
    return index


def _without_last_holes(items: list[Any]) -> list[Any]:
    while items and items[-1] is None:
        items.pop()
    return items
