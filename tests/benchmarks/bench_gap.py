"""Thelma's functions, the tolerance-matrix method and finite fields.

A label gives the time that GAP 4.15.1 with Thelma 1.3 took for such a call on another machine, where that is known.
"""

import contextlib
import io
import random
import tempfile
from pathlib import Path

import staircase_oracle as oracle
from harness import Case, shell
from oracles import random_weights, truth_vector

import thelma_sym as ts
from thelma_sym import gap

IN_GAP = {
    "BooleanFunctionBySTE": {4: "0.8 ms", 5: "3 ms", 6: "22 ms", 7: "60 ms"},
    "BooleanFunctionByNeuralNetworkDASG": {6: "30 ms", 8: "760 ms"},
    "STESynthesis": {10: "30 ms", 12: "250 ms"},
}


def vectors(kind, n):
    """Fresh samples of a kind of function: many if they are small."""
    rng, count = random.Random(n), 100 if n <= 7 else 10 if n <= 12 else 1
    if kind == "random":
        return ["".join(rng.choices("01", k=1 << n)) for _ in range(1 + count // 5)]
    found = [truth_vector(*random_weights(rng, n)) for _ in range(count)]
    return found if kind == "threshold" else ["".join(rng.choice((digit, "x")) for digit in each) for each in found]


def case(call, kind, n, *args, prepare=None, peer=None):
    """``call`` on each sample, which is a LogicFunction for Thelma's names, or what ``prepare`` makes of it."""
    name, samples = call.__name__, vectors(kind, n)
    values = samples
    if name[0].isupper() and kind != "partial":
        values = [gap.LogicFunction(n, 2, sample) for sample in samples]
    values = list(map(prepare, values)) if prepare else values
    known = f" (GAP: {IN_GAP[name][n]})" if n in IN_GAP.get(name, ()) else ""
    label = f"`{name}`, {kind}, {n} inputs" + "".join(f", {arg}" for arg in args) + known

    def ours():
        with contextlib.redirect_stdout(io.StringIO()):
            return [call(value, *args) for value in values]

    if peer is None:
        return Case(label, ours, calls=len(values))
    return Case(label, ours, "trying every anchor in Python", lambda: list(map(peer, samples)), len(values))


SCRIPT = """
LoadPackage("thelma");;
x := Indeterminate(GF(2), "x");; y := Indeterminate(GF(2), "y");;
Display(BooleanFunctionByNeuralNetwork(x + y));
Print(Number(Tuples([0, 1], 8), t -> BooleanFunctionBySTE(LogicFunction(3, 2, t)) <> []), "\\n");
"""


def training(f):
    start = gap.ThresholdElement([0] * f.to_library().arity, 0)
    gap.ThresholdElementTraining(start, 1, f, 100), gap.ThresholdElementBatchTraining(start, 1, f, 100)
    gap.WinnowAlgorithm(f, 2, 20), gap.Winnow2Algorithm(f, 2, 20)


def script_cases():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "short.g").write_text(SCRIPT)
        yield Case("`thelma-sym gap` on a short script, with start-up", shell("gap", path))
    yield Case("a script's loop of 100,000 steps", lambda: gap.Session().run("Sum([1..10^5], i -> i*i mod 7);"))


def cases():
    yield from script_cases()
    for n in (4, 5, 6, 7, 11, 16):
        yield case(gap.BooleanFunctionBySTE, "threshold", n)
    yield case(gap.PDBooleanFunctionBySTE, "partial", 16)
    for n in (10, 12, 16):
        yield case(gap.STESynthesis, "threshold", n)
    for method in (gap.BooleanFunctionByNeuralNetworkDASG, gap.BooleanFunctionByNeuralNetwork):
        for n in (6, 8, 16):
            yield case(method, "random", n)
    yield case(training, "threshold", 10, prepare=lambda table: gap.LogicFunction(10, 2, table))
    yield case(ts.realize_by_tolerance, "threshold", 5, peer=oracle.structure)
    yield case(ts.staircase_network, "random", 6, peer=oracle.staircase_structures)
    yield case(ts.best_staircase, "threshold", 16)
    for order, n in ((9, 3), (31, 16), (81, 6)):
        yield case(ts.realize_over_field, "random", n, order)
