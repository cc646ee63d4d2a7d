"""sympy takes functions and elements, and gives users their own symbols back."""

import pytest
import sympy
from oracles import cube
from sympy.abc import a, b, c

import thelma_sym as ts

F, ELEMENT = ts.as_function("a & (b ^ ~c)"), ts.ThresholdElement((2, 1, -1), 2, "a b c")


def values(expr, symbols):
    """The truth vector, by substitution in sympy."""
    return "".join(
        str(int(bool(expr.xreplace(dict(zip(symbols, map(sympy.S, point))))))) for point in cube(len(symbols))
    )


@pytest.mark.parametrize("value", [F, ELEMENT, ts.Network([ELEMENT]), ts.as_function("00101101").rename("a b c")])
def test_sympy_takes_them(value):
    table = ts.as_function(value).table
    for convert in (sympy.sympify, sympy.simplify_logic, sympy.to_cnf, lambda f: sympy.And(f, a | ~a)):
        assert values(convert(value), (a, b, c)) == table
    compiled = sympy.lambdify((a, b, c), value)
    assert "".join(str(int(compiled(*point))) for point in cube(3)) == table
    assert value.free_symbols == {a, b, c}
    model = sympy.satisfiable(value)
    assert value({symbol: model.get(symbol, False) for symbol in (a, b, c)}) == 1


def test_a_contradiction_is_not_satisfiable():
    assert sympy.satisfiable(F & ~F) is sympy.satisfiable(ts.ThresholdElement((1, 1), 3)) is False
    assert not isinstance(F, sympy.Basic)
    both, neither = ts.ThresholdElement((1, 1), 2, "a b"), ts.ThresholdElement((-1, -1), 0, "a b")
    for algorithm in ("dpll", "dpll2"):
        assert sympy.satisfiable(sympy.And(both, neither), algorithm) is False
    assert sympy.simplify_logic(sympy.And(both, neither)) is sympy.false
    p, q = (ts.as_function(symbol >= 1) for symbol in sympy.symbols("p q", positive=True))
    assert sympy.satisfiable(sympy.And(p | q, ~p, ~q)) is False
    assert (ts.as_function("p & r") & p).variables[0].is_positive


def test_subs():
    assert F.subs({a: 1}) == F.subs(a, sympy.true) == F.subs([("a", True), ("z", 0)]) == ts.as_function("b <-> c")
    assert F.subs({a: b, b: a}) == F.subs([(a, b), (b, a)], simultaneous=True) == ts.as_function("b & (a ^ ~c)")
    assert F.subs([(a, b), (b, c)]) == ts.as_function(F.expr.subs([(a, b), (b, c)]))
    assert ELEMENT.subs(a, 1) == ts.ThresholdElement((1, -1), 0, "b c")
    for replacements in ({a: ~c}, {b: "d", c: 0}, {a: b ^ c}):
        assert ts.equivalent(ELEMENT.subs(replacements), ELEMENT.function.subs(replacements))
    assert ts.as_function("01x1").subs("x1", 1).table == "x1"


@pytest.mark.parametrize(
    "symbols",
    [
        sympy.symbols("p q", positive=True),
        sympy.symbols("p q", integer=True),
        [sympy.IndexedBase("x")[i] for i in (0, 1)],
    ],
    ids=str,
)
def test_own_symbols_come_back(symbols):
    p, q = symbols
    f = ts.as_function(p - q >= 1)
    assert f.variables == ts.realize(f).variables == f.polynomial.gens == f.over(map(str, symbols)).variables == (p, q)
    for expr in (f.sop(), f.pos(), f.expr, f.sop(canonical=True), sympy.sympify(ts.realize(f))):
        assert {p, q} <= expr.free_symbols and values(expr, symbols) == "0010" and ts.as_function(expr) == f


def test_names_that_flint_cannot_hold():
    f = ts.as_function("α & ~größe")
    assert ts.as_function(f.flint_polynomial) == f


def test_arrays_and_long_numbers():
    assert ts.ThresholdElement(sympy.Array([1, 2, 3]), 3) == ts.ThresholdElement([1, 2, 3], 3)
    element = ts.ThresholdElement([10**5000, -(10**5000)], sympy.Rational(1, 10**5000), "a b")
    digits = "1" + "0" * 5000
    assert str(element.inequality) == f"{digits}*a - {digits}*b >= 1/{digits}"
    assert digits in sympy.latex(element.inequality) and element.verify(element.inequality)
    assert str(~element.inequality) == f"{digits}*a - {digits}*b < 1/{digits}"


def test_an_element_of_a_finite_field_is_no_real_weight():
    import flint

    with pytest.raises(ts.InputError, match="finite field"):
        ts.ThresholdElement([flint.nmod(2, 3)], 1)


WIDE = ts.ThresholdElement(range(1, 23), 100)


@pytest.mark.parametrize("algorithm", ["dpll", "dpll2"])
@pytest.mark.parametrize(
    "contradiction",
    [
        lambda: sympy.And(WIDE, ~WIDE),
        lambda: sympy.And(~WIDE.function, sympy.Not(~WIDE)),
        lambda: sympy.And(ts.Network([WIDE, ~WIDE], "and"), a),
        lambda: sympy.simplify_logic(sympy.And(WIDE, ~WIDE)),
        lambda: sympy.And(WIDE, ~WIDE).subs("x1", 1),
    ],
)
def test_a_wide_sum_is_never_taken_for_an_unknown(contradiction, algorithm):
    expr = contradiction()
    with pytest.raises(ts.LimitExceeded, match="inequality"):
        sympy.satisfiable(expr, algorithm)


def test_a_wide_sum_is_a_relation_for_everything_else():
    relation = sympy.sympify(WIDE)
    assert str(relation) == str(WIDE.inequality) and relation.reversed == WIDE.inequality.reversed
    assert WIDE.verify(relation) and (~WIDE).verify(sympy.Not(WIDE))
    compiled = sympy.lambdify(WIDE.variables, sympy.And(WIDE, WIDE.variables[0]))
    assert [compiled(first, *[rest] * 21) for first, rest in cube(2)] == [False, False, False, True]


@pytest.mark.parametrize("algorithm", ["dpll", "dpll2"])
def test_each_solver_takes_a_value(algorithm):
    assert F(sympy.satisfiable(F.subs(c, 1), algorithm) | {c: 1})
    assert not sympy.satisfiable(F & ~F, algorithm)


def test_pairs_from_an_iterator_go_one_after_another():
    assert ts.as_function("a & ~b").subs(zip((a, b), (b, a))).count() == 0


def test_assumptions_do_not_decide_a_hidden_element():
    inputs = sympy.symbols("y:21", positive=True)
    none_set = ts.ThresholdElement([-1] * 21, 0, inputs)
    network = ts.Network([none_set], ((1,), 1))
    assert ts.as_function(network.function.expr) == none_set.function


def test_a_wide_sum_within_a_sum():
    names = ["a", "b", "c", "d", *(f"y{i}" for i in range(20))]
    f = ts.BooleanFunction.from_expr("(3*(a | c) - (b | c) >= 1) + d >= 2", names)
    assert values(sympy.sympify(f), sympy.symbols("a b c d")) == "0001000101010101"
    wide_sum = " + ".join(names[2:])
    negated = ts.as_function(f"a + ({wide_sum} >= 3) >= 2").negate_inputs()
    assert ts.as_function(sympy.sympify(negated)) == negated
    with pytest.raises(ts.LimitExceeded, match="nest"):
        sympy.sympify(ts.as_function(f"a + ((a | b) + {wide_sum} >= 3) >= 2"))
