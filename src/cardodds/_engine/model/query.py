"""What every counting method is asked, and what it answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from cardodds._engine.model.expressions import TRUE, Node

MEMORY_LIMIT = 700 * 2**20


@dataclass(frozen=True)
class Dealing:
    """A shuffled deck dealt into piles. Cards that are not dealt stay in the deck.

    `copies[kind]` cards are of each kind and `piles[pile]` cards go to each pile, both counting
    the `known[pile][kind]` cards that were put in a pile before the shuffle. For playing cards,
    `faces[kind]` is the card's index in the standard pack.
    """

    copies: tuple[int, ...]
    piles: tuple[int, ...]
    known: tuple[tuple[int, ...], ...]
    faces: tuple[int, ...] | None = None

    @property
    def is_bridge(self) -> bool:
        """Whether this is the standard pack, in order, dealt into four hands of thirteen."""
        return self.faces == tuple(range(52)) and self.copies == (1,) * 52 and self.piles == (13,) * 4


def bridge_dealing(known: Sequence[Iterable[int]] = ()) -> Dealing:
    """The standard pack in four hands. `known[seat]` lists the cards that a seat is known to hold."""
    held = [set(known[seat] if seat < len(known) else ()) for seat in range(4)]
    rows = tuple(tuple(int(card in cards) for card in range(52)) for cards in held)
    return Dealing((1,) * 52, (13,) * 4, rows, tuple(range(52)))


@dataclass(frozen=True)
class Query:
    """Count the deals that meet `condition`, and among them tabulate each of the `statistics`.

    A statistic is a tuple of expressions, for their joint table. Of each of the `averages` only the
    mean is wanted, which can cost far less than its table.
    """

    dealing: Dealing
    condition: Node = TRUE
    statistics: tuple[tuple[Node, ...], ...] = ()
    averages: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Counts:
    """Whole-number weights, on any one scale: `matching` of `total` meet the condition.

    Each of `tables` shares `matching` out among a statistic's values, leaving out those with no
    weight. Each of `sums` is an average's total over the matching deals.

    An estimate has `sampled` set. Its weights are numbers of trials, drawn from a part of all deals
    that holds every matching one and has the exact chance `within`; `squares` has the totals of the
    averages' squares.
    """

    total: int
    matching: int
    tables: tuple[Mapping[tuple[int, ...], int], ...] = ()
    sums: tuple[int, ...] = ()
    sampled: bool = False
    within: Fraction = Fraction(1)
    squares: tuple[int, ...] = ()


@dataclass(frozen=True)
class Plan:
    """An exact count, priced and ready to run.

    `seconds` comes from counts of operations, never from the clock, so that the same question
    always takes the same method.
    """

    seconds: float
    run: Callable[[], Counts]


class TooCostly(Exception):
    """This method cannot count the query within the time or memory allowed."""


class CostlyCondition(TooCostly):
    """The condition alone is too much, so asking less about the same deals would not help."""
