"""Reading Biere's AIGER, binary and ASCII. Literal 2v is variable v, 2v + 1 its negation, and 0 is false."""

from __future__ import annotations

import io
import re

from thelma_sym._backend.formula import Formula, constant, variable
from thelma_sym.circuits import Circuit
from thelma_sym.circuits.circuit import unused_name
from thelma_sym.core.names import Names, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.netlist_wiring import SEQUENTIAL, Wiring
from thelma_sym.formats.outputs import default_labels
from thelma_sym.formats.text import Text

_MAX_INPUTS = 1_000_000  # binary inputs take no room in the file, so a damaged count could fill the memory


def read_aiger(content: bytes, name: str) -> Circuit:
    """The circuit in the bytes of a file. Ports that the table of symbols does not name are x1, ... and y1, ..."""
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
        wiring.drive(f"literal {result}", Formula("and", [_value(left), _value(right)]), line)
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
        wiring.add_output(label, place, _value(literal))
    return wiring.circuit(line)


def _port_names(given: dict[int, str], defaults: Names) -> list[str]:
    """The given names, and for the other ports their defaults, which give way to a given name."""
    taken = set(given.values())
    return [given.get(index) or unused_name(default, taken) for index, default in enumerate(defaults)]


def _value(literal: int) -> Formula:
    signal = variable(f"literal {literal - literal % 2}")
    return ~signal if literal % 2 else signal
