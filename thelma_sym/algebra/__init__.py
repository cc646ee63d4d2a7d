"""Threshold logic for computer algebra: weights with parameters, the cone of all weights, and real polynomials."""

from thelma_sym.algebra.parameters import cases, conditions
from thelma_sym.algebra.weight_cones import WeightCone, weight_cone
from thelma_sym.analysis.fourier import Spectrum, fourier, noise_stability

__all__ = ["Spectrum", "WeightCone", "cases", "conditions", "fourier", "noise_stability", "weight_cone"]
