"""Give Lean random certificates and some forgeries: ``python tests/benchmarks/sweep_lean.py [COUNT]``."""

import json
import os
import random
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from oracles import random_weights
from rules import SECURITY_COUNCIL, UNITED_STATES

import thelma_sym as ts

FRACTIONAL = ts.ThresholdElement((29, 25, 19, 15, 12, 8, 3, 3), 53)
ISBELL = ts.ThresholdElement((38, 31, 31, 28, 23, 12, 11, 8, 6, 5, 3, 1), 99)
CLAIMS = ("threshold", "minimal", "degree", "threshold", "minimal", "shortest", "minimal", "degree", "or", "and")


def lean(certificate):
    """Whether Lean accepts a certificate without a word, and its CPU seconds."""
    with tempfile.TemporaryDirectory() as folder:
        ts.write_lean(certificate, path := Path(folder, "Proof.lean"))
        before = os.times().children_user
        result = subprocess.run(["lean", path], capture_output=True)
    return result.returncode == 0 and not result.stdout, os.times().children_user - before


def formula(rng, names, depth=3):
    if not depth:
        return rng.choice(("", "~")) + rng.choice(names)
    return f"({formula(rng, names, depth - 1)} {rng.choice('&&||^')} {formula(rng, names, depth - 1)})"


def random_certificate(rng, claim):
    n = rng.randint(1, 6 if claim in ("or", "and") else 8)
    makers = [
        lambda: ts.ThresholdElement(*random_weights(rng, n)).function,
        lambda: ts.as_function(formula(rng, "abcdefgh"[:n])),
        lambda: ts.BooleanFunction.from_int(rng.getrandbits(1 << n), n),
    ]
    f = rng.choices(makers, (8, 1, 0) if claim == "minimal" else (1, 1, 1))[0]()
    if rng.random() < 0.3:
        f = ts.PartialFunction.from_table("".join(rng.choice((value, "x")) for value in f.table), f.names)
    if claim != "minimal":
        return ts.certify(f, claim)
    return ts.certify(f, claim, rng.choice(("sum", "largest", "threshold")), symmetric=rng.random() < 0.2)


def forgeries():
    document = ts.to_json(ts.certify(FRACTIONAL.function.table, "minimal"))
    changes = {
        "a changed weight": lambda d: d["proof"]["weights"].__setitem__(0, "16"),
        "a dropped leaf": lambda d: d["proof"]["tree"].pop(),
        "a smaller optimum": lambda d: d["proof"].update(least="58"),
        "another function": lambda d: d["function"].update(table="1" + d["function"]["table"][1:]),
    }
    for label, change in changes.items():
        change(forged := json.loads(document))
        yield label, ts.from_json(json.dumps(forged))


def main(count):
    for label, forged in forgeries():
        assert not forged.verify() and not lean(forged)[0], label
        print(f"rejected: {label}", flush=True)
    named = {"the federal rule": (UNITED_STATES,), "the Security Council": (SECURITY_COUNCIL, "minimal")}
    for label, arguments in (named | {"Isbell's game": (ISBELL, "minimal")}).items():
        is_accepted, seconds = lean(ts.certify(*arguments))
        assert is_accepted, label
        print(f"accepted in {seconds:.1f} s: {label}", flush=True)
    rng, times = random.Random(0), []
    for claim in islice(cycle(CLAIMS), count):
        is_accepted, seconds = lean(certificate := random_certificate(rng, claim))
        assert is_accepted, ts.to_json(certificate)
        times.append(seconds)
        print(f"{len(times)}: {seconds:.1f} s, {certificate.function.arity} inputs, {claim}", flush=True)
    print(f"accepted {count} random certificates: {sum(times) / count:.1f} s on average, {max(times):.1f} s at most")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
