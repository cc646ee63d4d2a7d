"""From real-valued data to an exact threshold rule, or to the rows that forbid one; and the reasons for a decision."""

from thelma_sym.data.axis import Axis, Cut
from thelma_sym.data.binarization import Binarization, Box, binarize
from thelma_sym.data.cells import Notation
from thelma_sym.data.explanation import Explanation, counterfactual, sufficient_reason
from thelma_sym.data.grid.box_grid import BoxGrid, GridWeights, Step
from thelma_sym.data.scorecard.card import CardCertificate, Scorecard
from thelma_sym.data.scorecard.fitting import fit
from thelma_sym.data.scorecard.forbidden import ForbiddenStructure, WeightedRow

__all__ = [
    "Axis",
    "Binarization",
    "Box",
    "BoxGrid",
    "CardCertificate",
    "Cut",
    "Explanation",
    "ForbiddenStructure",
    "GridWeights",
    "Notation",
    "Scorecard",
    "Step",
    "WeightedRow",
    "binarize",
    "counterfactual",
    "fit",
    "sufficient_reason",
]
