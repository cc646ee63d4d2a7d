"""The search for few terms that separate the boxes: grow, prune, then exchange terms to do with one fewer.

Finding the fewest is NP-hard. An exchange adds a few of the terms that the forbidden structure asks for, removes as
many of the least needed, and slides each cut to its best place. A worse result is sometimes kept, as in simulated
annealing.
"""

from __future__ import annotations

import random

import numpy as np

from thelma_sym.data.scorecard.boxes import Layout
from thelma_sym.data.scorecard.regression import Margins, Trial
from thelma_sym.errors import LimitExceeded

MAX_TERMS = 1000
_MAX_ENTRIES = 1 << 25  # terms times boxes in view
_LEAST_PENALTY = 1e-9
_WORK = 25 * 10**8  # for pruning, and again for exchanges, at an effort of 1
_WIDEST = 150  # terms
_PATIENCE = 80  # trials for each term, without doing with fewer


def require_few(terms: int, boxes: int = 0) -> None:
    """Give up if so many terms do not yet separate so many boxes."""
    if terms > MAX_TERMS or terms * boxes > _MAX_ENTRIES:
        raise LimitExceeded(
            f"{terms:,} cuts and categories do not yet separate the classes, and a scorecard is sought no further; "
            "give coarser cuts and set rows aside"
        )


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
            require_few(count, len(trial.margins))
            if count > _WIDEST and margins.forecast > 3 * MAX_TERMS // 2:
                raise LimitExceeded(
                    f"the classes look like noise: a scorecard would need about {round(margins.forecast, -2):,} cuts "
                    f"and categories, and has at most {MAX_TERMS:,}; give coarser cuts and set rows aside"
                )
            wanted = margins.most_wanted(trial, 1 + count // (24 if count < _WIDEST else 8))
            if not wanted or margins.penalty * (trial.weights @ trial.weights) > 1.5 * trial.loss:
                if margins.penalty < 2 * _LEAST_PENALTY:
                    return False
                margins.penalty /= 10  # it is the size of the weights that is in the way
                wanted = []
            self._best = margins.confirmed(margins.shifted(margins.with_terms(trial, wanted)))
        return True

    def widen(self) -> None:
        """Add half as many terms again. With a wider margin it shows better which of the early ones were poor."""
        margins, count = self._margins, len(self._best.terms)
        while len(self._best.terms) < min(3 * count // 2, _WIDEST):
            wanted = margins.most_wanted(self._best, 1 + count // 8)
            if not wanted or not (trial := margins.confirmed(margins.with_terms(self._best, wanted))).separates:
                return
            self._best = trial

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
        """Look for fewer terms, then for categories in place of cuts, and then for smaller weights."""
        generator = random.Random(seed)
        self._shrink(effort, generator)
        self._trade(max(1, effort) / 6)
        self._polish(effort / 6, generator)

    def _shrink(self, effort: float, generator: random.Random) -> None:
        margins = self._margins
        stop = margins.work + effort * _WORK
        while len(self._best.terms) > 1 and margins.work < stop:
            first, last = margins.trials, margins.trials + effort * self._patience()
            trial = margins.confirmed(margins.shifted(self._dropped(self._refreshed(self._best))))
            while not trial.separates and margins.trials < last and margins.work < stop:
                other = self._exchanged(trial, generator)
                heat = min(5, 2 + (margins.trials - first) / 100)  # rising, to leave a trap
                slack = heat * generator.expovariate(max(10, len(trial.terms)))
                if other.separates or other.loss < trial.loss * (1 + slack):
                    trial = margins.confirmed(other)
            if not trial.separates:
                break
            self._best = trial

    def _trade(self, effort: float) -> None:
        """Give up each cut that one or two categories or missing values can replace."""
        margins, is_cut = self._margins, self._margins.layout.is_interval
        stop, before = margins.work + effort * _WORK, self._best.terms
        for cut in [term for term in before if is_cut[term]] if not is_cut.all() else ():
            best = self._refreshed(self._best)
            trial = margins.without(best, [best.terms.index(cut)])
            for _ in range(2):
                if not trial.separates:
                    trial = margins.with_terms(trial, [t for t in margins.most_wanted(trial) if not is_cut[t]][:1])
            if (trial := margins.confirmed(trial)).separates:
                self._best = trial
            if margins.work > stop:
                break
        if self._best.terms != before:
            self.prune(effort)

    def _polish(self, effort: float, generator: random.Random) -> None:
        margins, is_cut = self._margins, self._margins.layout.is_interval
        last, stop = margins.trials + effort * self._patience(), margins.work + effort * _WORK
        while len(self._best.terms) > 1 and margins.trials < last and margins.work < stop:
            self._best = best = self._refreshed(self._best)
            other = self._exchanged(best, generator)
            is_better = (is_cut[other.terms].sum(), other.loss) < (is_cut[best.terms].sum(), 0.97 * best.loss)
            if is_better and (other := margins.confirmed(other)).separates:
                self._best = other

    def _patience(self) -> int:
        layout, terms = self._margins.layout, self._best.terms
        return len(terms) * min(layout.size, _PATIENCE if layout.is_interval[terms].any() else _PATIENCE // 8)

    def _refreshed(self, trial: Trial) -> Trial:
        """The trial on all the boxes that are now in view."""
        is_current = len(trial.margins) == len(self._margins.boxes)
        return trial if is_current else self._margins.with_terms(trial, [])

    def _exchanged(self, trial: Trial, generator: random.Random) -> Trial:
        """Another set of as many terms: some are added and others dropped, or some neighbours are found anew."""
        margins, count, kept = self._margins, len(trial.terms), None
        if generator.random() < 0.1:
            centre, column = generator.choice(trial.terms), margins.layout.column
            places = [i for i, term in enumerate(trial.terms) if column[term] == column[centre]]
            places = sorted(places, key=lambda i: abs(trial.terms[i] - centre))[: generator.choice((1, 3))]
            trial = margins.without(trial, places)
            for _ in range(len(places) + 1):
                trial = margins.with_terms(trial, margins.most_wanted(trial)[:1])
        else:
            for _ in range(generator.randint(1, 4)):
                wanted = margins.most_wanted(trial)[: 1 + int(generator.expovariate(1 / 3))]
                trial = margins.with_terms(trial, wanted[-1:])
            trial = margins.shifted(trial)
            kept = trial.terms[count] if len(trial.terms) > count else None
        while len(trial.terms) > count:
            trial = self._dropped(trial, kept)
        return margins.shifted(trial)

    def _dropped(self, trial: Trial, kept: int | None = None) -> Trial:
        """The best of a few trials with one term fewer."""
        found: list[Trial] = []
        for place in [i for i in self._margins.least_needed(trial) if trial.terms[i] != kept][:3]:
            found.append(self._margins.without(trial, [place], min((t.loss for t in found), default=np.inf)))
            if found[-1].separates:
                return found[-1]
        return min(found, key=lambda trial: np.float32(trial.loss).item())
