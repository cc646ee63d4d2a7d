"""Pictures, drawn and saved as PNG, and the tables and LaTeX of a notebook."""

import io
import random

import numpy as np
import sympy
from harness import Case
from matplotlib.figure import Figure
from sympy.logic.boolalg import truth_table

import thelma_sym as ts
from thelma_sym import plot


def picture(label, draw, *arguments):
    def job():
        figure = Figure(layout="constrained")
        draw(*arguments, ax=figure.add_subplot())
        figure.savefig(io.BytesIO())

    return Case(f"plot.{draw.__name__}, {label}", job)


def cases():
    generator, wide = np.random.default_rng(0), ts.ThresholdElement.random(2000)
    long_run = ts.perceptron(ts.ThresholdElement.random(12, -99, 99))
    rows, network = generator.random((50_000, 2)), ts.Network([wide] * 500)
    yield picture("a plane", plot.cube, "a & (b | c)")
    yield picture("an obstruction", plot.cube, "a & b | ~a & c")
    yield picture("4 elements", plot.network, ts.synthesize("a ^ b ^ c"))
    yield picture("500 elements of 2,000 inputs", plot.network, network)
    yield picture("3 inputs", plot.training, ts.perceptron("a & (b | c)"))
    yield picture(f"{long_run.updates:,} updates", plot.training, long_run)
    yield picture(f"the errors of {long_run.updates:,} updates", plot.training, long_run, "errors")
    yield picture("3 by 3", plot.grid, ts.BoxGrid.from_table(["+-.", ".+-", "-.+"]))
    yield picture("1,000 by 1,000", plot.grid, ts.BoxGrid.from_table(generator.integers(-1, 2, (1000, 1000))))
    yield picture("50,000 rows", plot.grid, ts.binarize(rows, rows[:, 0] > 0.5, [[0.25, 0.5], [0.3]]))
    expr = ts.BooleanFunction.from_expr("a & b | c & ~d | e & f | g & ~h").expr
    yield Case(
        "TruthTable as text, 8 inputs",
        lambda: str(ts.TruthTable(expr)),
        "sympy truth_table",
        lambda: str(list(truth_table(expr, sorted(expr.free_symbols, key=str)))),
    )
    dense = ts.BooleanFunction.from_int(random.Random(0).getrandbits(1 << 24), 24)
    for label, f in (("4 inputs", "a & b | c & d"), ("24 inputs", dense), ("2,000 inputs", wide)):
        yield Case(f"TruthTable as HTML, {label}", lambda f=f: ts.TruthTable(f)._repr_html_())
        yield Case(f"KarnaughMap as HTML, {label}", lambda f=f: ts.KarnaughMap(f, groups=True)._repr_html_())
    yield Case("LaTeX of 500 elements of 2,000 inputs", lambda: sympy.latex(network))
    yield Case(f"LaTeX of {long_run.updates:,} updates", lambda: sympy.latex(long_run.history))
