"""The pattern associator: a layer of elements on the same inputs, each trained by Hebb's rule."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import Number, NumberLike, exact
from thelma_sym.core import Function, FunctionLike, PartialFunction, ThresholdElement, as_function
from thelma_sym.core.display import counted
from thelma_sym.core.inputs import labels, point_matrix
from thelma_sym.core.names import Names, name_of, union
from thelma_sym.core.tabulated import Style, Tabulated
from thelma_sym.core.values import Value
from thelma_sym.errors import InputError, brief
from thelma_sym.inequality_systems.sample import unknown_names
from thelma_sym.learning.hebb_rule import hebb
from thelma_sym.learning.real_points import by_index, in_one_order
from thelma_sym.learning.training import Outcome, Run

Patterns: TypeAlias = Iterable[Iterable[int] | str | int]
Functions: TypeAlias = Sequence[FunctionLike] | Mapping[str, FunctionLike]

_ROWS = (list, tuple, np.ndarray)


def pattern_associator(
    patterns: Patterns | Functions,
    targets: Patterns | None = None,
    *,
    rate: NumberLike = 1,
    encoding: str = "bipolar",
    bias: bool = True,
    strict: bool = False,
) -> Associator:
    """Learn to answer each pattern with its target, a pattern of outputs. The keywords are those of :func:`hebb`.

    Entries are 0 and 1, or -1 and 1. Without ``targets``, the first argument is a list of functions, one for each
    output, or a dict of them by name. Patterns that are orthogonal as -1 and 1 are always recalled rightly.

    >>> memory = pattern_associator(["1100", "1010"], ["10", "01"])
    >>> memory.weights, memory("1100"), memory.outcome
    (((0, 2, -2, 0), (0, -2, 2, 0)), (1, 0), 'converged')
    """
    if targets is None:
        names, functions = _named(patterns)
    else:
        names, functions = _paired(patterns, by_index(targets, patterns, "targets"))
    if not functions:
        raise InputError("the associator needs at least one output; give patterns and targets, or a list of functions")
    runs = tuple(hebb(f, rate=rate, encoding=encoding, bias=bias, strict=strict) for f in functions)
    return Associator(names or tuple(f"y{i}" for i in range(1, len(runs) + 1)), runs)


@dataclass(frozen=True, repr=False)
class Associator(Tabulated, Value):
    """A trained layer. Called on a pattern, it gives the outputs as 0 and 1. It is truthy if it recalls every target.

    >>> print(pattern_associator({"carry": "a & b", "sum": "a ^ b"}))
    output  w1  w2  bias  outcome
    carry    2   2    -2  converged
    sum      0   0     0  impossible
    """

    #: The names of the outputs.
    outputs: Names
    #: The run of each output, with its outcome, its obstruction and its history.
    runs: tuple[Run, ...]

    def __post_init__(self) -> None:
        are_runs = isinstance(self.runs, tuple) and {type(run) for run in self.runs} == {Run}
        if not are_runs or not isinstance(self.outputs, tuple) or len(self.outputs) != len(self.runs):
            raise InputError("an Associator takes a tuple of names and one of as many runs; use pattern_associator")

    @property
    def outcome(self) -> Outcome:
        """The outcome "converged" if every output has it, "impossible" if any has, and else "out_of_budget"."""
        outcomes = {run.outcome for run in self.runs}
        return "impossible" if "impossible" in outcomes else "converged" if self else "out_of_budget"

    @property
    def elements(self) -> tuple[ThresholdElement, ...]:
        """The element of each output, right or wrong."""
        return tuple(run.last for run in self.runs)

    @property
    def weights(self) -> tuple[tuple[Number, ...], ...]:
        """The matrix of the weights, one row for each output, for inputs in the encoding of the training."""
        return tuple(_encoded(run)[0] for run in self.runs)

    @property
    def biases(self) -> tuple[Number, ...]:
        """The bias of each output. It fires when the weighted sum plus the bias is at least 0, or strictly above."""
        return tuple(_encoded(run)[1] for run in self.runs)

    def __call__(self, *pattern: int | str | Iterable[int] | Mapping[str, int]) -> tuple[int, ...]:
        given = pattern[0] if len(pattern) == 1 and isinstance(pattern[0], Iterable) else pattern
        matrix, names = _matrix([given], "the pattern")
        point = dict(zip(names, matrix[0])) if names else matrix[0].tolist()
        return tuple(element(point) for element in self.elements)

    def __len__(self) -> int:
        return len(self.runs)

    def __bool__(self) -> bool:
        return all(self.runs)

    def _columns(self, style: Style) -> tuple[list[str], str]:
        header = [*map(style.name, ("output", *unknown_names(self.runs[0].f.arity)[:-1], "bias", "outcome"))]
        return header, "l" + "r" * (len(header) - 2) + "l"

    def _lines(self, style: Style, indices: Sequence[int]) -> Iterator[list[str]]:
        for index in indices:
            weights, bias = _encoded(run := self.runs[index])
            numbers = (style.number(exact(number)) for number in (*weights, bias))
            yield [style.name(self.outputs[index]), *numbers, style.words(run.outcome)]

    def _summary(self) -> str:
        return f"Associator of {counted(len(self), 'output')}: {self.outcome}"


def _encoded(run: Run) -> tuple[tuple[Number, ...], Number]:
    is_binary = ("encoding", "binary") in run.history._options
    return (run.weights, -run.threshold) if is_binary else ThresholdElement(run.weights, run.threshold).bipolar


def _matrix(patterns: Any, what: str) -> tuple[np.ndarray, Names | None]:
    """Patterns as 0 and 1, with 0 for -1, and the names of their entries. A lone number is a pattern of one entry."""
    is_series = hasattr(patterns, "iloc") and not hasattr(patterns, "columns")
    names = None if is_series else labels(patterns)
    if hasattr(patterns, "__array__"):
        patterns = np.asarray(patterns).tolist()
    if isinstance(patterns, Iterable) and not isinstance(patterns, str):
        patterns, row_names = in_one_order([[row] if isinstance(row, Real) else row for row in patterns])
        names = names or row_names or None
        entries = {x for row in patterns if isinstance(row, _ROWS) for x in row if isinstance(x, Hashable)}
        if entries >= {0, -1}:
            raise InputError(f"there are both 0 and -1 in {what}; write 0 and 1 throughout, or -1 and 1")
        if -1 in entries:
            patterns = [
                [0 if isinstance(x, Real) and x == -1 else x for x in row] if isinstance(row, _ROWS) else row
                for row in patterns
            ]
    return point_matrix(patterns, what), names


def _paired(patterns: Any, targets: Any) -> tuple[Names | None, list[Function]]:
    """The names of the outputs, if they have any, and the partial function of each."""
    inputs, names = _matrix(patterns, "patterns")
    outputs, output_names = _matrix(targets, "targets")
    if len(inputs) != len(outputs):
        raise InputError(f"there are {len(inputs)} patterns and {len(outputs)} targets; give one target for each")
    return output_names, [PartialFunction.from_points(inputs[y == 1], inputs[y == 0], names) for y in outputs.T]


def _named(outputs: Any) -> tuple[Names | None, list[Function]]:
    if not isinstance(outputs, (Mapping, Sequence)) or isinstance(outputs, str):
        raise InputError(f"without targets, give a list or a dict of functions, not {brief(outputs)}")
    is_named = isinstance(outputs, Mapping)
    functions = [as_function(f) for f in (outputs.values() if isinstance(outputs, Mapping) else outputs)]
    names: Names = reduce(union, [f.names for f in functions], ())
    return tuple(map(name_of, outputs)) if is_named else None, [f.over(names) for f in functions]
