"""Vacant places: how some unseen cards lie among hands with so much room."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb, prod


def layout_weight(west_cards: int, missing: int, places: tuple[int, int]) -> int:
    """The deals in which West has these particular cards and East the other missing ones.

    The weights of all the layouts add up to C(west + east places, west places).
    """
    west, east = places
    return (
        comb(west + east - missing, west - west_cards) if west_cards <= west and missing <= west + east else 0
    )


def spreads(cards: int, places: Sequence[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to share out the cards by number, and its weight of C(all places, cards)."""
    for lengths in _shares(cards, places):
        yield lengths, prod(map(comb, places, lengths))


def number_of_spreads(most: int, places: Sequence[int]) -> list[int]:
    """How many `spreads` there are of each number of cards up to `most`, without listing them.

    Taking cards from classes with so many copies is the same sum.

    >>> number_of_spreads(3, [2, 1])
    [1, 2, 2, 1]
    """
    ways = [1] + [0] * most
    for room in filter(None, places):
        sums = [0, *accumulate(ways)]
        ways = [sums[cards + 1] - sums[max(0, cards - room)] for cards in range(most + 1)]
    return ways


def _shares(cards: int, places: Sequence[int]) -> Iterator[tuple[int, ...]]:
    if not places:
        yield ()
        return
    for first in range(max(0, cards - sum(places[1:])), min(cards, places[0]) + 1):
        for rest in _shares(cards - first, places[1:]):
            yield first, *rest
