"""Wide formulas. Each short cut is run on small formulas too, where the truth table is the judge."""

import random
import subprocess
import sys
from types import SimpleNamespace

import pytest
from oracles import is_proof
from rules import RULES, chain, comparator, share, shareholders, tie_break, total

import thelma_sym as ts
from thelma_sym._backend import form_choice, formula_comparison
from thelma_sym.realization import wide
from thelma_sym.realization.programs import partial

SLOW = ("random terms", "random clauses", "districts")


@pytest.mark.parametrize("name", [name for name in RULES if not any(word in name for word in SLOW)])
def test_rules_as_people_write_them(name):
    text, is_threshold = RULES[name]
    verdict = ts.realize(f := ts.BooleanFunction.from_expr(text(1)))
    assert bool(verdict) == is_threshold and verdict.verify(f)
    assert is_threshold or verdict.size == 2


def random_rule(rng, depth=2):
    """A formula on 10 variables, in which runs of variables tend to stand together."""
    if not depth or rng.random() < 0.2:
        runs = rng.sample([range(4), range(4, 8), [8], [9]], rng.randint(1, 3))
        literals = [[f"{sign}x{i}" for i in run] for run in runs for sign in [rng.choice(["", "", "", "~"])]]
        if rng.random() < 0.3:
            return f" {rng.choice('&|&|^')} ".join(literal for run in literals for literal in run)
        shares = rng.choice([[1] * 4, [1, 2, 3, 7]])
        terms = [(k * s, literal) for run in literals for k in [rng.randint(1, 3)] for s, literal in zip(shares, run)]
        return " + ".join(f"{w}*({x})" for w, x in terms) + f" >= {rng.randint(1, sum(w for w, _ in terms))}"
    return f"({random_rule(rng, depth - 1)}) {rng.choice('&|')} ({random_rule(rng, depth - 1)})"


@pytest.mark.parametrize("quick_nodes, large", [(200_000, 36), (200_000, 0), (12, 36)])
def test_each_way_agrees_with_the_table(monkeypatch, quick_nodes, large):
    monkeypatch.setattr(form_choice, "QUICK_NODES", quick_nodes)
    monkeypatch.setattr(formula_comparison, "QUICK_NODES", quick_nodes)
    monkeypatch.setattr(wide, "EXACT_UNKNOWNS", large)
    rng, names, verdicts = random.Random(quick_nodes + large), [f"x{i}" for i in range(10)], set()
    for _ in range(30):
        f = ts.BooleanFunction.from_expr(random_rule(rng, rng.randint(1, 2)), names)
        verdict = wide.decide_wide(f)
        assert is_proof(verdict, f.table)
        verdicts.add(bool(verdict))
        weights = verdict.weights if verdict else [1] * 10
        for change in (0, 1):
            element = ts.ThresholdElement(weights, verdict.threshold + change if verdict else 3, names).function
            assert formula_comparison.are_equal(f, element) == (f.table == element.table)
            assert formula_comparison.implies(f, element) == (f.bits & ~element.bits == 0)
    assert verdicts == {True, False}


def test_comparing_two_formulas_agrees_with_the_table():
    rng, names, answers = random.Random(7), tuple(f"x{i}" for i in range(10)), set()
    for _ in range(12):
        one, other = random_rule(rng, 1), random_rule(rng, 1)
        f = ts.BooleanFunction.from_expr(one, names)
        for text in (other, f"({other}) | ({one})", f"({one}) | ({one}) & ({other})"):
            g = ts.BooleanFunction.from_expr(text, names)
            answers.add(found := (formula_comparison.implies(f, g), formula_comparison.are_equal(f, g)))
            assert found == (f.bits & ~g.bits == 0, f.bits == g.bits)
    assert len(answers) == 3


@pytest.mark.parametrize("breaker", [chain(3), share([7, 5, 4, 4, 3, 2], 50, "y"), "(y1 | y2) & (y3 | y4)"])
def test_a_layer_that_gets_stuck_has_a_program_of_its_own(monkeypatch, breaker):
    monkeypatch.setattr(wide, "EXACT_UNKNOWNS", 0)
    f = ts.BooleanFunction.from_expr(tie_break([9, 7, 6, 5, 4, 3], breaker))
    assert is_proof(wide.decide_wide(f), f.table)


def test_a_chain_gets_the_fibonacci_numbers():
    fibonacci = [1, 1]
    while len(fibonacci) < 300:
        fibonacci.append(sum(fibonacci[-2:]))
    assert sorted(map(abs, ts.realize(chain(300)).weights)) == fibonacci


def test_a_comparator_gets_the_powers_of_two_and_a_forgery_fails():
    element = ts.realize(f := ts.as_function(comparator(100)))
    assert element.weights == tuple(sign << i for sign in (1, -1) for i in reversed(range(100)))
    assert not ts.ThresholdElement([*element.weights[:-1], 0], element.threshold, f.variables).verify(f)


def test_more_variables_than_a_diagram_takes():
    f = ts.as_function(f"v & ({total('x', 20_001).replace('+', '|')})")
    element = ts.realize(f)
    assert (element.weights, element.threshold) == ((20_001,) + (1,) * 20_001, 20_002) and element.verify(f)


def test_rules_without_a_diagram_are_compared_by_their_inequalities():
    one, other = (ts.ThresholdElement(shareholders(100, seed), 3 * 10**6) for seed in (1, 2))
    assert ts.Network([one, other], "and").verify(~(~other.function | ~one.function))
    assert not ts.Network([one, other], "or").verify(one & other)


def test_a_long_trade_among_the_first_variables_gives_way_to_a_short_one():
    gabelman = ts.ThresholdElement((14, 18, 24, 26, 27, 30, 31, 36, 37), 82).function
    gabelman |= ts.BooleanFunction.from_minterms(["100001001", "010010010", "001100100"], 9)
    weights = random.Random(0).choices(range(10**6), k=60)
    f = gabelman.rename("a b c d e f g h i") & ts.ThresholdElement(weights, sum(weights) // 2)
    trade = ts.realize(f)
    assert trade.size == 2 and trade.verify(f)


def test_no_verdict_is_guessed(monkeypatch):
    monkeypatch.setattr("thelma_sym._backend.diagrams.manager.MAX_LEVELS", 30)
    with pytest.raises(ts.LimitExceeded, match="diagram has at most 30 variables"):
        ts.realize(chain(31))


def test_a_pair_of_formulas_agrees_with_the_table(monkeypatch):
    rng, names, verdicts = random.Random(5), [f"x{i}" for i in range(10)], set()
    for trial in range(20):
        if trial == 10:
            monkeypatch.setattr(partial, "probed_trade", lambda *_: None)
        cubes = [" & ".join(rng.choice(["", "~"]) + name for name in rng.sample(names, 6)) for _ in range(3)]
        true = ts.BooleanFunction.from_expr(" | ".join(cubes) if trial % 2 else random_rule(rng, 1), names)
        false = ts.BooleanFunction.from_expr(random_rule(rng, 1), names) & ~true
        posed = partial._formula_program(SimpleNamespace(sides=(true, false), names=true.names, arity=10))
        verdict = posed.decide() if isinstance(posed, partial.FormulaProgram) else posed
        assert is_proof(verdict, ts.PartialFunction.from_sides(true, false).table)
        verdicts.add(bool(verdict))
    assert verdicts == {True, False}


def test_cubes_need_no_diagram():
    rng = random.Random(2)
    cubes = [" & ".join(f"{rng.choice(['', '~'])}x{i}" for i in rng.sample(range(100), 10)) for _ in range(90)]
    on, dont_care = " | ".join(cubes[:60]), " | ".join(cubes[60:])
    f = ts.PartialFunction.from_sides(on, f"~({on}) & ~({dont_care})")
    trade = ts.realize(f)
    assert not trade and trade.verify(f)


def test_a_wide_pair_of_formulas():
    f = ts.PartialFunction.from_sides(f"v & ({total('x', 40)} >= 25)", f"{total('x', 40)} <= 15")
    element = ts.realize(f)
    assert element and element.verify(f)


def test_a_deep_diagram_on_a_small_stack_leaves_the_environment_alone():
    script = """
import os, threading
before = dict(os.environ)
import thelma_sym as ts
def work():
    f = ts.as_function("v & (" + " | ".join(f"x{i}" for i in range(3000)) + ")")
    print(f.count() == 2**3000 - 1, ts.influence(f, "x2999"), ts.polarity(f, "x2999"), os.environ == before)
threading.stack_size(1 << 18)
(thread := threading.Thread(target=work)).start()
thread.join()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "True 1 1 True\n"
