"""Networks of threshold elements for functions that one element cannot realize."""

from thelma_sym.synthesis.conflicts import Conflicts
from thelma_sym.synthesis.result import Synthesis
from thelma_sym.synthesis.smallest import synthesize

__all__ = ["Conflicts", "Synthesis", "synthesize"]
