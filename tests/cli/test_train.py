import pytest

import thelma_sym as ts


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (["a & b", "--start", "0 -1; 0"], "7 passes and 13 updates: 2*a + b >= 3"),
        (["a & b", "--start", "(0, 2; 2)", "--batch"], ": 2*a + 2*b >= 3"),
        (
            ["a & b", "--start", "-1, 0; 0", "--rate", "0.5"],
            f": {ts.perceptron('a & b', start=((-1, 0), 0), rate=0.5).last}",
        ),
        (["a & b", "--order", "11 10 01 00"], f": {ts.perceptron('a & b', order=[3, 2, 1, 0]).last}"),
        (["0001", "--rule", "winnow"], ": 1/2*x1 + 1/2*x2 >= 1"),
        (["a | b", "--rule", "winnow", "--factor", "3", "--threshold", "2"], ": 3*a + 3*b >= 2"),
        (["a & b", "--rule", "hebb"], ": 4*a + 4*b >= 6"),
        (["a | b", "--rule", "dertouzos", "--max-passes", "5"], ": 2*a + 2*b >= 1"),
    ],
)
def test_a_rule_converges(command, words, ending):
    code, out, err = command("train", *words)
    assert (code, err) == (0, "") and out.endswith(ending + "\n")


def test_the_history_is_printed_whole(command):
    table = ts.ThresholdElement([21, 13, 8, 5, 3, 2, 1, 1], 34).function.table
    code, out, _ = command("train", "--history", stdin=table)
    assert code == 0 and len(out.splitlines()) == ts.perceptron(table).updates + 3 > 300


@pytest.mark.parametrize(("f", "expected"), [("a & ~b", 0), ("a ^ b", 1), ("0x1x", 0)])
def test_the_proof_can_be_verified(command, tmp_path, f, expected):
    code, out, _ = command("train", f, "--json", "-o", tmp_path / "proof.json")
    assert code == expected and out == (tmp_path / "proof.json").read_text()
    assert command("verify", tmp_path / "proof.json")[0] == 0


def test_only_an_element_becomes_a_circuit(command):
    code, out, _ = command("train", "a & b", "--to", "verilog")
    assert code == 0 and "endmodule" in out
    code, out, err = command("train", "a ^ b", "--to", "verilog")
    assert (code, out) == (1, "") and "no verilog was written" in err


def test_a_run_that_gives_up_writes_no_proof(command, tmp_path):
    words = "train", "a & b", "--rule", "winnow", "--demotion", "eliminate"
    code, out, err = command(*words)
    assert (code, err) == (3, "") and "cannot bring one back" in out
    code, out, err = command(*words, "--json", "-o", tmp_path / "proof.json")
    assert (code, out) == (3, "") and "no json was written" in err and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--rate", "0"], "rate must be greater than 0"),
        (["--rate", "fast"], "rate must be a finite"),
        (["--start", "1 2"], "1 weights for 2"),
        (["--start", ""], "weights and then the threshold"),
        (["--factor", "2"], "needs --rule winnow"),
        (["--rule", "dertouzos", "--max-passes", "0"], "max_passes"),
        (["--order", "11 10"], "each of the 4"),
        (["--json", "--history"], "share standard output"),
    ],
)
def test_bad_input(command, words, message):
    code, out, err = command("train", "a & b", *words)
    assert (code, out) == (2, "") and message in err and err.count("\n") == 1


def test_negative_values_and_row_numbers(command):
    expected = command("train", "0001", "--history", "--start", "-1 0; 0", "--order", "11 10 01 00")
    assert command("train", "0001", "--history", "--start", "-1,0,0", "--order", "3,2,1,0") == expected
    assert expected[0] == 0 and "greater than 0" in command("train", "0001", "--rate", "-1/2")[2]
