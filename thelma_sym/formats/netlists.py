"""Reading a circuit from a file of any format, and the readers of BLIF, of ISCAS's .bench and of Biere's AIGER."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator

from thelma_sym._backend.arguments import checked_choice
from thelma_sym._backend.files import File, Text, decoded, read_bytes
from thelma_sym._backend.formula import CONNECTIVES, Formula, constant, sum_of_products, variable
from thelma_sym.circuits.circuit import Circuit, as_circuit, unused_name
from thelma_sym.core.names import Names, default_names
from thelma_sym.core.tokens import without_comments
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.detection import format_of
from thelma_sym.formats.documents import load
from thelma_sym.formats.netlist_wiring import HIERARCHICAL, SEQUENTIAL, Wiring
from thelma_sym.formats.outputs import default_labels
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
_MAX_INPUTS = 1_000_000  # in binary AIGER they take no room in the file, so a damaged count could fill the memory


def read_circuit(file: File, format: str | None = None) -> Circuit:
    """The circuit in a file, with its ports in their order. A netlist comes as ANDs of two inputs.

    The ``format`` is "aiger", "blif", "bench", "verilog", "json", "pla", "truth", "hex", "csv" or "expr". By default
    the suffix tells it, or else the content.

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
    format = checked_choice(format or format_of(content, name), ["aiger", *readers], "format")
    if format == "aiger":
        return _read_aiger(content, name)
    design = readers[format](text := decoded(content, name))
    with text.named_in_errors():
        return as_circuit(design)


def _statements(text: Text) -> Iterator[tuple[int, str]]:
    """Each line that is not empty, with its number, without its comment, and joined to the next after a backslash."""
    parts: list[str] = []
    for number, line in enumerate(text.content.split("\n"), 1):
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


def _read_aiger(content: bytes, name: str) -> Circuit:
    """Binary or ASCII. Literal 2v is variable v, 2v + 1 its negation, and 0 is false."""
    content = content.removeprefix(b"\xef\xbb\xbf")  # a byte order mark
    is_binary = content.startswith(b"aig")
    text, stream = Text("", name), io.BytesIO(content if is_binary else re.sub(rb"\r\n?", b"\n", content))
    lines = ((line, words) for line, words in enumerate(stream, 1) if words.strip())
    line, first = next(lines, (1, b""))
    header = re.fullmatch(rb"(aig|\s*aag)((?:\s+\d{1,10}){5})(\s+0){0,4}\s*", first)
    if not header:
        raise text.error(line, f"expected aig or aag, then the counts M I L O A and no properties, not {brief(first)}")
    largest, input_count, latch_count, output_count, and_count = map(int, header[2].split())
    if latch_count:
        raise text.error(line, f"the header counts a latch ({latch_count} in all); {SEQUENTIAL}")
    if input_count > _MAX_INPUTS:
        raise LimitExceeded(f"{name}, line {line}: the header counts over {_MAX_INPUTS:,} inputs; split the circuit")

    def literals(count: int, what: str, is_driver: bool = False) -> tuple[int, list[int]]:
        nonlocal line
        line, words = next(lines, (line + 1, b""))
        if not re.fullmatch(rb"(\s*\b\d{1,10}\b){%d}\s*" % count, words):
            found = brief(words.decode(errors="replace").strip())
            raise text.error(line, f"{found} is not {what}" if words else f"the file is cut off before {what}")
        numbers = list(map(int, words.split()))
        has_room_for_a_digit = 0 < 10 * numbers[-1] <= 2 * largest + 1
        if words[-1:].isdigit() and has_room_for_a_digit:
            raise text.error(line, "the file may be cut off in its last number; if it is whole, end the line")
        if is_driver and numbers[0] % 2:
            raise text.error(line, f"{what} must start with an even literal, not {numbers[0]}")
        return line, numbers

    def difference() -> int:
        """A number in groups of 7 bits, lowest first. A high bit says that another group follows."""
        number = 0
        for shift in range(0, 70, 7):
            if not (octet := stream.read(1)):
                break
            number |= (octet[0] & 0x7F) << shift
            if octet[0] < 0x80:
                return number
        raise InputError(f"{name}, byte {stream.tell()}: the file is cut off or damaged among its ANDs")

    wiring = Wiring(text)
    wiring.drive("literal 0", constant(0), line)
    inputs = [(line, [2 * i + 2]) if is_binary else literals(1, "an input", True) for i in range(input_count)]
    outputs = [literals(1, "an output") for _ in range(output_count)]
    for index in range(and_count):
        if is_binary:
            left = (result := 2 * (input_count + index + 1)) - difference()
            right = left - difference()
            if right < 0 or left == result:
                raise InputError(f"{name}, byte {stream.tell()}: the AND {result} has an impossible input")
        else:
            _, (result, left, right) = literals(3, "an AND of three literals", True)
        wiring.drive(f"literal {result}", Formula("and", [_aiger_literal(left), _aiger_literal(right)]), line)
    counts = {b"i": input_count, b"o": output_count}
    symbols: dict[bytes, dict[int, str]] = {b"i": {}, b"o": {}}
    for line, words in lines:
        if words.lstrip().startswith(b"c"):  # the rest is a comment; ABC starts its own data on the same line
            break
        symbol = re.fullmatch(rb"\s*([io])(\d{1,10})\s+(\S.*?)\s*", words)
        if not symbol or int(symbol[2]) >= counts[symbol[1]]:
            raise text.error(line, f"expected the name of a port, such as i0 a, or c, not {brief(words.strip())}")
        if is_binary and not words.endswith(b"\n"):
            raise InputError(f"{name}, byte {stream.tell()}: the file is cut off among the names of its ports")
        given, index = symbols[symbol[1]], int(symbol[2])
        if index in given:
            raise text.error(line, f"this port is already named {brief(given[index])}; remove one of its names")
        given[index] = symbol[3].decode(errors="backslashreplace")
    for label, (place, (literal,)) in zip(_port_names(symbols[b"i"], default_names(input_count)), inputs):
        wiring.add_input(label, place, f"literal {literal}")
    for label, (place, (literal,)) in zip(_port_names(symbols[b"o"], default_labels(output_count)), outputs):
        wiring.add_output(label, place, _aiger_literal(literal))
    return wiring.circuit(line)


def _port_names(given: dict[int, str], defaults: Names) -> list[str]:
    """The given names, and for the other ports their defaults, which give way to a given name."""
    taken = set(given.values())
    return [given.get(index) or unused_name(default, taken) for index, default in enumerate(defaults)]


def _aiger_literal(literal: int) -> Formula:
    signal = variable(f"literal {literal - literal % 2}")
    return ~signal if literal % 2 else signal
