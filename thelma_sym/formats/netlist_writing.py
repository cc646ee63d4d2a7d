"""Writing circuits as Verilog, BLIF and Graphviz DOT, and elements as the OPB of the pseudo-Boolean competitions.

A :class:`Layout` numbers the signals and gives every output a gate, which each format then spells in its own way.
Verilog compares two sums of unsigned integers, in a width that neither can overflow. BLIF lists the prime implicants,
after a wide gate has been broken up by full adders.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import count
from math import gcd
from textwrap import TextWrapper
from typing import NamedTuple

from thelma_sym._backend.files import File, write
from thelma_sym._backend.numbers import written
from thelma_sym._backend.weighted import minimal_true_sets
from thelma_sym.circuits.circuit import Circuit
from thelma_sym.circuits.conversion import Design, as_circuit, outputs_of
from thelma_sym.circuits.gates import Gate, narrowed
from thelma_sym.core import Network, ThresholdElement
from thelma_sym.core.display import one_line
from thelma_sym.core.names import default_names
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.outputs import legal_names, renamings

_WRAPPER = TextWrapper(100, break_long_words=False, break_on_hyphens=False)
_LONGEST_LABEL = 200  # Graphviz cannot lay out much wider ones
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_BARRED_IN_BLIF = r"[\s\x00-\x1f\x7f#\\]|^\."
# An escaped identifier holds any visible ASCII, but a preprocessor would see macros, strings and comments in it.
_BARRED_IN_VERILOG = r'[^!-~]|[`"\\]|(?<=/)[/*]'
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


class _Node(NamedTuple):
    """A threshold element on numbered signals, with coprime integer weights of which none is zero."""

    signal: int
    terms: tuple[tuple[int, int], ...]  # (weight, signal)
    threshold: int
    element: ThresholdElement  # as it was given
    kind: str  # "threshold"; "or" or "and" for that gate of a network; "=", "not", "0" or "1" for a bare output


class Layout:
    """Gates in an order in which they can be evaluated. The signals are the inputs, the outputs, then hidden ones."""

    def __init__(self, design: Design) -> None:
        #: The element or the network of each output, unless the design is a circuit already.
        self.units = {} if isinstance(design, Circuit) else outputs_of(design)
        for part in self.units.values():
            if not isinstance(part, ThresholdElement | Network):
                raise InputError(
                    f"a circuit is made of threshold elements and networks, not {brief(part)}; "
                    "realize, synthesize or map_circuit gives one for a function"
                )
        circuit = as_circuit(self.units or design)
        self.names = [*circuit.names, *circuit.outputs]
        self.inputs, self.outputs = range(circuit.arity), range(circuit.arity, len(self.names))
        self.signals: dict[str | None, int] = dict(zip(circuit.names, self.inputs))
        wires = []
        for signal, (source, is_negated) in zip(self.outputs, circuit.outputs.values()):
            if source is None:
                wires.append((signal, ThresholdElement((), 1 - is_negated), str(int(is_negated))))
            elif is_negated or self.signals.setdefault(source, signal) != signal:
                buffer = ThresholdElement({source: 1}, 1)
                wires.append((signal, ~buffer, "not") if is_negated else (signal, buffer, "="))
        self.gates = []
        for name, element in circuit.gates.items():
            if self.signals.setdefault(name, len(self.names)) == len(self.names):
                self.names.append(name)
            self.gates.append(self._node(self.signals[name], element, circuit.connectives.get(name, "threshold")))
        self.gates += [self._node(*wire) for wire in wires]
        self.hidden = range(self.outputs.stop, len(self.names))

    def _node(self, signal: int, element: ThresholdElement, kind: str) -> _Node:
        weights, threshold = element.integers
        divisor = gcd(*weights) or 1
        terms = tuple((weight // divisor, self.signals[name]) for weight, name in zip(weights, element.names) if weight)
        return _Node(signal, terms, -(-threshold // divisor), element, kind)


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
    legal = legal_names(layout.names, _BARRED_IN_VERILOG)
    names, port_count = list(map(_identifier, legal)), layout.outputs.stop
    statements = [f"module {_identifier(_design_name(name))} ({', '.join(names[:port_count])});"]
    for word, signals in (("input", layout.inputs), ("output", layout.outputs), ("wire", layout.hidden)):
        statements += [f"  {word} {', '.join(names[signal] for signal in signals)};"] if signals else []
    statements += [f"  assign {names[gate.signal]} = {_expression(gate, names)};" for gate in layout.gates]
    lines = renamings(layout.names[:port_count], legal, "//")
    lines += ["\n    ".join(_WRAPPER.wrap(statement)) for statement in statements]
    write(file, "\n".join([*lines, "endmodule\n"]))


def _identifier(name: str) -> str:
    return name if re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) and name not in _RESERVED else f"\\{name} "


def _expression(gate: _Node, names: list[str]) -> str:
    """The right side of the assignment for a gate."""
    weights = [weight for weight, _ in gate.terms]
    if not sum(w for w in weights if w < 0) < gate.threshold <= sum(w for w in weights if w > 0):
        return "1'b1" if gate.threshold <= 0 else "1'b0"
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

    return " >= ".join(_chain("+", [term(*pair) for pair in side]) for side in (left, right))


def _chain(operator: str, operands: list[str]) -> str:
    """A sum. A long one is bracketed as a tree, since tools recurse on its depth."""
    if len(operands) > _CHAIN:
        middle = len(operands) // 2
        operands = [f"( {_chain(operator, half)} )" for half in (operands[:middle], operands[middle:])]
    return f" {operator} ".join(operands)


def _literal(value: int, width: int) -> str:
    if value.bit_length() <= _DECIMAL_BITS:
        return f"{width}'d{value}"
    digits = f"{value:x}"
    head = (len(digits) - 1) % _PART + 1
    parts = [f"{width - 4 * (len(digits) - head)}'h{digits[:head]}"]
    parts += [f"{4 * _PART}'h{digits[start : start + _PART]}" for start in range(head, len(digits), _PART)]
    return parts[0] if len(parts) == 1 else "{" + ", ".join(parts) + "}"


def write_blif(design: Design, file: File, name: str = "top") -> None:
    """Write a circuit, or an element, a network or a dict of them by output name, as one BLIF model.

    Its size grows in proportion to the number of binary digits in the weights.

    >>> import sys
    >>> from thelma_sym import ThresholdElement
    >>> write_blif(ThresholdElement((2, 1, -1), 2, "a b c"), sys.stdout)
    .model top
    .inputs a b c
    .outputs y1
    .names a b c y1
    11- 1
    1-0 1
    .end
    """
    layout = Layout(design)
    names, gates = legal_names(layout.names, _BARRED_IN_BLIF), []
    for gate in layout.gates:
        source = layout.signals.get(layout.names[gate.signal], -1)
        if gate.kind == "=" and source in layout.inputs and gate.terms == ((1, source),):
            names[gate.signal] = names[source]  # in BLIF an input may be listed as an output too
        else:
            gates.append(gate)
    lines = [*renamings(layout.names[: layout.outputs.stop], names, "#"), f".model {_design_name(name)}"]
    for word, signals in ((".inputs", layout.inputs), (".outputs", layout.outputs)):
        statement = " ".join([word, *(names[signal] for signal in signals)])
        lines += [" \\\n  ".join(_WRAPPER.wrap(statement))] if signals else []
    taken = set(names)
    fresh_names = (f"n{number}" for number in count(1) if f"n{number}" not in taken)

    def add(gate: Gate, label: str | None = None) -> int:
        """Write a narrow gate, and return its literal. The literals of a signal are twice its number, and the next."""
        names.append(label or next(fresh_names))
        lines.append(" ".join([".names", *(names[literal >> 1] for literal in gate.literals), names[-1]]))
        lines.extend(_primes(gate.weights, gate.threshold, "".join("10"[literal & 1] for literal in gate.literals)))
        return 2 * (len(names) - 1)

    for gate in gates:
        weights, literals = [weight for weight, _ in gate.terms], [2 * signal for _, signal in gate.terms]
        add(narrowed(weights, gate.threshold, literals, add), names[gate.signal])
    write(file, "\n".join([*lines, ".end\n"]))


@lru_cache(maxsize=1024)
def _primes(weights: tuple[int, ...], threshold: int, on: str) -> list[str]:
    """The rows of a gate of positive weights, given the digit at which each of its literals is on."""
    primes = sorted(minimal_true_sets(weights, threshold), key=sorted)
    return [("".join(digit if i in prime else "-" for i, digit in enumerate(on)) + " 1").strip() for prime in primes]


def write_dot(design: Design, file: File, name: str = "top") -> None:
    """Write a circuit, or an element, a network or a dict of them by output name, as a Graphviz drawing.

    An element shows its threshold and an edge its weight. The edge of a negative weight is dashed.

    >>> import sys
    >>> from thelma_sym import ThresholdElement
    >>> write_dot(ThresholdElement((2, "-1/2"), 2, "a b"), sys.stdout)
    digraph "top" {
      rankdir=LR;
      s0 [shape=plaintext, label="a"];
      s1 [shape=plaintext, label="b"];
      s2 [shape=ellipse, label="&ge; 2"];
      s0 -> s2 [label="2"];
      s1 -> s2 [label="-1/2", style=dashed];
      out2 [shape=plaintext, label="y1"];
      s2 -> out2;
    }
    """
    layout = Layout(design)
    lines = [f's{signal} [shape=plaintext, label="{_label(layout.names[signal])}"]' for signal in layout.inputs]
    for gate in layout.gates:
        if gate.kind != "threshold":
            lines.append(f's{gate.signal} [shape=box, label="{gate.kind.upper()}"]')
            lines += [f"s{source} -> s{gate.signal}" for _, source in gate.terms]
            continue
        *weights, threshold = gate.element.numbers
        lines.append(f's{gate.signal} [shape=ellipse, label="&ge; {_label(written(threshold))}"]')
        lines += [
            f's{source} -> s{gate.signal} [label="{_label(written(weight))}"{", style=dashed" * bool(weight < 0)}]'
            for weight, source in zip(weights, map(layout.signals.get, gate.element.names))
            if weight
        ]
    for signal in layout.outputs:
        lines += f'out{signal} [shape=plaintext, label="{_label(layout.names[signal])}"]', f"s{signal} -> out{signal}"
    body = "".join(f"  {line};\n" for line in ("rankdir=LR", *lines))
    write(file, f'digraph "{_design_name(name)}" {{\n{body}}}\n')


def _label(text: str) -> str:
    text = text if len(text) <= _LONGEST_LABEL else f"{text[:40]}...{text[-40:]}"
    return one_line(text).translate(_DOT_ESCAPES)


def write_opb(elements: Design, file: File) -> None:
    """Write an element, a dict of elements or a network under AND as OPB constraints, which hold where all fire."""
    if isinstance(elements, Circuit):
        raise InputError("OPB holds constraints on the inputs alone, and no circuit; write BLIF or Verilog")
    layout = Layout(elements)
    for label, unit in layout.units.items():
        if isinstance(unit, Network) and unit.output != "and" and (unit.output != "or" or len(unit.elements) != 1):
            raise InputError(
                f"OPB constraints must all hold, so the network of {brief(label)} needs an AND on top; "
                'synthesize it with output="and", or --gate and'
            )
    gates = [gate for gate in layout.gates if gate.kind == "threshold"]
    names = default_names(len(layout.inputs) or 1)  # a constraint needs a term, if only one of weight 0
    # intsize is the number of bits that the sum of the absolute values in any one constraint needs.
    largest = max((abs(gate.threshold) + sum(abs(weight) for weight, _ in gate.terms) for gate in gates), default=0)
    lines = [f"* #variable= {len(names)} #constraint= {len(gates)} #equal= 0 intsize= {largest.bit_length() or 1}"]
    lines += renamings(layout.names[: len(layout.inputs)], names, "*")
    for gate in gates:
        terms = [f"{'+' * (weight >= 0)}{written(weight)} {names[i]}" for weight, i in gate.terms or [(0, 0)]]
        lines.append(f"{' '.join(terms)} >= {written(gate.threshold)} ;")
    write(file, "\n".join(lines) + "\n")


def _design_name(name: str) -> str:
    """The name of a module or a model, in letters, digits and underscores."""
    if not isinstance(name, str) or not name:
        raise InputError(f"name must be a string that is not empty, not {brief(name)}")
    return re.sub(r"\W", "_", name[:1000], flags=re.ASCII)
