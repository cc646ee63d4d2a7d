import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thelma_sym import InputError, LimitExceeded
from thelma_sym.formats import delimited
from thelma_sym.formats.delimited import read_sheet, write_sheet

CLEAN = "a,b,c\n1,x y,3\n4,,6\n"
ROWS = [["a", "b", "c"], ["1", "x y", "3"], ["4", "", "6"]]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n,,\n  \n"),
        "sep=:\n" + CLEAN.replace(",", ":"),
        "Survey of 2020\n" + CLEAN,
        "Survey,,\n,,\n" + CLEAN,
        "Survey, by hand\nDate,today\n\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        'a  b c\n 1 "x y" 3\n4 "" 6\n',
    ],
)
def test_ways_of_saving(text):
    assert read_sheet(text).rows == ROWS


def test_lines_count_titles_gaps_and_line_breaks_in_cells():
    sheet = read_sheet('Title\n\na,b\n"x\ny",1\n\nz,2')
    assert (sheet.titles, sheet.lines) == ([1], [3, 4, 7])


def test_decimal_commas_do_not_separate():
    assert read_sheet("1,5;2,5;a\n3,5;4,5;b\n").rows == [["1,5", "2,5", "a"], ["3,5", "4,5", "b"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "7,8\n", "line 4 has 2 cells where the other rows have 3"),
        (CLEAN + "7,8,9,10\n", "line 4 has 4 cells"),
        ("1,2\n" + CLEAN, "line 1 has 2 cells"),
        ("x,y\n" + CLEAN, "line 1 has 2 cells"),
        (CLEAN + '"7,8,9\n1,2,3\n', "line 4 cannot be split"),
        (" \n,,\n", "no rows"),
    ],
)
def test_malformed_rows_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read_sheet(text)


def test_limit(monkeypatch):
    monkeypatch.setattr(delimited, "MAX_CELLS", 8)
    with pytest.raises(LimitExceeded):
        read_sheet(CLEAN)


@given(st.lists(st.text('=+-@1.a,"\r\n\t ', max_size=4), min_size=2, max_size=4))
def test_written_cells_are_never_formulas(row):
    (cells,) = csv.reader(io.StringIO(write_sheet([row]), newline=""))
    assert len(cells) == len(row)
    for cell in map(str.strip, cells):
        if len(cell) > 1 and cell[0] in "=+-@":
            assert abs(float(cell.replace(",", "."))) < 1000
