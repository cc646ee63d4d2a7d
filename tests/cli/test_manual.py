"""The console examples of the manual. ``cat`` shows a file, and so makes it."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("doc/*.md"))) if BLOCK.search(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_console_examples(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"(?m)^\$ ", "".join(BLOCK.findall(page.read_text("utf-8"))))[1:]:
        line, expected = example.split("\n", 1)
        program, *words = shlex.split(line)
        if program == "cat":
            Path(*words).write_text(expected, "utf-8")
            continue
        assert program == "thelma-sym", "other commands go in a block of the kind sh"
        _, output, notes = command(*words)
        assert doctest.OutputChecker().check_output(expected, notes + output, doctest.ELLIPSIS), notes + output
