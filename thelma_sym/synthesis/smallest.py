"""The smallest network for a function.

An OR of elements computes f if they cover the true points, and none fires on a false point. An AND computes f if the OR
of the negated elements computes the negation of f. So there is one search, for OR, in :mod:`.or_search`. It runs on f,
on its negation, or on both. :mod:`.peeling` has the networks with a threshold element on top.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from math import inf

from thelma_sym._backend.arguments import checked_choice, checked_effort, checked_seed
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.symmetry import is_dummy, symmetric_literals
from thelma_sym.core import BooleanFunction, Network, ThresholdElement
from thelma_sym.core.base import ALWAYS_TABLE
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.conflicts import DECISIVE, Conflicts
from thelma_sym.proofs.networks import MAX_THRESHOLD_BOUND, OUTPUTS, Synthesis, gates_of
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.decision import realize
from thelma_sym.synthesis import classical, operands, peeling
from thelma_sym.synthesis.or_search import OrSearch, most_elements
from thelma_sym.synthesis.problem import Classes

#: The steps that one gate's search takes before the other has its turn. For most functions of up to 7 inputs they
#: settle that gate, so the other search can stop as soon as its bound reaches that size.
_ROUND = 200_000


def synthesize(
    f: FunctionLike, output: str | None = None, *, effort: float = 1, seed: int = 0, progress: bool = True
) -> Synthesis:
    """A network for f with as few hidden elements as can be found, and a proven lower bound on their number.

    f is total or partial. ``output`` is "or", "and", "threshold", or None for the better of OR and AND. Under those two
    gates the bound is always met up to 6 inputs. Beyond that, ``effort`` scales the work that is spent before the best
    network and bound so far are returned, and ``seed`` fixes the random choices. ``progress`` shows a bar on long work.

    >>> print(synthesize("a & (b ^ c)"))
    2 hidden elements under OR, the fewest possible
    h1: a - b + c >= 2
    h2: a + b - c >= 2
    output: h1 | h2
    >>> len(synthesize("a ^ b ^ c ^ d ^ e", "threshold").network.elements)
    5
    """
    f, output = as_function(f), checked_choice(output, OUTPUTS, "output")
    effort, seed = checked_effort(effort), checked_seed(seed)
    if isinstance(verdict := realize(f), ThresholdElement):
        return _for_threshold_function(f, verdict, output)
    essential = _without_dummies(f)
    obstruction = verdict if essential is f else realize(essential)
    assert isinstance(obstruction, Obstruction)
    with Budget(progress=progress, label="synthesize") as budget:
        network, proofs = _best(essential, obstruction, output, effort, seed, budget)
    hidden = [element.over(f.names) for element in network.elements]
    network = Network(hidden, network.output_element if output == "threshold" else network.output)
    if not network.verify(f):
        raise AssertionError("the network that was found does not compute the function")
    return Synthesis(network, proofs, output)


def _best(
    f: Function, obstruction: Obstruction, output: str | None, effort: float, seed: int, budget: Budget
) -> tuple[Network, tuple[Conflicts, ...]]:
    """The smallest network that is found, and the proof of the bound under each gate."""
    symmetry: Callable[[], Classes] = cache(lambda: symmetric_literals(f))
    sides = {"or": f, "and": operands.negation(f)}
    searches = {gate: OrSearch(sides[gate], symmetry, effort, seed, budget) for gate in gates_of(output)}
    networks = peeling.networks_without_search(f, symmetry) if output == "threshold" else []
    most = min([most_elements(f), *(len(network.elements) - 1 for network in networks)])  # of a better network
    _advance({search: search.searches() for search in searches.values()}, most, budget)
    _advance({search: search.constructions() for search in searches.values()}, most, budget)
    for gate, search in searches.items():  # Thelma's own methods come last, under each gate that could still win
        if search.bound < min(s.size for s in searches.values()) and search.size < inf:
            search.offer(_classical(f, gate, search.most))

    gate = min(searches, key=lambda gate: searches[gate].size)
    if searches[gate].size < inf:
        networks.insert(0, Network([e if gate == "or" else ~e for e in searches[gate].elements()], gate))
    if output == "threshold":
        bound = min(MAX_THRESHOLD_BOUND, *(search.bound for search in searches.values()))
        if all(len(network.elements) > bound for network in networks):
            networks += peeling.peeled_networks(f, symmetry(), bound, effort, seed, budget)
    if not networks:
        raise LimitExceeded(_refusal(f, output, searches))
    network = min(networks, key=lambda network: len(network.elements))
    enough = max(2, len(network.elements))  # the gate that lost need only be proved to be no better
    return network, tuple(_proof(search, gate, obstruction, enough) for gate, search in searches.items())


def _advance(running: dict[OrSearch, Iterator[None]], most: int, budget: Budget) -> None:
    """Advance each search for as long as its bound leaves room for a better network of at most ``most`` elements.

    They take turns in rounds of equal work. Within a round, the one with the lowest bound goes first.
    """
    spent = dict.fromkeys(running, 0)
    while running:
        search = min(running, key=lambda search: (spent[search] // _ROUND, search.bound, spent[search]))
        size, before = min(search.size for search in spent), budget.spent
        budget.report(f"{size if size < inf else 'no'} elements found, {search.bound} needed")
        can_improve = search.bound < size and search.bound <= most
        if not can_improve or next(running[search], "finished") == "finished":
            del running[search]
        spent[search] += 1 + budget.spent - before


def _refusal(f: Function, output: str | None, searches: Mapping[str, OrSearch]) -> str:
    most, bound = most_elements(f), min(search.bound for search in searches.values())
    limit = f"a network of {f.arity} inputs has at most {most:,} hidden elements"
    others = {"or": "the output 'and'", "and": "the output 'or'", None: "the output 'threshold'"}
    remedy = f"{others[output]} may need fewer, and " if output in others else ""
    remedy += "a function with some variables fixed is easier"
    if output == "threshold":
        return f"{limit}, and no method found so few; {remedy}"
    found = "" if bound > most else "no method found so few; "
    return f"{limit}; {found}under {OUTPUTS[output]} this function needs at least {bound:,}; {remedy}"


def _mirrored(obstruction: Obstruction) -> Obstruction:
    """The obstruction for the negated function."""
    return Obstruction.from_counts(dict(obstruction.false_points), dict(obstruction.true_points), obstruction.names)


def _proof(search: OrSearch, gate: str, obstruction: Obstruction, enough: int) -> Conflicts:
    """The proof for f under a gate. Under AND it is that for the negation under OR, with true and false exchanged."""
    if gate == "or":
        return search.proof(obstruction, enough)
    proof = search.proof(_mirrored(obstruction), enough)
    return replace(proof, output="and", listed=tuple(map(_mirrored, proof.listed)))


def _classical(f: Function, gate: str, most: int) -> list[ThresholdElement] | None:
    """The elements from whichever of Thelma's two methods uses this gate for f. Under AND they are negated."""
    with suppress(LimitExceeded):
        if isinstance(f, BooleanFunction) and f.is_tabular:
            is_dasg = classical.dasg_gate(f) == gate
            elements = classical.dasg_elements(f) if is_dasg else classical.staircase_network(f).elements
            return [e if gate == "or" else ~e for e in islice(elements, most + 1)]
    return None


def _for_threshold_function(f: Function, element: ThresholdElement, output: str | None) -> Synthesis:
    """One element is enough. None is needed under OR if f has no true point, or under AND if it has no false one."""
    proofs = []
    for gate in gates_of(output):
        value = DECISIVE[gate]
        if isinstance(f, BooleanFunction):  # the element is at its highest, or its lowest, at this point
            candidates: Iterable[Point] = [tuple(int((weight > 0) == value) for weight in element.integers[0])]
        elif f.is_sparse:
            candidates = map(tuple, f.listed[0][f.listed[1] == value][:1].tolist())
        else:
            candidates = islice(f.sides[1 - value].points(), 1)
        points = tuple(point for point in candidates if f(point) == value)
        proofs.append(Conflicts(gate, len(points), points, (), f.names))
    least = min(proofs, key=lambda proof: proof.bound)
    network = Network([element] * least.bound, least.output, f.names)
    if output == "threshold":
        network = Network(network.elements, network.output_element, f.names)
    return Synthesis(network, tuple(proofs), output)


def _without_dummies(f: Function) -> Function:
    """A total function without the variables that do not matter, unless it takes a costly diagram to tell them."""
    if not isinstance(f, BooleanFunction):
        return f
    with suppress(LimitExceeded):
        if f.is_tabular or all(len(node.names()) <= ALWAYS_TABLE for node in operands.inequalities(f)):
            dummies = [name for i, name in enumerate(f.names) if is_dummy(f, i)]
            return f.substitute(dict.fromkeys(dummies, 0)) if dummies else f
    return f
