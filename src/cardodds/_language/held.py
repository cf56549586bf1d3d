"""The known cards pile by pile, however they were typed, for a card picker to show and change."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from cardodds._core.cards import RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS
from cardodds._core.errors import CardOddsError
from cardodds._language.known import Seen, read_gone, read_known
from cardodds._language.layout import Layout
from cardodds._language.packs import Setting


@dataclass
class Held:
    """A pile's `cards`, written like AH, or XH for a small heart.

    `is_plain` says that nothing else is known of it, such as a range or "2 aces". `texts` are what was
    typed for this pile alone: none for the cards that came with a whole deal or board.
    """

    cards: list[str] = field(default_factory=list)
    is_plain: bool = True
    texts: list[str] = field(default_factory=list)


def held_by_pile(
    known: Iterable[tuple[str, object]], setting: Setting, layout: Layout
) -> dict[str, Held] | None:
    """None if some of it cannot be put down to one pile. A text that is half typed is no error."""
    held: dict[str, Held] = {}
    for name, value in known:
        piles = layout.find(name.strip() or layout.names[0])
        seen = _seen(name, value, setting, layout) if piles else None
        if not piles or (len(piles) > 1 and not (seen and all(_card(each, setting) for each in seen))):
            return None
        if len(piles) == 1:
            own = held.setdefault(layout.names[piles[0]], Held())
            own.texts += [value] if isinstance(value, str) and value else []
            # Two hands for one player are a range.
            if seen is None or (setting.game.ranking and len(seen) > layout.sizes[piles[0]]):
                own.is_plain = False
                continue
        for each in seen or ():
            own = held.setdefault(layout.names[each.pile or 0], Held())
            if card := _card(each, setting):
                own.cards.append(card)
            else:
                own.is_plain = False
    return held


def cards_gone(gone: object, setting: Setting) -> list[str]:
    with suppress(CardOddsError):
        return [card for each in read_gone(gone, setting) if (card := _card(each, setting))]
    return []


def _seen(name: str, value: object, setting: Setting, layout: Layout) -> list[Seen] | None:
    with suppress(CardOddsError):
        return read_known([(name, value)], setting, layout) if value != "" else []
    return None


def _card(seen: Seen, setting: Setting) -> str | None:
    if seen.spot:
        return "X" + SUIT_LETTERS[SUIT_SYMBOLS.index(seen.words[0])]
    if not (setting.faces and seen.cards and len(seen.cards) == seen.count == 1):
        return None
    suit, rank = divmod(setting.faces[min(seen.cards)], 13)
    return RANK_LETTERS[rank] + SUIT_LETTERS[suit]
