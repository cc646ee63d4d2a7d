"""Training rules, and the inequalities behind them."""

from thelma_sym.learning.associator import Associator, pattern_associator
from thelma_sym.learning.bounds import littlestone_bound, novikoff_bound
from thelma_sym.learning.contradiction import Contradiction, contradiction
from thelma_sym.learning.dertouzos import dertouzos
from thelma_sym.learning.hebb import hebb
from thelma_sym.learning.history import History, Update
from thelma_sym.learning.margins import margin, widest_element
from thelma_sym.learning.perceptron import perceptron
from thelma_sym.learning.ranges import weight_range
from thelma_sym.learning.run import Run
from thelma_sym.learning.system import Inequalities, inequalities
from thelma_sym.learning.violations import WrongRows, wrong_rows
from thelma_sym.learning.winnow import winnow

__all__ = [
    "Associator",
    "Contradiction",
    "History",
    "Inequalities",
    "Run",
    "Update",
    "WrongRows",
    "contradiction",
    "dertouzos",
    "hebb",
    "inequalities",
    "littlestone_bound",
    "margin",
    "novikoff_bound",
    "pattern_associator",
    "perceptron",
    "weight_range",
    "widest_element",
    "winnow",
    "wrong_rows",
]
