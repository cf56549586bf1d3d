"""What a fetch land can find in a deck."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cardodds._decks.magic_cards import COLORS, MagicCard

# The land gives itself up, at a cost or as it enters, and another comes straight into play.
_SEARCH = re.compile(
    r"^(?:(?P<cost>[^:\n]*\bSacrifice (?!an? |two |three |another )[^:\n]*): "
    r"|When [^.\n]* enters[^.\n]*, sacrifice it\. When you do, )"
    r"search your library for (?:an?|up to \w+) (?P<wanted>[^.\n]*?cards?)\b(?! and)[^.\n]*?"
    r"onto the battlefield(?P<tapped> tapped)?.*",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Search:
    """A land's way to trade itself for another.

    It finds a land of any of the `subtypes` (any land, if there are none), which must be a basic one
    if `basic`. `tapped` says that the search itself taps what it finds, and `costs_mana` that it is
    no true fetch land, but one like a Panorama. `text` is the whole ability.
    """

    subtypes: frozenset[str]
    basic: bool
    tapped: bool
    costs_mana: bool
    text: str


def search_of(card: MagicCard) -> Search | None:
    for face in card.land_faces:
        if found := _SEARCH.search(face.oracle_text):
            words = re.findall(r"\w+", found["wanted"])
            subtypes = frozenset(word for word in words if word[0].isupper())
            if subtypes or "land" in words:
                costs_mana = bool(re.search(r"\{(?!T\})", found["cost"] or ""))
                return Search(subtypes, "basic" in words, bool(found["tapped"]), costs_mana, found[0])
    return None


def found_by(card: MagicCard, shuffled: Iterable[MagicCard]) -> list[MagicCard]:
    """The shuffled cards that this one can search for. In the library a card is only its front."""
    if not (search := search_of(card)):
        return []
    return [
        other
        for other in shuffled
        if "Land" in (front := other.faces[0]).types
        and ("Basic" in front.types or not search.basic)
        and (not search.subtypes or search.subtypes & {*front.subtypes})
    ]


def colors_found(card: MagicCard, shuffled: Iterable[MagicCard]) -> tuple[str, ...]:
    """The mana of all the lands that a fetch land can find: `("W", "B", "R")`."""
    made = {mana for land in found_by(card, shuffled) for mana in land.produced_mana}
    return tuple(mana for mana in COLORS if mana in made)
