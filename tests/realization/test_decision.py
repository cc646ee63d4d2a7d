import itertools
import random

import pytest
from hypothesis import given
from oracles import cube, fires, is_proof, random_weights, structures, truth_vector, vectors

import thelma_sym as ts
from thelma_sym.realization.programs.choice import pose
from thelma_sym.realization.programs.separation import Separation


def by_program(f):
    """The answer of the linear program, with no look-up."""
    posed = pose(ts.as_function(f))
    return posed.decide() if isinstance(posed, Separation) else posed


def test_every_function_of_four_inputs_gets_a_proof():
    found = 0
    for bits in range(1 << 16):
        f = ts.BooleanFunction.from_int(bits, 4)
        answer = ts.realize(f)
        assert is_proof(answer, f.table)
        found += bool(answer)
    assert found == 1882


def test_every_partial_function_of_three_inputs_gets_a_proof():
    found = 0
    for vector in map("".join, itertools.product("01x", repeat=8)):
        f = ts.PartialFunction.from_table(vector)
        answer = ts.realize(f)
        assert is_proof(answer, vector) and answer.verify(f)
        found += bool(answer)
    assert found == 5249


@given(structures(high=11))
def test_threshold_functions_get_small_integer_weights(structure):
    vector = truth_vector(*structure)
    f = ts.BooleanFunction.from_table(vector)
    for element in (ts.realize(f), by_program(f)):
        assert truth_vector(element.weights, element.threshold) == vector
        assert all(type(weight) is int for weight in element.weights)
        assert [weight != 0 for weight in element.weights] == [ts.influence(f, v) > 0 for v in f.names]
        assert sum(map(abs, element.weights)) <= 2 * sum(map(abs, structure[0]))


@given(vectors(0, 7, "01x"))
def test_any_vector_gets_a_proof(vector):
    assert is_proof(ts.realize(list(vector)), vector)


@pytest.mark.parametrize("n", [6, 8, 10, 12])
def test_regular_functions_get_a_proof(n):
    rng, refuted = random.Random(n), 0
    for _ in range(40):
        signs, order = [rng.choice((-1, 1)) for _ in range(n)], rng.sample(range(n), n)
        parts = []
        for _ in range(2):
            sizes = sorted(rng.randint(1, 2 ** rng.randint(1, 6)) for _ in range(n))
            weights = [sign * sizes[place] for sign, place in zip(signs, order)]
            parts.append(truth_vector(weights, sum(weights) // 2))
        vector = "".join(map(min, *parts))
        answer = by_program(vector)
        assert is_proof(answer, vector) and bool(answer) == ts.is_threshold(vector)
        refuted += not answer
    assert refuted or n == 6


def test_a_regular_function_with_an_obstruction_of_two():
    f = ts.BooleanFunction.from_expr("x1 & x2 | (x1 + x2 + x3 + x4 + x5 + x6 >= 4)")
    assert ts.is_regular(f)
    assert ts.realize(f).size == 2 and is_proof(ts.realize(f), f.table)


def test_a_function_whose_shortest_obstruction_has_three_points():
    extra = {(1, 0, 0, 0, 0, 1, 0, 0, 1), (0, 1, 0, 0, 1, 0, 0, 1, 0), (0, 0, 1, 1, 0, 0, 1, 0, 0)}
    weights = (14, 18, 24, 26, 27, 30, 31, 36, 37)
    vector = "".join(str(int(fires(weights, 82, point) or point in extra)) for point in cube(9))
    answer = ts.realize(vector)
    assert is_proof(answer, vector) and answer.size == 3


@pytest.mark.parametrize(("n", "count"), [(12, 40), (30, 600), (60, 1500), (400, 30)])
@pytest.mark.parametrize("noise", [0, 0.2])
def test_listed_points(n, count, noise):
    rng = random.Random(n)
    structure = random_weights(rng, n, 20)
    points = {tuple(rng.getrandbits(1) for _ in range(n)) for _ in range(count)}
    values = {point: fires(*structure, point) ^ (rng.random() < noise) for point in sorted(points)}
    f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
    answer = ts.realize(f)
    assert is_proof(answer, values) and answer.verify(f) and (answer or noise)


@pytest.mark.parametrize("spoiled", [False, True])
def test_a_dense_partial_table(spoiled):
    rng = random.Random(5)
    vector = list(truth_vector(*random_weights(rng, 18, 9)))
    for row in rng.sample(range(len(vector)), 5000):
        vector[row] = "01"[row % 2] if spoiled else "x"
    vector[0] = "x"
    f = ts.PartialFunction.from_table(vector)
    answer = ts.realize(f)
    assert answer.verify(f) and bool(answer) != spoiled


def test_a_program_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("thelma_sym.realization.programs.partial._MAX_ENTRIES", 5)
    with pytest.raises(ts.LimitExceeded, match="take at most 2 of the points"):
        ts.realize("011x")


def test_a_long_chain_that_ends_in_an_exclusive_or():
    text = "a ^ b"
    for i in range(300):
        text = f"x{i} {'|' if i % 2 else '&'} ({text})"
    trade = ts.realize(f := ts.as_function(text))
    assert trade.size == 2 and trade.verify(f)


def test_a_decision_list_that_reuses_its_variables():
    rng, text = random.Random(1), "0"
    for _ in range(400):
        text = f"ITE(x{rng.randrange(400)} & ~x{rng.randrange(400)}, {rng.randint(0, 1)}, {text})"
    trade = ts.realize(f := ts.as_function(text))
    assert trade.size == 2 and trade.verify(f)


def test_a_veto_beside_two_large_sums_of_which_one_implies_the_other():
    rng = random.Random(2)
    votes = [rng.randint(1, 10**6) for _ in range(60)]
    shares = [size + rng.randint(0, 3000) for size in votes]
    first, second = (" + ".join(f"{size}*x{i}" for i, size in enumerate(sizes)) for sizes in (votes, shares))
    f = ts.as_function(f"chair & ({first} > {sum(votes) // 2}) & ({second} > {sum(shares) // 3})")
    element = ts.realize(f)
    assert element.verify(f) and list(element.weights[1:]) == votes
    assert not ts.ThresholdElement(element.weights, element.threshold + 10**5, f.names).verify(f)


@pytest.mark.filterwarnings("error")
def test_points_whose_rows_add_up_to_zero():
    """Parity with products of two inputs as further columns gives least squares no direction to start in."""
    points = [[*p, *(p[i] & p[j] for i in range(7) for j in range(i))] for p in cube(7)]
    f = ts.PartialFunction.from_points(*([p for p in points if sum(p[:7]) % 2 == value] for value in (1, 0)))
    assert not (no := ts.realize(f)) and no.verify(f)
