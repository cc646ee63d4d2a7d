"""Long work in pieces, with a progress bar: here, on any ``concurrent.futures.Executor``, or on a Dask cluster."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import TypeAlias, TypeVar

from thelma_sym._backend.budget import Budget
from thelma_sym.errors import InputError, brief

Piece = TypeVar("Piece")
T = TypeVar("T")
#: An executor, the address of a Dask scheduler, or None to work in this process.
Workers: TypeAlias = Executor | str | None

#: Enough pieces at a time to keep a cluster busy, and few enough to bound the memory that waiting pieces take.
_IN_FLIGHT = 256
#: How often Dask tries a task again that has raised an error. It also reruns those of a worker that has died.
_RETRIES = 2


def checked_executor(executor: Workers) -> Workers:
    """The workers in an ``executor`` argument. A Dask client gives its executor."""
    if hasattr(executor, "get_executor"):
        return executor.get_executor(retries=_RETRIES, pure=False)  # type: ignore[union-attr]
    if executor is not None and not isinstance(executor, str) and not hasattr(executor, "submit"):
        raise InputError(
            f"executor must be a concurrent.futures.Executor, the address of a Dask scheduler or None, "
            f"not {brief(executor)}"
        )
    return executor


def sweep(
    work: Callable[[Piece], T], pieces: Sequence[Piece], label: str, executor: Workers, progress: bool
) -> Iterator[T]:
    """``work(piece)`` for each piece, in order. If the caller stops early, the waiting pieces are cancelled."""
    executor = checked_executor(executor)
    if executor is None:
        results: Iterator[T] = map(work, pieces)
    elif isinstance(executor, str):
        results = _on_cluster(work, pieces, executor)
    else:
        results = _submitted(work, pieces, executor)
    return Budget.track(results, label, progress, len(pieces))


def _on_cluster(work: Callable[[Piece], T], pieces: Sequence[Piece], address: str) -> Iterator[T]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('a cluster needs Dask; install the library with pip install ".[dask]"') from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {brief(address)}: {error}") from None
    with client:
        yield from _submitted(work, pieces, client.get_executor(retries=_RETRIES, pure=False))


def _submitted(work: Callable[[Piece], T], pieces: Sequence[Piece], executor: Executor) -> Iterator[T]:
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
