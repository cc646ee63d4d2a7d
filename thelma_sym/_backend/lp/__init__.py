"""Linear programs, and the only place with a pivot, a step of descent or a call to HiGHS.

Pose a :class:`Program` and give it to a :class:`Solver`. Floating point proposes an answer, and exact arithmetic
confirms it or else finds one by itself.
"""

from thelma_sym._backend.lp.program import Combination, Optimum, Program, Refutation, most_violated
from thelma_sym._backend.lp.solver import Estimate, Solver

__all__ = ["Combination", "Estimate", "Optimum", "Program", "Refutation", "Solver", "most_violated"]
