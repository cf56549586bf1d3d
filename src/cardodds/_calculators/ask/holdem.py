"""Hold'em with no question asked: a player's outs, what the hand will make, and the showdown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import lcm

from cardodds._calculators.ask.holdem_answer import Finish, Outlook, Outs
from cardodds._calculators.ask.holdem_notes import poker_notes, ranking_notes
from cardodds._core.errors import CardOddsError
from cardodds._core.probability import Probability
from cardodds._engine import planner
from cardodds._engine.effort import Effort
from cardodds._engine.model import expressions as ex
from cardodds._engine.model import results
from cardodds._engine.model.query import Counts, Dealing, Query
from cardodds._engine.poker.categories import CATEGORIES, HIGH_CARD, category, category_of
from cardodds._engine.poker.leaf import poker
from cardodds._language.holdem_ranges import NO_RANGES, Ranges
from cardodds._language.holdem_seats import BOARD_SIZE, HOLE_SIZE, Seats
from cardodds._language.holdem_words import card_names, hand_words, shown
from cardodds._language.values import Value

__all__ = ["Finish", "Outlook", "Outs", "is_holdem", "outlook", "poker_notes"]

_FLOP_SIZE = 3
_FINISH_SHARE = 0.25


def is_holdem(dealing: Dealing, names: Sequence[str]) -> bool:
    return Seats.of(dealing, names) is not None


def outlook(
    dealing: Dealing,
    names: Sequence[str],
    effort: Effort,
    *,
    given: Value | None = None,
    ranges: Ranges = NO_RANGES,
) -> Outlook:
    """For the first player among the piles with these names. With no other, one opponent is assumed.

    `given` includes the claims of the `ranges`.
    """
    from cardodds._calculators.ask.holdem_outs import Street, standing
    from cardodds._engine.poker.strength import strength_of

    seats = _seated(dealing, names, ranges)
    hole, board = seats.cards(seats.hole), seats.cards(*seats.board)
    opponents = [seats.cards(pile) for pile in seats.opponents]
    rivals = {cards: strength_of(cards + board) for cards in opponents if len(cards) == HOLE_SIZE}
    street = Street(hole, board, tuple(rivals), seats.unseen())
    drawing = _FLOP_SIZE <= len(board) < BOARD_SIZE
    now, best_rival = strength_of(hole + board), max(rivals.values(), default=0)

    def count(part: Effort, *statistic: ex.Node) -> Counts:
        query = Query(seats.dealing, given.node if given else ex.TRUE, (statistic,))
        return _matching(planner.count(query, part), given)

    ours = poker([seats.hole, *seats.board])
    finishes = count(effort.part(_FINISH_SHARE), category(ours), category(poker(seats.board)))
    showdown = count(effort, _sharing_the_pot(ours, seats))
    wins, losses = (showdown.tables[0].get((sharers,), 0) for sharers in (1, 0))
    return Outlook(
        hole=card_names(hole),
        board=card_names(board),
        opponents=tuple(map(card_names, opponents)),
        category=CATEGORIES[category_of(now)],
        description=hand_words(now),
        board_alone=category_of(now) == category_of(strength_of(board)) > HIGH_CARD,
        draws=street.draws() if drawing else (),
        standing=standing(now, best_rival) if rivals and len(board) >= _FLOP_SIZE else None,
        outs=street.outs() if drawing else None,
        by_river=_finishes(finishes),
        win=results.share(showdown, wins),
        tie=results.share(showdown, showdown.matching - wins - losses),
        lose=results.share(showdown, losses),
        equity=_equity(showdown, 1 + len(opponents)),
        _rivals=tuple(f"{shown(card_names(cards))} has {hand_words(n)}." for cards, n in rivals.items()),
        _on_kickers=now != best_rival > 0 and hand_words(now) == hand_words(best_rival),
        _unseen=len(street.unseen),
        _ranges=tuple(ranges.words.get(pile, "") for pile in seats.opponents),
        _given=str(given.phrase) if given and given != ranges.joined(None) else "",
        _assumptions=(
            *_assumed(opponents, drawing, given is not None),
            *ranking_notes(seats.dealing, [ours], showdown=True),
        ),
    )


def _seated(dealing: Dealing, names: Sequence[str], ranges: Ranges) -> Seats:
    seats = Seats.of(dealing, names)
    assert seats
    if seats.hole in ranges.words:
        message = (
            "Name your own two cards, like AhKh. When no other card is named, AKs (suited), AKo (offsuit) "
            "or QQ will also do. For range against range, ask poker(hole+board) > poker(opponent+board)."
        )
        raise CardOddsError("missing", message, "known")
    if len(seats.cards(seats.hole)) < HOLE_SIZE:
        message = (
            f"Give your two cards in `known`, such as {names[seats.hole]}=AhKh, or ask a question, "
            f"such as poker({names[seats.hole]}+board) >= flush."
        )
        raise CardOddsError("missing", message, "known")
    seats = seats if seats.opponents else seats.with_an_opponent()
    if sum(seats.dealing.piles) > sum(dealing.copies):
        raise CardOddsError("impossible", "No cards are left for an opponent: list fewer in `gone`.", "gone")
    return seats


def _matching(counts: Counts, given: Value | None) -> Counts:
    if counts.matching or not given:
        return counts
    if counts.sampled:
        message = f"In no random deal was it so that {given.phrase}. Name more cards, or raise `time_limit`."
        raise CardOddsError("limit", message, "time_limit")
    raise CardOddsError(
        "impossible", f"With these cards known, it never happens that {given.phrase}.", "known"
    )


def _sharing_the_pot(ours: ex.Node, seats: Seats) -> ex.Node:
    """How many players share the pot with our hand among them, or 0 if it loses."""
    theirs = [poker([pile, *seats.board]) for pile in seats.opponents]
    sharers = ex.add(ex.const(1), *(ex.compare(ours, "==", other) for other in theirs))
    return ex.multiply(ex.compare(ours, ">=", ex.maximum(*theirs)), sharers)


def _equity(showdown: Counts, players: int) -> Probability:
    pot = lcm(*range(1, players + 1))
    rows = showdown.tables[0].items()
    mean = results.mean(replace(showdown, tables=({(n and pot // n,): weight for (n,), weight in rows},)))
    share = mean._ratio / pot
    if mean.low is None or mean.high is None:
        return Probability._exact(share)
    if share in (0, 1):
        return results.share(showdown, int(share) * showdown.matching)
    return Probability._estimate(share, max(0, mean.low / pot), min(1, mean.high / pot), showdown.matching)


def _finishes(counts: Counts) -> tuple[Finish, ...]:
    table = counts.tables[0]
    made: Counter[int] = Counter()
    for (ours, _), weight in table.items():
        made[ours] += weight
    return tuple(
        Finish(
            CATEGORIES[kind],
            results.share(counts, made[kind]),
            results.share(counts, sum(weight for other, weight in made.items() if other >= kind)),
            results.share(counts, table.get((kind, kind), 0)) if kind > HIGH_CARD else None,
        )
        for kind in sorted(made)
    )


def _assumed(opponents: Sequence[Sequence[int]], drawing: bool, conditional: bool) -> list[str]:
    known = [len(cards) == HOLE_SIZE for cards in opponents]
    sentences = ["Everyone stays to the showdown."]
    if not all(known) and not conditional:
        sentences.append(
            "An unknown hand is any two unseen cards. One that has bet or called is often better."
        )
    if drawing and not any(known):
        sentences.append(
            "An out is a card that lifts your hand to a higher category, unless it does the same for "
            "everyone, as by pairing the board. It need not win."
        )
    if drawing and any(known):
        sentences.append("Outs look one card ahead. The showdown counts every way that the board can end.")
    if drawing and any(known) and not all(known):
        sentences.append("Outs are counted against the known hands only.")
    if drawing and conditional:
        sentences.append(
            "The chances of the outs treat all unseen cards alike, whatever the opponents may hold."
        )
    return sentences
