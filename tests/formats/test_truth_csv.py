import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, vectors

import thelma_sym as ts

PLAIN = "a,b,f\n0,0,0\n0,1,x\n1,0,1\n1,1,0\n"
ADDER = "a,b,s,c\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n"


def read(text, outputs=None, unlisted="undefined"):
    return ts.read_truth_csv(io.BytesIO(text.encode()), outputs, unlisted=unlisted)


def written(functions):
    ts.write_truth_csv(functions, stream := io.StringIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " , "),
        PLAIN.replace(",", ", "),
        PLAIN.replace("\n", ",\n\n"),
        PLAIN.replace("f\n", "f\n-,-,-\n"),
        "| a | b | f |\n|:-:|---|--:|\n| 0 | 0 | 0 |\n| 1 | 0 | 1 |\n| 1 | 1 | 0 |\n",
        "a,Notes,b,f\n0,ok,0,0\n1,,0,1\n1,,1,0\n",
        "a, b, |, f\n0, 0, |, 0\n1, 0, |, 1\n1, 1, |, 0\n",
        "My gate\n\n" + PLAIN,
        PLAIN.replace("0", "FALSE").replace("1", "True").replace("x", "-"),
        PLAIN.replace(",", ";").replace("0", "0,00").replace("1", "1E+00"),
        PLAIN.replace("0", "F").replace("1", "T"),
        "a,b,f\n1,1,0.0\n1,0,1.0\n0,0,0.0\n1,0,1.0",
        ",a,b,f\n0,0,0,0\n1,1,0,1\n2,1,1,0\n",
        "a,b,,f\n0,0,,0\n1,0,,1\n1,1,,0\n",
        "a,b,|,f\n0,0,|,0\n1,0,|,1\n1,1,|,0\n",
    ],
)
def test_spellings_of_one_table(text):
    assert read(text) == {"f": ts.PartialFunction.from_table("0x10", "a b")}


def test_a_dash_among_the_inputs_stands_for_both_values():
    assert read("0,-,0\n1,0,1\n1,1,0\n") == {"y1": ts.BooleanFunction.from_table("0010")}


def test_names_that_are_values_too():
    assert read("x,F\n0,1\n1,0\n") == {"F": ts.as_function("~x")}


def test_which_columns_are_outputs():
    assert (
        read(ADDER) == read(ADDER, 2) == read(ADDER, "s c") == {"s": ts.as_function("a^b"), "c": ts.as_function("a&b")}
    )
    assert read(ADDER, 1) == {"c": ts.PartialFunction.from_table("0xx0x01x", "a b s")}
    assert read(ADDER, ["a"])["a"].names == ("b", "s", "c")
    for outputs in (0, 5, "z", [], 1.5):
        with pytest.raises(ts.InputError, match="outputs"):
            read(ADDER, outputs)


@pytest.mark.parametrize(
    ("header", "rows", "outputs"),
    [
        ("odd a b", "000 101 110 011", "odd"),
        ("odd p s", "011 110 101 000", "odd"),
        ("f p s", "110 000 011 101", "f"),
        ("f p s", "000 101 010 111", "f"),
        ("a f b", "000 011 110 101", "f"),
        ("sum carry p s", "0000 1001 1010 0111", "sum carry"),
        ("g f c b a", "10000 10100 00010 10110 00001 01101 11011 01111", "g f"),
        ("out door key", "000 111", "out"),
        ("F(A,B) A B", "x00 101 010", "F(A,B)"),
        ("x y z majority", "0000 0111 1101", "majority"),
        ("x1 x2 x3 f", "0000 0110 1010 1101", "f"),
        ("door key alarm", "0-0 100 111", "alarm"),
        ("p s sum carry", "---- 0000 0110 1010 1101", "sum carry"),
        ("w x y z up down", " ".join(f"{i:04b}{i % 3:02b}" for i in range(10)), "up down"),
        ("f1 f2 f3 label", " ".join(f"{i:03b}{i % 3 % 2}" for i in range(8)), "label"),
        ("a b y out", " ".join(f"{i:03b}{i % 3 % 2}" for i in range(8)), "out"),
        ("out a y", "000 101 010 011", "out"),
        ("alarm door key", "000 111 010", None),
        ("both p s", "010 111 000 001", None),
        ("a b c s", "0000 0101 1001 1110", None),
        ("g1 g0 | b1 b0", "00|00 01|01 11|10 10|11", None),
        ("door f key", "000 111", None),
        ("g1 g0 b1 b0", "0000 0101 1110 1011", None),  # from Gray code to binary
        ("rain wind cold f", "0011 0101 1001 1111", None),  # the true rows of a parity
        ("x1 x0 y1 y0 f", "00001 01011 10101 11111", None),  # the true rows of x == y
        ("open door key day", "1100 1101 1110 1111", None),  # the true rows of door
        ("a b y1 y2", "0001 0111 1011 1101", "y1 y2"),
    ],
)
def test_outputs_are_found_wherever_they_stand_or_else_asked_for(header, rows, outputs):
    text = "".join(";".join(row) + "\n" for row in [header.split(), *rows.split()])
    if outputs:
        assert list(read(text).items()) == list(read(text, outputs.split()).items())
    else:
        with pytest.raises(ts.InputError, match=r"line 1: .* which columns are its outputs.*--outputs"):
            read(text)


@pytest.mark.parametrize("cell", ["ture", "tr", "truefalse", "fals", "1e", "false e"])
def test_a_slip_among_words_is_refused(cell):
    with pytest.raises(ts.InputError, match="line 4"):
        read(f"a,f\nTRUE,FALSE\nFALSE,TRUE\nFALSE,{cell}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("a,b,f\n", "line 1: the table has no values"),
        (PLAIN.replace("1,0,1", "1,2,1"), "line 4: column 'b' holds '2'"),
        (PLAIN.replace("1,0,1", "1,0,"), "line 4: column 'f' holds ''"),
        (PLAIN.replace("1,0,1", "1,0"), "line 4 has 2 cells"),
        (PLAIN + "1,0,0\n", "line 6: output 'f' is 0 at '10', but line 4"),
        (PLAIN.replace("b", "a"), "line 1: two columns are called 'a'"),
        (PLAIN.replace("b", ""), "line 1: column 2 has no name"),
        (PLAIN.replace("a", ""), "line 1: column 1 has no name"),
        ("0,O\n0,1\n1,1\n", "line 1: the row has both names and values"),
        ("n[1..0] | f\n~~~~\n3 | 1\n", "2 binary digits"),
        ("0,O,0\n0,1,1\n", "line 1: column 2 holds 'O'"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(text, message):
    with pytest.raises(ts.InputError, match=message):
        read(text)


@given(vectors(0, 4, "01xx"), st.integers(1, 3))
def test_round_trip(vector, count):
    tables = vector, vector[::-1], vector.replace("x", "0")
    functions = {f"f{j}": ts.as_function(list(table)) for j, table in enumerate(tables[:count])}
    assert read(written(functions), unlisted=None) == functions


def test_a_partial_function_does_not_come_back_as_several_outputs():
    f = ts.PartialFunction.from_points(["011", "101"], ["000", "110"])
    assert read(written(f), unlisted=None) == {"y1": f}


def test_a_constant_whose_name_has_a_separator():
    functions = {"a; b": ts.BooleanFunction.constant(0)}
    assert read(written(functions), unlisted=None) == functions


@pytest.mark.parametrize("name", ["$5", "+1", "a; |; b"])
def test_a_name_does_not_hide_the_header_or_the_separator(name):
    (f,) = read(written({name: ts.PartialFunction.from_table("xx")}), unlisted=None).values()
    assert f.table == "xx"


def test_listed_points_of_any_width():
    f = ts.PartialFunction.from_points(["01" * 50, "1" * 100], ["0" * 100])
    assert read(written(f), unlisted=None) == {"y1": f}


@pytest.mark.parametrize(
    "names", [["a_b%", "<b>", "=1+1", "module"], ["1", "'a", 'p,"q"', "@x"], ["x", "T", "-", "no"]]
)
def test_names_stay_text(names):
    element = ts.ThresholdElement((1, -2, 3, 4), 3, names)
    header, *rows = csv.reader(io.StringIO(text := written({"F": element})))
    assert not any(cell.startswith(("=", "@", "+", "-")) for cell in header)
    assert rows == [[*map(str, point), str(element(point))] for point in cube(4)]
    assert read(text) == {"F": element.function}


def test_too_many_cells():
    with pytest.raises(ts.LimitExceeded, match="PLA"):
        written(ts.ThresholdElement([1] * 40, 3))


def test_a_first_name_that_looks_like_a_byte_order_mark(tmp_path):
    outputs = {"f": ts.BooleanFunction.from_table("10", ["\ufeff"])}
    ts.write_truth_csv(outputs, tmp_path / "table.csv")
    assert ts.read_truth_csv(tmp_path / "table.csv") == outputs


def tables(text, unlisted=None):
    return {label: f.table for label, f in read(text, unlisted=unlisted).items()}


def test_missing_rows_are_not_guessed():
    true_rows = "p,q,,alarm\n0,1,,1\n1,0,,1\n"
    for text in (true_rows, true_rows.replace("alarm\n", "alarm\n-,-,,-\n"), "p,q,,f\n1,-,,1\n-,1,,1\n"):
        with pytest.raises(ts.InputError, match="--unlisted false"):
            tables(text)
    assert (tables(true_rows, "false"), tables(true_rows, "undefined")) == ({"alarm": "0110"}, {"alarm": "x11x"})
    assert tables(true_rows + "1,1,,x\n", "false") == {"alarm": "011x"}
    with pytest.raises(ts.InputError, match="unlisted must be"):
        tables(true_rows, "maybe")


@pytest.mark.parametrize("header", ["rain,wind,cold,stay\n", ""])
def test_the_true_rows_of_a_parity_are_not_taken_for_two_outputs(header):
    with pytest.raises(ts.InputError, match="which columns"):
        read(header + "0,0,1,1\n0,1,0,1\n1,0,0,1\n1,1,1,1\n", unlisted="false")


def test_rows_that_are_products():
    products = "p,q,,both,any\n1,1,,1,0\n1,X,,0,1\nX,1,,0,1\n"
    assert tables(products, "false") == tables(products + "0,0,,0,0\n", "false") == {"both": "0001", "any": "0111"}
    for text in (products, products + "0,0,,0,0\n"):
        with pytest.raises(ts.InputError, match="--unlisted false") as refusal:
            tables(text)
        assert "--outputs" not in str(refusal.value)
    with pytest.raises(ts.InputError, match="line 5: output 'both' is 0 at '11', but line 2"):
        tables(products + "1,1,,0,0\n", "false")


def test_wide_rows_that_are_products():
    text = ",".join(f"v{i}" for i in range(40)) + ",,f\n" + "1,1," + "x," * 38 + ",1\n" + "1," + "x," * 39 + ",0\n"
    assert ts.equivalent(read(text, unlisted="false")["f"], "v0 & v1")


def test_what_logisim_exports():
    text = "# a saved table\n\np q | np nq\n~~~~~~~~~~~\n0 0 | 1 1\n0 1 | 1 0\n1 0 | 0 1\n1 1 | 0 0\n"
    assert tables(text) == {"np": "1100", "nq": "1010"}
    for text in ('"n[1..0]",,"|","big"\n0,-,"|",0\n1,-,"|",1\n', "n[1..0] | big\n~~~~~\n0x | 0\n1x | 1\n"):
        assert read(text, unlisted=None) == {"big": ts.BooleanFunction.from_table("0011", ["n[1]", "n[0]"])}
    wide_output = 'a,"|","s[5..0]",,,,,\n0,"|",0,0,0,0,0,1\n1,"|",1,0,0,0,0,0\n'
    assert list(tables(wide_output).items())[::5] == [("s[5]", "01"), ("s[0]", "10")]


def test_an_apostrophe_alone_is_no_name():
    with pytest.raises(ts.InputError, match="column 3 has no name"):
        ts.read_truth_csv(io.StringIO("a,s,'\n0,0,0\n1,1,0\n"), outputs=2)
