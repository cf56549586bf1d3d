"""Counts the boards one by one, which from the flop on are few, and so can tell what each next card does."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from cardodds._core.progress import checkpoint
from cardodds._engine.effort import TooCostly
from cardodds._engine.equity.ladder import Ladder, Rungs
from cardodds._engine.equity.matchups import every_matchup, weight_type
from cardodds._engine.equity.showdown import PACK_SIZE, Hands, Integers, Shares, Showdown, Takings, masks_of
from cardodds._engine.poker import multisets
from cardodds._engine.poker.showing import Cards

_CELLS = 1 << 16
_MOST_RUNGS = 1 << 25
# Nanoseconds for each player: a hand on a board, a play in Omaha, a matchup, and a matchup on a board.
_PER_HAND, _PER_PLAY, _PER_MATCHUP, _PER_SHOWDOWN, _BIG = 40, 1, 30, 3, 30


@dataclass(frozen=True)
class _Block:
    """A player's results at `[runout, column]`, for some runouts. In a column he holds `hands[column]`."""

    player: int
    runouts: slice
    hands: NDArray[np.intp]
    weights: Integers
    deals: Integers
    wins: Integers
    ties: Integers
    chips: Integers


class ByBoard:
    """The count, which is priced in `seconds` before it is run."""

    def __init__(self, showdown: Showdown, matchups: float) -> None:
        self._showdown = showdown
        self._type = weight_type(showdown, matchups)
        players, boards = showdown.players, comb(len(showdown.unseen), showdown.to_come)
        self._is_duel = len(players) == showdown.hole_size == 2
        rungs = boards * sum(map(len, players))
        if showdown.to_come > 2 or rungs > _MOST_RUNGS:
            raise TooCostly
        price: float = rungs * (_PER_HAND + 60 * _PER_PLAY * showdown.ranking.two_from_hole)
        if not self._is_duel:
            each = _PER_SHOWDOWN * (_BIG if self._type is object else 1)
            price += matchups * len(players) * (_PER_MATCHUP + boards * each)
        self.seconds = price / 1e9

    def run(self) -> Shares:
        showdown, players = self._showdown, self._showdown.players
        unseen = np.array(showdown.unseen, np.uint8)
        runouts = unseen.take(multisets.choices([1] * len(unseen), showdown.to_come))
        by_hand = [Takings.none(len(hands), self._type) for hands in players]
        by_runout = [Takings.none(runouts.shape[1], self._type) for _ in players]
        wins, ties = [0] * len(players), [0] * len(players)
        for block in (_duel if self._is_duel else _table)(showdown, runouts, self._type):
            player, weights = block.player, block.weights
            wins[player] += int(block.wins.sum(axis=0, dtype=np.int64) @ weights)
            ties[player] += int(block.ties.sum(axis=0, dtype=np.int64) @ weights)
            for cells, of_hand, of_runout in (
                (block.deals, by_hand[player].deals, by_runout[player].deals),
                (block.chips, by_hand[player].chips, by_runout[player].chips),
            ):
                np.add.at(of_hand, block.hands, cells.sum(axis=0, dtype=np.int64) * weights)
                of_runout[block.runouts] += cells @ weights
        # The order of the last two cards makes no difference, so a runout counts for each of its cards.
        by_card = [Takings.none(PACK_SIZE, self._type) for _ in players]
        for total, parts in zip(by_card, by_runout, strict=True):
            for cards in runouts:
                np.add.at(total.deals, cards, parts.deals)
                np.add.at(total.chips, cards, parts.chips)
        return Shares(showdown.pot, wins, ties, by_hand, by_card if showdown.has_next_card else None)


def _table(showdown: Showdown, runouts: Cards, dtype: type) -> Iterator[_Block]:
    """Every matchup on every board."""
    ladder, players = Ladder(showdown), showdown.players
    rungs = [np.ascontiguousarray(ladder.rungs(hands.cards, runouts).T) for hands in players]
    masks, step = masks_of(runouts), max(1, _CELLS // runouts.shape[1])
    slices = (showdown.pot // np.maximum(np.arange(len(players) + 1, dtype=np.int16), 1)).astype(np.int16)
    for batch in every_matchup(players):
        for first in range(0, len(batch), step):
            checkpoint("Counting showdowns")
            matchups = batch[first : first + step]
            weights, possible = matchups.weights(players, dtype), matchups.masks[:, None] & masks == 0
            held = np.stack([his[matchups.hands[player]] for player, his in enumerate(rungs)])
            tops = (held == held.max(axis=0)) & possible
            sharers = tops.sum(axis=0, dtype=np.uint8)
            chips, is_shared = slices.take(sharers), sharers > 1
            for player, top in enumerate(tops):
                cells = (possible, top & ~is_shared, top & is_shared, top * chips)
                yield _Block(
                    player, slice(None), matchups.hands[player], weights, *(each.T for each in cells)
                )


def _duel(showdown: Showdown, runouts: Cards, dtype: type) -> Iterator[_Block]:
    """Two players of two cards. Each hand meets the other's whole range at once, through running totals."""
    ladder, players = Ladder(showdown), showdown.players
    cards = np.hstack([hands.cards for hands in players])
    masks, examples, places = np.unique(masks_of(cards), return_index=True, return_inverse=True)
    cards, own = cards[:, examples], np.split(places, [len(players[0])])
    every_rung, boards = ladder.rungs(cards, runouts), masks_of(runouts)
    step = min(128, max(1, _CELLS // len(masks)))
    for first in range(0, len(boards), step):
        checkpoint("Counting showdowns", first / len(boards))
        some = slice(first, first + step)
        possible = boards[some, None] & masks == 0
        steps = _steps(every_rung[some] * possible, ladder.height)
        for player, (ours, theirs) in enumerate((own, own[::-1])):
            rival, live = players[1 - player], possible[:, ours]
            totals = _running_totals(steps[:, theirs], rival, possible[:, theirs], int(steps.max()) + 1)
            # A rival's hand with both of our cards is taken away twice, and ties with ours.
            twins = np.zeros(len(masks), np.int32)
            twins[theirs] = rival.weights
            lower, level = (_apart(totals[up:], steps[:, ours], cards[:, ours]) for up in (0, 1))
            whole = totals[-1]
            deals = (
                whole[:, PACK_SIZE:] - whole[:, cards[0, ours]] - whole[:, cards[1, ours]] + twins[ours]
            ) * live
            wins, at_least = lower * live, (level + twins[ours]) * live
            hands = np.arange(len(ours), dtype=np.intp)
            weights: Integers = players[player].weights.astype(dtype)
            yield _Block(player, some, hands, weights, deals, wins, at_least - wins, wins + at_least)


def _steps(rungs: Rungs, height: int) -> NDArray[np.intp]:
    """Each hand's place among the different rungs on its board, which are far fewer than the ladder's."""
    cells = rungs + np.arange(len(rungs), dtype=np.intp)[:, None] * height
    reached = np.zeros(len(rungs) * height, np.bool_)
    reached[cells] = True
    found = np.flatnonzero(reached)
    places = np.empty(len(reached), np.intp)
    places[found] = np.arange(len(found), dtype=np.intp) - np.searchsorted(found, found // height * height)
    return places.take(cells)


def _running_totals(
    steps: NDArray[np.intp], hands: Hands, possible: NDArray[np.bool_], height: int
) -> NDArray[np.int32]:
    """At `[step, board, card]`: the weight of the hands under that step with that card, or last, with any."""
    totals = np.zeros((height + 1, len(steps), PACK_SIZE + 1), np.int32)
    cells = (steps + 1) * totals[0].size + np.arange(len(steps), dtype=np.intp)[:, None] * (PACK_SIZE + 1)
    weights = (possible * hands.weights.astype(np.int32)).ravel()
    for cards in (*hands.cards, PACK_SIZE):
        np.add.at(totals.reshape(-1), (cells + cards).ravel(), weights)
    for step in range(height):
        totals[step + 1] += totals[step]
    return totals


def _apart(totals: NDArray[np.int32], steps: NDArray[np.intp], cards: Cards) -> NDArray[np.int32]:
    """At `[board, hand]`: the weight under its step, less that of the hands with one of its cards."""
    cells = steps * totals[0].size + np.arange(len(steps), dtype=np.intp)[:, None] * (PACK_SIZE + 1)
    return np.asarray(
        totals.take(cells + PACK_SIZE) - totals.take(cells + cards[0]) - totals.take(cells + cards[1])
    )
