"""Lean itself runs only if it is on the PATH. tests/benchmarks/sweep_lean.py gives it every kind of claim."""

import io
import re
import shutil
import subprocess

import pytest

import thelma_sym as ts

needs_lean = pytest.mark.skipif(shutil.which("lean") is None, reason="lean is not on the PATH")
ODD_NAMES = ['-/ theorem "', "/- \\\n«α»"]


def text_of(certificate):
    ts.write_lean(certificate, stream := io.StringIO())
    return stream.getvalue()


def lean(text):
    return subprocess.run(["lean", "--stdin"], input=text.encode(), capture_output=True)


@needs_lean
def test_lean_accepts_a_tree_that_uses_symmetry():
    text = text_of(ts.certify(ts.ThresholdElement((29, 25, -19, 15, 12, 8, 3, -3), 31), "minimal"))
    result = lean(text + "#print axioms least_cost\n")
    assert "cost w T = 59" in text and result.returncode == 0
    assert result.stdout.decode().strip() == "'least_cost' depends on axioms: [propext, Classical.choice, Quot.sound]"


@needs_lean
def test_lean_takes_names_as_text_and_rejects_another_function():
    f, other = (ts.BooleanFunction.from_table(table, ODD_NAMES) for table in ("0110", "0111"))
    text = text_of({"-/": ts.certify(f), "forged": ts.Certificate(other, ts.realize(f))})
    lines = [int(line) for line in re.findall(r":(\d+):\d+: error", lean(text).stdout.decode())]
    assert lines and min(lines) > text.splitlines().index("namespace Output2")


@pytest.mark.parametrize("claim", ["threshold", "minimal", "degree", "shortest", "or", "and"])
def test_a_file_defines_the_function_as_it_was_given(claim):
    for formula, definition in (("a & (b | ~c)", "(x v_a && (x v_b || (!x v_c)))"), ("a ^ b", "(x v_a ^^ x v_b)")):
        text = text_of(ts.from_json(ts.to_json(ts.certify(formula, claim))))
        assert f"def f (x : Point) : Bool := {definition}" in text
        assert not re.search(r"sorry|axiom|native_decide|import|\$", text)
        assert "_root_" not in text  # it would miss the definitions once a dict puts them in a namespace


def test_refusals(tmp_path):
    (path := tmp_path / "Proof.lean").write_text("kept")
    with pytest.raises(ts.LimitExceeded, match="at most 20 inputs"):
        ts.write_lean(ts.certify(" | ".join(f"x{i}" for i in range(30))), path)
    with pytest.raises(ts.InputError, match="takes a certificate"):
        ts.write_lean(ts.realize("a"), path)
    with pytest.raises(ts.InputError, match="no Lean proof"):
        ts.write_lean(ts.Certificate("a", ts.weight_bound("a")), path)
    assert path.read_text() == "kept"
