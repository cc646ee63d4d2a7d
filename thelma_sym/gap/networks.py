"""Thelma's operations on networks, and its two ways to find one."""

from __future__ import annotations

from typing import Any

from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.gap.functions import boolean
from thelma_sym.gap.objects import LogicFunction, NeuralNetwork, as_gap
from thelma_sym.synthesis.classical import dasg_network, staircase_network


def IsNeuralNetwork(value: Any) -> bool:
    """Whether the value is a network, of Thelma or of the library.

    >>> IsNeuralNetwork(BooleanFunctionByNeuralNetwork("0110"))
    True
    """
    return isinstance(as_gap(value), NeuralNetwork)


def OutputOfNeuralNetwork(network: Any) -> LogicFunction:
    """The function that the network computes.

    >>> print(OutputOfNeuralNetwork(BooleanFunctionByNeuralNetwork("0110")))
    [2, 2,[ 0, 1, 1, 0 ]]
    """
    if not IsNeuralNetwork(network):
        raise InputError(f"network must be a NeuralNetwork, not {brief(network)}")
    return LogicFunction.wrapping(boolean(native(network).function))


def BooleanFunctionByNeuralNetwork(f: Any) -> NeuralNetwork:
    """The network from a cover of the kernel by staircases.

    >>> print(BooleanFunctionByNeuralNetwork("01010110"))
    Inner Layer:[ [[ -1, -2, 4 ], 2], [[ 1, 2, -3 ], 3] ]
    Outer Layer: disjunction
    """
    return NeuralNetwork.wrapping(staircase_network(boolean(f)))


def BooleanFunctionByNeuralNetworkDASG(f: Any) -> NeuralNetwork:
    """The network from splitting f on its binate variables.

    >>> print(BooleanFunctionByNeuralNetworkDASG("00000110"))
    Inner Layer:[ [[ 1, 4, 2 ], 3], [[ 1, -4, -2 ], -3] ]
    Outer Layer: conjunction
    """
    return NeuralNetwork.wrapping(dasg_network(boolean(f)))
