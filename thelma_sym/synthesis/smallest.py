"""The smallest network for a function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf

from thelma_sym._backend.numbers import Number, exact
from thelma_sym._backend.progress import with_progress
from thelma_sym._backend.tables import Point
from thelma_sym.analysis.unateness import polarity
from thelma_sym.core.coercion import Function, FunctionLike, as_function
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.network import Network
from thelma_sym.errors import InputError, LimitExceeded, brief
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.decision import realize
from thelma_sym.synthesis import grids, structure
from thelma_sym.synthesis.conflicts import DECISIVE, Conflicts
from thelma_sym.synthesis.constructions import most_elements
from thelma_sym.synthesis.gates import Attempt
from thelma_sym.synthesis.peeling import Peeling, stepped
from thelma_sym.synthesis.problem import Kind
from thelma_sym.synthesis.result import Synthesis, gates_of

_MAX_EFFORT = 10**9


def synthesize(f: FunctionLike, output: str | None = None, *, effort: Number = 1, progress: bool = False) -> Synthesis:
    """A network for f with as few hidden elements as can be found, and a proven lower bound on their number.

    f is total or partial. ``output`` is "or", "and", "threshold", or None for the better of OR and AND. Under those two
    gates the bound is always met up to 6 inputs. Beyond that, ``effort`` scales the work that is spent before the best
    network and bound so far are returned. ``progress`` shows a bar on long work.

    >>> print(synthesize("a & (b ^ c)"))
    2 hidden elements under OR, the fewest possible
    h1: a - b + c >= 2
    h2: a + b - c >= 2
    output: h1 | h2
    >>> len(synthesize("a ^ b ^ c ^ d ^ e", "threshold").network.elements)
    5
    """
    f, output = as_function(f), output.lower() if isinstance(output, str) else output
    gates = gates_of(output)
    if (scale := exact(effort, "effort")) < 0:
        raise InputError(f"effort must be at least 0, not {brief(effort)}")
    if isinstance(verdict := realize(f), ThresholdElement):
        return _single(f, verdict, output)
    essential = _essential(f)
    obstruction = verdict if essential is f else realize(essential)
    assert isinstance(obstruction, Obstruction)
    symmetry, scaled = grids.Symmetry(essential), float(min(scale, _MAX_EFFORT))
    attempts = [Attempt(symmetry, obstruction, gate, scaled) for gate in gates]
    layered: list[Network] = []
    for _ in with_progress(_turns(attempts, output == "threshold", layered, scaled), "searching", show=progress):
        pass
    best = min(attempts, key=lambda attempt: attempt.size)
    networks = [Network(best.elements(), best.output)] if best.size < inf else []
    if not networks + layered:
        raise LimitExceeded(
            f"no network of at most {most_elements(essential):,} elements, the limit for {essential.arity} inputs, was"
            " found for this function; try another output, or a higher effort"
        )
    network = min(networks + layered, key=lambda network: len(network.elements))
    hidden = network.elements if essential is f else [structure.spread(e, f.names) for e in network.elements]
    network = Network(hidden, network.output_element if output == "threshold" else network.output)
    if not network.verify(f):
        raise AssertionError("the network that was found does not compute the function")
    return Synthesis(network, tuple(attempt.proof(len(hidden)) for attempt in attempts), output)


def _single(f: Function, element: ThresholdElement, output: str | None) -> Synthesis:
    """A threshold function takes one element, or none if it lacks the points that would decide the gate."""
    proofs = []
    for gate in gates_of(output):
        value = DECISIVE[gate]
        if isinstance(f, BooleanFunction):
            # The element is at its highest, or its lowest, at this point.
            extreme = tuple(int((weight > 0) == value) for weight in element.integers[0])
            found: tuple[Point, ...] = (extreme,) if f(extreme) == value else ()
        else:
            found = tuple(map(tuple, f.listed[0][f.listed[1] == value][:1].tolist()))
        proofs.append(Conflicts(gate, len(found), found, (), f.names))
    least = min(proofs, key=lambda proof: proof.bound)
    network = Network([element] * least.bound, least.output, f.names)
    if output == "threshold":
        network = Network(network.elements, network.output_element, f.names)
    return Synthesis(network, tuple(proofs), output)


def _essential(f: Function) -> Function:
    """A total function without the variables that do not matter."""
    if not isinstance(f, BooleanFunction):
        return f
    idle = [name for name in f.names if polarity(f, name) == 0]
    return f.substitute(dict.fromkeys(idle, 0)) if idle else f


def _turns(attempts: Sequence[Attempt], is_layered: bool, layered: list[Network], effort: float) -> Iterator[None]:
    """Advance the gates in turn. Each goes on only while its bound leaves room to beat the best network."""
    f, kinds = attempts[0].f, attempts[0].symmetry.kinds
    if is_layered:
        found = stepped(f, kinds), structure.written_network(f) if isinstance(f, BooleanFunction) else None
        layered += filter(None, found)
    for stage in (Attempt.searches, Attempt.constructions):
        running = {attempt: stage(attempt) for attempt in attempts}
        while running:
            for attempt, turns in list(running.items()):
                sizes = [
                    most_elements(f) + 1,
                    *(a.size for a in attempts),
                    *(len(network.elements) for network in layered),
                ]
                if attempt.bound >= min(sizes) or next(turns, StopIteration):
                    del running[attempt]
                yield
    bound = min(3, *(attempt.bound for attempt in attempts))
    choices: list[Sequence[Kind]] = [kinds, grids.singles(f.arity)] if len(kinds) < f.arity else [kinds]
    for choice in choices if is_layered else ():
        sizes = [*(attempt.size for attempt in attempts), *(len(network.elements) for network in layered)]
        if min(sizes) > bound and (peeling := Peeling.of(f, choice)):
            yield from peeling.search(bound, effort)
            layered += filter(None, [peeling.best])
