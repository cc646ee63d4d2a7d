import os
import subprocess
import sys

import pytest

import thelma_sym as ts


def test_a_function_survives_every_format(command, tmp_path):
    source = "a & ~b | c & d"
    for suffix in ("pla", "csv", "json", "truth", "hex"):
        target = tmp_path / f"f.{suffix}"
        assert command("convert", source, "-o", target) == (0, "", "")
        source = target
    assert source.read_text() == "F222\n"


def test_it_needs_a_target_that_can_hold_the_function(command):
    assert command("convert", "a")[0] == command("convert", "0x11", "--to", "truth")[0] == 2


@pytest.mark.skipif(not os.path.exists("/dev/stdin"), reason="standard input has no path")
def test_the_file_behind_standard_input_is_not_replaced(tmp_path):
    (path := tmp_path / "f.csv").write_text("a,f\n0,1\n1,0\n")
    with open(path) as stream:
        words = [sys.executable, "-m", "thelma_sym", "convert", "-o", path]
        done = subprocess.run(words, stdin=stream, capture_output=True, check=False)
    assert done.returncode == 2 and b"replace the input" in done.stderr


def test_a_scorecard_is_no_function(command):
    code, _, err = command("convert", "--to", "pla", stdin=ts.to_json(ts.fit([(1,), (2,)], [0, 1])))
    assert code == 2 and "Scorecard does not give" in err
