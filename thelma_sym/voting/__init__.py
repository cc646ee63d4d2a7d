"""Voting rules and the power of their voters."""

from thelma_sym.voting.power import banzhaf, shapley_shubik

__all__ = ["banzhaf", "shapley_shubik"]
