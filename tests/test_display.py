"""Every public value shows as safe, short and well-formed LaTeX and HTML: with plain names, awkward ones, and at size.

``python tests/test_display.py`` prints all that they show as JSON, for a browser or a TeX engine to render.
"""

import inspect
import json
import random
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
import sympy

import thelma_sym as ts
from thelma_sym import gap

AWKWARD = ("a_b%", "<b>", "=1+1", "$x$", r"\input", "[1]{#&~^", "two\nlines -- `é'")
HUGE = 7**6000
#: All the commands that the library writes. KaTeX, MathJax and LaTeX with amsmath know each of them.
COMMANDS = set(
    """backslash begin cdot cdots displaystyle end frac geq hat hline ldots left leq lfloor log mapsto mathbf
    mathrm mathtt neg oplus quad rfloor right sim sum text times varepsilon vdots vee wedge""".split()  # noqa: SIM905
)


def results(names):
    """One value of each kind over a few variables."""
    n = len(names)
    element = ts.ThresholdElement([2, "-1/2", *[1] * (n - 2)], 2, names)
    yes, no = element.function, ts.BooleanFunction.from_callable(lambda *x: x[0] & x[1] | ~x[0] & x[2] & 1, names)
    run, synthesis, degree = ts.perceptron(yes), ts.synthesize(no), ts.threshold_degree(no)
    rows = [[i % 3, names[i // 3], *[i % 2] * (n - 2)] for i in range(9)]
    labels, crossed = [names[i < 4] for i in range(9)], [names[i in (0, 4, 8)] for i in range(9)]
    card = ts.fit(rows, labels, columns=names)
    return {
        "function": yes,
        "formula": ts.BooleanFunction.from_expr(sympy.Xor(*map(sympy.Symbol, names)) | ~sympy.Symbol(names[0])),
        "partial": ts.PartialFunction.from_points(["1" * n], ["0" * n], names),
        "element": element,
        "obstruction": ts.realize(no),
        "certificate": ts.Certificate(no, ts.realize(no)),
        "network": ts.Network([element, ~element], ((1, "-3/2"), 1)),
        "synthesis": synthesis,
        "conflicts": synthesis.proofs[0],
        "kernel": ts.kernel_of(yes),
        "table": ts.TruthTable({names[0]: yes, names[1]: no}, range(4)),
        "map": ts.KarnaughMap(no, dict.fromkeys(names[4:], 1), groups=True),
        "run": run,
        "impossible run": ts.perceptron(no),
        "history": run.history,
        "update": run.history[0],
        "inequalities": ts.inequalities(yes, irredundant=True),
        "contradiction": ts.contradiction(no),
        "wrong rows": ts.wrong_rows(no, element),
        "associator": ts.pattern_associator({names[0]: yes, names[1]: no}),
        "weight bound": ts.weight_bound(yes),
        "degree": degree,
        "degree obstruction": degree.obstruction,
        "field element": ts.FieldThresholdElement((1, ts.FieldNumber(9), 0), 1, 9, variables=names[:3]),
        "many-valued": ts.ManyValuedFunction([0, 0, 1, 1, 2, 2], (2, 3), variables=names[3:5] or names[:2]),
        "scorecard": card,
        "axis": card.axes[1],
        "binarization": ts.binarize(rows, labels, columns=names),
        "forbidden structure": ts.fit([row[:2] for row in rows], crossed, columns=names[:2]),
    }


def edge_cases():
    return {
        "constant": ts.BooleanFunction.constant(1),
        "undefined": ts.PartialFunction.from_table("x"),
        "element": ts.ThresholdElement((), 0),
        "forged obstruction": ts.Obstruction(["01"], []),
        "network": ts.Network([], "and", variables="a"),
        "table": ts.TruthTable("1"),
        "map": ts.KarnaughMap("1", groups=True),
        "history": ts.perceptron("11").history,
        "run out of budget": ts.winnow("a & b", demotion="eliminate"),
        "wrong rows": ts.wrong_rows("a", ((1,), 1)),
        "field number": ts.FieldNumber(9) ** 3,
        "no field element": ts.realize_over_field("0110", 3),
        "grid": ts.BoxGrid.from_table(["+-.", ".+-"]),
        "empty grid": ts.BoxGrid([], []),
        "cut": ts.Cut("a_b%", sympy.Rational(1, 2)),
        "GAP function": gap.LogicFunction(2, 2, [0, 1, 0, 0]),
        "GAP element": gap.ThresholdElement([1, 2], 2),
        "GAP network": gap.BooleanFunctionByNeuralNetworkDASG("0110"),
    }


def large():
    draw, generator = random.Random(0), np.random.default_rng(0)
    wide, points = ts.ThresholdElement.random(1000), generator.integers(2, size=(600, 300))
    dense = ts.BooleanFunction.from_int(draw.getrandbits(1 << 18), 18)
    partial = ts.PartialFunction.from_points(points[:300], points[300:])
    huge, run = ts.ThresholdElement([HUGE, -HUGE, f"1/{10**99}"], HUGE), ts.perceptron(partial, max_passes=1)
    obstruction = ts.Obstruction([*points[:50], *(1 - points[:50])], [*points[50:100], *(1 - points[50:100])])
    long_name = ts.ThresholdElement([1, 1], 1, ["n" * 100_000, "x" + "1" * 500])
    axes = [ts.Axis(f"column {i}", range(50)) for i in range(50)]
    words = ts.Axis("word", categories=[f"word {i}" for i in range(5000)])
    return {
        "function": dense,
        "function of 8": ts.BooleanFunction.from_int(draw.getrandbits(256), 8),
        "formula": ts.BooleanFunction.from_expr(" | ".join(f"x{i} & y{i}" for i in range(3000))),
        "deep formula": ts.BooleanFunction.from_expr(
            "".join(f"x{i} {'&|'[i % 2]} (" for i in range(150)) + "y" + ")" * 150
        ),
        "weighted function": wide.function,
        "partial": partial,
        "partial table": ts.PartialFunction.from_table("01x1" * (1 << 18)),
        "element": wide,
        "huge element": huge,
        "long names": long_name,
        "long names in a table": ts.TruthTable(long_name),
        "obstruction": obstruction,
        "huge obstruction": ts.Obstruction({"01": HUGE, "10": HUGE}, {"00": HUGE, "11": HUGE}),
        "certificate": ts.Certificate(wide, wide),
        "network": ts.Network([wide] * 100),
        "synthesis": ts.synthesize("a ^ b ^ c ^ d ^ e ^ f ^ g", "or"),
        "conflicts": ts.synthesize("a ^ b ^ c ^ d ^ e ^ f ^ g", "or").proofs[0],
        "kernel": ts.kernel_of(partial),
        "table": ts.TruthTable(wide),
        "map": ts.KarnaughMap(dense, groups=True),
        "wide map": ts.KarnaughMap(partial),
        "run": run,
        "history": run.history,
        "huge history": ts.perceptron("a & b", rate=HUGE).history,
        "update": run.history[-1],
        "inequalities": ts.inequalities(dense),
        "contradiction": ts.contradiction(obstruction),
        "wrong rows": ts.wrong_rows(partial, ts.ThresholdElement.random(300)),
        "associator": ts.pattern_associator(points[:9], points[9:18]),
        "degree": ts.threshold_degree(" ^ ".join("abcdefghij")),
        "degree obstruction": ts.threshold_degree(" ^ ".join("abcdefghij")).obstruction,
        "many-valued": ts.ManyValuedFunction(np.arange(3**10) % 3, [3] * 10),
        "scorecard": ts.Scorecard(axes, [range(51)] * 50, 7),
        "huge scorecard": ts.Scorecard([words], [[10**300 * (i % 2) for i in range(5000)]], 10**300),
        "axis": words,
        "binarization": ts.binarize(generator.random((500, 30)), points[:500, 0]),
        "grid": ts.BoxGrid([(0, 0)], [(9999, 9999)]),
    }


@cache
def group(name):
    return {
        "plain": lambda: results(("a", "x2", "age")),
        "awkward": lambda: results(AWKWARD),
        "edge": edge_cases,
        "large": large,
    }[name]()


GROUPS = ("plain", "awkward", "edge", "large")


def check_latex(text):
    assert len(text) < 12_000 and text.isprintable()
    assert set(re.findall(r"\\([A-Za-z]+|.)", text)) <= COMMANDS | set("\\{}$&#_%,;")
    bare = re.sub(r"\\[\\{}$&#_%]", "", text)
    assert not set(bare) & set("$#%~")
    assert not any(set(words) & set("\\_^&<>|") for words in re.findall(r"\\text\{(.*?)\}", bare))
    assert not re.search(r"\\\\ *[\[*]", text), "a bracket or a star after a line break is read as its option"
    assert not re.search(r"<[A-Za-z/!]", text), "a page would read a tag"
    stack = []
    for token in re.findall(r"\\(?:begin|end|left|right)\b|[{}]", bare):
        if closer := {"{": "}", r"\begin": r"\end", r"\left": r"\right"}.get(token):
            stack.append(closer)
        else:
            assert stack.pop() == token
        assert len(stack) < 60
    assert not stack


def check_html(text):
    assert len(text) < 60_000
    page = ElementTree.fromstring(f"<div>{text}</div>")
    assert {node.tag for node in page.iter()} <= {"div", "span", "table", "thead", "tbody", "tr", "th", "td"}
    assert all(len(piece) == 1 for piece in page.itertext() if "$" in piece or "\\" in piece)


def shown(value):
    """All that a notebook or sympy makes of a value."""
    forms = {"latex": sympy.latex(value)}
    return forms | ({"html": value._repr_html_()} if hasattr(value, "_repr_html_") else {})


@pytest.mark.parametrize("name", GROUPS)
def test_values_display(name, subtests):
    for label, value in group(name).items():
        with subtests.test(label):
            forms = shown(value)
            check_latex(latex := forms["latex"])
            check_html(forms.get("html", ""))
            assert len(repr(value)) < 1100
            if hasattr(value, "_repr_latex_"):
                assert value._repr_latex_() == rf"$\displaystyle {latex}$"
            else:
                assert label.startswith("GAP"), "only GAP's objects show as GAP's text"
            assert sympy.latex([value]) == rf"\left[ {latex}\right]"
            assert name == "large" or latex in sympy.latex({value: value})
            assert len(sympy.pretty([value], wrap_line=False)) < 30_000


def test_a_long_obstruction_keeps_the_start_of_each_side():
    assert re.findall(r"text\{(true|false|sum)\}", sympy.latex(group("large")["obstruction"])) == [
        "true",
        "false",
        "sum",
    ]


def test_every_public_class_is_among_them():
    classes = {value for name in dir(ts) if inspect.isclass(value := getattr(ts, name))}
    seen = {type(value) for name in GROUPS for value in group(name).values()}
    assert classes - seen == {ts.InputError, ts.LimitExceeded}


def test_names_are_spelled_out():
    element = ts.ThresholdElement([1] * 5, 1, AWKWARD[:5])
    assert sympy.latex(element) == (
        r"\text{a}{\_}\text{b}{\%} + {<}\text{b}{>} + \text{=1+1} + {\$}\text{x}{\$} + {\backslash}\text{input} \geq 1"
    )
    header = ElementTree.fromstring(ts.TruthTable(element)._repr_html_()).iter("th")
    assert ["".join(cell.itertext()) for cell in header] == ["row", *AWKWARD[:5], "f"]


if __name__ == "__main__":
    print(json.dumps({f"{name}: {label}": shown(value) for name in GROUPS for label, value in group(name).items()}))
