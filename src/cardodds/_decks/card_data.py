"""Names and groups from a card file: Scryfall's for Magic, YGOPRODeck's for Yu-Gi-Oh!."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from cardodds._core.errors import CardOddsError
from cardodds._core.text import counted, listed, quoted
from cardodds._decks.card_fields import DOUBTFUL_SETS, FACES_APART, FIELDS, OTHER_NAMES, name_in_files
from cardodds._decks.magic_cards import COLORS, LAND_TYPES, MagicCard, magic_card
from cardodds._decks.names import letters_of
from cardodds._syntax.decklists.card_files import CardData, damaged, read_objects
from cardodds._syntax.decklists.entries import MAIN, DeckList, Entry

Record = dict[str, Any]

_NOT_CARDS = ("art_series", "token", "double_faced_token", "emblem", "front_card")
_MAGIC_NOTE = (
    "Types and colors come from the card file. A card that can be played as either face has the types of "
    "both. A source is any card that makes that color of mana, which a fetch land does not."
)
_MISSING_SHOWN = 5
# How well a record fits a name. Joke cards, and the backs of others, reuse the names of real cards.
_SURE, _POSSIBLE = 2, 1


@dataclass(frozen=True)
class _Facts:
    game: str
    notes: tuple[str, ...]
    name: str
    groups: tuple[str, ...]
    fit: int
    magic: MagicCard | None = None


def add_card_data(listing: DeckList, data: CardData) -> dict[str, MagicCard]:
    """Give each card its groups, and its name if the list has only a passcode. Magic's are given back."""
    keys = {entry: _key(entry) for entry in listing.entries}
    facts = _look_up(set(keys.values()), data)
    if not facts:
        message = (
            "None of the list's cards is in `card_data`. "
            "Magic needs Scryfall's file, and Yu-Gi-Oh! needs YGOPRODeck's."
        )
        raise CardOddsError("conflict", message, "card_data")
    missing = [entry.name for entry, key in keys.items() if key not in facts and entry.zone == MAIN]
    if missing := list(dict.fromkeys(missing)):
        shown = [*map(quoted, missing[:_MISSING_SHOWN]), *["others"] * (len(missing) > _MISSING_SHOWN)]
        listing.warnings.append(
            f"The card file lacks {counted(len(missing), 'name')}, so its groups leave out {listed(shown)}. "
            "Check the spelling, or download a newer file."
        )
    found = [facts.get(keys[entry]) for entry in listing.entries]
    listing.entries = list(map(_described, listing.entries, found))
    first = next(iter(facts.values()))
    listing.game = listing.game or first.game
    listing.notes += first.notes
    described = zip(listing.entries, found, strict=True)
    return {entry.name: each.magic for entry, each in described if each and each.magic}


def _key(entry: Entry) -> str:
    return letters_of(name_in_files(entry.name))


def _described(entry: Entry, facts: _Facts | None) -> Entry:
    if facts is None:
        return entry
    entry = replace(entry, groups=(*entry.groups, *facts.groups))
    if entry.name.isdigit():
        return replace(entry, name=facts.name, aliases=(entry.name,))
    return (
        entry
        if letters_of(facts.name) == _key(entry)
        else replace(entry, aliases=(*entry.aliases, facts.name))
    )


def _look_up(keys: set[str], data: CardData) -> dict[str, _Facts]:
    @lru_cache(maxsize=1 << 16)
    def wanted(name: str) -> bool:
        return any(letters_of(part) in keys for part in {name, *name.split(FACES_APART)})

    found: dict[str, _Facts] = {}
    unsure, cards_seen = set(keys), False
    for record in read_objects(data, wanted):
        try:
            for key, fit in _keys_of(record):
                cards_seen = True
                if key in unsure and (key not in found or fit > found[key].fit):
                    found[key] = _facts_of(record, fit)
                    unsure -= {key} if fit == _SURE else set()
        except (TypeError, KeyError, AttributeError, ValueError, IndexError, OverflowError):
            raise damaged() from None
        if not unsure:
            break
        cards_seen = cards_seen or "name" in record
        if not cards_seen:
            raise damaged()
    return found


def _is_yugioh(record: Record) -> bool:
    return isinstance(record.get("id"), int) and "type_line" not in record


def _keys_of(record: Record) -> Iterator[tuple[str, int]]:
    """Each name or passcode by which a list may know this card."""
    if "name" not in record or record.get("layout") in _NOT_CARDS:
        return
    if _is_yugioh(record):
        yield letters_of(record["name"]), _SURE
        # Other artworks have passcodes of their own.
        yield from ((str(art["id"]), _SURE) for art in (record, *record.get("card_images", ())))
        return
    fit = _POSSIBLE if record.get("set_type") in DOUBTFUL_SETS else _SURE
    front, *backs = record["name"].split(FACES_APART)
    yield from ((letters_of(name), fit) for name in {record["name"], front})
    printed = map(record.get, OTHER_NAMES)
    yield from ((letters_of(name), _POSSIBLE) for name in (*backs, *printed) if name)
    if "mtgo_id" in record:
        yield str(record["mtgo_id"]), _SURE


def _facts_of(record: Record, fit: int) -> _Facts:
    # Only what the page would send, so that a file means the same there.
    record = {field: record[field] for field in FIELDS if field in record}
    card = None if _is_yugioh(record) else magic_card(record)
    groups = _magic_groups(card) if card else _yugioh_groups(record)
    name, *names = (str(text)[:200].encode("utf-8", "replace").decode() for text in (record["name"], *groups))
    if card:
        return _Facts("magic", (_MAGIC_NOTE,), name, tuple(names), fit, card)
    return _Facts("yugioh", (), name, tuple(names), fit)


def _magic_groups(card: MagicCard) -> Iterator[str]:
    yield from (word for face in card.playable for word in face.types)
    if card.playable != card.land_faces:
        yield "Nonland"
        if card.mana_value is not None:
            yield f"MV {card.mana_value}"
    yield from (COLORS[color] for color in card.colors)
    yield from (f"{COLORS[mana]} source" for mana in card.produced_mana)
    for face in card.playable:
        # A group called Island would hide the card of that name.
        yield from (f"{subtype} type" if subtype in LAND_TYPES else subtype for subtype in face.subtypes)


def _yugioh_groups(card: Record) -> Iterator[str]:
    *kinds, last = card["type"].split()
    if last == "Monster":
        yield "Monster"
        yield from (f"{kind} Monster" for kind in kinds)
        yield from (card[key] for key in ("attribute", "race") if card.get(key))
        if card.get("level"):
            yield f"Level {card['level']}"
    else:
        kind = kinds[0] if kinds else last
        yield kind
        if card.get("race"):
            yield f"{card['race']} {kind}"
    if card.get("archetype"):
        yield card["archetype"]
