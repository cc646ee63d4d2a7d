"""Exact threshold logic: every verdict comes with a proof that can be checked by hand.

>>> import thelma_sym as ts
>>> print(ts.realize("a & (b | c)"))
2*a + b + c >= 3

The public names are those in the ``__all__`` of each package. A package loads when one of them is first used.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from thelma_sym.errors import InputError, LimitExceeded

__version__ = "0.1.0"
_PACKAGES = (
    "core",
    "proofs",
    "analysis",
    "realization",
    "realization.weights",
    "realization.degree",
    "realization.asummability",
    "tolerance",
    "fields",
    "inequality_systems",
    "learning",
    "census",
    "synthesis",
    "synthesis.classical",
    "voting",
    "data",
    "formats",
)

if TYPE_CHECKING:
    from thelma_sym.analysis import *
    from thelma_sym.census import *
    from thelma_sym.core import *
    from thelma_sym.data import *
    from thelma_sym.fields import *
    from thelma_sym.formats import *
    from thelma_sym.inequality_systems import *
    from thelma_sym.learning import *
    from thelma_sym.proofs import *
    from thelma_sym.realization import *
    from thelma_sym.realization.asummability import *
    from thelma_sym.realization.degree import *
    from thelma_sym.realization.weights import *
    from thelma_sym.synthesis import *
    from thelma_sym.synthesis.classical import *
    from thelma_sym.tolerance import *
    from thelma_sym.voting import *
else:

    def __dir__():
        names = [name for package in _PACKAGES for name in _import_module(f"{__name__}.{package}").__all__]
        return sorted([InputError.__name__, LimitExceeded.__name__, *names])

    def __getattr__(name):
        if name == "__all__":
            return __dir__()
        if name in (*_PACKAGES, "gap", "plot"):
            return _import_module(f"{__name__}.{name}")
        for package in () if name.startswith("_") else _PACKAGES:
            module = _import_module(f"{__name__}.{package}")
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
