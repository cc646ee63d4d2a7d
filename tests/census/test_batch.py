import random
import tracemalloc

import numpy as np
import pytest
from oracles import is_proof, random_weights, truth_vector

import thelma_sym as ts


def packed(vectors):
    return np.array([[int(v[i : i + 64][::-1], 2) for i in range(0, len(v), 64)] for v in vectors], np.uint64)


@pytest.mark.parametrize("n", range(9))
def test_each_verdict_has_a_proof(n):
    rng, vectors = random.Random(n), ["0" * (1 << n), "1" * (1 << n)]
    for _ in range(40):
        weights, threshold = random_weights(rng, n)
        vector, row = truth_vector(weights, threshold), rng.randrange(1 << n)
        other = truth_vector([w + rng.randint(-n, n) for w in weights], threshold)
        vectors += [vector, "".join(map(min, vector, other)), vector[:row] + "10"[int(vector[row])] + vector[row + 1 :]]
    answers = [ts.realize(list(vector)) for vector in vectors]
    assert all(map(is_proof, answers, vectors))
    words = packed(vectors)
    for form in (words, np.asfortranarray(words), words.astype(">u8"), words.view(np.int64), words.tolist()):
        assert ts.is_threshold_many(form, n).tolist() == list(map(bool, answers))


def test_all_tables_of_four_inputs():
    found = np.flatnonzero(ts.is_threshold_many(np.arange(1 << 16, dtype=np.uint16), 4))
    assert found.tolist() == sorted(e.function.bits for e in ts.threshold_functions(4))


def test_memory_is_bounded():
    words = np.broadcast_to(np.uint64(0xFFFF8000), 5_000_000)
    assert ts.is_threshold_many(words[:9], 5).all()
    tracemalloc.start()
    answers = ts.is_threshold_many(words, 5, progress=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert answers.all() and peak < answers.nbytes + 5_000_000


def test_lists_keep_every_bit():
    assert ts.is_threshold_many([2**64 - 1, 2**63 + 1, 1], 6).tolist() == [True, False, True]
    assert ts.is_threshold_many(range(5, 8), 2).tolist() == [True, False, True]
    assert ts.is_threshold_many([], 8).shape == (0,)


@pytest.mark.parametrize(
    ("words", "n", "message"),
    [
        ([16], 2, "holds 16"),
        (np.array([1 << 32]), 5, "check n"),
        (np.array([-1], np.int8), 5, "holds -1"),
        ([-1], 6, "integers from 0"),
        ([1 << 64], 6, "integers from 0"),
        ([1.5], 3, "integers from 0"),
        ([[1, 2], [3]], 7, "integers from 0"),
        ("0110", 2, "integers from 0"),
        (np.zeros(4), 3, "not of float64"),
        (np.zeros((4, 2), np.uint32), 7, "not of uint32"),
        (np.zeros(4, np.uint64), 8, r"need \(count, 4\)"),
        (np.zeros((4, 2), np.uint64), 6, r"need \(count,\)"),
        (7, 3, "shape"),
    ],
)
def test_bad_words(words, n, message):
    with pytest.raises(ts.InputError, match=message):
        ts.is_threshold_many(words, n)


def test_nine_inputs_are_refused():
    with pytest.raises(ts.LimitExceeded):
        ts.is_threshold_many(np.zeros((1, 8), np.uint64), 9)
