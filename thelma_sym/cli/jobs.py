"""The processes behind ``--jobs``."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from thelma_sym._backend.numbers import natural

#: ProcessPoolExecutor takes no more workers on Windows.
MAX_JOBS = 61


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """So many processes, but at most one for each core. Ctrl-C reaches them too, and only the parent answers it."""
    count = min(natural(jobs, "--jobs", 1), os.cpu_count() or 1, MAX_JOBS)
    pool = ProcessPoolExecutor(count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
