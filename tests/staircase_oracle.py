"""The tolerance-matrix method and its networks word for word, with none of the library's code."""

from oracles import cube


def kernel(vector):
    """The smaller of the true and the false points, and their value."""
    points = cube(len(vector).bit_length() - 1)
    true, false = ([point for point, digit in zip(points, vector) if digit == value] for value in "10")
    return (true, 1) if len(true) <= len(false) else (false, 0)


def places(anchor, points):
    return sorted(range(len(anchor)), key=lambda i: -sum(point[i] != anchor[i] for point in points))


def staircase_from(anchor, points):
    n, order = len(anchor), places(anchor, points)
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


def structure(vector):
    """The weights and the threshold of the method, or None if the kernel is no staircase."""
    (points, value), n = kernel(vector), len(vector).bit_length() - 1
    if not points:
        return list(range(1, n + 1)), (n * (n + 1) // 2 + 1) * value
    if len(staircase := best(points)) < len(points):
        return None
    anchor, order = staircase[0], places(staircase[0], points)
    codes = {sum((point[i] != anchor[i]) << place for place, i in enumerate(order)) for point in points}
    m = max(m for m in range(n) if codes >= set(range(1 << m)))
    runs = [run for place in range(m, n) if (run := sum(code >> place == 1 for code in codes))]
    if len(points) == 1:
        costs, budget = list(range(1, n + 1)), 0
    elif not runs:
        costs, budget = [2**place for place in range(m + 1)] + [2**m + 1] * n, 2**m - 1
    else:
        budget = 2**m + runs[0] - 1
        costs = [2**place for place in range(m)] + [budget - run + 1 for run in runs]
        costs += [2 ** (m + 1)] * (len(runs) == 1) + [budget + 1] * n
    weights = [costs[order.index(i)] * (2 * anchor[i] - 1) for i in range(n)]
    threshold = sum(weight * x for weight, x in zip(weights, anchor)) - budget
    return (weights, threshold) if value else ([-weight for weight in weights], 1 - threshold)


def staircase_structures(vector):
    """The elements of the cover, for a function that is not threshold."""
    (points, value), rows = kernel(vector), cube(len(vector).bit_length() - 1)
    return [structure("".join(str(value ^ (row not in piece)) for row in rows)) for piece in map(set, cover(points))]


def dasg_structures(vector):
    """The elements of DASG, or None if it meets a unate piece that is no staircase."""
    rows, ignored = cube(len(vector).bit_length() - 1), "01"[2 * vector.count("1") <= len(vector)]
    stack, elements = [vector], []
    while stack:
        values, influences = dict(zip(rows, stack.pop())), []
        for i in range(len(rows[0])):
            edges = [values[row] + values[(*row[:i], 1, *row[i + 1 :])] for row in rows if not row[i]]
            influences.append(("01" in edges and "10" in edges) * (edges.count("01") + edges.count("10")))
        if not any(influences):
            return None
        i = influences.index(max(influences))
        for side in (0, 1):
            half = "".join(values[row] if row[i] == side else ignored for row in rows)
            if element := structure(half):
                elements.append(element)
            else:
                stack.append(half)
    return elements
