"""A value of every public class: with plain names, with awkward ones, at the edges, and at size."""

import random
import runpy
from functools import cache
from pathlib import Path

import numpy as np
import sympy

import thelma_sym as ts
from thelma_sym import gap

AWKWARD = ("a_b%", "<b>", "=1+1", "$x$", r"\input", "[1]{#&~^", "two\nlines -- `é'")
HUGE = 7**6000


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
        "irrational element": ts.ThresholdElement(["1 - sqrt(2)", "-2**(1/3)/3", *[1] * (n - 2)], "sqrt(5)", names),
        "weight cone": ts.weight_cone(yes),
        "spectrum": ts.fourier(no),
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
        "partial formulas": ts.PartialFunction.from_sides("[20; " + "1 " * 30 + "]", "~[9; " + "1 " * 30 + "]"),
        "spectrum": ts.fourier(dense),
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


def topics():
    """The lists VALUES in the files samples_TOPIC.py of the folders of tests."""
    files = sorted(Path(__file__).parent.glob("*/**/samples_*.py"))
    return {f"{file.stem} {i}": value for file in files for i, value in enumerate(runpy.run_path(file)["VALUES"])}


@cache
def group(name):
    return {
        "plain": lambda: results(("a", "x2", "age")),
        "awkward": lambda: results(AWKWARD),
        "edge": edge_cases,
        "large": large,
        "topics": topics,
    }[name]()


GROUPS = ("plain", "awkward", "edge", "large", "topics")
