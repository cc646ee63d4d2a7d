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


def together(label, n, job):
    """Quick functions, each called once on a threshold function."""
    f = gap.LogicFunction(n, 2, vectors("threshold", n)[0])

    def ours():
        with contextlib.redirect_stdout(io.StringIO()):
            job(f)

    return Case(f"{label}, {n} inputs", ours)


def analysis(f):
    gap.IsLogicFunction(f), gap.IsUnateBooleanFunction(f), gap.IsUnateInVariable(f, 2), gap.InfluenceOfVariable(f, 2)
    gap.SelfDualExtensionOfBooleanFunction(f), gap.SplitBooleanFunction(f, 2, True)


def kernel_tests(f):
    gap.IsInverseInKernel(f), gap.IsKernelContainingPrecedingVectors(f), gap.IsRKernelBiggerOfCombSum(f)


def reduced_kernels(f):
    gap.IsRKernelBiggerOfCombSum(gap.ReducedKernelOfBooleanFunction(points(f)))


def training(f):
    start = gap.ThresholdElement([0] * f.to_library().arity, 0)
    gap.ThresholdElementTraining(start, 1, f, 100), gap.ThresholdElementBatchTraining(start, 1, f, 100)
    gap.WinnowAlgorithm(f, 2, 20), gap.Winnow2Algorithm(f, 2, 20)


def elements(f):
    first, second = (gap.RandomThresholdElement(f.to_library().arity, -99, 99, seed=seed) for seed in (0, 1))
    gap.IsThresholdElement(first), gap.StructureOfThresholdElement(first), gap.OutputOfThresholdElement(first) < f
    network = gap.NeuralNetwork(sorted([first, second]), gap.true)
    gap.IsNeuralNetwork(network), gap.OutputOfNeuralNetwork(network) < f


def field_elements(f):
    n, domain = f.to_library().arity, gap.GF(101)
    element = gap.MVThresholdElement([[gap.Zero(domain)] + [gap.One(domain)] * (n - 1), gap.Z(101) ** 5], 2, domain)
    gap.IsMVThresholdElement(element), gap.StructureOfMVThresholdElement(element)
    gap.MVBooleanFunctionBySTE(gap.OutputOfMVThresholdElement(element), domain)


def cases():
    for n in (4, 5, 6, 7, 16):
        yield case(gap.BooleanFunctionBySTE, "threshold", n)
    yield case(gap.BooleanFunctionBySTE, "threshold", 16, prepare=gap.KernelOfBooleanFunction)
    yield case(gap.PDBooleanFunctionBySTE, "partial", 16)
    for n in (10, 12, 16):
        yield case(gap.STESynthesis, "threshold", n)
    for method in (gap.BooleanFunctionByNeuralNetworkDASG, gap.BooleanFunctionByNeuralNetwork):
        for kind, n in (("random", 6), ("random", 8), ("parity", 16), ("random", 16)):
            yield case(method, kind, n)
    yield case(gap.IsCharacteristicVectorOfSTE, "threshold", 8, prepare=gap.CharacteristicVectorOfFunction)
    yield case(gap.PolynomialToBooleanFunction, "random", 10, 10, prepare=polynomial)
    yield together("unateness, influence, self-dual extension and split", 16, analysis)
    yield together("the three tests of a kernel", 4, kernel_tests)
    yield together("the three tests of a kernel", 20, kernel_tests)
    yield together("a kernel, its reduced kernels and a test of those", 16, reduced_kernels)
    yield together("both perceptrons and both Winnows", 4, training)
    yield together("both perceptrons and both Winnows", 10, training)
    yield together("random elements, a network of them, and their outputs", 16, elements)
    yield together("an element over GF(101), its output, and `MVBooleanFunctionBySTE` of that", 8, field_elements)
    yield together("`Display`, `Print` and `to_gap`", 16, lambda f: (gap.Display(f), gap.Print(f), gap.to_gap(f)))
    yield Case(
        "`<` on two elements, 100 inputs",
        lambda: gap.ThresholdElement(range(100), 2500) < gap.ThresholdElement(range(1, 101), 2550),
    )
    yield case(ts.realize_by_tolerance, "threshold", 5, peer=oracle.structure)
    yield case(ts.staircase_network, "random", 6, peer=oracle.staircase_structures)
    yield case(ts.dasg_network, "random", 6, peer=oracle.dasg_structures)
    yield case(ts.dnf_network, "random", 16)
    for test in (ts.kernel_has_opposites, ts.kernel_is_closed, ts.kernel_is_large_enough):
        yield case(test, "threshold", 16)
    yield case(ts.best_staircase, "threshold", 16)
    for order, n in ((9, 3), (31, 16), (81, 6)):
        yield case(ts.realize_over_field, "random", n, order)
