import itertools
import math
import pickle
import random
from collections import Counter

import pytest
import sympy
from hypothesis import given
from oracles import cube, defined, random_weights, vectors
from rules import CANADA, SECURITY_COUNCIL, total

import thelma_sym as ts


def proves(result, values):
    """Both halves of the claim, from the sympy polynomial and the plain points."""
    terms = [(monomial, int(coefficient)) for monomial, coefficient in result.polynomial.terms()]
    for point, value in values.items():
        if (2 * value - 1) * sum(c for monomial, c in terms if all(e <= x for e, x in zip(monomial, point))) <= 0:
            return False
    if result.polynomial.total_degree() != result or (no := result.obstruction) is None:
        return result == 0 == result.polynomial.total_degree()
    sums = [Counter(), Counter()]
    for side, value in ((no.true_points, 1), (no.false_points, 0)):
        for point, times in side.items():
            if times <= 0 or values[point] != value:
                return False
            for size in range(result):
                for monomial in itertools.combinations(itertools.compress(range(len(point)), point), size):
                    sums[value][monomial] += times
    return sums[0] == sums[1] and sums[0][()] > 0


def test_published_degrees():
    assert ts.threshold_degree("a + b + c + d + e >= 3") == 1
    assert ts.threshold_degree("a & b | c & d") == 2


def test_the_counts_of_three_inputs():
    functions = [ts.BooleanFunction.from_int(bits, 3) for bits in range(256)]
    results = [ts.threshold_degree(f) for f in functions]
    assert Counter(results) == {0: 2, 1: 102, 2: 150, 3: 2}
    assert all(result.verify(f) and proves(result, defined(f.table)) for f, result in zip(functions, results))


@given(vectors(high=5, alphabet="0011x") | vectors(high=5))
def test_small_functions(vector):
    f = ts.PartialFunction.from_table(vector)
    result = ts.threshold_degree(f)
    assert proves(result, defined(vector)) and result.verify(f)


@pytest.mark.parametrize(
    "text",
    [
        "(a + b + c + d >= 2) ^ (e + f + g >= 2) ^ (h & ~h)",
        "(a ^ b ^ c ^ d ^ e) & (f | ~f)",
        "(a + b + c + d + e + f + g >= 2) ^ (a + b + c + d + e + f + g >= 5) ^ (a & b & c & d & e & f & g)",
    ],
)
def test_symmetric_groups(text):
    f = ts.BooleanFunction.from_expr(text)
    result = ts.threshold_degree(f)
    assert proves(result, defined(f.table)) and result.verify(f)


def test_programs_that_floating_point_proposes_for():
    rng = random.Random(0)
    pair = [ts.ThresholdElement(*random_weights(rng, 10)).function for _ in "12"]
    for f in (ts.BooleanFunction.from_int(rng.getrandbits(128), 7), pair[0] ^ pair[1], pair[0] & pair[1]):
        assert proves(ts.threshold_degree(f), defined(f.table))


def test_the_work_is_limited(monkeypatch):
    monkeypatch.setattr("thelma_sym.realization.degree.MAX_STEPS", 10)
    with pytest.raises(ts.LimitExceeded, match=r"at least [23], but .* over 10 steps"):
        ts.threshold_degree(ts.BooleanFunction.from_int(random.Random(1).getrandbits(256), 8) & "y & z")


def test_listed_points():
    rng = random.Random(2)
    values = {tuple(rng.choices((0, 1), k=30)): rng.getrandbits(1) for _ in range(120)}
    f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
    result = ts.threshold_degree(f)
    assert result == 2 and proves(result, values) and result.verify(f)


def test_functions_without_a_table():
    one_in_a_box = " & ".join(f"({total(name, 16)} >= 1)" for name in "abc")
    parity = " ^ ".join(f"x{i}" for i in range(70))
    for text, degree in ((SECURITY_COUNCIL, 1), (CANADA, 2), (one_in_a_box, 3), (parity, 70)):
        f = ts.as_function(text)
        result = ts.threshold_degree(f)
        assert result == degree and result.verify(f) and not result.obstruction
    counts = {
        sum(p): t for side in (result.obstruction.true_points, result.obstruction.false_points) for p, t in side.items()
    }
    assert counts == {k: math.comb(70, k) for k in range(71)} and len(result.obstruction.symmetric[0]) == 70
    with pytest.raises(ts.LimitExceeded, match="terms"):
        _ = result.polynomial


def test_forged_claims_are_rejected():
    names, one = ("a", "b"), ts.DegreeObstruction({"01": 1, "10": 1}, {"00": 1, "11": 1}, 1)
    terms = {("a", "b"): -4, ("a",): 2, ("b",): 2, (): -1}
    assert ts.ThresholdDegree(2, terms, one, names).verify("a ^ b")
    zero = ts.DegreeObstruction({"01": 1}, {"00": 1}, 0)
    forgeries = [
        ts.ThresholdDegree(2, terms | {(): 0}, one, names),  # 0 has no sign
        ts.ThresholdDegree(2, terms, zero, names),
        ts.ThresholdDegree(2, terms, None, names),
        ts.ThresholdDegree(1, terms, zero, names),
        ts.ThresholdDegree(1, {("a",): 2, ("b",): 2, (): -1}, zero, names),
        ts.DegreeObstruction({"01": 1, "10": 1}, {"00": 1, "11": 1}, 2),
        ts.DegreeObstruction({"01": 2}, {"00": 1, "11": 1}, 1),
        ts.DegreeObstruction({"00": 1, "11": 1}, {"01": 1, "10": 1}, 1),
        ts.DegreeObstruction({}, {}, 1, names),
    ]
    assert not any(forgery.verify("a ^ b") for forgery in forgeries)
    averaged = ts.DegreeObstruction({"10": 2}, {"00": 1, "11": 1}, 1, names, [names])
    assert averaged.verify("a ^ b") and not averaged.verify("a & ~b")
    assert str(forgeries[6]).startswith("Not a proof") and "rearrangements" in str(averaged)
    with pytest.raises(ts.InputError, match="disjoint groups"):
        ts.DegreeObstruction({"10": 1}, {"00": 1}, 0, names, [names, names])
    with pytest.raises(ts.InputError, match="terms must map"):
        ts.ThresholdDegree(1, {("z",): 1}, zero, names)


def test_a_degree_is_a_value():
    f = ts.BooleanFunction.from_table("01101000", ["a_b%", "<b>", "c"])
    result = ts.threshold_degree(f)
    scope = {"ThresholdDegree": ts.ThresholdDegree, "DegreeObstruction": ts.DegreeObstruction}
    for copy in (eval(repr(result), scope), pickle.loads(pickle.dumps(result))):
        assert (copy.degree, copy.polynomial, copy.obstruction) == (2, result.polynomial, result.obstruction)
    assert f"{result}" == "2" and len({result.obstruction, copy.obstruction}) == 1
    assert r"\%" in sympy.latex(result) and r"\%" in result.obstruction._repr_latex_()
    with pytest.raises(AttributeError):
        result.degree = 1
    assert repr(ts.threshold_degree(" ^ ".join("abcdefghijklmn"))) == "<ThresholdDegree 14 of 14 variables>"


def test_limits():
    with pytest.raises(ts.LimitExceeded, match="up to the exchange of symmetric variables"):
        ts.threshold_degree(" | ".join(f"x{i} & x{i + 1}" for i in range(40)))


def test_columns_that_are_constant_or_repeat_get_no_terms():
    rest = random.Random(3).choices((0, 1), k=20)
    values = {(*rest, *point, 1 - point[0], point[1]): sum(point) % 2 for point in cube(3)}
    f = ts.PartialFunction.from_points(*([p for p in values if values[p] == side] for side in (1, 0)))
    result = ts.threshold_degree(f)
    assert result == 3 and proves(result, values) and result.verify(f)


def test_wide_pairs_of_formulas():
    rule, never = f"{total('x', 40)} >= 30", "x1 & ~x1"
    for sides, degree in (((rule, never), 0), ((never, rule), 0), ((f"y ^ ({rule})", f"~y ^ ({rule})"), 2)):
        found = ts.threshold_degree(f := ts.PartialFunction.from_sides(*sides))
        assert found == degree and found.verify(f)
