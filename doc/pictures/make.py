"""Remake the pictures of the manual: ``python doc/pictures/make.py``."""

import random
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure
from PIL import Image

import thelma_sym as ts
from thelma_sym import plot


def verdicts(figure):
    left, right = figure.subplots(1, 2)
    plot.cube("a + b + c >= 2", ax=left).set_title("Majority is threshold: a + b + c ≥ 2")
    plot.cube("a & b | ~a & c", ax=right).set_title("“If a then b, else c” is not threshold")


def squares(figure):
    first, second, third = figure.subplots(1, 3)
    plot.cube("a ^ b", ax=first)
    plot.cube(ts.synthesize("a ^ b"), ax=second)
    plot.cube("a & b", ts.ThresholdElement((2, 1), 2), ax=third)


def network(figure):
    left, right = figure.subplots(1, 2)
    plot.network(ts.synthesize("a & b | ~a & (c | d)"), ax=left)
    plot.network(ts.synthesize("a ^ b ^ c", "threshold"), ax=right)


def training(figure):
    top, bottom = figure.subplots(2, height_ratios=(3, 2))
    run = ts.perceptron("a & (b | ~c)")
    plot.training(run, ax=top).set_xlabel("")
    plot.training(run, "errors", ax=bottom).set_title("")


def grids(figure):
    first, second, third = figure.subplots(1, 3)
    boxes = ts.BoxGrid.from_table(["+-.", ".+-", "-.+"])
    plot.grid(boxes, ax=first)
    plot.grid(boxes, span=True, ax=second)
    plot.grid(ts.BoxGrid.from_table(["+.-", "++.", ".--"]), ax=third)


def scorecard(figure):
    draw = random.Random(1)
    rows = [(20 + int(60 * draw.random()), round(10 * draw.random(), 1)) for _ in range(120)]
    labels = ["risk" if (age >= 45) + (age >= 65) + (dose >= 4) + (dose >= 7) >= 3 else "safe" for age, dose in rows]
    options = {"positive": "risk", "columns": "age dose"}
    card = ts.fit(rows, labels, **options)
    plot.grid(ts.binarize(rows, labels, card.axes, **options), card, ax=figure.subplots())


#: Each picture with its size in inches.
PICTURES = {
    verdicts: (8.6, 4.2),
    squares: (9, 3.6),
    network: (8.4, 3.8),
    training: (7, 4.6),
    grids: (9, 3.1),
    scorecard: (5.8, 4.2),
}


def make(picture, folder):
    """Write one picture, with a small palette to keep the file small."""
    path = Path(folder, f"{picture.__name__}.png")
    with style.context("default"):
        figure = Figure(PICTURES[picture], dpi=120, layout="constrained")
        figure.get_layout_engine().set(h_pad=0.1)
        picture(figure)
        figure.savefig(path)
    with Image.open(path) as image:
        small = image.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(path, optimize=True)
    return path


if __name__ == "__main__":
    for each in PICTURES:
        print(make(each, Path(__file__).parent))
