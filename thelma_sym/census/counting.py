"""Counting threshold functions from their characteristic vectors.

By Chow's theorem the threshold functions of n inputs are the signed arrangements of the vectors: any entry can be the
parameter of the constant input, and the others go to the variables. So every count is a sum of multinomials.
"""

from __future__ import annotations

from math import factorial
from typing import TYPE_CHECKING

import numpy as np

from thelma_sym.census.batch import count_exhaustively
from thelma_sym.census.enumeration import enumerated
from thelma_sym.census.regular import count_regular
from thelma_sym.census.sizes import checked_choice, checked_size
from thelma_sym.errors import InputError
from thelma_sym.realization.lookup import catalogue

if TYPE_CHECKING:
    from concurrent.futures import Executor

KINDS = ("all", "positive", "np", "npn", "self-dual", "regular")
METHODS = ("table", "enumerate", "exhaust")


def count_threshold_functions(
    n: int, kind: str = "all", *, method: str | None = None, executor: Executor | None = None, progress: bool = True
) -> int:
    """The number of threshold functions of n inputs, up to 8. Functions that ignore some inputs are included.

    ``kind`` is ``"all"``; ``"positive"``; ``"np"``, the classes under negation and permutation of inputs; ``"npn"``,
    also under negation of the output; ``"self-dual"``, the classes of self-dual ones of n + 1 inputs; or
    ``"regular"``, the functions of :func:`regular_functions`, threshold or not.

    ``method`` is ``"table"``, which sums over the shipped characteristic vectors; ``"enumerate"``, which finds them
    afresh; or ``"exhaust"``, which tests every truth table, up to 5 inputs. The default is the first, or with an
    ``executor`` the second.

    >>> count_threshold_functions(5), count_threshold_functions(5, "npn", method="enumerate")
    (94572, 63)
    """
    n, kind = checked_size(n), checked_choice(kind, KINDS, "kind")
    if method is None:
        method = "table" if executor is None else "enumerate"
    if checked_choice(method, METHODS, "method") == "exhaust":
        if kind != "all":
            raise InputError(f"the method 'exhaust' counts only the kind 'all'; for {kind!r} choose another method")
        return count_exhaustively(n, executor, progress)
    if kind == "regular":
        return count_regular(n)
    found = catalogue().within(n) if method == "table" else enumerated(n, executor, progress)
    return _count(found.vectors[:, : n + 1], kind)


def _count(vectors: np.ndarray, kind: str) -> int:
    count, size = vectors.shape
    run, distinct, symmetries = np.ones(count, np.int64), count, np.ones(count, np.int64)
    for same in (vectors[:, 1:] == vectors[:, :-1]).T:
        run = run * same + 1
        symmetries *= run
        distinct += count - int(same.sum())
    arrangements, nonzero = factorial(size) // symmetries, np.count_nonzero(vectors, axis=1)
    # The constant input's parameter can take either sign, unless it is 0, as it is in zeros/size of the arrangements.
    counts = {
        "all": (arrangements << nonzero).sum(),
        "positive": (arrangements * (size + nonzero) // size).sum(),
        "np": 2 * distinct - (nonzero < size).sum(),
        "npn": distinct,
        "self-dual": count,
    }
    return int(counts[kind])
