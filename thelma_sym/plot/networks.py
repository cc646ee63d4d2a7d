"""Networks and circuits: a rail for each input, and a box for each element, with a weight at each of its ports."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyBboxPatch

from thelma_sym._backend.numbers import Exact
from thelma_sym.circuits import Circuit
from thelma_sym.core import Network, ThresholdElement
from thelma_sym.core.display import shortened
from thelma_sym.core.inputs import native
from thelma_sym.errors import InputError, brief
from thelma_sym.plot import canvas
from thelma_sym.plot.canvas import FALSE, GREY, INK, TRUE, name_text, number_text, write
from thelma_sym.synthesis import Synthesis

#: What one page can show legibly.
MAX_RAILS, MAX_GATES, MAX_PORTS, MAX_CIRCUIT_GATES = 12, 8, 48, 16
#: The width of a letter, the size of the font and the distance between rails. The unit is that between two ports.
_LETTER, _FONT, _RAIL = 0.44, 0.68, 1.2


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
    inputs = shortened(unit.names, None, MAX_RAILS * (2 if len(elements) == 1 else 1))
    chosen = shortened(range(len(elements)), None, min(MAX_GATES, MAX_PORTS // max(1, len(inputs)) + 1))
    drawing = _Drawing(inputs, [], [elements[k] for k in chosen if k is not None])
    outlets = [drawing.gap() if k is None else drawing.gate(elements[k]) for k in chosen]
    if isinstance(unit, Network):
        drawing.output_gate(unit.output, chosen, outlets)
    else:
        drawing.lead(drawing.outlet, outlets[0], "f")
    counts = f"{len(elements):,} hidden elements on " * isinstance(unit, Network) + f"{unit.arity:,} inputs"
    return drawing.draw(ax, f"Part of {counts}" if None in (*inputs, *chosen) else "")


def _circuit(circuit: Circuit, ax: Axes | None) -> Axes:
    """The gates one under another. A gate that feeds later ones has a rail of its own, which starts below it."""
    shown = dict(islice(circuit.gates.items(), MAX_CIRCUIT_GATES))
    used = {name for element in shown.values() for name in element.names}
    inputs = shortened([name for name in circuit.names if name in used], None, 3 * MAX_RAILS)
    drawing = _Drawing(inputs, [name for name in shown if name in used], list(shown.values()))
    drawing.right = drawing.outlet + 1 if shown else drawing.left
    for name, element in shown.items():
        y = drawing.gate(element)
        if name in used:
            drawing.start_rail(name, y)
        if labels := ["¬" * w.is_negated + name_text(x, 20) for x, w in circuit.outputs.items() if w.signal == name]:
            drawing.lead(drawing.outlet, y, ", ".join(shortened(labels, "⋯", 4)))
    wires = [f"{label} = {wire}" for label, wire in circuit.outputs.items() if wire.signal not in circuit.gates]
    for text in shortened(wires, "⋮", MAX_GATES):
        drawing.bottom -= 1.2
        drawing.lead(drawing.left, drawing.bottom + 0.4, name_text(text, 40))
    is_cut = len(shown) < len(circuit.gates)
    return drawing.draw(ax, f"The first {len(shown)} of {len(circuit.gates):,} gates" if is_cut else "")


class _Drawing:
    """The parts of a drawing, collected first because its size decides that of the figure and of the letters.

    There is a rail for each input and for each gate that ``feeds`` others. None stands for all that are left out.
    """

    def __init__(self, inputs: Sequence[str | None], feeds: list[str], elements: Sequence[ThresholdElement]) -> None:
        self.names = ["⋯" if name is None else name_text(name, 20) for name in inputs]
        self.rails = {name: _RAIL * i for i, name in enumerate([*inputs, *feeds])}
        self.starts, self.ends = dict.fromkeys(self.rails, 0.1), dict.fromkeys(self.rails, 0.0)
        weights = [weight for element in elements for weight in self.ports(element).values()]
        self.widths = _widths(weights, list(map(_label, elements)))
        self.left = self.right = _RAIL * len(self.rails) + 0.4
        self.outlet, self.bottom = self.left + sum(self.widths), 0.0
        self.wires: list[tuple[list[tuple[float, float]], str]] = []
        self.dots: list[tuple[float, float, str]] = []
        self.boxes: list[tuple[tuple[float, float], float, float]] = []
        self.texts: list[tuple[tuple[float, float], str, dict[str, Any]]] = []

    def ports(self, element: ThresholdElement) -> dict[str | None, Exact | None]:
        """The weight on each rail that has a wire to the element."""
        weights = {x if x in self.rails else None: w for x, w in zip(element.names, element.numbers) if w}
        return {name: None if name is None else weights[name] for name in self.rails if name in weights}

    def gate(self, element: ThresholdElement) -> float:
        """Add a gate under the others. Returns the height of its outlet."""
        ports = self.ports(element)
        height = max(len(ports), 1) + 0.3
        self.bottom -= 0.6 + height
        middle = self.bottom + height / 2
        for (name, weight), y in zip(ports.items(), _levels(middle, len(ports))):
            self.wires.append(([(self.rails[name], y), (self.left, y)], _color(weight)))
            self.dots.append((self.rails[name], y, _color(weight)))
            self.ends[name] = y
        self.box(self.left, middle, height, self.widths, list(ports.values()), _label(element))
        return middle

    def gap(self) -> float:
        """Add dots in place of some gates. Returns their height."""
        self.bottom -= 1.6
        self.texts.append((((self.left + self.outlet) / 2, self.bottom + 0.5), "⋮", {}))
        return self.bottom + 0.5

    def start_rail(self, name: str, y: float) -> None:
        """Lead the outlet of the last gate back under it to its rail."""
        below, turn = self.bottom - 0.4, self.outlet + 0.5
        self.wires.append(([(self.outlet, y), (turn, y), (turn, below), (self.rails[name], below)], GREY))
        self.starts[name], self.bottom = below, below + 0.1

    def output_gate(self, gate: str | ThresholdElement, chosen: Sequence[int | None], outlets: Sequence[float]) -> None:
        """Add the output gate of a network, with a wire from each hidden element."""
        weights = [] if isinstance(gate, str) else [None if k is None else gate.numbers[k] for k in chosen]
        label, count = gate.upper() if isinstance(gate, str) else _label(gate), len(chosen)
        widths = _widths(weights, [label])
        if isinstance(gate, str):
            widths[0] = 0
        left, height = self.outlet + 2.6 + 0.45 * count, max(count, 1) + 0.3
        middle = (outlets[0] + outlets[-1]) / 2 if outlets else -1.2
        for i, (k, y, level) in enumerate(zip(chosen, outlets, _levels(middle, count))):
            if k is not None:
                turn = left - 0.45 * (i + 1 if y > level else count - i)  # the outer wires turn last, so none cross
                path = [(self.outlet, y), (turn, y), (turn, level), (left, level)]
                self.wires.append((path, _color(weights[i]) if weights else INK))
                self.texts.append(((self.outlet + 0.35, y + 0.5), name_text(f"h{k + 1}"), {"ha": "left"}))
        self.box(left, middle, height, widths, weights, label)
        self.bottom = min(self.bottom, middle - height / 2)
        self.lead(left + sum(widths), middle, "f")

    def lead(self, x: float, y: float, label: str) -> None:
        """Add the wire of an output."""
        self.wires.append(([(x, y), (x + 1.2, y)], INK))
        self.texts.append(((x + 1.5, y), label, {"style": "italic", "ha": "left"}))
        self.right = max(self.right, x + 1.8 + _LETTER * len(label))

    def box(self, x: float, y: float, height: float, widths: list[float], weights: list, label: str) -> None:
        """Add a box with the middle of its left side at (x, y)."""
        self.boxes.append(((x, y - height / 2), sum(widths), height))
        line = x + widths[0]
        if widths[0]:
            self.wires.append(([(line, y + height / 2), (line, y - height / 2)], GREY))
        for weight, level in zip(weights, _levels(y, len(weights))):
            text = "⋮" if weight is None else number_text(weight)
            self.texts.append(((line - 0.3, level - 0.05), text, {"ha": "right", "color": _color(weight)}))
        self.texts.append(((line + widths[1] / 2, y - 0.05), label, {}))

    def draw(self, ax: Axes | None, title: str) -> Axes:
        """Put the parts on the Axes."""
        longest = max(map(len, self.names), default=0)
        is_upright = longest <= 2 or all(len(name) <= 3 and not name[1:].isascii() for name in self.names)
        top = 1.4 if is_upright else 0.8 + 1.15 * _LETTER * longest
        width, height = self.right + 0.8, top - self.bottom + 0.3
        ax = canvas.axes_for(ax, max(3.2, 0.23 * width + 0.1), 0.23 * height + 0.4)
        size = min(12, _FONT * canvas.points_per_unit(ax, width, height))
        rails = [[(x, self.starts[name]), (x, self.ends[name])] for name, x in self.rails.items()]
        ax.add_collection(LineCollection(rails, colors=GREY, linewidths=size / 10))
        paths, colors = zip(*self.wires)
        ax.add_collection(LineCollection(paths, colors=colors, linewidths=size / 9, zorder=2))
        if self.dots:
            x, y, colors = zip(*self.dots)
            ax.scatter(x, y, s=(size / 2.2) ** 2, c=colors, lw=0, zorder=3)
        for box in self.boxes:
            ax.add_patch(FancyBboxPatch(*box, "round,pad=0,rounding_size=0.25", fc="#f4f6f9", ec=INK, lw=size / 9))
        for i, name in enumerate(self.names):
            write(ax, (_RAIL * i, 0.35), name, size, va="bottom", rotation=0 if is_upright else 90)
        for place, text, style in self.texts:
            write(ax, place, text, size, **style)
        ax.set(xlim=(-0.8, self.right), ylim=(self.bottom - 0.3, top), aspect="equal")
        ax.set_axis_off()
        if title:
            canvas.entitle(ax, title)
        return ax


def _widths(weights: Sequence[Exact | None], labels: Sequence[str]) -> list[float]:
    """The widths of the two parts of a box that would hold any of these weights and labels."""
    digits = max((len(number_text(weight)) for weight in weights if weight), default=1)
    return [0.7 + _LETTER * digits, 0.8 + _LETTER * max(map(len, labels), default=1)]


def _levels(middle: float, count: int) -> list[float]:
    """The heights of the ports of a box, from the top."""
    return [middle + (count - 1) / 2 - i for i in range(count)]


def _label(element: ThresholdElement) -> str:
    return f"≥ {number_text(element.numbers[-1])}"


def _color(weight: Exact | None) -> str:
    return GREY if not weight else TRUE if weight > 0 else FALSE
