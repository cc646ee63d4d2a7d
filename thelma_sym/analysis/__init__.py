"""What can be read off a function without a search."""

from thelma_sym.analysis.chow import characteristic_vector, chow_parameters
from thelma_sym.analysis.comparison import distinguishing_point, equivalent
from thelma_sym.analysis.decomposition import is_self_dual, self_dual_extension, shannon_split
from thelma_sym.analysis.extremal import maximal_false_points, minimal_true_points, prime_implicants
from thelma_sym.analysis.shift_order import ShiftExtremalPoints, shift_extremal_points
from thelma_sym.analysis.strength import compare_strength, is_regular, strength_order
from thelma_sym.analysis.symmetry import is_symmetric, symmetric_variables
from thelma_sym.analysis.truth_table import KarnaughMap, TruthTable
from thelma_sym.analysis.unateness import essential_variables, influence, is_monotone, is_unate, polarity

__all__ = [
    "KarnaughMap",
    "ShiftExtremalPoints",
    "TruthTable",
    "characteristic_vector",
    "chow_parameters",
    "compare_strength",
    "distinguishing_point",
    "equivalent",
    "essential_variables",
    "influence",
    "is_monotone",
    "is_regular",
    "is_self_dual",
    "is_symmetric",
    "is_unate",
    "maximal_false_points",
    "minimal_true_points",
    "polarity",
    "prime_implicants",
    "self_dual_extension",
    "shannon_split",
    "shift_extremal_points",
    "strength_order",
    "symmetric_variables",
]
