"""Answers a query under a mulligan rule: exactly where the limit allows, or else by trials."""

from dataclasses import replace
from fractions import Fraction

from cardodds._core.errors import CardOddsError
from cardodds._core.probability import Outcome, Probability
from cardodds._engine import fold, planner
from cardodds._engine.effort import Budget
from cardodds._engine.model import expressions as ex
from cardodds._engine.model.query import Query, TooCostly
from cardodds._engine.mulligans.counting import count_london, count_throw_back
from cardodds._engine.mulligans.rules import HAND, London, Played, Redraw, Rule, ThrowBack

_REDRAWS_LISTED = 4


def play(query: Query, rule: Rule, *, time_limit: float, exact: bool = False, seed: int = 0) -> Played:
    """Raises `TooCostly` if the answer must be `exact` and cannot be."""
    budget = Budget(time_limit)
    if isinstance(rule, Redraw):
        return _redraw(query, rule, budget, exact, seed)
    _check(query, rule)
    try:
        part = planner.exact_part(budget, exact)
        return (
            count_london(query, rule, part)
            if isinstance(rule, London)
            else count_throw_back(query, rule, part)
        )
    except TooCostly:
        if exact:
            raise
    from cardodds._engine.mulligans.sampling import sample_london, sample_throw_back

    if isinstance(rule, London):
        return sample_london(query, rule, budget.left, seed)
    return sample_throw_back(query, rule, budget.left, seed)


def _check(query: Query, rule: London | ThrowBack) -> None:
    dealing = query.dealing
    if any(dealing.known[HAND]):
        message = "A hand with `known` cards is kept already. Leave out those cards, or the mulligan."
        raise CardOddsError("conflict", message, "known")
    shuffled, needed = sum(dealing.copies) - sum(map(sum, dealing.known)), 2 * dealing.piles[HAND]
    if isinstance(rule, ThrowBack) and shuffled < needed:
        message = f"Replacing a whole hand takes a deck of {needed:,} cards, and this one has {shuffled:,}."
        raise CardOddsError("conflict", message, "deck")


def _redraw(query: Query, rule: Redraw, budget: Budget, exact: bool, seed: int) -> Played:
    """Dealing again until the hand will do is the same as counting only the deals in which it does."""
    keeping = fold.count(Query(query.dealing, rule.keep), budget)
    kept = Fraction(keeping.matching, keeping.total)
    if not kept:
        message = "No opening hand could be kept, so the hand would be dealt again for ever."
        raise CardOddsError("impossible", message)
    both = replace(query, condition=ex.all_of(rule.keep, query.condition))
    counts = planner.count_within(both, budget, exact=exact, seed=seed)
    games = max(round(counts.total * kept), counts.matching, 1)
    if query.condition is ex.TRUE and counts.matching:
        games = counts.matching
    return Played(replace(counts, total=games), Probability._exact(kept), _redraws(kept))


def _redraws(kept: Fraction) -> tuple[Outcome, ...]:
    chances: dict[int | str, Fraction] = {n: (1 - kept) ** n * kept for n in range(_REDRAWS_LISTED)}
    chances[f"{_REDRAWS_LISTED} or more"] = (1 - kept) ** _REDRAWS_LISTED
    return tuple(
        Outcome(redraws, Probability._exact(chance)) for redraws, chance in chances.items() if chance
    )
