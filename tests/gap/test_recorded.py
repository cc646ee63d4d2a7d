"""GAP's own answers: the examples of Thelma's manual, and a sample of recorded calls.

A call expects the "same" answer as GAP's, or, where Thelma is random or fails, any that "realizes" the table.
"""

import doctest
import json
from pathlib import Path

import pytest
from oracles import defined, truth_vector

from thelma_sym import gap

HERE = Path(__file__).parent
RECORDS = [json.loads(line) for line in (HERE / "recorded.jsonl").read_text().splitlines()]


def test_the_manual():
    assert doctest.testfile(str(HERE / "manual.txt"), module_relative=False, verbose=False) == (0, 220)


def called(record):
    call, table, args = getattr(gap, record["call"]), record["table"], record.get("args", [])
    if call is gap.MVBooleanFunctionBySTE:
        return call(gap.LogicFunction(len(args[0]) - 1, args[0], table), gap.GF(args[1]))
    if record["call"].endswith("Training"):
        return call(gap.ThresholdElement(*args[:2]), args[2], table, args[3])
    return call(table, *args)


def as_recorded(value):
    if isinstance(value, list):
        return list(map(as_recorded, value))
    if gap.IsThresholdElement(value):
        return as_recorded(gap.StructureOfThresholdElement(value))
    if gap.IsMVThresholdElement(value):
        weights, threshold = gap.StructureOfMVThresholdElement(value)
        return [list(map(int, weights)), int(threshold)]
    if gap.IsNeuralNetwork(value):
        return [gap.to_gap(value)[:-1].split()[-1], as_recorded(list(value.to_library().elements))]
    if gap.IsLogicFunction(value):
        return value.to_library().table
    return value if isinstance(value, int) else str(value)


@pytest.mark.parametrize("name", sorted({record["call"] for record in RECORDS}))
def test_recorded_calls(name):
    for record in (record for record in RECORDS if record["call"] == name):
        answer = as_recorded(called(record))
        if record["expect"] == "same":
            assert answer == record["gap"], record
        else:
            outer, structures = answer if "Network" in name else ("fail", [answer])
            rows = zip(*(truth_vector(*structure) for structure in structures))
            vector = "".join(map(min if outer == "false" else max, rows))
            assert defined(record["table"]).items() <= defined(vector).items(), record
