"""Points for every level at once, in floating point. It proposes, and decides nothing.

Newton's method minimizes the squared shortfalls from a margin of 1. At the minimum either none is left, or they weigh
the boxes so that the classes balance on every level. Each step is one dense solve, whatever the number of boxes.
"""

from __future__ import annotations

import numpy as np

from thelma_sym._backend.lp.newton import best_length

_DAMPING = 1e-12  # times the largest entry of the Gram matrix, which is singular
_BLOCK = 1 << 22  # entries in one call, so that Ctrl-C is heard
_DIRECTIONS = 192  # that are followed after one solve
_TINY = 1e-7


class LevelPoints:
    """The best points so far for some boxes. ``levels`` has a line for each column, and an entry for each box."""

    def __init__(self, levels: np.ndarray, is_positive: np.ndarray) -> None:
        seen, places = np.unique(levels, return_inverse=True)
        self.size, self._levels, self._signs = len(seen), places.reshape(levels.shape), 2.0 * is_positive - 1
        self._gram, self._held = np.zeros((self.size, self.size)), np.zeros(len(is_positive))
        #: How far each box falls short of the margin. From 1 up it is on the wrong side.
        self.shortfalls = np.ones(len(is_positive))

    def improve(self, counts: np.ndarray, steps: int = 60) -> bool:
        """Take up to so many steps, with each box counted so many times. Whether those boxes are then separated."""
        roots = np.sqrt(counts)
        for _ in range(steps):
            if not counts[self.shortfalls > 0.9].any():
                break
            self._hold(counts * (self.shortfalls > 0))
            slope = self._imbalance(self._held * self.shortfalls)
            if abs(slope).max() < _TINY:
                break
            gains = self._margins(self._solved(slope))
            self.shortfalls = self.shortfalls - best_length(roots * self.shortfalls, roots * gains) * gains
        return not counts[self.shortfalls > 1 - _TINY].any()

    def vertex(self) -> np.ndarray:
        """The boxes of what seems a minimal forbidden structure; none if there seems to be no structure."""
        counts = np.ones(len(self._signs))
        while not self.improve(counts):
            weights = counts * self.shortfalls * (self.shortfalls > 100 * _TINY)
            boxes = weights.nonzero()[0]
            if len(boxes) <= self.size + 2 * _DIRECTIONS:
                break
            # A vertex has fewer boxes than there are levels, and the lighter half of the surplus can mostly go at once.
            counts = np.zeros(len(counts))
            counts[boxes[np.argsort(-weights[boxes].round(6), kind="stable")[: (self.size + len(boxes)) // 2]]] = 1
        else:
            if counts.all():
                return np.zeros(0, int)
        return self._thinned(weights)

    def _thinned(self, weights: np.ndarray) -> np.ndarray:
        """Caratheodory's reduction: move the weights, keeping their balance and sum, until one after another is 0."""
        generator = np.random.default_rng(0)
        while len(boxes := weights.nonzero()[0]):
            self._hold(1.0 * (weights > 0))
            vectors = np.vstack((weights[boxes], generator.normal(size=(min(len(boxes), _DIRECTIONS), len(boxes)))))
            for _ in range(2):
                vectors -= self._margins(self._solved(self._imbalance(vectors, boxes)), boxes)
            own, directions = vectors[0], vectors[1:]
            if own.min() < _TINY**2:  # these boxes had weight only by rounding
                weights[boxes] = own * (own >= _TINY**2)
                continue
            directions -= np.outer(directions.sum(axis=1), own / own.sum())
            for i, direction in enumerate(directions):
                if not (falling := (direction > 1e-6).nonzero()[0]).size:
                    return boxes[own > _TINY * own.max()]
                gone = falling[(own[falling] / direction[falling]).argmin()]
                own = np.maximum(own - own[gone] / direction[gone] * direction, 0)
                # The direction that is largest there is spent on clearing the others, which keeps them all small.
                pivot = i + int(abs(directions[i:, gone]).argmax())
                directions[[i, pivot]] = directions[[pivot, i]]
                directions[i + 1 :] -= np.outer(directions[i + 1 :, gone] / directions[i, gone], directions[i])
                own[gone] = directions[i + 1 :, gone] = 0
            weights[boxes] = own
        return boxes

    def _solved(self, imbalance: np.ndarray) -> np.ndarray:
        """The points that cause an imbalance, or those of several."""
        damped = self._gram.copy()
        damped.flat[:: self.size + 1] += _DAMPING * max(1, damped.diagonal().max())
        return np.linalg.solve(damped, imbalance.T).T

    def _margins(self, points: np.ndarray, boxes: np.ndarray | slice = slice(None)) -> np.ndarray:
        """The total of each box times its class, for one vector of points or several."""
        return sum(points[..., line] for line in self._levels[:, boxes]) * self._signs[boxes]

    def _imbalance(self, weights: np.ndarray, boxes: np.ndarray | slice = slice(None)) -> np.ndarray:
        """The positive less the negative weight on each level, for one vector of weights or several."""
        levels, signs = self._levels[:, boxes], self._signs[boxes]
        flat = levels.ravel()
        sums = [np.bincount(flat, np.tile(each * signs, len(levels)), self.size) for each in np.atleast_2d(weights)]
        return np.reshape(sums, (*weights.shape[:-1], self.size))

    def _hold(self, counts: np.ndarray) -> None:
        """Make the Gram matrix that of these counts of the boxes."""
        change, self._held = counts - self._held, counts
        changed, width = change.nonzero()[0], len(self._levels)
        is_dense = self.size < 12 * width
        step = 1 + _BLOCK // (self.size if is_dense else width * width)
        for start in range(0, len(changed), step):
            levels, times = self._levels[:, changed[start : start + step]], change[changed[start : start + step]]
            if is_dense:
                matrix = np.zeros((self.size, len(times)))
                matrix[levels, np.arange(len(times))] = 1
                self._gram += matrix * times @ matrix.T
            else:
                pairs = (levels[:, None] * self.size + levels).ravel()
                np.add.at(self._gram.ravel(), pairs, np.tile(times, width * width))
