"""The progress bar of long work."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def with_progress(items: Iterable[T], label: str, total: int | None = None, show: bool = True) -> Iterable[T]:
    """``items``, with a bar on a terminal or in a notebook once they have taken a second."""
    if not show:
        return items
    from tqdm import tqdm

    # A notebook is no terminal, but shows a bar of text without the widgets that tqdm.auto needs.
    hidden = False if "ipykernel.zmqshell" in sys.modules else None
    return tqdm(items, desc=label, total=total, delay=1, leave=False, disable=hidden)
