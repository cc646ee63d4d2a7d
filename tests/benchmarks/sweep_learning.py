"""The perceptron with its default settings on every function of up to 4 inputs: each run must end with a proof."""

import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))
from oracles import is_proof

import thelma_sym as ts

for n, expected in enumerate((2, 4, 14, 104, 1882)):
    outcomes, longest = Counter(), 0
    for bits in range(1 << (1 << n)):
        run = ts.perceptron(f := ts.BooleanFunction.from_int(bits, n))
        assert is_proof(run.element or run.obstruction, f.table) and (run or "recur" in run.reason), f
        outcomes[run.outcome] += 1
        longest = max(longest, run.passes)
    assert outcomes["converged"] == expected
    print(f"{n} inputs: {dict(outcomes)}, at most {longest} passes")
