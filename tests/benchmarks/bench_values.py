"""Conversions and analysis on tables."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import islice

import sympy
from harness import Case
from oracles import random_weights
from sympy.core.cache import clear_cache
from sympy.logic import boolalg

import thelma_sym as ts
from thelma_sym import BooleanFunction

#: Each group is one row: its functions are called one after another, each on a fresh value.
ANALYSES = [
    "chow_parameters characteristic_vector",
    "is_unate is_monotone essential_variables",
    "polarity influence compare_strength shannon_split",
    "symmetric_variables is_symmetric strength_order is_regular",
    "is_self_dual self_dual_extension",
    "minimal_true_points maximal_false_points prime_implicants",
    "banzhaf shapley_shubik",
]
ARGUMENTS = {"polarity": ["x2"], "influence": ["x2"], "shannon_split": ["x2"], "compare_strength": ["x2", "x3"]}


def uncached(job):
    """sympy remembers the expressions that it has built."""
    return lambda: (clear_cache(), job())


def logic(n, terms):
    rng, symbols = random.Random(n), sympy.symbols(f"x1:{n + 1}")
    return sympy.Or(*(sympy.And(*(rng.choice((x, ~x)) for x in rng.sample(symbols, 3))) for _ in range(terms)))


def conversions(n):
    expr, bits = logic(n, n), random.Random(n).getrandbits(1 << n)
    f = BooleanFunction.from_int(bits, n)
    table, rows, polynomial, text = f.table, f.minterms(), f.polynomial, str(expr)
    peers = {
        "logic to polynomial": ("`to_anf`", lambda: boolalg.to_anf(expr)),
        "random table to compact sum": ("`SOPform`", lambda: boolalg.SOPform(f.variables, rows)),
        "random table to polynomial": ("`ANFform`", lambda: boolalg.ANFform(f.variables, list(map(int, table)))),
        "logic to table": ("`truth_table`", lambda: list(boolalg.truth_table(expr, f.variables, input=False))),
    }
    jobs = {
        "logic to polynomial": lambda: BooleanFunction.from_expr(expr).polynomial,
        "random table to compact sum": lambda: BooleanFunction.from_int(bits, n).sop(),
        "random table to polynomial": lambda: BooleanFunction.from_int(bits, n).polynomial,
        "logic to table": lambda: BooleanFunction.from_expr(expr).table,
        "text to table": lambda: BooleanFunction.from_expr(text).table,
        "random polynomial to table": lambda: BooleanFunction.from_polynomial(polynomial).table,
        "minterms to table": lambda: BooleanFunction.from_minterms(rows, n),
    }
    for name, job in jobs.items():
        if n > 8:
            yield Case(f"{name}, {n} inputs", uncached(job))
        elif name in peers:
            yield Case(f"{name}, {n} inputs", uncached(job), peers[name][0], uncached(peers[name][1]))


@cache
def weighted_table(n):
    weights, threshold = random_weights(random.Random(n), n)
    return ts.ThresholdElement(map(abs, weights), sum(map(abs, weights)) // 2 + threshold % 9).function.bits


def analysis(group, n):
    names, bits = group.split(), weighted_table(n)

    def job():
        for name in names:
            result = getattr(ts, name)(BooleanFunction.from_int(bits, n), *ARGUMENTS.get(name, ()))
            if isinstance(result, Iterator):
                list(islice(result, 2 if name == "reduced_kernels" else 1000))

    label = "mean of " * (len(names) > 1) + ", ".join(f"`{name}`" for name in names)
    return Case(f"{label}, {n} inputs", job, calls=len(names))


def transforms(n):
    f = BooleanFunction.from_int(weighted_table(n), n)
    jobs = [
        f.dual,
        lambda: f.cofactors("x2"),
        lambda: f.permute(f.names[::-1]),
        lambda: f.substitute({"x1": "x2 & x3"}),
    ]
    label = f"mean of `dual`, `cofactors`, `permute`, `substitute`, {n} inputs"
    return Case(label, lambda: [job() for job in jobs], calls=len(jobs))


def cases():
    for n in (8, 16):
        yield from conversions(n)
    for n in (6, 24):
        yield transforms(n)
        yield from (analysis(group, n) for group in ANALYSES)
    yield analysis("kernel_of reduced_kernels", 16)
    yield from (analysis(group, 28) for group in ("chow_parameters", "strength_order", "realize"))
