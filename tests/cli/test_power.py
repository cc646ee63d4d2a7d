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
    for words in (
        ["-q", "75%", "-w", "2, 1, 1"],
        ["-q", ">1/2", "-w", 2, 1, 1],
        ["[3; 2, 1, 1]"],
        ["[3: 2 1 1]"],
        ["-q", 3, "-w", "2,1,1"],
        ["-2*x1-x2-x3<=-3"],
    ):
        assert command("power", *words) == expected


def banzhaf(command, *words, stdin=""):
    code, out, err = command("power", *words, "--index", "banzhaf", "--json", stdin=stdin)
    assert (code, err) == (0, "")
    return json.loads(out)["banzhaf"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-q", "3", "-w", "2,5 1,5 1"], "decimal mark"),
        (["-q", "3", "-w", "2,5", "1,5", "1"], "'2,5'"),
        (["-q", "3", "-w", "a=2,5 b=1,5 c=1"], "decimal mark"),
        (["--quota", "0.65", "-w", "a=30", "b=20", "c=10"], "65%"),
        (["-q", "3", "-w", "1,000"], "thousands"),
        (["[3; 2, 1, 1]", "--bloc", "z=x1", "--bloc", "z=x3"], "each bloc once"),
        (["[3; 2, 1, 1]", "--bloc", "x1,x3"], "NAME=A,B"),
        (["-q", "3", "-w", "a=2", "a=1"], "twice"),
        (["-q", "3", "-w", "a=2", "b=1", "--variables", "p q"], "'a'"),
        (["-q", "2", "-w", "2 b=1 c=1"], "one voter or several"),
        (["-q", "3", "-w", "board.csv", "guest=5"], "one CSV file"),
        (["-q", "3", "-w", "2,5,1,5", "--decimal", "comma"], "for a CSV file"),
        (["[3; 2, 1]", "--index", "penrose"], "'nucleolus'"),
    ],
)
def test_what_has_two_readings_is_refused(command, words, cause):
    code, _, err = command("power", *words)
    assert code == 2 and cause in err


def test_voters_keep_their_weights(command):
    expected = {"a": "3/5", "b": "1/5", "c": "1/5"}
    assert banzhaf(command, "-q", "65%", "-w", "a=30", "b=20", "c=10") == expected
    assert banzhaf(command, "-q", 3, "-w", "a=2", "b=1", "c=1", "--variables", "c b a") == expected
    assert banzhaf(command, "-q", 3, "-w", "c=1, a=2,b=1") == expected
    assert banzhaf(command, "-q", 3, "-w", 1, 1, 2, "--variables", "c b a") == expected
    assert banzhaf(command, "[3; 1, 1, 2]", "--variables", "c b a") == expected
    assert banzhaf(command, "-q", 3, "-w", "p=1 q=1 b=1 c=1", "--bloc", "a = p, q") == expected
    assert banzhaf(command, "-q", 2, "-w", "a=1 b=1 c=1", "--veto", "a") == expected


def test_a_share_of_shares_that_do_not_add_up_is_refused(command):
    holders = "holder,share\na,40%\nb,20%\nc,20%\n"
    assert "add up to 80%" in command("power", "-q", "> 50%", stdin=holders)[2]
    assert "add up to 80%" in command("power", "-q", "> 50%", stdin=holders.replace("\na", "\nz,0\na"))[2]
    assert banzhaf(command, "-q", "> 50", stdin=holders) == {"a": "3/5", "b": "1/5", "c": "1/5"}


def test_a_file_of_voters(command, tmp_path):
    text = 'state,people,area\na,2,1\n"b, the",1,1\n=c,1,5\n'
    (path := tmp_path / "states.csv").write_text(text)
    expected = {"a": "3/5", "b, the": "1/5", "=c": "1/5"}
    for source in ([path], ["-w", path], ["-f", path], []):
        assert banzhaf(command, *source, "-q", "75%", "--column", "people", stdin=text) == expected
    assert list(banzhaf(command, path, "-q", "people >= 2 and area >= 5").values()) == ["1/5", "1/5", "3/5"]
    assert "--column" in command("power", path, "-q", 3)[2] and "--quota" in command("power", path)[2]
    _, out, _ = command("power", path, "-q", 3, "--column", "people", "--csv", "--index", "all", "--digits", 3)
    assert out.splitlines()[-1] == "'=c,0.200,0.167,0.250,0.333,0.200,0.250,0.250,0.167,0"
