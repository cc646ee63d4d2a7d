"""From real-valued data to an exact threshold rule, or to the rows that forbid one."""

from thelma_sym.data.axis import Axis, Cut
from thelma_sym.data.binarization import Binarization, binarize
from thelma_sym.data.fitting import fit
from thelma_sym.data.forbidden import ForbiddenStructure
from thelma_sym.data.grid import BoxGrid
from thelma_sym.data.scorecard import Scorecard

__all__ = ["Axis", "Binarization", "BoxGrid", "Cut", "ForbiddenStructure", "Scorecard", "binarize", "fit"]
