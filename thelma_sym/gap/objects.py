"""What Thelma's objects share: each wraps one value of the library, and compares by its truth vector."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Self

from thelma_sym.analysis import distinguishing_point, equivalent
from thelma_sym.core import BooleanFunction
from thelma_sym.core.names import default_names, is_unnamed
from thelma_sym.core.values import Wrapper
from thelma_sym.fields.many_valued import as_many_valued

_wrappers: dict[type, type[GapObject]] = {}


class GapObject(Wrapper, ABC):
    """``repr`` is what GAP's prompt shows, and ``str`` what ``Print`` writes."""

    __slots__ = ("_value",)
    _value: Any

    def __init_subclass__(cls, wraps: tuple[type, ...] = ()) -> None:
        _wrappers.update(dict.fromkeys(wraps, cls))

    @classmethod
    def wrapping(cls, value: Any) -> Self:
        """The object for a value of the library."""
        wrapper = object.__new__(cls)
        wrapper._value = value
        return wrapper

    def to_library(self) -> Any:
        """The library's own value."""
        return self._value

    @abstractmethod
    def display(self) -> str:
        """What ``Display`` writes."""

    @abstractmethod
    def source(self) -> str:
        """GAP source that rebuilds the object."""

    def _output(self) -> BooleanFunction | tuple[int, ...]:
        """The truth vector: as a function on numbered variables if it is that of a Boolean one."""
        f = getattr(self.to_library(), "function", self._value)
        if isinstance(f, BooleanFunction):
            return numbered(f)
        is_boolean = f.array.size.bit_count() == 1 and f.array.max() < 2
        return BooleanFunction.from_table(f.array.ravel()) if is_boolean else f.values

    def _precedes(self, other: Self) -> bool:
        f, g = self._output(), other._output()
        if isinstance(f, tuple) or isinstance(g, tuple) or f.arity != g.arity:
            return _values(f) < _values(g)
        point = distinguishing_point(f, g)
        return point is not None and bool(g(point))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other := as_gap(other), type(self)):
            return NotImplemented
        f, g = self._output(), other._output()
        return f == g if isinstance(f, tuple) or isinstance(g, tuple) else f.arity == g.arity and equivalent(f, g)

    def __lt__(self, other: object) -> bool:
        return self._precedes(other) if isinstance(other := as_gap(other), type(self)) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return other._precedes(self) if isinstance(other := as_gap(other), type(self)) else NotImplemented

    def __le__(self, other: object) -> bool:
        return not self > other

    def __ge__(self, other: object) -> bool:
        return not self < other

    def __hash__(self) -> int:
        return hash(self._output())

    def _latex(self, printer: object = None) -> str:
        """For ``sympy.latex``. A notebook shows GAP's text."""
        return self.to_library()._latex(printer)


def as_gap(value: object) -> Any:
    """Thelma's object for a value of the library; anything else as it is."""
    wrapper = _wrappers.get(type(value))
    return value if wrapper is None else wrapper.wrapping(value)


def numbered(f: BooleanFunction) -> BooleanFunction:
    """The function without its names, as Thelma knows variables only by their numbers."""
    return f if is_unnamed(f.names) else f.rename(default_names(f.arity))


def _values(output: BooleanFunction | tuple[int, ...]) -> tuple[int, ...]:
    return output if isinstance(output, tuple) else as_many_valued(output).values
