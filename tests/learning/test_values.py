import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sympy
from oracles import truth_vector

import thelma_sym as ts
from thelma_sym import InputError

SLOW = truth_vector([13, 8, 5, 3, 2, 1, 1, 1], 21)
PARITY = "".join(str(row.bit_count() % 2) for row in range(4096))
HADAMARD = [[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]]


@pytest.mark.parametrize(
    "make",
    [
        lambda: ts.perceptron("a & b", start=((0, "-1/2"), 0), rate=0.5, order=[3, 2, 1, 0], max_passes=50),
        lambda: ts.perceptron("0110", batch=True),
        lambda: ts.winnow("a & b", demotion="eliminate", factor="3/2", threshold=2),
        lambda: ts.hebb("0x11", encoding="binary", bias=False),
        lambda: ts.dertouzos("a | b", max_rounds=3),
        lambda: ts.perceptron("a & b").history,
        lambda: ts.perceptron("a & b", batch=True).history[1],
        lambda: ts.winnow("a & b").history[0],
        lambda: ts.unsupervised_hebb([("1/3", 1)], start=((1, 0), "1/7"), output="linear", strict=True)[0],
        lambda: ts.inequalities("a & b", irredundant=True),
        lambda: ts.wrong_rows("a & b", ((1, "1/2"), 0)),
        lambda: ts.contradiction("a ^ b"),
        lambda: ts.pattern_associator({"<b>_%": "a & b"}),
    ],
)
def test_values_are_values(make):
    value = make()
    for twin in (make(), pickle.loads(pickle.dumps(value)), eval(repr(value), {n: getattr(ts, n) for n in ts.__all__})):
        assert twin == value and hash(twin) == hash(value) and str(twin) == str(value)
    latex = sympy.latex(value)
    assert latex in value._repr_latex_() and latex.count("{") == latex.count("}") and "<b>" not in latex
    assert "<b>" not in getattr(value, "_repr_html_", str)()
    with pytest.raises((AttributeError, TypeError)):
        setattr(value, "f" if isinstance(value, ts.Inequalities) else "element", None)


def test_large_values_abbreviate():
    wide = ts.PartialFunction.from_points([[1] * 500], [[0] * 500])
    run = ts.perceptron(PARITY, max_passes=1)
    for value in (run.history, ts.perceptron(wide).history, ts.inequalities(PARITY), ts.inequalities(wide)):
        assert len(repr(value)) < 80 and len(str(value).splitlines()) < 270
        assert len(sympy.latex(value)) < 9000 and len(value._repr_html_()) < 9000
    assert repr(ts.perceptron("01", rate=10**5000, strict=True).history[-1]).startswith("<Update")
    assert repr(run) == "<Run of 12 variables: out_of_budget>"
    lines = run.history.table(8).splitlines()
    assert [line.split()[0] for line in lines[7:]] == ["6", "...", str(run.updates - 1), str(run.updates)]


def test_tables_in_latex_and_html():
    system, history = ts.inequalities("x0x1"), ts.winnow("0001").history
    assert r"\mathtt{01} & 0 & w_{2} < T \\ \mathtt{11} & 1 & w_{1} + w_{2} \geq T" in sympy.latex(system)
    assert "<td>01</td><td>0</td><td>w2 &lt; T</td>" in system._repr_html_()
    assert r"1 & 1 & \mathtt{01} & 0 & 1 & \frac{1}{2} & 1" in sympy.latex(history)
    assert "<td>2</td><td>1</td><td>10</td><td>0</td><td>1/2</td><td>1/2</td><td>1</td>" in history._repr_html_()


def test_a_history_is_a_sequence(monkeypatch):
    monkeypatch.setattr("thelma_sym.learning.history._PAGE", 4)
    history = ts.perceptron("a & b", start=((0, -1), 0)).history
    updates = tuple(history)
    assert len(updates) == len(history) == 13 and tuple(reversed(history)) == updates[::-1]
    assert all(history[part] == updates[part] for part in (5, -1, slice(2, 9, 3), slice(None, None, -2), slice(9, 2)))
    assert history.start.exact == (0, -1, 0)
    with pytest.raises(IndexError):
        history[13]


def test_an_unused_history_costs_no_memory():
    def peak(passes):
        tracemalloc.start()
        run = ts.perceptron("0001", start=((10**6, 0), 0), max_passes=passes)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert run.updates >= passes
        return size

    assert peak(150) + 4000 > peak(1500)


def test_threads_agree():
    def job(_):
        run = ts.perceptron(SLOW)
        return run, run.history[-1]

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(job, range(3)))) == 1


@pytest.mark.parametrize("bias", [False, True])
def test_the_associator_is_the_sum_of_outer_products(bias):
    targets = np.array([[1, -1, 1], [-1, -1, 1], [1, 1, 1], [-1, 1, -1]])
    memory = ts.pattern_associator(HADAMARD, targets, rate="1/4", bias=bias)
    assert (4 * np.array(memory.weights) == targets.T @ HADAMARD).all()
    assert (4 * np.array(memory.biases) == bias * targets.sum(axis=0)).all()
    assert memory and [memory(pattern) for pattern in HADAMARD] == [tuple(row) for row in (targets + 1) // 2]
    assert ts.pattern_associator(HADAMARD, targets[:, 0], rate="1/4", bias=bias).weights == memory.weights[:1]
    assert memory(1, 0, 1, 0) == memory("1010") == memory(np.array(HADAMARD[1]))


def test_the_associator_on_functions():
    adder = ts.pattern_associator(["a & b", "a ^ b", "c"], encoding="binary")
    assert adder.outcome == "impossible" and not adder and adder.weights[2] == (0, 0, 4)
    assert adder.elements[0].names == ("a", "b", "c") and adder({"a": 0, "b": 0, "c": 1})[2] == 1
    assert ts.pattern_associator(["a | b | c"]).outcome == "out_of_budget"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((["01"], ["1", "0"]), "1 patterns and 2 targets"),
        ((["01", "01"], ["1", "0"]), "both true and false"),
        (([[0, 2]], ["1"]), "0 or 1"),
        (([[1, 0], [-1, 1]], [1, 0]), "both 0 and -1"),
        (([],), "at least one output"),
        (("a & b",), "list or a dict"),
    ],
)
def test_bad_associators(arguments, words):
    with pytest.raises(InputError, match=words):
        ts.pattern_associator(*arguments)
