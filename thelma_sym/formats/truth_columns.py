"""Which columns of a CSV truth table are its outputs, where the user has not said.

A gap between the columns decides. Without one there are two kinds of evidence: the inputs of a whole table count in
binary, or at least hold each point once; and outputs have customary names. A wrong choice would give a valid proof
about another function, so evidence that allows two readings gives none. doc/files.md lists the signs.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from thelma_sym._backend import points
from thelma_sym.formats.cubes import DASH

#: The code of an empty cell or a bar. It comes after the codes of cubes.py.
GAP = 4
#: So many rows can look like a whole table by chance.
_FEW_ROWS = 8
#: How much some columns look like inputs: not at all, they hold each point once, or they count in binary.
_UNLIKE, _COMPLETE, _COUNTING = range(3)


def output_columns(codes: np.ndarray, names: Sequence[str]) -> list[int] | None:
    """The positions of the outputs, or None if the table leaves them in doubt. ``names`` is empty without a header."""
    if (codes[0] == GAP).any():
        return _after_gap(codes)
    outputs = _by_evidence(codes, names)
    return None if outputs is None or _may_be_true_rows(codes, names, outputs) else outputs


def _after_gap(codes: np.ndarray) -> list[int] | None:
    """The columns after the last gap, unless they look more like inputs than the columns before it do."""
    count, width = codes.shape
    *earlier_gaps, gap = np.flatnonzero(codes[0] == GAP).tolist()
    before, after = np.delete(codes[:, :gap], earlier_gaps, axis=1), codes[:, gap + 1 :]
    is_square = before.shape[1] == after.shape[1] >= 2 and count == 1 << after.shape[1]
    may_run_backwards = is_square and _likeness(before) == _COMPLETE and _likeness(after) == _COUNTING
    return None if may_run_backwards else list(range(gap + 1, width))


def _by_evidence(codes: np.ndarray, names: Sequence[str]) -> list[int] | None:
    """The outputs, from how much the columns at either end look like inputs, and which are called like outputs."""
    count, width = codes.shape
    n = (count - 1).bit_length()  # the number of inputs, if each point has one row
    left, right = (_likeness(codes[:, :n]), _likeness(codes[:, -n:])) if 2 <= n < width else (_UNLIKE, _UNLIKE)
    called = _called_outputs(names, letters_too=True)
    if (left or right) and width - len(called) < n:  # too few inputs would remain, so f1 or y is one of them
        called = _called_outputs(names, letters_too=False)
        called = called if width - len(called) >= n else []
    if called:
        if _is_series([name for j, name in enumerate(names) if j not in called]):
            return called
        left = _UNLIKE if called[0] < n and called[-1] != width - 1 else left  # inputs do not include an output
        right = _UNLIKE if called[-1] >= width - n else right

    has_several_outputs = width - n > 1
    if right > left:
        may_run_backwards = left and has_several_outputs  # as a table from Gray code to binary does
        return list(range(width - n)) if (right == _COUNTING or called) and not may_run_backwards else None
    if left:
        splits_a_series = has_several_outputs and count <= _FEW_ROWS and _is_series(names[: n + 1])
        return None if splits_a_series else list(range(n, width))
    if called:
        is_at_an_end = called[-1] == len(called) - 1 or called[0] == width - len(called)
        return called if is_at_an_end else None
    others_may_list_all = np.exp2((codes[:, :-1] == DASH).sum(axis=1) - (width - 1.0)).sum() >= 1
    return [width - 1] if not names or width <= 2 or others_may_list_all or _is_series(names[:-1]) else None


def _may_be_true_rows(codes: np.ndarray, names: Sequence[str], outputs: list[int]) -> bool:
    """Whether the outermost of several outputs is always 1, and the names do not show that the others are outputs too.

    The rows may then be the true points of that one output. Those of a parity or an equality look like a whole table.
    """
    outermost = outputs[0] if outputs[0] == 0 else outputs[-1]
    if len(outputs) == 1 or (codes[:, outermost] != 1).any():
        return False
    return outputs != _called_outputs(names, letters_too=True) or not _is_series([names[j] for j in outputs])


def _likeness(codes: np.ndarray) -> int:
    """Whether the rows of these columns count in binary, in any direction, or at least hold each point once."""
    count, n = codes.shape
    if codes.max() > 1 or count < min(_FEW_ROWS, 1 << n):
        return _UNLIKE
    for columns in (codes, codes[:, ::-1]):
        steps = np.diff(rows := points.to_rows(columns))
        if (steps == 1).all() or (steps == -1).all():
            return _COUNTING
    return _COMPLETE if np.count_nonzero(np.bincount(rows)) == 1 << n else _UNLIKE


def _called_outputs(names: Sequence[str], letters_too: bool) -> list[int]:
    """The columns that are named as outputs commonly are. After an e, f is one more input, and so is y beside x."""
    known, words = {name.lower() for name in names}, ["out", "output", "result"]
    if letters_too and "e" not in known:
        words += ["f", "g", "h"] if "f" in known else ["f"]
    if letters_too and "x" not in known:
        words.append("y")
    pattern = re.compile(rf"(?i)(?:{'|'.join(words)})[ _]?[0-9]*|\w ?\(.*\)")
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
