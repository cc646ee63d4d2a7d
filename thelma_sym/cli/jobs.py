"""The processes behind ``--jobs``."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from thelma_sym._backend.numbers import natural

#: ProcessPoolExecutor takes no more workers on Windows.
MAX_JOBS = 61


@contextmanager
def process_pool(jobs: int | None) -> Iterator[Executor]:
    """So many processes, but at most one for each core."""
    count = min(MAX_JOBS if jobs is None else natural(jobs, "--jobs", 1), os.cpu_count() or 1, MAX_JOBS)
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    others = set(multiprocessing.active_children())
    try:
        yield pool
    except KeyboardInterrupt:
        # Shutting down would wait for the tasks that have started. The pool first gets a moment to drop the others,
        # since Python 3.11 prints a traceback if a worker ends while a cancelled task is still listed.
        pool.shutdown(wait=False, cancel_futures=True)
        time.sleep(0.2)
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and end with it: a worker would otherwise wait for ever if the parent is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
