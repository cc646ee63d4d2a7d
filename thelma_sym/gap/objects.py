"""Thelma's functions, elements and networks. Each wraps one value of the library, and compares by its truth vector."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any, Self

from thelma_sym import core
from thelma_sym._backend.numbers import NumberLike, natural, written
from thelma_sym.analysis import distinguishing_point, equivalent
from thelma_sym.core import BooleanFunction
from thelma_sym.core.element import ElementLike, as_element
from thelma_sym.core.names import default_names, is_unnamed
from thelma_sym.core.values import Wrapper
from thelma_sym.errors import InputError, brief
from thelma_sym.fields.many_valued import ManyValuedFunction, as_many_valued, checked_shape
from thelma_sym.fields.number import FieldLike
from thelma_sym.gap import state
from thelma_sym.gap.fields import digits
from thelma_sym.gap.values import Fail, List, fail, list_text, view

#: Thelma displays the table of an element or a network of up to so many inputs.
_TABLE_INPUTS = 4
#: The class that stands for each type of the library. Each class enters itself.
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
    def _arguments(self) -> tuple[str, ...]:
        """The arguments of the constructor, as GAP source."""

    def source(self) -> str:
        """GAP source that rebuilds the object."""
        return f"{type(self).__name__}({', '.join(self._arguments())})"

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


class LogicFunction(GapObject, wraps=(BooleanFunction, ManyValuedFunction)):
    """The function of n variables with these values. ``d`` is one radix, or n input radices and the output radix.

    >>> LogicFunction(2, 2, [0, 0, 0, 1]), LogicFunction(1, [3, 2], [0, 1, 1])
    (< Boolean function of 2 variables >, < logic function of 1 variables and dimension vector [ 3, 2 ]>)
    """

    #: Whether ``d`` was a list. That then shows even where one radix would do.
    __slots__ = ("_shows_shape",)

    def __init__(self, n: int, d: int | Iterable[int], values: Iterable[FieldLike] | str) -> None:
        n, self._shows_shape = natural(n, "the number of variables", 1), isinstance(d, Iterable)
        if self._shows_shape or d != 2:
            *radices, levels = dimensions_of(d, n)
            self._value = ManyValuedFunction(digits(values), radices, levels)
        else:
            self._value = BooleanFunction.from_table(digits(values))
            if self._value.arity != n:
                raise InputError(f"there are {1 << self._value.arity} values, but {n} variables need 2**{n}: one a row")

    def to_library(self) -> BooleanFunction | ManyValuedFunction:
        """A BooleanFunction if every radix is 2, and else a ManyValuedFunction."""
        f = self._value
        return f.to_boolean() if isinstance(f, ManyValuedFunction) and f.is_boolean else f

    def _dimensions(self) -> int | list[int]:
        """One radix, or the dimension vector."""
        radices = [2] if isinstance(f := self._value, BooleanFunction) else [*f.radices, f.levels]
        return radices if getattr(self, "_shows_shape", False) or len(set(radices)) > 1 else radices[0]

    def _title(self) -> str:
        n, d = self._value.arity, self._dimensions()
        if isinstance(d, list):
            return f"logic function of {n} variables and dimension vector {view(d)}"
        return f"{'Boolean' if d == 2 else f'{d}-valued logic'} function of {n} variables"

    def _arguments(self) -> tuple[str, ...]:
        f = as_many_valued(self._value)
        return str(f.arity), view(self._dimensions()), list_text(map(str, f.values))

    def __repr__(self) -> str:
        return f"< {self._title()}>" if isinstance(self._dimensions(), list) else f"< {self._title()} >"

    def __str__(self) -> str:
        return "[{}, {},{}]".format(*self._arguments())

    def display(self) -> str:
        f = as_many_valued(self._value)
        rows = [f"{list_text(map(str, point))} || {value}" for point, value in zip(f.points(), f.values)]
        return "\n".join(rows if isinstance(self._dimensions(), list) else [f"{self._title()}.", *rows])


def dimensions_of(d: int | Iterable[int], n: int) -> list[int]:
    """The radices of the n inputs and of the output, from one radix or a list."""
    if not isinstance(d, Iterable):
        checked_shape([natural(d, "d, unless it is a list,", 2)] * min(n, 64))  # before a huge n makes a huge list
        return [d] * (n + 1)
    if len(dimensions := list(d)) != n + 1:
        raise InputError(f"d has {len(dimensions)} radices; it needs one for each of {n} inputs and one for the output")
    return dimensions


def IsLogicFunction(value: object) -> bool:
    """Whether the value is a function, of Thelma or of the library."""
    return isinstance(as_gap(value), LogicFunction)


def _realizes(f: BooleanFunction) -> str:
    """The end of the display of an element or a network: a small table, and the rows of the kernel."""
    lines = ["realizes the function f :"]
    if f.arity <= _TABLE_INPUTS:
        lines.append(LogicFunction.wrapping(f).display())
    true = f.count()
    if true in (0, 1 << f.arity):
        lines.append(f"Function = {int(true > 0)}")
    else:
        label, kernel = ("Sum of Products", f) if 2 * true <= 1 << f.arity else ("Product of Sums", ~f)
        lines.append(f"{label}:{list_text(map(str, kernel.minterms()))}")
    return "\n".join(lines)


class ThresholdElement(GapObject, wraps=(core.ThresholdElement,)):
    """The element that fires when ``w.x >= T``. ``==`` and ``<`` compare truth vectors of equal length.

    >>> ThresholdElement([1, 2], 3) == ThresholdElement([1, 1], 2)
    True
    """

    __slots__ = ()

    def __init__(self, weights: Iterable[NumberLike], threshold: NumberLike) -> None:
        self._value = core.ThresholdElement(weights, threshold)
        if not self._value.arity:
            raise InputError("a threshold element needs at least one weight")

    def _precedes(self, other: ThresholdElement) -> bool:
        return self._value.arity == other._value.arity and super()._precedes(other)

    def _arguments(self) -> tuple[str, str]:
        *weights, threshold = map(written, self._value.exact)
        return list_text(weights), threshold

    def __repr__(self) -> str:
        return "< threshold element with weight vector {} and threshold {} >".format(*self._arguments())

    def __str__(self) -> str:
        return "[{}, {}]".format(*self._arguments())

    def display(self) -> str:
        heading = "Weight vector = {}, Threshold = {}.".format(*self._arguments())
        return f"{heading}\nThreshold Element {_realizes(self._value.function)}"


def numbered_element(value: ThresholdElement | ElementLike, what: str) -> core.ThresholdElement:
    """The element without its names, as Thelma knows variables only by their numbers."""
    element = as_element(value, what)
    return element if is_unnamed(element.names) else core.ThresholdElement(element.exact[:-1], element.exact[-1])


def IsThresholdElement(value: object) -> bool:
    """Whether the value is a threshold element, of Thelma or of the library."""
    return isinstance(as_gap(value), ThresholdElement)


def OutputOfThresholdElement(element: ThresholdElement | ElementLike) -> LogicFunction:
    """The function that the element computes."""
    return LogicFunction.wrapping(numbered_element(element, "element").function)


def StructureOfThresholdElement(element: ThresholdElement | ElementLike) -> List:
    """``[weights, threshold]``."""
    own = numbered_element(element, "element")
    return List([List(own.weights), own.threshold])


def RandomThresholdElement(n: int, lo: int, hi: int, *, seed: int | None = None) -> ThresholdElement:
    """An element whose n weights and threshold are drawn from ``lo`` to ``hi``, from GAP's random stream.

    With ``seed``, it is the first element that GAP draws after a reset to that seed, and the stream stays as it is.

    >>> RandomThresholdElement(4, -10, 10, seed=1)
    < threshold element with weight vector [ -1, -3, -7, 0 ] and threshold 9 >
    """
    stream = state.current.get().stream if seed is None else state.RandomStream(seed)
    return ThresholdElement([stream.draw(lo, hi) for _ in default_names(natural(n, "n", 1))], stream.draw(lo, hi))


class NeuralNetwork(GapObject, wraps=(core.Network,)):
    """Threshold elements under OR for ``true``, under AND for ``false``, or a single one for ``fail``.

    >>> NeuralNetwork([ThresholdElement([1, 1], 1), ThresholdElement([-1, -2], -2)], False)
    < neural network with 2 threshold elements on inner layer and conjunction on outer level >
    """

    __slots__ = ()

    def __init__(self, elements: Iterable[ThresholdElement | ElementLike], outer: bool | Fail) -> None:
        if not isinstance(elements, Iterable):
            raise InputError(f"elements must be a list of threshold elements, not {brief(elements)}")
        inner = [numbered_element(element, "each of elements") for element in elements]
        if not isinstance(outer, Hashable) or outer not in (True, False, fail):
            raise InputError(f"outer must be true for OR, false for AND, or fail for one element, not {brief(outer)}")
        if not inner or (outer is fail) != (len(inner) == 1):
            raise InputError(f"a network has one element with fail, and else at least two, not {len(inner)}")
        if len(widths := sorted({element.arity for element in inner})) > 1:
            raise InputError(f"all elements need the same number of weights, not {widths[0]} and {widths[1]}")
        self._value = core.Network(inner, "or" if outer or outer is fail else "and")

    def _inner(self) -> list[ThresholdElement]:
        """The hidden elements. A network that has none is a constant, and gets one."""
        network = self._value
        elements = network.elements or [core.ThresholdElement([0] * network.arity, 1 - network.output_element(()))]
        return list(map(ThresholdElement.wrapping, elements))

    def _outer(self) -> str | None:
        gate = self._value.output
        if self._value.elements and not isinstance(gate, str):
            return f"threshold element {ThresholdElement.wrapping(gate)}"
        return None if len(self._value.elements) < 2 else "disjunction" if gate == "or" else "conjunction"

    def __repr__(self) -> str:
        if not (outer := self._outer()):
            return "< neural network with one threshold element >"
        count = len(self._value.elements)
        return f"< neural network with {count} threshold elements on inner layer and {outer} on outer level >"

    def __str__(self) -> str:
        outer = f"Outer Layer: {self._outer()}" if self._outer() else "No Outer Layer in the Neural Network"
        return f"Inner Layer:{list_text(map(str, self._inner()))}\n{outer}"

    def display(self) -> str:
        inner = list_text(map(str, self._inner()))
        outer = f"Outer Layer: {self._outer()}" if self._outer() else "No Outer Layer"
        return f"Inner Layer:\n{inner}\n{outer}\nNeural Network {_realizes(self._value.function)}"

    def _arguments(self) -> tuple[str, str]:
        if (outer := self._outer()) not in (None, "disjunction", "conjunction"):
            raise InputError("Thelma's networks have only OR and AND as their output; synthesize one with such a gate")
        gate = view(outer == "disjunction" if outer else fail)
        return list_text(element.source() for element in self._inner()), gate


def IsNeuralNetwork(value: object) -> bool:
    """Whether the value is a network, of Thelma or of the library."""
    return isinstance(as_gap(value), NeuralNetwork)


def OutputOfNeuralNetwork(network: NeuralNetwork | core.Network) -> LogicFunction:
    """The function that the network computes."""
    if not IsNeuralNetwork(network):
        raise InputError(f"network must be a NeuralNetwork, not {brief(network)}")
    return LogicFunction.wrapping(numbered(as_gap(network).to_library().function))
