"""The tolerance-matrix method word for word, trying every anchor. It uses none of the library's code."""

from oracles import cube


def kernel(vector):
    """The smaller of the true and the false points, and their value."""
    points = cube(len(vector).bit_length() - 1)
    true, false = ([point for point, digit in zip(points, vector) if digit == value] for value in "10")
    return (true, 1) if len(true) <= len(false) else (false, 0)


def staircase_from(anchor, points):
    n = len(anchor)
    order = sorted(range(n), key=lambda i: -sum(point[i] != anchor[i] for point in points))
    coded = {sum((point[i] != anchor[i]) << place for place, i in enumerate(order)): point for point in points}
    m = max(m for m in range(n) if all(code in coded for code in range(1 << m)))
    codes = list(range(1 << m))
    for place in range(m, n) if m else ():
        run = next((q for q in range(1 << m) if (1 << place) + q not in coded), 1 << m)
        if not run:
            break
        codes += range(1 << place, (1 << place) + run)
    return [coded[code] for code in codes]


def best(points):
    """The points of the largest staircase, in the order of their codes."""
    return max((staircase_from(anchor, points) for anchor in sorted(points)), key=len, default=[])


def cover(points):
    """The pieces of the greedy cover."""
    left, pieces = set(points), []
    while left:
        pieces.append(best(left))
        left.difference_update(pieces[-1])
    return pieces
