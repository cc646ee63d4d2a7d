"""The Fourier expansion of a Boolean function, as in O'Donnell (2014), chapters 1 and 2.

Inputs and output 0 and 1 count as +1 and -1. The function is then one multilinear polynomial, whose coefficients are
integers over 2**n, and their squares add up to 1.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from thelma_sym._backend import tables, transforms
from thelma_sym._backend.numbers import Number, NumberLike, outward, ratio
from thelma_sym.core import names as naming
from thelma_sym.core.coercion import FunctionLike, as_total
from thelma_sym.core.display import MAX_REPR, MAX_SHOWN, latex_name, latex_sum, rebuilding
from thelma_sym.core.names import Variable
from thelma_sym.core.real_numbers import real_number, without_floats
from thelma_sym.core.values import Named, Value
from thelma_sym.errors import InputError

if TYPE_CHECKING:
    from sympy import Expr, Symbol


def fourier(f: FunctionLike) -> Spectrum:
    """The Fourier coefficients of f that are not 0, by tuple of variables. Inputs and output 0, 1 count as +1, -1.

    >>> fourier("a & b")
    {(): 1/2, (a,): 1/2, (b,): 1/2, (a, b): -1/2}
    """
    return Spectrum(f)


def noise_stability(f: FunctionLike, rho: NumberLike | Expr) -> Number:
    """The expected product of f, as +1 or -1, at two random inputs with correlation ``rho``, a number or a symbol.

    >>> from sympy.abc import rho
    >>> noise_stability("a + b + c >= 2", rho), noise_stability("a + b + c >= 2", 0.5)
    (rho**3/4 + 3*rho/4, 13/32)
    """
    rho = without_floats(rho) if hasattr(rho, "as_coeff_Mul") else outward(real_number(rho, "rho"))
    total = sum(weight * rho**degree for degree, weight in enumerate(Spectrum(f).weights))
    return outward(total)


class Spectrum(Named, Mapping[tuple["Symbol", ...], Number], Value):
    """A read-only dict from tuples of variables to Fourier coefficients, by degree. Each is made when asked for.

    Only those other than 0 are listed, but any set of variables or names can be looked up, in any order.

    >>> spectrum = fourier("a + b + c >= 2")
    >>> spectrum["c", "b", "a"], spectrum["a", "b"], spectrum.weights
    (-1/2, 0, (0, 3/4, 0, 1/4))
    """

    __match_args__ = ("_f",)

    def __init__(self, f: FunctionLike) -> None:
        self._f = as_total(f)
        transforms.require_inputs(self._f.arity)
        self.names = self._f.names
        #: All the coefficients times 2**n, each at the row whose ones are its variables.
        self.numerators = transforms.real_coefficients(self._f.bits, self.arity, bipolar=True)
        self.numerators.flags.writeable = False

    @property
    def weights(self) -> tuple[Number, ...]:
        """For each degree from 0 to n, the sum of the squares of its coefficients."""
        sums = np.zeros(self.arity + 1, np.int64)
        degrees = np.bitwise_count(np.arange(1 << self.arity, dtype=np.uint32))
        np.add.at(sums, degrees, np.square(self.numerators, dtype=np.int64))
        return tuple(outward(total, 4**self.arity) for total in sums.tolist())

    def _rows(self) -> Iterator[int]:
        rows = np.flatnonzero(self.numerators)[::-1]
        return map(int, rows[np.argsort(np.bitwise_count(rows), kind="stable")])

    def __getitem__(self, variables: Variable | Iterable[Variable]) -> Number:
        try:
            places = [naming.position(self.names, name) for name in naming.checked_names(variables)]
        except InputError:
            raise KeyError(variables) from None
        return outward(int(self.numerators[sum(1 << (self.arity - 1 - i) for i in places)]), 1 << self.arity)

    def __contains__(self, variables: Any) -> bool:
        return bool(self.get(variables))

    def __iter__(self) -> Iterator[tuple[Symbol, ...]]:
        symbols = self.variables
        return (tuple(compress(symbols, tables.point_of(row, self.arity))) for row in self._rows())

    def __len__(self) -> int:
        return int(np.count_nonzero(self.numerators))

    def __repr__(self) -> str:
        summary = f"Spectrum of {len(self):,} coefficients"
        return rebuilding(repr(dict(self)), summary) if len(self) < MAX_REPR else f"<{summary}>"

    def _latex(self, printer: object = None) -> str:
        rows, names = list(islice(self._rows(), MAX_SHOWN)), list(map(latex_name, self.names))
        coefficients = [ratio(int(self.numerators[row]), 1 << self.arity) for row in rows]
        monomials = [r"\,".join(compress(names, tables.point_of(row, self.arity))) for row in rows]
        return latex_sum(coefficients, monomials) + (r" + \cdots" if len(self) > len(rows) else "")
