"""Training rules, and the inequalities behind them."""

from thelma_sym.learning.associator import Associator, pattern_associator
from thelma_sym.learning.bounds import littlestone_bound, novikoff_bound
from thelma_sym.learning.dertouzos import dertouzos
from thelma_sym.learning.hebb import hebb
from thelma_sym.learning.history import History, Update
from thelma_sym.learning.perceptron import perceptron
from thelma_sym.learning.run import Run
from thelma_sym.learning.winnow import winnow

__all__ = [
    "Associator",
    "History",
    "Run",
    "Update",
    "dertouzos",
    "hebb",
    "littlestone_bound",
    "novikoff_bound",
    "pattern_associator",
    "perceptron",
    "winnow",
]
