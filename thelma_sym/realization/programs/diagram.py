"""Soon gone."""

from thelma_sym.realization.programs.regular import DiagramProgram

__all__ = ["DiagramProgram"]
