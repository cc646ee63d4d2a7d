"""Timing one job beside a peer's way of doing it."""

import signal
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple


class Case(NamedTuple):
    """A job. ``ours`` and ``theirs`` each do it ``calls`` times, from fresh values, so that no cache helps."""

    label: str
    ours: Callable[[], object]
    peer: str = ""
    theirs: Callable[[], object] | None = None
    calls: int = 1


def seconds(job):
    """The best of up to five runs. A job that takes over two seconds runs once."""
    times = []
    while len(times) < 5 and (sum(times) < 0.5 or (len(times) == 1 and times[0] < 2)):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def longest_deafness(job):
    """The longest stretch of a job, in seconds of CPU, in which Python could not have answered Ctrl-C."""
    times = [time.process_time()]
    signal.signal(signal.SIGALRM, lambda *_: times.append(time.process_time()))
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    try:
        job()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return max(later - earlier for earlier, later in pairwise([*times, time.process_time()]))


def shell(*words):
    """A job that runs thelma-sym in a new process."""

    def run():
        done = subprocess.run([sys.executable, "-m", "thelma_sym", *map(str, words)], capture_output=True, text=True)
        if done.stderr:
            raise RuntimeError(done.stderr)

    return run


def duration(value):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if value >= size or unit == "µs":
            return f"{value / size:.{3 if value / size >= 10 else 2}g} {unit}".replace("1e+03", "1000")


def row(case):
    """One line of a Markdown table."""
    ours = seconds(case.ours) / case.calls
    if case.theirs is None:
        return f"| {case.label} | {duration(ours)} | | | |"
    theirs = seconds(case.theirs) / case.calls
    ratio = f"{theirs / ours:,.{0 if theirs >= 10 * ours else 1}f}"
    return f"| {case.label} | {duration(ours)} | {case.peer} | {duration(theirs)} | {ratio} |"
