"""The system of inequalities that a truth table sets for the weights."""

from thelma_sym.inequality_systems.margins import margin, widest_element
from thelma_sym.inequality_systems.ranges import weight_range
from thelma_sym.inequality_systems.system import (
    Contradiction,
    Inequalities,
    WrongRows,
    contradiction,
    inequalities,
    wrong_rows,
)

__all__ = [
    "Contradiction",
    "Inequalities",
    "WrongRows",
    "contradiction",
    "inequalities",
    "margin",
    "weight_range",
    "widest_element",
    "wrong_rows",
]
