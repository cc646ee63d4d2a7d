"""The long sweeps of the GAP layer: ``python tests/benchmarks/sweep_gap.py [NAME ...]``.

Every answer is evaluated on all rows without the library. Where the definitions fix the weights, and trying every
anchor is quick enough, those are compared too.
"""

import itertools
import random
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

import staircase_oracle as oracle
from oracles import defined, random_weights, truth_vector

from thelma_sym import gap


def structure(element):
    return tuple(gap.StructureOfThresholdElement(element))


def all_threshold_vectors(n, largest):
    """Those with weights up to ``largest``: one of each class, and then its permutations and negations."""
    classes = {}
    for weights in itertools.combinations_with_replacement(range(largest + 1), n):
        for threshold in range(sum(weights) + 2):
            classes.setdefault(truth_vector(weights, threshold), (weights, threshold))
    return {
        truth_vector(signed, threshold + sum(weight for weight in signed if weight < 0))
        for weights, threshold in classes.values()
        for order in set(itertools.permutations(weights))
        for signed in itertools.product(*({weight, -weight} for weight in order))
    }


def check_element(vector):
    """Whether the kernel is a staircase, up to 7 inputs."""
    found = structure(gap.BooleanFunctionBySTE(vector))
    expected = oracle.structure(vector) if len(vector) <= 128 else None
    assert truth_vector(*found) == vector and expected in (None, found), vector
    return expected is not None


def check_networks(vector):
    for method, definition in (
        (gap.BooleanFunctionByNeuralNetwork, oracle.staircase_structures),
        (gap.BooleanFunctionByNeuralNetworkDASG, oracle.dasg_structures),
    ):
        network = method(vector).to_library()
        found = list(map(structure, network.elements))
        rows = zip(*(truth_vector(*each) for each in found))
        assert "".join(map(max if network.output == "or" else min, rows)) == vector, vector
        if len(found) > 1 and len(vector) <= 128:
            assert definition(vector) in (None, found), vector


def five_inputs():
    vectors = all_threshold_vectors(5, 5)
    assert len(vectors) == 94_572
    return f"all {len(vectors):,} threshold functions, of which {sum(map(check_element, vectors)):,} are staircases"


def random_elements():
    rng, sizes = random.Random(1), [n for n in range(6, 17) for _ in range(300 if n <= 10 else 40)]
    for n in sizes:
        weights, threshold = random_weights(rng, n, rng.choice((2, n, n * n, 2**n, 2**70)))
        if rng.random() < 0.5:
            threshold = sum(weight for weight in weights if rng.random() < (0.85 if weight > 0 else 0.15))
        check_element(vector := truth_vector(weights, threshold))
        assert truth_vector(*structure(gap.STESynthesis(vector))) == vector, vector
    return f"{len(sizes):,} threshold functions of 6 to 16 inputs, also by STESynthesis"


def partial_functions():
    totals = [defined(vector).items() for vector in all_threshold_vectors(3, 2)]
    for vector in map("".join, itertools.product("01x", repeat=8)):
        element, wanted = gap.PDBooleanFunctionBySTE(vector), defined(vector).items()
        assert bool(element) == any(wanted <= total for total in totals), vector
        assert not element or wanted <= defined(truth_vector(*structure(element))).items(), vector
    return "all 6,561 partial functions of 3 inputs"


def four_input_networks():
    for digits in itertools.product("01", repeat=16):
        check_networks("".join(digits))
    return "both methods on all 65,536 functions"


def random_networks():
    rng, sizes = random.Random(2), [n for n in range(5, 11) for _ in range(300 if n <= 6 else 40)]
    for n in sizes:
        if rng.random() < 0.6:
            check_networks("".join(rng.choices("01", rng.choice(((1, 1), (1, 1), (1, 5), (5, 1))), k=1 << n)))
        else:
            parts = (truth_vector(*random_weights(rng, n)) for _ in range(2))
            check_networks("".join(map(rng.choice((min, max)), *parts)))
    return f"both methods on {len(sizes):,} functions of 5 to 10 inputs"


if __name__ == "__main__":
    for sweep in (five_inputs, random_elements, partial_functions, four_input_networks, random_networks):
        if sweep.__name__ in sys.argv or len(sys.argv) == 1:
            start = time.process_time()
            print(f"{sweep.__name__}: right on {sweep()} ({time.process_time() - start:.0f} s)", flush=True)
