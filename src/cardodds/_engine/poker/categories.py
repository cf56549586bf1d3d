"""What the `BestFive` leaf means.

Its value is a strength: the category in the high bits, and below them whatever breaks a tie.

- The hand is the best five of however many cards. With fewer than five there are no straights or
  flushes, and a missing kicker loses to any kicker.
- The ace is high, and also low in A-2-3-4-5. A stripped deck keeps the same straights and order.
- With several decks, any five cards of a suit are a flush, and five of a kind counts as four of a
  kind with the fifth card as its kicker.
"""

from cardodds._engine.model.expressions import Node, const, divide

CATEGORIES = (
    *("high_card", "pair", "two_pair", "trips", "straight"),
    *("flush", "full_house", "quads", "straight_flush", "royal_flush"),
)
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH = range(10)
CATEGORY_WORDS = (
    *("high card", "a pair", "two pair", "three of a kind", "a straight"),
    *("a flush", "a full house", "four of a kind", "a straight flush", "a royal flush"),
)

HAND_SIZE = 5
# Under the category lie two masks of 13 ranks: those that make the hand, then the kickers. A straight
# has its top card for the first. A flush, whose ranks can repeat, has a hexadecimal digit per card.
KICKER_BITS = 13
CATEGORY_SHIFT = 2 * KICKER_BITS
STRENGTH_LIMIT = len(CATEGORIES) << CATEGORY_SHIFT


def category(strength: Node) -> Node:
    """The index in `CATEGORIES` of a `BestFive` leaf's hand."""
    return divide(strength, const(1 << CATEGORY_SHIFT))


def category_of(strength: int) -> int:
    return strength >> CATEGORY_SHIFT


def leading_ranks(strength: int) -> list[int]:
    """The ranks that name a hand, as in "kings full of twos" or "an ace-high flush"."""
    kind = category_of(strength)
    if kind == FLUSH:
        return [strength >> 4 * (HAND_SIZE - 1) & 15]
    made, kickers = (
        [rank for rank in reversed(range(13)) if strength >> (shift + rank) & 1] for shift in (KICKER_BITS, 0)
    )
    return made + kickers[:1] if kind in (HIGH_CARD, FULL_HOUSE) else made


def without_kickers(strength: int) -> int:
    """The same for any two hands that differ only in their side cards."""
    return (
        strength if category_of(strength) in (FLUSH, FULL_HOUSE) else strength >> KICKER_BITS << KICKER_BITS
    )
