"""Writing Espresso's PLA files."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from thelma_sym._backend import covers, points, tables
from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.files import File, write
from thelma_sym.core import BooleanFunction, PartialFunction
from thelma_sym.core.base import ALWAYS_TABLE
from thelma_sym.core.coercion import Function
from thelma_sym.core.names import is_unnamed
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.outputs import Functions, default_labels, functions_of, legal_names, renamings
from thelma_sym.formats.pla import TYPES

_MARKS = {"f": ord("1"), "d": ord("-"), "r": ord("0")}
#: Espresso and ABC take names of visible ASCII characters, apart from those that start a comment or continue a line.
_BARRED = r"[^!-~]|[#\\]"
#: A table is irregular if it has more distinct words of 64 rows than the first number, or more than the second if they
#: are over half of its words. Its primes then take long to find and save little.
_IRREGULAR_WORDS, _REGULAR_WORDS = 1000, 100


def write_pla(functions: Functions, file: File, type: str | None = None) -> None:
    """Write a function, or a dict of them by name, as an Espresso PLA that :func:`read_pla` reads back.

    ``type`` says which sets the rows list: "f" the true points, "d" the don't-cares and "r" the false points.
    The default is "fd", or "fr" where a wide partial function is given by its true and its false points.

    >>> import sys
    >>> write_pla({"f": "a & (b | c)", "g": "a & b"}, sys.stdout)
    .i 3
    .o 2
    .ilb a b c
    .ob f g
    .p 2
    1-1 10
    11- 11
    .e
    """
    names, outputs = functions_of(functions)
    n, m = len(names), len(outputs)
    if type is None:
        type = "fr" if any(map(_lists_both_sides, outputs.values())) else "fd"
    kind, parts = checked_choice(type, TYPES, "type"), []
    for j, (label, f) in enumerate(outputs.items()):
        if len(kind) == 1 and not f.is_total:
            raise InputError(f"type {kind!r} cannot hold the don't-cares of {brief(label)}; use 'fd' or 'fr'")
        parts += [(j, _MARKS[letter], _cubes(f, letter)) for letter in kind]
    silent = ord("~" if "r" in kind else "0")
    if not any(len(cubes) for *_, cubes in parts):  # Espresso and ABC fail on a file without rows
        parts = [(0, silent, _characters([()], n))]
    # A cube that several outputs have gets one row. The blank after the inputs keeps the key from being empty.
    inputs = np.pad(np.concatenate([cubes for *_, cubes in parts]), ((0, 0), (0, 1)), constant_values=ord(" "))
    distinct, row_numbers = np.unique(inputs.view(f"S{n + 1}").ravel(), return_inverse=True)
    rows = np.full((len(distinct), n + m + 2), silent, np.uint8)
    rows[:, : n + 1], rows[:, -1] = distinct.view(np.uint8).reshape(-1, n + 1), ord("\n")
    for j, mark, cubes in parts:
        rows[row_numbers[: len(cubes)], n + 1 + j] = mark
        row_numbers = row_numbers[len(cubes) :]

    lines = [f".i {n}", f".o {m}"]
    legal = legal_names([*names, *outputs], _BARRED)  # ABC fails on an output that has the name of an input
    if names and not is_unnamed(names):
        lines += [*renamings(names, legal[:n], "#"), " ".join([".ilb", *legal[:n]])]
    if tuple(outputs) != default_labels(m):
        lines += [*renamings(tuple(outputs), legal[n:], "#"), " ".join([".ob", *legal[n:]])]
    if kind != "fd":
        lines.append(f".type {kind}")
    write(file, "\n".join([*lines, f".p {len(rows)}", rows.tobytes().decode() + ".e\n"]))


def _lists_both_sides(f: Function) -> bool:
    """Whether a wide partial function is held as its true and false points, or as products for both."""
    if not isinstance(f, PartialFunction) or f.is_tabular:
        return False
    return f.is_sparse or all(_own_products(side) is not None for side in f.sides)


def _cubes(f: Function, letter: str) -> np.ndarray:
    """A cover of the true points, the don't-cares or the false points, as a matrix of the characters 0, 1 and -."""
    n = f.arity
    if letter == "d" and isinstance(f, BooleanFunction):
        return _characters([], n)
    if letter != "d" and f.is_sparse:
        matrix, values = f.listed
        return matrix[values == (letter == "f")] + ord("0")
    true, false = f.sides
    side = true if letter == "f" else false if letter == "r" else ~(true | false)
    if n > ALWAYS_TABLE and (products := _own_products(side)) is not None:
        return _characters(products, n)
    if side.is_tabular:
        words = tables.to_words(side.bits, n)
        if len(np.unique(words)) > min(_IRREGULAR_WORDS, max(_REGULAR_WORDS, len(words) // 2)):
            covers.require_terms(side.count())
            return points.from_rows(tables.to_rows(side.bits, n), n) + ord("0")
    return _characters(side.products(1), n)


def _own_products(f: BooleanFunction) -> list[covers.Product] | None:
    """The terms of a function that was given as a sum of products, which then needs no diagram."""
    places, products = {name: i for i, name in enumerate(f.names)}, []
    for term in f.formula.args if f.formula.op == "or" else (f.formula,):
        product = set()
        for literal in term.args if term.op == "and" else (term,):
            leaf = literal.args[0] if literal.op == "not" else literal
            if leaf.op != "var":
                return None
            product.add((places[leaf.data], int(leaf is literal)))
        if len(dict(product)) == len(product):  # or else it holds a variable and its negation
            products.append(tuple(product))
    return products


def _characters(products: Iterable[covers.Product], n: int) -> np.ndarray:
    rows = []
    for product in products:
        rows.append(row := bytearray(b"-" * n))
        for i, value in product:
            row[i] = ord("0") + value
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), n)
