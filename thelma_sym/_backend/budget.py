"""The one count of work, and the one progress bar.

A search charges its steps to a :class:`Budget` and never looks at the clock to decide anything, so it stops at the
same place on every machine. Where nothing else is said, a step is about a microsecond of work.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Self, TypeVar

from thelma_sym.errors import LimitExceeded

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")

#: Work that ends within this many seconds shows no progress bar, and does not pay for importing one.
QUIET_SECONDS = 1.0


class _Exhausted(Exception):
    """The work allowed to a block has run out. Only :meth:`Budget.allowing` catches this."""


class Budget:
    """The work that one call may do, and the work that it has done.

    Passing ``limit`` raises :class:`LimitExceeded` with the message ``refusal``, which names the limit and a remedy.
    With ``progress``, long work shows a bar called ``label`` that is full at ``expected`` steps, by default the limit.
    A ``with`` block removes the bar at its end.

    >>> budget = Budget(100, "the search took over 100 steps; raise effort")
    >>> with budget.allowing(10):
    ...     while True:
    ...         budget.charge(4)
    >>> budget.spent, budget.left
    (12, 88)
    """

    def __init__(
        self,
        limit: float = inf,
        refusal: str = "",
        *,
        progress: bool = False,
        label: str = "",
        expected: float | None = None,
    ) -> None:
        self.limit, self.refusal, self.label = limit, refusal, label
        self.expected = limit if expected is None else expected
        self.spent = 0
        self._block_end = inf
        self._show_after = monotonic() + QUIET_SECONDS if progress else None
        self._bar: tqdm | None = None
        self._status = ""

    @property
    def left(self) -> float:
        """The steps that remain, to the whole call or to the current block of :meth:`allowing`."""
        return min(self.limit, self._block_end) - self.spent

    def charge(self, steps: int) -> None:
        """Count steps. If they were too many, refuse the call or leave the current block of :meth:`allowing`."""
        self.spent += steps
        if self.spent > self.limit:
            raise LimitExceeded(self.refusal)
        if self._show_after is not None and monotonic() > self._show_after:
            self._show()
        if self.spent > self._block_end:
            raise _Exhausted

    @contextmanager
    def allowing(self, steps: float) -> Iterator[None]:
        """A block that ends early, and quietly, once it has taken so many steps. Blocks may nest."""
        outer_end = self._block_end
        self._block_end = min(outer_end, self.spent + steps)
        try:
            yield
        except _Exhausted:
            if self.spent > outer_end:
                raise
        finally:
            self._block_end = outer_end

    def report(self, status: str) -> None:
        """Say beside the bar how the search stands, for example its two bounds."""
        self._status = status

    @classmethod
    def track(cls, items: Iterable[T], label: str, progress: bool = True, total: int | None = None) -> Iterator[T]:
        """The items, with a progress bar that counts one step for each."""
        expected = len(items) if isinstance(items, Sized) else total
        with cls(progress=progress, label=label, expected=expected) as budget:
            for item in items:
                yield item
                budget.charge(1)

    def _show(self) -> None:
        if self._bar is None:
            from tqdm import tqdm

            known = self.expected < inf
            self._bar = tqdm(
                desc=self.label,
                total=self.expected if known else None,
                initial=min(self.spent, self.expected),
                bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}" if known else "{desc}: {elapsed}{postfix}",
                miniters=0,
                leave=False,
                # None hides the bar unless standard error is a terminal. A notebook is none, but shows a bar of text.
                disable=False if "ipykernel.zmqshell" in sys.modules else None,
            )
        if not self._bar.disable:
            self._bar.set_postfix_str(self._status, refresh=False)
            self._bar.update(min(self.spent, self.expected) - self._bar.n)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
