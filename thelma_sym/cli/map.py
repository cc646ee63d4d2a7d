"""``thelma-sym map``."""

from __future__ import annotations

import argparse
import os

from thelma_sym.circuits import Circuit, map_circuit
from thelma_sym.circuits.mapping import Design
from thelma_sym.cli import source
from thelma_sym.cli.batch import shows_progress
from thelma_sym.cli.targets import CIRCUITS, add_targets, read_targets, write_targets
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.netlists import read_circuit

_FORMATS = {name: writer for name, writer in CIRCUITS.items() if name != "opb"}
_NETLIST_SUFFIXES = ".aig", ".aag", ".blif", ".bench", ".v", ".sv"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The file may also be a netlist: AIGER (.aig, .aag), .blif, .bench or gate-level Verilog (.v)."
    source.add_source(parser)
    add_targets(parser, _FORMATS)
    parser.add_argument("--fan-in", type=int, default=6, metavar="K", help="the most inputs of a gate; by default 6")
    parser.add_argument("--objective", choices=("gates", "depth"), default="gates", help="what to make small first")
    parser.add_argument("--max-weight", type=int, metavar="W", help="the largest size of a weight")
    parser.add_argument("--effort", type=float, default=1, help="a factor on the work that the search may do")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the search")
    parser.add_argument("-q", "--quiet", action="store_true", help="print no summary and no progress")


def run(args: argparse.Namespace) -> int:
    targets = read_targets(args, _FORMATS)
    options = {key: getattr(args, key) for key in ("objective", "max_weight", "effort", "seed")}
    circuit = map_circuit(_read(args), args.fan_in, progress=shows_progress(args), **options)
    write_targets((target, {source.UNNAMED: circuit}) for target in targets)
    if not args.quiet and all(target.path is not None for target in targets):
        if not targets:
            print(circuit)
        count = len(circuit.gates)
        print(f"{count:,} gate{'s' * (count != 1)}, depth {circuit.depth}; checked to be equivalent to the source")
    return 0


def _read(args: argparse.Namespace) -> Design:
    """Tables and expressions are read as by the other commands, with their options."""
    path = source.source_path(args)
    suffix = os.path.splitext(path or "")[1].lower()
    is_table = suffix in source.SUFFIXES and suffix != ".json"
    has_table_options = args.syntax != "auto" or args.variables or args.outputs or args.unlisted
    if has_table_options and suffix in _NETLIST_SUFFIXES:
        raise InputError(f"{path} is a netlist, and of the options for reading only --select applies to it")
    if path is None or is_table or has_table_options:
        return {label or "y1": f for label, f in source.read_functions(args).items()}
    circuit = read_circuit(source.opened(path))
    if unknown := [label for label in args.select or () if label not in circuit.outputs]:
        raise InputError(f"--select {brief(unknown[0])} is not one of the outputs {brief(list(circuit.outputs))}")
    return Circuit(circuit.names, circuit.gates, {x: circuit.outputs[x] for x in args.select or circuit.outputs})
