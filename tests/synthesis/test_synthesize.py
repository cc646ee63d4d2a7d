import itertools
import random
import threading
from functools import cache

import numpy as np
import pytest
from all_threshold import by_integer_program, positive_tables
from hypothesis import given, settings
from oracles import cube, defined, fires, truth_vector, vectors
from rules import CANADA, SECURITY_COUNCIL, total

import thelma_sym as ts
from thelma_sym._backend.budget import Budget
from thelma_sym.synthesis import or_search, smallest
from thelma_sym.synthesis.covering import Covering
from thelma_sym.synthesis.problem import problem_of, single_literals


def size(found):
    return len(found.network.elements)


def computes(network, values):
    """Whether the network is right on a mapping from points to values, by plain arithmetic."""
    top = network.output_element
    hidden = [(e.weights, e.threshold) for e in network.elements]
    return all(
        fires(top.weights, top.threshold, [fires(*e, point) for e in hidden]) == value
        for point, value in values.items()
    )


@cache
def all_threshold(n):
    """The true rows of every threshold function of up to 4 inputs."""
    weights = np.array(list(itertools.product(range(-3, 4), repeat=n)))
    sums = weights @ np.array(cube(n)).T
    return {rows for level in range(-12, 14) for rows in ((sums >= level) @ (1 << np.arange(1 << n))).tolist()}


def fewest(vector, gate):
    """The optimum, by a breadth-first search over unions of threshold sets."""
    needed, barred = (sum(1 << r for r, v in enumerate(vector) if v == c) for c in ("10" if gate == "or" else "01"))
    sets = {rows & needed for rows in all_threshold(len(vector).bit_length() - 1) if not rows & barred}
    reached, k = {0}, 0
    while needed not in reached:
        reached, k = {one | other for one in reached for other in sets}, k + 1
    return k


def symmetric(levels):
    return "".join(levels[sum(point)] for point in cube(len(levels) - 1))


def random_function(n, seed):
    return ts.BooleanFunction.from_int(random.Random(seed).getrandbits(1 << n), n)


def planted(n, k, seed):
    rng = random.Random(seed)
    rows = [[rng.randint(-20, 20) for _ in range(n)] for _ in range(k)]
    return ts.Network([(w, sum(w) // 2 + int(sum(x * x for x in w) ** 0.5 / 2)) for w in rows])


@given(vectors(1, 4) | vectors(3, 4, "0011-") | vectors(4, 4))
def test_small_functions_get_the_optimum_of_a_brute_force_search(vector):
    optima = {gate: fewest(vector, gate) for gate in ("or", "and")}
    for output, optimum in (*optima.items(), (None, min(optima.values()))):
        found = ts.synthesize(vector, output)
        assert size(found) == found.lower_bound == optimum
        assert output in (None, found.network.output)
        assert computes(found.network, defined(vector)) and found.verify(vector)


@settings(max_examples=12)
@given(vectors(5, 6, "00011100-"))
def test_the_search_agrees_with_the_list_of_all_threshold_functions(vector):
    found = ts.synthesize(vector, effort=0)
    assert found.is_optimal and computes(found.network, defined(vector)) and found.verify(vector)
    assert size(found) < 2 or size(found) == by_integer_program(vector)


def test_the_list_has_the_published_number_of_positive_functions():
    listed = positive_tables()
    assert len(listed) + 1 == 244158
    assert int(truth_vector([2, 9, 3, 7, 5, 4], 14)[::-1], 2) in listed


def test_a_band_of_six_inputs_is_settled_though_its_groups_have_three_points():
    found = ts.synthesize(vector := symmetric("0011100"), "or")
    assert (size(found), found.lower_bound) == (6, 6) and found.verify(vector)


def test_a_function_with_few_conflicting_pairs_is_still_settled():
    found = ts.synthesize(vector := symmetric("0101100"), "or")
    assert (size(found), found.lower_bound) == (15, 15)
    assert found.verify(vector) and not found.proofs[0].is_pairwise


@pytest.mark.parametrize(
    ("f", "output", "optimum"),
    [
        (symmetric("0001111000"), None, 2),
        (symmetric("010101"), None, 16),
        (symmetric("01010101"), "and", 64),
        (CANADA, "and", 2),
        (ts.as_function(CANADA).table, "and", 2),
        (SECURITY_COUNCIL, "and", 1),
        ("a & b | c & d | e & f | g & h", "or", 4),
        ("a & b | c & d | e & f | g & h", "and", 8),
    ],
    ids=lambda value: str(value)[:20],
)
def test_known_optima(f, output, optimum):
    found = ts.synthesize(f, output)
    assert size(found) == found.lower_bound == optimum and found.verify(f)


def test_a_network_hidden_in_a_table_is_recovered():
    f = ts.BooleanFunction.from_table(planted(10, 3, seed=1).function.table)
    found = ts.synthesize(f)
    assert size(found) == found.lower_bound == 3 and found.verify(f)


def test_a_network_hidden_in_wide_listed_points_is_recovered():
    matrix = np.random.default_rng(0).integers(2, size=(600, 24))
    values = planted(24, 2, seed=2).fires(matrix)
    f = ts.PartialFunction.from_points(matrix[values], matrix[~values])
    found = ts.synthesize(f, "or")
    assert size(found) == found.lower_bound == 2 and found.verify(f)
    assert computes(found.network, dict(zip(map(tuple, matrix.tolist()), values)))


def test_listed_points_whose_columns_repeat_get_their_optimum():
    rows = {point: (*point, *point[:1] * 40) for point in cube(3)}
    f = ts.PartialFunction.from_points(*([rows[p] for p in rows if sum(p) % 2 == value] for value in (1, 0)))
    found = ts.synthesize(f)
    assert size(found) == found.lower_bound == 4 and found.verify(f)


def test_a_random_function_beats_the_classical_methods_with_small_weights():
    f = random_function(8, seed=3)
    found = ts.synthesize(f, effort=0.1)
    assert found.lower_bound <= size(found) <= 24 < len(ts.dasg_network(f).elements)
    assert max(abs(w) for e in found.network.elements for w in e.weights) <= 16
    assert computes(found.network, defined(f.table)) and found.verify(f)


def test_the_default_is_the_better_of_the_gates_even_when_the_work_runs_out():
    f = random_function(8, seed=4)
    sizes = [size(ts.synthesize(f, output, effort=0.01)) for output in ("or", "and", None)]
    assert sizes[2] == min(sizes[:2])


@pytest.mark.parametrize("output", ["or", "and"])
def test_the_constructions_for_large_tables_are_right(output, monkeypatch):
    monkeypatch.setattr(or_search, "_BLOCK_INPUTS", 8)
    f = ts.BooleanFunction.from_int(random_function(7, seed=5).bits << 64 | (1 << 512) - (1 << 256), 9)
    for g in (f, ~f):
        blocks = or_search.by_blocks(g, 1000, np.random.default_rng(0), Budget())
        assert ts.Network(blocks).verify(g)
        assert ts.Network(smallest._classical(g, output, 1000)).verify(g if output == "or" else ~g)


def test_an_unfinished_greedy_cover_is_completed_and_not_dropped():
    f = random_function(8, seed=1)
    problem = problem_of(f, single_literals(8), Budget())
    covering, terms = Covering(problem, np.random.default_rng(0)), ts.dnf_network(f, "or").elements
    steps = covering.cover_greedily(1e9)
    while (covering.counts > 0).mean() < 0.8:
        next(steps)
    covering.offer(problem.half_space(list(e.weights)) for e in terms)
    assert covering.size < len(terms) - 5
    assert ts.Network(covering.elements(0)).verify(f)


@pytest.mark.parametrize("seed", range(3))
def test_the_local_search_reaches_the_optimum(seed):
    f = random_function(4, seed)
    problem = problem_of(f, single_literals(4), Budget())
    covering = Covering(problem, np.random.default_rng(0))
    covering.offer(problem.half_space(list(e.weights)) for e in ts.dnf_network(f).elements)
    for _ in range(100):
        covering.improve()
    assert covering.size == fewest(f.table, "or") < len(ts.dnf_network(f).elements)


def test_constants_need_no_element_under_the_right_gate():
    assert [size(ts.synthesize(v, gate)) for v in ("0000", "1x11") for gate in ("or", "and", None)] == [
        0,
        1,
        0,
        1,
        0,
        0,
    ]
    for vector in ("0", "1", "0000", "1111", "xx"):
        assert ts.synthesize(vector, "threshold").verify(vector)


def test_idle_variables_get_no_weight_and_cost_nothing():
    f = ts.BooleanFunction.from_expr("x3 ^ x50 ^ x7 & x90", [f"x{i}" for i in range(1, 101)])
    found = ts.synthesize(f)
    assert found.network.names == f.names and found.is_optimal and found.verify(f)
    assert {i + 1 for e in found.network.elements for i, w in enumerate(e.weights) if w} == {3, 7, 50, 90}


def test_two_chambers_and_a_veto_have_dimension_two():
    house, senate = total("r", 40), total("s", 20)
    rule = f"({house} >= 21) & P & (({senate} >= 11) | ({senate} >= 10) & V) | ({house} >= 27) & ({senate} >= 14)"
    found = ts.synthesize(rule, "and")
    assert size(found) == found.lower_bound == 2 and found.verify(rule)


def test_a_wide_function_without_a_small_network_is_refused():
    with pytest.raises(ts.LimitExceeded, match=r"at most 1,024 hidden elements.*'threshold' may need fewer"):
        ts.synthesize(" ^ ".join(f"x{i}" for i in range(30)), effort=0)


@pytest.mark.parametrize("levels", ["01010", "0110010", "1x00x1x0", "0101010101", "00101101"])
def test_a_threshold_on_top_needs_no_more_elements_than_the_value_changes(levels):
    known = levels.replace("x", "")
    found = ts.synthesize(vector := symmetric(levels), "threshold", effort=0.02)
    assert found.lower_bound <= size(found) <= sum(a != b for a, b in itertools.pairwise(known))
    assert computes(found.network, defined(vector)) and found.verify(vector)


def test_wide_parity_with_negated_inputs_gets_one_element_an_input():
    f = ts.as_function(" ^ ".join("~" * (i % 2) + f"x{i}" for i in range(24)))
    assert size(ts.synthesize(f, "threshold", effort=0)) == 24


@settings(max_examples=15)
@given(vectors(2, 6, "0011-") | vectors(5, 5))
def test_a_threshold_on_top_is_never_larger_than_the_default(vector):
    found = ts.synthesize(vector, "threshold", effort=0.02)
    assert isinstance(found.network.output, ts.ThresholdElement)
    assert found.lower_bound <= size(found) <= size(ts.synthesize(vector, effort=0.02))
    assert computes(found.network, defined(vector))


def test_a_threshold_on_top_follows_the_way_a_wide_rule_is_written():
    weighted = " + ".join(f"{i * i}*x{i}" for i in range(1, 26))
    rule = f"({total('x', 25)} >= 14) & ({weighted} >= 3600) | ({total('x', 25)} >= 22)"
    assert size(ts.synthesize(rule, "threshold", effort=0)) <= 3


def test_threads_get_the_same_answer():
    f, results = random_function(7, seed=6), []
    threads = [threading.Thread(target=lambda: results.append(ts.synthesize(f, effort=0.05))) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == [ts.synthesize(f, effort=0.05, progress=True)] * 2


@pytest.mark.parametrize(
    "arguments", [{"output": "xor"}, {"output": ["or"]}, {"effort": -1}, {"effort": "lots"}, {"seed": -1}]
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(ts.InputError, match=next(iter(arguments))):
        ts.synthesize("0110", **arguments)


def test_a_sparse_table_is_never_too_irregular_for_a_normal_form():
    f = ts.BooleanFunction.from_minterms(random.Random(7).sample(range(1 << 18), 2000), 18)
    assert len(or_search.normal_form(f, 2000)) <= 2000
    assert or_search.normal_form(~f, 2000) is None
