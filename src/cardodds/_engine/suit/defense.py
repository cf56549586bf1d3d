"""What sensible defenders play, and so what their cards say about the layout.

The chances of a line need none of this: they hold against any defense. But a card can only be
read, and a line only told briefly, by supposing that defenders do not throw tricks or honors away.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from cardodds._core.cards import TEN
from cardodds._engine.suit.fronts import losers_in
from cardodds._engine.suit.play import Suit, Trick
from cardodds._engine.suit.position import VOID, Counts
from cardodds._engine.suit.table import Solved
from cardodds._engine.suit.tree import double_dummy


def safe_cards(table: Solved, suit: Suit, trick: Trick, layout: Counts) -> list[int]:
    """The next defender's cards that give no trick away, lowest first, each as its group's lowest."""
    holding = suit.holding(layout, trick.next_seat)
    cards = [cards[0] for cards, count in zip(suit.left, holding, strict=True) for _ in range(count)]
    if not cards or suit.slot[cards[0]] == suit.slot[cards[-1]]:
        return cards or [VOID]
    place = suit.places[layout]
    worth = {card: losers_in(double_dummy(table.turn(suit, trick.then(card))), place) for card in set(cards)}
    return [card for card in cards if worth[card] == max(worth.values())]


def sensible_cards(table: Solved, suit: Suit, trick: Trick, layout: Counts) -> list[int]:
    """The cards among which the next defender picks at random, lowest first, each as its group's lowest.

    Of the cards that give no trick away, he wins as cheaply as he can when he is last to play.
    Otherwise he plays any small card, or with none his lowest honor.
    """
    cards = safe_cards(table, suit, trick, layout)
    if len(trick.cards) == 3 and not trick.lost and cards[-1] > max(trick.cards):
        slots = {suit.slot[next(card for card in cards if card > max(trick.cards))]}
    else:
        slots = {suit.slot[card] for card in cards if card < TEN} or {suit.slot[cards[0]]}
    return [card for card in cards if suit.slot[card] in slots]


@dataclass(frozen=True)
class Reading:
    """Where the play has got to. `suit` and `chances` are as at the start of the unfinished `trick`.

    `doubted` says that sensible defenders could not have played these cards, so that `chances`
    covers every layout in which they were legal. It is empty if there is none.
    """

    suit: Suit
    trick: Trick | None
    lost: int
    chances: dict[Counts, Fraction]
    doubted: bool


def read_play(table: Solved, suit: Suit, places: tuple[int, int], tricks: Sequence[Trick]) -> Reading:
    """The layouts as they were dealt, weighed by how likely each was to bring these cards."""
    legal = {layout: Fraction(weight) for layout, weight in suit.chances(places).items()}
    likely, lost = dict(legal), 0
    for trick in tricks:
        for turn in range(1, len(trick.cards), 2):
            before, card = Trick(trick.leader, trick.cards[:turn]), trick.cards[turn]
            legal = {
                layout: legal[layout] for layout in legal if suit.can_play(layout, before.next_seat, card)
            }
            likely = {
                layout: chance * likelihood
                for layout, chance in likely.items()
                if (likelihood := _likelihood(table, suit, before, layout, card))
            }
        if len(trick.cards) < 4:
            return Reading(suit, trick, lost, likely or legal, not likely)
        legal, likely = suit.carried(legal, trick), suit.carried(likely, trick)
        suit, lost = suit.after(trick), lost + trick.lost
    return Reading(suit, None, lost, likely or legal, not likely)


def _likelihood(table: Solved, suit: Suit, trick: Trick, layout: Counts, card: int) -> Fraction:
    groups = [suit.group_of[each] for each in sensible_cards(table, suit, trick, layout)]
    return Fraction(groups.count(suit.group_of[card]), len(groups))
