"""``thelma-sym train``."""

from __future__ import annotations

import argparse
import re
from typing import Any, cast

from thelma_sym import learning
from thelma_sym._backend.numbers import natural
from thelma_sym.cli import GAVE_UP, NO, YES, complain
from thelma_sym.cli.source import UNNAMED, add_source, read_function
from thelma_sym.cli.targets import CIRCUITS, add_targets, read_targets, write_targets
from thelma_sym.errors import InputError
from thelma_sym.proofs import Certificate, Obstruction

# The options that each rule takes.
_RULES = {
    "perceptron": ("start", "rate", "batch", "strict", "order", "max_passes"),
    "winnow": ("start", "factor", "demotion", "threshold", "strict", "order", "max_passes"),
    "hebb": ("start", "rate", "encoding", "strict", "order"),
    "dertouzos": ("start", "strict", "max_passes"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add = parser.add_argument
    add("--rule", choices=_RULES, default="perceptron", help="default: perceptron")
    add("--start", type=_start, metavar="'0 -1; 0'", help="the first weights, followed by the threshold")
    add("--rate", help="perceptron, hebb: a positive number such as 0.1 or 1/3 (default: 1)")
    add("--batch", action="store_true", default=None, help="perceptron: add the changes of a pass at its end")
    add("--factor", help="winnow: a number above 1 (default: 2)")
    add("--demotion", choices=("divide", "eliminate"), help="winnow: what a false alarm does (default: divide)")
    add("--threshold", help="winnow: the fixed threshold (default: half the number of inputs)")
    add("--encoding", choices=("bipolar", "binary"), help="hebb: inputs as -1 and 1 (default), or as 0 and 1")
    add("--strict", action="store_true", default=None, help="fire when the sum is above the threshold, and not at it")
    add("--order", type=_order, metavar="'11 10 01 00'", help="the points, or row numbers, in the order of a pass")
    add("--max-passes", type=int, metavar="N", help="the budget; for dertouzos, in rounds")
    add("--history", action="store_true", help="print every update")
    add_targets(parser, CIRCUITS)


def run(args: argparse.Namespace) -> int:
    options = {name: value for names in _RULES.values() for name in names if (value := getattr(args, name)) is not None}
    for name in options:
        if name not in _RULES[args.rule]:
            owners = " or ".join(rule for rule, names in _RULES.items() if name in names)
            raise InputError(f"--{name.replace('_', '-')} does not apply to {args.rule}; it needs --rule {owners}")
    if args.rule == "dertouzos" and "max_passes" in options:
        options["max_rounds"] = natural(options.pop("max_passes"), "max_passes", 1)
    targets = read_targets(args, CIRCUITS)
    has_stdout = all(target.path is not None for target in targets)
    if args.history and not has_stdout:
        raise InputError("--history and the result would share standard output; save the result with -o FILE")
    result: learning.Run = getattr(learning, args.rule)(read_function(args), **options)
    proof = result.element or cast(Obstruction | None, result.obstruction)
    results = []
    for target in targets:
        if proof is not None and (proof or target.format == "json"):
            results.append((target, {UNNAMED: Certificate(result.f, proof)}))
        else:
            complain(f"no {target.format} was written, since the run found no element: {result.reason}")
    write_targets(results)
    if has_stdout:
        print(f"{result.history.table()}\n{result}" if args.history else result)
    return GAVE_UP if proof is None else YES if proof else NO


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;()\[\]]+", text)


def _order(text: str) -> list[Any]:
    words = _words(text)
    are_rows = all(re.fullmatch("[0-9]{1,99}", word) for word in words) and re.search("[2-9]", text)
    return list(map(int, words)) if are_rows else words


def _start(text: str) -> Any:
    if not (numbers := _words(text)):
        raise argparse.ArgumentTypeError("give the weights and then the threshold")
    return numbers[:-1], numbers[-1]
