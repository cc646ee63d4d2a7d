"""A function together with the proof of a claim about it."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.numbers import written
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import Function, as_function
from thelma_sym.core.display import MAX_TEXT, Displayed, latex_lines, latex_text, one_line, rebuilding, shortened
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.inputs import native
from thelma_sym.core.partial import PartialFunction
from thelma_sym.core.proof import Proof
from thelma_sym.errors import InputError, brief
from thelma_sym.proofs.degree import DegreeObstruction, ThresholdDegree
from thelma_sym.proofs.least_weights import LeastWeights
from thelma_sym.proofs.networks import Synthesis
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.shortest import ShortestObstruction

Claim: TypeAlias = Literal["threshold", "minimal", "degree", "shortest", "or", "and"]
CLAIMS: tuple[Claim, ...] = get_args(Claim)

#: The proofs that answer each claim.
_ANSWERS: dict[Claim, tuple[type, ...]] = {
    "threshold": (ThresholdElement, Obstruction),
    "minimal": (LeastWeights, Obstruction),
    "degree": (ThresholdDegree, DegreeObstruction),
    "shortest": (ShortestObstruction, ThresholdElement),
    "or": (Synthesis,),
    "and": (Synthesis,),
}
#: The characters in a line of a page.
_LINE_WIDTH = 90


@dataclass(frozen=True)
class Certificate(Displayed):
    """A function with a proof about it: what one saves, so that somebody else can check it.

    :func:`certify` makes one, and records the ``claim`` that it answers. It is then falsy if it says "not threshold".

    >>> certificate = Certificate("a & b", ThresholdElement((1, 1), 2), claim="threshold")
    >>> certificate.statement, certificate.verify()
    ('the function is threshold, as x1 + x2 >= 2 realizes it', True)
    """

    function: Function
    proof: Proof
    claim: Claim | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        vars(self).update(function=as_function(self.function), proof=native(self.proof))
        if self.claim is not None:
            vars(self).update(claim=checked_choice(self.claim, CLAIMS, "claim"))
        kind = type(self.proof)  # a test of the instance would compute its statement
        if not hasattr(kind, "statement") or not hasattr(kind, "verify") or issubclass(kind, Certificate):
            raise InputError(f"proof must be an element, an obstruction or another proof, not {brief(self.proof)}")

    @property
    def statement(self) -> str:
        """What :meth:`verify` checks, in plain words, with its number and all its conditions."""
        proof, statement = self.proof, self.proof.statement
        if self.claim is None:
            return statement + self._naming_note()
        if isinstance(proof, ThresholdElement):
            element = text if len(text := str(proof)) <= MAX_TEXT else f"an element of {proof.arity} inputs"
            statement = f"the function is threshold, as {element} realizes it"
        elif isinstance(proof, Obstruction):
            k = written(proof.size)
            statement = f"the function is not threshold, as {k} true points and {k} false points have the same sum"
        statement += self._naming_note()
        is_partial = isinstance(self.function, PartialFunction)
        return f"{statement} (only the points where the function is defined count)" if is_partial else statement

    def _naming_note(self) -> str:
        """What the proof's names mean, if inputs match by position and the function uses one of them differently."""
        if not isinstance(self.proof, ThresholdElement | LeastWeights):
            return ""
        own, other = self.proof.names, self.function.names
        reinterpreted = {name for name, meant in zip(own, naming.matched(own, other)) if name != meant}
        if reinterpreted.isdisjoint(other):
            return ""
        return f" (here {naming.ranges(own)} stand for the function's {naming.ranges(other)}, in that order)"

    @property
    def witness(self) -> Proof:
        """The element, obstruction, polynomial or network of the claim, without the proof that none is better."""
        if isinstance(self.proof, LeastWeights | ShortestObstruction):
            return self.proof.witness
        return self.proof.network if isinstance(self.proof, Synthesis) else self.proof

    def verify(self) -> bool:
        """Whether the proof is right, and answers the claim. A proof about other variables is not."""
        if self.claim is not None and not isinstance(self.proof, _ANSWERS[self.claim]):
            return False
        if isinstance(self.proof, Synthesis) and self.claim not in (None, self.proof.output):
            return False
        try:
            return self.proof.verify(self.function)
        except InputError:
            return False

    def __bool__(self) -> bool:
        return self.claim is None or not isinstance(self.witness, Obstruction)

    def __repr__(self) -> str:
        claim = "" if self.claim is None else f", claim={self.claim!r}"
        summary = f"Certificate of {self.function.arity} variables: {type(self.proof).__name__}"
        return rebuilding(f"Certificate({self.function!r}, {self.proof!r}{claim})", summary)

    def __str__(self) -> str:
        if self.claim is None:
            return repr(self)
        proof = self.proof.argument() if isinstance(self.proof, ThresholdDegree) else self.proof
        return f"Claim: {one_line(self.statement)}.\n{proof}"

    def _latex(self, printer: object = None) -> str:
        claim = [] if self.claim is None else textwrap.wrap(f"Claim: {self.statement}.", _LINE_WIDTH)
        lines = [self.function._latex(), *map(latex_text, shortened(claim, "…", 8)), self.proof._latex()]
        if isinstance(self.proof, ThresholdDegree) and self.proof.obstruction is not None:
            lines.append(self.proof.obstruction._latex())
        return latex_lines(lines)
