"""The old name of :mod:`newton`."""

from thelma_sym._backend.lp.newton import CUBED_HINGE, LOGISTIC, SQUARED_HINGE, Loss, Newton

__all__ = ["CUBED_HINGE", "LOGISTIC", "SQUARED_HINGE", "Loss", "Newton"]
