"""Boards as diagrams, PBN and LIN. Each format gives one piece of text for each board."""

import unicodedata
from collections.abc import Iterator

from cardodds._calculators.boards.holdings import filled, points, spelled
from cardodds._calculators.boards.run import Boards, Run
from cardodds._core.cards import SEATS, SUIT_LETTERS, SUIT_SYMBOLS

NORTH, EAST, SOUTH, WEST = range(4)

_DEAL = "N:" + " ".join(["%s.%s.%s.%s"] * 4)
_PBN_GAME = f"""\
[Event "%s"]
[Site "-"]
[Date "%s"]
[Board "%d"]
[West "-"]
[North "-"]
[East "-"]
[South "-"]
[Dealer "%s"]
[Vulnerable "%s"]
[Deal "{_DEAL}"]
"""
_PBN_UNPLAYED = '[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n'
# Some readers find a board by its players' names, so each board has them.
_LIN_HANDS = ",".join(["S%sH%sD%sC%s"] * 4)
_LIN_BOARD = f"qx|o%d|pn|South,West,North,East|md|%s{_LIN_HANDS}|rh||ah|Board %d|sv|%s|pg||\n"
# PBN allows a line 255 characters, and escapes can double a value's length.
_LONGEST_TAG = 115
_WIDTH = 18


def written(run: Run, form: str) -> Iterator[str]:
    """A whole file in one of the formats, some boards at a time."""
    if form == "pbn":
        yield "% PBN 2.1\n\n"
    for boards in run:
        yield "".join({"text": _diagrams, "pbn": _pbn, "lin": _lin}[form](run, boards))


def deal_strings(run: Run) -> Iterator[str]:
    for boards in run:
        yield from filled(_DEAL, *spelled(boards.hands))


def board_points(run: Run) -> Iterator[tuple[int, ...]]:
    """Each board's high-card points, North first, such as (15, 7, 10, 8)."""
    for boards in run:
        yield from zip(*points(boards.hands), strict=True)


def pbn_games(run: Run, boards: Boards, event: str, date: str) -> list[str]:
    """The tags of dealer's printpbn."""
    return _games(_PBN_GAME + _PBN_UNPLAYED + "\n", run, boards, event, date)


def _pbn(run: Run, boards: Boards) -> list[str]:
    template = _PBN_GAME + '[Scoring "?"]\n' + _PBN_UNPLAYED + "%s\n"
    tags = {title: f'[Description "{_tag_value(title)}"]\n' if title else "" for title in set(boards.titles)}
    descriptions = [tags[title] for title in boards.titles]
    return _games(template, run, boards, f"Dealt by cardodds, seed {run.seed}", "????.??.??", descriptions)


def _games(template: str, run: Run, boards: Boards, event: str, date: str, *more: list[str]) -> list[str]:
    return filled(
        template,
        [event] * len(boards.numbers),
        [date] * len(boards.numbers),
        boards.numbers,
        run.dealers(boards, "NESW"),
        run.vulnerabilities(boards, ("None", "NS", "EW", "All")),
        *spelled(boards.hands),
        *more,
    )


def _tag_value(text: str) -> str:
    """Any text as one short line of ASCII that cannot end its tag or start a comment."""
    plain = unicodedata.normalize(
        "NFKD", text.translate(str.maketrans(SUIT_SYMBOLS + '"{}[];', SUIT_LETTERS + "'()(),"))
    )
    line = " ".join("".join(char for char in plain if " " <= char <= "~" or char.isspace()).split())
    return (line if len(line) <= _LONGEST_TAG else line[: _LONGEST_TAG - 3] + "...").replace("\\", "\\\\")


def _lin(run: Run, boards: Boards) -> list[str]:
    hands = spelled(boards.hands, (SOUTH, WEST, NORTH, EAST))
    dealers, vulnerabilities = run.dealers(boards, "3412"), run.vulnerabilities(boards, "oneb")
    return filled(_LIN_BOARD, boards.numbers, dealers, *hands, boards.numbers, vulnerabilities)


def _diagrams(run: Run, boards: Boards) -> list[str]:
    """North at the top and South at the bottom, with the board's details in the corner."""
    holdings, strengths = spelled(boards.hands, void="-"), points(boards.hands)

    def hand(seat: int) -> list[tuple[str, list[str]]]:
        """Its five lines, each as its fixed start and a column of endings."""
        heading = [f"({each})" for each in strengths[seat]]
        suits = [(f"{symbol} ", holdings[4 * seat + suit]) for suit, symbol in enumerate(SUIT_SYMBOLS)]
        return [(f"{SEATS[seat].title()} ", heading), *suits]

    blank = ("", [""] * len(boards.numbers))
    corner = [
        ("Board ", [str(number) for number in boards.numbers]),
        ("Dealer ", run.dealers(boards, [seat.title() for seat in SEATS])),
        ("", run.vulnerabilities(boards, ("None vul", "N-S vul", "E-W vul", "Both vul"))),
        blank,
        blank,
    ]
    template, columns = "", []
    for left, right, width in (
        (corner, hand(NORTH), _WIDTH),
        (hand(WEST), hand(EAST), 2 * _WIDTH),
        ([blank] * 5, hand(SOUTH), _WIDTH),
    ):
        for (start, endings), (next_start, next_endings) in zip(left, right, strict=True):
            template += f"{start}%-{width - len(start)}s{next_start}%s\n"
            columns += [endings, next_endings]
    return filled(template + "\n", *columns)
