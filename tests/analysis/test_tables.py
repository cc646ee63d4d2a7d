import pickle
import random
from itertools import pairwise, product

import pytest

import thelma_sym as ts
from thelma_sym import InputError, KarnaughMap, LimitExceeded, TruthTable

WIDE = ts.ThresholdElement([1] * 99 + [200], 200).function


def random_table(n, letters):
    return "".join(random.Random(n).choices(letters, k=1 << n))


def lines(value):
    return [line.split() for line in str(value).splitlines()]


@pytest.mark.parametrize("letters", ["01", "01x"])
@pytest.mark.parametrize("n", range(9))
def test_each_row_and_cell_holds_the_value_at_its_digits(n, letters):
    table = random_table(n, letters)
    f = ts.PartialFunction.from_table(table)
    assert lines(TruthTable(f))[1:] == [
        [str(row), *point, "|", table[row]] for row, point in enumerate(product("01", repeat=n))
    ]
    if n >= 2:
        header, *body = lines(KarnaughMap(f))
        columns, rows = header[n + 1 :], [line[0] for line in body]
        found = {int(line[0] + column, 2): cell for line in body for column, cell in zip(columns, line[1:])}
        assert found == dict(enumerate(table))
        for codes in (rows, columns):
            assert all((int(a, 2) ^ int(b, 2)).bit_count() == 1 for a, b in pairwise([*codes, codes[0]]))


def test_outputs_of_different_variables_share_a_table():
    assert lines(TruthTable({"p": "b", "q": "a & ~b"}, rows=["10", 1])) == [
        ["row", "a", "b", "|", "p", "q"],
        ["2", "1", "0", "|", "0", "1"],
        ["1", "0", "1", "|", "1", "0"],
    ]


def test_a_wide_function_shows_its_ends_and_any_chosen_row():
    shown = lines(TruthTable(WIDE))
    assert len(shown) == 33 and len(shown[0]) == 19
    assert all(line[-1] == line[-3] for line in shown[1:])
    assert len(lines(TruthTable(WIDE, rows=[]))) == 1
    assert lines(TruthTable(WIDE, rows=[2**99 + 1]))[1][1:3] == ["1", "0"]


def test_a_wide_map_is_one_face_and_says_which():
    *table, note = str(KarnaughMap(WIDE, {"x100": 1})).splitlines()
    assert note.startswith("Fixed: x1 = 0, x2 = 0") and note.endswith("x91 = 0, x100 = 1")
    assert [line.split()[1:] for line in table[1:]] == [["1"] * 16] * 16


def test_groups_use_the_undefined_cells():
    assert lines(KarnaughMap("1x0x", groups=True))[1:] == [["0", "1", "A", "x", "A"], ["1", "0", "x"], ["A:", "~x1"]]
    assert str(KarnaughMap("a ^ b ^ c ^ d ^ e ^ f", groups=True)).endswith("Groups without a letter: 6")


@pytest.mark.parametrize(
    "value",
    [TruthTable("0x11"), TruthTable({"s": "a"}, [1]), KarnaughMap("a | b & c", {"b": 1}, groups=True)],
    ids=repr,
)
def test_they_are_values(value):
    for copy in (eval(repr(value), {name: getattr(ts, name) for name in dir(ts)}), pickle.loads(pickle.dumps(value))):
        assert copy == value and hash(copy) == hash(value)
    assert value != type(value)("1000")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: TruthTable({}), InputError, "at least one"),
        (lambda: TruthTable("a", rows=2), InputError, "such as range"),
        (lambda: TruthTable("a", rows=[2]), InputError, "lists row 2"),
        (lambda: TruthTable(WIDE, rows=range(2**100)), LimitExceeded, "4,096 rows"),
        (lambda: KarnaughMap("a", {"b": 1}), InputError, "not among"),
        (lambda: KarnaughMap("a", {"a": 2}), InputError, "0 or 1"),
        (lambda: KarnaughMap("a", "a"), InputError, "must map"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
