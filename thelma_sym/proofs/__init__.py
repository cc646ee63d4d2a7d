"""Proofs and their checkers, which use integer arithmetic, and no solver and no search."""

from thelma_sym.proofs.certificate import Certificate
from thelma_sym.proofs.degree import DegreeObstruction, ThresholdDegree
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.weight_bound import WeightBound

__all__ = ["Certificate", "DegreeObstruction", "Obstruction", "ThresholdDegree", "WeightBound"]
