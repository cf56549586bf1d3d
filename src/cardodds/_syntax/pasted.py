"""What sort of text was pasted into a box that takes anything. Its own reader then finds any fault."""

import re
from contextlib import suppress
from typing import Literal

from cardodds._core.errors import CardOddsError
from cardodds._syntax.decklists.reader import read_list
from cardodds._syntax.hands import read_deal, read_hand, read_holding
from cardodds._syntax.ranges import VERSUS, Notation, read_cards, read_range

Sort = Literal["record", "deal", "script", "hand", "holdings", "ranges", "list", "question"]

_OPPOSITE = r"\s+(?:opposite|opp\.?|facing)\s+"
_STATEMENT = re.compile(
    r"^[ \t]*(?:condition\b|(?:produce|generate)\s+\d|predeal\s+\w|action\s+(?:print|average|frequency)"
    r"|dealer\s+(?:north|east|south|west)\b|\w+[ \t]*=[ \t]*\(?(?:hcp|shape)\()",
    re.MULTILINE,
)
_LONGEST_LINE = 2_000
_FEWEST_IN_A_LIST = 10


def sort_of(text: str) -> Sort:
    """Lines such as `4 Opt` are a list, and `AKQ2.K53.Q76.J42` is a hand. What fits nothing is a question."""
    text = text.strip()
    boards = len(re.findall(r'\[Deal\s+"|\bmd\|', text, re.IGNORECASE))
    if boards > 1 or (boards and re.search(r"\[(?:Board|Event|Contract)\s|\bmb\|", text, re.IGNORECASE)):
        return "record"
    if _STATEMENT.search(text):
        return "script"
    if len(text) <= _LONGEST_LINE:
        if holdings_in(text):
            return "holdings"
        with suppress(CardOddsError):
            if read_deal(text, "text"):
                return "deal"
        with suppress(CardOddsError):
            if len(read_hand(text, "text")) == 13:
                return "hand"
        if ranges_in(text):
            return "ranges"
    return "list" if _is_list(text) else "question"


def holdings_in(text: str) -> tuple[str, str] | None:
    """The two sides of `AJ10xx opposite Kxx`."""
    sides = re.split(_OPPOSITE, text.strip(), flags=re.IGNORECASE)
    with suppress(CardOddsError):
        if len(sides) == 2 and all(len(read_holding(side, "text")) <= 13 for side in sides):
            return sides[0], sides[1]
    return None


def ranges_in(text: str) -> tuple[list[str], str, int] | None:
    """The players, the board and the size of a hand in `AhKh vs QQ+,AK on Qh7h2c`."""
    players, *board = re.split(r"\s+(?:on|board:?|flop:?)\s+", text.strip(), maxsplit=1, flags=re.IGNORECASE)
    ranges = [each.strip() for each in re.split(f"{VERSUS}|\n", players)]
    # Any order serves to tell that a percentage is a range.
    for notation in (Notation(best=["AA"]), Notation(size=4)):
        with suppress(CardOddsError):
            shown = [read_cards(cards, "text", notation) for cards in board]
            read = [read_range(each, "text", notation) for each in ranges]
            # Four ranks alone are more likely a bridge holding than an Omaha range.
            is_clear = notation.size == 2 or len(read) > 1 or len(read[0].weights) == 1
            if is_clear and all(3 <= len(cards) <= 5 for cards in shown):
                return ranges, "".join(board), notation.size
    return None


def _is_list(text: str) -> bool:
    # The reader of lists would take "2 aces" as two copies of a card, and any line as one.
    is_one_line = "\n" not in text
    if is_one_line and not re.match(r"[<{\[]|ydke://|[\w+/]{30}", text):
        return False
    is_question = re.search(r"[<>=]=|\w\(\w+\)|\bby turn \d|^(?:and|or)\b|\b(?:and|or)$|\?\Z", text, re.M)
    try:
        copies = sum(entry.copies for entry in read_list(text).entries)
    except CardOddsError:
        copies = 0
    return copies >= _FEWEST_IN_A_LIST or text[0] in "<{" or not is_question
