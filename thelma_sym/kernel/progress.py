"""The progress bar of long work."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def with_progress(items: Iterable[T], label: str, total: int | None = None, show: bool = True) -> Iterable[T]:
    """``items``, with a bar on a terminal or in a notebook once they have taken a second."""
    if not show:
        return items
    from tqdm.auto import tqdm

    return tqdm(items, desc=label, total=total, delay=1, leave=False, disable=None)
