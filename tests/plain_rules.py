"""The training rules as plain loops over Fractions. They use none of the library's code.

Each takes a mapping from points to values, in the order of a pass, and yields (pass, point, weights + [threshold])
after each update, for the given number of passes or until one has no mistake.
"""

from fractions import Fraction


def output(weights, threshold, point, strict=False):
    total = sum(w if x == 1 else w * x for w, x in zip(weights, point) if x)
    return int(bool(total > threshold if strict else total >= threshold))


def perceptron(values, passes, start=None, rate=1, batch=False, strict=False):
    weights, threshold = start or ([0] * len(next(iter(values))), 0)
    weights, threshold, rate = list(map(Fraction, weights)), Fraction(threshold), Fraction(rate)
    for number in range(1, passes + 1):
        frozen, is_right = (weights, threshold), True
        for point, value in values.items():
            if error := value - output(*(frozen if batch else (weights, threshold)), point, strict):
                change, is_right = rate * error, False
                weights, threshold = [w + change * x if x else w for w, x in zip(weights, point)], threshold - change
                if not batch:
                    yield number, point, [*weights, threshold]
        if is_right:
            return
        if batch:
            yield number, None, [*weights, threshold]


def winnow(values, passes, factor=2, demotion="divide", start=None, strict=False):
    n = len(next(iter(values)))
    weights, threshold = start or ([1] * n, Fraction(n, 2))
    weights, threshold = list(map(Fraction, weights)), Fraction(threshold)
    changes = {1: Fraction(factor), -1: 1 / Fraction(factor) if demotion == "divide" else 0}
    for number in range(1, passes + 1):
        is_right = True
        for point, value in values.items():
            if error := value - output(weights, threshold, point, strict):
                weights, is_right = [w * changes[error] if x else w for w, x in zip(weights, point)], False
                yield number, point, [*weights, threshold]
        if is_right:
            return


def hebb(values, rate=1, encoding="bipolar", bias=True):
    """Yields the weights and the bias in the rule's own encoding."""
    weights, rate = [Fraction(0)] * (len(next(iter(values))) + 1), Fraction(rate)
    for point, value in values.items():
        change, inputs = rate * (2 * value - 1), [2 * x - 1 if encoding == "bipolar" else x for x in point]
        weights = [w + change * y for w, y in zip(weights, [*inputs, bias])]
        yield 1, point, weights


def dertouzos(values, rounds):
    """Yields c after each round. It stops at a point on the plane, where the rule leaves a choice."""
    rows = [[*(2 * x - 1 for x in point), 1] for point in values]
    wanted = [2 * value - 1 for value in values.values()]

    def chow(signs):
        return [sum(sign * y for sign, y in zip(signs, column)) for column in zip(*rows)]

    def signs_of(c):
        sums = (sum(entry if y > 0 else -entry for entry, y in zip(c, row)) for row in rows)
        return [(total > 0) - (total < 0) for total in sums]

    b = chow(wanted)
    signs = signs_of(c := list(map(Fraction, b)))
    for number in range(1, rounds + 1):
        if signs == wanted or 0 in signs:
            return
        gap = [one - other for one, other in zip(b, chow(signs))]
        k = Fraction(-3, 2) * sum(entry * step for entry, step in zip(c, gap)) / sum(step * step for step in gap)
        signs = signs_of(c := [entry + k * step for entry, step in zip(c, gap)])
        if 0 not in signs:
            yield number, None, c
