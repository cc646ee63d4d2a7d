import random
from itertools import product

import pytest
from netlists import adder, bench, multiplier, outputs_at, random_circuit
from oracles import cube

import thelma_sym as ts
from thelma_sym._backend.budget import Budget
from thelma_sym.circuits import as_circuit, covering, resubstitution, structures
from thelma_sym.circuits.decomposition import graph_of
from thelma_sym.circuits.gates import Gate, Library


def graph(circuit):
    return graph_of(circuit.names, [f.formula for f in circuit.functions.values()], Budget())


def tables(netlist):
    values = netlist.simulate(range(1, netlist.arity + 1), netlist.gates)
    return [values[literal] for literal in netlist.outputs]


@pytest.mark.parametrize(("fan_in", "max_weight"), [(2, None), (3, 1), (4, None), (6, 2), (8, None), (10, None)])
@pytest.mark.parametrize("objective", ["gates", "depth"])
def test_the_result_is_equivalent_and_within_its_bounds(fan_in, max_weight, objective):
    source = random_circuit(fan_in, 7, 14)
    circuit = ts.map_circuit(source, fan_in, objective=objective, max_weight=max_weight, effort=0.08)
    assert (circuit.names, list(circuit.outputs)) == (source.names, list(source.outputs))
    assert all(outputs_at(circuit, point) == outputs_at(source, point) for point in cube(7))
    for gate in circuit.gates.values():
        assert 2 <= gate.arity <= fan_in and all(0 < abs(weight) <= (max_weight or 99) for weight in gate.weights)
        assert max_weight or sum(map(abs, gate.weights)) == sum(map(abs, ts.minimal_element(gate).weights))


def test_windows_of_a_wide_circuit_keep_its_functions():
    source = random_circuit(5, 15, 60)
    assert ts.map_circuit(source, effort=0.1).functions == source.functions


def test_an_adder_takes_two_gates_a_bit_or_few_levels():
    small, shallow = (ts.map_circuit(adder(16), objective=goal, effort=0.1) for goal in ("gates", "depth"))
    assert len(small.gates) == 32 and 2 * shallow.depth <= small.depth
    rng = random.Random(0)
    for circuit, _ in product((small, shallow), range(30)):
        a, b = rng.getrandbits(16), rng.getrandbits(16)
        bits = outputs_at(circuit, [(word >> i) & 1 for word in (a, b) for i in range(16)])
        assert sum(bit << i for i, bit in enumerate(bits)) == a + b


def test_adders_absorb_the_products_of_a_multiplier():
    assert len(ts.map_circuit(multiplier(4), effort=0.2).gates) < 16 + 2 * 12


def test_parity_and_symmetric_functions_take_few_gates():
    assert len(ts.map_circuit(" ^ ".join(f"x{i}" for i in range(1, 22)), effort=0).gates) == 20
    three_to_six = "".join("01"[3 <= row.bit_count() <= 6] for row in range(512))
    circuit = ts.map_circuit(three_to_six, effort=0.1)
    assert circuit.functions["y1"].table == three_to_six and len(circuit.gates) <= 12  # against 84 products


def test_a_wide_element_and_a_partial_function_are_mapped():
    element = ts.ThresholdElement([3, -1, 4, 1, -5, 9, 2, 6, 5, -3, 5, 8, 9, 7], 20)
    assert ts.map_circuit(element, effort=0).functions["y1"] == element.function
    assert ts.map_circuit("01x1x000", effort=0).functions["y1"].table == "01010000"


@pytest.mark.parametrize("weights", [[1] * 13, [2, -4] * 7, [3, -1, 4, 1, -5, 9, 2, 6, 0, -3, 5, 8, 9, 17]])
def test_a_wide_gate_is_narrowed_rightly_at_every_threshold(weights):
    names = [f"x{i}" for i in range(len(weights))]
    for threshold in range(sum(w for w in weights if w < 0), sum(w for w in weights if w > 0) + 2):
        element = ts.ThresholdElement(weights, threshold, names)
        narrow = graph(ts.Circuit(names, {"y": element}, "y"))
        assert tables(narrow) == [element.function.bits]


def test_the_same_arguments_give_the_same_circuit():
    assert ts.map_circuit(multiplier(3), effort=0.15, seed=3) == ts.map_circuit(multiplier(3), effort=0.15, seed=3)


def test_every_structure_has_the_same_functions():
    source, budget, library = graph(random_circuit(2, 8, 25)), Budget(), Library(4, 9)
    others = [structures.decomposed(source, budget), structures.as_sums(source, library, budget)]
    others += [structures.rewritten(source, budget), structures.from_diagrams(source, -1, budget)]
    others.append(structures.expanded(covering.cover(source, library, 0, budget), True, random.Random(0)))
    assert all(tables(other) == tables(source) for other in others)


def test_decomposition_finds_the_structure_that_a_sum_of_products_hides():
    f = ts.as_function("((a & ~b) ^ (c | d)) & ((e ^ f) | (g & h))")
    source = graph(as_circuit(f.sop()))
    assert len(source.gates) > 30 and len(structures.decomposed(source, Budget()).gates) == 11


@pytest.mark.parametrize("step", ["cover", "resubstitution"])
def test_a_wrong_step_is_never_returned(monkeypatch, step):
    """The first output differs from 0 at one point of 2**30, which simulation alone would miss."""
    if step == "cover":
        monkeypatch.setattr(Library, "_recipe", lambda self, table, n: (Gate((), 1, ()),))
    else:
        monkeypatch.setattr(resubstitution._GateSearch, "attempt", lambda *args: Gate((), 1, ()))
    names = [f"a{i}" for i in range(30)]
    with pytest.raises(AssertionError, match="differs from its source"):
        ts.map_circuit(bench(names, "y", [f"y = AND({', '.join(names)})"]))


@pytest.mark.parametrize(
    "options", [{"fan_in": 1}, {"fan_in": 2.5}, {"max_weight": 0}, {"objective": "area"}, {"effort": -1}, {"seed": "a"}]
)
def test_bad_options_are_named(options):
    with pytest.raises(ts.InputError, match=next(iter(options))):
        ts.map_circuit("a & b", **options)


def test_a_bad_fan_in_is_told_its_real_bound():
    with pytest.raises(ts.InputError, match=r"at least 2, not 2\.5"):
        ts.map_circuit("a & b", 2.5)


def test_a_path_is_no_source():
    with pytest.raises(ts.InputError, match="read_circuit"):
        ts.map_circuit("adder.blif")


def test_the_limit_on_the_fan_in_is_stated():
    with pytest.raises(ts.LimitExceeded, match="12 inputs"):
        ts.map_circuit("a & b", 13)
