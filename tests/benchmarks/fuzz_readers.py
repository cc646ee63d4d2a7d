"""Fuzz the readers: ``python tests/benchmarks/fuzz_readers.py [--count N] [--seed S] [READER ...]``.

Each input must give a result, an InputError or LimitExceeded, with a message of one short line, within 3 s of CPU and
4 GB. A small result must also come back equal from the matching writer. The inputs are seeded mutations of valid
samples, and a list of extreme cases of up to a few megabytes.
"""

import argparse
import io
import json
import random
import re
import resource
import signal
import sys
import time
from collections import Counter
from pathlib import Path

import thelma_sym as ts

SECONDS, BYTES = 3, 4 << 30
DOCUMENT = json.loads((Path(__file__).parents[1] / "formats" / "version_1.json").read_text())
NUMBERS = "0 1 2 -1 00 28 29 64 1000000 1000000000 1e999999999 1e100000 1e-100000 1/0 0/0 nan inf 0x 0b . .. ٣ ² é"
SYNTAX = 'null true [] {} "" and not Or( ITE( -> <-> >= **'
KEYWORDS = "i o p e type ilb ob mv phase"
WORDS = [
    *NUMBERS.split(),
    *SYNTAX.split(),
    *"\0\n\r\t \ufeff\xa0\u2028\x1b\ud800#\\\"',;|&^~!*+-/()[]{}<>=:_x",
    *("9" * 5000, "a" * 5000),
    *(f"\n.{word} " for word in KEYWORDS.split()),
]


def document(**fields):
    return json.dumps({"format": "thelma-sym", "version": 1, **fields})


def names(n):
    return [f"x{i}" for i in range(1, n + 1)]


def element(weights):
    return document(type="element", variables=names(len(weights)), weights=weights, threshold="1")


def cubes(n, m, count, kind="fd", inputs="01-", outputs="01-"):
    rng = random.Random(n)
    rows = (f"{''.join(rng.choices(inputs, k=n))} {''.join(rng.choices(outputs, k=m))}\n" for _ in range(count))
    return f".i {n}\n.o {m}\n.type {kind}\n" + "".join(rows)


def extreme_expressions():
    total = " + ".join(names(100_000))
    yield from (total, total + " >= 7", total.replace("+", "|"), total.replace("+", "^"), total.replace("+", "->"))
    yield from (total.replace("+", operator) for operator in ("*", ">>", "<=", "==", "and", "-"))
    yield " | ".join(f"(x{i} & ~x{i + 1})" for i in range(100_000))
    yield " + ".join(f"{i}*x{i}" for i in range(100_000)) + " >= 7"
    yield " + ".join(f"x{i}/{i}" for i in range(1, 100_000)) + " >= 7"
    yield " + ".join(f"1/{i}" for i in range(1, 100_000)) + " >= a"
    yield " + ".join(f"{i}e99999*a" for i in range(10_000)) + " >= 7"
    yield " + ".join(f"{i}e-99999*a" for i in range(10_000)) + " >= 7"
    yield f"1e99999*({total}) >= 7"
    yield f"{total} >= 1e-99999"
    for depth in (10_000, 1_000_000):
        for opening in ("(", "~(", "a & (", "Not(", "2*(", "a + (", "-(", "ITE(a, b, ", "1 <= ("):
            yield opening * depth + "a" + ")" * depth
    for opening in ("(", "2*(", "a + (", "-(", "1/3*("):
        yield opening * 9000 + total + ")" * 9000 + " >= 1"
    yield from ("~" * 10**6 + "a", "a" + "'" * 10**6, "-" * 10**6 + "a >= 0", " " * 10**6 + "and(", "a" * 10**6)
    yield from ("1e999999999*a >= 1", "a^1e999999999 + b", "9*" * 10**5 + "a >= 1", "a" + "/3" * 10**5 + " >= 1")
    yield from ("7" * 10**6 + "*a >= 1", f"{'7' * 400_001}/{'13' * 200_000}*a >= 1", f"0.{'37' * 400_000}*a >= 1")
    yield from ("1" * 10**6 + "z", "1" * 10**6 + "e-", "0" * (1 << 22), "a|" * 10**6 + "a", "a|" * 10**8)


def extreme_plas():
    yield from (".i 1000000000\n.o 1\n", ".i 2\n.o 1000000000\n", f".i {'9' * 10**6}\n", ".i 1000000\n.o 10000\n")
    yield from (".i 2\n.o 1\n.p 1000000000\n", ".i 1000000\n.o 1\n" + "-" * 10**6 + " 1\n", "title\n" * 300_000)
    yield ".i 1000000\n.o 1\n" + "1\n" * 300_000
    yield ".i 1000000\n.o 1\n.ilb\n" + "a\n" * 300_000
    yield ".i 2\n.o 1\n" + "01 1 # note\n\n" * 100_000
    yield ".i 100\n.o 10000\n.type fr\n"
    yield from (
        f".i {n}\n.o {m}\n" + "-" * n + " " + c * m for n in (16, 20, 28, 29) for m in (7, 10_000) for c in "1-"
    )
    for n, m, count in ((8, 10_000, 100), (14, 1000, 1000), (16, 300, 3000), (20, 1, 50_000), (20, 100, 5000)):
        yield cubes(n, m, count)
    for n, m, count in ((24, 4, 30_000), (28, 1, 30_000), (28, 7, 50), (100, 1000, 1000)):
        yield from (cubes(n, m, count), cubes(n, m, count, outputs="01"), cubes(n, m, count, "fr", "01" * 20 + "-"))
    yield from (cubes(28, 1, 1000, inputs="01" + "-" * k) for k in (4, 12, 50))


def extreme_tables():
    yield from ("01" * (1 << 21), "0" * (1 << 22) + "1", "01\n" * 10_000, "01\n" * 10**6, "\n" * 10**7, "#\n" * 10**6)
    yield from ("0 " * (1 << 20), " " * 10**7, "0x" * 10**6, "f" * (1 << 22), ("1" * 256 + "\n") * 10_000)


def extreme_sheets():
    yield from ("," * 10**6, "0," * 10**6 + "1", '"' + "a" * 10**6, "a,f\n" + "0,1\n" * 10**6, "0;1\n" * 300_000)
    yield from ("title\n" * 300_000, "\n" * 10**6, ("-," * 27 + "1\n") * 10_000, ("-," * 100 + "1\n") * 10_000)
    yield from (("-," * 28 + "1\n") * 10, "0,1,," + "1," * 100_000 + "1", ",".join(names(100_000)) + "\n")
    yield "-," * 20 + ",1" * 10_000
    yield ",".join(names(10_002)).replace(",x3,", ",,x3,") + "\n0,1," + ",1" * 10_000


def extreme_documents():
    yield from ("[" * 10**6, '{"a":' * 10**6, "9" * 10**6, "[" + "0," * 10**6 + "0]", '"' + "\\" * 10**6)
    for depth in (100, 300, 100_000):
        nested = '"type": "collection", "items": {"a": {' * depth + '"type": "collection", "items": {}' + "}}" * depth
        yield document()[:-1] + ", " + nested + "}"
    yield from (element([weight]) for weight in ("1e999999999", "7" * 10**6, f"{'7' * 400_001}/{'13' * 200_000}"))
    yield element(["W"]).replace('"W"', "1e999999999")
    yield from (element([weight] * 100_000) for weight in ("1", "1e100000", "1e-100000", "1/3"))
    yield element(["1e-99999"] + ["1"] * 100_000)
    yield element([f"1/{i}" for i in range(1, 100_000)])
    yield document(type="network", variables=["a"], elements=[{"weights": [1], "threshold": "1e99999"}] * 10**4)
    yield document(type="function", variables=names(100_000), table="01")
    steps = [{"op": "var", "name": "a"}, *({"op": "xor", "args": [i, i]} for i in range(100_000))]
    yield document(type="function", variables=["a"], formula=steps)
    points = {f"{i:020b}": "1e99999" for i in range(10_000)}
    yield document(type="obstruction", variables=names(20), true_points=points, false_points=points)
    axis = {"name": "a", "missing": False, "cuts": list(range(10_000)), "points": ["1e99999"] * 10_001}
    yield document(type="scorecard", axes=[axis], threshold="1", classes=[0, 1], set_aside=[])
    rows = [{"position": i, "times": "1e99999", "values": [i]} for i in range(10_000)]
    yield document(type="forbidden_structure", axes=[axis], classes=[0, 1], positive=rows, negative=rows)
    yield from (document(type="box_grid", shape=[10**9] * k, positive=[], negative=[]) for k in (2, 100_000))


def data_documents():
    rows = [[1.5, "a"], [3, "b"], [3, "a"], [1.5, "b"], [None, "a"]]
    card, structure = ts.fit(rows, ["no", "yes", "yes", "no", "no"]), ts.fit(rows, [1, 1, 0, 0, 0])
    return map(
        ts.to_json, (card, structure, ts.binarize(rows, [0.5, 2, 2, 0.5, 2]), ts.BoxGrid.from_table(["+-", ".+"]))
    )


def on_bytes(reader):
    return lambda text: reader(io.BytesIO(text.encode(errors="surrogatepass")))


# The reader, the writer, valid samples and extreme cases.
READERS = {
    "expression": (
        ts.as_function,
        None,
        [
            "a & (b | ~c) ^ d -> e' <-> f",
            "p and not (2*a + 0.5*b - c/3 >= 1e-2) or (a == b)",
            "ITE(a, Xor(b, c), Nand(x[1], true)) >> (1 < a + 2*(b + c) <= 3)",
            "a*b + (c + 1)*a^2 + Z(2)^0*x_1**3",
            "0x01 1-10",
        ],
        extreme_expressions,
    ),
    "pla": (
        on_bytes(ts.read_pla),
        ts.write_pla,
        [
            "# adder\n.i 3\n.o 2\n.ilb a<1> b c\n.ob s t\n.p 3\n1-0 10\n011|-1\n2 1 1 ~ 4\n.e\n",
            ".i 2\n.o 1\n.type fdr\n00 1\n11 0\n01 -\n",
            cubes(4, 3, 6, "f"),
            cubes(30, 12, 3, "fr", "01"),
            cubes(30, 2, 3, "f"),
        ],
        extreme_plas,
    ),
    "truth": (on_bytes(ts.read_truth), ts.write_truth, ["10101000\n0110 1001 # parity\n", "0b10\n"], extreme_tables),
    "hex": (on_bytes(ts.read_hex), ts.write_hex, ["0xA8\ne8 # majority\n", "CAFE_0123\n"], extreme_tables),
    "csv": (
        on_bytes(lambda file: ts.read_truth_csv(file, unlisted="undefined")),
        ts.write_truth_csv,
        [
            "a,b,s,c\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n",
            'Gate\n\n"a 1";b;;f\r\nTRUE;-;;x\r\nFALSE;1;;1\r\n',
            ",a,f\n0,0,1\n1,1,0\n",
            "0\t1\t1\n1\t1\t0\n1\t0\tx\n",
            "a; b; ; f\n0; -; ; 1\n1; 0; ; 0\n1; 1; ; x\n",
        ],
        extreme_sheets,
    ),
    "json": (
        on_bytes(ts.load),
        ts.save,
        [*(document(**item) for item in (DOCUMENT, *DOCUMENT["items"].values())), *data_documents()],
        extreme_documents,
    ),
}


def mutated(rng, samples):
    """A sample with a few of its tokens dropped, repeated, swapped or replaced."""
    pattern = rng.choice((r"(?s).", r"(?s)\w+|.", r'(?s)"[^"]*"|\w+|.', r".*\n|.+"))
    tokens = re.findall(pattern, rng.choice(samples))
    for _ in range(rng.choice((1, 1, 1, 2, 3, 8))):
        i, word = rng.randrange(len(tokens) + 1), rng.choice(WORDS)
        part = tokens[i : i + (length := rng.choice((1, 1, 1, 2, 6)))]
        other = rng.choice(re.findall(pattern, rng.choice(samples)))
        repeated = part * (rng.choice((2, 3, 50, 2000)) if sum(map(len, part)) < 100 else 2)
        tokens[i : i + length] = rng.choice(([], [word], [word, *part], [f'"{word}"'], [other], repeated, part[::-1]))
    return "".join(tokens)


class TooSlow(BaseException):
    pass


def outcome(reader, writer, text):
    """What the reader made of the text, and the seconds of CPU that it took."""
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    start = time.process_time()
    try:
        try:
            value = reader(text)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            seconds = time.process_time() - start
        is_right = writer is None or len(text) > 2000 or survives(reader, writer, value)
        return "result" if is_right else "FAILED: changed by writing and reading", seconds
    except (ts.InputError, ts.LimitExceeded) as error:
        is_short = len(str(error)) < 600 and "\n" not in str(error)
        return type(error).__name__ if is_short else "FAILED: a long message", seconds
    except (Exception, TooSlow) as error:
        return f"FAILED: {error!r:.200}", seconds


def survives(reader, writer, value):
    if writer is not ts.save and any(f.arity > 12 for f in value.values()):
        return True
    try:
        writer(value, stream := io.StringIO())
        again = reader(stream.getvalue())
    except ts.InputError as error:
        return "UTF-8" in str(error)
    return (
        again == value if writer is ts.save else [f.table for f in again.values()] == [f.table for f in value.values()]
    )


def stop(*_):
    raise TooSlow


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", metavar="READER", help=f"of {', '.join(READERS)}; default: all")
    parser.add_argument("--count", type=int, default=20_000, help="mutations for each reader")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-extremes", action="store_true")
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, resource.getrlimit(resource.RLIMIT_AS)[1]))
    signal.signal(signal.SIGPROF, stop)
    print("| Reader | Inputs | Results | InputError | LimitExceeded | Failures | Slowest |\n|---|" + "--:|" * 6)
    failures = 0
    for name in args.readers or READERS:
        reader, writer, samples, extremes = READERS[name]
        rng, totals, slowest = random.Random(args.seed), Counter(), 0.0
        for texts in (
            samples,
            (mutated(rng, samples) for _ in range(args.count)),
            () if args.no_extremes else extremes(),
        ):
            for text in texts:
                result, seconds = outcome(reader, writer, text)
                if seconds > SECONDS or (texts is samples and result != "result"):
                    result = f"FAILED: {result}"
                if result.startswith("FAILED") or seconds > SECONDS / 2:
                    print(
                        f"{name}: {result}, {seconds:.1f} s, {len(text):,} characters: {text[:150]!a}", file=sys.stderr
                    )
                totals[result.split(":")[0]] += 1
                slowest = max(slowest, seconds)
        counts = (totals.total(), *(totals[key] for key in ("result", "InputError", "LimitExceeded", "FAILED")))
        print(f"| {name} | {' | '.join(f'{count:,}' for count in counts)} | {slowest:.1f} s |", flush=True)
        failures += totals["FAILED"]
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
