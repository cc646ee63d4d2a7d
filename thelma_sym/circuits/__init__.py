"""Circuits of threshold gates with many outputs, and the mapping of netlists to them."""

from thelma_sym.circuits.circuit import Circuit, Wire
from thelma_sym.circuits.conversion import as_circuit
from thelma_sym.circuits.mapping import map_circuit

__all__ = ["Circuit", "Wire", "as_circuit", "map_circuit"]
