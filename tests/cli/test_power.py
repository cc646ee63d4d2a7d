import json

import pytest
from rules import SECURITY_COUNCIL


def test_a_rule(command):
    code, out, _ = command("power", SECURITY_COUNCIL)
    assert code == 0 and out.splitlines()[-1].split() == ["p5", "0.166929", "=", "106/635", "0.196270", "=", "421/2145"]


def test_named_weights_as_json(command):
    code, out, _ = command("power", "-q", "4", "-w", "New York=2", "B=2", "2.5", "--index", "banzhaf", "--json")
    assert code == 0 and json.loads(out) == {"banzhaf": {"New York": "1/3", "B": "1/3", "x3": "1/3"}}


@pytest.mark.parametrize("words", [("a ^ b",), ("-q", "3"), ("a", "-q", "1", "-w", "1"), ("-q", "9", "-w", "1", "one")])
def test_bad_input(command, words):
    code, out, err = command("power", *words)
    assert (code, out, err.count("\n")) == (2, "", 1)


def test_spellings_of_a_weighted_game(command):
    expected = command("power", "2*x1 + x2 + x3 >= 3")
    assert expected[0] == 0
    for words in (["[3; 2, 1, 1]"], ["[3: 2 1 1]"], ["-q", 3, "-w", "2,1,1"], ["-2*x1-x2-x3<=-3"]):
        assert command("power", *words) == expected
