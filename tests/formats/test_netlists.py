"""One asymmetric circuit in every format, and files that are no circuit."""

import io

import pytest
from netlists import random_circuit

import thelma_sym as ts

#: y = b & ~(a ^ c) and z = ~b, with the ports in the orders c, a, b and z, y.
EXPECTED = {"z": "10101010", "y": "01000001"}
SYMBOLS = b"i0 c\ni1 a\ni2 b\no0 z\no1 y\nc\nany text\n"
FILES = {
    "bench": b"# a note\nINPUT(c)\ninput( a )\nINPUT(b)\nOUTPUT(z)\nOUTPUT(y)\n"
    b"y = nor(t, z)\nt = XOR(a,c)\nz = NOT(b)\n",
    "lut.bench": b"INPUT(c)\nINPUT(a)\nINPUT(b)\nOUTPUT(z)\nOUTPUT(y)\ny = LUT 0x90 (a, c, b)\nk = vdd\nz = NAND(b, k)",
    "blif": b".model m\r\n.inputs c a \\\r\n b\r\n.outputs z y\r\n.names t b y # note\r\n01 1\r\n.names a c t\r\n"
    b"11 0\r\n00 0\r\n.names one\r\n1\r\n.names one b z\r\n10 1\r\n.end\r\n",
    "aag": b"aag 7 3 0 2 4\n2\n4\n6\n7\n14\n14 12 6\n8 4 3\n10 5 2\n12 11 9\n" + SYMBOLS,
    "aig": b"aig 7 3 0 2 4\n7\n14\n\4\1\5\3\1\2\2\6" + SYMBOLS,
    "v": b"`timescale 1ns/1ps\nmodule m(c, z, a, y, b); /* a\nnote */ input a, b, c; output y, z;\n"
    b"xnor #1 g1(t, a, c); and (y, t, \\b ); (* keep *) not (z, b); endmodule",
    "assign.v": b"module m(input c, a, input wire b, output z, output y); wire [2:1] w = {a, b};\n"
    b"assign y = c ? w[2] & w[1] : !a & b | 1'b0, z = ~w[1] ^ 0; endmodule",
    "pla": b".i 3\n.o 2\n.ilb c a b\n.ob z y\n--0 10\n001 01\n111 01\n.e\n",
}


def read(content):
    return ts.read_circuit(io.BytesIO(content))


@pytest.mark.parametrize("suffix", FILES)
def test_each_format_is_read_by_its_suffix_and_by_its_content(tmp_path, suffix):
    (path := tmp_path / f"circuit.{suffix}").write_bytes(FILES[suffix])
    for circuit in (ts.read_circuit(path), read(FILES[suffix])):
        assert circuit.names == ("c", "a", "b")
        assert [(name, f.table) for name, f in circuit.functions.items()] == list(EXPECTED.items())


@pytest.mark.parametrize("suffix", ["bench", "blif", "aag", "aig", "v"])
def test_a_file_that_is_cut_off_anywhere_is_refused(suffix):
    content = FILES[suffix].removesuffix(SYMBOLS).rstrip()
    kind = {"aag": "aiger", "aig": "aiger", "v": "verilog"}.get(suffix, suffix)
    for end in range(len(content)):
        with pytest.raises(ts.InputError, match=r"(line|byte) \d+"):
            ts.read_circuit(io.BytesIO(content[:end]), kind)


def test_buses_are_ports_from_their_lowest_bit():
    circuit = read(b"module m(a, y); input [3:1] a; output [0:1] y; assign y = a[3:2] & ~{a[1], a[3]}; endmodule")
    assert circuit.names == ("a[1]", "a[2]", "a[3]")
    assert [(name, f.table) for name, f in circuit.functions.items()] == [("y[1]", "00100010"), ("y[0]", "01010000")]


@pytest.mark.parametrize("writer", [ts.write_blif, ts.write_verilog])
def test_written_circuits_are_read_back(writer):
    circuit = random_circuit(4, 6, 15)
    writer(circuit, stream := io.StringIO())
    assert list(read(stream.getvalue().encode()).functions.items()) == list(circuit.functions.items())


@pytest.mark.parametrize("value", ["(~a ^ 0) ? a : 0", "!(a ~^ 1)", "~1 || a", "a && (~a | 0)", "{~a & 1}", "{0}"])
def test_a_constant_without_a_size_is_refused_where_its_32_bits_would_show(value):
    with pytest.raises(ts.InputError, match=r"line 2: the constant '[01]' .* give it a size"):
        read(f"module m(input a, output y);\nassign y = {value}; endmodule".encode())


@pytest.mark.parametrize("value", ["~a ^ 0", "a ? 0 : 1", "1 ? ~a : a", "!0 & ~a", "1 && !a", "(~a ^ 1'b0) ? 1 : 0"])
def test_a_constant_without_a_size_is_read_where_they_would_not(value):
    assert read(f"module m(input a, output y); assign y = {value}; endmodule".encode()).functions["y"].table == "10"


def test_an_escaped_name_is_no_bit_of_a_bus():
    body = rb"wire [0:0] w = \a[0] ; wire \w[0] = ~w[0]; assign y = \w[0] ; endmodule"
    circuit = read(rb"module m(input \a[0] , output y); " + body)
    assert (circuit.names, circuit.functions["y"].table) == (("a[0]",), "10")


def test_aiger_with_some_names_and_with_data_in_its_comment():
    assert read(b"aig 2 2 0 1 0\n2\ni0 x2\ncn\0\0\0\2m\0\n").names == ("x2", "x2_")
    with pytest.raises(ts.LimitExceeded, match="line 1"):
        read(b"aig 9999999999 9999999999 0 1 0\n2\n")


def test_a_comment_does_not_tell_the_format():
    assert read(b"# module m\n# .model m\nINPUT(a)\nOUTPUT(a)").names == ("a",)


def test_blif_keeps_an_input_that_is_an_output():
    ts.write_blif(read(b"INPUT(a)\nOUTPUT(a)"), stream := io.StringIO())
    assert stream.getvalue() == ".model top\n.inputs a\n.outputs a\n.end\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"INPUT(a)\nOUTPUT(q)\nq = DFF(a)", "line 3: 'q' is a latch"),
        (b"INPUT(a)\nOUTPUT(y)\ny = AND(a, t)\nt = NOT(y)", "line [34]: .* cycle"),
        (b"INPUT(a)\nOUTPUT(y)\ny = AND(a, t)", "line 3: nothing drives 't'"),
        (b"INPUT(a)\nOUTPUT(a)\na = NOT(a)", "line 3: 'a' is driven here and on line 1"),
        (b"INPUT(a)\nOUTPUT(y)\ny = NOT(a, a)", "line 3: there is no gate"),
        (b".inputs a\n.outputs q\n.latch a q 0\n.end", "line 3: .* latch"),
        (b".inputs a\n.outputs y\n.subckt m x=a y=y\n.end", "line 3: .* flatten"),
        (b".inputs a\n.outputs y\n.names a y\n1 1\n0 0\n.end", "line 5: .* all end in 1"),
        (b".inputs a\n.outputs y\n.names a y\n11 1\n.end", "line 4: expected a row of 1"),
        (b"aag 1 0 1 1 0\n2 3\n2\n", "line 1: .* latch"),
        (b"aag 2 1 0 1 1\n2\n4\n4 4 2\n", "line 4: .* cycle"),
        (b"aag 3 1 0 1 1\n2\n4\n4 6 2\n", "line 4: nothing drives 'literal 6'"),
        (b"aig 2 1 0 1 1\n4\n\7\1", "byte 18: the AND 4"),
        (b"module m(a, y); input a; output y;\nalways @(a) y = a; endmodule", "line 2: .* latch"),
        (b"module m(a, y); input a; output y;\nother u(a, y); endmodule", "line 2: .* flatten"),
        (b"module m(a, y); input [1:0] a; output y;\nassign y = a; endmodule", "line 2: a value of width 2"),
        (b"module m(a, y); input a; output y;\nassign y = 1'bx; endmodule", "line 2: expected a name or a number"),
        (b"module m(a, y); input a; output y;\nassign y = a + a >= a; endmodule", "line 2: .* overflow"),
        (b"module m(y); output y;\nassign y = 2147483647 + 1 >= 1; endmodule", "line 2: .* overflow"),
        (b"module m(a, y); input a; output y;\nassign y = (2'd1 >= a) + a; endmodule", "line 2: expected"),
        (b"module m(a, y); input a; output y;\nassign y = 2'd1 * ~a >= a; endmodule", "line 2: expected"),
        (b"module m(a, y); input a; output y;\nassign y = 2 * +a >= 2; endmodule", "line 2: expected a name"),
        (b"module m(y); output y;\nassign y = 1'h0x1; endmodule", "line 2: expected a name or a number"),
        (b"INPUT(a)\nOUTPUT(a)\nOUTPUT(y) \\", "line 3: nothing drives 'y'"),
        (b".inputs a\n.outputs y\n.names a y\n1 1\n.model n\n.inputs b\n.end", "line 5: .* inside another"),
        (b"INPUT(a)\nOUTPUT(y)\ny = AND 0x1 (a, a)", "line 3: expected"),
        (b"digraph top {}", "DOT format, which is only written"),
        (b"INPUT(a)\nOUTPUT(y)\ny = vdd(a)", "line 3: there is no gate"),
        (b"aag 1 1 0 1 0\n2\n2\ni0 a\ni0 b\n", "line 5: .* already named 'a'"),
        (b"aig 1 1 0 1 0\n2\no0 car", "byte 22: .* cut off"),
        (b"module m(a, y); input [1:0] a;\nwire [0:1] a; endmodule", "line 2: .* two different ranges"),
        (b"module m(a, y); input [1:0] a; output [1:0] y;\nassign y = a[0:1]; endmodule", "line 2: .* this order"),
        (b"module m(y); output [1:0] y;\nassign y = ~!1'b1; endmodule", "line 2: a value of width 1"),
        (b"module m(a, y); input a;\nassign y = a; endmodule", "'y' must be both"),
    ],
)
def test_errors_name_the_place(content, message):
    with pytest.raises(ts.InputError, match=message):
        read(content)
