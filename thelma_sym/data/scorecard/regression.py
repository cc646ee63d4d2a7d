"""How far a set of terms is from separating the boxes, in floating point. It proposes, and decides nothing.

Newton's method minimizes the sum of the cubed shortfalls from a margin of 1, plus a slight penalty on large weights. At
the minimum the squared shortfalls weigh the boxes so that the classes balance on every term in use: they are a
forbidden structure for these terms, if there is one. A new term is worth the imbalance that it finds in that structure,
measured against the curvature that the terms in use leave unexplained. The worth of a term in use is the optimal brain
surgeon's.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from thelma_sym.data.scorecard.boxes import Layout

_SAMPLE = 1024  # boxes in view at first; others join when a proposal gets them wrong
_SHORTLIST = 96
_BLOCK = 1 << 21  # entries in one product, so that Ctrl-C is heard
_OVERHEAD = 40_000  # the work that one round of numpy calls costs by itself; a unit is about one pass over an entry


class Trial(NamedTuple):
    """Terms with their best weights, after the constant's. ``signed`` has the values of each, times the class."""

    terms: list[int]
    weights: np.ndarray
    loss: float
    margins: np.ndarray
    signed: np.ndarray
    curvature: np.ndarray

    @property
    def separates(self) -> bool:
        """Whether every box in view is on its side."""
        return bool(self.margins.min() > 1e-6)


class Margins:
    """The boxes in view, and the work spent on them so far."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.penalty, self.work, self.trials = layout, 1e-5, 0, 0
        #: If the last terms that fitted the boxes in view did no better than chance on the others: how many all need.
        self.forecast = 0
        self._signs = np.where(layout.is_positive, 1.0, -1.0)
        sides = np.flatnonzero(layout.is_positive), np.flatnonzero(~layout.is_positive)
        generator = np.random.default_rng(0)
        self._look_at(np.concatenate([generator.permutation(side)[:_SAMPLE] for side in sides]))

    def _look_at(self, boxes: np.ndarray) -> None:
        self.boxes = np.unique(boxes)
        self._levels, self._sign = np.ascontiguousarray(self.layout.levels[:, self.boxes]), self._signs[self.boxes]

    def trial(self, terms: list[int], weights: np.ndarray, rival: float = np.inf) -> Trial:
        """The best weights of ``terms``, from ``weights``. It gives up if it cannot beat the loss ``rival``."""
        signed = np.empty((len(weights), len(self._sign)))
        signed[0] = self._sign
        np.multiply(self.layout.holds(terms, self._levels), self._sign, out=signed[1:])
        margins, penalty, size = weights @ signed, self.penalty, len(weights)
        loss = self._loss(margins, weights)
        self.trials += 1
        self.work += 3 * signed.size + _OVERHEAD
        for round_ in range(80):
            short = (margins < 1).nonzero()[0]
            shortfall, part = 1 - margins[short], signed[:, short]
            slope = part @ (shortfall * shortfall) - penalty * weights
            curvature = _gram(part * np.sqrt(2 * shortfall))
            curvature.flat[:: size + 1] += penalty + 1e-14 * curvature[0, 0]
            step = np.linalg.solve(curvature, slope)
            self.work += signed.size + 4 * part.size + size * (part.size + size * size) // 32 + 2 * _OVERHEAD
            if (gain := slope @ step) < 0.01 * min(loss, 10) or (round_ and loss - 4 * gain > rival):
                break
            change = step @ signed
            length = 30 / max(30, -change.min())
            while (new := self._loss(margins + length * change, weights + length * step)) > loss - 0.01 * length * gain:
                if (length := length / 3) < 1e-9:
                    return Trial(terms, weights, loss, margins, signed, curvature)
            weights, margins, loss = weights + length * step, margins + length * change, new
        return Trial(terms, weights, loss, margins, signed, curvature)

    def _loss(self, margins: np.ndarray, weights: np.ndarray) -> float:
        shortfall = np.maximum(1 - margins, 0)
        return float((shortfall * shortfall) @ shortfall / 3 + self.penalty * (weights @ weights) / 2)

    def confirmed(self, trial: Trial) -> Trial:
        """The trial, done again with more boxes in view until it fails or separates them all."""
        while trial.separates and len(self.boxes) < len(self._signs):
            points, margins = self.layout.points(trial.terms, trial.weights[1:]), np.zeros(len(self._signs))
            for j in np.unique(self.layout.column[trial.terms]):
                margins += points[self.layout.levels[j]]
                self.work += 4 * len(margins)
            margins = (margins + trial.weights[0]) * self._signs
            margins[self.boxes] = np.inf
            if margins.min() > 1e-6:
                break
            is_chance = np.count_nonzero(margins <= 0) > 0.4 * (len(margins) - len(self.boxes))
            self.forecast = len(trial.terms) * len(margins) // len(self.boxes) if is_chance else 0
            near = np.flatnonzero(margins < 0.5)
            self._look_at(np.concatenate((self.boxes, near[:: 1 + 2 * len(near) // len(self.boxes)])))
            trial = self.trial(trial.terms, trial.weights)
        return trial

    def with_terms(self, trial: Trial, terms: list[int]) -> Trial:
        """The trial of these terms as well."""
        return self.trial(trial.terms + terms, np.append(trial.weights, np.zeros(len(terms))))

    def without(self, trial: Trial, places: list[int], rival: float = np.inf) -> Trial:
        """The trial of all terms but those at these places."""
        gone = np.array(places) + 1
        kept = np.ones(len(trial.weights), bool)
        kept[gone] = False
        curvature = trial.curvature[kept]
        weights = trial.weights[kept] + np.linalg.solve(curvature[:, kept], curvature[:, gone] @ trial.weights[gone])
        return self.trial([term for term, stays in zip(trial.terms, kept[1:].tolist()) if stays], weights / 2, rival)

    def shifted(self, trial: Trial) -> Trial:
        """The trial after each cut in turn has moved to where it does best with the weight that it has."""
        layout, margins, terms = self.layout, trial.margins, list(trial.terms)
        for i in np.flatnonzero(layout.is_interval[terms]).tolist():
            j, weight = layout.column[terms[i]], trial.weights[i + 1]
            start, end = int(layout.starts[j]), int(layout.end[terms[i]])
            off = margins - weight * trial.signed[i + 1]
            on = off + weight * self._sign
            short_on, short_off = np.maximum(1 - on, 0), np.maximum(1 - off, 0)
            change = short_on * short_on * short_on - short_off * short_off * short_off
            totals = np.bincount(self._levels[j] - start, change, end - start)[: end - start].cumsum()
            best = start + 1 + int(totals[:-1].astype(np.float32).argmax())
            self.work += _OVERHEAD // 2 + 10 * len(margins) + 4 * len(totals)
            if totals[best - start - 1] > totals[terms[i] - start - 1] + 0.003 * trial.loss and best not in terms:
                terms[i], margins = best, np.where(layout.holds([best], self._levels)[0], on, off)
        return trial if terms == trial.terms else self.trial(terms, trial.weights)

    def least_needed(self, trial: Trial) -> list[int]:
        """The places of the terms, from the one that would be missed least."""
        self.work += len(trial.weights) ** 3 // 8 + _OVERHEAD
        worth = trial.weights**2 / np.linalg.inv(trial.curvature).diagonal()
        return _ascending(worth[1:]).tolist()

    def most_wanted(self, trial: Trial, together: int = 0) -> list[int]:
        """New terms that would lower the loss, best first: each by itself, or so many that do it ``together``."""
        short = (trial.margins < 1).nonzero()[0]
        shortfall, levels, signs = 1 - trial.margins[short], self._levels[:, short], self._sign[short]
        terms = self._shortlist(trial.terms, levels, shortfall * shortfall * signs, shortfall, 4 * together)
        root = np.sqrt(2 * shortfall)
        old, new = trial.signed[:, short] * root, self.layout.holds(terms, levels) * (signs * root)
        shared = new @ old.T
        explained = np.linalg.solve(trial.curvature, shared.T).T
        residue = shortfall * shortfall / root
        slope = new @ residue - explained @ (old @ residue - self.penalty * trial.weights)
        room = np.maximum((new * new).sum(axis=1) - (explained * shared).sum(axis=1), 0) + self.penalty
        self.work += 12 * levels.size + 4 * self.layout.size + new.size * (8 + len(old) // 16) + 8 * _OVERHEAD
        if not together:
            return terms[_ascending(-slope * slope / room)].tolist()
        chosen, overlap = [], _gram(new) - explained @ shared.T
        for _ in range(min(together, len(terms))):
            gains = slope * slope / room
            if gains[best := _ascending(-gains)[0]] < 1e-6 * trial.loss:
                break
            chosen.append(int(terms[best]))
            share = overlap[best] / room[best]
            slope, room = slope - share * slope[best], np.maximum(room - share * overlap[best], self.penalty)
            slope[best], room[best], overlap = 0, np.inf, overlap - np.outer(share, overlap[best])
        return chosen

    def _shortlist(
        self, used: list[int], levels: np.ndarray, pull: np.ndarray, mass: np.ndarray, more: int
    ) -> np.ndarray:
        """The terms with the most imbalance for the weight that they split. Only levels that carry weight count."""
        layout, flat = self.layout, levels.ravel()
        masses = np.bincount(flat, np.tile(mass, len(levels)), layout.size)
        seen = masses.nonzero()[0]
        pulls = np.append(0, np.bincount(flat, np.tile(pull, len(levels)), layout.size)[seen].cumsum())
        masses = np.append(0, masses[seen].cumsum())
        ends, is_cut = np.searchsorted(seen, layout.end[seen]), layout.is_interval[seen]
        # A cut splits the interval between the cuts in use; a category splits all the boxes.
        edges = np.sort(np.searchsorted(seen, np.append(layout.starts, used)))
        after = np.searchsorted(edges, np.arange(len(seen)), "right")
        inside = masses[np.where(is_cut, np.minimum(edges[after], ends), ends)] - masses[:-1]
        outside = np.where(is_cut, masses[:-1] - masses[edges[after - 1]], mass.sum() - inside)
        worth = (pulls[ends] - pulls[:-1]) ** 2 / (inside * outside / (inside + outside + 1e-12) + self.penalty)
        terms = np.where(is_cut, (np.append(-1, seen[:-1]) + seen + 1) // 2, seen)
        is_used = np.zeros(layout.size, bool)
        is_used[used] = True
        worth[(outside < 1e-9) | is_used[terms]] = 0
        worth[1:][is_cut[1:] & (worth[1:] < worth[:-1])] *= 1e-3  # the slopes of a peak say nothing new
        worth[:-1][is_cut[:-1] & (worth[:-1] < worth[1:])] *= 1e-3
        best = np.flatnonzero(worth > 0)
        if len(best) > (count := _SHORTLIST + more):
            best = best[worth[best] >= np.partition(worth[best], -count)[-count]][: 4 * count]
        return terms[best]


def _gram(matrix: np.ndarray) -> np.ndarray:
    if matrix.size <= _BLOCK:
        return matrix @ matrix.T
    return sum(part @ part.T for part in np.array_split(matrix, matrix.size // _BLOCK + 1, axis=1))  # type: ignore[return-value]


def _ascending(values: np.ndarray) -> np.ndarray:
    """The order of the values, in which rounding errors break no ties."""
    return np.argsort(values.astype(np.float32), kind="stable")
