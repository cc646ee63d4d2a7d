"""Writing the Berkeley Logic Interchange Format.

A gate of few inputs is the list of its prime implicants. A wider one can have exponentially many, so it becomes full
adders and a comparison, of about two nodes for each 1 in the binary weights.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from thelma_sym.formats.circuit import Circuit, Gate, design_name, wrapped
from thelma_sym.formats.outputs import legal_names, renamings
from thelma_sym.formats.text import File, write

MAX_FANIN = 12  # Yosys reads no wider node by default
_BARRED = r"[\s\x00-\x1f\x7f#\\]|^\."
_JOINT = " \\\n  "
_SUMS = {2: ("10", "01"), 3: ("100", "010", "001", "111")}
_CARRIES = {2: ("11",), 3: ("11-", "1-1", "-11")}
_NEGATED = bytes.maketrans(b"01", b"10")

_Literal: TypeAlias = tuple[str, bool]  # a signal, and whether it is taken as it is


def write_blif(design: Any, file: File, name: str = "top") -> None:
    """Write an element or a network, or a dict of them by output name, as one BLIF model.

    Its size grows in proportion to the number of binary digits in the weights.

    >>> import sys
    >>> from thelma_sym import ThresholdElement
    >>> write_blif(ThresholdElement((2, 1, -1), 2, "a b c"), sys.stdout)
    .model top
    .inputs a b c
    .outputs y1
    .names a b c y1
    11- 1
    1-0 1
    .end
    """
    circuit = Circuit(design)
    names = legal_names(circuit.names, _BARRED)
    model = _Model(set(names))
    model.lines += [*renamings(circuit.names[: circuit.outputs.stop], names, "#"), f".model {design_name(name)}"]
    for word, signals in ((".inputs", circuit.inputs), (".outputs", circuit.outputs)):
        model.lines += [wrapped([word, *(names[signal] for signal in signals)], _JOINT)] if signals else []
    for gate in circuit.gates:
        model.gate(gate, names)
    write(file, "\n".join([*model.lines, ".end\n"]))


class _Model:
    def __init__(self, taken: set[str]) -> None:
        self.taken, self.count = taken, 0
        self.lines: list[str] = []

    def node(self, literals: Sequence[_Literal], cubes: Sequence[str], name: str | None = None) -> _Literal:
        """Add a sum of products of the literals."""
        while name is None:
            self.count += 1
            name = None if f"n{self.count}" in self.taken else f"n{self.count}"
        signals, signs = zip(*literals)
        self.lines += " ".join([".names", *signals, name]), _rows(tuple(cubes), signs)
        return name, True

    def gate(self, gate: Gate, names: list[str]) -> None:
        name = names[gate.signal]
        if gate.constant is not None:
            self.lines.append(f".names {name}" + "\n1" * gate.constant)
            return
        # On negated inputs all weights are positive, and then none needs to exceed the threshold.
        threshold = gate.threshold - sum(weight for weight, _ in gate.terms if weight < 0)
        weights = [min(abs(weight), threshold) for weight, _ in gate.terms]
        literals = [(names[signal], weight > 0) for weight, signal in gate.terms]
        is_or, is_and = min(weights) == threshold, sum(weights) - min(weights) < threshold
        if is_or or is_and:
            self.tree(literals, is_and, name)
        elif len(weights) <= MAX_FANIN:
            self.node(literals, _primes(weights, threshold), name)
        else:
            self.compare(self.add(weights, literals), threshold, name)

    def tree(self, literals: Sequence[_Literal], is_and: bool, name: str | None = None) -> _Literal:
        """An AND or an OR of any width."""
        while (k := len(literals)) > MAX_FANIN:
            literals = [self.tree(literals[start : start + MAX_FANIN], is_and) for start in range(0, k, MAX_FANIN)]
        return self.node(literals, _primes([1] * k, k if is_and else 1), name)

    def add(self, weights: list[int], literals: list[_Literal]) -> list[_Literal | None]:
        """The binary digits of the weighted sum, lowest first. None is a digit that is always 0."""
        columns: defaultdict[int, deque[_Literal]] = defaultdict(deque)
        for weight, literal in zip(weights, literals):
            for place, digit in enumerate(reversed(f"{weight:b}")):
                if digit == "1":
                    columns[place].append(literal)
        digits, top = [], sum(weights).bit_length() - 1
        for place in range(top + 1):
            column = columns[place]
            while len(column) > 1:
                added = [column.popleft() for _ in range(min(3, len(column)))]
                column.append(self.node(added, _SUMS[len(added)]))
                if place < top:
                    columns[place + 1].append(self.node(added, _CARRIES[len(added)]))
            digits.append(column[0] if column else None)
        return digits

    def compare(self, digits: list[_Literal | None], threshold: int, name: str) -> None:
        """Whether the digits reach the threshold, worked out for the lowest one, the lowest two, and so on."""
        reached: _Literal | bool = True
        for digit, needed in zip(digits, reversed(f"{threshold:0{len(digits)}b}")):
            is_and = needed == "1"
            if digit is None:
                reached = False if is_and else reached
            elif isinstance(reached, bool):
                reached = digit if reached == is_and else reached
            else:
                reached = self.tree([digit, reached], is_and)
        assert not isinstance(reached, bool)  # the gate is not constant
        self.node([reached], ["1"], name)


@lru_cache(maxsize=256)
def _rows(cubes: tuple[str, ...], signs: tuple[bool, ...]) -> str:
    """The rows of a node whose cubes are about literals."""
    rows, width = bytearray(" 1\n".join(cubes) + " 1", "ascii"), len(signs) + 3
    for i, sign in enumerate(signs):
        if not sign:
            rows[i::width] = rows[i::width].translate(_NEGATED)
    return rows.decode()


def _primes(weights: list[int], threshold: int) -> list[str]:
    """The minimal true points for positive weights. Taken heaviest first, a set is minimal when it first fires."""
    order = sorted(range(len(weights)), key=lambda i: -weights[i])
    found, stack = [], [(0, threshold, sum(weights), "-" * len(weights))]
    while stack:
        level, needed, left, cube = stack.pop()
        if needed <= 0:
            found.append(cube)
        elif needed <= left:
            i = order[level]
            stack.append((level + 1, needed, left - weights[i], cube))
            stack.append((level + 1, needed - weights[i], left - weights[i], f"{cube[:i]}1{cube[i + 1 :]}"))
    return found
