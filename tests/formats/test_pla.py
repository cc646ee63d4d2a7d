import io
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cube, vectors

import thelma_sym as ts

PLAIN = ".i 3\n.o 2\n.ilb a b c\n.ob f g\n1-0 10\n011 -1\n.e\n"
TYPES = ("f", "fd", "fr", "fdr", "r", "dr")


def read(text):
    return ts.read_pla(io.BytesIO(text.encode()))


def written(functions, kind=None):
    ts.write_pla(functions, stream := io.StringIO(), kind)
    return stream.getvalue()


def meaning(rows, j, kind, point):
    """The value of output j by the rules of espresso(5), or ! where the rows contradict each other."""
    marks = {row[1][j] for row in rows if all(c in ("-", str(x)) for c, x in zip(row[0], point))}
    marks &= {mark for letter, mark in zip("frd", "10-") if letter in kind}
    if marks >= {"0", "1"}:
        return "!"
    default = "0" if "r" not in kind else "1" if "f" not in kind else "x"
    return "x" if "-" in marks else marks.pop() if marks else default


def text_of(rows, n, m, kind):
    return f".i {n}\n.o {m}\n.type {kind}\n" + "".join(f"{left} {right}\n" for left, right in rows)


def test_a_plain_file():
    f, g = read(PLAIN).values()
    assert list(read(PLAIN)) == ["f", "g"]
    assert f == ts.PartialFunction.from_table("000x1010", "a b c")
    assert g == ts.BooleanFunction.from_table("00010000", "a b c")


@given(
    st.lists(st.tuples(st.text("01-", min_size=4, max_size=4), st.text("01-~", min_size=2, max_size=2)), max_size=5),
    st.sampled_from(TYPES),
)
def test_each_type_means_what_espresso_says(rows, kind):
    expected = ["".join(meaning(rows, j, kind, point) for point in cube(4)) for j in range(2)]
    if "!" in "".join(expected):
        with pytest.raises(ts.InputError, match=r"line \d+: output 'y.' is . at '[01]{4}', but line \d+"):
            read(text_of(rows, 4, 2, kind))
    else:
        assert [f.table for f in read(text_of(rows, 4, 2, kind)).values()] == expected


@pytest.mark.parametrize(
    ("n", "kind", "alphabet"),
    [
        (13, "fd", "01--"),
        (18, "fd", "01--"),
        (22, "fd", "01-"),
        (40, "f", "01--"),
        (40, "r", "01"),
        (60, "fdr", ""),
        (100, "fd", "01--"),
        (70, "fr", "01-"),
    ],
)
def test_wide_files(n, kind, alphabet):
    rng = random.Random(n)
    rows = [("".join(rng.choices(alphabet or "01" * 15 + "-", k=n)), rng.choice(("10", "-1", "01"))) for _ in range(9)]
    functions = read(text_of(rows, n, 2, kind))
    samples = [[rng.randrange(2) if c == "-" else int(c) for c in left] for left, _ in rows * 3] + [[0] * n]
    for j, f in enumerate(functions.values()):
        assert [{None: "x"}.get(f(p), str(f(p))) for p in samples] == [meaning(rows, j, kind, p) for p in samples]
    if kind != "r" and n < 70:
        assert read(written(functions)) == functions


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(" ", "\t"),
        PLAIN.replace(" ", "\xa0"),
        PLAIN.replace("\n", " # note\n\n  "),
        "A title, 2nd draft\n" + PLAIN.replace(".e\n", ".end\nthe end"),
        PLAIN.replace("\n.e\n", ""),
        PLAIN.replace(".i 3\n.o 2", ".mv 4 3 2").replace(".ob", ".label var=3"),
        PLAIN.replace("1-0 10", "1 2 0 | 4 ~").replace("011 -1", "01121"),
        PLAIN.replace("a b c", "a \\\n b\n c").replace(".ob", ".p 2\n.phase 11\n.OB"),
    ],
)
def test_other_spellings(text):
    assert read(text) == read(PLAIN)


def test_a_long_row_may_go_on_in_the_next_line():
    assert read(f".i 50\n.o 1\n{'1' * 30}\n{'-' * 20}\n1\n")["y1"].count() == 1 << 20


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no .i"),
        (".i 2\n01 1\n", 2, "before .o"),
        (".i two\n", 1, "number of inputs"),
        (".i 2\n.o 0\n", 2, "1 or more"),
        (".i 2\n.o 1\n.i 3\n", 3, "line 1 already"),
        (".i 2\n.o 1\n01 1\n11 1\n\n1 1\n", 6, "2 inputs and 1 outputs"),
        (".i 2\n.o 2\n011 1\n", 3, "2 inputs and 2 outputs"),
        (".i 2\n.o 1\n# note\n0a 1\n", 4, "holds 'a'"),
        (".i 2\n.o 1\n0~ 1\n", 3, "input 2"),
        (".i 2\n.o 1\n.p 2\n01 1\n", 3, "announces 2 rows"),
        (".i 2\n.o 1\n.ilb a\n01 1\n", 3, "1 names"),
        (".i 2\n.o 2\n.ob f f\n", 3, "twice"),
        (".i 2\n.o 1\n.type esop\n", 3, "one of f"),
        (".mv 3 1 4 2\n", 1, "more than two values"),
        (".i 2\n.o 1\n#.phase 0\n#.phase 0\n", 4, "second #.phase"),
        (".i 2\n.o 1\n#.phase 01\n", 3, "2 digits for 1 outputs"),
        (f".i 90\n.o 1\n.type fr\n1{'-' * 89} 1\n{'-' * 89}1 0\n", 5, "line 4 makes it 1"),
        (".i 2\n.o 1\n.e\n01 1\n", 4, "after the .e"),
        (".i 2\n.o 1\n.type fr\n00 0\n-1 1\n10 0\n1- 0\n", 7, "line 5 makes it 1"),
        (f".i 30\n.o 1\n.type fr\n{'0' * 29}- 1\n{'0' * 30} 0\n", 5, "line 4 makes it 1"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(text, line, cause):
    with pytest.raises(ts.InputError, match=f"line {line}: .*{cause}"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        ".i 1000000000\n.o 1\n",
        ".i 2\n.o 1000000000\n",
        f".i {'9' * 5000}\n",
        ".i 20\n.o 4000\n" + "".join(f"{i:020b} {'0' * i}1{'0' * (3999 - i)}\n" for i in range(2100)),
    ],
    ids=range(4),
)
def test_limits(text):
    with pytest.raises(ts.LimitExceeded):
        read(text)


@given(vectors(0, 5, "01x"), st.sampled_from((None, "fd", "fr", "fdr", "dr")))
def test_round_trip(vector, kind):
    functions = {"CWP<6>": ts.as_function(list(vector)), "g": ts.as_function(list(vector.replace("x", "1")[::-1]))}
    assert read(written(functions, kind)) == functions


def test_round_trip_of_an_irregular_table():
    f = ts.BooleanFunction.from_int(random.Random(1).getrandbits(1 << 14), 14)
    assert read(written(f)) == {"y1": f}


def test_outputs_of_different_variables_get_them_all():
    f, g = read(written({"f": "b & ~c", "g": ts.PartialFunction.from_table("0x11", "a b")})).values()
    assert (f.names, f.table, g.table) == (("b", "c", "a"), "00001100", "0101x1x1")


def test_names_stay_text():
    names = ["a_b%", "<b>", "=1+1", "module", ".e", "a b\n.e", "#"]
    (f,) = read(written(ts.ThresholdElement(range(7), 9, names))).values()
    assert f.names == (*names[:5], "a_b_.e", "_")
    assert f.table == ts.ThresholdElement(range(7), 9).function.table


def test_a_type_without_dont_cares_does_not_drop_them():
    with pytest.raises(ts.InputError, match="don't-cares"):
        written("0x11", "f")


@pytest.mark.parametrize("n", [5, 7, 13, 20])
def test_cubes_of_every_size(n):
    rng = random.Random(n)
    rows = [("".join(rng.choices("01" + "-" * k, k=n)), rng.choice("1-")) for k in (0, 0, 1, 1, 2, 3, 5, 8)]
    rows += [("-" * (n - 3) + "101", "1"), ("1" + "-" * (n - 4) + "011", "-")]
    expected = np.full((2,) * n, b"0")
    for inputs, mark in sorted(rows, key=lambda row: row[1] == "-"):
        expected[tuple(slice(None) if cell == "-" else int(cell) for cell in inputs)] = mark.replace("-", "x")
    text = f".i {n}\n.o 1\n" + "".join(f"{inputs} {mark}\n" for inputs, mark in rows)
    assert ts.read_pla(io.StringIO(text))["y1"].table.encode() == expected.tobytes()


def test_espresso_says_in_a_comment_that_it_lists_the_complement():
    functions = read(".i 2\n.o 2\n#.phase 01\n-0 11\n0- 11\n.e\n")
    assert [f.table for f in functions.values()] == ["0001", "1110"]


def test_wide_outputs_with_dont_cares_are_read_decided_saved_and_verified():
    first, second = read(f".i 100\n.o 2\n11{'-' * 98} -1\n001{'-' * 97} 10\n").values()
    sides = read(f".i 50\n.o 1\n.type fr\n{'1' * 25}{'-' * 25} 1\n{'0' * 25}{'-' * 25} 0\n")["y1"]
    assert str(ts.realize(second)) == "x1 + x2 >= 2"
    for f in (first, sides):
        certificate = ts.from_json(ts.to_json(ts.Certificate(f, ts.realize(f))))
        assert certificate.proof and certificate.verify() and read(written(f)) == {"y1": f}


def test_other_tools_get_a_row_and_ascii_names():
    assert written(ts.BooleanFunction.constant(0, 2)) == ".i 2\n.o 1\n.p 1\n-- 0\n.e\n"
    functions = {"größe": ts.BooleanFunction.from_table("00101100", ["α", "α'", "\"l'été\\"])}
    assert written(functions).isascii() and read(written(functions)) == functions


def test_typed_names_are_written_even_if_they_are_the_default_ones():
    assert ".ilb x1 x2" in written("x1 & x2") and ".ilb" not in written("0001")
