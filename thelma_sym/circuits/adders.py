"""Wide threshold gates as narrow nodes: full adders that sum the weights in binary, and a comparison.

That takes about two nodes for each 1 in the binary weights, where the prime implicants can be exponentially many.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence

from thelma_sym._backend.formula import Formula, constant

MAX_FAN_IN = 12  # Yosys reads no wider node by default


def narrow_gate(weights: Sequence[int], threshold: int, inputs: Sequence[Formula]) -> Formula:
    """A gate as negations, XORs of up to 3 inputs, and gates of positive weights on up to ``MAX_FAN_IN`` inputs."""
    literals = [source if weight > 0 else ~source for weight, source in zip(weights, inputs) if weight]
    threshold -= sum(weight for weight in weights if weight < 0)
    sizes = [min(abs(weight), threshold) for weight in weights if weight]
    if not 0 < threshold <= sum(sizes):
        return constant(int(threshold <= 0))
    is_or, is_and = min(sizes) == threshold, sum(sizes) - min(sizes) < threshold
    if is_or or is_and:
        return _tree(literals, is_and)
    if len(sizes) <= MAX_FAN_IN:
        return Formula("linear", literals, (tuple(sizes), threshold))
    return _reaches(_binary_sum(sizes, literals), threshold)


def _at_least(count: int, literals: Sequence[Formula]) -> Formula:
    return Formula("linear", literals, ((1,) * len(literals), count))


def _tree(literals: Sequence[Formula], is_and: bool) -> Formula:
    """An AND or an OR of any width."""
    while len(literals) > MAX_FAN_IN:
        literals = [_tree(literals[i : i + MAX_FAN_IN], is_and) for i in range(0, len(literals), MAX_FAN_IN)]
    return _at_least(len(literals) if is_and else 1, literals)


def _binary_sum(weights: list[int], literals: list[Formula]) -> list[Formula | None]:
    """The binary digits of the weighted sum, lowest first. None is a digit that is always 0."""
    columns: defaultdict[int, deque[Formula]] = defaultdict(deque)
    for weight, literal in zip(weights, literals):
        for position, digit in enumerate(reversed(f"{weight:b}")):
            if digit == "1":
                columns[position].append(literal)
    digits = []
    for position in range(sum(weights).bit_length()):
        column = columns[position]
        while len(column) > 1:
            added = [column.popleft() for _ in range(min(3, len(column)))]
            column.append(Formula("xor", added))
            columns[position + 1].append(_at_least(2, added))
        digits.append(column[0] if column else None)
    return digits


def _reaches(digits: list[Formula | None], threshold: int) -> Formula:
    """Whether the digits reach the threshold, worked out for the lowest one, the lowest two, and so on."""
    reached: Formula | bool = True
    for digit, needed in zip(digits, reversed(f"{threshold:0{len(digits)}b}")):
        is_and = needed == "1"
        if digit is None:
            reached = False if is_and else reached
        elif isinstance(reached, bool):
            reached = digit if reached == is_and else reached
        else:
            reached = _tree([digit, reached], is_and)
    assert isinstance(reached, Formula)  # the gate is not constant
    return reached if reached.op not in ("var", "not") else _at_least(1, [reached])
