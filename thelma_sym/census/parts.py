"""The census in independent parts, and a user's own question asked of each.

The top of the enumerator's tree is split into many nodes, which are dealt out to the parts in turn. So the parts are
of a similar size, every class lies in exactly one, and a part has the same number on every machine.
"""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from os import PathLike
from time import process_time
from typing import TypeVar

import numpy as np

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import natural
from thelma_sym.census.checkpoints import Checkpoints, plain
from thelma_sym.census.classes import CLASS_KINDS, elements_of
from thelma_sym.census.enumeration import Nodes, tree
from thelma_sym.census.sizes import checked_size
from thelma_sym.census.sweeps import Workers, checked_executor, sweep
from thelma_sym.core.element import ThresholdElement
from thelma_sym.errors import InputError, brief

T = TypeVar("T")

#: The inputs of a census. So many take minutes, and one more would take hundreds of core-hours.
MAX_ENUMERATED = 9
#: The number of parts by the number of inputs, so that each has some tens of thousands of classes. Others have one.
_PARTS = {8: 8, 9: 1024}
#: More nodes in a part would make the sizes more even, and the start slower.
_NODES_IN_A_PART = 16
#: A run that is expected to take more seconds than this says so at its start.
_LONG_RUN = 20


@dataclass(frozen=True, eq=False, repr=False)
class CensusPart:
    """Some classes of self-dual threshold functions of n + 1 inputs. Each array has a row of n + 1 entries a class."""

    n: int
    number: int
    #: Descending integer weights on inputs -1 and 1, with the threshold 0. They are small, but not always the least.
    weights: np.ndarray
    #: The characteristic vectors of the functions of n inputs that belong to each class.
    vectors: np.ndarray

    def classes(self, kind: str = "np") -> Iterator[ThresholdElement]:
        """This part's share of :func:`threshold_classes`: one element for each class of this kind, lazily."""
        return elements_of(self.weights, self.vectors, checked_choice(kind, CLASS_KINDS, "kind"))

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<part {self.number} of the census of {self.n} inputs: {len(self):,} characteristic vectors>"


def count_parts(n: int) -> int:
    """The number of parts in the census of n inputs.

    >>> count_parts(7), count_parts(9)
    (1, 1024)
    """
    return _PARTS.get(checked_size(n, MAX_ENUMERATED), 1)


def census_part(n: int, number: int) -> CensusPart:
    """One part of the census of n inputs, up to 9, enumerated afresh. The numbers start at 0.

    >>> census_part(5, 0)
    <part 0 of the census of 5 inputs: 21 characteristic vectors>
    """
    n, number = checked_size(n, MAX_ENUMERATED), natural(number, "number")
    if number >= count_parts(n):
        raise InputError(f"the census of {n} inputs has the parts 0 to {count_parts(n) - 1}, and no part {number}")
    return CensusPart(n, number, *tree(n).classes(_roots(n)[number]))


def map_parts(
    function: Callable[[CensusPart], T],
    n: int,
    *,
    executor: Workers = None,
    folder: str | PathLike[str] | None = None,
    progress: bool = True,
) -> Iterator[T]:
    """``function(part)`` for each part of the census of n inputs, up to 9, lazily and in the order of their numbers.

    ``executor`` is a ``concurrent.futures.Executor`` or the address of a Dask scheduler. With a ``folder``, each answer
    is kept there, and a later call with the same function takes up the work where this one stopped. The answers must
    then be numbers, text, or lists, tuples, sets and dicts of them; an array comes back as a list.

    >>> max(map_parts(lambda part: int(part.weights.max()), 7))
    18
    """
    n, executor = checked_size(n, MAX_ENUMERATED), checked_executor(executor)
    if not callable(function):
        raise InputError(f"function must be a function that takes a CensusPart, not {brief(function)}")
    kept = None
    if folder is not None:
        division = hashlib.sha256(b"".join(nodes.chosen.tobytes() for nodes in _roots(n))).hexdigest()[:16]
        kept = Checkpoints(folder, f"{n} inputs in {count_parts(n)} parts, divided as {division}", function)
    return _answers(function, n, executor, kept, progress)


@cache
def _roots(n: int) -> list[Nodes]:
    """The nodes of each part."""
    count = count_parts(n)
    nodes = tree(n).split(tree(n).root, _NODES_IN_A_PART * count)
    return [nodes.select(np.arange(number, nodes.size, count)) for number in range(count)]


def _answer(function: Callable[[CensusPart], T], n: int, is_kept: bool, task: tuple[int, Nodes]) -> T:
    number, nodes = task
    answer = function(CensusPart(n, number, *tree(n).classes(nodes)))
    return plain(answer) if is_kept else answer


def _answers(
    function: Callable[[CensusPart], T], n: int, executor: Workers, kept: Checkpoints | None, progress: bool
) -> Iterator[T]:
    work, tasks = partial(_answer, function, n, kept is not None), list(enumerate(_roots(n)))
    # The first part is always done here. It tells how long a part takes, and whether a folder holds the same answers.
    start = process_time()
    first = work(tasks[0])
    seconds = process_time() - start
    finished = kept.resume(first, len(tasks)) if kept else {0}
    missing = [task for task in tasks if task[0] not in finished]
    if progress and seconds * len(missing) > _LONG_RUN:
        where = f"Finished parts are kept in {kept.folder}" if kept else "Without a folder, no finished part is kept"
        print(
            f"{len(missing):,} of the {len(tasks):,} parts of the census of {n} inputs remain: about "
            f"{seconds * len(missing) / 60:,.1f} minutes of work for one core, which workers share. {where}.",
            file=sys.stderr,
        )
    yield first
    fresh = sweep(work, missing, "enumerating", executor, progress)
    for number in range(1, len(tasks)):
        if kept and number in finished:
            yield kept.load(number)
            continue
        answer = next(fresh)
        if kept:
            kept.save(number, answer)
        yield answer
