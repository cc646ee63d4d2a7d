"""Soon gone."""

from thelma_sym.realization.programs.regular import TableProgram

__all__ = ["TableProgram"]
