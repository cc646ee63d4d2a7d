import pytest

import thelma_sym as ts

ADDER = "a,b,s,c\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n"


def test_one_function(command):
    assert command("network", "a ^ b") == (
        0,
        f"{ts.synthesize('a ^ b')}\n",
        "",
    )


def test_a_row_for_each_output_and_a_file_that_verifies(command, tmp_path):
    code, out, _ = command("network", "-o", tmp_path / "adder.json", stdin=ADDER)
    assert code == 0
    assert [line.split()[:4] for line in out.splitlines()[1:]] == [["s", "2", "2", "yes"], ["c", "1", "1", "yes"]]
    assert command("verify", tmp_path / "adder.json", "--against", "-", stdin=ADDER)[0] == 0


@pytest.mark.parametrize(("gate", "size"), [("or", 4), ("and", 4), ("threshold", 3)])
def test_gates(command, gate, size):
    network = ts.from_json(command("network", "a ^ b ^ c", "--gate", gate, "--json")[1]).proof
    assert network.function.table == "01101001" and len(network.elements) <= size
    assert network.output == gate or gate == "threshold"


def test_the_lower_bound_is_saved_with_its_proof(command, tmp_path):
    path = tmp_path / "proof.json"
    assert command("network", "a ^ b ^ c", "--proof", path)[0] == 0
    code, out, _ = command("verify", path, "--against", "a ^ b ^ c")
    assert code == 0 and "under OR or AND is 4" in out
    forged = path.read_text().replace('"bound": 4', '"bound": 5')
    assert command("verify", "-", "--against", "a ^ b ^ c", stdin=forged)[0] == 1
    assert command("verify", path)[0] == 2


def test_opb_takes_an_and(command):
    assert "#constraint= 2" in command("network", "a ^ b", "--to", "opb")[1]
    assert command("network", "a ^ b", "--to", "opb", "--gate", "or")[0] == 2


def test_bad_effort(command):
    assert command("network", "a ^ b", "--effort", "-1")[0] == 2


def test_one_file_cannot_take_both_documents(command, tmp_path):
    path = tmp_path / "both.json"
    assert command("network", "a ^ b", "-o", path, "--proof", path)[0] == 2 and not path.exists()


def test_a_verified_bound_names_its_gate(command, tmp_path):
    rule, path = "(a|b)&(c|d)&(e|f)", tmp_path / "proof.json"
    command("network", rule, "--gate", "or", "--seed", "3", "--proof", path)
    assert "under OR is 4" in command("verify", path, "--against", rule)[1]


@pytest.mark.parametrize("path", ["-", "/dev/stdout"])
def test_the_proof_may_be_printed(command, path):
    assert ts.from_json(command("network", "a ^ b", "--proof", path)[1]).verify("a ^ b")
    assert command("network", "a ^ b", "--proof", path, "--json")[:2] == (2, "")
    assert command("network", "a ^ b", "--proof", "")[:2] == (2, "")
