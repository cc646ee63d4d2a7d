"""Truth tables, against the textbook integer program in C.

It needs a C compiler, and Debian's lp-solve, liblpsolve55-dev and libsuitesparse-dev.
"""

import ctypes
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Case
from oracles import random_weights

import thelma_sym as ts

FUNCTIONS = {4: 500, 6: 500, 8: 300, 10: 150, 12: 40, 14: 16, 16: 8, 18: 4}


def compiled(folder):
    source, library = Path(__file__).with_name("integer_program.c"), Path(folder, "peer.so")
    shared = ["-L/usr/lib/lp_solve", "-Wl,-rpath,/usr/lib/lp_solve", "-llpsolve55", "-lcolamd", "-lm"]
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library, *shared], check=True)
    least_sum = ctypes.CDLL(str(library)).least_sum
    least_sum.restype = ctypes.c_long
    return least_sum


def cases():
    with tempfile.TemporaryDirectory() as folder:
        try:
            least_sum = compiled(folder)
        except (OSError, subprocess.CalledProcessError):
            print(__doc__, file=sys.stderr)
            return
    rng = random.Random(0)
    for call in (ts.realize, ts.minimal_element):
        for n, count in FUNCTIONS.items():
            functions = [ts.ThresholdElement(*random_weights(rng, n)).function for _ in range(count)]
            packed, spelled = [f.bits for f in functions], [bytes(map(int, f.table)) for f in functions]
            assert least_sum(spelled[0], n) == sum(map(abs, ts.minimal_element(functions[0]).weights))
            yield Case(
                f"`{call.__name__}`, {n} inputs",
                lambda call=call, packed=packed, n=n: [call(ts.BooleanFunction.from_int(bits, n)) for bits in packed],
                "C on lp_solve",
                lambda spelled=spelled, n=n: [least_sum(values, n) for values in spelled],
                count,
            )
