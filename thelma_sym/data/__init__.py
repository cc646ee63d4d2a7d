"""From real-valued data to an exact threshold rule, or to the rows that forbid one."""

from thelma_sym.data.axis import Axis, Cut
from thelma_sym.data.binarization import Binarization, binarize
from thelma_sym.data.grid.box_grid import BoxGrid
from thelma_sym.data.scorecard.card import Scorecard
from thelma_sym.data.scorecard.fitting import fit
from thelma_sym.data.scorecard.forbidden import ForbiddenStructure

__all__ = ["Axis", "Binarization", "BoxGrid", "Cut", "ForbiddenStructure", "Scorecard", "binarize", "fit"]
