"""A script's chance, averages and frequencies over all deals."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from cardodds._calculators.common import SECONDS
from cardodds._calculators.dealer.answer import Average, Frequency
from cardodds._calculators.dealer.binding import BoundScript
from cardodds._core.probability import Outcome, Probability
from cardodds._engine import planner
from cardodds._engine.effort import Budget
from cardodds._engine.model import expressions as ex
from cardodds._engine.model import results
from cardodds._engine.model.bounds import bounds
from cardodds._engine.model.expressions import Node
from cardodds._engine.model.query import CostlyCondition, Counts, Query, TooCostly
from cardodds._syntax.scripts import tree

# Past this many values, it pays to merge those outside a frequency's bounds before counting.
_MANY_VALUES = 100

# Queries with their counts. A later one is more exact, and an earlier one has more in it.
Found = list[tuple[Query, Counts]]


@dataclass(frozen=True)
class Odds:
    probability: Probability
    averages: tuple[Average, ...]
    frequencies: tuple[Frequency, ...]


def odds_of(bound: BoundScript, time_limit: float, seed: int) -> Odds:
    budget = Budget(time_limit)
    _refuse_division_by_zero(bound, budget.part(time_limit / 4))
    lengths = _chance_of_lengths(bound)
    whole = replace(bound.query, statistics=tuple(_statistic(each, bound) for each in bound.frequencies))
    found = _best_counts(whole, budget, seed)
    averages = [_average(each, bound.nodes[each.value], found) for each in bound.averages]
    frequencies = [_frequency(*pair, found) for pair in zip(bound.frequencies, whole.statistics, strict=True)]
    # A predealt length is as certain as a predealt card, so the chance is among the deals that have it.
    return Odds(results.chance(found[-1][1])._times(1 / lengths), tuple(averages), tuple(frequencies))


def _best_counts(whole: Query, budget: Budget, seed: int) -> Found:
    """Counts of everything, such that `rnd` or a costly table does not make all the rest an estimate."""
    if _is_random(whole.condition):
        return [(whole, planner.estimate_within(whole, budget, seed))]
    averages = tuple(node for node in whole.averages if not _is_random(node))
    statistics = tuple(nodes for nodes in whole.statistics if not _is_random(*nodes))
    steady = replace(whole, statistics=statistics, averages=averages)
    exact = _most_that_is_exact(steady, planner.exact_part(budget, exact=False))
    if exact and exact[0][0] == whole:
        return exact
    return [(whole, planner.estimate_within(whole, budget, seed)), *exact]


def _most_that_is_exact(query: Query, budget: Budget) -> Found:
    """The whole query if it can be afforded; else without its tables; else the condition alone."""
    lesser = (query, replace(query, statistics=()), replace(query, statistics=(), averages=()))
    for each in dict.fromkeys(lesser):
        try:
            return [(each, planner.count_within(each, budget, exact=True, seed=0))]
        except CostlyCondition:
            break
        except TooCostly:
            continue
    return []


def _chance_of_lengths(bound: BoundScript) -> Fraction:
    if bound.lengths is ex.TRUE:
        return Fraction(1)
    counts = planner.count(Query(bound.dealing, bound.lengths), time_limit=SECONDS, exact=True)
    if not counts.matching:
        *_, last = (each for each in bound.script.statements if isinstance(each, tree.PredealtLength))
        message = "No deal has all these predealt lengths and cards. A suit and a hand each have 13 cards."
        raise bound.script.source.error("impossible", last.span, message)
    return Fraction(counts.matching, counts.total)


def _refuse_division_by_zero(bound: BoundScript, budget: Budget) -> None:
    """dealer would crash on such a deal, so the script gives it no meaning."""
    share = budget.left / max(1, len(bound.faults))
    for span, fault in bound.faults.items():
        query = Query(bound.dealing, fault)
        if planner.count_within(query, budget.part(share), exact=False, seed=0).matching:
            divisor = bound.script.source.excerpt(span)
            mend = f"{divisor} can be 0 here. Test it first, as in ({divisor} == 0 ? 0 : ... / {divisor})."
            message = "Division by zero: " + ("divide by another number." if divisor == "0" else mend)
            raise bound.script.source.error("invalid", span, message)


def _is_random(*roots: Node) -> bool:
    return any(node.op == "random" for node in ex.walk(roots))


def _statistic(frequency: tree.Frequency, bound: BoundScript) -> tuple[Node, ...]:
    def narrowed(axis: tree.Axis) -> Node:
        node = bound.nodes[axis.value]
        least, most = bounds([node], bound.dealing)[node]
        if most - least <= _MANY_VALUES:
            return node
        return ex.minimum(ex.maximum(node, ex.const(axis.low - 1)), ex.const(axis.high + 1))

    return tuple(map(narrowed, frequency.axes))


def _average(average: tree.Average, node: Node, found: Found) -> Average:
    query, counts = next(pair for pair in reversed(found) if node in pair[0].averages)
    mean = results.average(counts, query.averages.index(node)) if counts.matching else None
    return Average(average.label, mean)


def _frequency(frequency: tree.Frequency, nodes: tuple[Node, ...], found: Found) -> Frequency:
    query, counts = next(pair for pair in reversed(found) if nodes in pair[0].statistics)
    if not counts.matching:
        return Frequency(frequency.label, ())
    weights = _binned(counts.tables[query.statistics.index(nodes)], frequency.axes)
    sides = [_side(axis, {key[place] for key in weights}) for place, axis in enumerate(frequency.axes)]
    rows = (
        Outcome(key if len(key) > 1 else key[0], results.share(counts, weights[key]))
        for key in product(*sides)
    )
    return Frequency(frequency.label, tuple(rows))


def _side(axis: tree.Axis, seen: set[int | str]) -> list[int | str]:
    """Every value within the bounds, and Low and High only where they happen."""
    return [*(seen & {"Low"}), *range(axis.low, axis.high + 1), *(seen & {"High"})]


def _binned(
    table: Mapping[tuple[int, ...], int], axes: tuple[tree.Axis, ...]
) -> Counter[tuple[int | str, ...]]:
    """The weights, with the values outside the bounds gathered under Low and High."""
    weights: Counter[tuple[int | str, ...]] = Counter()
    for key, weight in table.items():
        pairs = zip(key, axes, strict=True)
        weights[
            tuple(
                "Low" if value < axis.low else "High" if value > axis.high else value for value, axis in pairs
            )
        ] += weight
    return weights
