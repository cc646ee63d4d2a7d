"""The written circuits, as other programs read them."""

import html
import io
import random
import re
import shutil
import subprocess

import pytest
from netlists import outputs_at, random_circuit
from oracles import cube, fires, random_weights

import thelma_sym as ts
from thelma_sym import Network, ThresholdElement

NAMES = ["a_b%", "<b>", "=1+1", "module", 'q"\\ //`x', "h1", "é\n.end"]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def run(folder, *words):
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True, timeout=60).stdout


def written(writer, design):
    writer(design, stream := io.StringIO())
    return stream.getvalue()


def value(unit, point):
    if isinstance(unit, ThresholdElement):
        return fires(unit.weights, unit.threshold, point)
    hidden = [value(element, point) for element in unit.elements]
    return (
        int({"or": any, "and": all}[unit.output](hidden))
        if isinstance(unit.output, str)
        else value(unit.output, hidden)
    )


def design(variables):
    """Outputs of every kind on the same variables."""
    n = len(variables)
    rng = random.Random(n)
    structures = [random_weights(rng, n, largest) for largest in (1, 3, 3, 50, 50, 2**70)]
    structures += [([-1] * n, 0), ([-1] + [0] * (n - 1), 0), ([1] * n, n), ([1] * n, 1), ([0] * n, 0), ([1] * n, n + 1)]
    structures += [([f"{w}/{i + 2}" for i, w in enumerate(structures[3][0])], "1/3"), ([1] * (n - 1) + [-2], 0)]
    structures += [([2**1100, -(2**1100)] + [1] * (n - 2), n // 2)]
    elements = [ThresholdElement(*structure, variables) for structure in structures]
    units = [*elements, *(Network(elements[:k], gate, variables) for k in (0, 1, 3) for gate in ("or", "and"))]
    units += [Network([*elements[:3], elements[0]], ThresholdElement((2, -1, "1/2", -1), 0))]
    return {variables[0] if j == 0 else f"wire{j}": unit for j, unit in enumerate(units)}


def samples(n):
    rng = random.Random(0)
    return cube(n) if n < 8 else [[int(rng.random() < k / 39) for _ in range(n)] for k in (*range(40), *[20] * 20)]


DESIGNS = pytest.mark.parametrize("variables", [NAMES, [f"x{i}" for i in range(1, 71)]], ids=["names", "wide"])


@needs("iverilog")
@DESIGNS
def test_iverilog_simulates_the_verilog(tmp_path, variables):
    units, points = design(variables), samples(len(variables))
    assert simulated(tmp_path, units, len(units), points) == [[value(x, p) for x in units.values()] for p in points]


@needs("iverilog")
def test_iverilog_simulates_a_mapped_circuit(tmp_path):
    source = random_circuit(1, 6, 20)
    found = simulated(tmp_path, ts.map_circuit(source, effort=0), len(source.outputs), cube(6))
    assert found == [outputs_at(source, point) for point in cube(6)]


def simulated(tmp_path, design, width, points):
    n = len(points[0])
    ts.write_verilog(design, tmp_path / "design.v", name="module")
    ports = ", ".join([*(f"x[{i}]" for i in range(n)), *(f"y[{j}]" for j in range(width))])
    steps = "\n".join(f'x = {n}\'b{"".join(map(str, point))}; #1 $display("%b", y);' for point in points)
    (tmp_path / "bench.v").write_text(
        f"module bench; reg [0:{n - 1}] x; wire [0:{width - 1}] y; \\module d({ports});\n"
        f"initial begin {steps} end endmodule\n"
    )
    run(tmp_path, "iverilog", "-o", "simulation", "design.v", "bench.v")
    return [list(map(int, row)) for row in run(tmp_path, "vvp", "simulation").split()]


@DESIGNS
def test_the_blif_computes_the_design(variables):
    units, points = design(variables), samples(len(variables))
    text = re.sub("#.*", "", written(ts.write_blif, units)).replace("\\\n", " ")
    _, inputs, outputs, *nodes, _ = (block.splitlines() for block in re.split(r"(?m)^\.", text)[1:])
    everything = (1 << len(points)) - 1
    values = {name: sum(p[i] << k for k, p in enumerate(points)) for i, name in enumerate(inputs[0].split()[1:])}
    for head, *rows in nodes:
        _, *sources, name = head.split()
        assert name not in values and len(sources) <= 12
        values[name] = 0
        for row in rows:
            product = everything
            for source, sign in zip(sources, row):
                product &= {"1": values[source], "0": ~values[source], "-": -1}[sign]
            values[name] |= product
    expected = [sum(value(unit, p) << k for k, p in enumerate(points)) for unit in units.values()]
    assert [values[name] for name in outputs[0].split()[1:]] == expected


@needs("berkeley-abc")
def test_abc_proves_the_blif_equal_to_its_source(tmp_path):
    def is_equivalent(design):
        ts.write_blif(design, tmp_path / "design.blif")
        report = run(tmp_path, "berkeley-abc", "-c", "cec source.pla design.blif")
        assert "Networks are" in report
        return "Networks are equivalent" in report

    rng = random.Random(3)
    rows = "".join(f"{''.join(rng.choices('01-', k=5))} {rng.getrandbits(3):03b}0\n" for _ in range(7))
    (tmp_path / "source.pla").write_text(f".i 5\n.o 4\n.ilb a<1> a<0> b% module e\n.ob f g h1 zero\n{rows}.e\n")
    functions = ts.read_pla(tmp_path / "source.pla")
    assert is_equivalent({label: ts.synthesize(f) for label, f in functions.items()})
    assert not is_equivalent({label: ts.synthesize(~f) for label, f in functions.items()})
    wide = {"f": ThresholdElement(*random_weights(rng, 13, 9), list("abcdefghijklm"))}
    ts.write_pla(wide, tmp_path / "source.pla")
    assert is_equivalent(wide)


@needs("dot")
def test_graphviz_shows_names_and_weights_as_text(tmp_path):
    element = ThresholdElement((1, -2, "1/2", 1, 1, 1, 0), 3, NAMES)
    ts.write_dot({"&lt;": Network([element], "and")}, tmp_path / "design.dot")
    shown = {
        html.unescape(text)
        for text in re.findall("<text[^>]*>(.*)</text>", run(tmp_path, "dot", "-Tsvg", "design.dot"))
    }
    assert shown == {*NAMES[:-1], "é\\n.end", "&lt;", "AND", "≥ 3", "1", "-2", "1/2"}


def test_opb_constraints_hold_where_the_network_fires():
    network = Network([((3, "-1/2", 2), "1/3"), ((-4, 2, 0), -3), ((0, 0, 0), 0)], "and", NAMES[-3:])
    header, *lines = written(ts.write_opb, network).splitlines()
    assert header == "* #variable= 3 #constraint= 3 #equal= 0 intsize= 4"
    constraints = [re.fullmatch(r"((?:[+-]\d+ x\d )+)>= (-?\d+) ;", line) for line in lines if line[0] != "*"]
    for point in cube(3):
        sums = [sum(int(w) * point[int(i) - 1] for w, i in re.findall(r"(\S+) x(\d)", c[1])) for c in constraints]
        assert all(total >= int(c[2]) for total, c in zip(sums, constraints)) == value(network, point)
    with pytest.raises(ts.InputError, match="AND"):
        written(ts.write_opb, Network(network.elements, "or"))


@pytest.mark.parametrize("writer", [ts.write_verilog, ts.write_blif, ts.write_dot, ts.write_opb])
@pytest.mark.parametrize("thing", [ts.realize("a ^ b"), "a & b", {}])
def test_only_elements_and_networks_are_circuits(writer, thing):
    with pytest.raises(ts.InputError):
        written(writer, thing)
