"""Which columns of a CSV truth table are its outputs, when only their values and their names can tell."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from thelma_sym._backend import points
from thelma_sym.formats.cubes import DASH

_FEW = 8  # so many rows can look like a whole table by chance
_NO_KEY, _COMPLETE, _COUNTING = range(3)


def output_columns(codes: np.ndarray, names: Sequence[str]) -> list[int] | None:
    """The positions of the outputs, or None if the table leaves them in doubt. ``names`` is empty without a header."""
    count, width = codes.shape
    n, called = (count - 1).bit_length(), _called_outputs(names)
    if called and _is_series([name for j, name in enumerate(names) if j not in called]):
        return called
    left, right = (_key_kind(codes[:, :n]), _key_kind(codes[:, -n:])) if 2 <= n < width else (_NO_KEY, _NO_KEY)
    if called and width - 1 not in called and called[0] < n:
        left = _NO_KEY
    if called and called[-1] >= width - n:
        right = _NO_KEY
    if right > left:
        return list(range(width - n)) if right == _COUNTING or called else None
    if left:
        splits_a_series = n < width - 1 and count <= _FEW and _is_series(names[: n + 1])
        return None if splits_a_series else list(range(n, width))
    if called:
        return called if called[-1] == len(called) - 1 or called[0] == width - len(called) else None
    covers_all = np.exp2((codes[:, :-1] == DASH).sum(axis=1) - (width - 1.0)).sum() >= 1
    return [width - 1] if not names or width <= 2 or covers_all or _is_series(names[:-1]) else None


def runs_backwards(before: np.ndarray, after: np.ndarray) -> bool:
    """Whether the columns on the two sides of a gap determine each other, and only the later ones count in binary."""
    is_square = before.shape[1] == after.shape[1] >= 2 and len(before) == 1 << before.shape[1]
    return is_square and _key_kind(before) == _COMPLETE and _key_kind(after) == _COUNTING


def _key_kind(codes: np.ndarray) -> int:
    """Whether the rows of these columns count in binary, in any direction, or at least hold each point once."""
    count, n = codes.shape
    if codes.max() > 1 or count < min(_FEW, 1 << n):
        return _NO_KEY
    for columns in (codes, codes[:, ::-1]):
        steps = np.diff(rows := points.to_rows(columns))
        if (steps == 1).all() or (steps == -1).all():
            return _COUNTING
    return _COMPLETE if np.count_nonzero(np.bincount(rows)) == 1 << n else _NO_KEY


def _called_outputs(names: Sequence[str]) -> list[int]:
    """The columns that are named as outputs commonly are. After an e, f is one more input, and so is y beside x."""
    known = {name.lower() for name in names}
    letters = ["f"] * ("e" not in known) + ["g", "h"] * ("e" not in known and "f" in known) + ["y"] * ("x" not in known)
    pattern = re.compile(rf"(?i)(?:{'|'.join([*letters, 'out', 'output', 'result'])})[ _]?[0-9]*|\w ?\(.*\)")
    called = [j for j, name in enumerate(names) if pattern.fullmatch(name)]
    return called if len(called) < len(names) else []


def _is_series(names: Sequence[str]) -> bool:
    """Whether the names are neighbouring letters, or one word with numbers: a b c, or x2 x1 x0."""
    if len(names) < 2:
        return False
    if all(len(name) == 1 and name.isalpha() for name in names):
        return all(abs(ord(one) - ord(other)) == 1 for one, other in pairwise(names))
    stems = {name.rstrip("0123456789]>") for name in names}
    return len(stems) == 1 and stems.isdisjoint(names)
