"""Running oxidd safely: within a fixed store of nodes, and on a stack that is deep enough."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn, TypeVar

from thelma_sym.errors import LimitExceeded

if TYPE_CHECKING:
    from oxidd.bdd import BDDManager

T = TypeVar("T")

#: The arrays and Python objects of a diagram take about 250 bytes a node.
MAX_NODES = 2_000_000
#: The stack that Linux and macOS give a program.
_STACK_BYTES = 8 << 20
#: oxidd recurses once a level, at about 200 bytes, so this many fit in half of that stack.
MAX_LEVELS = 20_000
#: So many levels fit on the smallest stack that Python's threads have anywhere, 128 KiB.
_SHALLOW_LEVELS = 256
#: A manager is shared by one diagram after another while it holds no more than this many nodes.
SHARED_NODES = 1 << 19
#: The nodes that a manager can store: those that it shares, one diagram at the limit, and room for the operands.
_CAPACITY = 1 << 22
#: The results of operations that a manager remembers: about one for each node of the largest diagram.
_CACHE_ENTRIES = 1 << 21

_local = threading.local()
_process_settings = threading.Lock()


def require_nodes(count: int, limit: int | None = None) -> None:
    """Refuse a diagram that has more nodes than the limit, by default the general one."""
    if count > (limit or MAX_NODES):
        _refuse(limit or MAX_NODES)


def _refuse(limit: int) -> NoReturn:
    raise LimitExceeded(
        f"this needs a decision diagram of more than {limit:,} nodes, which is the limit; "
        "a diagram is smaller if related variables are written together, and if weights are smaller"
    )


def roomy_manager(levels: int) -> BDDManager:
    """This thread's manager. Once other diagrams crowd it, they keep it and a new one takes over.

    So the room for a diagram does not depend on what was computed before.
    """
    if levels > MAX_LEVELS:
        raise LimitExceeded(f"a decision diagram has at most {MAX_LEVELS:,} variables, and this one needs {levels:,}")
    manager = _local.manager if getattr(_local, "process", None) == os.getpid() else None
    if manager is not None and manager.num_inner_nodes() > SHARED_NODES:
        manager.gc()
    if manager is None or manager.num_inner_nodes() > SHARED_NODES:
        _local.manager, _local.process = _new_manager(), os.getpid()
    _local.manager.add_vars(max(0, levels - _local.manager.num_vars()))
    return _local.manager


def _new_manager() -> BDDManager:
    from oxidd.bdd import BDDManager

    # The manager's worker would reserve 1 GB of stack, and abort the process where address space is capped. The only
    # way to say otherwise is this variable. It is set for that moment alone, and never in os.environ.
    name = "OXIDD_STACK_SIZE"
    with _process_settings:
        os.putenv(name, os.environ.get(name, str(_STACK_BYTES)))
        try:
            return BDDManager(_CAPACITY, _CACHE_ENTRIES, 1)
        finally:
            if name not in os.environ:
                os.unsetenv(name)


def guarded(manager: BDDManager, operation: Callable[..., T], *args: object) -> T:
    """Run an operation on diagrams, on a stack that is deep enough. If the store is full, collect and try once more."""
    if manager.num_vars() > _SHALLOW_LEVELS and not _has_deep_stack():
        return _on_deep_stack(lambda: guarded(manager, operation, *args))
    for is_last_try in (False, True):
        try:
            return operation(*args)
        except MemoryError:  # oxidd's DDMemoryError
            if not manager.gc() or is_last_try or manager.num_inner_nodes() > MAX_NODES + SHARED_NODES:
                break
    _refuse(MAX_NODES)


def _on_deep_stack(job: Callable[[], T]) -> T:
    """Run a job on a new thread, and wait for it."""
    results: list[T] = []
    errors: list[Exception] = []

    def run() -> None:
        _local.has_deep_stack = True
        try:
            results.append(job())
        except Exception as error:
            errors.append(error)

    with _process_settings:
        usual = threading.stack_size(_STACK_BYTES)
        try:
            (thread := threading.Thread(target=run)).start()
        finally:
            threading.stack_size(usual)
    thread.join()
    if errors:
        raise errors[0]
    return results[0]


def _has_deep_stack() -> bool:
    """Whether this thread is known to have a stack of ``_STACK_BYTES``, or nearly so."""
    if not hasattr(_local, "has_deep_stack"):
        _local.has_deep_stack = False
        if os.name == "posix" and threading.current_thread() is threading.main_thread():
            import resource

            _local.has_deep_stack = not 0 <= resource.getrlimit(resource.RLIMIT_STACK)[0] < 0.9 * _STACK_BYTES
    return _local.has_deep_stack
