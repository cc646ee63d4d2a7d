import pytest

import thelma_sym as ts


@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        (["realize", "a & (b | c)"], '"threshold": "3"', '"threshold": "2"'),
        (["realize", "a & (b | c)"], "00000111", "00000110"),
        (["realize", "a ^ b"], '"01": "1"', '"01": "2"'),
        (["realize", "a ^ b"], "0110", "0111"),
        (["network", "a ^ b", "--gate", "or"], '"or"', '"and"'),
    ],
)
def test_a_saved_proof_verifies_and_a_forged_one_does_not(command, words, old, new):
    document = command(*words, "--json")[1]
    for text, expected in ((document, (0, "Verified")), (document.replace(old, new), (1, "Rejected"))):
        code, out, _ = command("verify", "-", stdin=text)
        assert (code, out.split(":")[0]) == expected


def test_one_forged_output_rejects_the_file(command):
    element = ts.ThresholdElement((1, 1), 2)
    document = ts.to_json({"bad\nVerified": ts.Certificate("a | b", element), "good": ts.Certificate("a & b", element)})
    code, out, _ = command("verify", "-", stdin=document)
    assert code == 1
    assert [line.split(": ")[:2] for line in out.splitlines()] == [["bad\\nVerified", "Rejected"], ["good", "Verified"]]
    assert command("verify", "-", "--select", "good", stdin=document)[0] == 0


def test_against_ones_own_function(command, tmp_path):
    for document in (command("realize", "a & b", "--json")[1], ts.to_json(ts.realize("a & b"))):
        assert command("verify", "-", "--against", "b & a", stdin=document)[0] == 0
        assert command("verify", "-", "--against", "a | b", stdin=document)[0] == 1
    (path := tmp_path / "f.truth").write_text("1000\n1110\n")
    document = command("realize", path, "--select", "y1", "--json")[1]
    code, out, _ = command("verify", "-", "--against", path, stdin=document)
    assert (code, out.splitlines()[1]) == (1, "y2: Rejected: the file has no proof for it.")


@pytest.mark.parametrize(
    "text", ["", "{", *map(ts.to_json, ({}, ts.as_function("a"), ts.realize("a ^ b")))], ids=range(5)
)
def test_a_file_without_a_claim_is_bad_input(command, text):
    code, out, err = command("verify", "-", stdin=text)
    assert (code, out, err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("prove", "text", "other"),
    [
        (ts.weight_bound, "a & (b | c)", "a & b & c"),
        (ts.threshold_degree, "a ^ b ^ c", "a ^ b & c"),
        (lambda f: ts.threshold_degree(f).obstruction, "a ^ b ^ c", "a ^ b & c"),
    ],
)
def test_bounds_on_weights_and_degree(command, prove, text, other):
    document = ts.to_json(prove(text))
    assert [command("verify", "-", "--against", f, stdin=document)[0] for f in (text, other)] == [0, 1]
    assert command("verify", "-", stdin=document)[0] == 2


def test_against_matches_typed_names_by_name(command):
    document = command("realize", "x1 & ~x2", "--json")[1]
    assert command("verify", "-", "--against", "~x2 & x1", "--variables", "x2 x1", stdin=document)[0] == 0
    code, out, _ = command("verify", "-", "--against", "x3 & ~x4", stdin=document)
    assert code == 1 and "variables" in out


def test_the_bound_on_a_network_names_its_gate(command, tmp_path):
    f = "(a|b)&(c|d)&(e|f)"
    command("network", f, "--gate", "or", "--proof", tmp_path / "proof.json")
    assert "under OR is 4" in command("verify", tmp_path / "proof.json", "--against", f)[1]


def test_a_card_and_a_refutation_are_checked_against_their_data(command, tmp_path):
    (data := tmp_path / "doses.csv").write_text("dose,ill\n1,no\n4,yes\n9,yes\n")
    (other := tmp_path / "other.csv").write_text("dose,ill\n1,yes\n4,yes\n9,no\n")
    command("fit", data, "--label", "ill", "--proof", proof := tmp_path / "proof.json")
    assert [command("verify", proof, "--against", file)[0] for file in (data, other)] == [0, 1]
    command("fit", data, "--label", "ill", "--cuts", "dose=5", "--proof", proof)
    code, out, _ = command("verify", proof)
    assert code == 0 and "cuts" in out
