"""Reading and writing files."""

import io
import random
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import pandas
import sympy
from fuzz_readers import cubes, names
from harness import Case
from oracles import random_weights

import thelma_sym as ts


def written(writer, value):
    writer(value, stream := io.StringIO())
    return stream.getvalue()


def reading(reader, text):
    return lambda: reader(io.StringIO(text))


def abc(path, command):
    """ABC as a process. It has no other interface, so its start-up is part of the time."""
    if not shutil.which("berkeley-abc"):
        return ()
    return "ABC", partial(subprocess.run, ["berkeley-abc", "-q", f"{command} {path}"], capture_output=True, check=True)


def pla_cases(path, large):
    for label, text in (
        ("8 inputs, 8 outputs, 100 rows", cubes(8, 8, 100, outputs="01")),
        ("16 inputs, 40 outputs, 3,000 rows", cubes(16, 40, 3000, outputs="0001")),
        ("16 inputs, 32,000 minterms", written(ts.write_pla, large)),
        ("24 inputs, don't-cares, 1,000 rows", cubes(24, 2, 1000)),
        ("130 inputs, 10,000 sparse rows", cubes(130, 5, 10_000, inputs="01" + "-" * 20, outputs="01")),
    ):
        path.write_text(text)
        yield Case(f"read_pla, {label}", partial(ts.read_pla, path), *abc(path, "read_pla"))
        if "minterms" not in label:
            yield Case(f"write_pla, {label}", partial(written, ts.write_pla, ts.read_pla(path)))


def csv_cases(path, small, large):
    digits = written(ts.write_truth_csv, large)
    for label, text in (
        ("6 inputs", written(ts.write_truth_csv, small)),
        ("16 inputs, TRUE and FALSE", digits.replace(",1", ",TRUE").replace(",0", ",FALSE")),
        ("16 inputs", digits),
    ):
        path.write_text(text)
        peer = "pandas", partial(pandas.read_csv, path)
        yield Case(f"read_truth_csv, {label}", partial(ts.read_truth_csv, path), *peer)
    peer = "pandas", partial(pandas.read_csv(path).to_csv, index=False)
    yield Case("write_truth_csv, 16 inputs", partial(written, ts.write_truth_csv, large), *peer)


def cases():
    rng = random.Random(0)
    for count in (10, 300, 100_000):
        terms = (" & ".join(rng.choice(("", "~")) + x for x in rng.sample(names(16), 6)) for _ in range(count))
        text = " | ".join(terms)
        peer = ("sympify", partial(sympy.sympify, text)) if count <= 300 else ()
        yield Case(f"from_expr, {count:,} products", partial(ts.BooleanFunction.from_expr, text), *peer)
    text = " + ".join(f"{i}*{x}" for i, x in enumerate(names(100_000))) + " >= 7"
    yield Case("from_expr, a sum of 100,000 variables", partial(ts.BooleanFunction.from_expr, text))

    small, large, huge = ({"f": ts.BooleanFunction.from_int(rng.getrandbits(1 << n), n)} for n in (6, 16, 22))
    with tempfile.TemporaryDirectory() as folder:
        yield from pla_cases(Path(folder, "f.pla"), large)
        yield from csv_cases(Path(folder, "f.csv"), small, large)
        ts.write_truth(large, path := Path(folder, "f.truth"))
        yield Case("read_truth, 16 inputs", partial(ts.read_truth, path), *abc(path, "read_truth -xf"))
    for reader, writer in ((ts.read_truth, ts.write_truth), (ts.read_hex, ts.write_hex), (ts.load, ts.save)):
        yield Case(f"{reader.__name__}, 22 inputs", reading(reader, written(writer, huge)))
        yield Case(f"{writer.__name__}, 22 inputs", partial(written, writer, huge))

    for label, count, n, largest in (
        ("1,000 elements of 12 inputs", 1000, 12, 9),
        ("an element of 1,000 weights of 64 bits", 1, 1000, 2**64),
    ):
        network = ts.Network([random_weights(rng, n, largest) for _ in range(count)], "and")
        for writer in (ts.write_verilog, ts.write_blif, ts.write_dot, ts.write_opb):
            yield Case(f"{writer.__name__}, {label}", partial(written, writer, network))
        yield Case(f"to_json, {label}", partial(ts.to_json, network))
        yield Case(f"from_json, {label}", partial(ts.from_json, ts.to_json(network)))
