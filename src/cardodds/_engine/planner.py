"""Chooses how to answer a query: by an exact count that fits the limit, or else by trials.

Every price comes from counts of operations and never from the clock, so the same question, limit and
seed always give the same answer. Methods that need numpy are imported only when their turn comes.
"""

from contextlib import suppress
from dataclasses import replace

from cardodds._engine import fold
from cardodds._engine.effort import Budget
from cardodds._engine.model.bounds import roots_of
from cardodds._engine.model.expressions import Node, walk
from cardodds._engine.model.query import Counts, Plan, Query, TooCostly

_ESTIMATE_SHARE = 0.25
_ESTIMATE_SECONDS = 2.0
# The fold learns its price only by trying. This much is less than it costs to import numpy.
_TRIAL_SECONDS = 0.05
_SUIT_BLIND_SHARE = 0.6
_ODD_CARDS = 2


def count(query: Query, *, time_limit: float, exact: bool = False, seed: int = 0) -> Counts:
    """The query's counts. Raises `TooCostly` if they must be `exact` and cannot be."""
    return count_within(query, Budget(time_limit), exact=exact, seed=seed)


def count_within(query: Query, budget: Budget, *, exact: bool, seed: int) -> Counts:
    """Like `count`, for one of several queries that share a limit."""
    query = _seated(query)
    try:
        return _count_exactly(query, walk(roots_of(query)), exact_part(budget, exact))
    except TooCostly:
        if exact:
            raise
    return estimate_within(query, budget, seed)


def estimate_within(query: Query, budget: Budget, seed: int) -> Counts:
    """Trials that take no more than what is left of the budget."""
    if query.dealing.is_bridge and not _has(walk(roots_of(query)), "poker"):
        from cardodds._engine.trials.bridge import estimate as estimate_bridge

        return estimate_bridge(query, budget.left, seed)
    from cardodds._engine.trials.estimate import estimate

    return estimate(query, budget.left, seed)


def exact_part(budget: Budget, exact: bool) -> Budget:
    """The part of a budget that exact counting may use, leaving enough for an estimate if it fails."""
    return budget.part(budget.left - (0 if exact else min(_ESTIMATE_SECONDS, budget.left * _ESTIMATE_SHARE)))


def _seated(query: Query) -> Query:
    """Fewer hands of thirteen than four are a bridge deal too, whose other hands go unnamed."""
    dealing = query.dealing
    absent = 4 - len(dealing.piles)
    if absent <= 0 or set(dealing.piles) != {13}:
        return query
    table = replace(dealing, piles=(13,) * 4, known=dealing.known + ((0,) * 52,) * absent)
    return replace(query, dealing=table) if table.is_bridge else query


def _count_exactly(query: Query, nodes: list[Node], budget: Budget) -> Counts:
    if _has(nodes, "random"):
        raise TooCostly
    if _has(nodes, "poker"):
        from cardodds._engine.poker.counter import plan

        return _run(plan(query, budget.left), budget)
    if query.dealing.is_bridge:
        return _count_bridge(query, nodes, budget)
    return fold.count(query, budget)


def _count_bridge(query: Query, nodes: list[Node], budget: Budget) -> Counts:
    """The fold goes by ranks and the bridge counter by suits: each is quick where the other is hopeless."""
    trial = budget.left * _SUIT_BLIND_SHARE if _is_suit_blind(nodes) else _TRIAL_SECONDS
    like_suits = _has_like_suits(nodes)
    if like_suits or len({node.data.piles for node in nodes if node.op == "tally"}) < 3:
        with suppress(TooCostly):
            return fold.count(query, budget.part(trial))
    from cardodds._engine.bridge.counter import plan

    try:
        return _run(plan(query, budget), budget)
    except TooCostly:
        if not like_suits:
            raise
    budget.require(2 * trial)
    return fold.count(query, budget)


def _run(plan: Plan | None, budget: Budget) -> Counts:
    if plan is None:
        raise TooCostly
    budget.spend(plan.seconds)
    return plan.run()


def _has(nodes: list[Node], op: str) -> bool:
    return any(node.op == op for node in nodes)


def _worths(nodes: list[Node]) -> list[tuple[int, ...]]:
    """What each card of the pack is worth to the tallies."""
    return list(zip(*dict.fromkeys(node.data.weights for node in nodes if node.op == "tally"), strict=True))


def _is_suit_blind(nodes: list[Node]) -> bool:
    """Whether the tallies count the four suits alike, but for a card or two."""
    return len({(card % 13, worth) for card, worth in enumerate(_worths(nodes))}) <= 13 + _ODD_CARDS


def _has_like_suits(nodes: list[Node]) -> bool:
    """With all four suits told apart, the fold cannot do what the bridge counter could not."""
    worths = _worths(nodes)
    return len({tuple(worths[start : start + 13]) for start in range(0, 52, 13)}) < 4
