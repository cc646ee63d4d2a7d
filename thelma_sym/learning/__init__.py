"""The classical training rules, in exact arithmetic, and their mistake bounds."""

from thelma_sym.learning.associator import Associator, pattern_associator
from thelma_sym.learning.dertouzos_iteration import dertouzos
from thelma_sym.learning.hebb_rule import hebb, unsupervised_hebb
from thelma_sym.learning.history import History, Update
from thelma_sym.learning.perceptron_rule import novikoff_bound, perceptron
from thelma_sym.learning.real_points import RealObstruction, weighted_sum
from thelma_sym.learning.training import Run
from thelma_sym.learning.winnow_rule import littlestone_bound, winnow

__all__ = [
    "Associator",
    "History",
    "RealObstruction",
    "Run",
    "Update",
    "dertouzos",
    "hebb",
    "littlestone_bound",
    "novikoff_bound",
    "pattern_associator",
    "perceptron",
    "unsupervised_hebb",
    "weighted_sum",
    "winnow",
]
