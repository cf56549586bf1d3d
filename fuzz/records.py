"""Hand records in PBN and LIN, as different programs write them."""

from fuzz.cases import TIME_LIMIT, Case, Dice, saved
from fuzz.hands import RANKS


def _hands(dice: Dice) -> list[list[str]]:
    """Each is mostly one suit, which solves at once: a hard deal could take the seconds allowed."""
    cards = [(suit, rank) for suit in dice.sample(range(4), 4) for rank in dice.sample(RANKS, 13)]
    turned = cards[1:] + cards[:1]
    hands = [turned[start : start + (12 if dice.chance(0.03) else 13)] for start in range(0, 52, 13)]
    return [["".join(rank for each, rank in held if each == suit) for suit in range(4)] for held in hands]


def _pbn(dice: Dice) -> str:
    deal = dice.word("N: E: S: w:") + " ".join(
        "-" if dice.chance(0.03) else ".".join(held) for held in _hands(dice)
    )
    tags = dice.some(
        0.85,
        Event=dice.pick("Pairs; {Tuesday}", "#", 'a \\" b'),
        Board=dice.pick(dice.number(40), "1a", "#", "?"),
        Dealer=dice.word("N E S W ? # north"),
        Vulnerable=dice.word("None NS EW All Both Love - # ##NS"),
        Deal=dice.pick(deal, deal, deal, deal, "#"),
    )
    lines = [f'[{tag} "{value}"]' for tag, value in tags.items()]
    lines += dice.pick(
        [], [], ["{ a\n\ncomment }"], ["; a comment"], ['[Auction "N"]', "1NT AP"], ["% EXPORT"]
    )
    return "\n".join(lines) + "\n"


def _lin(dice: Dice) -> str:
    hands = ",".join("S{}H{}D{}C{}".format(*held) for held in _hands(dice)[: dice.pick(4, 3, 3, 2)])
    keys = dice.some(0.7, qx=dice.word("o c") + dice.number(40), pn="a,b,c,d")
    keys |= {"md": dice.pick(*"12340", "") + hands}
    keys |= dice.some(0.7, ah=f"Board {dice.number(40)}", sv=dice.pick(*"onebN0-", ""), mb="1N", pg="")
    return "".join(f"{key}|{value}|" for key, value in keys.items())


def case(dice: Dice) -> Case:
    board = dice.pick(_pbn, _lin)
    text = dice.several(lambda: board(dice), dice.pick("\n", "\n", ""))
    return Case("record", {"text": dice.pick(text, text, saved(dice, text)), "time_limit": TIME_LIMIT})
