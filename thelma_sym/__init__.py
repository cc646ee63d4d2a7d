"""Exact threshold logic: every verdict comes with a proof that can be checked by hand.

>>> import thelma_sym as ts
>>> print(ts.realize("a & (b | c)"))
2*a + b + c >= 3

The public names are listed in ``__init__.pyi``. A package loads when one of its names is first used.
"""

from pkgutil import iter_modules

import lazy_loader

__version__ = "0.2.0"

_load, _, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = sorted(set(_names) - {module.name for module in iter_modules(__path__)})


def __getattr__(name: str) -> object:
    return globals().setdefault(name, _load(name))


def __dir__() -> list[str]:
    return __all__
