"""The route `start`: the views in which a pasted text can be opened, with the values for each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass

from cardodds._calculators import registry
from cardodds._calculators.ask.reading import can_read
from cardodds._calculators.deck.calculator import read_deck
from cardodds._core.errors import CardOddsError
from cardodds._games.poker import notation_of
from cardodds._games.rules import GAMES, lists_of
from cardodds._syntax.hands import Hand, read_deal, read_hand
from cardodds._syntax.pasted import hands_in, holdings_in, ranges_in, sort_of
from cardodds._syntax.records import read_record
from cardodds._syntax.sentences import lead_in, with_its_deck

_Deals = dict[str, dict[str, object]]

_LONGEST_QUESTION = 2_000
_SORTS = {
    "record": "a hand record",
    "deal": "a bridge deal",
    "script": "a dealer script",
    "hand": "a bridge hand",
    "hands": "bridge hands",
    "holdings": "a suit combination",
    "ranges": "poker hands",
    "list": "a deck list",
    "question": "a question",
}
# The deals that a question is tried on, where it names no game.
_DEALS: _Deals = {
    "Five cards from a standard deck": {"hand": 5},
    "Bridge: a hand of 13": {"game": "bridge"},
    "Hold'em": {"game": "holdem"},
}
_BUILT = ("magic", "commander", "yugioh", "pokemon")


@dataclass(frozen=True)
class Place:
    """A view, and the values with which to open it. A guess is shown to the user before any figure is."""

    title: str
    view: str
    values: Mapping[str, object]
    is_guess: bool = False


def places(text: str) -> dict[str, object]:
    """`AKQ2.K53.Q76.J42` is taken as "a bridge hand", and has several places to choose from."""
    if not text.strip():
        raise CardOddsError("missing", "Type a question, or paste a deck list, a hand or a script.", "text")
    sort = sort_of(text)
    line = " ".join(text.split())
    match sort:
        case "record":
            found = [Place("Review the boards", "record", {"text": text})]
        case "deal":
            found = _for_a_deal(text)
        case "script":
            found = [Place("Run the script", "deals", {"script": text})]
        case "list":
            found = _for_a_list(text)
        case "hand":
            found = _for_a_hand(_whole(read_hand(text, "text")))
        case "hands":
            found = _for_hands({seat: _whole(hand) for seat, hand in (hands_in(text) or {}).items()})
        case "link":
            message = (
                "cardodds does not open links. Open it yourself, export the deck or the deal as text, "
                "and paste that here."
            )
            raise CardOddsError("invalid", message, "text")
        case "holdings":
            north, south = holdings_in(text) or ("", "")
            found = [Place("Find the best play", "suit", {"north": north, "south": south})]
        case "ranges":
            ranges, board, size = ranges_in(text) or ([], "", 2)
            hands = ranges if len(ranges) > 1 else [*ranges, "random"]
            games = [name for name, game in GAMES.items() if game.ranking and notation_of(game).size == size]
            game = {} if size == 2 else {"game": games[0]}
            found = [Place("Work out the equity", "poker", {"hands": hands, "board": board, **game})]
        case "question":
            found = _for_a_break(line) or _for_a_question(line)
    return {"taken_as": _SORTS[sort], "places": [asdict(place) for place in found]}


def _for_a_list(text: str) -> list[Place]:
    try:
        game = read_deck(text).game
    except CardOddsError:
        # The Deck view shows the fault at its line.
        game = None
    lists = lists_of(game)
    deck = Place("Ask about this deck", "deck", {"text": text, "question": game and lists.question})
    mana = Place("Check its mana base", "mana", {"text": text})
    return [deck, mana] if lists.family == "magic" else [deck]


def _whole(hand: Hand) -> str:
    if len(hand) != 13:
        message = f"{hand} has {len(hand)} cards, and a bridge hand has 13. Use x for a small card."
        raise CardOddsError("invalid", message, "text")
    return str(hand)


def _for_a_deal(text: str) -> list[Place]:
    known = " ".join(text.split())
    if len(read_deal(text, "text") or ()) < 3:
        return [Place("Deal the missing hands", "deals", {"known": known})]
    found = [Place("Show the deal", "deals", {"known": known, "n": 1})]
    with suppress(CardOddsError):
        read_record(text, "text")
        found.append(Place("What does it make?", "record", {"text": text}))
    return found


def _for_hands(hands: Mapping[str, str]) -> list[Place]:
    known = [f"{seat}={hand}" for seat, hand in hands.items()]
    seat = "south" if "south" in hands else next(iter(hands))
    game = {"known": known, "contracts": [f"3NT-{seat[0].upper()}"]}
    return [
        Place("Deal the other hands", "deals", {"known": known, "n": 1 if len(hands) > 2 else None}),
        Place(f"How often does {seat.title()} make 3NT?", "contract", game),
    ]


def _for_a_break(text: str) -> list[Place]:
    """`a 4-1 break` and `5 trumps missing` both lead to the table of all the breaks of five cards."""
    cards = r"(?:trumps|cards|spades|hearts|diamonds|clubs)"
    lengths = (
        r"(?:an? )?(\d)[-–](\d) (?:trump )?(?:split|break)"
        rf"|(?:the )?{cards} (?:break|split|divid)\w* (\d)[-–](\d)"
    )
    count = rf"(\d) (?:missing(?: {cards})?|{cards} (?:missing|out))"
    asked = text.removeprefix(lead_in(text))
    named = re.fullmatch(rf"(?:{lengths})(?:,? with {count})?\??|{count}\??", asked, re.IGNORECASE)
    numbers = [int(number or 0) for number in named.groups()] if named else []
    missing = max(sum(numbers[:4]), sum(numbers[4:]))
    title = f"Bridge: each way that {missing} missing cards can break"
    return [Place(title, "split", {"missing": missing}, is_guess=True)] if 1 < missing <= 13 else []


def _for_a_hand(hand: str) -> list[Place]:
    known = f"south={hand}"
    return [
        Place("How rare is it?", "table", {"hand": hand}),
        Place(
            "How many points has partner?",
            "ask",
            {"game": "bridge", "known": known, "question": "hcp(north)"},
        ),
        Place("Deal practice boards around it", "deals", {"known": known}),
        Place("How often do we make 3NT?", "contract", {"known": known, "contracts": ["3NT-S"]}),
        Place("What should I lead against 3NT?", "lead", {"known": f"west={hand}", "contract": "3NT-S"}),
    ]


def _for_a_question(text: str) -> list[Place]:
    """Each deal in which the question can be read. Its odds differ between them, so none is chosen."""
    question, game = _without_game(text)
    plain: _Deals = {GAMES[game].title: {"game": game}} if game else _DEALS
    built = [game] if game else _BUILT
    readable = _readable(question, plain | _built_deals(built))
    if not readable and (said := with_its_deck(question)):
        readable = _readable(said[0], _said_deals(built, *said[1:]))
    # The Ask view shows where the fault is, and has the fields that may be lacking.
    unread = Place("Open it in Ask", "ask", {"question": question, "game": game})
    return readable or [unread]


def _readable(question: str, deals: _Deals) -> list[Place]:
    return [
        Place(title, "ask", {"question": question, **deal}, is_guess="cards" in deal)
        for title, deal in deals.items()
        if len(question) <= _LONGEST_QUESTION and can_read(question=question, **deal)
    ]


def _said_deals(games: Sequence[str], cards: str, size: int | None) -> _Deals:
    """The deck that the question itself gives, in each game whose deck it could be."""
    sized = [game for game in games if size in (None, GAMES[game].deck, *lists_of(game).sizes)]
    usual = [game for game in sized if lists_of(game).group.lower().removesuffix("s") in cards.lower()]
    deck = {"deck": size} if size else {}
    return {
        f"{GAMES[game].title}, with {cards} in the deck": {"game": game, "cards": cards, **deck}
        for game in usual or sized or games
    }


def _built_deals(games: Iterable[str]) -> _Deals:
    """A deck builder's game with the cards that its view opens on, which the title spells out."""
    return {
        f"{GAMES[game].title}, with {cards} in the deck (you can change that next)": {
            "game": game,
            "cards": cards,
        }
        for game in games
        if (cards := GAMES[game].opening.get("cards"))
    }


def _without_game(text: str) -> tuple[str, str | None]:
    """`two aces in bridge?` and `Bridge: two aces` both give `two aces` and `bridge`."""
    words = r"[\w'’!é:-]+(?: [\w'’!é:-]+){0,2}"
    games = registry.load("ask").parameters["game"].kind
    for pattern in (
        rf"(?P<question>.+?),? (?:in|at|for) (?:an? )?(?P<game>{words}?)(?: hand| deck| game)?[?.]?",
        rf"(?:in )?(?P<game>{words}?)[:,] (?P<question>.+)",
    ):
        if named := re.fullmatch(pattern, text[:_LONGEST_QUESTION], re.IGNORECASE):
            try:
                game = games.read(named["game"], "game")
            except CardOddsError:
                continue
            # These two are suits as well: "three cards in hearts" names no game.
            if game not in ("hearts", "spades") and len(text) <= _LONGEST_QUESTION:
                return named["question"], str(game)
    return text, None
