"""The table, the diagram and the weights all give the answers of brute force."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, defined, is_proof, structures, truth_vector, vectors

import thelma_sym as ts
from thelma_sym.kernel import covers, formula
from thelma_sym.kernel.diagrams.building import Diagrams
from thelma_sym.kernel.diagrams.form import Diagram
from thelma_sym.kernel.weighted import weighted_of
from thelma_sym.realization.diagrammatic import DiagramProgram
from thelma_sym.realization.ordered import Ranking
from thelma_sym.realization.solver import solve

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
    check(weighted(weights, structure[1] * scale), truth_vector(weights, structure[1] * scale))


@given(st.integers(0, 9).flatmap(lambda n: st.tuples(structures(n, n, 5), structures(n, n, 5))), st.booleans())
def test_the_first_difference_of_two_sums(pair, huge):
    scale = 10**25 if huge else 1
    pair = [([weight * scale + 1 for weight in weights], bound * scale) for weights, bound in pair]
    rows = zip(cube(len(pair[0][0])), *(truth_vector(*structure) for structure in pair))
    first = next((point for point, a, b in rows if a != b), None)
    assert weighted(*pair[0]).first_difference(weighted(*pair[1])) == first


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
        assert is_proof(solve(DiagramProgram(f.names, Ranking(*form.ones()), form)), vector)
