"""What players of bridge and poker have their own words for, written in the question language."""

import re
from collections.abc import Sequence

from cardodds._core.cards import RANKS, SUITS
from cardodds._core.errors import CardOddsError
from cardodds._engine.poker.categories import CATEGORIES
from cardodds._games.card_phrases import rank_named
from cardodds._language.layout import Layout
from cardodds._language.plain_places import Where
from cardodds._language.plain_things import SOME, Said, in_place
from cardodds._syntax.amounts import NUMBER, in_digits
from cardodds._syntax.sentences import Amount
from cardodds._syntax.words import POKER_ALIASES

_SUIT = r"(?:spade|heart|diamond|club|trump)s?"
_NICKNAMES = {"royal": "royal_flush", "boat": "full_house", "two_of_a_kind": "pair"}
_SMALL = {"1": "one", "2": "two", "3": "three", "4": "four"}
_SHORT = {"void": 0, "singleton": 1, "stiff": 1, "doubleton": 2}
_LONG_IN = {"suit": SUITS, "major": SUITS[:2], "minor": SUITS[2:]}
_RANK = r"ace|king|queen|jack|ten|nine|eight|seven|six|five|four|three|two|deuce|10|[2-9akqjt]"


def idiom(names: Sequence[str], amount: Amount | None, where: Where, layout: Layout) -> Said | None:
    """`a flush or better`, `pocket aces`, `no five-card major`; None for words that are none of these."""
    said = _one(" or ".join(names).lower(), where, layout)
    if not said and len(names) > 1:
        each = [_one(name.lower(), where, layout) for name in names]
        found = list(filter(None, each))
        wider = _any([one.wider or one.text for one in found]) if any(one.wider for one in found) else ""
        said = Said(_any([one.text for one in found]), wider) if all(each) else None
    if said is None or amount in (None, SOME):
        return said
    if amount and amount.number == "0":
        # No pair is nothing better either, but a full house is no flush.
        is_exact = "poker" in said.text and not said.text.endswith("== pair")
        return Said(f"(not {said.text if is_exact else said.wider or said.text})")
    return Said(said.wider) if amount and amount.sign == "at least" and said.wider else None


def spelled_out(text: str) -> str:
    """Puts in a suit that is understood: `a void or singleton in hearts`, `the ace of clubs and the king`."""
    short = "|".join(_SHORT)
    text = re.sub(rf"(?i)\b({short})(?=,? (?:or|and) (?:an? )?(?:{short})( in {_SUIT})\b)", r"\1\2", text)
    after_a_card = rf"(?i)(\b(?:{_RANK})( of {_SUIT})\b[\w ,]{{0,40}}? the (?:{_RANK}))(?= and | or |,|$)"
    return re.sub(after_a_card, r"\1\2", text)


def _one(text: str, where: Where, layout: Layout) -> Said | None:
    readers = (
        [_category]
        if where.only_poker
        else [_category, _hole_cards, _shape, _suits, _suit_length, _run_of_ranks]
    )
    return next(filter(None, (read(text, where, layout) for read in readers)), None)


def _category(text: str, where: Where, layout: Layout) -> Said | None:
    name, or_better = re.subn(r" or (?:better|higher)$", "", text)
    key = re.sub(r"[ -]", "_", re.sub(r"^\d\b", lambda n: _SMALL.get(n[0], n[0]), name))
    category = (POKER_ALIASES | _NICKNAMES).get(key, key)
    if category not in CATEGORIES:
        return None
    hand = f"poker({where.for_poker or '+'.join(where.piles)})".removesuffix("()")
    exactly, wider = f"{hand} == {category}", f"{hand} >= {category}"
    if key == "set" and layout.names[0] == "hole" and where.piles in ((), ("hole",), ("flop",), ("turn",)):
        exactly, wider = (f"(poker(hole) == pair and {each})" for each in (exactly, wider))
    return Said(wider) if or_better else Said(exactly, wider * (category != CATEGORIES[-1]))


def _hole_cards(text: str, where: Where, layout: Layout) -> Said | None:
    """`pocket aces`, `a pocket pair`, `ace-king suited`."""
    pile = "+".join(where.piles) or layout.names[0]
    piles = layout.find(pile) or ()
    if [layout.sizes[each] for each in piles] != [2]:
        return None
    if text in ("pocket pair", "pocket pairs"):
        return Said(f"poker({pile}) == pair")
    pocket = re.fullmatch(r"pocket (\S+?)( or (?:better|higher))?|([akqjt])\3", text)
    if pocket and (rank := rank_named(pocket[1] or pocket[3])):
        ranks = RANKS[RANKS.index(rank) :] if pocket[2] else [rank]
        return Said(_any([f"{rank}({pile}) == 2" for rank in ranks]))
    if re.fullmatch(r"(?:two |2 )?suited(?: hole)?(?: cards| hand)?", text):
        return Said(f"longest({pile}) == 2")
    if re.fullmatch(r"(?:suited )?connectors?", text):
        pairs = zip(RANKS, (RANKS[-1], *RANKS), strict=False)
        touching = _any([f"{high}({pile}) and {low}({pile})" for high, low in pairs])
        return Said(f"(longest({pile}) == 2 and {touching})" if "suited" in text else touching)
    two = re.fullmatch(rf"({_RANK})[- ]?({_RANK})(?:(s| suited)|(o| off-?suit))?", text)
    if not two or rank_named(two[1]) == rank_named(two[2]):
        return None
    tests = [f"{rank_named(two[side])}({pile}) == 1" for side in (1, 2)]
    tests += [f"longest({pile}) == {2 if two[3] else 1}"] if two[3] or two[4] else []
    return Said(f"({' and '.join(tests)})")


def _shape(text: str, where: Where, layout: Layout) -> Said | None:
    """`a balanced hand`, `4-3-3-3 shape`, `a 3-2 spade break`."""
    place = "+".join(where.piles)
    name = re.sub(r" (?:hand|shape|pattern|distribution)$", "", text)
    if re.fullmatch(r"(?:semi-?|quasi-?|un)?balanced|yarborough", name):
        word = in_place(name.replace("-", "").removeprefix("un"), place)
        return Said(f"(not {word})" if name.startswith("un") else word)
    if re.fullmatch(r"\d+(?:-\d+){3}|\d{4}", name) and (name != text or place or "-" in name):
        return Said(f"shape({place or layout.names[0]}, {'any ' * name.isdecimal()}{name})")
    split = re.fullmatch(
        rf"(\d-\d) ({_SUIT}) (?:break|split)"
        rf"|({_SUIT}) (?:break|split|divide)\w* (\d-\d)",
        text,
    )
    if split and layout.find("ew"):
        suit, lengths = split[2] or split[3], split[1] or split[4]
        message = (
            f'A break depends on how many are missing. Ask "split({suit}, east, west) == {lengths}", '
            f'and put "{suit}(ew) == {sum(map(int, lengths.split("-")))}" in `given`.'
        )
        raise CardOddsError("syntax", message)
    return None


def _suit_length(text: str, where: Where, layout: Layout) -> Said | None:
    """`a void in spades`, `a singleton ace`, `a five-card major`, `an eight-card fit`."""
    place, short = "+".join(where.piles), "|".join(_SHORT)
    if found := re.fullmatch(rf"({short})(?: in)? ({_SUIT})", text):
        return Said(f"{in_place(found[2], place)} == {_SHORT[found[1]]}")
    if found := re.fullmatch(rf"({_SUIT}) ({short})", text):
        return Said(f"{in_place(found[1], place)} == {_SHORT[found[2]]}")
    if (found := re.fullmatch(rf"({short}) ({_RANK})", text)) and found[1] != "void":
        length, rank = _SHORT[found[1]], rank_named(found[2])
        tests = (
            f"{in_place(suit, place)} == {length} and {in_place(f'{rank} of {suit}', place)}"
            for suit in SUITS
        )
        return Said(_any(list(tests)))
    if fit := re.fullmatch(rf"(?:our )?(?:({_SUIT}|major|minor)(?:[- ]suit)? )?fit", text):
        # A fit is eight cards or more.
        text = f"8+ card {fit[1] or ''} fit".replace("  ", " ")
    found = re.fullmatch(
        rf"({NUMBER})(\+)?[- ]card (?:({_SUIT}|major|minor) ?)?(suit|fit)?( or (?:better|longer))?", text
    )
    if not found or not (found[3] or found[4]):
        return None
    if found[4] == "fit" and len(where.piles) < 2:
        place = "north+south"
    suits = _LONG_IN.get(found[3] or "suit", (found[3],))
    exactly, wider = (
        f"{in_place('longest', place)} {sign} {in_digits(found[1])}"
        if suits == SUITS and (sign == ">=" or found[4] == "fit")
        else _any([f"{in_place(suit, place)} {sign} {in_digits(found[1])}" for suit in suits])
        for sign in ("==", ">=")
    )
    return Said(wider) if found[2] or found[5] else Said(exactly, wider)


def _run_of_ranks(text: str, where: Where, layout: Layout) -> Said | None:
    """`the ace and king of spades`."""
    run = re.fullmatch(rf"((?:(?:{_RANK}), )*(?:{_RANK})),? (and|or) ({_RANK}) of ({_SUIT})", text)
    if not run:
        return None
    cards = [f"{rank_named(rank)} of {run[4]}" for rank in (*run[1].split(", "), run[3])]
    tests = [f"{in_place(card, '+'.join(where.piles))} >= 1" for card in cards]
    return Said(f"({f' {run[2]} '.join(tests)})")


def _suits(text: str, where: Where, layout: Layout) -> Said | None:
    """`one of each suit`, `all the same suit`, `5-4 in the majors`."""
    place = "+".join(where.piles)
    if re.fullmatch(
        r"(?:at least )?(?:one|1|a card) (?:card )?(?:of|from|in) (?:each|every) suit|all (?:four|4) suits",
        text,
    ):
        return Said(f"{in_place('voids', place)} == 0")
    if re.fullmatch(r"(?:all )?(?:of |in )?(?:the same|one) suit|monotone", text):
        return Said(f"{in_place('voids', place)} == 3")
    if found := re.fullmatch(rf"({NUMBER}) (?:cards )?(?:of|in) (?:the same|one|a) suit", text):
        return Said(*(f"{in_place('longest', place)} {sign} {in_digits(found[1])}" for sign in ("==", ">=")))
    if text == "paired":
        return Said(f"poker({place or layout.names[0]}) == pair")
    if not (found := re.fullmatch(r"(\d)-(\d) in the (major|minor)s", text)):
        return None
    one, other = (in_place(suit, place) for suit in _LONG_IN[found[3]])
    orders = dict.fromkeys([found.group(1, 2), found.group(2, 1)])
    return Said(
        *(_any([f"({one} {sign} {a} and {other} {sign} {b})" for a, b in orders]) for sign in ("==", ">="))
    )


def _any(tests: Sequence[str]) -> str:
    return f"({' or '.join(tests)})" if len(tests) > 1 else tests[0]
