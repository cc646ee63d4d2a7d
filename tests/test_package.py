"""What holds across the whole library."""

import inspect
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from rules import hidden, majority

import thelma_sym as ts

PACKAGES = [ts, ts.census, ts.circuits, ts.gap, ts.plot, ts.proofs, ts.voting]


def python(script):
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert not done.stderr
    return done.stdout


def test_importing_every_name_loads_no_large_library():
    large = {"sympy", "highspy", "flint", "oxidd", "matplotlib", "pandas", "pysat", "tqdm"}
    assert python(f"import sys; from thelma_sym import *; print({large} & set(sys.modules))") == "set()\n"


def test_every_public_name_is_documented():
    values = {name: getattr(ts, name) for name in ts.__all__}
    assert [
        name
        for name, value in values.items()
        if inspect.isroutine(value) or inspect.isclass(value)
        if not value.__doc__
    ] == []


def public_functions():
    """The exported functions, and the methods and properties of the exported classes."""
    for value in (getattr(package, name) for package in PACKAGES for name in package.__all__):
        members = inspect.getmembers(value) if inspect.isclass(value) else [("function", value)]
        for name, member in members:
            function = getattr(member, "fget", getattr(member, "func", member))
            is_ours = inspect.isroutine(function) and str(getattr(function, "__module__", "")).startswith("thelma_sym")
            if is_ours and not name.startswith("_") and ":meta private:" not in (function.__doc__ or ""):
                yield function


def test_every_returned_class_is_exported():
    exported = [value for package in PACKAGES[1:] for value in vars(package).values()]
    exported += [getattr(ts, name) for name in ts.__all__]
    missing = set()
    for function in public_functions():
        for word in re.findall(r"\w+", str(function.__annotations__.get("return"))):
            kind = inspect.unwrap(function).__globals__.get(word)
            if inspect.isclass(kind) and kind.__module__.startswith("thelma_sym") and kind not in exported:
                missing.add((function.__qualname__, word))
    assert not missing


def test_results_that_repr_rebuilds_check_their_parts():
    with pytest.raises(ts.InputError, match="pass_number"):
        ts.Update(None, None, None, ts.realize("a"))
    with pytest.raises(ts.InputError, match="6"):
        ts.NoFieldElement(6, 1)


def test_threads_get_the_same_answers():
    rng, shared = np.random.default_rng(0), hidden(majority(26, 30))
    points = np.unique(rng.integers(2, size=(150, 30)), axis=0)
    rows = rng.integers(9, size=(40, 3)).tolist()

    def table(n):
        return ts.BooleanFunction.from_int(random.Random(n).getrandbits(1 << n), n)

    jobs = [
        lambda: ts.realize(majority(7, 20)),
        lambda: ts.realize(ts.PartialFunction.from_points(points[::2], points[1::2])),
        lambda: ts.realize(hidden(majority(24, 30))),
        lambda: (ts.strength_order(shared), ts.shapley_shubik(shared), shared == hidden(majority(26, 30))),
        lambda: ts.minimal_element(majority(11, 90)),
        lambda: ts.synthesize(table(5)),
        lambda: ts.perceptron(majority(6, 9)).element,
        lambda: ts.fit(rows, [a + b > c + 4 for a, b, c in rows]),
        lambda: table(6).sop(),
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda job: job(), [job for job in jobs for _ in range(4)]))
    assert together == [answer for job in jobs for answer in [job()] * 4]


@pytest.mark.parametrize("effort", [pytest.param(10**400, id="huge"), float("nan"), -1, True])
def test_an_effort_is_a_finite_number(effort):
    with pytest.raises(ts.InputError, match="effort"):
        ts.synthesize("a ^ b", effort=effort)
