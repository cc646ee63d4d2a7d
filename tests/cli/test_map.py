import io

import thelma_sym as ts

BENCH = "INPUT(b)\nINPUT(a)\nINPUT(c)\nOUTPUT(s)\nOUTPUT(t)\ns = XOR(a, b, c)\nu = NOT(a)\nt = AND(u, b)\n"


def test_a_netlist_is_mapped_to_several_files(command, tmp_path):
    (source := tmp_path / "in.bench").write_text(BENCH)
    paths = [tmp_path / f"out.{suffix}" for suffix in ("blif", "v", "json")]
    code, output, _ = command("map", source, "--effort", 0, *(word for path in paths for word in ("-o", path)))
    assert (code, output) == (0, "3 gates, depth 2; checked to be equivalent to the source\n")
    assert all(ts.read_circuit(path).functions == ts.read_circuit(source).functions for path in paths)


def test_standard_input_options_and_expressions(command):
    _, output, _ = command("map", "--select", "s", "--fan-in", 2, "--effort", 0, "--json", stdin=BENCH)
    circuit = ts.load(io.StringIO(output))
    assert (list(circuit.outputs), len(circuit.gates)) == (["s"], 6)
    assert command("map", "a & (b | c)", "--effort", 0)[1].startswith("y1: 2*a + b + c >= 3\n")


def test_a_certificate_stands_for_its_function_and_its_element_is_checked(command):
    def mapped(f, proof):
        return command("map", "--effort", 0, stdin=ts.to_json(ts.Certificate(f, proof)))

    assert "\n2 gates, depth 2" in mapped("a ^ b", ts.realize("a ^ b"))[1]
    assert mapped("a & ~b", ts.ThresholdElement((1, -1), 1))[1].startswith("y1: a - b >= 1\n")
    code, _, errors = mapped("a & b", ts.ThresholdElement((1, 1), 1))
    assert code == 2 and "does not realize its function" in errors


def test_a_bad_netlist_leaves_the_old_result(command, tmp_path):
    (target := tmp_path / "out.blif").write_text("old")
    code, _, errors = command("map", "-o", target, stdin=BENCH.replace("NOT", "DFF"))
    assert code == 2 and "line 7" in errors and target.read_text() == "old"


def test_an_option_for_tables_is_refused_with_a_netlist(command, tmp_path):
    (source := tmp_path / "in.bench").write_text(BENCH)
    code, _, errors = command("map", source, "--variables", "a")
    assert code == 2 and "only --select" in errors


def test_two_lines_of_digits_are_not_taken_for_one_table(command):
    code, _, errors = command("map", stdin="0110\n1000\n")
    assert code == 2 and "several ways" in errors
