"""Proofs and their checkers, which use integer arithmetic, and no solver and no search."""

from thelma_sym.core.proof import Proof
from thelma_sym.proofs.certificate import Certificate
from thelma_sym.proofs.conflicts import Conflicts
from thelma_sym.proofs.degree import DegreeObstruction, ThresholdDegree
from thelma_sym.proofs.least_weights import Branch, Leaf, LeastWeights
from thelma_sym.proofs.networks import Synthesis
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.shortest import ShortestObstruction
from thelma_sym.proofs.sides import Sides
from thelma_sym.proofs.weight_bound import WeightBound

__all__ = [
    "Branch",
    "Certificate",
    "Conflicts",
    "DegreeObstruction",
    "Leaf",
    "LeastWeights",
    "Obstruction",
    "Proof",
    "ShortestObstruction",
    "Sides",
    "Synthesis",
    "ThresholdDegree",
    "WeightBound",
]
