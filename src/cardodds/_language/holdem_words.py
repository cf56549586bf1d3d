"""Cards, hands and draws as a poker player says them."""

from collections.abc import Collection, Iterable

from cardodds._core.cards import RANK_LETTERS, RANKS, SUIT_LETTERS, SUIT_SYMBOLS
from cardodds._engine.poker.categories import category_of, leading_ranks
from cardodds._games.decks import singular

_SYMBOLS = dict(zip(SUIT_LETTERS, SUIT_SYMBOLS, strict=True))
_HANDS = (
    "{high} high",
    "a pair of {0}",
    "two pair, {0} and {1}",
    "three {0}",
    "a straight, {high} high",
    "a flush, {high} high",
    "a full house, {0} full of {1}",
    "four {0}",
    "a straight flush, {high} high",
    "a royal flush",
)


def card_names(cards: Iterable[int]) -> tuple[str, ...]:
    """Standard pack indexes as the JSON has them: `AH`."""
    return tuple(RANK_LETTERS[card % 13] + SUIT_LETTERS[card // 13] for card in cards)


def shown(names: Iterable[str]) -> str:
    """`A♥ K♥`."""
    return " ".join(name[0] + _SYMBOLS[name[1]] for name in names)


def highest_first(cards: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(cards, key=lambda card: (-(card % 13), card)))


def hand_words(strength: int) -> str:
    """`a full house, kings full of twos`."""
    ranks = [RANKS[rank] for rank in leading_ranks(strength)]
    return _HANDS[category_of(strength)].format(*ranks, high=singular(ranks[0]))


def straight_draw(ranks: Collection[int]) -> str:
    """The name of the draw that any of these ranks would fill."""
    if len(ranks) == 1:
        return "an inside straight draw"
    # The remainder lets an ace stand five below a six.
    open_ended = any((rank + 5) % 13 in ranks and rank not in range(8, 12) for rank in ranks)
    return "an open-ended straight draw" if open_ended else "a double inside straight draw"
