"""Networks of two layers: hidden threshold elements under one output gate."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import compress, filterfalse
from typing import Literal

import numpy as np

from thelma_sym._backend.formula import Formula, variable
from thelma_sym.core import inputs
from thelma_sym.core import names as naming
from thelma_sym.core.display import MAX_REPR, rebuilding, shortened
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

    __slots__ = ("_elements", "_function", "_output")
    _function: BooleanFunction
    _output: Literal["or", "and"] | ThresholdElement

    def __init__(
        self, elements: Iterable[ElementLike], output: str | ElementLike = "or", variables: Variables = None
    ) -> None:
        if not isinstance(elements, Iterable):
            raise InputError(f"elements must be a list of threshold elements, not {brief(elements)}")
        hidden = [as_element(element, "each of elements") for element in elements]
        if variables is None:
            candidates = [element.names for element in hidden] or [()]
            variables = next(filterfalse(naming.is_unnamed, candidates), candidates[0])
        names = naming.checked_names(variables)
        for element in hidden:
            if element.names != names and set(naming.matched(element.names, names)) != set(names):
                raise InputError(
                    f"all elements need the same variables, unlike {brief(names)} and {brief(element.names)}"
                )
        self.names = names
        self._elements = tuple(_over(element, names) for element in hidden)
        if isinstance(output, str):
            if output.lower() not in ("or", "and"):
                raise InputError(f"output must be 'or', 'and' or a threshold element, not {brief(output)}")
            self._output = "or" if output.lower() == "or" else "and"
        else:
            self._output = as_element(output, "output")
            if self._output.arity != len(hidden):
                raise InputError(
                    f"output has {self._output.arity} weights for {len(hidden)} elements; give one for each"
                )
            if set(self._output.names) == set(labels := _labels(len(hidden))):
                self._output = _over(self._output, labels)

    @property
    def elements(self) -> tuple[ThresholdElement, ...]:
        """The hidden elements."""
        return self._elements

    @property
    def output(self) -> Literal["or", "and"] | ThresholdElement:
        """The output gate."""
        return self._output

    @property
    def output_element(self) -> ThresholdElement:
        """The output gate as a threshold element, which OR and AND are too."""
        if isinstance(self._output, ThresholdElement):
            return self._output
        return ThresholdElement([1] * len(self._elements), 1 if self._output == "or" else len(self._elements))

    @property
    def function(self) -> BooleanFunction:
        if not hasattr(self, "_function"):
            leaves = list(map(variable, self.names))
            # Without its idle variables, each element suggests a good order for a diagram.
            hidden = [
                Formula("linear", list(compress(leaves, weights)), (tuple(filter(None, weights)), threshold))
                for weights, threshold in (element.integers for element in self._elements)
            ]
            gate = self._output
            formula = Formula(gate, hidden) if isinstance(gate, str) else Formula("linear", hidden, gate.integers)
            self._function = BooleanFunction.of(self.names, formula)
        return self._function

    @property
    def statement(self) -> str:
        return "the network realizes the function"

    def __call__(self, *point: int | PointLike) -> int:
        """The output at a point, given as arguments, as one sequence, or by name in a mapping or a Series."""
        values = inputs.called_point(point, self.names)
        return self.output_element([element(values) for element in self._elements])

    def fires(self, points: Points) -> np.ndarray:
        matrix = inputs.point_matrix(points, "the points", self.names)
        hidden = np.array([element.fires(matrix) for element in self._elements], np.uint8)
        return self.output_element.fires(hidden.reshape(len(self._elements), len(matrix)).T)

    def _key(self) -> tuple[Hashable, ...]:
        return self._elements, self._output, self.names

    def __reduce__(self) -> tuple[Hashable, ...]:
        return Network, self._key()

    def __repr__(self) -> str:
        ending = "" if self._elements else f", variables={self.names!r}"
        # An element takes over 20 characters, so those that are cut off here could not have been shown.
        call = f"Network({list(self._elements[: MAX_REPR // 20])!r}, {self._output!r}{ending})"
        gate = self._output.upper() if isinstance(self._output, str) else "a threshold element"
        return rebuilding(call, f"Network of {len(self._elements)} elements of {self.arity} variables under {gate}")

    def _gate(self) -> Formula:
        """The output gate as a formula in the labels of the hidden elements. It is only for printing."""
        hidden, gate = list(map(variable, _labels(len(self._elements)))), self._output
        if isinstance(gate, str):
            return Formula(gate, hidden)
        return Formula("linear", hidden, (gate.numbers[:-1], gate.numbers[-1]))

    def __str__(self) -> str:
        lines = [f"h{i}: {element}" for i, element in enumerate(self._elements, 1)]
        return "\n".join([*lines, f"output: {as_text(self._gate())}"])

    def _latex(self, printer: object = None) -> str:
        lines = [
            rf"h_{{{i + 1}}} &= \left[{self._elements[i]._latex()}\right]" if i is not None else r"&\;\vdots"
            for i in shortened(range(len(self._elements)), None, 16)
        ]
        gate = as_latex(self._gate())
        lines.append(f"f &= {gate}" if isinstance(self._output, str) else rf"f &= \left[{gate}\right]")
        return r"\begin{aligned} " + r" \\ ".join(lines) + r" \end{aligned}"


def _labels(count: int) -> Names:
    """What the hidden elements are called in print, and in an output element that names its inputs."""
    return tuple(f"h{i}" for i in range(1, count + 1))


def _over(element: ThresholdElement, names: Names) -> ThresholdElement:
    """The element with its weights in the order of these variables, which match its own."""
    if element.names == names and naming.is_unnamed(element.names) == naming.is_unnamed(names):
        return element
    weights = element.weights
    return ThresholdElement([weights[i] for i in naming.places(names, element.names)], element.threshold, names)
