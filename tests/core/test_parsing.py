import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube

import thelma_sym as ts
from thelma_sym.core.readings import parse, parse_polynomial

from_expr, from_polynomial = ts.BooleanFunction.from_expr, ts.BooleanFunction.from_polynomial


def table(rule):
    return "".join(str(int(bool(rule(*point)))) for point in cube(3))


def texts(leaves, *forms):
    """A strategy for text that Python reads in the same way."""
    return st.recursive(
        st.sampled_from(leaves), lambda inner: st.builds(str.format, st.sampled_from(forms), inner, inner), max_leaves=9
    )


@given(texts("abc", "{} & {}", "{}|{}", "{} ^ {}", "~{}", "({})"))
def test_operators_bind_as_in_python(text):
    assert from_expr(text, "a b c").table == table(eval(f"lambda a, b, c: ({text}) & 1"))


@given(texts([*"abc", "True"], "{} and {}", "{} or {}", "not {}", "({})"))
def test_words_bind_as_in_python(text):
    assert from_expr(text, "a b c").table == table(eval(f"lambda a, b, c: {text}"))


@given(texts([*"abc", "1", "2", "3", "a**2"], "{} + {}", "{}*{}", "{} - {}", "({})"))
def test_polynomials(text):
    assert from_polynomial(text, "a b c").table == table(eval(f"lambda a, b, c: ({text}) % 2"))


SUMS = texts([*"abc", "2", "0.5", "a*b", "3*c", "25e-2"], "{} + {}", "{}-{}", "-{}", "2*({})", "({})/4")


@given(SUMS, st.sampled_from((">=", "<=", ">", "<", "==", "!=")), SUMS)
def test_comparisons(left, relation, right):
    text = f"{left} {relation} {right}"
    assert from_expr(text, "a b c").table == table(eval(f"lambda a, b, c: {text}"))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("a -> b -> c", lambda a, b, c: not a or not b or c),
        ("a ⇒ b ∧ ¬c", lambda a, b, c: not a or (b and not c)),
        ("a <-> b | c", lambda a, b, c: a == (b or c)),
        ("a' && (b || !c)’", lambda a, b, c: not a and not b and c),
        ("a AND NOT(b) XOR c", lambda a, b, c: (a and not b) != c),
        ("ITE(a, Nor(b, c), Or(b, 0))", lambda a, b, c: not (b or c) if a else b),
        ("a & b + c >= 2", lambda a, b, c: a and b and c),
        ("0 < a − b + (b ^ c) <= 1", lambda a, b, c: 0 < a - b + (b ^ c) <= 1),
        ("0.1*a + 0.7*b >= 0.8", lambda a, b, c: a and b),
        ("# a rule + its note\r\na &\r\n ~b  # done", lambda a, b, c: a and not b),
        ("a*b + Z(2)^0 # not a | b", lambda a, b, c: not (a and b)),
    ],
)
def test_spellings(text, rule):
    assert ts.as_function(text).over("a b c").table == table(rule)


def test_sympy_text_reads_back():
    a, b, c = sympy.symbols("a b c")
    for expr in (a >> (b & ~c), sympy.Equivalent(a, b, c), sympy.ITE(a, b, c), a ^ b ^ ~c):
        assert from_expr(str(expr)).table == table(lambda *point, expr=expr: expr.subs(zip((a, b, c), point)))


def test_names_are_only_names():
    assert from_expr("E & S | lambda | x[2] | x10 | x2 | é").names == ("E", "S", "lambda", "x2", "x10", "x[2]", "é")
    assert from_expr("r2e-3*b >= 1").names == ("b", "r2e")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" # nothing", "empty"),
        ("a &", "operand is missing"),
        ("a & b c", "operator is missing"),
        ("(a", "never closed"),
        ("a)", "closes nothing"),
        ("a $ b", r"unexpected '\$'"),
        ("a\0", "NUL"),
        ("__import__('os')", "is not one of"),
        ("ITE(a, b)", "takes 3"),
        ("2*a & b", "truth value"),
        ("a & b == c", "brackets"),
        ("a <-> b <-> c", "ambiguous"),
        ("a/0 >= 1", "other than zero"),
        ("(a + b)*(a + c) >= 1", "multiply out"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ts.InputError, match=message):
        from_expr(text)


@pytest.mark.parametrize("text", ["a ^ b", "0.5*a", "a & b", "a +"])
def test_refused_polynomials(text):
    with pytest.raises(ts.InputError):
        from_polynomial(text)


def test_long_and_deep_text_is_valid():
    terms = ["a*b", "c"] * 49_999 + ["b", "1"]
    assert from_polynomial(" + ".join(terms)) == from_expr("a & b ^ c ^ ~b")
    assert from_expr(" | ".join(["a & ~b"] * 20_000)).table == "0010"
    assert from_expr("~(" * 9999 + "a" + ")" * 9999).table == "10"
    assert from_expr("~" * 100_000 + "a").table == "01"


@pytest.mark.parametrize(
    "text",
    [
        "(" * 100_000 + "a" + ")" * 100_000,
        "1e999999999*a >= 1",
        "1e-999999999*a >= 1",
        "9*" * 100_000 + "a >= 1",
        " + ".join(f"{i}e-99999*a" for i in range(1, 1000)) + " >= 1",
        "a+" * 3000 + "a >= 1e-99999",
        "1e999*(" * 100 + "a+" * 1000 + "a" + ")" * 100 + " >= 1",
        "a" * 20_000_001,
    ],
    ids=range(8),
)
def test_limits(text):
    with pytest.raises(ts.LimitExceeded):
        parse(text)


def test_a_long_number_is_scanned_once():
    with pytest.raises(ts.InputError, match="operator is missing"):
        parse_polynomial("1" * 200_000 + "z")


def test_a_product_among_logic_is_and():
    assert ts.as_function("a or b*c") == ts.as_function("a | b'' * c") == ts.as_function("a | b & c")


@pytest.mark.parametrize("count", range(1, 8))
def test_runs_of_one_sign(count):
    assert from_expr("b & " + "~" * count + "a").table == ("0100" if count % 2 else "0001")
    assert from_expr("-" * count + "a >= 0").table == ("10" if count % 2 else "11")
