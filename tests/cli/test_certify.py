import pytest

RULE = "[53; 29, 25, 19, 15, 12, 8, 3, 3]"


@pytest.mark.parametrize(
    ("words", "code", "statement"),
    [
        (["realize", RULE, "--minimal"], 0, "over integer weights, the least sum of |w| is 59"),
        (["certify", RULE, "--claim", "minimal", "--objective", "largest"], 0, "the largest |w| is 15"),
        (["certify", RULE, "--claim", "minimal", "--effort", "0"], 0, "is at least 57 and at most"),
        (["certify", "a ^ b ^ c", "--claim", "degree"], 0, "the threshold degree is 3"),
        (["certify", "a ^ b", "--claim", "shortest"], 1, "has 2 points a side"),
        (["certify", "(a|b)&(c|d)&(e|f)", "--claim", "or"], 0, "under OR is 4"),
        (["certify", "a ^ b"], 1, "not threshold"),
    ],
)
def test_a_certificate_is_saved_for_verify_and_for_lean(command, tmp_path, words, code, statement):
    assert command(*words, "-o", tmp_path / "proof.json", "-o", tmp_path / "Proof.lean")[0] == code
    verdict, out, _ = command("verify", tmp_path / "proof.json")
    assert verdict == 0 and out.startswith("Verified") and statement in out
    assert "theorem" in (tmp_path / "Proof.lean").read_text("utf-8")


def test_a_least_element_can_be_written_as_a_circuit(command):
    code, out, _ = command("certify", "a & (b | c)", "--claim", "minimal", "--to", "verilog")
    assert code == 0 and "module" in out


def test_realize_promises_the_optimum(command, monkeypatch):
    monkeypatch.setattr("thelma_sym.realization.weights.search._STEPS_PER_UNIT", 0.001)
    code, _, err = command("realize", RULE, "--minimal")
    assert code == 3 and "at least" in err and "--effort" in err
