"""Counting threshold functions from their characteristic vectors.

By Chow's theorem (1961) the threshold functions of n inputs are the signed arrangements of the vectors: any entry can
be the parameter of the constant input, and the others go to the variables. So every count is a sum of multinomials.
"""

from __future__ import annotations

from collections import Counter
from math import factorial
from os import PathLike
from typing import NamedTuple

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.census.batch import count_exhaustively
from thelma_sym.census.parts import MAX_ENUMERATED, CensusPart, map_parts
from thelma_sym.census.regular import count_regular
from thelma_sym.census.sizes import checked_size
from thelma_sym.census.sweeps import Workers
from thelma_sym.errors import InputError
from thelma_sym.realization.lookup import MAX_INPUTS, catalogue

KINDS = ("all", "positive", "np", "npn", "self-dual", "regular")
METHODS = ("table", "enumerate", "exhaust")


class Census(NamedTuple):
    """The counts of one enumeration by their kind, and the largest weight that it used, which bounds those needed."""

    counts: dict[str, int]
    largest_weight: int


def count_threshold_functions(
    n: int,
    kind: str = "all",
    *,
    method: str | None = None,
    executor: Workers = None,
    folder: str | PathLike[str] | None = None,
    progress: bool = True,
) -> int:
    """The number of threshold functions of n inputs, up to 9. Functions that ignore some inputs are included.

    ``kind`` is ``"all"``; ``"positive"``; ``"np"``, the classes under negation and permutation of inputs; ``"npn"``,
    also under negation of the output; ``"self-dual"``, the classes of self-dual ones of n + 1 inputs; or
    ``"regular"``, the functions of :func:`regular_functions`, threshold or not, up to 8 inputs.

    ``method`` is ``"table"``, which sums over the shipped characteristic vectors, up to 8 inputs; ``"enumerate"``,
    which finds them afresh; or ``"exhaust"``, which tests every truth table, up to 5 inputs. The default is the first,
    and the second for 9 inputs, an ``executor`` or a ``folder``. Those two are as for :func:`map_parts`.

    >>> count_threshold_functions(5), count_threshold_functions(5, "npn", method="enumerate")
    (94572, 63)
    """
    n, kind = checked_size(n, MAX_ENUMERATED), checked_choice(kind, KINDS, "kind")
    if method is None:
        method = "table" if n <= MAX_INPUTS and executor is None and folder is None else "enumerate"
    method = checked_choice(method, METHODS, "method")
    if folder is not None and (method != "enumerate" or kind == "regular"):
        raise InputError("only the enumeration of threshold functions keeps parts in a folder; leave the folder out")
    if method == "exhaust":
        if kind != "all":
            raise InputError(f"the method 'exhaust' counts only the kind 'all'; for {kind!r} choose another method")
        return count_exhaustively(n, executor, progress)
    if kind == "regular":
        return count_regular(checked_size(n, what="the count of regular functions"))
    if method == "table":
        checked_size(n, what="the method 'table', unlike 'enumerate',")
        return counts_of(catalogue().within(n).vectors[:, : n + 1])[kind]
    return take_census(n, executor=executor, folder=folder, progress=progress).counts[kind]


def take_census(
    n: int, *, executor: Workers = None, folder: str | PathLike[str] | None = None, progress: bool = True
) -> Census:
    """Every kind of count but ``"regular"``, from one enumeration. The options are those of :func:`map_parts`.

    >>> take_census(6)
    Census(counts={'all': 15028134, 'positive': 244158, 'np': 1113, 'npn': 567, 'self-dual': 135}, largest_weight=9)
    """
    totals, largest = Counter[str](), 0
    for counts, weight in map_parts(_summary, n, executor=executor, folder=folder, progress=progress):
        totals.update(counts)
        largest = max(largest, weight)
    return Census(dict(totals), largest)


def _summary(part: CensusPart) -> tuple[dict[str, int], int]:
    return counts_of(part.vectors), int(part.weights.max())


def counts_of(vectors: np.ndarray) -> dict[str, int]:
    """What these descending vectors add to each kind of count."""
    count, size = vectors.shape
    run_length, symmetries = np.ones((2, count), np.int64)
    distinct_entries = count
    for is_repeat in (vectors[:, 1:] == vectors[:, :-1]).T:
        run_length = run_length * is_repeat + 1
        symmetries *= run_length
        distinct_entries += count - int(is_repeat.sum())
    arrangements, nonzero = factorial(size) // symmetries, np.count_nonzero(vectors, axis=1)
    # The constant input's parameter can take either sign, unless it is 0, as it is in zeros/size of the arrangements.
    return {
        "all": int((arrangements << nonzero).sum()),
        "positive": int((arrangements * (size + nonzero) // size).sum()),
        "np": 2 * distinct_entries - int((nonzero < size).sum()),
        "npn": distinct_entries,
        "self-dual": count,
    }
