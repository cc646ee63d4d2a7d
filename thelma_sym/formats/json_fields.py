"""Reading the fields of a JSON object, with errors that say where."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from thelma_sym.errors import InputError, brief

_KINDS = {str: "a string", list: "a list", dict: "an object", int: "an integer", bool: "true or false"}


class Fields:
    """One object of a document, and the path to it."""

    def __init__(self, data: Any, path: str) -> None:
        if not isinstance(data, dict):
            raise InputError(f"{path} must be an object, not {brief(data)}")
        self.data, self.path = data, path

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def get(self, key: str, *kinds: type) -> Any:
        """A field, which must be there and be of one of these JSON types."""
        if key not in self.data:
            raise InputError(f"{self.path} has no field {key!r}")
        if type(self.data[key]) not in kinds:
            wanted = " or ".join(_KINDS[kind] for kind in kinds)
            raise InputError(f"{self.path}.{key} must be {wanted}, not {brief(self.data[key])}")
        return self.data[key]

    def items(self, key: str, *kinds: type) -> list[Any]:
        """A field that lists values of these JSON types."""
        for index, item in enumerate(self.get(key, list)):
            if type(item) not in kinds:
                wanted = " or ".join(_KINDS[kind] for kind in kinds)
                raise InputError(f"{self.path}.{key}[{index}] must be {wanted}, not {brief(item)}")
        return self.data[key]

    def child(self, key: str) -> Fields:
        """A field that is an object."""
        return Fields(self.get(key, dict), f"{self.path}.{key}")

    def children(self, key: str) -> list[Fields]:
        """A field that lists objects."""
        return [Fields(item, f"{self.path}.{key}[{index}]") for index, item in enumerate(self.get(key, list))]


class Codec(NamedTuple):
    """How the values of one class are stored: the name in their "type" field, and the rest of their fields."""

    name: str
    kind: type
    write: Callable[[Any], dict[str, Any]]
    read: Callable[[Fields], Any]
