"""Fuzz ``fit``, ``predict`` and the JSON of the data layer: ``python tests/benchmarks/fuzz_data.py [COUNT] [SEED]``.

Each input must give a result, an InputError or a LimitExceeded within 3 s of CPU and 4 GB.
"""

import contextlib
import io
import json
import random
import resource
import signal
import sys
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

import thelma_sym as ts
from thelma_sym.cli import main as command

TABLES = [
    "dose,ward,outcome\n0.5,a,well\n1.25,b,well\n?,a,ill\n2.5,a,ill\n1500,b,ill\n3.5,b,well\n2.5,b,well\n",
    "Title\n\nid;dose;ward;outcome\n1;0,5;a;no\n2;1.200,5;a;yes\n3;0,5;b;yes\n4;1.200,5;b;no\n",
    "1\t2\t0\n2\t1\t1\n3\t3\t0\n3\t3\t1\n",
]
CELLS = [
    *("1e999999999", "1e-999999999", "1e400", "-1e-400", "1e308", "2e308", "0e999999", "1e00000000000001", "5e-324"),
    *("9" * 400, "9" * 5000, "0." + "0" * 398 + "1", "0" * 20_000, "1," * 5000, "1 " * 20_000, "1" * 50_000 + "x"),
    *(
        "inf",
        "-inf",
        "nan",
        "1/0",
        "1/3",
        "-0",
        "+.5",
        "1.",
        ".",
        "-",
        "1_0",
        "０",
        "٣",
        "1,234",
        "1.234,5",
        "5%",
        "$5",
    ),
    *("", " ", "?", "NA", '"', '""', '"a\nb"', "\0", "\x1b[31m", "\ufeff", "=1+1", "<b>", "a" * 200_000, "\ud800"),
    *("dose", "x1", "x0", "not well", "dose missing", "sep=;", "```", "#", ",", ";", "\t", "|", "\r", "\n", "True"),
]
VALUES = [
    *CELLS,
    None,
    True,
    0,
    -1,
    1,
    2**63,
    10**30,
    499_999,
    0.5,
    [],
    {},
    [[]],
    [0, 0],
    [499_999] * 2,
    {"float": "1"},
]
OPTIONS = [
    *([], [], [], ["--set-aside"], ["--no-header"], ["--header"], ["--label=1"], ["--positive=well"], ["--ignore=1"]),
    *(["--categorical=1"], ["--decimal=comma"], ["--decimal=point"], ["--cuts=1=1,2"], ["--json"], ["--separator= "]),
]


def mutated_text(text, generator):
    for _ in range(generator.choice((1, 1, 2, 4))):
        lines, kind, place = text.split("\n"), generator.randrange(6), generator.randrange(len(text) + 1)
        i, separator = generator.randrange(len(lines)), max(",;\t", key=text.count)
        if kind < 3:
            cells = lines[i].split(separator)
            cells[generator.randrange(len(cells))] = generator.choice(CELLS)
            lines[i] = separator.join(cells)
        elif kind == 3:
            lines[i : i + 1] = [lines[i]] * generator.choice((0, 2, 1 + 20_000 // (1 + len(lines[i]))))
        else:
            lines = [text[:place], generator.choice(CELLS) * (kind == 4), text[place + generator.randrange(3) :]]
        text = ("\n" if kind < 4 else "").join(lines)
    return text


def mutated_json(data, generator):
    if not data or not isinstance(data, (dict, list)) or generator.random() < 0.08:
        return generator.choice(VALUES)
    data = data.copy()
    key, kind = generator.choice(list(data) if isinstance(data, dict) else range(len(data))), generator.random()
    if kind < 0.05:
        del data[key]
    elif kind < 0.12 and isinstance(data, list):
        data += [data[key]] * generator.choice((1, 1 + 100_000 // len(json.dumps(data[key]))))
    else:
        data[key] = mutated_json(data[key], generator)
    return data


def run_command(*words):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return ["result", "result", "InputError", "LimitExceeded"][command(list(map(str, words)))]


def run_document(text):
    try:
        value = ts.from_json(text)
        assert ts.from_json(ts.to_json(value)) == value
        for show in repr, str, hash, type(value)._repr_latex_:
            show(value)
        if isinstance(value, ts.Scorecard):
            value.predict([[1] * len(value.axes)])
        if isinstance(value, ts.ForbiddenStructure):
            value.verify()
        if isinstance(value, ts.BoxGrid):
            value.alternating_cycle()
    except (ts.InputError, ts.LimitExceeded) as error:
        return type(error).__name__
    return "result"


def jobs(folder, generator):
    """For ever: the kind of an input, its text, and the call that reads it."""
    rows, labels = [[0.5, "a"], [None, "b"], [2, "a"], [2, "b"], [0.5, "b"]], [1, 0, 0, 1, 0]
    card, grid = ts.fit(rows, labels, set_aside=True), ts.BoxGrid.from_table(["+-.", ".+-", "-.+"])
    values = card, ts.fit(rows, labels), ts.binarize(rows, list(map(float, labels))), grid, card.axes[0]
    documents = [json.loads(ts.to_json(value)) for value in values]
    table, saved, proof = (folder / name for name in ("table.csv", "card.json", "proof.json"))
    table.write_text(TABLES[0])
    run_command("fit", table, "-o", saved)
    while True:
        text, options = mutated_text(generator.choice(TABLES), generator), generator.choice(OPTIONS)
        table.write_bytes(text.encode(errors="surrogatepass"))
        yield "fit", (text, options), lambda options=options: run_command("fit", table, "--proof", proof, *options)
        yield "predict", text, lambda: run_command("predict", saved, table, "--scores", "--explain")
        yield "fit within bounds", text, lambda: run_command("fit", table, "--max-terms", 3, "--cross-validate", 2)
        text = json.dumps(mutated_json(generator.choice(documents), generator))
        yield "JSON", text, lambda text=text: run_document(text)


def too_slow(*_):
    raise AssertionError("over 3 s")


def main(count=3000, seed=0):
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
    signal.signal(signal.SIGPROF, too_slow)
    warnings.simplefilter("error")
    totals, slowest = Counter(), 0.0
    with tempfile.TemporaryDirectory() as folder:
        for _, (kind, text, job) in zip(range(count), jobs(Path(folder), random.Random(seed))):
            start = time.process_time()
            signal.setitimer(signal.ITIMER_PROF, 3)
            try:
                totals[kind, job()] += 1
            except Exception as error:
                totals[kind, "FAILED"] += 1
                print(f"{kind}: {error!r:.200} on {text!r:.400}")
            signal.setitimer(signal.ITIMER_PROF, 0)
            slowest = max(slowest, time.process_time() - start)
    print(*(f"{kind}, {outcome}: {n}" for (kind, outcome), n in sorted(totals.items())), sep="\n")
    print(f"slowest: {slowest:.2f} s")
    return any(outcome == "FAILED" for _, outcome in totals)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
