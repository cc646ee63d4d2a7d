"""The classical constructions of networks, which need no search."""

from thelma_sym.synthesis.classical.dasg import dasg_network
from thelma_sym.synthesis.classical.dnf import dnf_network
from thelma_sym.synthesis.classical.staircase import staircase_network

__all__ = ["dasg_network", "dnf_network", "staircase_network"]
