"""A network together with the proofs of how few hidden elements any network of its kind can have."""

from __future__ import annotations

from dataclasses import dataclass

from thelma_sym._backend.arguments import checked_choice
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.display import MAX_REPR, counted
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.network import Network
from thelma_sym.core.proof import Proof
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.conflicts import Conflicts
from thelma_sym.proofs.least_weights import in_words

#: The choices of output, each with the words for it. None is the better of OR and AND.
OUTPUTS = {"or": "OR", "and": "AND", "threshold": "a threshold element", None: "OR or AND"}
#: The highest bound under OR and AND that also holds with a threshold element on top. A threshold function of two
#: hidden elements is an OR or an AND of them or their negations, but one of three need not be.
MAX_THRESHOLD_BOUND = 3


def gates_of(output: str | None) -> tuple[str, ...]:
    """The gates whose lower bounds give the bound for this choice of output."""
    return (output,) if output in ("or", "and") else ("or", "and")


@dataclass(frozen=True, repr=False)
class Synthesis(Proof):
    """A network, and the proofs of how few hidden elements any network with the requested ``output`` can have.

    >>> from thelma_sym import synthesize
    >>> s = synthesize("a & b | c & d")
    >>> len(s.network.elements), s.lower_bound, s.is_optimal, s.verify("a & b | c & d")
    (2, 2, True, True)
    """

    network: Network
    #: One for the requested gate, and else one for OR and one for AND.
    proofs: tuple[Conflicts, ...]
    #: What was requested: "or", "and", "threshold", or None for the better of OR and AND.
    output: str | None = None

    def __post_init__(self) -> None:
        gates = gates_of(output := checked_choice(self.output, OUTPUTS, "output"))
        if not isinstance(self.network, Network):
            raise InputError(f"network must be a Network, not {brief(self.network)}")
        proofs = tuple(self.proofs) if isinstance(self.proofs, (tuple, list)) else ()
        if tuple(isinstance(proof, Conflicts) and proof.output for proof in proofs) != gates:
            raise InputError(f"proofs must list the Conflicts for {' and for '.join(map(repr, gates))}")
        if output != "threshold" and self.network.output not in gates:
            raise InputError(f"the network must be under {' or '.join(map(repr, gates))}")
        vars(self).update(proofs=proofs, output=output, names=self.network.names)

    @property
    def lower_bound(self) -> int:
        """No network with the requested output has fewer hidden elements."""
        bound = min(proof.bound for proof in self.proofs)
        return min(bound, MAX_THRESHOLD_BOUND) if self.output == "threshold" else bound

    @property
    def is_optimal(self) -> bool:
        """Whether the network meets the bound. If not, it may still be the smallest."""
        return len(self.network.elements) == self.lower_bound

    @property
    def statement(self) -> str:
        number = in_words((self.lower_bound, len(self.network.elements)))
        return f"the least number of hidden elements under {OUTPUTS[self.output]} is {number}"

    @property
    def function(self) -> BooleanFunction:
        """The function that the network computes."""
        return self.network.function

    def verify(self, f: FunctionLike) -> bool:
        """Whether the network agrees with ``f`` wherever that is defined, and the proofs of the bound hold."""
        return self._holds_for(as_function(f))

    def _holds_for(self, f: Function) -> bool:
        return self.network.verify(f) and all(proof.verify(f) for proof in self.proofs)

    def _verdict(self) -> str:
        gate = self.network.output if isinstance(self.network.output, str) else "threshold"
        found = f"{counted(len(self.network.elements), 'hidden element')} under {OUTPUTS[gate]}"
        if self.is_optimal:
            return f"{found}, the fewest possible"
        return f"{found}, and at least {self.lower_bound} are needed under {OUTPUTS[self.output]}"

    def __str__(self) -> str:
        return f"{self._verdict()}\n{self.network}"

    def __repr__(self) -> str:
        parts = [repr(part) for part in (self.network, *self.proofs)]
        text = f"Synthesis({parts[0]}, [{', '.join(parts[1:])}]{f', {self.output!r}' * bool(self.output)})"
        is_whole = len(text) < MAX_REPR and not any(part.startswith("<") for part in parts)
        return text if is_whole else f"<Synthesis: {self._verdict()}>"

    def _latex(self, printer: object = None) -> str:
        return rf"\begin{{array}}{{l}} \text{{{self._verdict()}}} \\ {self.network._latex()} \end{{array}}"
