"""Netlists for tests and benchmarks, as .bench text, and an evaluation of circuits that shares no code with them."""

import io
import random

import thelma_sym as ts
from thelma_sym.circuits import Wire


def bench(inputs, outputs, lines):
    ports = [*(f"INPUT({name})" for name in inputs), *(f"OUTPUT({name})" for name in outputs)]
    return ts.read_circuit(io.StringIO("\n".join(ports + lines)))


def _add(lines, bits):
    """Append a half or a full adder of two-input gates. Returns its sum and its carry."""
    s, (a, b, *rest) = f"s{len(lines)}", bits
    lines += f"{s} = XOR({a}, {b})", f"{s}c = AND({a}, {b})"
    if not rest:
        return s, f"{s}c"
    lines += f"{s}s = XOR({s}, {rest[0]})", f"{s}p = AND({s}, {rest[0]})", f"{s}o = OR({s}c, {s}p)"
    return f"{s}s", f"{s}o"


def _summed(n, columns, lines):
    """The circuit on a0 ... and b0 ... that adds up columns of bits."""
    outputs = []
    for column, following in zip(columns, [*columns[1:], []]):
        while len(column) > 1:
            total, carry = _add(lines, column[:3])
            column[:3] = []
            column.append(total)
            following.append(carry)
        outputs += column
    return bench([f"{word}{i}" for word in "ab" for i in range(n)], outputs, lines)


def adder(n):
    return _summed(n, [*([f"a{i}", f"b{i}"] for i in range(n)), []], [])


def multiplier(n):
    columns = [[f"p{i}_{k - i}" for i in range(n) if 0 <= k - i < n] for k in range(2 * n)]
    return _summed(n, columns, [f"p{i}_{j} = AND(a{i}, b{j})" for i in range(n) for j in range(n)])


def random_circuit(seed, inputs, gates):
    """Threshold gates of up to four inputs, with outputs of every kind."""
    rng, names, elements = random.Random(seed), [f"i{k}" for k in range(inputs)], {}
    for number in range(gates):
        sources = rng.sample([*names, *elements][-inputs - 3 :], rng.randint(2, 4))
        weights = [rng.choice([-2, -1, 1, 1, 2, 3]) for _ in sources]
        elements[f"g{number}"] = ts.ThresholdElement(weights, (sum(weights) + 1) // 2, sources)
    signals = [*list(elements)[-6:], f"g{gates - 1}", names[0], None]
    return ts.Circuit(names, elements, {f"o{j}": Wire(x, rng.random() < 0.5) for j, x in enumerate(signals)})


def outputs_at(circuit, point):
    values = {None: 0, **dict(zip(circuit.names, point))}
    for name, gate in circuit.gates.items():
        values[name] = int(bool(sum(w * values[x] for w, x in zip(gate.weights, gate.names)) >= gate.threshold))
    return [values[signal] ^ is_negated for signal, is_negated in circuit.outputs.values()]
