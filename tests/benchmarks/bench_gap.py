"""Thelma's functions, the tolerance-matrix method and finite fields.

A label gives the time that GAP 4.15.1 with Thelma 1.3 took for such a call on another machine, where that is known.
"""

import contextlib
import io
import random

import staircase_oracle as oracle
from harness import Case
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
    if kind == "sparse":
        return ["".join(rng.choices("01", (99, 1), k=1 << n))]
    if kind == "parity":
        return ["".join("01"[row.bit_count() & 1] for row in range(1 << n))]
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
    label += f", from {prepare.__name__}" if prepare else ""

    def ours():
        with contextlib.redirect_stdout(io.StringIO()):
            return [call(value, *args) for value in values]

    if peer is None:
        return Case(label, ours, calls=len(values))
    return Case(label, ours, "trying every anchor in Python", lambda: list(map(peer, samples)), len(values))


def points(f):
    return gap.KernelOfBooleanFunction(f)[0]


def polynomial(f):
    return f.to_library().polynomial


def cases():
    for n in (4, 5, 6, 7, 10, 16, 20):
        yield case(gap.BooleanFunctionBySTE, "threshold", n)
    yield case(gap.BooleanFunctionBySTE, "random", 16)
    yield case(gap.BooleanFunctionBySTE, "threshold", 16, prepare=gap.KernelOfBooleanFunction)
    for n in (4, 16):
        yield case(gap.PDBooleanFunctionBySTE, "partial", n)
    for n in (4, 10, 12, 16):
        yield case(gap.STESynthesis, "threshold", n)
    for method in (gap.BooleanFunctionByNeuralNetworkDASG, gap.BooleanFunctionByNeuralNetwork):
        for kind, n in (("random", 6), ("random", 8), ("random", 12), ("sparse", 16), ("parity", 14), ("random", 16)):
            yield case(method, kind, n)
    for n in (4, 16):
        for call in (
            gap.CharacteristicVectorOfFunction,
            gap.IsUnateBooleanFunction,
            gap.SelfDualExtensionOfBooleanFunction,
            gap.KernelOfBooleanFunction,
            gap.IsInverseInKernel,
            gap.IsKernelContainingPrecedingVectors,
            gap.IsRKernelBiggerOfCombSum,
            gap.Display,
            gap.Print,
            gap.to_gap,
        ):
            yield case(call, "threshold", n)
        yield case(gap.IsUnateInVariable, "random", n, 2)
        yield case(gap.InfluenceOfVariable, "random", n, 2)
        yield case(gap.SplitBooleanFunction, "random", n, 2, True)
        yield case(gap.ReducedKernelOfBooleanFunction, "random", n, prepare=points)
        yield case(gap.IsRKernelBiggerOfCombSum, "random", n, prepare=points)
        yield case(gap.MVBooleanFunctionBySTE, "random", n, gap.GF(13))
    yield case(gap.IsCharacteristicVectorOfSTE, "threshold", 8, prepare=gap.CharacteristicVectorOfFunction)
    for n in (4, 10):
        yield case(gap.PolynomialToBooleanFunction, "random", n, n, prepare=polynomial)
        for call in (gap.WinnowAlgorithm, gap.Winnow2Algorithm):
            yield case(call, "threshold", n, 2, 20)
        for call in (gap.ThresholdElementTraining, gap.ThresholdElementBatchTraining):
            start, f = gap.ThresholdElement([0] * n, 0), vectors("threshold", n)[0]
            yield Case(f"`{call.__name__}`, {n} inputs", lambda call=call, start=start, f=f: call(start, 1, f, 100))
    yield Case(
        "`<` on two elements, 100 inputs",
        lambda: gap.ThresholdElement(range(100), 2500) < gap.ThresholdElement(range(1, 101), 2550),
    )

    yield case(ts.realize_by_tolerance, "threshold", 5, peer=oracle.structure)
    yield case(ts.staircase_network, "random", 6, peer=oracle.staircase_structures)
    yield case(ts.dasg_network, "random", 6, peer=oracle.dasg_structures)
    for n in (6, 16):
        yield case(ts.dnf_network, "random", n)
        yield case(ts.best_staircase, "threshold", n)
    for call in (ts.kernel_has_opposites, ts.kernel_is_closed, ts.kernel_is_large_enough):
        yield case(call, "random", 20)
    for order, n in ((9, 3), (31, 16), (81, 6), (1009, 3)):
        yield case(ts.realize_over_field, "parity" if order == 1009 else "random", n, order)
