"""Starting hands as poker players write them: `QQ`, `AKs`, and ranges such as `TT+, AQs+, AKo`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement

from cardodds._core.cards import ACE, RANK_LETTERS, card_index
from cardodds._core.errors import CardOddsError
from cardodds._core.text import listed, quoted
from cardodds._engine.model import expressions as ex
from cardodds._language.holdem_seats import HOLE_SIZE
from cardodds._language.holdem_words import card_names, shown
from cardodds._language.layout import Layout
from cardodds._language.values import Value
from cardodds._language.wording import Phrase, holder_of

Known = list[tuple[str, object]]
# The higher rank, the lower rank, and whether the two cards are of one suit.
StartingHand = tuple[int, int, bool]

_HAND = "([2-9TJQKA])([2-9TJQKA])([SO]?)"
_TERM = re.compile(rf"{_HAND}(?:(\+)|-{_HAND})?")
# No two pairs of these have the same sum, so one tally tells which two ranks, or suits, are held.
_RANK_CODES = tuple(26 * rank + rank * rank % 13 for rank in range(13))
_SUIT_CODES = (0, 1, 3, 7)
_MEANING = (
    "In a starting hand, s is suited, o is offsuit, and + adds the higher pairs or kickers. Every two "
    "cards that fit are equally likely."
)


@dataclass(frozen=True)
class Ranges:
    """The piles that were given as starting hands: each one's `words`, and the `claims` that say so."""

    words: Mapping[int, str] = field(default_factory=dict)
    claims: tuple[Value, ...] = ()
    assumptions: tuple[str, ...] = ()

    def joined(self, given: Value | None) -> Value | None:
        """One condition for these and whatever else is given."""
        parts = [*self.claims, *filter(None, [given])]
        if len(parts) < 2:
            return parts[0] if parts else None
        words = listed(part.phrase.enclosed for part in parts)
        return Value(ex.all_of(*(part.node for part in parts)), Phrase(words, compound=True), "yes_no")


NO_RANGES = Ranges()


def take_ranges(
    known: Known, faces: Sequence[int] | None, layout: Layout, *, suits_alike: bool
) -> tuple[Known, Ranges]:
    """Split the starting hands off from what else is known.

    `suits_alike` says that nothing outside `known` can tell the suits apart. If nothing in it does
    either, any two cards that fit will do for the player's own hand.
    """
    cards: Known = []
    found: list[tuple[int, str, set[StartingHand]]] = []
    for name, value in known:
        piles = layout.find(name.strip() or layout.names[0]) or ()
        terms = _terms(value) if faces and [layout.sizes[pile] for pile in piles] == [HOLE_SIZE] else []
        if terms:
            found.append((piles[0], _words(terms), {hand for term in terms for hand in _hands(term)}))
        else:
            cards.append((name, value))
    if not faces or not found:
        return cards, NO_RANGES
    assumptions = [_MEANING]
    own = [each for each in found if each[0] == 0]
    if suits_alike and not cards and len(own) == 1 and len(own[0][2]) == 1:
        _, words, [(high, low, suited)] = own[0]
        example = card_names([card_index(0, high), card_index(0 if suited else 1, low)])
        cards.append((layout.names[0], " ".join(example)))
        assumptions.append(f"{shown(example)} stands for {words}. Other suits give the same chances.")
        found.remove(own[0])
    claims = tuple(_claim(pile, words, hands, faces, layout) for pile, words, hands in found)
    return cards, Ranges({pile: words for pile, words, _ in found}, claims, tuple(assumptions))


def _terms(value: object) -> list[re.Match[str]]:
    """None at all unless the whole value is a range."""
    text = value.upper().replace("10", "T").replace("–", "-") if isinstance(value, str) else ""
    parts = re.findall(r"[^\s,;]+", re.sub(r"\s*-\s*", "-", " ".join(text.split())))
    terms = list(filter(None, map(_TERM.fullmatch, parts)))
    return terms if len(terms) == len(parts) else []


def _words(terms: Sequence[re.Match[str]]) -> str:
    return listed(dict.fromkeys(term[0].replace("S", "s").replace("O", "o") for term in terms), "or")


def _hands(term: re.Match[str]) -> Iterator[StartingHand]:
    low, high = sorted(map(RANK_LETTERS.index, term.group(1, 2)))
    paired, suits = low == high, term[3]
    if paired and suits:
        raise _fault(term, f"a pair is written {term[1] * 2}, with no s or o.")
    last = (ACE if paired else high - 1) if term[4] else low
    if term[5]:
        last, other_high = sorted(map(RANK_LETTERS.index, term.group(5, 6)))
        if term[7] != suits or (last == other_high) != paired or (not paired and other_high != high):
            raise _fault(term, "a span runs through pairs, as in 22-66, or kickers, as in A2s-A5s.")
    for rank in range(min(low, last), max(low, last) + 1):
        for suited in (suits == "S",) if suits or paired else (True, False):
            yield rank if paired else high, rank, suited


def _fault(term: re.Match[str], why: str) -> CardOddsError:
    return CardOddsError("invalid", f"{quoted(_words([term]))} is not a starting hand: {why}", "known")


def _claim(pile: int, words: str, hands: set[StartingHand], faces: Sequence[int], layout: Layout) -> Value:
    ranks = ex.tally([pile], [_RANK_CODES[face % 13] for face in faces])
    suits = ex.tally([pile], [_SUIT_CODES[face // 13] for face in faces])
    if all(high == low or (high, low, not suited) in hands for high, low, suited in hands):
        node = ex.lookup([ranks], {(_RANK_CODES[high] + _RANK_CODES[low],): 1 for high, low, _ in hands})
    else:
        table: dict[tuple[int, ...], int] = {
            (_RANK_CODES[high] + _RANK_CODES[low], one + other): 1
            for high, low, suited in hands
            for one, other in combinations_with_replacement(_SUIT_CODES, 2)
            if high == low or suited == (one == other)
        }
        node = ex.lookup([ranks, suits], table)
    holder = holder_of([layout.names[pile]])
    verb = holder.verb("be") if holder.plural or holder.words.endswith("hand") else holder.has
    return Value(node, Phrase(words, holder.words, verb, compound=" or " in words), "yes_no")
