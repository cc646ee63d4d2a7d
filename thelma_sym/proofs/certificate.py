"""A function together with the proof of a verdict about it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from thelma_sym.core.coercion import Function, as_function
from thelma_sym.core.display import Displayed, latex_lines, rebuilding
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.inputs import native
from thelma_sym.core.network import Network
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.obstruction import Obstruction


@dataclass(frozen=True)
class Certificate(Displayed):
    """The claim that ``proof`` settles ``function``: what one saves, so that somebody else can check it.

    >>> Certificate("a & b", ThresholdElement((1, 1), 2)).verify()
    True
    """

    function: Function
    proof: ThresholdElement | Obstruction | Network

    def __post_init__(self) -> None:
        object.__setattr__(self, "function", as_function(self.function))
        object.__setattr__(self, "proof", native(self.proof))
        if not isinstance(self.proof, (ThresholdElement, Obstruction, Network)):
            raise InputError(f"proof must be an element, an obstruction or a network, not {brief(self.proof)}")

    def verify(self) -> bool:
        """Whether the proof is right. A proof about other variables is not."""
        try:
            return self.proof.verify(self.function)
        except InputError:
            return False

    def __repr__(self) -> str:
        summary = f"Certificate of {self.function.arity} variables: {type(self.proof).__name__}"
        return rebuilding(f"Certificate({self.function!r}, {self.proof!r})", summary)

    def _latex(self, printer: Any = None) -> str:
        return latex_lines([self.function._latex(), self.proof._latex()])
