"""Poker ranges, boards and stakes, for `equity` and for `ask`'s known cards."""

from fuzz.cases import TIME_LIMIT, Case, Dice
from fuzz.hands import RANKS, pack


def _cards(dice: Dice, number: int) -> str:
    # Mostly cards that the short deck has too.
    cards = [card for card in pack(dice) if card[1] in RANKS[:9] or dice.chance(0.1)]
    suits = dice.pick("shdc", "shdc", "♠♥♦♣")
    return dice.pick("", "", " ").join(rank + suits[suit] for suit, rank in cards[:number])


def _holdem_term(dice: Dice) -> str:
    high, low, other = sorted(dice.sample(RANKS[:9] if dice.chance(0.7) else RANKS, 3), key=RANKS.index)
    suits = dice.pick("s", "o", "")
    return dice.pick(
        high * 2 + dice.pick("", "+", "-", f"-{low}{low}"),
        high + low + suits + dice.pick("", "", "+", f"-{high}{other}{suits}"),
        dice.word("T9s-65s AKo-87o Axs random 5-15% [50]AA[/50]"),
        _cards(dice, 2),
        dice.number(100) + "%",
    )


def _omaha_term(dice: Dice) -> str:
    ranks = "".join(dice.choice(RANKS + "x") for _ in range(4))
    return dice.pick(_cards(dice, 4), _cards(dice, 4), ranks + dice.pick("", "ds", "ss", "r"), "random")


def _range(dice: Dice, game: str) -> str:
    def weighted() -> str:
        weight = dice.word(":0.5 :25% :0.3333 :0.0001 :0 @30") if dice.chance(0.2) else ""
        return (_omaha_term if game == "omaha" else _holdem_term)(dice) + weight

    return dice.several(weighted, dice.pick(",", ", ", " "))


def case(dice: Dice) -> Case:
    game = dice.word("holdem holdem holdem omaha short-deck")
    ranges = [_range(dice, game) for _ in range(dice.pick(2, 2, 2, 2, 3, 3, 4, 9))]
    board, values = _cards(dice, dice.pick(0, 0, 1, 3, 3, 4, 5)), {"game": game, "time_limit": TIME_LIMIT}
    if dice.chance(0.3):
        known = [
            f"hole={_cards(dice, 4 if game == 'omaha' else 2)}",
            f"board={board}",
            f"opponent={ranges[0]}",
        ]
        question = dice.word("poker(hole+board) poker(opponent+flop)>=pair aces(opponent)")
        return Case(
            "ask", values | {"known": known[:: 1 if board else 2]} | dice.some(0.5, question=question)
        )
    values |= dice.some(0.15, dead=_cards(dice, dice.pick(1, 2, 30)), straight_beats_trips=True)
    values |= {"pot": dice.number(200), "call": dice.number(100)} if dice.chance(0.2) else {}
    return Case("equity", values | {"hands": ranges, "board": board})
