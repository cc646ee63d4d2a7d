"""What a user would write without this library."""

import highspy
import numpy as np


def plain_highs(points, values):
    """Whether floating-point weights separate the points: one row for each, in one solve with default settings."""
    model = highspy.Highs()
    model.setOptionValue("output_flag", False)
    matrix = np.column_stack((points, -np.ones(len(points))))
    free, (lines, places) = np.full(matrix.shape[1], np.inf), matrix.nonzero()
    starts = np.searchsorted(lines, np.arange(len(matrix))).astype(np.int32)
    lower, upper = np.where(values, 0, -np.inf), np.where(values, np.inf, -1)
    model.addVars(len(free), -free, free)
    model.addRows(len(matrix), lower, upper, len(lines), starts, places.astype(np.int32), matrix[lines, places])
    model.run()
    return model.getModelStatus() == highspy.HighsModelStatus.kOptimal
