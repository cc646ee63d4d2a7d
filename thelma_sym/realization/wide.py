"""Deciding a total function that is a formula of too many variables for a table.

Variables that the formula treats alike first form blocs, and all else works on those. If their diagram is small, it
decides. If not, three short cuts are tried before a large diagram: relaxed blocs, which can give an element; dropping
inequalities that others imply; and probing, which can give an obstruction. One inequality can keep its own weights.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import gcd

from thelma_sym._backend.blocs import Blocs
from thelma_sym._backend.budget import Budget
from thelma_sym._backend.diagrams.form import Diagram, diagram_of, ordered_diagram
from thelma_sym._backend.form_choice import QUICK_NODES, large_form, quick_diagrams
from thelma_sym._backend.formula import constant
from thelma_sym._backend.lp import Refutation, Solver
from thelma_sym._backend.lp.solver import EXACT_UNKNOWNS
from thelma_sym._backend.tables import Point
from thelma_sym._backend.weighted import Weighted, weighted_of, without_implied
from thelma_sym.analysis.shift_order import Ranking
from thelma_sym.analysis.trades import reduced
from thelma_sym.core.element import ThresholdElement
from thelma_sym.core.function import BooleanFunction
from thelma_sym.core.names import Names
from thelma_sym.errors import LimitExceeded
from thelma_sym.proofs.obstruction import Obstruction
from thelma_sym.realization.layers import Layers
from thelma_sym.realization.probing import probed_trade
from thelma_sym.realization.programs.choice import decide
from thelma_sym.realization.programs.regular import DiagramProgram, irregularity, trade_of_rows
from thelma_sym.realization.programs.separation import constant_element

#: The search for weights smaller than an inequality's own may take this many steps, of about a microsecond each.
SHRINKING_STEPS = 10_000_000
#: A diagram with at most this many nodes a level may be a chain, which makes it worth reordering by strength.
_NARROW = 16
#: A subfunction of this many variables is decided on its table in well under a millisecond.
_WINDOW = 12


def decide_wide(f: BooleanFunction) -> ThresholdElement | Obstruction:
    """An element or an obstruction for a formula of any width."""
    exact = Blocs(f.formula, f.names)
    if inequality := weighted_of(f.formula, f.names):
        with suppress(LimitExceeded):
            diagram = diagram_of(exact.formula, exact.names, QUICK_NODES)
            if element := _decide_blocs(f, exact, diagram, Budget(SHRINKING_STEPS)):
                return element
        return _own_element(inequality, f.names)
    for blocs, diagram in quick_diagrams(f, exact):
        if (verdict := _decide_blocs(f, blocs, diagram, Budget())) is not None:
            return verdict
    if (simpler := without_implied(f.formula, f.names)) is not f.formula:
        return decide_wide(BooleanFunction.of(f.names, simpler))
    if (trade := _first_short(_trades_without_diagram(exact))) is not None:
        return _mapped(trade, exact.member_point, f.names)
    form = large_form(f, exact)
    verdict = _decide_blocs(f, exact, form, Budget()) if isinstance(form, Diagram) else decide(f)
    assert verdict is not None, "exact blocs always give a verdict"
    return verdict


def _decide_blocs(
    f: BooleanFunction, blocs: Blocs, diagram: Diagram, budget: Budget
) -> ThresholdElement | Obstruction | None:
    """The verdict on f from the diagram of its blocs. Relaxed blocs give an element or nothing."""
    names, (count, ones) = f.names, diagram.ones()
    if count in (0, 1 << diagram.n):
        return constant_element(count > 0, names)
    ranking = Ranking(count, [ones[leader] for leader in blocs.leaders])
    is_large = len(ranking.ends) > EXACT_UNKNOWNS
    if is_large and not _descends(diagram, ranking) and _is_narrow(diagram):
        with suppress(LimitExceeded):
            diagram = ordered_diagram(blocs.formula, blocs.names, ranking.order, QUICK_NODES)
    layers = Layers(diagram, ranking, blocs.sizes, budget)
    if _descends(diagram, ranking) and (found := layers.weights()):
        return _element(*found, blocs, names)
    if is_large and (trade := _first_short(_early_trades(blocs, diagram, ranking, layers.stuck))) is not None:
        return _mapped(trade, blocs.member_point, names) if blocs.is_exact else None
    program = DiagramProgram(blocs.names, ranking, diagram, blocs.sizes)
    if not isinstance(result := Solver(program, budget).find(program.rounded), Refutation):
        return _element(list(map(int, result.weights)), int(result.threshold), blocs, names)
    if not blocs.is_exact:
        return None
    if (trade := _irregularity(blocs, diagram, ranking)) is not None:
        return _mapped(trade, blocs.member_point, names)
    is_long = sum(times for _, times in result.rows) > 4  # more than two points a side
    if is_long and (trade := probed_trade(f)) is not None:
        return trade
    return trade_of_rows(result.rows, Ranking(count, blocs.member_values(ones)), names)


def _is_narrow(diagram: Diagram) -> bool:
    return len(diagram.graph.levels) <= _NARROW * diagram.n


def _descends(diagram: Diagram, ranking: Ranking) -> bool:
    """Whether the levels of a diagram run through the groups from the strongest down."""
    spans = pairwise([0, *ranking.ends])
    return all(set(diagram.order[start:end]) == set(ranking.order[start:end]) for start, end in spans)


def _first_short(trades: Iterable[Obstruction | None]) -> Obstruction | None:
    """The first trade of two points a side, which ends the search; or else the first of any length."""
    longer = []
    for trade in trades:
        if trade is not None:
            if trade.size == 2:
                return trade
            longer.append(trade)
    return longer[0] if longer else None


def _early_trades(
    blocs: Blocs, diagram: Diagram, ranking: Ranking, stuck: Sequence[int]
) -> Iterator[Obstruction | None]:
    """Tries for an obstruction that spares a large program: in the stuck layer, by irregularity, and by probing."""
    if 2 * len(stuck) < diagram.n and (decisive_point := diagram.exceeds({stuck[-1]: ranking.active[stuck[-1]]})):
        yield _trade_within(blocs, [blocs.names[i] for i in stuck], decisive_point)
    if _is_narrow(diagram):
        yield _irregularity(blocs, diagram, ranking)
    yield probed_trade(BooleanFunction.of(blocs.names, blocs.formula))


def _irregularity(blocs: Blocs, diagram: Diagram, ranking: Ranking) -> Obstruction | None:
    """The trade that shows f not to be regular, if it is not. The first bloc of each class stands for its members."""
    leaders = list(dict.fromkeys(blocs.leaders[bloc] for bloc in ranking.order))
    return irregularity(diagram, ranking, leaders, blocs.names)


def _trades_without_diagram(blocs: Blocs) -> Iterator[Obstruction | None]:
    """Tries for an obstruction: within the variables that the formula mentions first, and by probing."""
    for value in (0, 1):
        yield _trade_within(blocs, blocs.formula.names()[:_WINDOW], [value] * len(blocs.names))
    yield probed_trade(BooleanFunction.of(blocs.names, blocs.formula))


def _trade_within(blocs: Blocs, free: Sequence[str], base: Sequence[int]) -> Obstruction | None:
    """An obstruction of the subfunction with the other variables held as in ``base``. Both sides gain the same sum."""
    values = dict(zip(blocs.names, base))
    held = {name: constant(values[name]) for name in values.keys() - free}
    found = decide(BooleanFunction.of(tuple(free), blocs.formula.substituted(held)))

    def completed(point: Point) -> Point:
        values.update(zip(free, point))
        return tuple(values.values())

    return _mapped(found, completed, blocs.names) if isinstance(found, Obstruction) else None


def _mapped(trade: Obstruction, image: Callable[[Point], Point], names: Names) -> Obstruction:
    """The trade of the images of the points, under a map that is affine and keeps the values of the function."""
    sides = trade.true_points, trade.false_points
    true, false = ({image(point): times for point, times in side.items()} for side in sides)
    return reduced(true, false, names)


def _element(bloc_weights: list[int], threshold: int, blocs: Blocs, names: Names) -> ThresholdElement:
    """The element in which members weigh their shares. With relaxed blocs, some of them may turn out not to matter."""
    element = ThresholdElement.from_integers(tuple(blocs.member_values(bloc_weights)), threshold, names)
    inequality = not blocs.is_exact and weighted_of(element.function.formula, names)
    return _own_element(inequality, names) if inequality else element


def _own_element(inequality: Weighted, names: Names) -> ThresholdElement:
    """The element of an inequality, with 0 for the variables that are known not to matter."""
    weights = inequality.weights
    with suppress(LimitExceeded):
        weights = inequality.essential_weights
    divisor = gcd(*weights) or 1
    threshold = -(-inequality.threshold // divisor)
    return ThresholdElement.from_integers(tuple(weight // divisor for weight in weights), threshold, names)
