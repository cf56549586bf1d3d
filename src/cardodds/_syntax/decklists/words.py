"""The words that lists use for zones and card types."""

import re

from cardodds._core.text import fold_name
from cardodds._syntax.decklists.entries import MAIN

SIDEBOARD, MAYBEBOARD, COMMANDER, COMPANION = "sideboard", "maybeboard", "commander", "companion"
EXTRA_DECK, SIDE_DECK, LEADER, HERO = "extra deck", "side deck", "leader", "hero"

DON_DECK = "DON!! deck"

# Arena writes its headings in the player's language.
_ZONE_WORDS = {
    MAIN: "main, deck, maindeck, mainboard, deckcards, decklist, library, the99, md, mazo, mazzo, デッキ",
    SIDEBOARD: "sideboard, side, sb, sideboardcards, inventory, reserve, reserva, banquillo, サイドボード",
    MAYBEBOARD: "maybeboard, maybe, considering, wishlist, acquireboard",
    COMMANDER: "commander, commanders, cmdr, commandzone, partner, partners, oathbreaker, signaturespell, "
    "kommandeur, commandant, comandante, 統率者",
    COMPANION: "companion, companions, gefahrte, compagnon, companero, compagno, companheiro, 相棒",
    EXTRA_DECK: "extra, extradeck",
    SIDE_DECK: "sidedeck",
    LEADER: "leader, leaders",
    HERO: "hero",
    "arena": "arenacards",
    DON_DECK: "don, dondeck",
    "attractions": "attractions",
    "contraptions": "contraptions",
    "planes": "planes",
    "schemes": "schemes",
    "stickers": "stickers",
}
_ZONES = {fold_name(word): zone for zone, words in _ZONE_WORDS.items() for word in words.split(", ")}

# A blank line ends these zones, which hold a card or two.
SMALL_ZONES = (COMMANDER, COMPANION, LEADER, HERO)
COUNTED_ZONES = (MAIN, SIDEBOARD, EXTRA_DECK, SIDE_DECK, DON_DECK)

_TYPE = (
    r"(?:other |basic |nonbasic )?(?:creature|land|instant|sorc(?:\.|ery|erie)?|artifact|enchantment|spell"
    r"|planeswalker|battle|monster|trap|pokemon|trainer|energy|energie|supporter|item|stadium|tool"
    r"|character|event|stage|action|song|location|minion|weapon)s?"
)
_TYPES = re.compile(rf"{_TYPE}(?:(?: and | & |/){_TYPE})?(?: cards)?")
_BASIC_LAND = re.compile(r"(snow[- ]?covered )?(plains|island|swamp|mountain|forest|wastes)s?")


def zone_named(word: str) -> str | None:
    """The zone that a heading such as `SIDEBOARD:` or `Main Deck` names, if any."""
    return _ZONES.get(re.sub(r"[\W_]", "", fold_name(word)))


def is_card_type(word: str) -> bool:
    return bool(_TYPES.fullmatch(fold_name(word)))


def basic_land_named(name: str) -> str | None:
    """`Snow-Covered Island` for `snow covered islands`."""
    if not (found := _BASIC_LAND.fullmatch(fold_name(name))):
        return None
    return ("Snow-Covered " if found[1] else "") + found[2].capitalize()


def is_basic_land(name: str) -> bool:
    return basic_land_named(name) is not None


def read_categories(categories: str) -> tuple[str | None, tuple[str, ...]]:
    """The zone and the groups in a list such as `Maybeboard{noDeck}{noPrice},Draw`."""
    zone, groups = None, []
    for category in categories.split(","):
        name = re.sub(r"\{\w*\}", "", category).strip(" .").lstrip("#!")
        named = zone_named(name)
        if "{nodeck}" in category.lower():
            zone = named if named not in (None, MAIN) else MAYBEBOARD
        elif named in (SIDEBOARD, MAYBEBOARD, COMMANDER, COMPANION, EXTRA_DECK, SIDE_DECK):
            zone = zone or named
        elif name and named != MAIN:
            groups.append(name)
    return zone, tuple(groups)
