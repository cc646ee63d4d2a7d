"""Thelma's networks, its operations on them, and its two ways to find one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from thelma_sym import core
from thelma_sym.core import FunctionLike
from thelma_sym.core.element import ElementLike
from thelma_sym.errors import InputError, brief
from thelma_sym.gap import state
from thelma_sym.gap.elements import ThresholdElement, numbered_element, thelma_element
from thelma_sym.gap.functions import LogicFunction, boolean, realizes
from thelma_sym.gap.objects import GapObject, as_gap
from thelma_sym.gap.values import Fail, fail, list_text, view


class NeuralNetwork(GapObject, wraps=(core.Network,)):
    """Threshold elements under OR for ``true``, under AND for ``false``, or a single one for ``fail``.

    >>> NeuralNetwork([ThresholdElement([1, 1], 1), ThresholdElement([-1, -2], -2)], False)
    < neural network with 2 threshold elements on inner layer and conjunction on outer level >
    """

    __slots__ = ()

    def __init__(self, elements: Iterable[ThresholdElement | ElementLike], outer: bool | Fail) -> None:
        if not isinstance(elements, Iterable):
            raise InputError(f"elements must be a list of threshold elements, not {brief(elements)}")
        inner = [numbered_element(element, "each of elements") for element in elements]
        if not isinstance(outer, Hashable) or outer not in (True, False, fail):
            raise InputError(f"outer must be true for OR, false for AND, or fail for one element, not {brief(outer)}")
        if not inner or (outer is fail) != (len(inner) == 1):
            raise InputError(f"a network has one element with fail, and else at least two, not {len(inner)}")
        if len(widths := sorted({element.arity for element in inner})) > 1:
            raise InputError(f"all elements need the same number of weights, not {widths[0]} and {widths[1]}")
        self._value = core.Network(inner, "or" if outer or outer is fail else "and")

    def _inner(self) -> list[ThresholdElement]:
        """The hidden elements. A network that has none is a constant, and gets one."""
        network = self._value
        elements = network.elements or [core.ThresholdElement([0] * network.arity, 1 - network.output_element(()))]
        return list(map(ThresholdElement.wrapping, elements))

    def _outer(self) -> str | None:
        gate = self._value.output
        if self._value.elements and not isinstance(gate, str):
            return f"threshold element {ThresholdElement.wrapping(gate)}"
        return None if len(self._value.elements) < 2 else "disjunction" if gate == "or" else "conjunction"

    def __repr__(self) -> str:
        if not (outer := self._outer()):
            return "< neural network with one threshold element >"
        count = len(self._value.elements)
        return f"< neural network with {count} threshold elements on inner layer and {outer} on outer level >"

    def __str__(self) -> str:
        outer = f"Outer Layer: {self._outer()}" if self._outer() else "No Outer Layer in the Neural Network"
        return f"Inner Layer:{list_text(map(str, self._inner()))}\n{outer}"

    def display(self) -> str:
        inner = list_text(map(str, self._inner()))
        outer = f"Outer Layer: {self._outer()}" if self._outer() else "No Outer Layer"
        return f"Inner Layer:\n{inner}\n{outer}\nNeural Network {realizes(self._value.function)}"

    def source(self) -> str:
        if (outer := self._outer()) not in (None, "disjunction", "conjunction"):
            raise InputError("Thelma's networks have only OR and AND as their output; synthesize one with such a gate")
        gate = view(outer == "disjunction" if outer else fail)
        return f"NeuralNetwork({list_text(element.source() for element in self._inner())}, {gate})"


def IsNeuralNetwork(value: object) -> bool:
    """Whether the value is a network, of Thelma or of the library."""
    return isinstance(as_gap(value), NeuralNetwork)


def OutputOfNeuralNetwork(network: NeuralNetwork | core.Network) -> LogicFunction:
    """The function that the network computes."""
    if not IsNeuralNetwork(network):
        raise InputError(f"network must be a NeuralNetwork, not {brief(network)}")
    return LogicFunction.wrapping(boolean(network))


def BooleanFunctionByNeuralNetwork(f: FunctionLike) -> NeuralNetwork:
    """The network from a cover of the kernel by staircases."""
    from thelma_sym.synthesis.classical import staircase_network

    element = thelma_element(f := boolean(f))
    return NeuralNetwork.wrapping(core.Network([element]) if element else staircase_network(f))


def BooleanFunctionByNeuralNetworkDASG(f: FunctionLike) -> NeuralNetwork:
    """The network from splitting f on its binate variables, and on random ones where there are none."""
    from thelma_sym.synthesis.classical import dasg_network

    total, stream = boolean(f), state.current.get().stream
    if element := thelma_element(total):
        return NeuralNetwork.wrapping(core.Network([element]))
    network = dasg_network(total, unate_element=thelma_element, unate_variable=lambda: stream.draw(1, total.arity) - 1)
    return NeuralNetwork.wrapping(network)
