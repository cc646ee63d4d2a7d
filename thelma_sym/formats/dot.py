"""Writing Graphviz DOT."""

from __future__ import annotations

from thelma_sym._backend.numbers import written
from thelma_sym.circuits.mapping import Design
from thelma_sym.core.display import one_line
from thelma_sym.formats.circuit_layout import Gate, Layout, design_name
from thelma_sym.formats.text import File, write

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_LONGEST = 200  # characters in a label: Graphviz cannot lay out much wider ones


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
            lines.append(f's{gate.signal} [shape=box, label="{_box_label(gate)}"]')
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
    write(file, f'digraph "{design_name(name)}" {{\n{body}}}\n')


def _box_label(gate: Gate) -> str:
    if gate.kind != "wire":
        return gate.kind.upper()
    if not gate.terms:
        return str(gate.constant)
    weight, _ = gate.terms[0]
    return "NOT" if weight < 0 else "="


def _label(text: str) -> str:
    text = text if len(text) <= _LONGEST else f"{text[:40]}...{text[-40:]}"
    return one_line(text).translate(_ESCAPES)
