"""The bases of the library's immutable values."""

from __future__ import annotations

import sys
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Self

from thelma_sym.core.display import Displayed, literal, rebuilding
from thelma_sym.core.names import Names, by_variable, is_unnamed, symbols_of

if TYPE_CHECKING:
    from sympy import Symbol
    from sympy.logic.boolalg import Boolean

    from thelma_sym.core.base import FunctionBase
    from thelma_sym.core.coercion import Function, FunctionLike
    from thelma_sym.core.element import ThresholdElement
    from thelma_sym.core.names import Variable

    Replacements = Mapping[Variable, FunctionLike] | Iterable[tuple[Variable, FunctionLike]]

#: The functions by which sympy's solvers tell the connectives of an expression from its unknowns.
CLAUSE_MAKERS = ("to_NNF", "_find_predicates")


def _with_write_access(constructor: Callable[..., None]) -> Callable[..., None]:
    """An ``__init__`` that may set the attributes of its value. It may call that of a base class."""

    @wraps(constructor)
    def construct(self: Value, *args: object, **kwargs: object) -> None:
        was_writable = self._is_writable
        self.__dict__["_is_writable"] = True
        constructor(self, *args, **kwargs)
        self.__dict__["_is_writable"] = was_writable

    return construct


class Value:
    """An immutable value. Equality, hashing, pickling and ``repr`` all follow from the arguments of its constructor.

    ``__match_args__`` lists the attributes that hold those arguments, as it does in a dataclass. A public attribute is
    set while ``__init__`` runs, or is a ``cached_property``.

    >>> class Pair(Value):
    ...     __match_args__ = ("low", "high")
    ...     def __init__(self, low, high):
    ...         self.low, self.high = sorted((low, high))
    >>> Pair(2, 1), Pair(2, 1) == Pair(1, 2)
    (Pair(1, 2), True)
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()
    _is_writable = False

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        if "__init__" in vars(cls):
            cls.__init__ = _with_write_access(cls.__init__)  # type: ignore[method-assign]

    @classmethod
    def unchecked(cls, **attributes: object) -> Self:
        """For the library's own results: the value with these attributes, which bypass the constructor.

        :meta private:
        """
        value = object.__new__(cls)
        value.__dict__.update(attributes)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        if not self._is_writable and not name.startswith("_"):
            raise AttributeError(f"a {type(self).__name__} is immutable, so {name} cannot be set")
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable, so {name} cannot be deleted")

    def _arguments(self) -> tuple[Any, ...]:
        """What the constructor takes, by position, to make this value again."""
        return tuple(getattr(self, name) for name in self.__match_args__)

    def _key(self) -> tuple[Hashable, ...]:
        """What ``==`` and ``hash`` compare. It differs from the arguments only where those are not hashable."""
        return self._arguments()

    def _summary(self) -> str:
        """What ``repr`` says in angle brackets when the call would be too long."""
        return type(self).__name__

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments()

    def __repr__(self) -> str:
        arguments = self._arguments()
        texts = list(map(literal, arguments))
        if isinstance(self, Named) and arguments[-1] is self.names:
            texts[-1:] = [] if is_unnamed(self.names) else [f"variables={texts[-1]}"]
        return rebuilding(f"{type(self).__name__}({', '.join(texts)})", self._summary())


class Named(Displayed):
    """A value whose inputs have names."""

    #: The names of the variables.
    names: Names

    @property
    def variables(self) -> tuple[Symbol, ...]:
        """The variables, as sympy symbols."""
        return symbols_of(self.names)

    @property
    def arity(self) -> int:
        """The number of variables."""
        return len(self.names)

    def _summary(self) -> str:
        return f"{type(self).__name__} of {self.arity} variables"


class Logical(Named, Value):
    """A value that stands for a Boolean function, and that sympy's functions take as logic."""

    @abstractmethod
    def _sympy_(self) -> Boolean:
        """What ``sympify`` makes of the value."""

    @abstractmethod
    def _as_function(self) -> FunctionBase:
        """The function that it stands for."""

    def _substituted(self, replacements: dict[str, Any]) -> Logical:
        """The value with some of its variables replaced, all at once."""
        return self._as_function().substitute(replacements)

    @property
    def free_symbols(self) -> set[Symbol]:
        """The variables as a set, under sympy's name for it."""
        return set(self.variables)

    def subs(
        self, *replacements: Replacements | Variable | FunctionLike, simultaneous: bool = False
    ) -> Function | ThresholdElement:
        """Replace variables, as in sympy: by a dict, a list of pairs, or one old and one new value.

        The pairs of a list go one after another unless ``simultaneous`` is set, and those of a dict all at once. Other
        symbols are passed over. An element stays one under constants and variables, and otherwise becomes a function.
        """
        pairs: Any = replacements[0] if len(replacements) == 1 else [replacements]
        is_in_turn = isinstance(pairs, (Sequence, Iterator)) and not simultaneous
        steps = [[pair] for pair in pairs] if is_in_turn else [pairs]
        value: Any = self
        for step in steps:
            value = value._substituted({old: new for old, new in by_variable(step).items() if old in value.names})
        return value

    # sympy.satisfiable alone does not sympify its argument, and has no hook. It takes all that is not an instance of a
    # connective for one unknown, and would call a contradiction satisfiable. A value cannot inherit from a connective
    # without importing sympy, nor claim to be one everywhere without misleading all other code. So to the functions
    # that make the clauses, it is the Xor of its single argument.

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        is_asked_for_clauses = sys._getframe(1).f_code.co_name in CLAUSE_MAKERS
        return sys.modules["sympy"].Xor if is_asked_for_clauses else type(self)

    @property
    def args(self) -> tuple[Boolean]:
        """The true points as a product of sums, for ``sympy.satisfiable``.

        :meta private:
        """
        return (self._as_function().completed(0).pos(),)


class Wrapper:
    """An object of an interface that stands for a value of the library, and is accepted wherever that value is."""

    __slots__ = ()

    def to_library(self) -> Any:
        """The value that it stands for."""
        raise NotImplementedError
