"""Long work in pieces: here, or on any ``concurrent.futures.Executor``, with a progress bar."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from thelma_sym._backend.progress import with_progress
from thelma_sym.errors import InputError, brief

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")

_IN_FLIGHT = 256  # enough to keep a cluster busy, few enough to bound the memory that waiting pieces take
_FEW = 8  # so few pieces are done before a bar would show


def sweep(
    work: Callable[[Any], T], pieces: Sequence[Any], label: str, executor: Executor | None, progress: bool
) -> Iterator[T]:
    """``work(piece)`` for each piece, in order. If the caller stops early, the waiting pieces are cancelled."""
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"executor must be a concurrent.futures.Executor or None, not {brief(executor)}")
    results = map(work, pieces) if executor is None else _submitted(work, pieces, executor)
    return iter(with_progress(results, label, len(pieces), progress and len(pieces) > _FEW))


def _submitted(work: Callable[[Any], T], pieces: Sequence[Any], executor: Executor) -> Iterator[T]:
    waiting: deque[Future[T]] = deque()
    try:
        for piece in pieces:
            waiting.append(executor.submit(work, piece))
            while waiting and (len(waiting) == _IN_FLIGHT or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
