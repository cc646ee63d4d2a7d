"""One value of each class that the data package adds to the common samples."""

import datetime

import thelma_sym as ts

ROWS, LABELS = [(age, "ab"[age % 2]) for age in range(40)], [age >= 30 or age == 7 for age in range(40)]
SHORT = ts.fit(ROWS, LABELS, columns=["a_b%", "<b>"], max_terms=2)
GRID = ts.BoxGrid.from_table(["+.", "-+"])

VALUES = [
    SHORT,
    SHORT.certificate(ROWS, LABELS),
    ts.Axis("day", [datetime.date(2024, 3, 1)]),
    ts.Notation("%", ","),
    ts.binarize(ROWS, LABELS).boxes[0],
    ts.WeightedRow(0, 1, (2, "a")),
    GRID.weights(),
    GRID.spanning_steps()[0],
]
