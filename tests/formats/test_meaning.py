"""A random function, written by hand in each layout with its variables shuffled, must come back the same by name."""

import io
import json
import random

import pytest
from oracles import cube

import thelma_sym as ts

NAMES = ["door", "key", "x2", "x1"]


def rows(order, value, only=(0, 1)):
    return [(*point, v) for point in cube(len(order)) if (v := value(dict(zip(order, point)))) in only]


def joined(lines, separator):
    return "".join(separator.join(map(str, line)) + "\n" for line in lines)


def pla(kind, only, extra="", flip=0):
    def layout(order, value):
        body = "".join(f"{''.join(map(str, row[:-1]))} {row[-1] ^ flip}\n" for row in rows(order, value, only))
        return f".i 4\n.o 1\n.ilb {' '.join(order)}\n.type {kind}\n{extra}{body}.e\n", []

    return layout


def sheet(separator, gap=(), words=(0, 1), only=(0, 1), title="", step=1):
    def layout(order, value):
        body = [[*(words[x] for x in row[:-1]), *gap, words[row[-1]]] for row in rows(order, value, only)]
        options = ["--unlisted", "false"] if only == (1,) else []
        return title + joined([[*order, *gap, "alarm"], *body[::step]], separator), ["--as", "csv", *options]

    return layout


def output_first(order, value):
    return joined([["out", *order], *([row[-1], *row[:-1]] for row in rows(order, value))], ","), []


def no_header(order, value):
    return joined(rows(order, value), ","), ["--as", "csv", "--variables", " ".join(order)]


def vector(order, value):
    return "".join(str(row[-1]) for row in rows(order, value))


def iwls(syntax):
    def layout(order, value):
        bits = vector(order[::-1], value)[::-1]
        return bits if syntax == "truth" else f"{int(bits, 2):04X}", ["--as", syntax, "--variables", " ".join(order)]

    return layout


def document(order, value):
    fields = {"format": "thelma-sym", "version": 1, "type": "function", "variables": order}
    return json.dumps({**fields, "table": vector(order, value)}), []


LAYOUTS = {
    "PLA f": pla("f", (1,)),
    "PLA fr": pla("fr", (0, 1)),
    "PLA r": pla("r", (0,)),
    "PLA of the other phase": pla("f", (0,), "#.phase 0\n", flip=1),
    "CSV": sheet(","),
    "CSV backwards": sheet(";", step=-1),
    "CSV in words under a title": sheet("\t", words=("FALSE", "True"), title="My gate\n\n"),
    "CSV with the output first": output_first,
    "CSV without a header": no_header,
    "Digital's true rows": sheet(",", gap=("",), only=(1,)),
    "Logisim's CSV": sheet(",", gap=('"|"',)),
    "Logisim's text": sheet(" ", gap=("|",), title="# Truth table, saved\n\n"),
    "truth vector": lambda order, value: (vector(order, value), ["--variables", " ".join(order)]),
    "IWLS": iwls("truth"),
    "hex": iwls("hex"),
    "JSON": document,
}


def random_function(rng):
    """A function by name, which every exchange of two variables changes."""
    while len(ts.symmetric_variables(table := [rng.randrange(2) for _ in range(16)])) < 4:
        pass
    return lambda point: table[int("".join(str(point[name]) for name in NAMES), 2)]


def assert_same(f, value):
    assert all(f(point) == value(point) for point in (dict(zip(NAMES, bits)) for bits in cube(4)))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_as_meant(command, layout):
    rng = random.Random(layout)
    for _ in range(4):
        value = random_function(rng)
        text, options = LAYOUTS[layout](rng.sample(NAMES, 4), value)
        code, out, err = command("convert", *options, "--json", stdin=text)
        assert (code, err) == (0, "")
        found = ts.from_json(out)
        assert_same(next(iter(found.values())) if isinstance(found, dict) else found, value)


@pytest.mark.parametrize(("writer", "reader"), [(ts.write_pla, ts.read_pla), (ts.write_truth_csv, ts.read_truth_csv)])
def test_outputs_in_different_orders_are_written_as_meant(writer, reader):
    rng = random.Random(0)
    values = {label: random_function(rng) for label in ("p", "q", "r")}
    orders = {label: rng.sample(NAMES, 4) for label in values}
    functions = {k: ts.BooleanFunction.from_table(vector(orders[k], value), orders[k]) for k, value in values.items()}
    writer(functions, stream := io.StringIO())
    for label, f in reader(io.StringIO(stream.getvalue())).items():
        assert_same(f, values[label])
