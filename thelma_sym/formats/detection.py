"""Telling the format of a file, by its suffix or else by its first lines."""

import os
import re

from thelma_sym.core.tokens import without_comments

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


def format_by_suffix(name: str) -> str | None:
    """The format that the name of a file tells, if it does."""
    return SUFFIXES.get(os.path.splitext(name)[1].lower())


def format_of(data: bytes, name: str) -> str:
    """The format of a file with these bytes and this name. One that shows no other is taken for "expr"."""
    start = without_comments("\n".join(data[: 1 << 16].decode("utf-8-sig", "replace").splitlines()))
    return format_by_suffix(name) or next((kind for kind, sign in _SIGNS.items() if re.search(sign, start)), "expr")
