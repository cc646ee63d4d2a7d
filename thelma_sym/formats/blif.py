"""Writing the Berkeley Logic Interchange Format.

A gate of few inputs is the list of its prime implicants. A wider one becomes full adders and a comparison.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import count

from thelma_sym._backend.formula import Formula, variable
from thelma_sym._backend.weighted import minimal_true_sets
from thelma_sym.circuits.adders import narrow_gate
from thelma_sym.circuits.mapping import Design
from thelma_sym.formats.circuit_layout import Layout, design_name, wrapped
from thelma_sym.formats.outputs import legal_names, renamings
from thelma_sym.formats.text import File, write

_BARRED = r"[\s\x00-\x1f\x7f#\\]|^\."
_ODD_POINTS = {2: ("10", "01"), 3: ("100", "010", "001", "111")}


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
    names, gates = legal_names(layout.names, _BARRED), []
    for gate in layout.gates:
        source = layout.signals.get(layout.names[gate.signal], -1)
        if gate.kind == "wire" and source in layout.inputs and gate.terms == ((1, source),):
            names[gate.signal] = names[source]  # in BLIF an input may be listed as an output too
        else:
            gates.append(gate)
    lines = [*renamings(layout.names[: layout.outputs.stop], names, "#"), f".model {design_name(name)}"]
    for word, signals in ((".inputs", layout.inputs), (".outputs", layout.outputs)):
        lines += [wrapped([word, *(names[signal] for signal in signals)], " \\\n  ")] if signals else []
    taken = set(names)
    fresh_names = (f"n{number}" for number in count(1) if f"n{number}" not in taken)
    for gate in gates:
        weights, sources = [weight for weight, _ in gate.terms], [variable(names[signal]) for _, signal in gate.terms]
        root = narrow_gate(weights, gate.threshold, sources)
        labels: dict[Formula, str] = {}
        for node in root.nodes():
            if node.op in ("var", "not"):
                labels[node] = node.data or labels[node.args[0]]
            else:
                labels[node] = names[gate.signal] if node is root else next(fresh_names)
                lines.append(" ".join([".names", *(labels[arg] for arg in node.args), labels[node]]))
                lines += _rows(node.op, node.data, tuple(arg.op == "not" for arg in node.args))
    write(file, "\n".join([*lines, ".end\n"]))


@lru_cache(maxsize=1024)
def _rows(operation: str, data: tuple[tuple[int, ...], int], are_negated: tuple[bool, ...]) -> list[str]:
    """The rows of a node of :func:`narrow_gate`."""
    if operation == "const":
        return ["1"] if data else []
    if operation == "xor":
        cubes = [dict(enumerate(map(int, point))) for point in _ODD_POINTS[len(are_negated)]]
    else:
        cubes = [dict.fromkeys(members, 1) for members in sorted(minimal_true_sets(*data), key=sorted)]
    signs = list(enumerate(are_negated))
    return [
        "".join(str(cube[i] ^ is_negated) if i in cube else "-" for i, is_negated in signs) + " 1" for cube in cubes
    ]
