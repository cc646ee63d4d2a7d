import importlib
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot, rc_context
from matplotlib.text import Text
from PIL import Image

import thelma_sym as ts
from thelma_sym import plot

NAMES = ("$x^$", r"_\input%")
ELEMENT = ts.ThresholdElement((2, 1), 2, NAMES)
PICTURES = Path(__file__).parents[2] / "doc" / "pictures"


@pytest.mark.parametrize(
    ("draw", "subject"),
    [
        (plot.cube, ELEMENT),
        (plot.network, ELEMENT),
        (plot.training, ts.perceptron(ELEMENT)),
        (plot.grid, ts.binarize([(1, NAMES[0]), (2, NAMES[1])], NAMES, columns=NAMES)),
    ],
)
def test_names_stay_text_on_a_new_figure(draw, subject):
    with rc_context({"backend": "agg"}):
        figure = draw(subject).figure
    figure.draw_without_rendering()  # as mathematics, the first name would be an error
    pyplot.close(figure)
    for name in NAMES:
        texts = [text for text in figure.findobj(Text) if name in text.get_text()]
        assert texts and not any(text.get_parse_math() for text in texts)


def test_only_one_flat_axes_will_do(ax):
    for wrong in (ax.figure, [ax], ax.figure.add_subplot(projection="3d")):
        with pytest.raises(ts.InputError, match="two-dimensional Axes"):
            plot.cube("a", ax=wrong)


def test_without_matplotlib_the_error_names_the_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "thelma_sym.plot")
    with pytest.raises(ImportError, match=r"pip install \"thelma-sym\[plot\]\""):
        importlib.import_module("thelma_sym.plot")


def test_the_manual_has_the_pictures_that_its_script_makes(tmp_path):
    script = runpy.run_path(str(PICTURES / "make.py"))
    assert {path.stem for path in PICTURES.glob("*.png")} == {picture.__name__ for picture in script["PICTURES"]}
    fresh = script["make"](script["verdicts"], tmp_path)
    # Versions of matplotlib differ in single pixels, so blocks of them are compared.
    new, old = (np.array(Image.open(path).convert("RGB").reduce(24), int) for path in (fresh, PICTURES / fresh.name))
    assert new.shape == old.shape and abs(new - old).mean() < 2 < (255 - old).mean() / 3
