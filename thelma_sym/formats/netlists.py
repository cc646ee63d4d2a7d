"""Reading a circuit from a file of any format. BLIF and ISCAS's .bench, which have a statement a line, are here."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.files import File, Text, decoded, read_bytes
from thelma_sym._backend.formula import CONNECTIVES, Formula, constant, sum_of_products, variable
from thelma_sym.circuits.circuit import Circuit
from thelma_sym.circuits.conversion import as_circuit
from thelma_sym.core.tokens import without_comments
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.aiger import read_aiger
from thelma_sym.formats.detection import ONLY_WRITTEN, format_of
from thelma_sym.formats.documents import load
from thelma_sym.formats.netlist_wiring import HIERARCHICAL, SEQUENTIAL, Wiring
from thelma_sym.formats.pla import read_pla
from thelma_sym.formats.truth import read_hex, read_truth
from thelma_sym.formats.truth_csv import read_truth_csv
from thelma_sym.formats.verilog_reading import read_verilog

#: BLIF's notes on timing and its extension's on names, which do not bear on the logic.
_BLIF_NOTES = r"\.(model|area|delay|wire.*|(default_)?(input|output|max)_.*|cname|attr|param)"
_BENCH_PORT = re.compile(r"(?i)(?P<kind>input|output)\s*\(\s*(?P<name>[^\s(),=]+)\s*\)")
_BENCH_GATE = re.compile(
    r"(?i)(?P<name>[^\s(),=]+)\s*=\s*(?P<kind>lut\s+0x(?P<table>[0-9a-f]+)|\w+)\s*(?:\((?P<sources>[^()]*)\))?"
)
_MAX_LUT_INPUTS = 16  # ABC writes at most 15


def read_circuit(file: File, format: str | None = None) -> Circuit:
    """The circuit in a file, with its ports in their order. A netlist comes as ANDs of two inputs.

    The ``format`` is "aiger", "blif", "bench", "verilog", "json", "pla", "truth", "hex", "csv" or "expr". By default
    the suffix tells it, or else the content.

    >>> import io
    >>> print(read_circuit(io.StringIO("INPUT(a)\\nINPUT(b)\\nOUTPUT(y)\\ny = NAND(a, b)")))
    y: -a - b >= -1
    outputs: y
    """
    content, name = read_bytes(file)
    if not content.strip():
        raise InputError(f"{name}, line 1: the file is empty")
    readers: dict[str, Callable] = {"blif": _read_blif, "bench": _read_bench, "verilog": read_verilog, "json": load}
    readers |= {"pla": read_pla, "truth": read_truth, "hex": read_hex, "csv": read_truth_csv}
    readers["expr"] = lambda text: without_comments(text.content)
    if (format := format or format_of(content, name)) in list(ONLY_WRITTEN):
        raise InputError(f"{name} is in {ONLY_WRITTEN[format]} format, which is only written")
    format = checked_choice(format, ["aiger", *readers], "format")
    if format == "aiger":
        return read_aiger(content, name)
    design = readers[format](text := decoded(content, name))
    with text.named_in_errors():
        return as_circuit(design)


def _statements(text: Text) -> Iterator[tuple[int, str]]:
    """Each line that is not empty, with its number, without its comment, and joined to the next after a backslash."""
    parts: list[str] = []
    for number, line in enumerate([*text.content.split("\n"), ""], 1):
        parts.append(line.partition("#")[0].strip())
        if not parts[-1].endswith("\\"):
            if statement := " ".join(part.removesuffix("\\") for part in parts).strip():
                yield number - len(parts) + 1, statement
            parts = []


def _read_blif(text: Text) -> Circuit:
    wiring, line = Wiring(text), 1
    nodes: list[tuple[int, list[str], dict[str, list[str]]]] = []  # the line, the signals, and the cubes by their value
    is_in_node = False
    for line, statement in _statements(text):
        keyword, *words = statement.split()
        keyword = keyword.lower()
        if not keyword.startswith("."):
            *cube, value = keyword, *words
            width = len(nodes[-1][1]) - 1 if is_in_node else -1
            if value not in ("0", "1") or len("".join(cube)) != width or "".join(cube).strip("01-"):
                expected = f"a row of {width} of 0, 1 and -, then 0 or 1" if is_in_node else "a command such as .names"
                raise text.error(line, f"expected {expected}, not {brief(statement)}")
            nodes[-1][2].setdefault(value, []).append("".join(cube))
            if len(nodes[-1][2]) > 1:
                raise text.error(line, "the rows of one .names must all end in 1, or all in 0")
            continue
        is_in_node = keyword == ".names" and bool(words)
        if is_in_node:
            nodes.append((line, words, {}))
        elif keyword == ".model" and nodes:
            raise text.error(line, "a model starts inside another; close the first with .end")
        elif keyword in (".inputs", ".outputs"):
            for word in words:
                (wiring.add_input if keyword == ".inputs" else wiring.add_output)(word, line)
        elif keyword in (".end", ".exdc"):  # what follows .exdc only describes don't-cares
            break
        elif keyword in (".latch", ".mlatch"):
            raise text.error(line, f"{brief(statement)} is a latch; {SEQUENTIAL}")
        elif not re.fullmatch(_BLIF_NOTES, keyword):
            raise text.error(line, f"cannot read {brief(statement)}; {HIERARCHICAL}")
    else:
        raise text.error(line, "the file is cut off before .end; if it is whole, add that line")
    for start, (*sources, signal), rows in nodes:
        cubes = rows.get("1") or rows.get("0", [])
        cover = sum_of_products([[(i, int(c)) for i, c in enumerate(cube) if c != "-"] for cube in cubes], sources)
        wiring.drive(signal, ~cover if "0" in rows else cover, start)
    return wiring.circuit(line)


def _read_bench(text: Text) -> Circuit:
    wiring, line = Wiring(text), 1
    for line, statement in _statements(text):
        if port := _BENCH_PORT.fullmatch(statement):
            (wiring.add_input if port["kind"].lower() == "input" else wiring.add_output)(port["name"], line)
            continue
        gate = _BENCH_GATE.fullmatch(statement)
        if not gate or (gate["sources"] is None and gate["kind"].lower() not in ("gnd", "vdd")):
            expected = "INPUT(a), OUTPUT(y) or a gate such as y = AND(a, b)"
            raise text.error(line, f"expected {expected}, not {brief(statement)}")
        kind = gate["kind"].title()
        sources = [variable(name) for name in (gate["sources"] or "").replace(",", " ").split()]
        if kind in ("Gnd", "Vdd") and not sources:
            value = constant(int(kind == "Vdd"))
        elif gate["table"] and len(sources) <= _MAX_LUT_INPUTS and not int(gate["table"], 16) >> (1 << len(sources)):
            value = Formula("table", sources[::-1], int(gate["table"], 16))  # ABC's first input is the low bit
        elif kind in ("And", "Nand", "Or", "Nor", "Xor", "Xnor") and sources:
            value = CONNECTIVES[kind][1](sources)
        elif kind in ("Not", "Buf", "Buff") and len(sources) == 1:
            value = ~sources[0] if kind == "Not" else sources[0]
        elif kind in ("Dff", "Latch"):
            raise text.error(line, f"{brief(gate['name'])} is a latch; {SEQUENTIAL}")
        else:
            raise text.error(line, f"there is no gate {brief(gate['kind'])} of {len(sources)} inputs")
        wiring.drive(gate["name"], value, line)
    return wiring.circuit(line)
