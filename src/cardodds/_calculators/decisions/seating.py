"""Who holds what is known, and who declares where a contract does not say."""

from collections.abc import Sequence
from dataclasses import replace

from cardodds._core.cards import SEATS
from cardodds._core.doubts import Doubt, Reading
from cardodds._engine.model.query import Dealing
from cardodds._games.scoring import SIDES
from cardodds._syntax.contracts import Contract

SOUTH = SEATS.index("south")


def seats_known(dealing: Dealing, fewest: int = 1) -> list[int]:
    """The seats of which at least so many cards are known."""
    return [seat for seat, cards in enumerate(dealing.known) if sum(cards) >= fewest]


def played_by(contracts: Sequence[Contract], declarer: int) -> list[Contract]:
    """The contracts, with this declarer for those that name none."""
    return [replace(each, declarer=declarer) if each.declarer is None else each for each in contracts]


def declarer_doubt(contracts: Sequence[Contract], declarer: int, field: str) -> Doubt:
    """For contracts of which some name no declarer."""
    partner = (declarer + 2) % 4
    other = Reading(SEATS[partner].title(), {field: ", ".join(map(str, played_by(contracts, partner)))})
    return Doubt(f"Where no declarer is named, it is taken to be {SEATS[declarer].title()}.", other)


def vulnerability_sentence(vulnerability: int) -> str:
    who = ("Neither side is", *(f"{side} are" for side in SIDES), "Both sides are")[vulnerability]
    return f"{who} vulnerable."
