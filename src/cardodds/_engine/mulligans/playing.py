"""A mulligan rule as the process of a query."""

from dataclasses import dataclass, replace
from fractions import Fraction

from cardodds._core.errors import CardOddsError
from cardodds._core.probability import Outcome, Probability
from cardodds._engine import fold, methods
from cardodds._engine.effort import Budget
from cardodds._engine.model import expressions as ex
from cardodds._engine.model.query import Counts, Query
from cardodds._engine.mulligans.counting import count_london, count_throw_back
from cardodds._engine.mulligans.rules import HAND, London, Played, Redraw, Rule, ThrowBack

_REDRAWS_LISTED = 4
# Trials of a redraw still need the exact chance of keeping a hand, however short the limit.
_KEEPING_SECONDS = 0.1


@dataclass(frozen=True)
class Mulligans:
    """The `Process` of settling the opening hand by a rule."""

    rule: Rule

    def count(self, query: Query, budget: Budget) -> Played:
        rule = self.rule
        if isinstance(rule, Redraw):
            kept = _chance_kept(query, rule, budget)
            return _redrawn(query, methods.count(_kept_only(query, rule), budget), kept)
        _check(query, rule)
        if isinstance(rule, London):
            return count_london(query, rule, budget)
        return count_throw_back(query, rule, budget)

    def trials(self, query: Query, seconds: float, seed: int) -> Played:
        from cardodds._engine.mulligans.sampling import sample_london, sample_throw_back

        rule = self.rule
        if isinstance(rule, Redraw):
            kept = _chance_kept(query, rule, Budget(max(seconds, _KEEPING_SECONDS)))
            return _redrawn(query, methods.trials(_kept_only(query, rule), seconds, seed), kept)
        _check(query, rule)
        if isinstance(rule, London):
            return sample_london(query, rule, seconds, seed)
        return sample_throw_back(query, rule, seconds, seed)


def _check(query: Query, rule: London | ThrowBack) -> None:
    dealing = query.dealing
    if any(dealing.known[HAND]):
        message = "A hand with `known` cards is kept already. Leave out those cards, or the mulligan."
        raise CardOddsError("conflict", message, "known")
    shuffled, needed = sum(dealing.copies) - sum(map(sum, dealing.known)), 2 * dealing.piles[HAND]
    if isinstance(rule, ThrowBack) and shuffled < needed:
        message = f"Replacing a whole hand takes a deck of {needed:,} cards, and this one has {shuffled:,}."
        raise CardOddsError("conflict", message, "deck")


def _chance_kept(query: Query, rule: Redraw, budget: Budget) -> Fraction:
    keeping = fold.count(Query(query.dealing, rule.keep), budget)
    kept = Fraction(keeping.matching, keeping.total)
    if not kept:
        message = "No opening hand could be kept, so the hand would be dealt again for ever."
        raise CardOddsError("impossible", message)
    return kept


def _kept_only(query: Query, rule: Redraw) -> Query:
    """Dealing again until the hand will do is the same as counting only the deals in which it does."""
    return replace(query, condition=ex.all_of(rule.keep, query.condition))


def _redrawn(query: Query, counts: Counts, kept: Fraction) -> Played:
    games = max(round(counts.total * kept), counts.matching, 1)
    if query.condition is ex.TRUE and counts.matching:
        games = counts.matching
    return Played.of(replace(counts, total=games), Probability._exact(kept), _redraws(kept))


def _redraws(kept: Fraction) -> tuple[Outcome, ...]:
    chances: dict[int | str, Fraction] = {n: (1 - kept) ** n * kept for n in range(_REDRAWS_LISTED)}
    chances[f"{_REDRAWS_LISTED} or more"] = (1 - kept) ** _REDRAWS_LISTED
    return tuple(
        Outcome(redraws, Probability._exact(chance)) for redraws, chance in chances.items() if chance
    )
