"""The table, the diagram and the weights all give the answers of brute force."""

import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, defined, fires, is_proof, structures, truth_vector, vectors
from oxidd.util import DDMemoryError

import thelma_sym as ts
from thelma_sym._backend import covers, formula, formula_comparison, pareto_knapsack
from thelma_sym._backend import tables as packed
from thelma_sym._backend.diagrams.building import Diagrams
from thelma_sym._backend.diagrams.form import Diagram
from thelma_sym._backend.weighted import weighted_of
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.realization.programs.regular import DiagramProgram

tables = st.one_of(
    vectors(0, 5),
    structures(high=6, largest=3).map(lambda structure: truth_vector(*structure)),
    st.lists(st.sampled_from("01"), min_size=4, max_size=4).map(
        lambda values: "".join(min(values[sum(p[:3])], values[p[3] + p[4]]) for p in cube(5))
    ),
)


def diagram(f, rng):
    order = rng.sample(range(f.arity), f.arity) if rng.random() < 0.5 else list(range(f.arity))
    return Diagram(Diagrams([f.names[i] for i in order]).evaluate(f.formula), order)


def weighted(weights, threshold):
    names = [f"v{i}" for i in range(len(weights))]
    return weighted_of(formula.linear(weights, threshold, list(map(formula.variable, names))), names)


def below(first, second):
    return first != second and all(a <= b for a, b in zip(first, second))


def flipped(point, places):
    return tuple(x ^ (i in places) for i, x in enumerate(point))


def check(form, vector):
    values, n = defined(vector), form.n
    true, false = ([point for point in values if values[point] == side] for side in (1, 0))
    assert form.count() == len(true)
    assert form.ones() == (len(true), [sum(point[i] for point in true) for i in range(n)])
    assert form.first() == min(true, default=None)
    assert form.heaviest() == max(map(sum, true), default=0)
    assert (sorted(form.points(1)), sorted(form.points(0))) == (true, false)
    assert sorted(form.extremal(1)) == [p for p in true if not any(below(q, p) for q in true)]
    assert sorted(form.extremal(0)) == [p for p in false if not any(below(p, q) for q in false)]
    assert sorted(form.coefficients().points(1)) == [p for p in values if sum(q == p or below(q, p) for q in true) % 2]
    for i in range(n):
        assert form.influence(i) == sum(not values[flipped(point, {i})] for point in true)
    for places in itertools.chain(*(itertools.permutations(range(n), size) for size in (1, 2))):
        for chosen in cube(len(places)):
            witnesses = [p for p in true if tuple(p[i] for i in places) == chosen and not values[flipped(p, places)]]
            assert form.exceeds(dict(zip(places, chosen))) in (witnesses or [None])
    if not any(below(p, q) for p in true for q in false):
        for i, counts in enumerate(form.swings()):
            swings = [sum(point) for point in false if values[flipped(point, {i})]]
            assert [*counts, *[0] * n][:n] == [swings.count(size) for size in range(n)]


@given(tables, st.randoms(use_true_random=True))
def test_tables_and_diagrams(vector, rng):
    f = ts.BooleanFunction.from_table(vector)
    check(f.form, vector)
    check(diagram(f, rng), vector)


@pytest.mark.parametrize("scale", [1, 10**6 + 3, 10**30])
@given(structures(high=5), st.booleans())
def test_weights(scale, structure, monotone):
    weights = [(abs(weight) if monotone else weight) * scale + i * (scale > 1) for i, weight in enumerate(structure[0])]
    form = weighted(weights, structure[1] * scale)
    check(form, truth_vector(weights, structure[1] * scale))
    assert form.essential_weights == [weight * bool(form.influence(i)) for i, weight in enumerate(form.weights)]


@given(st.integers(0, 9).flatmap(lambda n: st.tuples(structures(n, n, 5), structures(n, n, 5))), st.booleans())
def test_the_first_difference_of_two_sums(pair, huge):
    scale = 10**25 if huge else 1
    pair = [([weight * scale + 1 for weight in weights], bound * scale) for weights, bound in pair]
    rows = zip(cube(len(pair[0][0])), *(truth_vector(*structure) for structure in pair))
    first = next((point for point, a, b in rows if a != b), None)
    one, other = (weighted(*structure) for structure in pair)
    assert formula_comparison.first_difference(one.formula, other.formula, [f"v{i}" for i in range(one.n)]) == first


@given(tables, st.randoms(use_true_random=True))
def test_primes_and_covers(vector, rng):
    f = ts.BooleanFunction.from_table(vector)
    true = set(f.points())

    def rows(product):
        return {point for point in cube(f.arity) if all(point[i] == value for i, value in product)}

    choices = itertools.product(*([(), ((i, 0),), ((i, 1),)] for i in range(f.arity)))
    implicants = {product for product in (frozenset(itertools.chain(*c)) for c in choices) if rows(product) <= true}
    primes = {product for product in implicants if not any(product - {literal} in implicants for literal in product)}
    for form in (f.form, diagram(f, rng)):
        found = list(map(frozenset, covers.primes(form, form.root)))
        assert len(found) == len(primes) and set(found) == primes
        cover = [rows(product) for product in covers.irredundant(form, form.root, form.root)]
        assert set().union(*cover) == true
        assert all(term - set().union(*(other for other in cover if other is not term)) for term in cover)


@given(st.one_of(tables, structures(high=9).map(lambda s: truth_vector(*s))), st.randoms(use_true_random=True))
def test_a_diagram_gets_the_verdict_of_its_table(vector, rng):
    f = ts.BooleanFunction.from_table(vector)
    if 0 < f.count() < len(vector):
        form = diagram(f, rng)
        assert is_proof(DiagramProgram(f.names, Ranking(*form.ones()), form).decide(), vector)


@given(structures(0, 7, 4), structures(7, 7, 9))
def test_both_searches_for_two_inequalities(one, other):
    other = other[0][: len(one[0])], other[1]
    rows = zip(cube(len(one[0])), truth_vector(*one), truth_vector(*other))
    first = next((point for point, a, b in rows if a == b == "1"), None)
    assert pareto_knapsack._by_table(*one, *other) == pareto_knapsack._by_front(*one, *other) == first


@pytest.mark.parametrize("seed", range(6))
def test_tables_as_words_answer_like_integers(monkeypatch, seed):
    element = ts.ThresholdElement.random(10, seed=seed)
    bits = element.function.bits ^ (seed % 2) << 777

    def answers():
        f = ts.BooleanFunction.from_int(bits, 10)
        border = list(ts.minimal_true_points(f)), list(ts.maximal_false_points(f))
        return ts.realize(f), f.dual(), f.polynomial, border, [ts.polarity(f, name) for name in f.names]

    expected = answers()
    monkeypatch.setattr(packed, "CACHED_INPUTS", 9)
    assert answers() == expected


def test_a_full_store_of_nodes_is_a_limit(monkeypatch):
    form = diagram(ts.BooleanFunction.from_table("0110"), random.Random(0))

    def split(*_):
        raise DDMemoryError

    monkeypatch.setattr(form, "split", split)
    for call in (lambda: list(covers.primes(form, form.root)), lambda: covers.compact(form, form.root, form.root)):
        with pytest.raises(ts.LimitExceeded):
            call()


def test_two_inequalities_that_fail_in_fractions_hold_at_no_point():
    rng, failures = random.Random(5), 0
    for _ in range(400):
        first, second = ([rng.randint(-6, 6) for _ in range(5)] for _ in range(2))
        bounds = rng.randint(-3, 9), rng.randint(-3, 9)
        if pareto_knapsack._fails_in_fractions(first, bounds[0], second, bounds[1]):
            failures += 1
            assert not any(fires(first, bounds[0], point) and fires(second, bounds[1], point) for point in cube(5))
    assert failures > 20
