import itertools
import random
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, defined, is_proof, random_weights, truth_vector
from rules import CANADA, SECURITY_COUNCIL

import thelma_sym as ts
from thelma_sym._backend.lp import branch_and_bound

OBJECTIVES = ("sum", "largest", "threshold")


def numbers(element):
    return (*element.weights, element.threshold)


def measure(weights, threshold, objective):
    total = sum(map(abs, weights))
    quota = threshold - sum(w for w in weights if w < 0)
    return {"sum": total, "largest": max(map(abs, weights)), "threshold": quota}[objective], total


@cache
def box(n, reach):
    return np.array(list(itertools.product(range(-reach, reach + 1), repeat=n)))


def by_trial(values, objective, reach, symmetric=False):
    """All optima with weights up to ``reach``, in the documented order for a partial function."""
    true, false = (np.array([p for p in values if values[p] == side]) for side in (1, 0))
    weights = box(true.shape[1], reach)
    for i, j in itertools.combinations(range(true.shape[1]), 2) if symmetric else ():
        for flip in (0, 1):
            moved = {
                tuple(p[j] ^ flip if k == i else p[i] ^ flip if k == j else x for k, x in enumerate(p)): value
                for p, value in values.items()
            }
            if moved == values:
                weights = weights[weights[:, i] == (1 - 2 * flip) * weights[:, j]]
                break
    thresholds = (weights @ false.T).max(axis=1) + 1
    fits = (weights @ true.T).min(axis=1) >= thresholds
    found = list(zip(weights[fits].tolist(), thresholds[fits].tolist()))
    least = min((measure(*pair, objective) for pair in found), default=None)
    best = [(*w, t) for w, t in found if measure(w, t, objective) == least]
    return sorted(best, key=lambda e: [(w < 0, abs(w)) for w in e[-2::-1]])


def by_highs(values, n):
    """The least sum of |w| according to a floating-point solver, on the textbook program."""
    import highspy

    model = highspy.Highs()
    model.silent()
    plus, minus = ([model.addIntegral() for _ in range(n)] for _ in "+-")
    threshold = model.addVariable(lb=-highspy.kHighsInf)
    for point, value in values.items():
        excess = sum(p - m for p, m, x in zip(plus, minus, point) if x) - threshold
        model.addConstr(excess >= 0 if value else excess <= -1)
    model.minimize(sum(plus) + sum(minus))
    return round(model.getObjectiveValue())


PUBLISHED = [
    ((4, 4, 4, 2, 2, 1), 12, [(2, 2, 2, 1, 1, 0, 6)]),
    ((10, 10, 10, 10, 5, 5, 3, 3, 2), 41, [(6, 6, 6, 6, 3, 3, 2, 2, 1, 25)]),
    ((7, 6, 6, 4, 4, 4, 3, 2), 12, [(7, 6, 6, 4, 4, 4, *end, 12) for end in ((3, 2), (2, 3))]),
    ((29, 25, 19, 15, 12, 8, 3, 3), 53, [(15, 13, 10, 8, 6, 4, *end, 28) for end in ((2, 1), (1, 2))]),
    (
        (23, 15, 13, 11, 9, 8, 3, 2, 2),
        56,
        [(23, 15, 13, 11, 9, 8, *end, 56) for end in ((3, 2, 2), (4, 2, 1), (4, 1, 2))],
    ),
]


@pytest.mark.parametrize(("weights", "threshold", "optima"), PUBLISHED)
def test_published_optima(weights, threshold, optima):
    f = ts.BooleanFunction.from_table(truth_vector(weights, threshold))
    assert [numbers(e) for e in ts.minimal_elements(f)] == optima
    assert numbers(ts.minimal_element(f)) == optima[0]


@pytest.mark.parametrize(("weights", "threshold", "optima"), PUBLISHED[2:])
def test_negating_and_permuting_variables_carries_the_optima_along(weights, threshold, optima):
    def moved(weights, threshold):
        signed = [-w if i % 3 == 1 else w for i, w in enumerate(weights)]
        return (*signed[3:], *signed[:3], threshold + sum(w for w in signed if w < 0))

    *weights, threshold = moved(weights, threshold)
    found = ts.minimal_elements(truth_vector(weights, threshold))
    assert [numbers(e) for e in found] == [moved(e[:-1], e[-1]) for e in optima]


def test_symmetric_variables_get_equal_weights_on_request():
    f = ts.ThresholdElement((7, 6, 6, 4, 4, 4, 3, 2), 12).function
    (e,) = ts.minimal_elements(f, symmetric=True)
    assert e == ts.minimal_element(f, symmetric=True) and is_proof(e, f.table)
    assert e.weights[-1] == e.weights[-2] and sum(e.weights) > 36


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("symmetric", [False, True])
def test_partial_functions_against_all_small_weights(objective, symmetric):
    rng = random.Random(objective)
    for trial in range(60):
        n = 2 + trial % 3
        table = truth_vector(*random_weights(rng, n, 5))
        vector = "".join(rng.choices((value, "x", "01"[value == "0"]), (9, 4 + trial % 20, 0.3))[0] for value in table)
        if set(vector) != set("01x"):
            continue
        f = ts.PartialFunction.from_table(vector)
        found, one = (call(f, objective, symmetric=symmetric) for call in (ts.minimal_elements, ts.minimal_element))
        assert is_proof(one, vector)
        assert [numbers(e) for e in found or ()] == by_trial(defined(vector), objective, 4, symmetric)
        assert not found or one == found[0]


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_total_functions_against_all_small_weights(objective):
    rng = random.Random(1)
    for _ in range(15):
        vector = truth_vector(*random_weights(rng, 4))
        if len(set(vector)) == 2:
            for f in (vector, ts.PartialFunction.from_table(vector)):
                assert [numbers(e) for e in ts.minimal_elements(f, objective)] == by_trial(
                    defined(vector), objective, 3
                )


def test_sums_against_highs():
    rng = random.Random(2)
    for n, count in ((7, 25), (8, 60), (9, 40), (10, 14)):
        values = dict(rng.sample(sorted(defined(truth_vector(*random_weights(rng, n))).items()), count))
        f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
        e = ts.minimal_element(f)
        assert is_proof(e, values) and sum(map(abs, e.weights)) == by_highs(values, n)


@pytest.mark.parametrize(("weights", "threshold"), [case[:2] for case in PUBLISHED[1:]])
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_ranked_and_signed_programs_agree(weights, threshold, objective):
    """One more variable that is always 0 makes a partial function, whose program knows no order."""
    f = ts.ThresholdElement(weights, threshold).function
    padded = ts.PartialFunction.from_table(f.table + "x" * len(f.table))
    total = ts.minimal_elements(f, objective)
    assert {numbers(e) for e in total} == {numbers(e)[1:] for e in ts.minimal_elements(padded, objective)}
    assert ts.minimal_element(f, objective) == total[0]


def test_the_objectives_differ():
    f = ts.PartialFunction.from_points(["1000", "0111"], ["0110", "0101", "0011"])
    assert ts.minimal_element(f).weights == (3, 1, 1, 1)
    twice = ts.PartialFunction.from_points(["11000", "00111"], ["00110", "00101", "00011"])
    assert ts.minimal_element(twice).weights == (3, 0, 1, 1, 1)
    assert ts.minimal_element(twice, "largest").weights == (2, 1, 1, 1, 1)


def test_a_thin_cone_needs_few_splits():
    rng = random.Random(5)
    fractional = 0
    for _ in range(8):
        f = ts.ThresholdElement(*random_weights(rng, 17, 10**9)).function
        e, bound = ts.minimal_element(f, budget=200), ts.weight_bound(f)
        assert e.verify(f) and sum(map(abs, e.weights)) >= bound.value
        fractional += e != bound.element
    assert fractional


def test_regions_that_were_not_stored_are_solved_again(monkeypatch):
    rng = random.Random(3)
    values = dict(rng.sample(sorted(defined(truth_vector(*random_weights(rng, 11))).items()), 30))
    f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
    expected = ts.minimal_elements(f)
    monkeypatch.setattr(branch_and_bound, "_STORED_ENTRIES", 0)
    assert ts.minimal_elements(f) == expected


def test_rules_without_a_table():
    council = ts.minimal_element(SECURITY_COUNCIL)
    assert numbers(council) == (1,) * 10 + (7,) * 5 + (39,)
    assert ts.minimal_elements(SECURITY_COUNCIL) == (council,)
    assert not (no := ts.minimal_element(CANADA)) and no.verify(CANADA)
    weights = [random.Random(i).randint(1, 30) for i in range(40)]
    rule = ts.ThresholdElement([3 * w for w in weights], 3 * (sum(weights) // 2) - 1).function
    assert numbers(ts.minimal_element(rule)) == (*weights, sum(weights) // 2)


def test_a_wide_rule_with_unequal_optima():
    core = ts.ThresholdElement((7, 6, 6, 4, 4, 4, 3, 2), 12).function
    f = core | ts.BooleanFunction.from_expr(" | ".join(f"y{i}" for i in range(20)))
    assert [e.weights[6:9] for e in ts.minimal_elements(f)] == [(3, 2, 12), (2, 3, 12)]
    assert numbers(ts.minimal_element(f)) == (7, 6, 6, 4, 4, 4, 3, 2, *[12] * 21)


def test_huge_weights():
    """x1 | x2 & (x3 | x4 & ...) needs the Fibonacci numbers."""
    text, fibonacci = "x60", [1, 1]
    for i in range(59, 0, -1):
        text = f"x{i} {'|' if i % 2 else '&'} ({text})"
        fibonacci.append(sum(fibonacci[-2:]))
    assert ts.minimal_element(text).weights == tuple(fibonacci[59::-1])


def test_few_points_of_many_variables():
    rng = random.Random(4)
    points = [tuple(rng.choices((0, 1), k=300)) for _ in range(6)]
    e = ts.minimal_element(ts.PartialFunction.from_points(points[:3], points[3:]))
    first = next(i for i, column in enumerate(zip(*points)) if column in ((1, 1, 1, 0, 0, 0), (0, 0, 0, 1, 1, 1)))
    assert [i for i, weight in enumerate(e.weights) if weight] == [first]


@given(st.sampled_from(["0", "1", "0000", "1111", "1x1x", "x0xx", "xxxx"]), st.sampled_from(OBJECTIVES))
def test_constants(vector, objective):
    f = ts.PartialFunction.from_table(vector)
    (e,) = ts.minimal_elements(f, objective)
    assert e == ts.minimal_element(f, objective) and not any(e.weights) and is_proof(e, vector)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_obstructions(objective):
    regular = "".join(str(int(sum(p) >= 6 or p[0] & p[1])) for p in cube(9))
    for vector in ("0110", "01x0x110", regular):
        for call in (ts.minimal_element, ts.minimal_elements):
            no = call(vector, objective)
            assert isinstance(no, ts.Obstruction) and is_proof(no, vector)


@pytest.mark.parametrize("call", [ts.minimal_element, ts.minimal_elements, ts.weight_bound])
@pytest.mark.parametrize("rest", ["", " | y & z"])
def test_wide_functions_whose_chow_parameters_are_0(call, rest):
    f = ts.as_function("(" + " ^ ".join(f"x{i}" for i in range(1, 22)) + ")" + rest)
    assert isinstance(no := call(f), ts.Obstruction) and no.verify(f)


@pytest.mark.parametrize("seed", range(12))
def test_wide_random_expressions_get_their_obstruction(seed):
    rng = random.Random(seed)
    parts = [rng.choice(["", "~"]) + f"x{i}" for i in range(1, 22)]
    while len(parts) > 1:
        rng.shuffle(parts)
        parts.append(f"({parts.pop()} {rng.choice('&|^')} {parts.pop()})")
    f = ts.as_function(parts[0])
    for no in (ts.minimal_element(f), ts.weight_bound(f)):
        assert isinstance(no, ts.Obstruction) and no.verify(f)


def test_bad_options_and_limits(monkeypatch):
    with pytest.raises(ts.InputError, match="objective must be"):
        ts.minimal_element("a & b", "max")
    with pytest.raises(ts.InputError, match="budget"):
        ts.minimal_elements("a & b", budget=-1)
    f = ts.ThresholdElement((29, 25, 19, 15, 12, 8, 3, 3), 53)
    with pytest.raises(ts.LimitExceeded, match="raise budget"):
        ts.minimal_element(f, budget=0)
    monkeypatch.setattr("thelma_sym.realization.weights.minimal.MAX_OPTIMA", 1)
    with pytest.raises(ts.LimitExceeded, match="symmetric=True"):
        ts.minimal_elements(f)


def test_the_sum_that_breaks_ties_respects_rows_that_the_objective_did_not_need():
    rng = np.random.default_rng(1)
    points = np.unique(rng.random((790, 20)) < rng.choice((0.3, 0.5)), axis=0).astype(int)
    sums = points @ rng.integers(-3, 9, 20)
    values = sums >= np.quantile(sums, rng.choice((0.02, 0.1, 0.5, 0.9)))
    element = ts.minimal_element(ts.PartialFunction.from_points(points[values], points[~values]), "largest")
    assert np.array_equal(points @ element.weights >= element.threshold, values)


def test_a_function_that_is_nowhere_defined_has_the_least_threshold_0():
    assert ts.minimal_element("xx", "threshold") == ts.certify("xx", "minimal", "threshold").witness
    assert ts.minimal_element("xx", "threshold").threshold == 0


def test_a_search_that_errs_returns_nothing(monkeypatch):
    monkeypatch.setattr(branch_and_bound.ExactSearch, "optima", lambda self, wanted: [[0] * 5])
    for call in (ts.minimal_element, ts.minimal_elements):
        with pytest.raises(AssertionError, match="do not realize"):
            call("0-01")
