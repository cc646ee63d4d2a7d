import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thelma_sym import InputError, LimitExceeded
from thelma_sym.formats import csv_table
from thelma_sym.formats.csv_table import read_table, table_text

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
        '# Saved, by "someone\n# on a day, at a time, in a place\n\n' + CLEAN,
        CLEAN.replace("c\n", "c\n~~~~~\n"),
        'a  b c\n 1 "x y" 3\n4 "" 6\n',
    ],
)
def test_ways_of_saving(text):
    assert read_table(text)[:2] == (ROWS[0], ROWS[1:])


def test_lines_count_titles_gaps_and_line_breaks_in_cells():
    table = read_table('Title\n\na,b\n"x\ny",1\n\nz,2')
    assert (table.titles, table.top, table.lines) == ([1], 3, [4, 7])


def test_decimal_commas_do_not_separate():
    assert read_table("1,5;2,5;a\n3,5;4,5;b\n").rows == [["1,5", "2,5", "a"], ["3,5", "4,5", "b"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "7,8\n", "line 4 has 2 cells where the other rows have 3"),
        (CLEAN + "7,8,9,10\n", "line 4 has 4 cells"),
        ("1,2\n" + CLEAN, "line 1 has 2 cells"),
        ("x,y\n" + CLEAN, "line 1 has 2 cells"),
        (CLEAN + '"7,8,9\n1,2,3\n', "line 4 cannot be split"),
        (CLEAN + "a,b,c\n", "line 4 repeats the header"),
        (" \n,,\n", "no rows"),
    ],
)
def test_malformed_rows_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read_table(text)


def test_limit(monkeypatch):
    monkeypatch.setattr(csv_table, "MAX_CELLS", 8)
    with pytest.raises(LimitExceeded):
        read_table(CLEAN)


@given(st.lists(st.text('=+-@1.a,"\r\n\t ', max_size=4), min_size=2, max_size=4))
def test_written_cells_are_never_formulas(row):
    (cells,) = csv.reader(io.StringIO(table_text([row]), newline=""))
    assert len(cells) == len(row)
    for cell in map(str.strip, cells):
        if len(cell) > 1 and cell[0] in "=+-@":
            assert abs(float(cell.replace(",", "."))) < 1000


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        ("age,class 31,no 45,yes", True),
        ("20,no 31,no 45,yes", False),
        ("x,F 0,1 1,0", True),
        ("F,T T,F", False),
        ("p,F F,T T,F", True),
        ("x,1 0,0", False),
        ("0,1,x 1,1,0", False),
        ("colour,size red,big red,small blue,big blue,big", True),
        ("red,big red,small blue,big", False),
        ("0,1,2 5,3,1 4,4,7", True),
        ("0,1,class 5,3,a 4,4,b", True),
        ("state,people DE,80 FR,65", True),
        ("UK,64 DE,80 FR,65", False),
        ("votes 5 3", True),
        ("red,2020-01-22 green,2020-02-19", False),
        ("day 2020-01-22 2020-02-19", True),
        ("state,2020-01-22 DE,80 FR,65", True),
    ],
)
def test_one_rule_for_the_header(text, has_header):
    assert (read_table(text.replace(" ", "\n"), missing=["x"]).header is not None) == has_header


def test_the_caller_may_know_the_header():
    text = "2019,2020\n1,2\n"
    assert read_table(text).header is None
    assert read_table(text, header=True).header == read_table(text, expected=["2020"]).header == ["2019", "2020"]


@pytest.mark.parametrize("text", ["p q | f\n~~~~~~~\n0 1 | 1\n", "p q|f\n0 1|1\n", 'p,q,"|",f\n0,1,"|",1\n'])
def test_a_column_of_bars(text):
    assert read_table(text)[:2] == (["p", "q", "|", "f"], [["0", "1", "|", "1"]])


def test_a_long_run_of_digits_is_written_without_backtracking():
    assert table_text([["-" + "1" * 100_000 + "x"]], ",").startswith("'-111")


def test_a_rule_is_skipped_below_the_sample(monkeypatch):
    monkeypatch.setattr(csv_table, "_SAMPLE_CHARACTERS", 10)
    assert read_table(CLEAN + "-----\n").rows == ROWS[1:]
