"""Reading Biere's AIGER, binary or ASCII. Literal 2v is variable v, 2v + 1 its negation, and 0 is false.

After the header come the inputs, the outputs, the ANDs and the names of the ports. A binary file leaves out the
literals of the inputs and of the ANDs, which count upwards, and gives the inputs of each AND as two differences.
"""

from __future__ import annotations

import io
import re

from thelma_sym._backend.files import Text
from thelma_sym._backend.formula import Formula, constant, variable
from thelma_sym.circuits.circuit import Circuit
from thelma_sym.circuits.conversion import unused_name
from thelma_sym.core.names import Names, default_names
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.formats.netlist_wiring import SEQUENTIAL, Wiring
from thelma_sym.formats.outputs import default_labels

_MAX_INPUTS = 1_000_000  # in a binary file they take no room, so a damaged count could fill the memory


def read_aiger(content: bytes, name: str) -> Circuit:
    """The circuit in the bytes of a file with this name."""
    file = _Reader(content.removeprefix(b"\xef\xbb\xbf"), name)  # without a byte order mark
    input_count, output_count, and_count = file.header()
    wiring = Wiring(file.text)
    wiring.drive("literal 0", constant(0), file.line)
    inputs = [(file.input(index), file.line) for index in range(input_count)]
    outputs = [(file.literals(1, "an output")[0], file.line) for _ in range(output_count)]
    for index in range(input_count, input_count + and_count):
        result, left, right = file.conjunction(index)
        wiring.drive(f"literal {result}", Formula("and", [_signal(left), _signal(right)]), file.line)
    symbols = file.symbols({b"i": input_count, b"o": output_count})
    for label, (literal, line) in zip(_port_names(symbols[b"i"], default_names(input_count)), inputs):
        wiring.add_input(label, line, f"literal {literal}")
    for label, (literal, line) in zip(_port_names(symbols[b"o"], default_labels(output_count)), outputs):
        wiring.add_output(label, line, _signal(literal))
    return wiring.circuit(file.line)


class _Reader:
    """The parts of a file, which are read in their order."""

    def __init__(self, content: bytes, name: str) -> None:
        self.is_binary, self.text, self.line = content.startswith(b"aig"), Text("", name), 1
        self._stream = io.BytesIO(content if self.is_binary else re.sub(rb"\r\n?", b"\n", content))
        self._lines = ((line, words) for line, words in enumerate(self._stream, 1) if words.strip())

    def header(self) -> tuple[int, int, int]:
        """The numbers of inputs, outputs and ANDs."""
        self.line, first = next(self._lines, (1, b""))
        if not (header := re.fullmatch(rb"(aig|\s*aag)((?:\s+\d{1,10}){5})(\s+0){0,4}\s*", first)):
            raise self._error(f"expected aig or aag, then the counts M I L O A and no properties, not {brief(first)}")
        self._last_variable, input_count, latch_count, output_count, and_count = map(int, header[2].split())
        if latch_count:
            raise self._error(f"the header counts a latch ({latch_count} in all); {SEQUENTIAL}")
        if input_count > _MAX_INPUTS:
            place = f"{self.text.name}, line {self.line}"
            raise LimitExceeded(f"{place}: the header counts over {_MAX_INPUTS:,} inputs; split the circuit")
        return input_count, output_count, and_count

    def input(self, index: int) -> int:
        return 2 * (index + 1) if self.is_binary else self.literals(1, "an input", is_driver=True)[0]

    def conjunction(self, index: int) -> list[int]:
        """The literal of an AND and those of its inputs. The index counts the inputs of the circuit too."""
        if not self.is_binary:
            return self.literals(3, "an AND of three literals", is_driver=True)
        result = 2 * (index + 1)
        left = result - self._difference()
        right = left - self._difference()
        if right < 0 or left == result:
            raise self._byte_error(f"the AND {result} has an impossible input")
        return [result, left, right]

    def literals(self, count: int, what: str, is_driver: bool = False) -> list[int]:
        """A line of so many literals."""
        self.line, words = next(self._lines, (self.line + 1, b""))
        if not re.fullmatch(rb"(\s*\b\d{1,10}\b){%d}\s*" % count, words):
            found = brief(words.decode(errors="replace").strip())
            raise self._error(f"{found} is not {what}" if words else f"the file is cut off before {what}")
        numbers = list(map(int, words.split()))
        has_room_for_a_digit = 0 < 10 * numbers[-1] <= 2 * self._last_variable + 1
        if words[-1:].isdigit() and has_room_for_a_digit:
            raise self._error("the file may be cut off in its last number; if it is whole, end the line")
        if is_driver and numbers[0] % 2:
            raise self._error(f"{what} must start with an even literal, not {numbers[0]}")
        return numbers

    def symbols(self, counts: dict[bytes, int]) -> dict[bytes, dict[int, str]]:
        """For each kind of port, of which there are so many, the names that are given, by position."""
        symbols: dict[bytes, dict[int, str]] = {kind: {} for kind in counts}
        for line, words in self._lines:
            self.line = line
            if words.lstrip().startswith(b"c"):  # the rest is a comment; ABC starts its own data on the same line
                break
            symbol = re.fullmatch(rb"\s*([io])(\d{1,10})\s+(\S.*?)\s*", words)
            if not symbol or int(symbol[2]) >= counts[symbol[1]]:
                raise self._error(f"expected the name of a port, such as i0 a, or c, not {brief(words.strip())}")
            if self.is_binary and not words.endswith(b"\n"):
                raise self._byte_error("the file is cut off among the names of its ports")
            given, index = symbols[symbol[1]], int(symbol[2])
            if index in given:
                raise self._error(f"this port is already named {brief(given[index])}; remove one of its names")
            given[index] = symbol[3].decode(errors="backslashreplace")
        return symbols

    def _difference(self) -> int:
        """A number in groups of 7 bits, lowest first. A high bit says that another group follows."""
        number = 0
        for shift in range(0, 70, 7):
            if not (octet := self._stream.read(1)):
                break
            number |= (octet[0] & 0x7F) << shift
            if octet[0] < 0x80:
                return number
        raise self._byte_error("the file is cut off or damaged among its ANDs")

    def _error(self, message: str) -> InputError:
        return self.text.error(self.line, message)

    def _byte_error(self, message: str) -> InputError:
        return InputError(f"{self.text.name}, byte {self._stream.tell()}: {message}")


def _port_names(given: dict[int, str], defaults: Names) -> list[str]:
    """The given names, and for the other ports their defaults, which give way to a given name."""
    taken = set(given.values())
    return [given.get(index) or unused_name(default, taken) for index, default in enumerate(defaults)]


def _signal(literal: int) -> Formula:
    signal = variable(f"literal {literal - literal % 2}")
    return ~signal if literal % 2 else signal
