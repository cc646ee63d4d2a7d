"""The check, clause by clause, that points cannot be coloured so that no colour takes a whole group.

The colourings are the solutions of a formula in conjunctive normal form. A SAT solver that finds none leaves a list of
*lemmas*. Each is a clause that follows by reverse unit propagation (Goldberg and Novikov, 2003): assume that it is
false, and the earlier clauses force one literal after another until some clause is false. If the empty clause follows
in that way at the end, the formula has no solution. A literal is the number of a variable, or its negative.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence


def has_colour(point: int, colour: int, colours: int) -> int:
    """The variable which says that a point has a colour. Points and colours count from 0."""
    return point * colours + colour + 1


def point_clause(point: int, colours: int) -> list[int]:
    """The point has a colour. Number the colours in the order of their first use: then point i has one of 0 to i."""
    return [has_colour(point, colour, colours) for colour in range(min(point + 1, colours))]


def group_clauses(group: Sequence[int], colours: int) -> list[list[int]]:
    """For each colour, some point of the group lacks it."""
    return [[-has_colour(point, colour, colours) for point in group] for colour in range(colours)]


def colouring_clauses(size: int, groups: Iterable[Sequence[int]], colours: int) -> list[list[int]]:
    """The formula for so many points and colours."""
    clauses = [point_clause(point, colours) for point in range(size)]
    return clauses + [clause for group in groups for clause in group_clauses(group, colours)]


def is_refutation(clauses: Iterable[Sequence[int]], lemmas: Iterable[Sequence[int]]) -> bool:
    """Whether each lemma, and at last the empty clause, follows from the clauses and lemmas before it.

    >>> is_refutation([[1, 2], [1, -2], [-1, 2], [-1, -2]], [[1]]), is_refutation([[1, 2], [1, -2]], [[1]])
    (True, False)
    """
    formula = _Formula()
    for clause in clauses:
        formula.add(clause)
    for lemma in (*lemmas, ()):
        if 0 in lemma or formula.propagated([-literal for literal in lemma]) is not None:
            return False
        formula.add(lemma)
    return True


class _Formula:
    """Clauses, each listed under its first two literals. It can force nothing until one of those two is false."""

    def __init__(self) -> None:
        self._watching: dict[int, list[list[int]]] = defaultdict(list)
        self._false: set[int] | None = set()  # the literals that the clauses alone make false; None if they contradict

    def add(self, literals: Sequence[int]) -> None:
        if self._false is not None:
            clause = [literal for literal in dict.fromkeys(literals) if literal not in self._false]
            if len(clause) < 2:
                self._false = self.propagated(clause) if clause else None
            else:
                self._watching[clause[0]].append(clause)
                self._watching[clause[1]].append(clause)

    def propagated(self, assumptions: Sequence[int]) -> set[int] | None:
        """The literals that unit propagation from these makes false, or None if it makes a whole clause false."""
        if self._false is None:
            return None
        forced, false = list(assumptions), self._false | {-literal for literal in assumptions}
        if not false.isdisjoint(forced):
            return None
        for literal in forced:  # the list grows as more literals are forced
            watching = self._watching[-literal]
            for index in reversed(range(len(watching))):
                clause = watching[index]
                other = clause[1] if clause[0] == -literal else clause[0]
                if -other in false:
                    continue  # the clause is true
                for spare in range(2, len(clause)):
                    if clause[spare] not in false:
                        clause[0], clause[1], clause[spare] = other, clause[spare], -literal
                        self._watching[clause[1]].append(watching.pop(index))
                        break
                else:
                    if other in false:
                        return None
                    forced.append(other)
                    false.add(-other)
        return false
