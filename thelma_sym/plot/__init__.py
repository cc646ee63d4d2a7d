"""Pictures, on matplotlib. Each function draws on the Axes ``ax``, or on a new figure, and returns that Axes."""

try:
    import matplotlib  # noqa: F401
except ImportError as error:
    raise ImportError('thelma_sym.plot needs matplotlib; install it with: pip install "thelma-sym[plot]"') from error

from thelma_sym.plot.cubes import cube
from thelma_sym.plot.grids import grid
from thelma_sym.plot.networks import network
from thelma_sym.plot.runs import training
from thelma_sym.plot.voters import power

__all__ = ["cube", "grid", "network", "power", "training"]
