import io

import pytest

from thelma_sym.cli import main


@pytest.mark.parametrize(
    ("name", "text", "code", "out", "err"),
    [
        ("a.g", 'x := 2;\r\nPrint(BooleanFunctionBySTE("0111"), "\\n");', 0, "[[ 1, 2 ], 1]\n", ""),
        ("a.g", "Print(1);\nrec();", 2, "1", "a.g: line 2: records"),
        ("a.g", "[1..10^10];", 3, "", "a.g: line 1: a list has at most"),
        ("a.TST", "gap> 1 + 1;\n2\n", 0, "0 differences", ""),
        ("a.txt", "gap> 1 + 1;\n3\n", 1, "line 1:\n1 + 1;\nExpected:\n3\nFound:\n2\n", ""),
        ("a.tst", "1 + 1;", 2, "", "begin with gap>"),
    ],
)
def test_a_file(name, text, code, out, err, tmp_path, capsys):
    (path := tmp_path / name).write_bytes(text.encode("utf-8-sig"))
    assert main(["gap", str(path)]) == code
    captured = capsys.readouterr()
    assert out in captured.out and err in captured.err and bool(err) == bool(captured.err)


def test_piped_input_shows_its_values(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("x := 2;;\nx^\n3;\n"))
    assert main(["gap"]) == 0 and capsys.readouterr().out == "8\n"
