"""Lower bounds that were stored with their points and obstructions alone, without a tree or lemmas."""

from __future__ import annotations

from thelma_sym._backend.budget import Budget
from thelma_sym.core.coercion import FunctionLike
from thelma_sym.proofs.clauses import colouring_clauses, is_refutation
from thelma_sym.proofs.conflicts import DECISIVE, UNLISTED_PAIRWISE_INPUTS, Conflicts, exchanges
from thelma_sym.synthesis.colouring import refutation
from thelma_sym.synthesis.or_search import EXACT_INPUTS
from thelma_sym.synthesis.smallest import synthesize


class BareConflicts(Conflicts):
    """A bound that is not pairwise and lacks its argument. :meth:`verify` searches for one, and has that checked."""

    def verify(self, f: FunctionLike) -> bool:
        if super().verify(f):
            return True
        f = self._restricted(f)
        if not self._has_true_premises(f):
            return False
        if f.arity <= EXACT_INPUTS:
            proof = synthesize(f, self.output).proofs[0]
            return proof.bound >= self.bound and proof.verify(f)
        groups = self._listed_groups()
        if f.arity <= UNLISTED_PAIRWISE_INPUTS:
            for i, masks in enumerate(exchanges(self.points, f.masks[DECISIVE[self.output]])):
                groups |= {(j, i) for j in masks.nonzero()[0].tolist()}
        size, colours = len(self.points), self.bound - 1
        lemmas = refutation(size, sorted(groups), colours, Budget())
        return lemmas is not None and is_refutation(colouring_clauses(size, groups, colours), lemmas)
