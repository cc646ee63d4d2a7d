"""``thelma-sym map``."""

from __future__ import annotations

import argparse

from thelma_sym.circuits import Circuit, map_circuit
from thelma_sym.circuits.conversion import Design
from thelma_sym.cli import YES, source
from thelma_sym.cli.batch import add_search, search_options
from thelma_sym.cli.targets import CIRCUITS, add_targets, read_targets, write_targets
from thelma_sym.core.display import counted
from thelma_sym.errors import InputError
from thelma_sym.formats.detection import NETLISTS, format_by_suffix
from thelma_sym.formats.netlists import read_circuit

_FORMATS = {name: writer for name, writer in CIRCUITS.items() if name != "opb"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The file may also be a netlist: AIGER (.aig, .aag), .blif, .bench or gate-level Verilog (.v)."
    source.add_source(parser)
    add_targets(parser, _FORMATS)
    parser.add_argument("--fan-in", type=int, default=6, metavar="K", help="the most inputs of a gate; by default 6")
    parser.add_argument("--objective", choices=("gates", "depth"), default="gates", help="what to make small first")
    parser.add_argument("--max-weight", type=int, metavar="W", help="the largest size of a weight")
    add_search(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="print no summary and no progress")


def run(args: argparse.Namespace) -> int:
    targets = read_targets(args, _FORMATS)
    options = {"objective": args.objective, "max_weight": args.max_weight, **search_options(args)}
    circuit = map_circuit(_read(args), args.fan_in, **options)
    write_targets((target, {source.UNNAMED: circuit}) for target in targets)
    if not args.quiet and all(target.path is not None for target in targets):
        if not targets:
            print(circuit)
        gates = counted(len(circuit.gates), "gate")
        print(f"{gates}, depth {circuit.depth}; checked to be equivalent to the source")
    return YES


def _read(args: argparse.Namespace) -> Design:
    """Tables and expressions are read as by the other commands, with their options."""
    path = source.source_path(args)
    kind = format_by_suffix(path or "")
    has_table_options = args.syntax != "auto" or args.variables or args.outputs or args.unlisted
    if has_table_options and kind in NETLISTS:
        raise InputError(f"{path} is a netlist, and of the options for reading only --select applies to it")
    if path is None or has_table_options or kind not in (None, "json", *NETLISTS):
        return {label or "y1": f for label, f in source.read_functions(args).items()}
    circuit = read_circuit(source.opened(path))
    return Circuit(circuit.names, circuit.gates, source.selected(circuit.outputs, args))
