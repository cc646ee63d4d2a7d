"""GAP's everyday functions on lists. Positions count from 1, and a set is a sorted list without repeats."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cmp_to_key, reduce
from math import comb, perm, prod
from typing import Any

from thelma_sym._backend.numbers import natural
from thelma_sym.errors import InputError
from thelma_sym.gap.interpreter.operators import checked_list, entries, equal, rank, require_entries, truth
from thelma_sym.gap.values import Range, String, add, divide, fail, is_string, multiply


def like(source: Any, items: list[Any]) -> list[Any]:
    """Items that come from a string as a string, and those from a range as a range if they are one."""
    if isinstance(source, Range) and source == list(source.span):
        return _as_range(items)
    return String(items) if is_string(source) else items


def _as_range(items: list[Any]) -> list[Any]:
    if len(items) < 2 or any(type(item) is not int for item in items) or not (step := items[1] - items[0]):
        return items
    span = range(items[0], items[0] + step * len(items), step)
    return Range(span) if items == list(span) else items


def required(result: Any) -> Any:
    """The result of a call, where one is needed."""
    if result is None:
        raise InputError("the function returned no value, and one is needed here")
    return result


def without_last_holes(items: list[Any]) -> list[Any]:
    """The same list, cut after its last entry, as GAP keeps every list."""
    while items and items[-1] is None:
        items.pop()
    return items


def size_of(items: Any) -> int:
    """The length, also of a range that is too long for ``len``."""
    return (items.stop - items.start) // items.step if isinstance(items, range) else len(checked_list(items))


def _mapped(items: Any, function: Any = None) -> list[Any]:
    """``List``: a copy, or the results of a function. Holes stay."""
    if function is None:
        return like(items, list(items) if isinstance(items, list) else sorted(entries(items)))
    results, cells = [], 0
    for item in items if isinstance(items, list) else entries(items):
        results.append(result := None if item is None else required(function(item)))
        if isinstance(result, list):
            require_entries(cells := cells + len(result))
    return results


def _passing(items: Any, test: Any = lambda _: True) -> Iterator[tuple[int, Any]]:
    """The positions and the items that pass a test."""
    return ((i, item) for i, item in enumerate(_mapped(items), 1) if item is not None and truth(test(item)))


def _positions(items: Any, wanted: Any, after: int = 0) -> Iterator[int]:
    return (i for i, item in enumerate(checked_list(items), 1) if i > after and equal(item, wanted))


def _fold(operation: Callable[[Any, Any], Any], neutral: int, items: Any, function: Any = None, *first: Any) -> Any:
    """``Sum`` or ``Product``. The function and the first term may each be left out."""
    if function is not None and not callable(function):
        function, first = None, (function,)
    terms = [*first, *entries(_mapped(items, function))]
    return reduce(operation, terms) if terms else neutral


def operands(arguments: tuple[Any, ...]) -> list[Any]:
    """Several arguments, or the entries of the only one."""
    return entries(arguments[0]) if len(arguments) == 1 else list(arguments)


def _distinct(items: Iterable[Any]) -> dict[tuple[Any, ...], Any]:
    found: dict[tuple[Any, ...], Any] = {}
    for item in items:
        found.setdefault(rank(item), item)
    return found


def _set(items: Any, function: Any = None) -> list[Any]:
    ordered = sorted(_distinct(entries(_mapped(items, function))).values(), key=rank)
    was_ascending = not function and ordered[:1] == _mapped(items)[:1]
    return like(items, ordered) if was_ascending else ordered


def _among(items: Any, others: Any, wanted: bool) -> list[Any]:
    keys = _distinct(entries(others))
    return [item for item in _set(items) if (rank(item) in keys) == wanted]


def _union(*arguments: Any) -> list[Any]:
    parts = [part for part in map(entries, operands(arguments)) if part]
    members = list(_set(_concatenation(parts)))
    return _as_range(members) if len(parts) > 1 else members


def _intersection(*arguments: Any) -> list[Any]:
    common, *others = operands(arguments)
    for other in others:
        members = _among(common, other, True)
        common = like(common, members) if isinstance(other, Range) else members
    return common if others else _set(common)


def _sorted(items: Any, precedes: Any = None) -> list[Any]:
    key = rank if precedes is None else cmp_to_key(lambda a, b: -1 if truth(precedes(a, b)) else 1)
    return like(items, sorted(entries(items), key=key))


def _concatenation(*arguments: Any) -> list[Any]:
    parts = [checked_list(part) for part in operands(arguments)]
    require_entries(sum(map(len, parts)))
    return (String if parts and is_string(parts[0]) else list)(itertools.chain(*parts))


def _flat(items: Any) -> list[Any]:
    return _concatenation([_flat(item) if isinstance(item, list) else [item] for item in entries(items)])


def _collected(items: Any) -> list[Any]:
    counts = Counter([rank(item) for item in entries(items)])
    return [[item, counts[rank(item)]] for item in _set(items)]


def _copy(value: Any, copies: dict[int, list[Any]]) -> Any:
    """A copy of nested lists. As in GAP, a list that occurs twice has one copy, which occurs twice."""
    if isinstance(value, list) and id(value) not in copies:
        copies[id(value)] = like(value, [_copy(item, copies) for item in value])
    return copies.get(id(value), value)


def _product(sets: list[list[Any]]) -> list[Any]:
    if all(sets):  # the largest 64 sets are enough to pass the limit, and their product is quickly found
        require_entries(prod(sorted(map(len, sets))[-64:]) * len(sets))
    return list(map(list, itertools.product(*sets)))


def _repeated(count: int, item: Any) -> list[Any]:
    require_entries(natural(count, "the number of entries"))
    return [item] * count


def _selections(items: Any, size: int | None, in_any_order: bool) -> list[Any]:
    """The combinations or the arrangements of a multiset, of one size or of any, in lexicographic order."""
    ordered = _sorted(entries(items))
    is_repeat = [i > 0 and equal(x, ordered[i - 1]) for i, x in enumerate(ordered)]
    found, cells, distinct = [], 0, is_repeat.count(False)
    length = distinct // 2 if size is None else natural(size, "the size")
    require_entries((perm if in_any_order else comb)(distinct, length) * length)  # this refuses a hopeless call at once

    def extend(chosen: list[Any], left: list[int]) -> None:
        nonlocal cells
        if size is None or len(chosen) == size:
            require_entries(cells := cells + len(chosen) + 1)
            found.append(chosen)
        if size is None or len(chosen) < size <= len(chosen) + len(left):
            for k, i in enumerate(left):
                if not (is_repeat[i] and k and left[k - 1] == i - 1):
                    extend([*chosen, ordered[i]], left[:k] + left[k + 1 :] if in_any_order else left[k + 1 :])

    extend([], list(range(len(ordered))))
    return found


def _replace(items: Any, new: Iterable[Any]) -> None:
    checked_list(items)[:] = new


def _insert(items: Any, new: list[Any], position: int | None = None) -> None:
    index = len(checked_list(items)) if position is None else natural(position, "the position", 1) - 1
    require_entries(max(index, len(items)) + len(new))
    items.extend([None] * (index - len(items)))
    items[index:index] = new


def _remove(items: Any, position: int | None = None) -> Any:
    removed = checked_list(items).pop(-1 if position is None else natural(position, "the position", 1) - 1)
    without_last_holes(items)
    return removed


def _sort_parallel(items: Any, others: Any) -> None:
    pairs = sorted(zip(entries(items), entries(others), strict=True), key=lambda pair: rank(pair[0]))
    items[:], others[:] = [item for item, _ in pairs], [other for _, other in pairs]


def _perform(items: Any, function: Any) -> None:
    for item in entries(items):
        function(item)


def _matrix(height: int, width: int, diagonal: int) -> list[Any]:
    require_entries(natural(height, "the height") * max(1, natural(width, "the width")))
    return [[diagonal * (i == j) for j in range(width)] for i in range(height)]


LIST_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Length": lambda items: len(checked_list(items)),
    "Size": lambda items: len(items),
    "IsEmpty": lambda items: not len(items),
    "List": _mapped,
    "ListN": lambda *given: [required(given[-1](*row)) for row in zip(*map(entries, given[:-1]), strict=True)],
    "ListWithIdenticalEntries": _repeated,
    "Filtered": lambda items, test: (String if is_string(items) else list)([x for _, x in _passing(items, test)]),
    "ForAll": lambda items, test: all(truth(test(item)) for item in entries(items)),
    "ForAny": lambda items, test: any(_passing(items, test)),
    "Number": lambda *given: len(list(_passing(*given))),
    "First": lambda *given: next(_passing(*given), (0, fail))[1],
    "Last": lambda items, *test: next(_passing(entries(items)[::-1], *test), (0, fail))[1],
    "Position": lambda *given: next(_positions(*given), fail),
    "Positions": lambda items, wanted: list(_positions(items, wanted)),
    "PositionProperty": lambda items, test: next(_passing(items, test), (fail,))[0],
    "PositionsProperty": lambda items, test: [i for i, _ in _passing(items, test)],
    "PositionMaximum": lambda items: next(_positions(items, max(entries(items), key=rank))),
    "PositionMinimum": lambda items: next(_positions(items, min(entries(items), key=rank))),
    "Sum": lambda *given: _fold(add, 0, *given),
    "Average": lambda items: divide(_fold(add, 0, items), len(items)),
    "Product": lambda *given: _fold(multiply, 1, *given),
    **dict.fromkeys(("Maximum", "MaximumList"), lambda *given: max(operands(given), key=rank)),
    **dict.fromkeys(("Minimum", "MinimumList"), lambda *given: min(operands(given), key=rank)),
    "Add": lambda items, item, *position: _insert(items, [item], *position),
    "Append": lambda items, more: _insert(items, checked_list(more)),
    "Remove": _remove,
    "Apply": lambda items, function: _replace(items, _mapped(items, function)),
    "Perform": _perform,
    **dict.fromkeys(("Sort", "StableSort"), lambda items, *precedes: _replace(items, _sorted(items, *precedes))),
    "SortParallel": _sort_parallel,
    "SortBy": lambda items, key: _replace(items, sorted(entries(items), key=lambda item: rank(required(key(item))))),
    **dict.fromkeys(("SortedList", "AsSortedList"), _sorted),
    "Reversed": lambda items: like(items, entries(items)[::-1]),
    "Concatenation": _concatenation,
    "Compacted": entries,
    "Flat": _flat,
    "Collected": _collected,
    **dict.fromkeys(("Unique", "DuplicateFreeList"), lambda items: list(_distinct(entries(items)).values())),
    **dict.fromkeys(("Set", "AsSet", "SSortedList", "AsSSortedList", "Elements"), _set),
    "AsList": lambda items: _mapped(items),
    "IsSet": lambda items: equal(items, _set(items)),
    "AddSet": lambda items, item: _replace(items, _set([*entries(items), item])),
    "RemoveSet": lambda items, item: _replace(items, _among(items, [item], False)),
    "UniteSet": lambda items, others: _replace(items, _union(items, others)),
    "SubtractSet": lambda items, others: _replace(items, _among(items, others, False)),
    "IsEqualSet": lambda a, b: equal(_set(a), _set(b)),
    "IsDuplicateFree": lambda items: len(_set(items)) == len(entries(items)),
    "Union": _union,
    "Intersection": _intersection,
    "Difference": lambda items, others: _among(items, others, False),
    "IsSubset": lambda items, part: not _among(part, items, False),
    "ShallowCopy": lambda value: _mapped(value) if isinstance(value, list) else value,
    **dict.fromkeys(("StructuralCopy", "Immutable"), lambda value: _copy(value, {})),
    **dict.fromkeys(("Tuples", "IteratorOfTuples"), lambda items, size: _product(_repeated(size, _set(items)))),
    "Cartesian": lambda *given: _product(list(map(entries, operands(given)))),
    "Combinations": lambda items, size=None: _selections(items, size, in_any_order=False),
    "Arrangements": lambda items, size=None: _selections(items, size, in_any_order=True),
    "PermutationsList": lambda items: _selections(items, len(items), in_any_order=True),
    "NullMat": lambda height, width: _matrix(height, width, 0),
    "IdentityMat": lambda size: _matrix(size, size, 1),
    "DimensionsMat": lambda rows: [len(checked_list(rows)), len(checked_list(rows[0]))],
    "ScalarProduct": lambda a, b: multiply(entries(a), entries(b)),
    "TransposedMat": lambda rows: list(map(list, zip(*map(entries, entries(rows)), strict=True))),
}
