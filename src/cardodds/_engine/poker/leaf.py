"""The leaf for a poker hand. `categories` says what its values mean."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardodds._engine.model.expressions import Node, leaf
from cardodds._engine.model.leaves import Deck, Leaf, Range, Trials, as_hand, every_kind
from cardodds._engine.poker.categories import HAND_SIZE, STRENGTH_LIMIT

if TYPE_CHECKING:
    from cardodds._engine.model.leaves import Values

_USUAL_CARDS = 7
_CARD_SECONDS = 4e-8


@dataclass(frozen=True)
class BestFive(Leaf):
    """The strength of the best five cards of one hand. A stronger hand has a larger number."""

    def bounds(self, deck: Deck, operands: Sequence[Range]) -> Range:
        return 0, STRENGTH_LIMIT

    def marks(self, kinds: int) -> Sequence[int]:
        return every_kind(kinds)

    def values(self, trials: Trials, operands: Sequence[Values]) -> Values:
        import numpy as np

        from cardodds._engine.poker.strength import strengths

        faces = np.array(trials.deck.faces, np.int64)
        return strengths(faces.take(trials.cards(self.hands[0], enough=HAND_SIZE)))

    def seconds(self, deck: Deck, classes: int) -> float:
        size = min(sum(deck.piles[pile] for pile in self.hands[0]), HAND_SIZE * classes)
        return 3e-7 + classes * 1.2e-8 + max(0, size - _USUAL_CARDS) * _CARD_SECONDS


def poker(piles: Iterable[int]) -> Node:
    """The strength of the best five cards in these piles."""
    return leaf(BestFive((as_hand(piles),)))
