import itertools
import random

from thelma_sym._backend.budget import Budget
from thelma_sym.proofs.clauses import colouring_clauses, is_refutation
from thelma_sym.proofs.conflicts_tree import as_bits, free_sets
from thelma_sym.synthesis.colouring import refutation


def random_groups(rng, size, count):
    return [sorted(rng.sample(range(size), rng.choice((2, 2, 3)))) for _ in range(count)]


def test_lemmas_are_accepted_exactly_for_what_has_no_colouring():
    rng, verdicts = random.Random(0), set()
    for _ in range(60):
        groups = random_groups(rng, 6, 22)
        colourings = itertools.product(range(3), repeat=6)
        has_one = any(all(len({colours[p] for p in group}) > 1 for group in groups) for colours in colourings)
        lemmas = refutation(6, groups, 3, Budget())
        assert (lemmas is None) == has_one
        forged = [[rng.choice((-1, 1)) * rng.randint(0, 18) for _ in range(rng.randint(0, 2))] for _ in range(3)]
        assert is_refutation(colouring_clauses(6, groups, 3), forged if has_one else lemmas) != has_one
        verdicts.add(has_one)
    assert verdicts == {True, False}


def test_a_lemma_must_follow():
    clauses = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
    assert not is_refutation(clauses, [])
    assert not any(is_refutation(clauses[:3], lemmas) for lemmas in ([[0]], [[]], [[1], [-1]], [[7], [-7]]))


def test_the_free_sets_are_the_maximal_sets_without_a_group():
    rng = random.Random(1)
    for count in range(12):
        groups = random_groups(rng, 7, count)
        free = {bits for bits in range(128) if all(as_bits(group) & ~bits for group in groups)}
        maximal = [bits for bits in free if not any(bits != other and bits & other == bits for other in free)]
        assert sorted(free_sets(7, groups)) == sorted(maximal)
