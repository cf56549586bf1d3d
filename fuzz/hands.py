"""Cards, holdings and hands in every notation, for each parameter that reads them."""

from urllib.parse import quote

from fuzz.cases import TIME_LIMIT, Case, Dice

RANKS = "AKQJT98765432"
SEATS = ("north", "east", "south", "west")
Cards = list[tuple[int, str]]


def pack(dice: Dice) -> Cards:
    return dice.sample([(suit, rank) for suit in range(4) for rank in RANKS], 52)


def holding(dice: Dice, ranks: list[str]) -> str:
    spots, ten = dice.pick("", "", "23456", "23456789"), dice.pick("T", "10")
    return "".join("x" if rank in spots else rank for rank in sorted(ranks, key=RANKS.index)).replace(
        "T", ten
    )


def hand(dice: Dice, cards: Cards) -> str:
    suits = [holding(dice, [rank for each, rank in cards if each == suit]) for suit in range(4)]
    marks = dice.pick("SHDC", "shdc", "♠♥♦♣", ("!S", "!H", "!D", "!C"), ("spades ", "hearts ", "D:", "C:"))
    return dice.pick(
        ".".join(suits),
        dice.pick(" ", " - ", ", ", "/").join(held or "-" for held in suits),
        dice.pick(" ", "").join(mark + held for mark, held in zip(marks, suits, strict=True) if held),
        dice.pick(" ", "", ", ").join(rank + "shdc"[suit] for suit, rank in cards),
    )


def known_hands(dice: Dice) -> list[str] | dict[str, str]:
    cards = pack(dice)
    hands = [cards[start : start + dice.pick(13, 13, 13, 0, 1, 5, 12, 14)] for start in range(0, 52, 13)]
    suits = [["".join(rank for each, rank in held if each == suit) for suit in range(4)] for held in hands]
    seats = {SEATS[seat]: hand(dice, hands[seat]) for seat in dice.sample(range(4), dice.randint(1, 4))}
    pbn = dice.word("N: E: S: w:") + " ".join(
        dice.pick(".".join(held), ".".join(held), "-") for held in suits
    )
    lin = "md|3" + ",".join("S{}H{}D{}C{}".format(*held) for held in suits[: dice.randint(1, 4)]) + "|"
    named = [f"{seat}={held}" for seat, held in seats.items()]
    query = "&".join(f"{seat[0]}={held}" for seat, held in seats.items())
    link = "https://example.org/handviewer.html?" + dice.pick(query, f"lin={quote(lin)}")
    return dice.pick(seats, named, named, [pbn], ['[Board "1"]', f'[Deal "{pbn}"]', "1NT AP"], [lin], [link])


def known_holdem(dice: Dice) -> list[str]:
    def pair() -> str:
        high, low = dice.choice(RANKS), dice.choice(RANKS)
        return dice.pick(high * 2, high + low + dice.word("s o"), high + low)

    def spread() -> str:
        return dice.several(lambda: pair() + dice.pick("", "", "+", "-" + pair()), ", ")

    cards = (rank + "shdc"[suit] for suit, rank in pack(dice))
    sizes = {"hole": 2} | dice.pick({}, {"flop": 3}, {"flop": 3, "turn": 1}, {"board": dice.randint(0, 6)})
    sizes |= dice.some(0.3, opponent=2, opponent2=dice.pick(2, 2, 1)) | dice.some(0.04, river=1, opponent9=2)
    known = {pile: "".join(next(cards) for _ in range(size)) for pile, size in sizes.items()}
    known |= dice.some(0.12, hole=pair(), opponent=spread(), opponent2=spread())
    return [f"{pile}={held}" for pile, held in known.items()]


def _suit(dice: Dice) -> Case:
    owners = {rank: dice.choice("NNSSEW") for rank in RANKS}
    held = {seat: [rank for rank in RANKS if owners[rank] == seat] for seat in "NESW"}
    values = {"north": holding(dice, held["N"]) or "-", "south": holding(dice, held["S"]) or "-"}
    tricks = []
    for _ in range(dice.pick(1, 1, 2, 3, 7)):
        plays = [(seat, dice.choice(held[seat] or ["-"])) for seat in dice.pick("NESW", "SWNE")]
        held = {seat: [rank for rank in held[seat] if rank != card] for seat, card in plays}
        tricks += [f"{seat}:{holding(dice, [card]) if card != '-' else card}" for seat, card in plays]
    played = " ".join(tricks[: len(tricks) - dice.randint(0, 3)])
    values = dice.some(0.6, played=played) | values | {"time_limit": TIME_LIMIT}
    vacant = f"{dice.number(13)},{dice.number(13)}"
    return Case("suit", values | dice.some(0.25, tricks=dice.number(6), vacant=vacant))


def _table(dice: Dice) -> Case:
    values = {"hand": hand(dice, pack(dice)[: dice.pick(13, 13, 13, 13, 5, 7, 0, 14)])}
    name, find = dice.word("general patterns hcp fits poker5 specific-cards"), dice.word("void 4-3 ace 5=4 (")
    return Case("table", values | dice.some(0.15, name=name, find=find, all=True))


def _bridge(dice: Dice) -> Case:
    question = dice.pick("hcp(east) > 9", "has(west, 2S)", "split(spades, east, west)", "aces(north)")
    return Case(
        "ask", {"known": known_hands(dice), "question": question, "game": "bridge", "time_limit": TIME_LIMIT}
    )


def _deal(dice: Dice) -> Case:
    values = {"known": known_hands(dice), "n": 1, "seed": 1, "format": dice.word("text pbn lin")}
    return Case("deal", values | {"time_limit": TIME_LIMIT})


def _holdem(dice: Dice) -> Case:
    values = {"known": known_holdem(dice), "game": "holdem", "time_limit": TIME_LIMIT}
    return Case("ask", values | dice.some(0.15, gone=hand(dice, pack(dice)[:2]), players=dice.number(10)))


def case(dice: Dice) -> Case:
    return dice.pick(_suit, _suit, _suit, _table, _table, _bridge, _bridge, _deal, _holdem)(dice)
