"""First-order descent in floating point, for losses on which Newton's method does not pay. It decides nothing.

A method gets the function ``downhill``, which gives the negative gradient of the loss at a point.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

#: The share of the last step that Nesterov's method takes again. It was found by trial on random truth tables.
_MOMENTUM = 0.8
#: Adam's step size, and the decay of its two averages; chosen on planted networks.
_STEP_SIZE, _MEAN_DECAY, _SQUARE_DECAY = 0.3, 0.9, 0.98


def nesterov(downhill: Callable[[np.ndarray], np.ndarray], start: np.ndarray, steps: int) -> Iterator[np.ndarray]:
    """The points of the accelerated gradient method (Nesterov, 1983), for a loss whose curvature is at most 1.

    >>> [x.round(2).tolist() for x in nesterov(lambda x: 3 - x, np.zeros(1), 3)]
    [[0.0], [5.4], [3.0]]
    """
    x = ahead = start
    for _ in range(steps):
        yield ahead
        previous, x = x, ahead + downhill(ahead)
        ahead = x + _MOMENTUM * (x - previous)


def adam(downhill: Callable[[np.ndarray], np.ndarray], start: np.ndarray, steps: int) -> np.ndarray:
    """The point after so many steps of Adam (Kingma and Ba, 2015), which scales each unknown by its own gradients.

    >>> adam(lambda x: 3 - x, np.zeros(1), 200).round(1).tolist()
    [3.0]
    """
    x, mean, mean_square = start.copy(), np.zeros_like(start), np.zeros_like(start)
    for step in range(1, steps + 1):
        direction = downhill(x)
        mean += (1 - _MEAN_DECAY) * (direction - mean)
        mean_square += (1 - _SQUARE_DECAY) * (direction**2 - mean_square)
        x += _STEP_SIZE * mean / np.sqrt(mean_square / (1 - _SQUARE_DECAY**step) + 1e-12)
    return x
