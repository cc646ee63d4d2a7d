"""Threshold elements over finite fields (Geche 2010).

Let e be the primitive element, and u the number of units. Digit j of an input of radix k stands for the root of unity
e**(j*u/k). The units fall into as many equal sectors as the output has levels, by their logarithms, and the element's
value is the sector of ``w.x + T``.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from thelma_sym.core import names as naming
from thelma_sym.core.display import Displayed, latex_name, one_line, rebuilding, shortened
from thelma_sym.core.inputs import by_name, labels, native
from thelma_sym.core.names import Variable, Variables
from thelma_sym.errors import InputError
from thelma_sym.fields.logarithms import field
from thelma_sym.fields.many_valued import ManyValuedFunction, ManyValuedLike, as_many_valued, checked_shape
from thelma_sym.fields.number import FieldLike, FieldNumber, log_in


@dataclass(frozen=True, init=False, repr=False)
class FieldThresholdElement(Displayed):
    """The element over GF(order) whose value is ``floor(levels * log(w.x + T) / (order - 1))``.

    A weight is a :class:`FieldNumber`, an integer, or an element from flint or galois. ``radices`` and ``levels``
    are as for a :class:`ManyValuedFunction`, and each must divide ``order - 1``. No sum may be zero.

    >>> e = FieldThresholdElement((6, 11), 3, 13, radices=(2, 3))
    >>> e.function.values
    (2, 1, 0, 0, 0, 2)
    >>> print(e)
    sector of 6*x1 + 11*x2 + 3 in GF(13), radices (2, 3) -> 3
    """

    weights: tuple[FieldNumber, ...]
    #: The constant term.
    threshold: FieldNumber
    #: The number of elements of the field.
    order: int
    #: The function that the element computes, which also has its radices, levels and variables.
    function: ManyValuedFunction

    def __init__(
        self,
        weights: Iterable[FieldLike] | Mapping[Variable, FieldLike],
        threshold: FieldLike,
        order: int,
        radices: int | Iterable[int] = 2,
        levels: int | None = None,
        variables: Variables = None,
    ) -> None:
        within = field(native(order))
        weights, names = by_name(weights, variables, "weights")
        logs = [log_in(within, weight, "a weight") for weight in weights]
        if isinstance(radices, Iterable):
            radices, _ = by_name(radices, names if labels(radices) else None, "radices")
        shape, levels = checked_shape(radices if isinstance(radices, list) else [radices] * len(logs), levels)
        if len(shape) != len(logs):
            raise InputError(f"there are {len(shape)} radices for {len(logs)} weights; give one for each")
        sums = within.sums(logs, constant := log_in(within, threshold, "the threshold"), shape)
        if sums.max() == within.zero:
            point = tuple(map(int, np.unravel_index(sums.argmax(), shape)))
            raise InputError(f"w.x + T is zero at the point {point}, where the element has no value; change w or T")
        vars(self).update(
            weights=tuple(FieldNumber.from_log(within, log) for log in logs),
            threshold=FieldNumber.from_log(within, constant),
            order=within.order,
            function=ManyValuedFunction(sums // within.roots(levels)[1], shape, levels, names),
        )

    def __call__(self, *point: int | Iterable[int] | Mapping[Variable, int]) -> int:
        """The output at a point of digits, given as arguments, as one sequence, or as a mapping from variables."""
        return self.function(*point)

    def verify(self, f: ManyValuedLike) -> bool:
        """Whether it computes f, a many-valued or a Boolean function. No search is involved.

        Variables are matched by name. Only inputs that were never named match by position.
        """
        own, f = self.function, as_many_valued(f)
        in_own_order = f.array.transpose(naming.places(own.names, f.names))
        return own.levels == f.levels and np.array_equal(own.array, in_own_order)

    def __repr__(self) -> str:
        f, prime = self.function, field(self.order).prime
        *weights, threshold = (int(x) if x.order == prime else x for x in (*self.weights, self.threshold))
        shape = f"radices={f.radices}, levels={f.levels}{naming.variables_argument(f.names)}"
        call = f"FieldThresholdElement({tuple(weights)}, {threshold!r}, {self.order}, {shape})"
        return rebuilding(call, f"FieldThresholdElement of {f.arity} variables")

    def __str__(self) -> str:
        f = self.function
        terms = [f"{weight}*{one_line(name)}" for weight, name in zip(self.weights, f.names) if weight]
        total = " + ".join([*terms, str(self.threshold)])
        return f"sector of {total} in GF({self.order}), radices {f.radices} -> {f.levels}"

    def _latex(self, printer: object = None) -> str:
        f = self.function
        terms = [rf"{weight._latex()}\,{latex_name(name)}" for weight, name in zip(self.weights, f.names) if weight]
        total = " + ".join(shortened([*terms, self.threshold._latex()], r"\cdots"))
        log = rf"\log_{{\varepsilon_{{{self.order}}}}}\left({total}\right)"
        return rf"\left\lfloor \frac{{{f.levels}}}{{{self.order - 1}}} {log} \right\rfloor"
