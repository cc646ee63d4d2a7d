"""The values: functions, elements, networks and obstructions. They verify, and import no solver."""

from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import VariableDict
from thelma_sym.core.network import Network
from thelma_sym.core.partial import PartialFunction

__all__ = [
    "BooleanFunction",
    "Function",
    "FunctionLike",
    "Network",
    "PartialFunction",
    "ThresholdElement",
    "VariableDict",
    "as_function",
]
