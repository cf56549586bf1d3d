"""What each card that could come next would do for a hold'em player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from cardodds._calculators.ask.holdem_answer import Effect, Outs, Standing
from cardodds._core.probability import Probability
from cardodds._engine.poker.categories import (
    CATEGORIES,
    FLUSH,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TWO_PAIR,
    category_of,
    without_kickers,
)
from cardodds._engine.poker.strength import strength_of, strengths
from cardodds._language.holdem_words import card_names, straight_draw

_EFFECT_ORDER: tuple[Effect, ...] = ("improves", "ahead", "level", "behind")


def standing(ours: int, theirs: int) -> Standing:
    """Of two strengths."""
    return "ahead" if ours > theirs else "level" if ours == theirs else "behind"


@dataclass(frozen=True)
class Street:
    """The flop or the turn. `rivals` are the hands of those opponents whose cards are known."""

    hole: tuple[int, ...]
    board: tuple[int, ...]
    rivals: tuple[tuple[int, ...], ...]
    unseen: tuple[int, ...]

    def outs(self) -> tuple[Outs, ...]:
        """Against known hands, the cards that change who leads. Otherwise those that improve the hand."""
        groups: dict[tuple[int, int], list[int]] = {}
        for card, effect, strength in self._turning_cards() if self.rivals else self._improving_cards():
            groups.setdefault((_EFFECT_ORDER.index(effect), -category_of(strength)), []).append(card)
        return tuple(
            Outs(
                _EFFECT_ORDER[effect],
                CATEGORIES[-kind],
                card_names(dict.fromkeys(cards)),
                len(cards),
                Probability(len(cards), len(self.unseen)),
            )
            for (effect, kind), cards in sorted(groups.items())
        )

    def draws(self) -> tuple[str, ...]:
        """The flush draw and the straight draw, where the hand has them."""
        made = {card: category_of(strength) for card, _, strength in self._improving_cards()}
        now = category_of(strength_of(self.hole + self.board))
        flush = now < FLUSH and any(kind == FLUSH or kind >= STRAIGHT_FLUSH for kind in made.values())
        ranks = {card % 13 for card, kind in made.items() if kind == STRAIGHT > now}
        return (*["a flush draw"] * flush, *([straight_draw(ranks)] if ranks else []))

    def _improving_cards(self) -> list[tuple[int, Literal["improves"], int]]:
        now = category_of(strength_of(self.hole + self.board))
        hole_ranks = {card % 13 for card in self.hole}
        return [
            (card, "improves", ours)
            for card, ours, shared in zip(self.unseen, self._after(self.hole), self._after(()), strict=True)
            if category_of(ours) > now
            and without_kickers(ours) > without_kickers(shared)
            # A second pair that lies wholly on the board is everyone's.
            and (category_of(ours) != TWO_PAIR or card % 13 in hole_ranks)
        ]

    def _turning_cards(self) -> list[tuple[int, Standing, int]]:
        best_now = max(strength_of(rival + self.board) for rival in self.rivals)
        now = standing(strength_of(self.hole + self.board), best_now)
        best_after = map(max, zip(*map(self._after, self.rivals), strict=True))
        return [
            (card, standing(ours, theirs), max(ours, theirs))
            for card, ours, theirs in zip(self.unseen, self._after(self.hole), best_after, strict=True)
            if standing(ours, theirs) != now
        ]

    def _after(self, hole: Sequence[int]) -> list[int]:
        """The hand's strength after each of the unseen cards."""
        hands = np.array([(*hole, *self.board, card) for card in self.unseen], np.int64)
        return list(strengths(hands).tolist())
