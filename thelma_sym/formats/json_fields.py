"""Reading the fields of a JSON object, with errors that say where."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from thelma_sym._backend.allowance import Allowance
from thelma_sym._backend.numbers import Exact
from thelma_sym.core.names import Names, Placeholder, are_placeholders, checked_names, default_names
from thelma_sym.errors import InputError, brief

_KINDS = {str: "a string", list: "a list", dict: "an object", int: "an integer", bool: "true or false"}


class Fields:
    """One object of a document, and the path to it."""

    def __init__(self, data: Any, path: str, allowance: Allowance | None = None) -> None:
        if not isinstance(data, dict):
            raise InputError(f"{path} must be an object, not {brief(data)}")
        self.data, self.path, self.allowance = data, path, allowance or Allowance(0)

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def get(self, key: str, *kinds: type) -> Any:
        """A field, which must be there and be of one of these JSON types."""
        if key not in self.data:
            raise InputError(f"{self.path} has no field {key!r}")
        if type(self.data[key]) not in kinds:
            wanted = " or ".join(_KINDS[kind] for kind in kinds)
            raise InputError(f"{self._inner(key)} must be {wanted}, not {brief(self.data[key])}")
        return self.data[key]

    def items(self, key: str, *kinds: type) -> list[Any]:
        """A field that lists values of these JSON types."""
        for index, item in enumerate(self.get(key, list)):
            if type(item) not in kinds:
                wanted = " or ".join(_KINDS[kind] for kind in kinds)
                raise InputError(f"{self.path}.{key}[{index}] must be {wanted}, not {brief(item)}")
        return self.data[key]

    def one_of(self, *keys: str) -> str:
        """Which of these fields the object has, as it may have only one. If it has none, the first."""
        present = [key for key in keys if key in self.data]
        if len(present) > 1:
            raise InputError(f"{self.path} has both {present[0]!r} and {present[1]!r}; keep one")
        return present[0] if present else keys[0]

    def names(self, key: str = "variables") -> Names:
        """The inverse of :func:`write_names`."""
        names = checked_names(self.items(key, str))
        is_named = self.get("named", bool) if "named" in self else not _look_unnamed(names)
        return names if is_named else tuple(map(Placeholder, names))

    def number(self, key: str) -> Exact:
        """A field that is an exact number."""
        return self.allowance.number(self.get(key, str, int), self._inner(key))

    def structure(self) -> tuple[list[Exact], Exact]:
        """The fields "weights" and "threshold"."""
        what = f"{self.path}.weights: each"
        weights = [self.allowance.number(weight, what) for weight in self.items("weights", str, int)]
        self.allowance.scale([*weights, threshold := self.number("threshold")])
        return weights, threshold

    def child(self, key: str) -> Fields:
        """A field that is an object."""
        return Fields(self.get(key, dict), self._inner(key), self.allowance)

    def children(self, key: str) -> list[Fields]:
        """A field that lists objects."""
        return [
            Fields(item, f"{self.path}.{key}[{index}]", self.allowance)
            for index, item in enumerate(self.get(key, list))
        ]

    def _inner(self, key: str) -> str:
        return f"{self.path}.{key}" if len(key) < 40 and key.isidentifier() else f"{self.path}[{brief(key)}]"


def write_names(names: Names, key: str = "variables") -> dict[str, Any]:
    """The field "variables". In a document x1 ... xn, in any order, were never named, and all other names were typed.

    Where that is not so, the field "named" says it.
    """
    is_named = not are_placeholders(names)
    return {key: names, "named": is_named} if is_named == _look_unnamed(names) else {key: names}


def _look_unnamed(names: Names) -> bool:
    return set(names) == set(default_names(len(names)))


class Codec(NamedTuple):
    """How the values of one class are stored: the name in their "type" field, and the rest of their fields."""

    name: str
    kind: type
    write: Callable[[Any], dict[str, Any]]
    read: Callable[[Fields], Any]
