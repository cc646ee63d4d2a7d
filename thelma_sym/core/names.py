"""Variables. Inside the library a variable is its name; sympy symbols are made when a user asks for them."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from thelma_sym.errors import InputError, LimitExceeded, brief

Variable: TypeAlias = Any  # a string or a sympy Symbol
Names: TypeAlias = tuple[str, ...]

MAX_VARIABLES = 1_000_000
_NUMBER = re.compile("([0-9]+)")


class _SymbolName(str):
    """The name of a symbol that its name alone would not rebuild, such as one with assumptions."""

    symbol: Any


def name_of(variable: Variable) -> str:
    """The name of a variable given as a string or a sympy symbol."""
    if isinstance(variable, str) and variable:
        return variable if isinstance(variable, _SymbolName) else str(variable)
    sympy = sys.modules.get("sympy")
    if sympy is None or not isinstance(variable, (sympy.Symbol, sympy.Indexed)):
        raise InputError(f"a variable must be a name or a sympy symbol, never a position, not {brief(variable)}")
    if variable == sympy.Symbol(variable.name):
        return variable.name
    name = _SymbolName(str(variable))
    name.symbol = variable
    return name


def symbols_of(names: Iterable[str]) -> tuple[Any, ...]:
    """The sympy symbols with these names."""
    from sympy import Symbol

    return tuple(name.symbol if isinstance(name, _SymbolName) else Symbol(name) for name in names)


@lru_cache(maxsize=64)
def default_names(n: int) -> Names:
    """x1 ... xn."""
    if n > MAX_VARIABLES:
        raise LimitExceeded(f"a function has at most {MAX_VARIABLES:,} variables, not {brief(n)}")
    return tuple(f"x{i}" for i in range(1, n + 1))


def checked_names(variables: Iterable[Variable] | None, n: int | None = None) -> Names:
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


def inferred_names(used: Iterable[str], variables: Iterable[Variable] | None = None) -> Names:
    """The variables of an expression: ``variables`` if given, else those ``used``, with x2 before x10."""
    if variables is None:
        return tuple(sorted(dict.fromkeys(used), key=_natural_key))
    names = checked_names(variables)
    if missing := sorted(set(used).difference(names)):
        raise InputError(f"the expression uses {brief(missing[0])}, which is not in variables; add it there")
    return names


def union(first: Names, second: Names) -> Names:
    """The variables of a combination: those of the operand that has them all, or else all in natural order."""
    if first == second or set(first) > set(second):
        return first
    return second if set(second) > set(first) else inferred_names(first + second)


def position(names: Names, variable: Variable) -> int:
    """Where a variable stands."""
    name = name_of(variable)
    if name not in names:
        raise InputError(f"{brief(name)} is not one of the variables {brief(names)}")
    return names.index(name)


def matched(own: Names, other: Names) -> Names:
    """What ``own`` is called among ``other``: the default names x1 ... xn match any n others by position."""
    if len(own) == len(other) and default_names(len(own)) in (own, other) and set(own).isdisjoint(other):
        return other
    return own


def variables_argument(names: Names) -> str:
    """The end of a ``repr``: the ``variables`` argument, unless it is the default."""
    return "" if names == default_names(len(names)) else f", variables={names!r}"


def ranges(names: Iterable[str]) -> str:
    """A list of names for a reader, with runs such as r1, r2, r3, r4 as r1..r4."""
    runs: list[list[str]] = []
    following = None
    for name in names:
        if name != following:
            runs.append([])
        runs[-1].append(ascii(name) if not name.isprintable() else name)
        following = re.sub(r"(?<![0-9])[0-9]{1,9}$", lambda digits: str(int(digits.group()) + 1), name)
    return ", ".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def _natural_key(name: str) -> str:
    """Each number gets its length in front. One flat string sorts much faster than a list of pieces."""
    pieces = _NUMBER.split(name)
    for i in range(1, len(pieces), 2):
        digits = pieces[i].lstrip("0")
        pieces[i] = f"\0{len(digits):9}{digits}"
    return f"{''.join(pieces)}\0\0{name}"
