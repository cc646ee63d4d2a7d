import copy
import itertools
import pickle

import pytest
import sympy
from oracles import truth_vector

import thelma_sym as ts
from thelma_sym import gap
from thelma_sym.gap import GF, LogicFunction, MVThresholdElement, NeuralNetwork, ThresholdElement, Z, fail, to_gap

HALVES = [ThresholdElement([1, 1], 1), ThresholdElement([-1, -2], -2)]
OBJECTS = [
    LogicFunction(2, 2, [0, 0, 1, 0]),
    LogicFunction(2, [2, 2, 2], [0, 0, 1, 0]),
    LogicFunction(1, 3, [2, 0, 1]),
    LogicFunction(2, [2, 3, 3], [0, 0, 1, 1, 2, 2]),
    ThresholdElement([0.5, -2], "-3/4"),
    ThresholdElement([10**30, 1], 1),
    NeuralNetwork(HALVES, False),
    NeuralNetwork(HALVES[:1], fail),
    MVThresholdElement([[Z(13) ** 5, Z(13) ** 7], Z(13) ** 4], [2, 3, 3], GF(13)),
    MVThresholdElement([[Z(9), 0 * Z(9)], Z(9) ** 4], 2, GF(9)),
]


def shown(capsys, call, *values):
    call(*values)
    return capsys.readouterr().out


@pytest.mark.parametrize("value", OBJECTS, ids=str)
def test_an_object_comes_back_from_its_source_and_from_a_pickle(value):
    rebuilt = eval(to_gap(value).replace("^", "**"), dict(vars(gap)))
    for twin in (rebuilt, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (twin, hash(twin), repr(twin), str(twin)) == (value, hash(value), repr(value), str(value))
        assert twin.to_library() == value.to_library()
    assert sympy.latex(value).strip()
    with pytest.raises(AttributeError):
        value.weights = ()


def test_the_source_of_the_values_of_the_library():
    assert to_gap(ts.realize("a & (b | c)")) == "ThresholdElement([ 2, 1, 1 ], 3)"
    assert to_gap(synthesis := ts.synthesize("0110")) == to_gap(synthesis.network)
    assert to_gap(ts.as_function("1x0x")) == '"1x0x"'
    assert to_gap(sympy.Symbol("a") * sympy.Symbol("b") + 1) == "LogicFunction(2, 2, [ 1, 1, 1, 0 ])"
    assert to_gap(ts.Network([], "and", "a b")) == "NeuralNetwork([ ThresholdElement([ 0, 0 ], 0) ], fail)"
    assert to_gap(ts.realize_over_field("a ^ b", 5)) == (
        "MVThresholdElement([ [ Z(5)^2, Z(5)^2 ], Z(5)^2 ], [ 2, 2, 2 ], GF(5))"
    )


def test_elements_compare_as_their_truth_vectors():
    structures = [((1, 2), 3), ((1, 1), 2), ((1, 2), 0), ((-1, 2), 1), ((1,), 1), ((0,), 1), ((0, 1, 1), 2)]
    for x, y in itertools.product(structures, repeat=2):
        (a, b), (u, v) = (ThresholdElement(*x), ThresholdElement(*y)), (truth_vector(*x), truth_vector(*y))
        less, greater = len(u) == len(v) and u < v, len(u) == len(v) and u > v
        assert (a == b, a != b, a < b, a <= b, a > b) == (u == v, u != v, less, not greater, greater)
        assert u != v or hash(a) == hash(b)


def test_functions_compare_as_their_lists_of_values():
    tables = [(1, 3, [0, 1, 2]), (1, 3, [0, 1, 1]), (1, 2, [0, 1]), (2, 2, [0, 1, 1, 0]), (1, 4, [0, 1, 1, 0])]
    for x, y in itertools.product(tables, repeat=2):
        f, g = LogicFunction(*x), LogicFunction(*y)
        assert (f == g, f < g, len({f, g}) == 1) == (x[2] == y[2], x[2] < y[2], x[2] == y[2])


@pytest.mark.parametrize("n", [64, 100])
def test_wide_elements_compare_without_a_table(n):
    majority, doubled = ThresholdElement([1] * n, n // 2), ThresholdElement([2] * n, n - 1)
    stricter = ThresholdElement([2] * (n - 1) + [1], n)
    assert majority == doubled != stricter
    assert stricter < majority
    assert not majority < doubled
    assert len({majority, doubled, stricter}) == 2


def test_networks_compare_and_kinds_do_not_mix():
    assert NeuralNetwork(HALVES, False) == gap.BooleanFunctionByNeuralNetwork("0110") < NeuralNetwork(HALVES, True)
    assert HALVES[0] == ts.realize("a | b")
    assert HALVES[0] not in ([], LogicFunction(2, 2, [0, 1, 1, 1]))
    with pytest.raises(TypeError):
        assert HALVES[0] < OBJECTS[0]


def test_an_element_over_an_extension_field_shows_powers(capsys):
    assert shown(capsys, gap.Display, MVThresholdElement([[Z(4)], 0 * Z(4)], 3, GF(4))).splitlines() == [
        "Structure vector = [[ Z(2^2) ], 0*Z(2)]",
        "Dimension vector = [[ 3, 3 ]]",
        "Field: GF(2^2)",
        "Multi-Valued Threshold Element realizes the function f :",
        "[ Z(2)^0 ]  ||  Z(2^2)",
        "[ Z(2^2) ]  ||  Z(2^2)^2",
        "[ Z(2^2)^2 ]  ||  Z(2)^0",
    ]


def test_plain_values_print_as_in_gap(capsys):
    x, y = sympy.symbols("p q")
    values = [True, fail, sympy.Rational(-1, 2), [], Z(7) ** 2, GF(7), x + x * y + 3 + 2 * y, ts.realize("a & b")]
    assert shown(capsys, gap.Print, values) == "[ true, fail, -1/2, [  ], Z(7)^2, GF(7), p*q+p+Z(2)^0, [[ 1, 1 ], 2] ]"
    assert shown(capsys, gap.Display, [[1, -20], [3, 4]]) == "[ [    1,  -20 ],\n  [    3,    4 ] ]\n"
    assert shown(capsys, gap.Display, [[Z(3), 0 * Z(3)]]) == " 2 .\n"
    assert shown(capsys, gap.Display, gap.BooleanFunctionBySTE("0110")) == "[  ]\n"
    assert pickle.loads(pickle.dumps(fail)) is fail


def test_random_elements_take_both_ends():
    drawn = [gap.StructureOfThresholdElement(gap.RandomThresholdElement(2, -1, 1)) for _ in range(80)]
    assert {w for weights, _ in drawn for w in weights} == {threshold for _, threshold in drawn} == {-1, 0, 1}
    assert len({str(gap.RandomThresholdElement(9, -9, 9, seed=4)) for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: LogicFunction(3, 2, [0, 1, 1, 0]), "3 variables need"),
        (lambda: LogicFunction(2, 2, [0, 1, 2, 0]), "row 2"),
        (lambda: LogicFunction(2, [2, 3], [0] * 6), "one for the output"),
        (lambda: LogicFunction(1, 1, [0]), "at least 2"),
        (lambda: ThresholdElement([1, "a"], 1), "a weight"),
        (lambda: NeuralNetwork(HALVES, fail), "one element with fail"),
        (lambda: NeuralNetwork(HALVES[:1], True), "at least two"),
        (lambda: LogicFunction(0, 2, [1]), "at least 1"),
        (lambda: ThresholdElement([], 0), "at least one weight"),
        (lambda: NeuralNetwork(HALVES, "or"), "true for OR"),
        (lambda: NeuralNetwork([*HALVES, ThresholdElement([1], 1)], True), "same number of weights"),
        (lambda: MVThresholdElement([1, 1], 2, GF(5)), "pair"),
        (lambda: MVThresholdElement([[Z(5), Z(5)], 0 * Z(5)], 2, GF(5)).to_library(), "zero at the point"),
        (lambda: GF(6), "power of a prime"),
        (lambda: gap.OutputOfThresholdElement([]), "must be a ThresholdElement"),
        (lambda: gap.OutputOfNeuralNetwork(HALVES[0]), "must be a NeuralNetwork"),
        (lambda: gap.OutputOfMVThresholdElement([]), "must be an MVThresholdElement"),
        (lambda: to_gap(ts.Network(HALVES, ((1, 1), 2))), "only OR and AND"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ts.InputError, match=words):
        call()


def test_only_the_elements_of_gf2_are_coefficients():
    with pytest.raises(TypeError):
        Z(5) * sympy.Symbol("x")


def test_the_power_sign_of_gap_is_explained():
    with pytest.raises(TypeError, match=r"Z\(13\)\*\*5"):
        Z(13) ^ 5


def test_returned_lists_are_vectors():
    weights, _ = gap.StructureOfThresholdElement(ThresholdElement([1, "1/2"], 3))
    assert repr([-1 * weights, weights + [1, 1], [1, 1] - weights, weights / 2, weights * [2, 2], weights[:1] * 2]) == (  # noqa: RUF005
        "[[ -1, -1/2 ], [ 2, 3/2 ], [ 0, 1/2 ], [ 1/2, 1/4 ], 3, [ 2 ]]"
    )
    first, second = gap.KernelOfBooleanFunction("0110")[0]
    assert first == [0 * Z(2), Z(2)] == first == [0, 1] and first != [Z(2), Z(2)] and first != [0 * Z(3), Z(3) ** 0]
    assert first + second == [Z(2), Z(2)] and first + first == [0 * Z(2)] * 2


def test_the_smaller_differences_of_gap(capsys):
    element = MVThresholdElement([[Z(9) ** 2], Z(9) ** 0], [2, 4], GF(9))
    assert str(gap.OutputOfMVThresholdElement(element)) == "[1, [ 2, 4 ],[ 3, 1 ]]"
    f = gap.OutputOfMVThresholdElement(MVThresholdElement([[Z(9)], Z(9) ** 0], [4, 4], GF(9)))
    assert gap.OutputOfMVThresholdElement(gap.MVBooleanFunctionBySTE(f, GF(9))) == f
    assert gap.OutputOfMVThresholdElement(MVThresholdElement([[Z(5), Z(5)], 0 * Z(5)], 2, GF(5))) is fail
    assert shown(capsys, gap.Print, gap.Indeterminate(GF(2), "x") + 1) == "x+Z(2)^0"
    assert gap.IsCharacteristicVectorOfSTE([4, 0, 0]) and not gap.IsCharacteristicVectorOfSTE([0, 4, 0])
    assert str(gap.BooleanFunctionBySTE([[1, 1], [0, 1]], 1)) == "[[ 1, 2 ], 2]"
    assert str(gap.BooleanFunctionBySTE([[0, 1], [1, 1]], 1)) == "[[ -1, 2 ], 1]"


def test_plus_is_addition_modulo_two_in_text_too():
    assert gap.BooleanFunctionBySTE("a + b") == gap.PDBooleanFunctionBySTE("a + b") == []
    assert gap.BooleanFunctionBySTE("a + b + a*b") == gap.BooleanFunctionBySTE("a + b >= 1") != []
    assert to_gap("a + b") == "LogicFunction(2, 2, [ 0, 1, 1, 0 ])"
