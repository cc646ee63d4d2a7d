"""Brute force and sample inputs for the tests. The checks here use none of the library's code."""

import itertools
from fractions import Fraction

from hypothesis import strategies as st


def cube(n):
    """All points, in row order."""
    return list(itertools.product((0, 1), repeat=n))


def fires(weights, threshold, point):
    """Whether w.x >= T, as 0 or 1."""
    whole = all(type(number) is int for number in (*weights, threshold))
    *weights, threshold = (*weights, threshold) if whole else (Fraction(str(x)) for x in (*weights, threshold))
    return int(sum(itertools.compress(weights, point)) >= threshold)


def truth_vector(weights, threshold):
    """The truth vector of w.x >= T."""
    sums = [0]
    for weight in reversed(weights):
        weight = weight if type(weight) is int else Fraction(str(weight))
        sums += [value + weight for value in sums]
    threshold = Fraction(str(threshold))
    return "".join("01"[value >= threshold] for value in sums)


def defined(vector):
    """The defined points of a truth vector, with their values."""
    points = cube(len(vector).bit_length() - 1)
    return {point: int(value) for point, value in zip(points, vector) if value in "01"}


def is_proof(answer, values):
    """Whether an element or an obstruction is right for a truth vector, or for a mapping from points to values."""
    values = defined(values) if isinstance(values, str) else values
    if answer:
        return all(fires(answer.weights, answer.threshold, point) == value for point, value in values.items())
    totals = []
    for side, value in ((answer.true_points, 1), (answer.false_points, 0)):
        if not side or any(times < 1 or values.get(point) != value for point, times in side.items()):
            return False
        totals.append([sum(column) for column in zip(*([times * x for x in (1, *p)] for p, times in side.items()))])
    return totals[0] == totals[1]


def random_weights(rng, n, largest=None):
    """Weights of mixed sign, and a threshold near the middle of their sums."""
    weights = [rng.randint(1, largest or n * n) * rng.choice((-1, 1)) for _ in range(n)]
    spread = max(map(abs, weights), default=0)
    return weights, sum(weights) // 2 + rng.randint(-spread, spread)


def ladder(n):
    """Each point has one new variable and every second one before it, so the weights grow like Fibonacci numbers."""
    values = {tuple(int(j == i or (j < i and (i - j) % 2)) for j in range(n)): 1 - i % 2 for i in range(n)}
    return {(0,) * n: 0} | values


def vectors(low=0, high=5, alphabet="01"):
    """A strategy for truth vectors of ``low`` to ``high`` inputs."""
    return st.integers(low, high).flatmap(lambda n: st.text(alphabet, min_size=1 << n, max_size=1 << n))


def structures(low=0, high=7, largest=12):
    """A strategy for pairs (weights, threshold)."""
    numbers = st.integers(-largest, largest)
    return st.tuples(st.lists(numbers, min_size=low, max_size=high), numbers)
