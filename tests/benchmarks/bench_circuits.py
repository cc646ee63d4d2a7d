"""Mapping circuits.

Run this file itself with a folder of .aig files to see the gates, depth and time for each.
"""

import io
import sys
import time
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))

from harness import Case
from netlists import adder, multiplier

import thelma_sym as ts


def cases():
    for label, circuit in (("an adder of 32 bits", adder(32)), ("a multiplier of 8 bits", multiplier(8))):
        for objective in ("gates", "depth"):
            yield Case(
                f"map_circuit, {label}, for {objective}", lambda c=circuit, o=objective: ts.map_circuit(c, objective=o)
            )
    ts.write_blif(multiplier(24), stream := io.StringIO())
    yield Case("read_circuit, a multiplier of 24 bits as BLIF", lambda: ts.read_circuit(io.StringIO(stream.getvalue())))
    points, small = np.random.default_rng(0).integers(2, size=(1_000_000, 32)), ts.map_circuit(adder(16), effort=0)
    yield Case("Circuit.fires, an adder of 16 bits at a million points", lambda: small.fires(points))
    large = multiplier(72)
    yield Case(f"map_circuit at effort 0, {len(large.gates):,} ANDs", lambda: ts.map_circuit(large, effort=0))


if __name__ == "__main__":
    print("| Circuit | ANDs | Gates | Depth | Seconds | For depth: gates | Depth | Seconds |\n|---|" + "--:|" * 7)
    for path in sorted(Path(sys.argv[1]).glob("*.aig")):
        source = ts.read_circuit(path)
        cells = [path.stem, len(source.gates)]
        for objective in ("gates", "depth"):
            start = time.process_time()
            circuit = ts.map_circuit(source, objective=objective)
            cells += len(circuit.gates), circuit.depth, f"{time.process_time() - start:.1f}"
        print("|", " | ".join(map(str, cells)), "|", flush=True)
