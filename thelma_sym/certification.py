"""Certificates: which search answers which claim, and what is left of its proof if it passes a limit."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction

from thelma_sym._backend.arguments import checked_choice, checked_effort, checked_seed
from thelma_sym._backend.numbers import natural
from thelma_sym.analysis.symmetry import symmetry_classes
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.proof import Proof
from thelma_sym.errors import InputError, LimitExceeded
from thelma_sym.proofs.certificate import CLAIMS, Certificate, Claim
from thelma_sym.proofs.least_weights import OBJECTIVES, Objective
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.proofs.shortest import ShortestObstruction
from thelma_sym.realization.asummability import TradeSearch
from thelma_sym.realization.decision import realize
from thelma_sym.realization.degree import DegreeSearch
from thelma_sym.realization.weights.search import BUDGET, WeightSearch
from thelma_sym.realization.weights.trees import least_weights

__all__ = ["certify"]


def certify(
    f: FunctionLike,
    claim: Claim = "threshold",
    objective: Objective = "sum",
    *,
    symmetric: bool = False,
    budget: int = BUDGET,
    effort: float = 1,
    seed: int = 0,
    progress: bool = True,
) -> Certificate:
    """The answer to a claim about f, with a proof that can be checked without trusting any search.

    ``claim`` asks whether f is ``"threshold"``; or for its ``"minimal"`` integer weights, its threshold ``"degree"``,
    its ``"shortest"`` obstruction, or the fewest hidden elements under ``"or"`` or ``"and"``. If a search passes its
    limit, the statement gives the bounds that are proved.

    ``objective``, ``symmetric`` and ``budget`` are those of :func:`minimal_element`. ``effort`` multiplies that budget,
    and with ``seed`` it is passed to :func:`synthesize`.

    >>> certificate = certify(ThresholdElement((29, 25, 19, 15, 12, 8, 3, 3), 53), "minimal")
    >>> certificate.statement, certificate.verify()
    ('over integer weights, the least sum of |w| is 59', True)
    >>> certify("a ^ b ^ c", "degree").statement
    'the threshold degree is 3'
    """
    f, claim = as_function(f), checked_choice(claim, CLAIMS, "claim")
    effort, seed, budget = checked_effort(effort), checked_seed(seed), natural(budget, "budget")
    if claim != "minimal" and (
        checked_choice(objective, OBJECTIVES, "objective") != "sum" or symmetric or budget != BUDGET
    ):
        raise InputError(f"objective, symmetric and budget belong to the claim 'minimal', and not to {claim!r}")
    proof: Proof
    if claim == "threshold":
        proof = realize(f)
    elif claim == "minimal":
        units = budget if effort == 1 else round(budget * Fraction(effort))
        proof = least_weights(WeightSearch(f, objective, symmetric, units, progress, keeps_tree=True))
    elif claim == "degree":
        proof = DegreeSearch(f, progress).run()
    elif claim == "shortest":
        proof = _shortest(f)
    else:
        from thelma_sym.synthesis import synthesize

        proof = synthesize(f, claim, effort=effort, seed=seed, progress=progress)
    return Certificate(f, proof, claim=claim)


def _shortest(f: Function) -> ShortestObstruction | ThresholdElement:
    """The shortest obstruction that the search finds, with the highest lower bound that the checker confirms."""
    if not isinstance(found := realize(f), Obstruction):
        return found
    if found.size == 2:
        return ShortestObstruction(found, (2, 2))
    search = TradeSearch(f)
    with suppress(LimitExceeded):
        found = search.shortened(found, found.size - 1)
    # The checker is plainer than the search, and may not be able to follow it all the way.
    for lower in range(search.lower_bound, 2, -1):
        with suppress(LimitExceeded):
            classes = symmetry_classes(f) if isinstance(f, BooleanFunction) else []
            symmetric = [[f.names[i] for i in group] for group in classes]
            if (proof := ShortestObstruction(found, (lower, found.size), search.weights, symmetric)).verify(f):
                return proof
    return ShortestObstruction(found, (2, found.size))
