"""Text means what its writer meant, or is refused with both readings."""

import random

import pytest
import sympy
from oracles import cube

import thelma_sym as ts
from thelma_sym import BooleanFunction


@pytest.mark.parametrize(
    ("text", "names", "table"),
    [
        ("a*b + a'*c", "a b c", "01010011"),
        ("P' Q + P R'", "P Q R", "00111010"),
        ("P'Q + P·R′", "P Q R", "00111010"),
        ("~p*~(~p+~q)", "p q", "0000"),
        ("(a + b')(a' + c)", "a b c", "11000101"),
        ("A(B + C')", "A B C", "00001011"),
        ("door key' + alarm", "alarm door key", "00101111"),
        ("a\N{COMBINING OVERLINE}b", "a b", "0100"),
        ("a ⊕ b + a' b'", "a b", "1110"),
        ("a*b + a + b", "a b", "0111"),  # OR and XOR agree
        ("a*b ^ c", "a b c", "01010110"),
        ("a*b xor 1", "a b", "1110"),
        ("a ^ 1", "a", "10"),
        ("a**2 + b", "a b", "0110"),
        ("a^2 + b", "a b", "0110"),
        ("a + b - a*b", "a b", "0111"),
        ("1 - x2", "x2", "10"),
        ("(1 - x1)", "x1", "10"),
        ("(x101)", "x101", "01"),
        ("x10 x11", "x10 x11", "0001"),
        ("~a + b >= 2", "a b", "0100"),
        ("not (a + b >= 2)", "a b", "1110"),
        ("a + not b >= 2", "a b", "0010"),
        ("not a and a + b >= 1", "a b", "0100"),
        ("a - 2*b <-1", "a b", "0100"),
        ("a ← b", "a b", "1011"),
        ("2x1 + 3 x2 + x3 >= 4", "x1 x2 x3", "00010011"),
        ("a + b == 1", "a b", "0110"),
        ("a + b = 2", "a b", "0001"),
        ("x₁ x₂' + x₃", "x₁ x₂ x₃", "01011101"),
        ("en*a + en'*b", "a b en", "00100111"),
        ("not ~ a", "a", "01"),
        ("a + 2e-1 >= 1", "a", "01"),
        ("y == a*b", "a b y", "10101001"),
        ("ab' | a", "a ab", "1011"),
        ("r1c1 | r1c2", "r1c1 r1c2", "0111"),
        ("rain ∨ snow", "rain snow", "0111"),
        ("True", "", "1"),
        ("a\n and not\n b", "a b", "0010"),
    ],
)
def test_text_with_one_meaning(text, names, table):
    assert ts.as_function(text) == BooleanFunction.from_table(table, names)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((text, r"OR in textbooks \(write \|.*XOR in algebra") for text in ("x + y*z", "a + b", "a*b + a*c")),
        ("a b + c", "OR in textbooks"),
        ("a & b + c", "OR in textbooks"),
        ("~a + b | c", "OR in textbooks"),
        (" + ".join(f"x{i}*x{i + 1}" for i in range(200)), "OR in textbooks"),
        ("a*b ^ 1", "XOR in logic.*power"),
        *((text, "expression.*truth vector") for text in ("1 - x1", "1-x1", "x101", "x110", "x1 x0")),
        *((text, "hexadecimal.*truth vector") for text in ("0x10", "0x01")),
        *((text, "name the function.*equation") for text in ("y = a*b", "F(a, b) = a' + b", "out = 1")),
        ("not a + b >= 2", "next operand.*Python"),
        ("a <- b", "implication.*less than minus"),
        ("a + b <- c", "implication.*less than minus"),
        ("a + b => 1", "truth value"),
        *((text, "lacks its threshold.*from_polynomial") for text in ("2*a + b + c", "a - b", "-a")),
        *((text, "one variable.*product") for text in ("A'B + AB'", "xy' + z", "x1x2 + x3'", "AB + CD")),
        *((text, "one variable.*product") for text in ("A ⊕ BC", "ax + by'", "AB' | A'B", "AB'·C + A'B")),
        *((text, "one variable.*product") for text in ("x₁x₂ + x₃'", "2ab + c >= 2")),
        *((text, "one variable.*product") for text in ("AB ∨ ¬C", "x1x2 | x3", "x1x2 ^ x3", "x1x2 + x3 >= 1")),
        *((text, "name the function") for text in ("a'b + c = F", "y[0] = a*b", "F' = a b", "a*b = f(a, b)")),
        *((text, "count ones.*OR") for text in ("a + b = 1", "a + not b = 1")),
        ("a + b + c = 0", "count ones.*XOR"),
        *((text, "equation stands beside") for text in ("~c & a + b = 1", "not a == b & c")),
        ("a <- b <- c", "ambiguous"),
        ("(a <- b) & (2*c + d >= 1)", "implication.*less than minus"),
        ("not a - b <-0.5", "whole comparison"),
        *((text, "truth vector.*number") for text in ("~0001", "0001 | 0000", "0001  # AND")),
        ("a ^ b + c", "OR in textbooks"),
        ("a^2 + b >= 1", "XOR.*power"),
        *((text, "∧.*XOR") for text in ("(p ∨ q) ^ r", "¬p ^ q")),
        ("p ~ q", "equivalence"),
        ("-a*b + a*-b", "negation.*sign"),
        ("a\N{COMBINING OVERLINE}b\N{COMBINING OVERLINE} + c", "one bar"),
        ("Ā B + C'", "negation"),
        ("2e1 + 3e2 >= 4", "variable or an exponent"),
        ("abs(a*b) + c >= 1", "is not one of"),
        ("[1500; 1,000,500]", "comma"),
        *((text, "may be OR") for text in ("~p v q", "A V B")),
        ("3d+2e+1 >= 4", "variable or an exponent"),
        ("[4; 2,5 1,5 1]", "comma"),
        ("[4000; 2,500, 1,500]", "comma"),
        ("[0.65; 30, 20, 10]", "65%"),
        ("[2; 1, 1] & [2; 1, 1, 1]", "2 weights and another 3"),
        ("1,5*a >= 1", "comma"),
        *((text, "operator is missing") for text in ("a nand b", "a' nor b", "hello world", "0x10 | a", "a 2 >= 1")),
        *((text, "is not one of") for text in ("maj(a, b, c)", "f(a)", "sin(a | b)")),
        ("missing.csv", "unexpected"),
        ("a² + b", "power"),
        ("a + b'\nc + d'", "between two lines"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_is_refused(text, message):
    for read in (ts.as_function, ts.realize):
        with pytest.raises(ts.InputError, match=message):
            read(text)


def test_sums_stay_modulo_two_where_that_is_asked_for():
    a, b = sympy.symbols("a b")
    assert BooleanFunction.from_polynomial("a + b").table == ts.as_function(a + b).table == "0110"
    assert BooleanFunction.from_polynomial("a*b ^ 1").table == "0001"
    assert BooleanFunction.from_polynomial("ab + a").names == ("a", "ab")


def test_variables_decide_whether_a_name_is_a_product():
    assert BooleanFunction.from_expr("A'B + AB'", "A B").table == "0110"
    assert BooleanFunction.from_expr("AB' + A", "A AB").table == "1011"


@pytest.mark.parametrize("text", ["0110", "0 1 1 0", "[0, 1, 1, 0]", "[01;10]", "[0; 1; 1; 0]", "01_10"])
def test_layouts_of_a_truth_vector(text):
    assert ts.as_function(text).table == "0110"


def test_truth_vectors_with_dont_cares():
    for text in ("-101", "0-10", "x1x0", "xx", "x 1 0 1", "x0010101", "1 - 0 1", "0x11"):
        assert ts.as_function(text).table == text.replace("-", "x").replace(" ", "")


def test_an_operand_may_be_a_truth_vector():
    either = ts.as_function("0111")
    for both in ("0001", "0 0 0 1", [0, 0, 0, 1]):
        assert not either.implies(both) and (either ^ both).table == "0110"
    assert ts.PartialFunction.from_sides("0001", "1000").table == "0xx1"
    assert (ts.as_function("(x100)") & "x101").names == ("x100", "x101")
    for read in (BooleanFunction.from_expr, BooleanFunction.from_polynomial):
        with pytest.raises(ts.InputError, match="truth vector"):
            read("0001")


def test_weighted_rules():
    assert ts.as_function("[11; 10,10,1,1]") == ts.ThresholdElement((10, 10, 1, 1), 11).function
    assert ts.as_function("[10: 6 5 5 1]") == ts.ThresholdElement((6, 5, 5, 1), 10).function
    assert ts.as_function("[11; 10,10,1,1] & [10: 6, 5, 5, 1]").table == "0000001100111111"
    assert ts.as_function("[11; 10,10,1,1] | [10: 6, 5, 5, 1]").table == "0000011101111111"
    assert ts.as_function("[-1/2; -1, 0.5]").table == "1101"
    assert ts.as_function("[65%; 30, 20, 10]") == ts.as_function("[39; 30, 20, 10]")
    assert ts.as_function("[0.5; 1, 1]").table == "0111"
    assert ts.as_function("[2; 1, 1, 0] | [1; 0, 0, 1] & ~[1; 1, 0, 0]").table == "01010011"
    assert ts.equivalent("[4; 3, 2, 1]", "p & (q | r)"), "its voters were never named"
    assert BooleanFunction.from_expr("[4; 3, 2, 1]", "c b a").over("a b c") == ts.as_function("c & (a | b)")


def test_truth_values_are_functions_of_no_inputs():
    for value in (False, True):
        assert ts.as_function(value) == ts.as_function(sympy.sympify(value)) == BooleanFunction.constant(value)
        assert ts.realize(value)() == value


def shuffled(draw, items):
    items = list(items)
    return draw.sample(items, len(items))


def normal_form(draw, names, points, value, negated, inner, outer, brackets="{}"):
    """A sum of minterms or a product of maxterms. One term is repeated, so that OR and XOR differ."""
    terms = [
        inner.join(shuffled(draw, (name if bit == value else negated.format(name) for name, bit in zip(names, point))))
        for point in [*points, points[0]]
    ]
    return outer.join(map(brackets.format, shuffled(draw, terms)))


@pytest.mark.parametrize("seed", range(30))
def test_a_function_reads_back_by_name_from_every_notation(seed):
    draw = random.Random(seed)
    names = draw.sample(["a", "B", "x1", "x2", "x10", "E", "S", "α", "door", "y[3]"], n := draw.randint(2, 5))
    values = [0, 1, *(draw.getrandbits(1) for _ in range(2**n - 3)), 0]
    true, false = ([point for point, bit in zip(cube(n), values) if bit == value] for value in (1, 0))
    texts = [
        normal_form(draw, names, true, 1, "~{}", " & ", " | "),
        normal_form(draw, names, true, 1, "not {}", " and ", " OR "),
        normal_form(draw, names, true, 1, "{}'", " ", " + "),
        normal_form(draw, names, true, 1, "!{}", "*", "+"),
        normal_form(draw, names, true, 1, "¬{}", "·", " + "),
        normal_form(draw, names, false, 0, "¬{}", " ∨ ", " ∧ ", "({})"),
        normal_form(draw, names, false, 0, "{}’", " + ", "", "({})"),
        normal_form(draw, names, false, 0, "(1 - {})", " + ", " && ", "{} >= 1"),
        "Or(" + normal_form(draw, names, true, 1, "Not({})", ", ", ", ", "And({})") + ")",
    ]
    functions = list(map(ts.as_function, texts))
    polynomial = normal_form(draw, names, true, 1, "(1 + {})", "*", " + ")
    extra = "*".join(name if bit else f"({name}^2 - 1)" for name, bit in zip(names, true[0]))
    functions.append(BooleanFunction.from_polynomial(f"{polynomial} + {extra}"))
    rules = (f"[{sum(point)}; {', '.join(str(2 * bit - 1) for bit in point)}]" for point in true)
    functions.append(BooleanFunction.from_expr(" | ".join(rules), names))
    for f in functions:
        assert [f(dict(zip(names, point))) for point in cube(n)] == values


@pytest.mark.parametrize("seed", range(20))
def test_an_inequality_reads_back_with_its_terms_on_either_side(seed):
    draw = random.Random(seed)
    weights = {name: draw.randint(1, 40) for name in shuffled(draw, ["a", "b", "x1", "x2", "age"])}
    threshold, times = draw.randint(1, 100), draw.choice(("*", " ", " × "))
    left, right = ["0"], [f"{threshold / 4}"]
    for name, weight in weights.items():
        left.append(f"+ {weight / 4}{times}{name}") if draw.getrandbits(1) else right.append(f"- {weight}/4*{name}")
    left, right = " ".join(left), " ".join(right)
    for text in (f"{left} >= {right}", f"{right} ≤ {left}", f"~({left} < {right})"):
        assert ts.ThresholdElement(weights, threshold).verify(text)


@pytest.mark.parametrize("pattern", ["a & ({} | b)", "({} -> b) ^ a", "a ({})' + b", "a + 2*({}) >= 2", "Or(a, {})"])
def test_deep_nesting(pattern):
    head, tail = pattern.split("{}")
    twice, deep = (ts.as_function(head * k + "c" + tail * k) for k in (2, 2000))
    assert deep == twice
