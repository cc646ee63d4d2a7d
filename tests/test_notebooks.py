"""The example notebooks run from top to bottom in a fresh kernel."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

import thelma_sym

FOLDER = Path(__file__).parents[1] / "doc" / "notebooks"


@pytest.fixture
def outputs(tmp_path, monkeypatch):
    """Run a notebook with this Python and this copy of the package. Returns each cell's source and what it shows."""
    monkeypatch.setenv("PYTHONPATH", str(Path(thelma_sym.__file__).parents[1]), prepend=os.pathsep)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.delenv("MPLBACKEND", raising=False)

    def run(name):
        notebook = nbformat.read(FOLDER / f"{name}.ipynb", 4)
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        assert not any(cell.outputs or cell.execution_count for cell in cells), "store notebooks without outputs"
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        NotebookClient(notebook, km=manager, startup_timeout=180).execute(cwd=str(tmp_path), cleanup_kc=True)
        shown = {cell.source: {} for cell in cells}
        for cell in cells:
            for output in cell.outputs:
                if output.get("name") == "stderr":
                    assert output.text.startswith("\r"), output.text  # only a progress bar, on a slow machine
                    continue
                shown[cell.source] |= output.get("data") or {"text/plain": output.text}
        return shown

    return run


def test_the_algebra_session_shows_mathematics_and_tables(outputs):
    shown = outputs("algebra")
    assert "<table" in next(data for source, data in shown.items() if "weight_cone" in source)["text/html"]
    assert "v < 2" in next(data for source, data in shown.items() if '{"L": v}, 12' in source)["text/latex"]
    assert r"\frac{9}{16}" in shown["ts.fourier(council)"]["text/latex"]
    assert shown["print(sympy.latex(council))"]["text/plain"] == "4 D + 4 F + 4 I + 2 N + 2 B + L \\geq 12\n"


def test_the_council_session_counts_coalitions_and_draws_power(outputs):
    shown = outputs("council")
    assert sum("image/png" in data for data in shown.values()) == 1
    assert any(data.get("text/plain") == "(30340718, 8248125)" for data in shown.values())


def test_the_thelma_session_shows_what_gap_does(outputs):
    pairs = [
        (found[1], data) for source, data in outputs("thelma").items() if (found := re.search("# GAP: (.*)", source))
    ]
    assert len(pairs) == 6
    assert [data for _, data in pairs] == [{"text/plain": text} for text, _ in pairs]


def test_the_research_script_leaves_proofs_that_the_command_line_accepts(outputs, command, tmp_path):
    outputs("proofs")
    code, out, _ = command("verify", tmp_path / "regular_6.json")
    assert (code, out.count("Verified"), out.count("not threshold")) == (0, 1173, 60)
