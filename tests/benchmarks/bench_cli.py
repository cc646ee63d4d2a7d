"""The command line, start-up included."""

import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from fuzz_readers import cubes
from harness import Case, shell
from oracles import random_weights

import thelma_sym as ts


def cases():
    peer = "import sympy", partial(subprocess.run, [sys.executable, "-c", "import sympy"], check=True)
    yield Case("realize, a small expression", shell("realize", "a & (b | c)"), *peer)
    yield Case("realize, a small expression that is not threshold", shell("realize", "a ^ b"), *peer)
    yield Case(
        "realize --minimal --json, a small partial function", shell("realize", "1x001x0x", "--minimal", "--json"), *peer
    )
    yield Case("network, a small expression", shell("network", "a & b ^ c & d"), *peer)
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        pla, truth, text, proofs = (Path(folder, name) for name in ("f.pla", "f.truth", "f.txt", "f.json"))
        for m in (10, 1000):
            pla.write_text(cubes(8, m, 30, outputs="0001"))
            yield Case(f"realize, a PLA of {m:,} outputs", shell("realize", pla, "-o", proofs))
            yield Case(f"verify, {m:,} proofs", shell("verify", proofs))
            yield Case(f"convert, a PLA of {m:,} outputs to CSV", shell("convert", pla, "--to", "csv"))
        pla.write_text(cubes(6, 10, 20, outputs="001"))
        yield Case("network, a PLA of 10 outputs of 6 inputs, to BLIF", shell("network", pla, "--to", "blif"))
        ts.write_truth(ts.ThresholdElement(*random_weights(rng, 22)), truth)
        yield Case("realize, a truth file of 22 inputs", shell("realize", truth))
        text.write_text(" xor ".join(f"x{rng.randrange(16)} & x{rng.randrange(16)}" for _ in range(100_000)))
        yield Case("realize, a polynomial of 100,000 terms", shell("realize", text))
