import pickle
import random

import pytest
import sympy
from oracles import cube, random_weights, truth_vector

import thelma_sym as ts
from thelma_sym import gap
from thelma_sym.gap import GF, Z


@pytest.fixture
def xyz():
    return [gap.Indeterminate(GF(2), name) for name in ("x", "b", "a")]


def table(polynomial, n):
    return gap.PolynomialToBooleanFunction(polynomial, n).to_library().table


def test_indeterminates_keep_their_places_if_they_all_fit(xyz):
    x, y, z = xyz
    assert table(y * z, 3) == "00010001"
    assert table(y * z + y, 2) == table(x * z + x, 2) == "0010"
    assert table(y, 2) == "0101"
    assert table(z, 2) == table(x, 2) == "0011"
    assert table(y + z + z, 2) == "0101"
    assert table(y + z**2 + z, 2) == "0011"
    assert table(x + Z(2) ** 0, 1) == table(Z(2) * x + 1, 1) == "10"
    assert (table(gap.One(GF(2)), 1), table(x + x, 1), table(gap.Zero(GF(2)), 1)) == ("11", "00", "00")


def test_a_number_names_a_place(xyz):
    assert [gap.Indeterminate(GF(2), name) for name in (2, "x")] == [xyz[1], xyz[0]]
    fifth, fourth = gap.Indeterminate(GF(2), 5), gap.Indeterminate(GF(2), "w")
    assert table(fifth * (fourth + 1), 5) == "0100" * 8


def test_a_polynomial_stands_for_a_function_of_the_indeterminates_that_occur(xyz):
    x, y, z = xyz
    assert str(gap.BooleanFunctionBySTE(y * z + y + x + x)) == str(gap.BooleanFunctionBySTE("0010"))
    trained = gap.ThresholdElementTraining(gap.ThresholdElement([0, 0, 0], 0), 1, y * z, 100)
    assert trained.to_library().function.table == "00010001"
    assert gap.InfluenceOfVariable(ts.as_function("0101").polynomial, 2) == 2


@pytest.mark.parametrize(
    "f",
    [
        gap.LogicFunction(3, [2, 2, 2, 2], [0, 0, 0, 0, 0, 1, 1, 1]),
        gap.LogicFunction(3, 2, [0 * Z(2)] * 5 + [Z(2)] * 3),
        gap.ThresholdElement([2, 1, 1], 3),
        ts.BooleanFunction.from_expr("c & (b | a)", "c b a"),
        ts.dnf_network("a & (b | c)"),
        sympy.Symbol("p") & (sympy.Symbol("q") | sympy.Symbol("r")),
        [0, 0, 0, 0, 0, 1, 1, 1],
    ],
    ids=lambda f: type(f).__name__,
)
def test_every_form_of_a_function_gives_the_same_answers(f):
    names = [name for name in gap.__all__ if name.startswith(("Boolean", "PD", "Kernel", "Char", "STE", "Self"))]
    for name in (*names, "IsInverseInKernel", "IsUnateBooleanFunction", "IsRKernelBiggerOfCombSum"):
        assert str(getattr(gap, name)(f)) == str(getattr(gap, name)("00000111"))
    assert gap.MVBooleanFunctionBySTE(f, GF(25)).to_library().verify("00000111")


@pytest.mark.parametrize("vector", ["11001000", "01111111", "01010110", "00010111", "0000", "1111"])
def test_kernels_stand_for_their_functions(vector):
    kernel = pickle.loads(pickle.dumps(gap.KernelOfBooleanFunction(vector)))
    points, value = kernel
    over_gf2 = [[x * Z(2) for x in point] for point in points] or points
    for arguments in ((points, value), (kernel,), ((points, value),), (over_gf2, value * Z(2))):
        assert str(gap.BooleanFunctionBySTE(*arguments)) == str(gap.BooleanFunctionBySTE(vector))
    for test in (gap.IsInverseInKernel, gap.IsKernelContainingPrecedingVectors, gap.IsRKernelBiggerOfCombSum):
        assert test(points) == test(kernel) == test(over_gf2) == test(ts.kernel_of(vector)) == test(vector)
    reduced = gap.ReducedKernelOfBooleanFunction(points)
    for each in (reduced, ts.reduced_kernels(vector)):
        assert gap.IsRKernelBiggerOfCombSum(each) == gap.IsRKernelBiggerOfCombSum(vector)


def test_a_partial_function_from_its_points():
    true, false = [[0, 0, 0], [1, 0, 0]], [[0, 1, 0], [0, 1, 1], [1, 1, 0]]
    for f in ((true, false), (ts.PartialFunction.from_points(true, false),)):
        assert str(gap.PDBooleanFunctionBySTE(*f)) == "[[ -1, -2, -3 ], -1]"
    assert str(gap.PDBooleanFunctionBySTE([], false)) == "[[ 1, 2, 3 ], 7]"
    assert str(gap.PDBooleanFunctionBySTE("x1")) == str(gap.PDBooleanFunctionBySTE([[1]], [])) == "[[ 1 ], 0]"


def test_the_reduced_kernels_of_a_large_kernel_come_one_at_a_time():
    points = cube(10)[:600]
    reduced = gap.ReducedKernelOfBooleanFunction(points)
    assert repr(reduced) == "[ < 600 reduced kernels of 10 variables > ]"
    assert reduced[-1] == [[x ^ y for x, y in zip(point, points[-1])] for point in points]
    assert gap.IsRKernelBiggerOfCombSum(reduced) == gap.IsRKernelBiggerOfCombSum(points)


def test_where_thelma_fails():
    for structure in (((4, 3, 2, 2, 1, 0), 7), random_weights(random.Random(1), 15)):
        vector = truth_vector(*structure)
        for method in (gap.BooleanFunctionBySTE, gap.STESynthesis):
            assert truth_vector(*gap.StructureOfThresholdElement(method(vector))) == vector
    assert gap.PDBooleanFunctionBySTE("0000011x").to_library().function.table == "00000111"
    assert gap.ThresholdElementBatchTraining(gap.ThresholdElement([0, 2], 2), 1, "0001", 1) == []
    assert gap.WinnowAlgorithm("0110", 2, 1) == gap.Winnow2Algorithm("0001", 2, 1) == []
    assert gap.Winnow2Algorithm("0010", 2, 10**12) == []
    assert gap.ThresholdElementTraining(gap.ThresholdElement([10**12, 0], 0), 1, "0110", 10**12) == []
    assert gap.IsKernelContainingPrecedingVectors("0000") is gap.IsRKernelBiggerOfCombSum("1111") is True
    assert gap.IsCharacteristicVectorOfSTE(gap.CharacteristicVectorOfFunction(gap.ThresholdElement(range(8), 15)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gap.IsUnateInVariable("0110", 0), "at least 1"),
        (lambda: gap.InfluenceOfVariable("0110", 3), "from 1 to 2"),
        (lambda: gap.SplitBooleanFunction("0110", 1, gap.fail), "by_or"),
        (lambda: gap.BooleanFunctionBySTE("011"), "power of two"),
        (lambda: gap.BooleanFunctionBySTE("01x1"), "total function"),
        (lambda: gap.BooleanFunctionBySTE(gap.LogicFunction(1, 3, [0, 1, 2])), "radix 2"),
        (lambda: gap.BooleanFunctionBySTE([], 1), "empty kernel"),
        (lambda: gap.BooleanFunctionBySTE([[0, 0], [0, 1]]), "needs the value"),
        (lambda: gap.BooleanFunctionBySTE([[0, 1]], 2), "value on the kernel"),
        (lambda: gap.BooleanFunctionBySTE([[0, 1], [1]], 1), "mixes widths"),
        (lambda: gap.PDBooleanFunctionBySTE([[0, 1]], [[0, 1]]), "both true and false"),
        (lambda: gap.PDBooleanFunctionBySTE([], []), "number of variables"),
        (lambda: gap.PolynomialToBooleanFunction("p*q*r", 2), "n must be at least"),
        (lambda: gap.Indeterminate(GF(3), "x"), r"over GF\(2\)"),
        (lambda: gap.WinnowAlgorithm("0111", 1, 10), "step"),
        (lambda: gap.Winnow2Algorithm("0111", 2, 0), "max_iter"),
        (lambda: gap.ThresholdElementTraining(gap.ThresholdElement([0, 0], 0), 0, "0111", 10), "step"),
        (lambda: gap.ThresholdElementTraining(gap.ThresholdElement([0], 0), 1, "0111", 10), "weights"),
        (lambda: gap.MVBooleanFunctionBySTE("0110", GF(4)), "does not divide"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ts.InputError, match=words):
        call()
