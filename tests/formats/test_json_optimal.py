import pytest

import thelma_sym as ts

PARITY = " ^ ".join(f"x{i}" for i in range(12))
FRACTIONAL = ts.ThresholdElement((29, 25, 19, 15, 12, 8, 3, 3), 53)


@pytest.mark.parametrize("f", ["0", "1111", "a & ~b", FRACTIONAL, "0x1x00x1"])
def test_a_weight_bound_comes_back(f):
    again = ts.from_json(ts.to_json(bound := ts.weight_bound(f)))
    assert again == bound and again.verify(f)


@pytest.mark.parametrize("f", ["1", "a & ~b", "a ^ b & c", "0110x00x", PARITY])
def test_a_degree_comes_back_with_its_proofs(f):
    again = ts.from_json(ts.to_json(d := ts.threshold_degree(f)))
    assert (again, again.polynomial, again.obstruction) == (d, d.polynomial, d.obstruction)
    assert again.verify(f)
    assert d == 0 or ts.from_json(ts.to_json(d.obstruction)) == d.obstruction


@pytest.mark.parametrize(("old", "new"), [('"-4"', '"-1"'), ('"01": "1"', '"01": "2"'), ('"degree": 2', '"degree": 3')])
def test_a_forged_degree_loads_and_fails(old, new):
    assert not ts.from_json(ts.to_json(ts.threshold_degree("a ^ b")).replace(old, new)).verify("a ^ b")


@pytest.mark.parametrize(("old", "new"), [('"-4"', '"1/2"'), ('["a"]', '["z"]'), ('"terms"', '"term"')])
def test_a_malformed_degree_is_bad_input(old, new):
    with pytest.raises(ts.InputError, match="document"):
        ts.from_json(ts.to_json(ts.threshold_degree("a ^ b")).replace(old, new))
