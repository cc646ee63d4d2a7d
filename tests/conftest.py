import io
import sys

import pytest
from hypothesis import settings

from thelma_sym.cli import main

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def command(capsys, monkeypatch):
    """Run thelma-sym in this process. Returns the exit code, the output and the errors."""

    def run(*words, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = main([str(word) for word in words])
        return code, *capsys.readouterr()

    return run
