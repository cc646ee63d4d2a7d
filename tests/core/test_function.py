import itertools
import pickle

import flint
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import cube, defined, vectors
from sympy.logic import boolalg

import thelma_sym as ts
from thelma_sym import BooleanFunction

SYMBOLS = a, b, c, d = sympy.symbols("a b c d")
_ANY_NUMBER = [
    getattr(boolalg, name) for name in ["And", "Or", "Xor", "Nand", "Nor", "Xnor", "Equivalent", "Exclusive"]
]

logic = st.recursive(
    st.sampled_from([*SYMBOLS, sympy.true, sympy.false]),
    lambda parts: st.one_of(
        st.builds(
            lambda node, args: node(*args), st.sampled_from(_ANY_NUMBER), st.lists(parts, min_size=2, max_size=3)
        ),
        st.builds(sympy.Not, parts),
        st.builds(sympy.Implies, parts, parts),
        st.builds(sympy.ITE, parts, parts, parts),
    ),
    max_leaves=8,
)
functions = vectors(0, 5).map(BooleanFunction.from_table)


def sympy_table(expr, symbols):
    settings = (dict(zip(symbols, map(sympy.sympify, map(bool, point)))) for point in cube(len(symbols)))
    return "".join("01"[bool(expr.xreplace(setting))] for setting in settings)


def terms(expr, node):
    return expr.args if isinstance(expr, node) else () if expr == node() else (expr,)


@given(logic)
def test_logic_and_its_text_have_the_table_that_sympy_gives(expr):
    f = BooleanFunction.from_expr(expr, SYMBOLS)
    assert f.table == sympy_table(expr, SYMBOLS) == sympy_table(f.expr, SYMBOLS)
    assert BooleanFunction.from_expr(str(expr), SYMBOLS) == f


@settings(max_examples=30)
@given(functions)
def test_the_polynomial_has_the_values_of_the_table(f):
    polynomial = f.polynomial
    assert polynomial.domain == sympy.GF(2)
    monomials = [monomial for monomial, coefficient in polynomial.terms() if coefficient]
    for point, value in defined(f.table).items():
        assert sum(all(x >= e for x, e in zip(point, monomial)) for monomial in monomials) % 2 == value
    assert f.degree == max(map(sum, monomials), default=0)
    for form in (polynomial, polynomial.as_expr(), str(polynomial.as_expr()), f.flint_polynomial):
        assert BooleanFunction.from_polynomial(form, f.variables) == f


@settings(max_examples=20)
@given(vectors(1, 3))
def test_sympys_algebraic_normal_form_reads_back(vector):
    f = BooleanFunction.from_table(vector)
    expected = boolalg.ANFform(list(f.variables), list(map(int, vector)))
    assert BooleanFunction.from_expr(expected, f.variables) == f


@settings(max_examples=25)
@given(vectors(0, 4))
def test_normal_forms(vector):
    f = BooleanFunction.from_table(vector)
    for expr in (f.sop(), f.pos(), f.sop(canonical=True), f.pos(canonical=True)):
        assert sympy_table(expr, f.variables) == vector
    assert boolalg.is_dnf(f.sop()) and boolalg.is_cnf(f.pos())
    assert len(terms(f.sop(canonical=True), sympy.Or)) == vector.count("1")
    if f.arity:
        theirs = boolalg.SOPform(f.variables, f.minterms())
        assert len(terms(f.sop(), sympy.Or)) <= len(terms(theirs, sympy.Or))


def test_a_compact_sum_has_the_fewest_terms():
    rows = [
        sum(1 << row for row, point in enumerate(cube(3)) if all(x == y or y is None for x, y in zip(point, product)))
        for product in itertools.product((0, 1, None), repeat=3)
    ]
    fewest, layer = {0: 0}, {0}
    for count in range(1, 5):
        layer = {bits | more for bits in layer for more in rows} - fewest.keys()
        fewest |= dict.fromkeys(layer, count)
    assert [len(BooleanFunction.from_int(bits, 3).products(1)) for bits in range(256)] == [
        fewest[k] for k in range(256)
    ]


@given(functions)
def test_every_constructor_gives_the_same_function(f):
    values, n = list(map(int, f.table)), f.arity
    same = [
        BooleanFunction.from_table(values),
        BooleanFunction.from_table(np.array(values, bool)),
        BooleanFunction.from_int(sum(value << row for row, value in enumerate(values)), n),
        BooleanFunction.from_minterms([row for row, value in enumerate(values) if value], n),
        BooleanFunction.from_minterms(itertools.compress(cube(n), values), n),
        BooleanFunction.from_callable(lambda *point: values[cube(n).index(point)], n),
        pickle.loads(pickle.dumps(f)),
        eval(repr(f)),
    ]
    assert all(g == f and hash(g) == hash(f) for g in same)
    assert [f(*point) for point in cube(n)] == values


def test_the_first_variable_is_the_high_bit():
    f = BooleanFunction.from_expr(a & (b | c))
    assert f == BooleanFunction.from_polynomial(a * b * c + a * b + a * c) == BooleanFunction.from_int(0xE0, "a b c")
    assert (f.variables, f.table, f(1, 0, 1), f({c: 1, "b": 1, a: 0})) == ((a, b, c), "00000111", 1, 0)


@given(vectors(2, 2), vectors(2, 2))
def test_operators_work_on_the_union(first, second):
    f, g = BooleanFunction.from_table(first, "x10 x2"), BooleanFunction.from_table(second, "x2 x3")
    assert (f & g).names == ("x2", "x3", "x10")
    for x2, x3, x10 in cube(3):
        p, q = f(x10, x2), g(x2, x3)
        assert [h(x2, x3, x10) for h in (f & g, f | g, f ^ g, ~f | g)] == [p & q, p | q, p ^ q, p <= q]
    assert f.implies(g) == ((~f | g).count() == 8)


@given(vectors(4, 4), vectors(2, 2), st.permutations(range(4)))
def test_transformations(vector, inner, order):
    f, g = BooleanFunction.from_table(vector, SYMBOLS), BooleanFunction.from_table(inner, "a d")
    low, high = f.cofactors(c)
    for w, x, y, z in cube(4):
        assert (low, high)[y](w, x, z) == f(w, x, y, z)
        assert f.dual()(w, x, y, z) == 1 - f(1 - w, 1 - x, 1 - y, 1 - z)
        assert f.negate_inputs([b, "d"])(w, x, y, z) == f(w, 1 - x, y, 1 - z)
        assert f.substitute({b: g, a: c, c: 1})(w, y, z) == f(y, g(w, z), 1, z)
        assert f.permute([SYMBOLS[i] for i in order])(w, x, y, z) == f([(w, x, y, z)[i] for i in order])


def test_inputs_that_other_tools_get_wrong():
    assert BooleanFunction.from_expr("a ^ ~(a ^ b ^ ~b)") == BooleanFunction.constant(0, "a b")
    assert BooleanFunction.from_expr(sympy.ITE(a, b, c)).polynomial == sympy.Poly(a * b + a * c + c, modulus=2)
    assert ts.PartialFunction.from_table("xx11").sop() == sympy.true
    assert len(BooleanFunction.from_minterms([1, 2, 3, 4, 5, 6, 8, 9, 11, 12, 14, 15], 4).sop().args) == 5
    assert len(BooleanFunction.from_expr("A&~C | ~A&~B | B&C").sop().args) == 3
    assert BooleanFunction.from_expr("E & S").names == ("E", "S")
    assert BooleanFunction.from_polynomial(sympy.Poly(a**2 + 3 * a + b, a, b, c)).table == "00110011"


def test_no_inputs():
    one = BooleanFunction.constant(1)
    assert (one.table, one(), one.degree, one.sop(), (~one).pos()) == ("1", 1, 0, sympy.true, sympy.false)
    assert BooleanFunction.from_polynomial(one.polynomial) == one
    assert ts.realize(one).function == one and ts.chow_parameters(~one) == (-1,)


def test_symbols_keep_their_assumptions():
    p = sympy.Symbol("p", integer=True)
    assert ts.realize(p & ~a).inequality.free_symbols == {p, a}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: BooleanFunction.from_table("011"), "3"),
        (lambda: BooleanFunction.from_table("0120"), "2"),
        (lambda: BooleanFunction.from_table("01x0"), "PartialFunction"),
        (lambda: BooleanFunction.from_table("0110", "a a"), "twice"),
        (lambda: BooleanFunction.from_table("0110", "a b c"), "3 names for 2"),
        (lambda: BooleanFunction.from_int(16, 2), "4 rows"),
        (lambda: BooleanFunction.from_minterms([4], 2), "4"),
        (lambda: BooleanFunction.from_expr(a & b, [a]), "'b'"),
        (lambda: BooleanFunction.from_expr(a * b), "from_polynomial"),
        (lambda: BooleanFunction.from_polynomial(a / 2), "GF"),
        (lambda: BooleanFunction.from_polynomial(flint.nmod_mpoly_ctx.get(("u",), modulus=3).gen(0)), "modulus is 3"),
        (lambda: BooleanFunction.from_expr(a & b)(1), "1 entries for 2"),
        (lambda: BooleanFunction.from_expr(a & b).cofactors(0), "position"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ts.InputError, match=cause):
        make()


def test_a_function_has_no_truth_value():
    with pytest.raises(TypeError):
        bool(BooleanFunction.from_table("01"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: BooleanFunction.from_table("0010")({1, 0}),
        lambda: BooleanFunction.from_minterms([{0: 1, 1: 0}], 2),
        lambda: BooleanFunction.from_minimal_true_points([{0, 1}]),
        lambda: BooleanFunction.from_callable(3, 3),
        lambda: BooleanFunction.from_callable(lambda point: point[0], 3),
        lambda: BooleanFunction.from_expr("a & ~b").permute({a: b, b: a}),
        lambda: BooleanFunction.from_expr("a & ~b").rename({a: b}),
        lambda: BooleanFunction.from_expr("a").implies(None),
        lambda: ts.ThresholdElement.random(3, seed=1.5),
    ],
)
def test_input_that_could_be_misread_is_refused(call):
    with pytest.raises(ts.InputError):
        call()


def test_other_spellings():
    f = BooleanFunction.from_expr(a & ~b)
    assert (f.rename({a: b, b: a}).sop(), f.rename({"b": d}).sop(), f.negate_inputs(b).sop()) == (b & ~a, a & ~d, a & b)
    _, x, y = sympy.ring([a, b], sympy.GF(2))
    assert ts.as_function(x * y + x) == f == BooleanFunction.from_table(sympy.Matrix([0, 0, 1, 0]), [a, b])
    element = ts.ThresholdElement(sympy.Matrix([[1, -1]]), 1, [a, b])
    assert element.function == f == element & element == (element | element) == 0 ^ element
    assert ts.ThresholdElement.from_bipolar({a: 1, b: -1}, -1).function == f


@given(vectors(0, 6), st.permutations([*sympy.symbols("x10 x2 B a y_1", real=True), sympy.Dummy("z")]))
def test_normal_forms_are_what_sympy_would_build(vector, symbols):
    f = BooleanFunction.from_table(vector, symbols[: len(vector).bit_length() - 1])

    def rebuilt(expr):
        return expr.func(*map(rebuilt, expr.args[::-1])) if expr.args else expr

    for expr in (f.sop(), f.pos()):
        assert expr == rebuilt(expr) and expr.args == rebuilt(expr).args
        assert sympy.Or.make_args(expr) == sympy.Or.make_args(rebuilt(expr))


def test_what_sympy_could_not_hold_is_refused():
    def nested(n):
        return BooleanFunction.from_expr("".join(f"x{i % n} {'&|'[i % 2]} (" for i in range(600)) + "y" + ")" * 600)

    assert nested(4).expr == nested(4).sop()
    with pytest.raises(ts.LimitExceeded, match="nested"):
        _ = nested(600).expr
    with pytest.raises(ts.LimitExceeded, match="flint_polynomial"):
        _ = BooleanFunction.constant(1, 401).polynomial
    with pytest.raises(ts.LimitExceeded, match="listed"):
        BooleanFunction.constant(1, 25).minterms()


def test_operators_keep_the_written_weights_of_a_large_table():
    first, second = ts.ThresholdElement(range(1, 15), 50), ts.ThresholdElement([1] * 14, 8)
    both = first.function & second.function
    assert [part.data for part in both.formula.args] == [first.integers, second.integers]
    assert both.bits == first.function.bits & second.function.bits


def test_a_repr_lists_the_variables_that_its_text_does_not_settle():
    with_weight_zero = ts.ThresholdElement(range(12), 9, "a b c d e f g h i j k l").function
    with_odd_name = ts.ThresholdElement([1] * 9, 2, "a b c d e f g h x1x2").function
    for f in (with_weight_zero, with_odd_name):
        assert eval(repr(f)) == f
