"""Files: the library's own JSON documents, and the formats of other tools."""

from thelma_sym.formats.documents import from_json, load, save, to_json
from thelma_sym.formats.lean import write_lean
from thelma_sym.formats.netlist_writing import write_blif, write_dot, write_opb, write_verilog
from thelma_sym.formats.netlists import read_circuit
from thelma_sym.formats.pla import read_pla, write_pla
from thelma_sym.formats.truth import read_hex, read_truth, write_hex, write_truth
from thelma_sym.formats.truth_csv import read_truth_csv, write_truth_csv
from thelma_sym.formats.voters_csv import read_voters

__all__ = [
    "from_json",
    "load",
    "read_circuit",
    "read_hex",
    "read_pla",
    "read_truth",
    "read_truth_csv",
    "read_voters",
    "save",
    "to_json",
    "write_blif",
    "write_dot",
    "write_hex",
    "write_lean",
    "write_opb",
    "write_pla",
    "write_truth",
    "write_truth_csv",
    "write_verilog",
]
