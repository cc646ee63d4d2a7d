import io

import pytest
from hypothesis import given
from oracles import cube, vectors

import thelma_sym as ts


@given(vectors(0, 6))
def test_the_first_variable_is_the_low_bit_and_the_last_digit_is_row_zero(digits):
    n = len(digits).bit_length() - 1
    (f,) = ts.read_truth(io.StringIO(digits)).values()
    assert all(f(point) == int(digits[-1 - sum(x << i for i, x in enumerate(point))]) for point in cube(n))
    assert ts.read_hex(io.StringIO(hex(int(digits, 2))), n) == {"y1": f}
    ts.write_truth(f, stream := io.StringIO())
    assert stream.getvalue() == digits + "\n"
    ts.write_hex(f, stream := io.StringIO())
    assert ts.read_hex(io.StringIO(stream.getvalue()), n if n < 2 else None) == {"y1": f}


@pytest.mark.parametrize("text", ["\ufeff1010\r\n0010\r\n", "# two\n\n 10 10 # a\n0b00_10"])
def test_other_spellings(text):
    functions = ts.read_truth(io.BytesIO(text.encode()), "a b")
    assert functions == {"y1": ts.BooleanFunction.from_expr("a", "a b"), "y2": ts.as_function("a & ~b")}


@pytest.mark.parametrize(
    ("reader", "text", "variables", "message"),
    [
        (ts.read_truth, "\n", None, "line 1: the file has no table"),
        (ts.read_truth, "\n011\n", None, "line 2: .* power of two"),
        (ts.read_truth, "0110\n\n01\n", None, "line 3: .* line 1 has 4"),
        (ts.read_truth, "0110\n0x11\n", None, "line 2: 'x'"),
        (ts.read_truth, "e8\n", None, "line 1: .* read_hex"),
        (ts.read_truth, "0110\n", 3, "line 1: .* 3 variables need 8"),
        (ts.read_hex, "e8\n0x\n", None, "line 2: .* no digits"),
        (ts.read_hex, "e8\ng8\n", None, "line 2: 'g'"),
        (ts.read_hex, "1e8\n", 3, "line 1: .* 3 variables need 8"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(reader, text, variables, message):
    with pytest.raises(ts.InputError, match=message):
        reader(io.StringIO(text), variables)


def test_dont_cares_are_not_dropped():
    with pytest.raises(ts.InputError, match="don't-cares"):
        ts.write_truth("0x11", io.StringIO())


def test_too_many_inputs():
    with pytest.raises(ts.LimitExceeded):
        ts.read_hex(io.StringIO("1"), 10**9)
