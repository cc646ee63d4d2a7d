"""Telling the format of a file, by its suffix or else by its first lines."""

import os
import re

from thelma_sym.core.tokens import without_comments
from thelma_sym.errors import InputError

SUFFIXES = {".json": "json", ".pla": "pla", ".truth": "truth", ".hex": "hex", ".csv": "csv", ".tsv": "csv"}
SUFFIXES |= {".v": "verilog", ".sv": "verilog", ".blif": "blif", ".aig": "aiger", ".aag": "aiger", ".bench": "bench"}
SUFFIXES |= {".dot": "dot", ".gv": "dot", ".opb": "opb"}
#: The formats that hold no table or expression, as messages name them.
NETLISTS = {"verilog": "Verilog", "blif": "BLIF", "aiger": "AIGER", "bench": "BENCH"}
ONLY_WRITTEN = {"dot": "DOT", "opb": "OPB"}
#: What shows each format, outside a comment. The first that is found decides.
_SIGNS = {
    "json": r"\A\s*+\{",
    "aiger": r"\A\s*+a[ai]g(?:\s+[0-9]+){2}",
    "pla": r"(?mi)^[ \t]*+\.(?:[io]|mv)\s",
    "blif": r"(?mi)^[ \t]*+\.(?:model|inputs|outputs|names)\s",
    "verilog": r"(?m)^[ \t]*+(?:endmodule\b|module\s++[\w\\][^\s(;]*+\s*+[(;])",
    "bench": r"(?mi)^[ \t]*+input\s*+\(\s*+[^\s(),=]++\s*+\)",
    "dot": r"\A\s*+digraph\b.*\{",
    "opb": r"(?m)\A\*|^[-+]?[0-9]+ ~?x[0-9].*= *[-+]?[0-9]+ *;$",
    "csv": r"(?mi)^(?=.*[^\W\dx])[^&^*+=\n]*+\n(?:[-~=:+| \t]*+\n)*+"  # a line of names, any rule, and values
    r'[| "]*+(?:(?:true|false|[tf]|[01x-]++)(?:[ ,;\t|"]++|$)){2,}+$',
}
#: Several lines of digits: one truth vector, several IWLS tables, or a table without a header.
_AMBIGUOUS = r"\s*+(?:[01xX-][ \t,;]*+){2,}+\n\s*+[01xX-][01xX\s,;-]*+"


def format_by_suffix(name: str) -> str | None:
    """The format that the name of a file tells, if it does."""
    return SUFFIXES.get(os.path.splitext(name)[1].lower())


def format_of(data: bytes, name: str) -> str:
    """The format of a file with these bytes and this name. One that shows no other is taken for "expr"."""
    if kind := format_by_suffix(name):
        return kind
    text = without_comments(data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n"))
    if re.fullmatch(_AMBIGUOUS, text):
        cure = "say which with --as table, truth, hex or csv, or with format="
        raise InputError(f"{name}: lines of digits can be read in several ways; {cure}")
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, text[: 1 << 16])), "expr")
