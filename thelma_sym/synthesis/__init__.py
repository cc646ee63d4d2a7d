"""Networks of threshold elements for functions that one element cannot realize. Begin with :mod:`.smallest`."""

from thelma_sym.proofs.conflicts import Conflicts
from thelma_sym.proofs.networks import Synthesis
from thelma_sym.synthesis.smallest import synthesize

__all__ = ["Conflicts", "Synthesis", "synthesize"]
