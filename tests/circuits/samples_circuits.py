"""A value of each class of the package, for the tests of all values."""

from thelma_sym import ThresholdElement
from thelma_sym.circuits import Circuit, Wire

GATES = {"h": ThresholdElement({"a": 2, "b": "-1/2"}, 1), "y": ThresholdElement({"h": -2, "a": 1, "c": 1}, 1)}
VALUES = [Circuit("a b c", GATES, {"y": "y", "not_h": Wire("h", True), "one": Wire(None, True), "a": "a"})]
