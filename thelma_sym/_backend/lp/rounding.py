"""Soon gone."""

from thelma_sym._backend.lp.program import roundings

__all__ = ["roundings"]
