"""The groups such as `Red source` hold more than lands, which a player may not expect."""

from cardodds._core.cards import Pack
from cardodds._core.text import listed, quoted
from cardodds._decks.magic_cards import COLORS

_SOURCES = [f"{color} source" for color in COLORS.values()]


def source_warnings(pack: Pack, words: str = "", cards: frozenset[int] | None = None) -> list[str]:
    """A sentence that names the rocks, creatures and Treasure makers among a deck's sources, if any.

    A question's group gives its `words`, such as "Red source or Blue source", and its `cards`.
    """
    lands = next((name for name in pack.groups if name.lower() in ("land", "lands")), "Land")
    others = pack.groups.get("Nonland", frozenset()) - pack.groups.get(lands, frozenset())
    others = others if cards is None else others & cards
    asked = [name for name in _SOURCES if name in words or not words]
    mixed = [name for name in asked if others & pack.groups.get(name, frozenset())]
    if not mixed:
        return []
    strays = sorted(others & {card for name in mixed for card in pack.groups[name]})
    names = listed(quoted(pack.cards[card].name) for card in strays)
    return [
        f"{listed(mixed)} {'count' if mixed[1:] else 'counts'} more than lands: {names}. "
        f"For lands alone, write {mixed[0].replace(' ', '_')} & {lands}."
    ]
