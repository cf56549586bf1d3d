"""Poker by the rule book, one hand and one deal at a time, sharing no code with the engine."""

from collections import Counter
from functools import cache
from itertools import combinations

from cardodds._engine.model.query import Dealing

NAMES = "high_card pair two_pair trips straight flush full_house quads straight_flush royal_flush".split()  # noqa: SIM905


def cards(text):
    return [13 * "shdc".index(suit) + "23456789TJQKA".index(rank) for rank, suit in text.split()]


def dealing(*piles, faces=tuple(range(52)), decks=1):
    """Each pile is its size, or its size and its known cards."""
    piles = [(pile, []) if isinstance(pile, int) else pile for pile in piles]
    known = [cards(held) if isinstance(held, str) else held for _, held in piles]
    counts = tuple(tuple(held.count(face) for face in faces) for held in known)
    return Dealing((decks,) * len(faces), tuple(size for size, _ in piles), counts, tuple(faces))


def value(hand):
    """The category's index, then the ranks that break ties."""
    return _best(tuple(sorted(hand)))


@cache
def _best(hand):
    return max(map(_best, combinations(hand, 5))) if len(hand) > 5 else _value_of_five(hand)


def _value_of_five(hand):
    groups = sorted(((n, rank) for rank, n in Counter(card % 13 for card in hand).items()), reverse=True)
    shape, ranks = [n for n, _ in groups] + [0, 0], [rank for n, rank in groups for _ in range(n)]
    flush = len(hand) == 5 and len({card // 13 for card in hand}) == 1
    wheel = ranks == [12, 3, 2, 1, 0]
    straight = len(groups) == 5 and (wheel or ranks[0] - ranks[4] == 4)
    top = ranks[wheel : wheel + 1]
    made = [
        ("royal_flush", straight and flush and top == [12], top),
        ("straight_flush", straight and flush, top),
        ("quads", shape[0] >= 4, ranks),
        ("full_house", shape[:2] == [3, 2], ranks),
        ("flush", flush, sorted(ranks, reverse=True)),
        ("straight", straight, top),
        ("trips", shape[0] == 3, ranks),
        ("two_pair", shape[:2] == [2, 2], ranks),
        ("pair", shape[0] == 2, ranks),
        ("high_card", True, ranks),
    ]
    return next((NAMES.index(name), *breakers) for name, holds, breakers in made if holds)


def deals(dealing):
    """Every deal, as a list of cards for each pile."""
    known = [
        [face for face, n in zip(dealing.faces, pile, strict=True) for _ in range(n)]
        for pile in dealing.known
    ]
    deck = Counter(dict(zip(dealing.faces, dealing.copies, strict=True)))
    deck.subtract(card for pile in known for card in pile)

    def rest(pile, left):
        if pile == len(known):
            yield []
            return
        for places in combinations(range(len(left)), dealing.piles[pile] - len(known[pile])):
            others = [card for place, card in enumerate(left) if place not in places]
            for later in rest(pile + 1, others if pile + 1 < len(known) else []):
                yield [known[pile] + [left[place] for place in places], *later]

    return rest(0, list(deck.elements()))


def shown(game, hole, board):
    """A player's best hand, in a form that compares as the game ranks it. It starts with the category."""
    if game == "omaha":
        fives = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    else:
        fives = combinations([*hole, *board], 5)
    return max(map(_short_deck_value if game == "short-deck" else value, fives))


SHORT_DECK_NAMES = [NAMES[index] for index in (0, 1, 2, 4, 3, 6, 5, 7, 8, 9)]


def _short_deck_value(five):
    if sorted(card % 13 for card in five) == [4, 5, 6, 7, 12]:
        five = [card - 9 if card % 13 == 12 else card for card in five]
    kind, *breakers = value(five)
    return SHORT_DECK_NAMES.index(NAMES[kind]), *breakers
