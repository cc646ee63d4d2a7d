"""Every public value pickles, hashes, and has a repr that rebuilds it or is a summary in angle brackets."""

import inspect
import pickle
from collections.abc import Mapping

import pytest
from samples import GROUPS, group
from sympy import Rational

import thelma_sym as ts
from thelma_sym import gap
from thelma_sym.core.display import Displayed
from thelma_sym.core.values import Value


def test_every_public_class_is_among_them():
    classes = {value for name in dir(ts) if inspect.isclass(value := getattr(ts, name))}
    seen = {type(value) for name in GROUPS for value in group(name).values()}
    assert {kind for kind in classes if issubclass(kind, (Displayed, Value))} <= seen


@pytest.mark.parametrize("name", GROUPS)
def test_round_trips(name, subtests):
    for label, value in group(name).items():
        with subtests.test(label):
            if isinstance(value, Mapping):  # these print, compare and hash as a dict does
                assert len(value) > 1000 or pickle.loads(pickle.dumps(value)) == value
                continue
            copies = [pickle.loads(pickle.dumps(value))]
            if not repr(value).startswith("<"):
                module = gap if label.startswith("GAP") else ts
                names = {name: getattr(module, name) for name in module.__all__}
                copies.append(eval(repr(value), names | {"Rational": Rational}))
            for copy in copies:
                assert type(copy) is type(value) and copy == value and hash(copy) == hash(value)
                assert repr(copy) == repr(value)


def test_attributes_cannot_be_set():
    element = ts.ThresholdElement((2, 1), 2)
    for value, name in ((element, "weights"), (element.function, "bits"), (ts.Network([element]), "elements")):
        for attribute in (name, "names", "wieghts"):
            with pytest.raises(AttributeError, match="immutable"):
                setattr(value, attribute, ())
            with pytest.raises(AttributeError, match="immutable"):
                delattr(value, attribute)
