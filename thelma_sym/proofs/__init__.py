"""Proofs and their checkers, which use integer arithmetic and no solver."""

from thelma_sym.proofs.certificate import Certificate
from thelma_sym.proofs.obstruction import Obstruction

__all__ = ["Certificate", "Obstruction"]
