"""Finite fields in logarithms.

The primitive element is GAP's: the root of flint's Conway polynomial, or the least primitive root of a prime. A nonzero
element is its logarithm, from 0 to u - 1 where u is the number of units, and zero is 2u. With Zech's logarithms a sum
or a product of two arrays is then one or two look-ups, and zero needs no case of its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np

from thelma_sym._backend.numbers import natural
from thelma_sym.errors import InputError, LimitExceeded, brief

#: flint knows the Conway polynomial of every field up to here.
MAX_ORDER = 1 << 20
#: The logarithm of an element, or an array of them.
Logs: TypeAlias = int | np.ndarray[Any, np.dtype[np.int32]]


def field(order: int) -> Field:
    """The field with this many elements."""
    order = natural(order, "the order of a field", 2)
    if order > MAX_ORDER:
        raise LimitExceeded(f"a field has at most {MAX_ORDER:,} elements, not {brief(order)}")
    return _field(order)


class Field:
    """GF(prime**degree). Its tables are made when first needed."""

    def __init__(self, order: int) -> None:
        from flint import fmpz

        factors = fmpz(order).factor()
        if len(factors) > 1:
            raise InputError(f"the order of a field must be a power of a prime, not {order}")
        self.prime, self.degree = map(int, factors[0])
        self.order, self.units, self.zero = order, order - 1, 2 * (order - 1)
        self.minus_one = 0 if self.prime == 2 else self.units // 2

    @cached_property
    def context(self) -> Any:
        """The field in flint."""
        from flint import fq_default_ctx

        return fq_default_ctx(self.prime, self.degree)

    @cached_property
    def generator(self) -> Any:
        """The primitive element in flint."""
        from flint import fmpz

        if self.degree > 1:
            return self.context.gen()
        exponents = [self.units // int(prime) for prime, _ in fmpz(self.units).factor()]
        roots = (g for g in range(1, self.prime) if all(pow(g, exponent, self.prime) != 1 for exponent in exponents))
        return self.context(next(roots))

    @cached_property
    def codes(self) -> np.ndarray:
        """Each power of the generator as the number whose digits in base ``prime`` are its coefficients."""
        kind: Any = np.int64 if self.degree == 1 else np.int32
        basis = [self.generator**i for i in range(self.degree)]
        powers = np.eye(1, self.degree, dtype=kind)
        while len(powers) < self.units:
            factor = self.generator ** len(powers)
            matrix = np.array([[int(digit) for digit in (factor * x).to_list()] for x in basis], kind)
            powers = np.concatenate((powers, powers[: self.units - len(powers)] @ matrix % self.prime))
        return powers @ self.prime ** np.arange(self.degree, dtype=kind)

    @cached_property
    def logs(self) -> np.ndarray:
        """The inverse of :attr:`codes`."""
        logs = np.full(self.order, self.zero, np.int32)
        logs[self.codes] = np.arange(self.units)
        return logs

    @cached_property
    def _reduced(self) -> np.ndarray:
        """For each sum of two logarithms, that of the product: the sum modulo u, or zero if it is 2u or more."""
        return np.concatenate((np.arange(self.zero) % self.units, np.full(self.zero + 1, self.zero))).astype(np.int32)

    @cached_property
    def _zech(self) -> np.ndarray:
        """At b - a, which may be negative, what to add to a to get the logarithm of the sum.

        For two units that is the logarithm of ``1 + e**(b - a)``. It is 0 if b is zero, and b - a if a is zero.
        """
        u, last = self.units, self.codes % self.prime
        plus_one = self.logs[self.codes - last + (last + 1) % self.prime]
        return np.concatenate((plus_one, np.zeros(u + 1), np.arange(-2 * u, -u), plus_one)).astype(np.int32)

    def add(self, a: Logs, b: Logs) -> np.ndarray:
        """The sums of elements or of arrays of them."""
        return self._reduced[a + self._zech[b - a]]

    def subtract(self, a: Logs, b: Logs) -> np.ndarray:
        return self.add(a, self.multiply(b, self.minus_one))

    def multiply(self, a: Logs, b: Logs) -> np.ndarray:
        return self._reduced[a + b]

    def divide(self, a: Logs, b: Logs) -> np.ndarray:
        """The quotients by nonzero b."""
        return self.multiply(a, -b % self.units)

    def roots(self, radix: int) -> np.ndarray:
        """The roots of unity that stand for the digits of a radix."""
        if self.units % radix:
            raise InputError(
                f"the radix {radix} does not divide {self.units}, the number of units of GF({self.order}); "
                f"choose a field whose order is 1 more than a multiple of every radix"
            )
        return np.arange(radix, dtype=np.int32) * (self.units // radix)

    def sums(self, weights: Sequence[int], threshold: int, radices: Sequence[int]) -> np.ndarray:
        """``w.x + T`` for every row."""
        sums = np.array([threshold], np.int32)
        for weight, radix in zip(weights[::-1], radices[::-1]):
            sums = self.add(self.multiply(weight, self.roots(radix))[:, None], sums).ravel()
        return sums


_field = lru_cache(maxsize=32)(Field)
