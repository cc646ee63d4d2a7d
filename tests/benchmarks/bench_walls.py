"""Short rules that are hard to decide, and the jobs on which a peer comes closest."""

import tempfile
from pathlib import Path

import bench_minimal
import bench_synthesis
from bench_realize import listed, tables
from harness import Case, shell
from rules import RULES, chain, comparator, joined

import thelma_sym as ts


def proved(label, text):
    """Reading a rule, deciding it, and verifying the answer."""

    def job():
        f = ts.BooleanFunction.from_expr(text)
        assert ts.realize(f).verify(f)

    return Case(f"`realize` and `verify`, {label}", job)


def equality_network():
    f = ts.BooleanFunction.from_expr(joined("&", (f"~(a{i} ^ b{i})" for i in range(12))))
    assert len(ts.synthesize(f).network.elements) == 2


def cases():
    yield proved("a chain of 1,000 priorities", chain(1000))
    yield proved("a >= b on 500 bits", comparator(500))
    yield proved("a double majority like the IMF's", RULES["85% of the votes and 60% of 190 members"][0](1))
    yield proved("v & (x1 or ... or x100000)", RULES["an enable and any of 1,000 requests"][0](100))
    yield Case("`synthesize`, the equality of two 12-bit numbers, in 2 elements", equality_network)
    for count, n in ((100, 10), (100, 100), (300, 16), (1000, 30), (1000, 100)):
        yield listed(count, n, 0)
        yield listed(count, n, 30)
    yield tables("threshold", 10)
    for topic in (bench_minimal, bench_synthesis):
        yield from (case for case in topic.cases() if "HiGHS" in case.peer)
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, _) in RULES.items():
            yield proved(name, text(1))
            yield proved(f"{name}, at ten times the size", text(10))
            for scale, size in ((1, ""), (10, ", at ten times the size")):
                (path := Path(folder, "rule.txt")).write_text(text(scale))
                yield Case(f"`thelma-sym realize`, {name}{size}", shell("realize", path))
