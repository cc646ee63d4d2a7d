"""Networks of two layers: hidden threshold elements under one output gate."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import compress, filterfalse
from typing import Literal

import numpy as np

from thelma_sym._backend.formula import Formula, variable
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.display import literal, rebuilding, shortened
from thelma_sym.core.element import ElementLike, ThresholdElement, as_element
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.inputs import PointLike, Points
from thelma_sym.core.names import Names, Variables
from thelma_sym.core.printing import as_latex, as_text
from thelma_sym.core.proof import Unit
from thelma_sym.errors import InputError, brief


class Network(Unit):
    """Hidden elements on the same variables, under "or", "and" or a threshold element with one weight for each.

    >>> xor = Network([ThresholdElement((1, 1), 1), ThresholdElement((-1, -1), -1)], "and")
    >>> xor.function.table
    '0110'
    >>> print(xor)
    h1: x1 + x2 >= 1
    h2: -x1 - x2 >= -1
    output: h1 & h2
    """

    __match_args__ = ("elements", "output", "names")
    #: The hidden elements.
    elements: tuple[ThresholdElement, ...]
    #: The output gate.
    output: Literal["or", "and"] | ThresholdElement

    def __init__(
        self, elements: Iterable[ElementLike], output: str | ElementLike = "or", variables: Variables = None
    ) -> None:
        if not isinstance(elements, Iterable):
            raise InputError(f"elements must be a list of threshold elements, not {brief(elements)}")
        hidden = [as_element(element, "each of elements") for element in elements]
        if variables is None:
            candidates = [element.names for element in hidden] or [()]
            variables = next(filterfalse(naming.is_unnamed, candidates), candidates[0])
        self.names = names = naming.checked_names(variables)
        for own in (element.names for element in hidden):
            if own != names and set(naming.matched(own, names)) != set(names):
                raise InputError(f"all elements need the same variables, unlike {brief(names)} and {brief(own)}")
        self.elements = tuple(element.over(names) for element in hidden)
        if isinstance(output, str):
            if output.lower() not in ("or", "and"):
                raise InputError(f"output must be 'or', 'and' or a threshold element, not {brief(output)}")
            self.output = "or" if output.lower() == "or" else "and"
        else:
            gate = as_element(output, "output")
            if gate.arity != len(hidden):
                raise InputError(f"output has {gate.arity} weights for {len(hidden)} elements; give one for each")
            self.output = gate.over(self._labels) if set(gate.names) == set(self._labels) else gate

    @property
    def _labels(self) -> Names:
        """What the hidden elements are called in print, and in an output element that names its inputs."""
        return tuple(f"h{i}" for i in range(1, len(self.elements) + 1))

    @cached_property
    def output_element(self) -> ThresholdElement:
        """The output gate as a threshold element, which OR and AND are too."""
        if isinstance(self.output, ThresholdElement):
            return self.output
        return ThresholdElement([1] * len(self.elements), 1 if self.output == "or" else len(self.elements))

    @cached_property
    def function(self) -> BooleanFunction:
        leaves, gate = list(map(variable, self.names)), self.output
        # Without its idle variables, each element suggests a good order for a diagram.
        hidden = [
            Formula("linear", list(compress(leaves, weights)), (tuple(filter(None, weights)), threshold))
            for weights, threshold in (element.integers for element in self.elements)
        ]
        formula = Formula(gate, hidden) if isinstance(gate, str) else Formula("linear", hidden, gate.integers)
        return BooleanFunction.of(self.names, formula)

    @property
    def statement(self) -> str:
        return "the network realizes the function"

    def __call__(self, *point: int | PointLike) -> int:
        """The output at a point, given as arguments, as one sequence, or by name in a mapping or a Series."""
        values = inputs.called_point(point, self.names)
        return self.output_element([element(values) for element in self.elements])

    def fires(self, points: Points) -> np.ndarray:
        matrix = inputs.point_matrix(points, "the points", self.names)
        hidden = np.array([element.fires(matrix) for element in self.elements], np.uint8)
        return self.output_element.fires(hidden.reshape(len(self.elements), len(matrix)).T)

    def __repr__(self) -> str:
        ending = "" if self.elements else f", variables={self.names!r}"
        call = f"Network({literal(list(self.elements))}, {self.output!r}{ending})"
        gate = self.output.upper() if isinstance(self.output, str) else "a threshold element"
        return rebuilding(call, f"Network of {len(self.elements)} elements of {self.arity} variables under {gate}")

    def _gate(self) -> Formula:
        """The output gate as a formula in the labels of the hidden elements. It is only for printing."""
        hidden, gate = list(map(variable, self._labels)), self.output
        if isinstance(gate, str):
            return Formula(gate, hidden)
        return Formula("linear", hidden, (gate.numbers[:-1], gate.numbers[-1]))

    def __str__(self) -> str:
        lines = [f"h{i}: {element}" for i, element in enumerate(self.elements, 1)]
        return "\n".join([*lines, f"output: {as_text(self._gate())}"])

    def _latex(self, printer: object = None) -> str:
        lines = [
            rf"h_{{{i + 1}}} &= \left[{self.elements[i]._latex()}\right]" if i is not None else r"&\;\vdots"
            for i in shortened(range(len(self.elements)), None, 16)
        ]
        gate = as_latex(self._gate())
        lines.append(f"f &= {gate}" if isinstance(self.output, str) else rf"f &= \left[{gate}\right]")
        return r"\begin{aligned} " + r" \\ ".join(lines) + r" \end{aligned}"
