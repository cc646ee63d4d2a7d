import itertools

import numpy as np
import pytest

from thelma_sym._backend.set_cover import find_cover, smallest_cover
from thelma_sym.proofs.conflicts_tree import as_bits, refutes_cover


def random_sets(seed):
    rng = np.random.default_rng(seed)
    sets = rng.random((12, 14)) < 0.3
    sets[rng.integers(12, size=14), np.arange(14)] = True
    return sets


def fewest(sets):
    choices = (choice for k in range(len(sets)) for choice in itertools.combinations(sets, k + 1))
    return len(next(choice for choice in choices if np.any(choice, axis=0).all()))


@pytest.mark.parametrize("seed", range(15))
def test_the_smallest_cover_and_its_proof(seed):
    sets = random_sets(seed)
    cover, bits = smallest_cover(sets), [as_bits(row.nonzero()[0].tolist()) for row in sets]
    assert sets[cover].any(axis=0).all() and len(cover) == fewest(sets)
    tree = find_cover(sets, len(cover) - 1)
    assert refutes_cover(tree, 2**14 - 1, bits, len(cover) - 1)
    assert not refutes_cover(tree, 2**14 - 1, bits, len(cover))


def test_a_point_in_no_set_has_no_cover():
    assert find_cover(np.array([[True, False]]), 5) == ((0, 0), 1, ())
