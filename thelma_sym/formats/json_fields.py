"""Reading the fields of a JSON object, with errors that say where."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from thelma_sym._backend.allowance import Allowance
from thelma_sym._backend.numbers import Exact, written
from thelma_sym.core.names import Names, Placeholder, are_placeholders, checked_names, default_names
from thelma_sym.errors import InputError, brief

T = TypeVar("T")
_KINDS = {str: "a string", list: "a list", dict: "an object", int: "an integer", bool: "true or false"}


class Fields:
    """One object of a document, and the path to it."""

    def __init__(self, data: object, path: str, allowance: Allowance | None = None) -> None:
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

    def optional(self, key: str, *kinds: type, default: object = None) -> Any:
        """The same for a field that may be absent."""
        return self.get(key, *kinds) if key in self else default

    def one_of(self, *keys: str) -> str:
        """Which of these fields the object has, as it may have only one. If it has none, the first."""
        present = [key for key in keys if key in self.data]
        if len(present) > 1:
            raise InputError(f"{self.path} has both {present[0]!r} and {present[1]!r}; keep one")
        return present[0] if present else keys[0]

    def names(self, key: str = "variables") -> Names:
        """The inverse of :func:`write_names`."""
        names = checked_names(self.items(key, str))
        is_named = self.optional("named", bool, default=not _look_unnamed(names))
        return names if is_named else tuple(map(Placeholder, names))

    def number(self, key: str) -> Exact:
        """A field that is an exact number."""
        return self.allowance.number(self.get(key, str, int), self._inner(key))

    def integer(self, key: str) -> int:
        """A field that is a whole number of any length."""
        if not isinstance(number := self.number(key), int):
            raise InputError(f"{self._inner(key)} must be an integer, unlike {brief(written(number))}")
        return number

    def child(self, key: str) -> Fields:
        """A field that is an object."""
        return Fields(self.get(key, dict), self._inner(key), self.allowance)

    def each(self, key: str, read: Callable[..., T], *arguments: object) -> list[T]:
        """A field that is a list. Its items are read by one of the methods above, such as ``Fields.number``."""
        items = Fields(dict(enumerate(self.get(key, list))), self._inner(key), self.allowance)
        return [read(items, index, *arguments) for index in items.data]

    def items(self, key: str, *kinds: type) -> list[Any]:
        """A field that lists values of these JSON types."""
        return self.each(key, Fields.get, *kinds)

    def children(self, key: str) -> list[Fields]:
        """A field that lists objects."""
        return self.each(key, Fields.child)

    def _inner(self, key: str | int) -> str:
        if isinstance(key, int):
            return f"{self.path}[{key}]"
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
