"""The search for few terms that separate the boxes: grow, prune, then exchange terms to do with one fewer.

Finding the fewest is NP-hard. An exchange adds a few of the terms that the forbidden structure asks for and removes as
many of the least needed, and a worse result is sometimes kept, as in simulated annealing.
"""

from __future__ import annotations

import random
from math import log

import numpy as np

from thelma_sym.data.layout import Layout
from thelma_sym.data.margins import Margins, Trial
from thelma_sym.errors import LimitExceeded

MAX_TERMS = 1000
_MAX_ENTRIES = 1 << 25  # terms times boxes in view
_LEAST_PENALTY = 1e-9
_WORK = 2 * 10**9  # for pruning, and again for exchanges, at an effort of 1
_PATIENCE = 50  # trials for each term, without doing with fewer


class Search:
    """The terms found so far."""

    def __init__(self, layout: Layout) -> None:
        self._margins = Margins(layout)
        self._best = self._margins.confirmed(self._margins.trial([], np.zeros(1)))

    @property
    def terms(self) -> list[int]:
        """The terms, in order."""
        return sorted(self._best.terms)

    def grow(self, limit: int | None = None) -> bool:
        """Add terms until they seem to separate the boxes. False if no term helps, or ``limit`` terms do not do."""
        margins = self._margins
        while not (trial := self._best).separates:
            count = len(trial.terms)
            if limit is not None and count >= limit:
                return False
            if count > MAX_TERMS or trial.signed.size > _MAX_ENTRIES:
                raise LimitExceeded(
                    f"{count:,} cuts and categories do not yet separate the classes, and a scorecard is sought no "
                    "further; give coarser cuts and set rows aside"
                )
            wanted = margins.most_wanted(trial, 1 + count // 24)
            if not wanted or margins.penalty * (trial.weights @ trial.weights) > 1.5 * trial.loss:
                if margins.penalty < 2 * _LEAST_PENALTY:
                    return False
                margins.penalty /= 10  # it is the size of the weights that is in the way
                wanted = []
            self._best = margins.confirmed(margins.with_terms(trial, wanted))
        return True

    def prune(self, effort: float) -> None:
        """Remove terms while the rest separate: many at a time at first, then each in turn."""
        margins, needed = self._margins, set[int]()
        batch, stop = len(self._best.terms) // 16, margins.work + max(1, effort) * _WORK
        while batch > 1 or margins.work < stop:
            best = self._refreshed(self._best)
            places = [i for i in margins.least_needed(best) if best.terms[i] not in needed][: max(1, batch)]
            if not places:
                return
            if (trial := margins.confirmed(margins.without(best, places, best.loss + 1))).separates:
                self._best = trial
            elif batch > 1:
                batch //= 2
            else:
                needed.add(best.terms[places[0]])

    def improve(self, effort: float, seed: int) -> None:
        """Look for smaller sets of terms until patience or work runs out."""
        margins, generator = self._margins, random.Random(seed)
        stop = margins.work + effort * _WORK
        while len(self._best.terms) > 1 and margins.work < stop:
            has_cuts = margins.layout.is_interval[self._best.terms].any()
            patience = margins.trials + effort * len(self._best.terms) * (_PATIENCE if has_cuts else _PATIENCE // 5)
            trial = margins.confirmed(self._dropped(self._refreshed(self._best)))
            while not trial.separates:
                if margins.trials > patience or margins.work > stop:
                    return
                other = self._exchanged(trial, generator)
                slack = -2 * log(1 - generator.random()) / max(10, len(trial.terms))
                if other.separates or other.loss < trial.loss * (1 + slack):
                    trial = margins.confirmed(other)
            self._best = trial

    def _refreshed(self, trial: Trial) -> Trial:
        """The trial on all the boxes that are now in view."""
        is_current = len(trial.margins) == len(self._margins.boxes)
        return trial if is_current else self._margins.with_terms(trial, [])

    def _exchanged(self, trial: Trial, generator: random.Random) -> Trial:
        count = len(trial.terms)
        for _ in range(generator.randint(1, 4)):
            if wanted := self._margins.most_wanted(trial):
                choice = min(len(wanted) - 1, int(generator.expovariate(1 / 3)))
                trial = self._margins.with_terms(trial, [wanted[choice]])
        kept = trial.terms[count : count + 1]
        if not kept:
            return self._margins.with_terms(trial, [])
        while len(trial.terms) > count:
            trial = self._dropped(trial, kept[0])
        return trial

    def _dropped(self, trial: Trial, kept: int | None = None) -> Trial:
        """The best of a few trials with one term fewer."""
        found: list[Trial] = []
        for place in [i for i in self._margins.least_needed(trial) if trial.terms[i] != kept][:3]:
            found.append(self._margins.without(trial, [place], min((t.loss for t in found), default=np.inf)))
            if found[-1].separates:
                return found[-1]
        return min(found, key=lambda trial: np.float32(trial.loss).item())
