"""The library takes the objects of the GAP layer wherever it takes its own values."""

import inspect
from collections.abc import Iterable, Mapping

import pytest

import thelma_sym as ts
from thelma_sym import gap

F = gap.LogicFunction(3, 2, [0, 0, 1, 1, 0, 1, 1, 1])
ELEMENT = gap.BooleanFunctionBySTE(F)
NETWORK = gap.BooleanFunctionByNeuralNetworkDASG("00000110")
#: The first parameters that stand for a function, an element or a network, and the other arguments by name.
SUBJECTS = {"f", "x", "element", "network", "value", "rule", "design", "functions", "elements"}
ARGUMENTS = {"variable": "x2", "first": "x1", "second": "x2", "unknown": "w1", "order": gap.GF(9), "k": 2, "x": "011"}


def required(function):
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


FUNCTIONS = [
    function
    for name in dir(ts)
    if inspect.isfunction(function := getattr(ts, name))
    and SUBJECTS.intersection(required(function)[:1])
    and {*ARGUMENTS, "path", "file", "y", "f", "element"}.issuperset(required(function)[1:])
]


def outcome(function, subject, convert, path):
    """What the call returns and writes, or the kind of error."""
    known = ARGUMENTS | {"path": path, "file": path, "y": ELEMENT, "f": F, "element": ELEMENT}
    _, *others = required(function)
    try:
        result = function(convert(subject), **{name: convert(known[name]) for name in others})
    except ts.InputError:
        return ts.InputError
    return list(result) if isinstance(result, Iterable) and not isinstance(
        result, Mapping
    ) else result, path.exists() and path.read_bytes()


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_every_function_treats_them_as_the_values_that_they_wrap(function, tmp_path):
    outcomes = []
    for subject in (F, ELEMENT, NETWORK):
        outcomes.append(outcome(function, subject, ts.core.inputs.native, tmp_path / "out"))
        assert outcome(function, subject, lambda value: value, tmp_path / "out") == outcomes[-1]
    assert any(result is not ts.InputError for result in outcomes)


def test_constructors_methods_and_operators_take_them():
    assert ts.Network([ELEMENT], gap.ThresholdElement([1], 1)).verify(F)
    assert ts.realize(NETWORK).verify(NETWORK)
    assert (F.to_library() ^ ELEMENT).count() == 0
    assert ts.perceptron(F, start=ELEMENT).element == ELEMENT.to_library()
    element = ts.FieldThresholdElement([gap.Z(13) ** 5, gap.Z(13) ** 7], gap.Z(13) ** 4, gap.GF(13), (2, 3))
    assert ts.realize_over_field(gap.OutputOfMVThresholdElement(element), gap.GF(13)).verify(element)


def test_a_kernel_is_taken_as_one():
    kernel = gap.KernelOfBooleanFunction(F)
    for function in (ts.realize_by_tolerance, ts.best_staircase, ts.kernel_is_closed):
        assert function(kernel) == function(F)
    assert list(ts.reduced_kernels(kernel)) == list(ts.reduced_kernels(F))
