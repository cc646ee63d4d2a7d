"""Writing Verilog. Each gate compares two sums of unsigned integers, in a width that neither can overflow."""

from __future__ import annotations

import re

from thelma_sym.circuits.mapping import Design
from thelma_sym.formats.circuit_layout import Gate, Layout, design_name, wrapped
from thelma_sym.formats.outputs import legal_names, renamings
from thelma_sym.formats.text import File, write

# An escaped identifier holds any visible ASCII, but a preprocessor would see macros, strings and comments in it.
_BARRED = r'[^!-~]|[`"\\]|(?<=/)[/*]'
_JOINT = "\n    "
_PART = 256  # hex digits in one literal: tools limit the length of a token
_DECIMAL_BITS = 128  # a longer constant is written in hex, which tools read exactly at any length
_CHAIN = 64  # operands in a row without brackets
# The reserved words of Verilog and SystemVerilog, and those that Icarus Verilog adds.
_KEYWORDS = """
    accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before begin bind bins
    binsof bit bool break buf bufif0 bufif1 byte case casex casez cell chandle checker class clocking cmos config const
    constraint context continue cover covergroup coverpoint cross deassign default defparam design disable dist do edge
    else end endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface endmodule
    endpackage endprimitive endprogram endproperty endsequence endspecify endtable endtask enum event eventually expect
    export extends extern final first_match for force foreach forever fork forkjoin function generate genvar global
    highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include initial inout input
    inside instance int integer interconnect interface intersect join join_any join_none large let liblist library local
    localparam logic longint macromodule matches medium modport module nand negedge nettype new nexttime nmos nor
    noshowcancelled not notif0 notif1 null or output package packed parameter pmos posedge primitive priority program
    property protected pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase
    randsequence rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran rtranif0
    rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared sequence shortint shortreal showcancelled
    signed small soft solve specify specparam static string strong strong0 strong1 struct super supply0 supply1
    sync_accept_on sync_reject_on table tagged task this throughout time timeprecision timeunit tran tranif0 tranif1 tri
    tri0 tri1 triand trior trireg type typedef union unique unique0 unsigned until until_with untyped use uwire var
    vectored virtual void wait wait_order wand weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor
"""
_RESERVED = frozenset(_KEYWORDS.split())


def write_verilog(design: Design, file: File, name: str = "top") -> None:
    """Write a circuit, or an element, a network or a dict of them by output name, as one Verilog module.

    The arithmetic is exact for weights of any sign and size. Rational weights are scaled to integers.

    >>> import sys
    >>> from thelma_sym import ThresholdElement
    >>> write_verilog(ThresholdElement((1, "1/2", "-1/2"), 1, "a b c"), sys.stdout)
    module top (a, b, c, y1);
      input a, b, c;
      output y1;
      assign y1 = 2'd2 * a + b >= 2'd2 + c;
    endmodule
    """
    layout = Layout(design)
    legal = legal_names(layout.names, _BARRED)
    names, ports = list(map(_identifier, legal)), range(layout.outputs.stop)

    def listed(signals: range) -> str:
        return wrapped((names[signal] + "," for signal in signals), _JOINT)[:-1]

    lines = renamings(layout.names[: len(ports)], legal, "//")
    lines.append(f"module {_identifier(design_name(name))} ({listed(ports)});")
    for word, signals in (("input", layout.inputs), ("output", layout.outputs), ("wire", layout.hidden)):
        lines += [f"  {word} {listed(signals)};"] if signals else []
    lines += [f"  assign {names[gate.signal]} = {wrapped(_words(gate, names), _JOINT)};" for gate in layout.gates]
    write(file, "\n".join([*lines, "endmodule\n"]))


def _identifier(name: str) -> str:
    return name if re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) and name not in _RESERVED else f"\\{name} "


def _words(gate: Gate, names: list[str]) -> list[str]:
    """The right side of the assignment for a gate."""
    if gate.constant is not None:
        return [f"1'b{gate.constant}"]
    if gate.kind != "threshold":
        literals = ["~" * (weight < 0) + names[signal] for weight, signal in gate.terms]
        return _chain("|" if gate.kind == "or" else "&", literals)
    # Negative numbers cross to the other side. Verilog widens every operand of a comparison to the widest of them.
    terms = [(-gate.threshold, ""), *((weight, names[signal]) for weight, signal in gate.terms)]
    left, right = ([(sign * weight, name) for weight, name in terms if sign * weight > 0] for sign in (1, -1))
    width = max(sum(weight for weight, _ in side) for side in (left, right)).bit_length()
    if not gate.threshold:  # so that each side has an operand, and one has the full width
        (right if left else left).insert(0, (0, ""))

    def term(weight: int, name: str) -> str:
        if not name:
            return _literal(weight, width)
        return name if weight == 1 else f"{_literal(weight, width)} * {name}"

    return [*_chain("+", [term(*pair) for pair in left]), ">=", *_chain("+", [term(*pair) for pair in right])]


def _chain(operator: str, operands: list[str]) -> list[str]:
    """The words of a sum. A long one is bracketed as a tree, since tools recurse on its depth."""
    if len(operands) <= _CHAIN:
        return [operands[0], *(f"{operator} {operand}" for operand in operands[1:])]
    left, right = _chain(operator, operands[: len(operands) // 2]), _chain(operator, operands[len(operands) // 2 :])
    return ["(", *left, f") {operator} (", *right, ")"]


def _literal(value: int, width: int) -> str:
    if value.bit_length() <= _DECIMAL_BITS:
        return f"{width}'d{value}"
    digits = f"{value:x}"
    head = (len(digits) - 1) % _PART + 1
    parts = [f"{width - 4 * (len(digits) - head)}'h{digits[:head]}"]
    parts += [f"{4 * _PART}'h{digits[start : start + _PART]}" for start in range(head, len(digits), _PART)]
    return parts[0] if len(parts) == 1 else "{" + f",{_JOINT}".join(parts) + "}"
