"""Variables, and the one rule by which the variables of two values are matched.

Inside the library a variable is its name; sympy symbols are made when a user asks for them. A name is a string that may
carry one more fact: that it belongs to a symbol with assumptions, or that the library made it up for an input that
nobody named. The fact travels with the string, so every value derived from a function inherits it.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, Union

from thelma_sym.errors import InputError, LimitExceeded, brief

if TYPE_CHECKING:
    from sympy import Indexed, Symbol

T = TypeVar("T")

#: A variable, given by its name or by its sympy symbol.
Variable: TypeAlias = Union[str, "Symbol", "Indexed"]
#: A list of variables, one string such as "a b c", or None for the default.
Variables: TypeAlias = Iterable[Variable] | None
Names: TypeAlias = tuple[str, ...]

#: The documented limit on the width of a function. Its names alone then take about 100 MB.
MAX_VARIABLES = 1_000_000
_DIGITS = re.compile("([0-9]+)")


class Placeholder(str):
    """The name x1, x2, ... under which an input is shown if it was never named. It equals the typed name."""

    __slots__ = ()


class _SymbolName(str):
    """The name of a symbol that its name alone would not rebuild, such as one with assumptions."""

    symbol: Symbol | Indexed


class VariableDict(dict["Symbol", T]):
    """A dict whose keys are the symbols of variables. A name finds the same entry as its symbol.

    >>> shares = VariableDict.of(("a", "b"), (3, 1))
    >>> shares, shares["a"], "b" in shares
    ({a: 3, b: 1}, 3, True)
    """

    @classmethod
    def of(cls, names: Iterable[str], values: Iterable[T]) -> VariableDict[T]:
        """The dict that gives each of the named variables its value."""
        return cls(zip(symbols_of(names), values, strict=True))

    def __missing__(self, key: object) -> T:
        if isinstance(key, str) or getattr(key, "is_symbol", False):
            # Most keys are plain symbols, which the name rebuilds. Only the others need a search.
            (plain,) = symbols_of([str(key)])
            for symbol in [plain] if super().__contains__(plain) else self:
                if str(symbol) == str(key):
                    return self[symbol]
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return self.get(key, self) is not self

    def get(self, key: object, default: object = None) -> T:
        try:
            return self[key]
        except KeyError:
            return default  # type: ignore[return-value]


def name_of(variable: Variable) -> str:
    """The name of a variable given as a string or a sympy symbol."""
    if isinstance(variable, str) and variable:
        return variable if isinstance(variable, (Placeholder, _SymbolName)) else str(variable)
    sympy = sys.modules.get("sympy")
    if sympy is None or not isinstance(variable, (sympy.Symbol, sympy.Indexed)):
        raise InputError(f"a variable must be a name or a sympy symbol, never a position, not {brief(variable)}")
    if variable == sympy.Symbol(variable.name):
        return variable.name
    name = _SymbolName(str(variable))
    name.symbol = variable
    return name


def symbols_of(names: Iterable[str]) -> tuple[Symbol, ...]:
    """The sympy symbols with these names."""
    from sympy import Symbol

    return tuple(name.symbol if isinstance(name, _SymbolName) else Symbol(str(name)) for name in names)


@lru_cache(maxsize=64)
def default_names(n: int) -> Names:
    """x1 ... xn, for n inputs that were never named."""
    if n > MAX_VARIABLES:
        raise LimitExceeded(f"a function has at most {MAX_VARIABLES:,} variables, not {brief(n)}")
    return tuple(Placeholder(f"x{i}") for i in range(1, n + 1))


def are_placeholders(names: Names) -> bool:
    """Whether the library made up all these names."""
    return set(map(type, names)) <= {Placeholder}


def is_unnamed(names: Names) -> bool:
    """Whether these are the inputs x1 ... xn, in order, of something that nobody named."""
    return are_placeholders(names) and names == default_names(len(names))


def checked_names(variables: Variables, n: int | None = None) -> Names:
    """The names in a ``variables`` argument, which has n of them if n is given. One string is split like "a b c"."""
    if variables is None:
        return default_names(n or 0)
    if isinstance(variables, str):
        variables = variables.replace(",", " ").split()
    elif getattr(variables, "is_symbol", False):
        variables = [variables]
    if isinstance(variables, (set, frozenset)) or not isinstance(variables, Iterable):
        raise InputError(f"variables must be a list of names or symbols, in order, not {brief(variables)}")
    names = tuple(map(name_of, variables))
    if len(set(names)) < len(names):
        raise InputError(f"variables lists {brief(Counter(names).most_common(1)[0][0])} twice; each needs its own name")
    if n is not None and len(names) != n:
        raise InputError(f"variables has {len(names)} names for {n} inputs; give one for each")
    return names


def inferred_names(used: Iterable[str], variables: Variables = None) -> Names:
    """The variables of an expression: ``variables`` if given, else those ``used``, with x2 before x10.

    Where ``variables`` has a bare name, the symbol that was used under that name is kept.
    """
    by_name = {name: name for name in used}
    if variables is None:
        return tuple(sorted(by_name, key=_natural_key))
    names = checked_names(variables)
    if missing := sorted(set(by_name).difference(names)):
        raise InputError(f"the expression uses {brief(missing[0])}, which is not in variables; add it there")
    return tuple(by_name.get(name, name) if type(name) is str else name for name in names)


def union(first: Names, second: Names) -> Names:
    """The variables of a combination: those of the operand that has them all, or else all in natural order."""
    if first is second:
        return first
    if first == second:
        names = second if is_unnamed(first) else first
    elif set(first) > set(second):
        names = first
    else:
        names = second if set(second) > set(first) else inferred_names(first + second)
    # A user's own symbol outlasts the bare name that the other operand has for it.
    symbols: dict[str, str] = {name: name for name in second + first if isinstance(name, _SymbolName)}
    return tuple(symbols.get(name, name) for name in names) if symbols else names


def after_substitution(names: Names, used: Iterable[str]) -> Names:
    """The variables that a substitution leaves: in their former order, or in natural order if one of them is new."""
    remaining = set(used)
    if remaining <= set(names):
        return tuple(name for name in names if name in remaining)
    return inferred_names(remaining)


def by_variable(replacements: Any) -> dict[str, Any]:
    """The new value for each name, from a mapping, a Series or a list of pairs."""
    try:
        pairs = dict(replacements)
    except (TypeError, ValueError):
        raise InputError(f"replacements must map variables to their values, not be {brief(replacements)}") from None
    return dict(zip(checked_names(list(pairs)), pairs.values()))


def position(names: Names, variable: Variable) -> int:
    """Where a variable stands."""
    name = name_of(variable)
    if name not in names:
        raise InputError(f"{brief(name)} is not one of the variables {brief(names)}")
    return names.index(name)


def matched(own: Names, other: Names) -> Names:
    """What the variables ``own`` are called among ``other``. Every proof and every comparison matches by this rule.

    A name stands for itself, x1 too if it was typed. Only inputs that were never named match equally many others by
    position, unless those others are the same inputs in another order.

    >>> matched(default_names(2), ("b", "a")), matched(("x1", "x2"), ("b", "a"))
    (('b', 'a'), ('x1', 'x2'))
    """
    if len(own) != len(other) or own == other or not (is_unnamed(own) or is_unnamed(other)):
        return own
    is_reordering = are_placeholders(own + other) and set(own) == set(other)
    return own if is_reordering else other


def places(own: Names, other: Names, *, subset: bool = False) -> list[int]:
    """The position among ``other`` of each variable of ``own``, which must be all of them or, if allowed, a subset."""
    names = matched(own, other)
    place = {name: i for i, name in enumerate(other)}
    if not all(name in place for name in names) or (len(names) < len(other) and not subset):
        among = "among " if subset else ""
        raise InputError(f"the variables {brief(own)} are not {among}those of the function, {brief(other)}")
    return [place[name] for name in names]


def variables_argument(names: Names) -> str:
    """The end of a ``repr``: the ``variables`` argument, unless the inputs were never named."""
    return "" if is_unnamed(names) else f", variables={names!r}"


def ranges(names: Iterable[str]) -> str:
    """A list of names for a reader, with runs such as r1, r2, r3, r4 as r1..r4."""
    runs: list[list[str]] = []
    successor = None
    for name in names:
        if name != successor:
            runs.append([])
        runs[-1].append(ascii(name) if not name.isprintable() else name)
        successor = re.sub(r"(?<![0-9])[0-9]{1,9}$", lambda digits: str(int(digits.group()) + 1), name)
    return ", ".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def _natural_key(name: str) -> str:
    """A key that sorts x2 before x10: each number gets its length in front. A string sorts faster than a list."""
    pieces = _DIGITS.split(name)
    for i in range(1, len(pieces), 2):
        digits = pieces[i].lstrip("0")
        pieces[i] = f"\0{len(digits):9}{digits}"
    return f"{''.join(pieces)}\0\0{name}"
