"""The named outputs of a design, and the names under which a file can hold them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.names import Names, Variable, name_of
from thelma_sym.errors import InputError

#: What a writer of tables takes: one function, or several by the name of their output.
Functions: TypeAlias = FunctionLike | Mapping[Variable, FunctionLike]
#: The longest name that is written. IEEE 1364 lets a Verilog tool refuse more than 1,024 characters.
_LONGEST_NAME = 1000
#: A comment of :func:`renamings` in a PLA, with the escapes by which Python writes a name in ASCII.
_RENAMING = re.compile(
    r"""(?mx) ^\#[ ] (\S+) [ ]stands[ ]for[ ] (['"])
        ((?: [ -\[\]-~] | \\[\\'] | \\x[0-9a-f]{2} | \\u[0-9a-f]{4} | \\U000[0-9a-f]{5} )+) \2$"""
)


def default_labels(count: int) -> Names:
    """y1 ... ym, the outputs of a file that does not name them."""
    return tuple(f"y{j}" for j in range(1, count + 1))


def functions_of(design: Functions) -> tuple[Names, dict[str, Function]]:
    """The variables of all outputs, in order of first appearance, and each output as a function of them all."""
    given = design if isinstance(design, Mapping) else {default_labels(1)[0]: design}
    if not given:
        raise InputError("the dict is empty; a file needs at least one output")
    functions = {name_of(label): as_function(value) for label, value in given.items()}
    orders = dict.fromkeys(f.names for f in functions.values())
    names = tuple(dict.fromkeys(name for order in orders for name in order))
    return names, {label: f.over(names) for label, f in functions.items()}


def repeated(names: Iterable[str]) -> list[str]:
    """The names that occur more than once."""
    return [name for name, count in Counter(names).items() if count > 1]


def legal_names(names: Sequence[str], barred: str, longest: int = _LONGEST_NAME) -> list[str]:
    """The names with _ for each match of the pattern ``barred``, and with a number after any that would repeat.

    >>> legal_names(["a b", "a_b", "c", "c"], " ")
    ['a_b_2', 'a_b', 'c', 'c_2']
    """
    pattern = re.compile(barred)
    stems = [pattern.sub("_", name[:longest]) for name in names]
    intact = {name for name, stem in zip(names, stems) if name == stem}
    found: dict[str, None] = {}
    tried: dict[str, int] = {}
    for name, stem in zip(names, stems):
        choice = stem
        while choice in found or (choice in intact and choice != name):
            tried[stem] = tried.get(stem, 1) + 1
            choice = f"{stem}_{tried[stem]}"
        found[choice] = None
    return list(found)


def renamings(names: Sequence[str], written: Sequence[str], comment: str) -> list[str]:
    """A comment line for each name that a file holds under another."""
    return [f"{comment} {new} stands for {name[:_LONGEST_NAME]!a}" for name, new in zip(names, written) if name != new]


def original_names(text: str) -> dict[str, str]:
    """What the comments of :func:`renamings` give as the originals of names with letters outside ASCII."""
    originals = {new: old.encode().decode("unicode_escape") for new, _, old in _RENAMING.findall(text)}
    return {new: old for new, old in originals.items() if not old.isascii()}
