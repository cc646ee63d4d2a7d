"""Writing Espresso's PLA files."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from thelma_sym._backend import covers, points, tables
from thelma_sym.core import BooleanFunction, PartialFunction
from thelma_sym.core.coercion import Function
from thelma_sym.core.defined import ALWAYS_TABLE
from thelma_sym.core.names import default_names
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.outputs import default_labels, functions_of, legal_names, renamings
from thelma_sym.formats.pla import TYPES
from thelma_sym.formats.text import File, write

_MARKS = {"f": ord("1"), "d": ord("-"), "r": ord("0")}
_BARRED = r"[\s\x00-\x1f\x7f#\\]"
_IRREGULAR = 1000  # distinct blocks of 64 rows, past which primes take long to find and save little


def write_pla(functions: Any, file: File, type: str | None = None) -> None:
    """Write a function, or a dict of them by name, as an Espresso PLA that :func:`read_pla` reads back.

    ``type`` says which sets the rows list: "f" the true points, "d" the don't-cares and "r" the false points.
    The default is "fd", or "fr" where a wide partial function is defined at few points.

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
    kind = ("fr" if any(map(_is_sparse, outputs.values())) else "fd") if type is None else type
    if kind not in TYPES:
        raise InputError(f"type must be one of {', '.join(TYPES)}, not {brief(type)}")
    parts = []
    for j, (label, f) in enumerate(outputs.items()):
        if len(kind) == 1 and isinstance(f, PartialFunction) and f.size < 1 << n:
            raise InputError(f"type {kind!r} cannot hold the don't-cares of {brief(label)}; use 'fd' or 'fr'")
        parts += [(j, _MARKS[letter], _cubes(f, letter)) for letter in kind]
    # A cube that several outputs have gets one row. The blank after the inputs keeps the key from being empty.
    cubes = np.pad(np.concatenate([part for *_, part in parts]), ((0, 0), (0, 1)), constant_values=ord(" "))
    distinct, places = np.unique(cubes.view(f"S{n + 1}").ravel(), return_inverse=True)
    rows = np.full((len(distinct), n + m + 2), ord("~" if "r" in kind else "0"), np.uint8)
    rows[:, : n + 1], rows[:, -1] = distinct.view(np.uint8).reshape(-1, n + 1), ord("\n")
    for j, mark, part in parts:
        rows[places[: len(part)], n + 1 + j], places = mark, places[len(part) :]
    lines = [f".i {n}", f".o {m}"]
    legal = legal_names([*names, *outputs], _BARRED)  # ABC fails on an output that has the name of an input
    for word, labels, default, written in (
        (".ilb", names, default_names(n), legal[:n]),
        (".ob", tuple(outputs), default_labels(m), legal[n:]),
    ):
        if labels != default:
            lines += [*renamings(labels, written, "#"), " ".join([word, *written])]
    lines += [f".type {kind}"] * (kind != "fd") + [f".p {len(rows)}"]
    write(file, "\n".join(lines) + "\n" + rows.tobytes().decode() + ".e\n")


def _is_sparse(f: Function) -> bool:
    return isinstance(f, PartialFunction) and f.arity > 12 and f.size << 4 < 1 << f.arity


def _cubes(f: Function, letter: str) -> np.ndarray:
    """A cover of the true points, the don't-cares or the false points, as a matrix of the characters 0, 1 and -."""
    n = f.arity
    if isinstance(f, PartialFunction):
        if letter != "d" and _is_sparse(f):
            return f.listed[0][f.listed[1] == (letter == "f")] + ord("0")
        true, false = f.masks
        side = BooleanFunction(f.names, {"f": true, "r": false, "d": tables.full(n) ^ true ^ false}[letter])
    elif letter == "d":
        return _characters([], n)
    else:
        side = f if letter == "f" else ~f
    if n > ALWAYS_TABLE and (products := _own_products(side)) is not None:
        return _characters(products, n)
    if side.is_tabular:
        blocks = np.unique(tables.to_words(side.bits, n))
        if len(blocks) > min(_IRREGULAR, max(100, 1 << n >> 7)):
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
        if len(dict(product)) == len(product):
            products.append(tuple(product))
    return products


def _characters(products: Iterable[covers.Product], n: int) -> np.ndarray:
    rows = []
    for product in products:
        rows.append(row := bytearray(b"-" * n))
        for i, value in product:
            row[i] = ord("0") + value
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), n)
