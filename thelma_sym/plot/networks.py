"""Networks and circuits: a rail for each input, and a box for each element, with a weight at each of its ports."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyBboxPatch

from thelma_sym._backend.numbers import Exact, written
from thelma_sym.circuits import Circuit, Wire
from thelma_sym.core import Network, ThresholdElement
from thelma_sym.core.display import shortened
from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.plot import canvas
from thelma_sym.plot.canvas import FALSE, GREY, INK, TRUE, name_text, number_text, write
from thelma_sym.synthesis import Synthesis

# What one page can show legibly.
MAX_RAILS = 12
MAX_GATES = 8
MAX_PORTS = 48
MAX_CIRCUIT_GATES = 16
# Lengths are in units of the distance between two ports.
_LETTER = 0.44
_FONT = 0.68
_RAIL = 1.2


def network(network: Network | ThresholdElement | Synthesis | Circuit, *, ax: Axes | None = None) -> Axes:
    """Draw a network, a circuit, a synthesis or an element. A box fires when its live weights reach its threshold.

    A weight of 0 has no wire. A large network is drawn without its middle inputs and elements, and of a large circuit
    the first gates are drawn.

    >>> xor = Network([ThresholdElement((1, 1), 1), ThresholdElement((-1, -1), -1)], "and")
    >>> [text.get_text() for text in network(xor).texts]
    ['x₁', 'x₂', '1', '1', '≥ 1', '−1', '−1', '≥ −1', 'h₁', 'h₂', 'AND', 'f']
    """
    unit = network.network if isinstance(network, Synthesis) else native(network)
    if isinstance(unit, Circuit):
        return _circuit(unit, ax)
    if not isinstance(unit, Network | ThresholdElement):
        raise InputError(f"network must be a Network, as from synthesize, a Circuit or an element, not {brief(unit)}")
    elements = unit.elements if isinstance(unit, Network) else (unit,)
    inputs = shortened(range(unit.arity), -1, MAX_RAILS * (2 if len(elements) == 1 else 1))
    chosen = shortened(range(len(elements)), -1, min(MAX_GATES, MAX_PORTS // max(1, len(inputs)) + 1))
    drawing = _Drawing([name_text(unit.names[i], 20) if i >= 0 else "⋯" for i in inputs])
    gates = [_gate(elements[k], inputs) if k >= 0 else None for k in chosen]
    widths = _widths([gate for gate in gates if gate])
    outlets = [drawing.hidden(gate, widths) for gate in gates]
    if isinstance(unit, Network):
        drawing.output(unit.output, chosen, outlets, sum(widths))
    else:
        drawing.lead(drawing.left + sum(widths), outlets[0])
    ax = drawing.draw(ax)
    if -1 in (*inputs, *chosen):
        counts = f"{len(elements):,} hidden elements on " * isinstance(unit, Network) + f"{unit.arity:,} inputs"
        canvas.entitle(ax, f"Part of {counts}")
    return ax


def _circuit(circuit: Circuit, ax: Axes | None) -> Axes:
    """The gates one under another. A gate that feeds later ones has a rail of its own, which starts below it."""
    shown = dict(islice(circuit.gates.items(), MAX_CIRCUIT_GATES))
    used = {name for element in shown.values() for name in element.names}
    inputs = shortened([name for name in circuit.names if name in used], "⋯", 3 * MAX_RAILS)
    rails = inputs + [name for name in shown if name in used]
    drawing, gates = _Drawing([name_text(name, 20) for name in inputs], len(rails)), []
    for element in shown.values():
        *weights, threshold = element.numbers
        ports: dict[int, Exact | None] = {rails.index(x): w for x, w in zip(element.names, weights) if x in rails}
        if len(ports) < element.arity:
            ports[rails.index("⋯")] = None
        gates.append(([port for port in sorted(ports.items()) if port[1] != 0], f"≥ {_text(threshold)}"))
    widths = _widths(gates)
    right = drawing.left + sum(widths)
    for name, gate in zip(shown, gates):
        y = drawing.hidden(gate, widths)
        if name in used:
            x, below = _RAIL * rails.index(name), drawing.bottom - 0.4
            drawing.wires.append(([(right, y), (right + 0.5, y), (right + 0.5, below), (x, below)], GREY))
            drawing.starts[rails.index(name)], drawing.bottom = below, below + 0.1
        if labels := [_output_text(label, wire) for label, wire in circuit.outputs.items() if wire.signal == name]:
            drawing.lead(right, y, ", ".join(shortened(labels, "⋯", 4)))
        drawing.right = max(drawing.right, right + 1)
    wires = [f"{label} = {wire}" for label, wire in circuit.outputs.items() if wire.signal not in circuit.gates]
    for text in shortened(wires, "⋮", MAX_GATES):
        drawing.bottom -= 1.2
        drawing.lead(drawing.left, drawing.bottom + 0.4, name_text(text, 40))
    ax = drawing.draw(ax)
    if len(shown) < len(circuit.gates):
        canvas.entitle(ax, f"The first {len(shown)} of {len(circuit.gates):,} gates")
    return ax


def _output_text(label: str, wire: Wire) -> str:
    return "¬" * wire.is_negated + name_text(label, 20)


#: For each port its rail and its weight, which is None for the inputs left out; and the text for the threshold.
Gate = tuple[list[tuple[int, Exact | None]], str]


def _gate(element: ThresholdElement, inputs: Sequence[int]) -> Gate:
    """An element on the rails of these inputs, where -1 stands for all those that are left out."""
    *weights, threshold = element.numbers
    has_more = sum(map(bool, weights)) > sum(bool(weights[i]) for i in inputs if i >= 0)
    wired = [(rail, i) for rail, i in enumerate(inputs) if (weights[i] if i >= 0 else has_more)]
    ports = [(rail, weights[i] if i >= 0 else None) for rail, i in wired]
    return ports, f"≥ {_text(threshold)}"


def _widths(gates: Sequence[Gate]) -> tuple[float, float]:
    """The widths of the two halves of a box that would hold any of these gates."""
    digits = max((len(_text(weight)) for ports, _ in gates for _, weight in ports if weight), default=1)
    return 0.7 + _LETTER * digits, 0.8 + _LETTER * max((len(text) for _, text in gates), default=1)


class _Drawing:
    """The parts of a drawing, collected first because its size decides that of the figure and of the letters."""

    def __init__(self, names: Sequence[str], rails: int = 0) -> None:
        rails = rails or len(names)
        self.names, self.left = names, _RAIL * rails + 0.4
        self.right, self.bottom = self.left, 0.0
        self.starts, self.ends = [0.1] * rails, [0.0] * rails
        self.wires: list[tuple[list[tuple[float, float]], str]] = []
        self.dots: list[tuple[float, float, str]] = []
        self.boxes: list[tuple[float, float, float, float]] = []
        self.texts: list[tuple[float, float, str, dict[str, Any]]] = []

    def hidden(self, gate: Gate | None, widths: tuple[float, float]) -> float:
        """Add a gate under the others, or dots in place of some. Returns the height of its outlet."""
        top = self.bottom - 0.6
        if gate is None:
            self.bottom = top - 1
            self.texts.append((self.left + sum(widths) / 2, top - 0.5, "⋮", {}))
            return top - 0.5
        height = max(len(gate[0]), 1) + 0.3
        self.bottom = top - height
        levels = [top - 0.65 - i for i in range(len(gate[0]))]
        for (rail, weight), y in zip(gate[0], levels):
            self.wires.append(([(_RAIL * rail, y), (self.left, y)], _color(weight)))
            self.dots.append((_RAIL * rail, y, _color(weight)))
            self.ends[rail] = y
        self._box(self.left, top, height, gate, levels, widths)
        return top - height / 2

    def output(
        self, output: str | ThresholdElement, chosen: Sequence[int], outlets: Sequence[float], width: float
    ) -> None:
        """Add the output gate, with a wire from each hidden element."""
        is_weighted, start = isinstance(output, ThresholdElement), self.left + width
        weights = [] if isinstance(output, str) else [output.numbers[k] if k >= 0 else None for k in chosen]
        text = output.upper() if isinstance(output, str) else f"≥ {_text(output.numbers[-1])}"
        gate = list(enumerate(weights)), text
        widths = _widths([gate])[0] * is_weighted, _widths([gate])[1]
        middle = (outlets[0] + outlets[-1]) / 2 if outlets else -1.2
        height = max(len(chosen), 1) + 0.3
        levels = [middle + (len(chosen) - 1) / 2 - i for i in range(len(chosen))]
        left = start + 2.6 + 0.45 * len(chosen)
        for i, (k, y, level) in enumerate(zip(chosen, outlets, levels)):
            if k >= 0:
                # The outer wires turn last, so that none crosses another.
                turn = left - 0.45 * (1 + (i if y > level else len(chosen) - 1 - i))
                path = [(start, y), (turn, y), (turn, level), (left, level)]
                self.wires.append((path, _color(weights[i]) if is_weighted else INK))
                self.texts.append((start + 0.35, y + 0.5, name_text(f"h{k + 1}"), {"ha": "left"}))
        self._box(left, middle + height / 2, height, gate, levels, widths)
        self.bottom = min(self.bottom, middle - height / 2)
        self.lead(left + sum(widths), middle)

    def lead(self, x: float, y: float, label: str = "f") -> None:
        """Add the wire of an output."""
        self.wires.append(([(x, y), (x + 1.2, y)], INK))
        self.texts.append((x + 1.5, y, label, {"style": "italic", "ha": "left"}))
        self.right = max(self.right, x + 1.8 + _LETTER * len(label))

    def _box(
        self, left: float, top: float, height: float, gate: Gate, levels: Sequence[float], widths: tuple[float, float]
    ) -> None:
        self.boxes.append((left, top - height, sum(widths), height))
        if widths[0]:
            self.wires.append(([(left + widths[0], top), (left + widths[0], top - height)], GREY))
        for (_, weight), y in zip(gate[0], levels):
            text = "⋮" if weight is None else _text(weight)
            self.texts.append((left + widths[0] - 0.3, y - 0.05, text, {"ha": "right", "color": _color(weight)}))
        self.texts.append((left + widths[0] + widths[1] / 2, top - height / 2 - 0.05, gate[1], {}))

    def draw(self, ax: Axes | None) -> Axes:
        """Put the parts on the Axes."""
        longest = max(map(len, self.names), default=0)
        is_upright = longest <= 2 or all(len(name) <= 3 and not name[1:].isascii() for name in self.names)
        top = 1.4 if is_upright else 0.8 + 1.15 * _LETTER * longest
        width, height = self.right + 0.8, top - self.bottom + 0.3
        ax = canvas.axes_for(ax, max(3.2, 0.23 * width + 0.1), 0.23 * height + 0.4)
        size = min(12, _FONT * canvas.points_per_unit(ax, width, height))
        rails = [[(_RAIL * i, y) for y in span] for i, span in enumerate(zip(self.starts, self.ends))]
        ax.add_collection(LineCollection(rails, colors=GREY, linewidths=size / 10))
        paths, colors = zip(*self.wires)
        ax.add_collection(LineCollection(paths, colors=colors, linewidths=size / 9, zorder=2))
        if self.dots:
            x, y, colors = zip(*self.dots)
            ax.scatter(x, y, s=(size / 2.2) ** 2, c=colors, lw=0, zorder=3)
        for left, low, across, up in self.boxes:
            style = "round,pad=0,rounding_size=0.25"
            ax.add_patch(FancyBboxPatch((left, low), across, up, style, fc="#f4f6f9", ec=INK, lw=size / 9))
        for i, name in enumerate(self.names):
            write(ax, (_RAIL * i, 0.35), name, size, va="bottom", rotation=0 if is_upright else 90)
        for across, up, text, options in self.texts:
            write(ax, (across, up), text, size, **options)
        ax.set(xlim=(-0.8, self.right), ylim=(self.bottom - 0.3, top), aspect="equal")
        ax.set_axis_off()
        return ax


def _text(number: Exact) -> str:
    return number_text(number) if isinstance(number, int | Fraction) else written(number).replace("-", "−")


def _color(weight: Exact | None) -> str:
    return GREY if not weight else TRUE if weight > 0 else FALSE
