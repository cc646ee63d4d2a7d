import functools
import itertools
import pickle
import random
from types import SimpleNamespace

import flint
import numpy as np
import pandas as pd
import pytest
import sympy

import thelma_sym as ts
from thelma_sym import FieldNumber, FieldThresholdElement, ManyValuedFunction
from thelma_sym.fields import search


class Plain:
    """A field by flint's arithmetic and a dictionary of logarithms."""

    def __init__(self, order):
        ((prime, degree),) = sympy.factorint(order).items()
        self.context, self.units = flint.fq_default_ctx(prime, degree), order - 1
        root = self.context.gen() if degree > 1 else self.context(sympy.primitive_root(prime))
        self.powers = [root**exponent for exponent in range(self.units)]
        self.logs = {str(power): exponent for exponent, power in enumerate(self.powers)}
        self.elements = [self.context.zero(), *self.powers]

    def sum_logs(self, structure, radices):
        """The logarithm of w.x + T in each row, or None if a sum is zero."""
        points = itertools.product(*(self.powers[:: self.units // radix] for radix in radices))
        logs = [self.logs.get(str(sum((w * x for w, x in zip(structure, point)), structure[-1]))) for point in points]
        return None if None in logs else logs

    def first_structures(self, radices, levels):
        """For each function that has a structure, the first by its offsets in the kept rows. Tries them all."""
        rows, width = list(itertools.product(*map(range, radices))), self.units // levels
        kept = [index for index, row in enumerate(rows) if sum(radices) - len(radices) - sum(row) <= 1]
        found = {}
        for structure in itertools.product(self.elements, repeat=len(radices) + 1):
            if logs := self.sum_logs(structure, radices):
                offsets = [logs[index] % width for index in kept]
                found.setdefault(tuple(log // width for log in logs), []).append((offsets, structure))
        return {values: min(options)[1] for values, options in found.items()}


@functools.cache
def first_structures(order, radices, levels):
    return Plain(order).first_structures(radices, levels)


@pytest.mark.parametrize("order", [2, 3, 4, 7, 8, 9, 16, 25])
def test_arithmetic_agrees_with_flint(order):
    plain = Plain(order)
    pairs = list(zip([FieldNumber(order, exponent) for exponent in (None, *range(order - 1))], plain.elements))
    for (a, x), (b, y) in itertools.product(pairs, pairs[:9]):
        results = [(a + b, x + y), (a - b, x - y), (a * b, x * y), (2 - a, 2 - x), (a**3, x**3), (-a, -x)]
        for ours, theirs in results + ([(a / b, x / y), (b**-2, 1 / y**2)] if b else []):
            assert ours.to_flint(order) == theirs


def test_subfields_are_embedded_as_in_gap():
    assert FieldNumber(16, 5) == FieldNumber(4)
    assert {FieldNumber(81, 40), FieldNumber(9, 4), FieldNumber(3)} == {FieldNumber(3)}
    for a, b in itertools.product(range(3), repeat=2):
        total = FieldNumber(4, a) + FieldNumber(4, b)
        assert total.to_flint(64) == FieldNumber(4, a).to_flint(64) + FieldNumber(4, b).to_flint(64)
    assert (FieldNumber(4) * FieldNumber(8)).order == 64
    assert [int(FieldNumber(prime)) for prime in (2, 3, 7, 13, 41, 65537)] == [1, 2, 3, 2, 6, 3]


@pytest.mark.parametrize(
    ("order", "radices", "levels"),
    [
        (5, (2, 2, 2), 2),
        (7, (3, 2), 3),
        (9, (2, 2, 2), 2),
        (9, (4, 2), 2),
        (4, (3, 3), 3),
        (13, (2, 3), 2),
        (16, (3,), 5),
    ],
)
@pytest.mark.parametrize("batch", [1, 1 << 22])
def test_the_search_finds_the_first_structure_or_that_there_is_none(order, radices, levels, batch, monkeypatch):
    monkeypatch.setattr(search, "_SUMS", batch)
    rng, first = random.Random(1), first_structures(order, radices, levels)
    known = sorted(first)
    others = [tuple(rng.choices(range(levels), k=len(known[0]))) for _ in range(8)]
    for values in rng.choices(known, k=12) + others:
        f = ManyValuedFunction(values, radices, levels)
        answer = ts.realize_over_field(f, order)
        assert bool(answer) == (values in first)
        if answer:
            assert tuple(x.to_flint(order) for x in (*answer.weights, answer.threshold)) == first[values]
            assert answer == FieldThresholdElement(first[values][:-1], first[values][-1], order, radices, levels)
            assert answer.verify(f)
        else:
            top = f.array[(..., *[-1] * (f.arity - answer.inputs))]
            assert not ts.realize_over_field(ManyValuedFunction(top.ravel(), top.shape, levels), order)


def test_the_search_prunes():
    """Trying every vector would take 15**13 steps."""
    element = FieldThresholdElement([1, 2, 0, 1, 1, 0, 0, 2, 1, 0, 1, 3], 14, 31)
    assert ts.realize_over_field(element.function, 31, budget=10**6).function == element.function
    assert not ts.realize_over_field(
        ts.BooleanFunction.from_int(random.Random(2).getrandbits(4096), 12), 31, budget=10**6
    )
    with pytest.raises(ts.LimitExceeded, match="raise budget"):
        ts.realize_over_field(element.function, 31, budget=100)


def test_a_function_of_no_inputs():
    assert ts.realize_over_field(ManyValuedFunction([2], (), 3), 7).function.values == (2,)


def test_verify_rejects_a_forged_element():
    xor = ts.realize_over_field("a ^ b", 5)
    assert xor.verify("a ^ b")
    assert not FieldThresholdElement((4, 4), 1, 5).verify("a ^ b")
    assert not xor.verify(ManyValuedFunction([0, 1, 1, 0], 2, 4))
    element = ts.realize_over_field("a & ~b", 5)
    assert element.verify(ts.BooleanFunction.from_expr("a & ~b", "b a"))
    assert not element.verify("b & ~a")
    with pytest.raises(ts.InputError, match="variables"):
        element.verify("a & c")


def test_a_many_valued_function_is_its_table():
    f = ManyValuedFunction("001122", (2, 3), variables="a b")
    assert [f(point) for point in f.points()] == [0, 0, 1, 1, 2, 2]
    assert f({"b": 2, "a": 0}) == f(0, 2) == 1
    assert ManyValuedFunction(range(9), 3, 9).radices == (3, 3)
    assert ManyValuedFunction([0, 0, 1, 0], 2).to_boolean() == ts.as_function("0010")


@pytest.mark.parametrize(
    "value",
    [
        FieldNumber(9, 5),
        FieldNumber(7, None),
        ManyValuedFunction([0, 0, 1, 1, 2, 2], (2, 3), variables=["a_b%", "<b>"]),
        FieldThresholdElement([FieldNumber(9), FieldNumber(9, 2)], FieldNumber(9, 5), 9, variables=["a_b%", "c"]),
        FieldThresholdElement([2], 0, 5, 4),
        ts.NoFieldElement(3, 2),
    ],
)
def test_values_rebuild_pickle_and_show(value):
    for copy in (eval(repr(value), {name: getattr(ts, name) for name in dir(ts)}), pickle.loads(pickle.dumps(value))):
        assert (copy, hash(copy)) == (value, hash(value))
    assert "%" not in sympy.latex(value).replace(r"\%", "")


def test_large_values_abbreviate():
    f = ManyValuedFunction([0] * 3**8, 3)
    assert repr(f) == "<ManyValuedFunction of 8 variables>"
    assert len(sympy.latex(f)) < 2000


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: FieldNumber(6), ts.InputError, "power of a prime"),
        (lambda: FieldNumber(1), ts.InputError, "at least 2"),
        (lambda: FieldNumber(2**21), ts.LimitExceeded, "1,048,576"),
        (lambda: FieldNumber(5, 0.5), ts.InputError, "exponent"),
        (lambda: FieldNumber(5) + FieldNumber(7), ts.InputError, "no common field"),
        (lambda: 1 / FieldNumber(5, None), ZeroDivisionError, "zero"),
        (lambda: int(FieldNumber(4)), ts.InputError, "prime field"),
        (lambda: ManyValuedFunction([0, 1, 2, 0], 3), ts.InputError, "need 9"),
        (lambda: ManyValuedFunction([0, 1, 3], 3), ts.InputError, "row 2"),
        (lambda: ManyValuedFunction([0, 1, 10**30], 3), ts.InputError, "row 2"),
        (lambda: ManyValuedFunction([0, 0.5], 2), ts.InputError, "row 1"),
        (lambda: ManyValuedFunction([0], [1]), ts.InputError, "radix"),
        (lambda: ManyValuedFunction([0], [2] * 40), ts.LimitExceeded, "rows"),
        (lambda: ManyValuedFunction([0, 1, 2], 3)(3), ts.InputError, "below"),
        (lambda: ManyValuedFunction([0, 1, 2], 3).to_boolean(), ts.InputError, "radix 2"),
        (lambda: FieldThresholdElement([1, 1], 2, 5), ts.InputError, r"zero at the point \(1, 1\)"),
        (lambda: FieldThresholdElement([1], 2, 5, 3), ts.InputError, "does not divide 4"),
        (lambda: FieldThresholdElement([1], 2, 5, (2, 2)), ts.InputError, "one for each"),
        (lambda: FieldThresholdElement([FieldNumber(8)], 1, 16, 3), ts.InputError, "not a subfield"),
        (lambda: FieldThresholdElement([Plain(25).powers[1]], 1, 9), ts.InputError, "another field"),
        (lambda: FieldThresholdElement([0.5], 2, 5), ts.InputError, "a weight"),
        (lambda: ts.realize_over_field("0110", 4), ts.InputError, "does not divide 3"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_weights_from_other_libraries_keep_their_field():
    from flint import nmod

    class Galois(int):
        """What the library reads of an element of ``galois.GF(9)``, which takes seconds to import."""

        order, irreducible_poly = 9, SimpleNamespace(coeffs=np.array([1, 2, 2]))

    z = ts.FieldNumber(9)
    assert ts.FieldThresholdElement([Galois(3), Galois(4)], z**5, 9).weights == (z, z**2)
    with pytest.raises(ts.InputError, match="not a subfield"):
        ts.FieldThresholdElement([Galois(3)], 1, 3)
    Galois.irreducible_poly.coeffs = np.array([1, 0, 1])
    with pytest.raises(ts.InputError, match="Conway"):
        ts.FieldThresholdElement([Galois(3)], 1, 9)
    with pytest.raises(ts.InputError, match="modulo 7"):
        ts.FieldThresholdElement([nmod(6, 7)], 2, 5)


def test_names_match_by_name():
    element = ts.FieldThresholdElement({"b": 11, "a": 6}, 3, 13, radices=(2, 3), variables="a b")
    f = element.function
    assert f.values == (2, 1, 0, 0, 0, 2) and f(pd.Series({"b": 1, "a": 0})) == 1
    assert element.verify(ts.ManyValuedFunction(f.array.T.ravel(), (3, 2), 3, "b a"))
    with pytest.raises(ts.InputError, match="variables"):
        element.verify(ts.ManyValuedFunction(f.values, (2, 3), 3, "x1 x2"))
    assert ts.realize_over_field("a ^ b", 3).verify("a ^ b") and not ts.realize_over_field("a ^ b", 3).verify("a")


def test_radices_are_read_by_their_labels_and_never_from_a_set():
    radices = pd.Series({"b": 3, "a": 2})
    assert FieldThresholdElement({"a": 6, "b": 11}, 3, 13, radices).function.radices == (2, 3)
    assert ManyValuedFunction("001122", radices, variables="a b").radices == (2, 3)
    for call in (lambda: ManyValuedFunction("001122", {3, 2}), lambda: ManyValuedFunction("0120", 2, 3)({1, 0})):
        with pytest.raises(ts.InputError, match="must be a"):
            call()


def test_a_sympy_integer_on_the_left_counts_in_the_field():
    two = FieldNumber(5)
    assert sympy.Integer(4) * two == sympy.Integer(1) / two == sympy.Integer(0) - two == two + 1
