"""Scripts for the dealer program."""

import re
from pathlib import Path

from fuzz.cases import TIME_LIMIT, Case, Dice, saved
from fuzz.hands import RANKS, SEATS

_SAMPLES = [path.read_text("utf-8") for path in sorted(Path(__file__).parents[1].glob("examples/scripts/*"))]
_SUITS = "spades hearts diamonds clubs"
_COUNTS = "hcp hcp hcp controls losers tens jacks queens kings aces top2 top3 top5 c13 pt0 pt9 ltc"
_LATER_NAMES = "title seed opener par dds tricks ltc export trix opc"


class _Writer:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.variables: list[str] = []

    def seat(self) -> str:
        return self.dice.pick("north", "north", "south", *SEATS)

    def pattern(self) -> str:
        dice = self.dice
        digits = "".join(dice.choice("xxxx0123456") for _ in range(4))
        return dice.pick("", "any ") + dice.pick(digits, dice.word("4333 4432 5332 5xxx 0xxx 9400 xxxx"))

    def braces(self) -> str:
        dice = self.dice
        places = "".join(dice.word("x x x 4 5+ 2- [3-5] 5+M 4m 3h [02]c") for _ in range(4))
        test = dice.pick("", "", ":h>s", ":M>=m,d+c==5", ":s/h>1", ":s>1 or !c")
        return dice.pick(places, dice.word("5M(332) (4432) 44(41) 5+M4+m(xx) (7+xxx)")) + test

    def contract(self) -> str:
        dice = self.dice
        return f"{dice.choice('xz')}{dice.randint(1, 7)}{dice.choice('CDHSN')}{dice.pick('', '', 'x', 'xx')}"

    def later_atom(self) -> str:
        dice, seat = self.dice, self.seat()
        if dice.chance(0.15):
            return dice.pick(
                f"{dice.word('tricks dds')}({seat}, {dice.word(_SUITS + ' notrump')})",
                f"par({dice.word('NS EW north')}{dice.pick('', ', both')})",
                f"{dice.word('opc usereval')}(NS)",
            )
        shapes = dice.several(self.braces, dice.pick(" + ", " - "))
        return dice.pick(f"shape{{{seat}, {shapes}}}", dice.word("6.5 .25 7. 1.005"), dice.word("$0 $1 $9"))

    def later_action(self) -> str:
        dice, side = self.dice, self.dice.word("NS EW")

        def field() -> str:
            word = dice.word('"a,b" north NS deal rnd(0) rnd(0)+5')
            return (
                dice.word("trix(south) parcontract") if dice.chance(0.05) else dice.pick(word, self.value(1))
            )

        return dice.pick(
            dice.pick("printns", f"printside({side})", f"export({side})"),
            f"{dice.word('printrpt csvrpt')}({dice.several(field, ', ')})",
            f"bktfreq ({self.value(1)}, {dice.number(3)}, {dice.number(30)}, {dice.number(5)})",
            f"bktfreq (ltc({self.seat()}), 2.5, 9.0, {dice.word('.5 1.25 0')}, {self.value(1)}, -3, 9, 2)",
            f"evalcontract({side}, {self.contract()}, {dice.word('nv vul')})",
        )

    def later_statement(self) -> str:
        dice = self.dice
        return dice.pick(
            dice.pick('title "a"', 'title "[b] \\ ♠ {0} %s"', 'title "open'),
            f"{dice.word('seed startboard')} {dice.number(99)}",
            f"opener {self.seat()}",
            f"{dice.pick('pointcount', 'altcount 0', 'altcount 9')} 4.5 3.0 .75",
            f"# param {dice.word('0 1 9')} = {self.atom()}",
            dice.pick('#include "part"', "#include part", '#line 7 "part"'),
        )

    def atom(self) -> str:
        dice, seat, suit = self.dice, self.seat(), self.dice.word(_SUITS)
        if dice.chance(0.08):
            return self.later_atom()
        if dice.chance(0.06):
            return dice.pick(f"cccc({seat})", f"quality({seat}, {suit})", f"rnd({dice.number(9)})")
        return dice.pick(
            dice.number(15),
            dice.choice(self.variables or ["1"]),
            f"{suit}({seat})",
            f"{suit}({seat})",
            f"{dice.word(_COUNTS)}({seat})",
            f"{dice.word(_COUNTS)}({seat}, {suit})",
            f"hascard({seat}, {dice.choice(RANKS)}{dice.choice('SHDC')})",
            f"shape({seat}, {dice.several(self.pattern, dice.pick(' + ', ' + ', ' - '))})",
        )

    def value(self, depth: int = 2) -> str:
        dice = self.dice
        if depth <= 0 or dice.chance(0.45):
            return self.atom()
        left, right = self.value(depth - 1), self.value(depth - 1)
        contract = self.contract()
        return dice.pick(
            *[f"{left} {dice.word('+ + - * / % == < and ||')} {right}"] * 5,
            f"({left})",
            f"{dice.word('- ! not')} {left}",
            f"({self.condition(0)} ? {left} : {right})",
            dice.pick(f"imps({left})", f"rnd({left})", f"score({dice.word('nv vul')}, {contract}, {left})"),
        )

    def condition(self, depth: int = 2) -> str:
        dice = self.dice
        if depth <= 0 or dice.chance(0.4):
            return f"{self.value(1)} {dice.word('>= >= <= <= > < == !=')} {dice.number(6)}"
        joined = dice.several(lambda: self.condition(depth - 1), dice.pick(" and ", " && ", " or "), 2)
        return dice.pick(joined, f"({joined})", f"not ({joined})")

    def action(self) -> str:
        dice = self.dice
        if dice.chance(0.25):
            return self.later_action()
        label = dice.pick("", '"a"', '""', '"=1+1 <b> [red] %s {0}"')
        axes = [f"{self.value(1)}, {dice.pick('0', '-3', dice.number(3))}, {dice.number(12)}" for _ in "xy"]
        return dice.pick(
            f"average {label} {self.value()}",
            f"frequency {label} ({axes[0]})",
            f"frequency {label} ({axes[0]}, {axes[1]})",
            dice.word("printall printew printpbn printcompact printoneline"),
            f"{dice.word('printcompact printoneline')} ({self.value()})",
            f'printes("x", {self.value()}, \\n)',
            f"print({dice.several(self.seat, ', ')})",
        )

    def statement(self) -> str:
        dice = self.dice
        if dice.chance(0.2):
            return self.later_statement()
        if dice.chance(0.4):
            value = self.value()
            self.variables.append(dice.word(_LATER_NAMES) if dice.chance(0.2) else f"v{len(self.variables)}")
            return f"{self.variables[-1]} = {value}"
        cards = dice.several(
            lambda: dice.choice("SHDC") + "".join(dice.sample(RANKS, dice.randint(0, 4))), ", "
        )
        scale = dice.several(lambda: dice.pick("", "", "", "-") + dice.number(9), " ", 8)
        return dice.pick(
            f"predeal {self.seat()} {cards}",
            f"predeal {dice.word(_SUITS)}({self.seat()}) == {dice.number(13)}",
            f"pointcount {scale}",
            f"altcount {dice.number(11)} {scale}",
            f"{dice.word('produce generate')} {dice.number(5)}",
            f"dealer {self.seat()}",
            f"vulnerable {dice.word('none ns ew all both')}",
            dice.pick("# note", "// note", "/* note */"),
        )

    def script(self) -> str:
        lines = [self.statement() for _ in range(self.dice.randint(0, 3))]
        lines += [f"condition {self.condition()}"] * self.dice.chance(0.8)
        lines += [f"action {self.dice.several(self.action, ', ', 2)}"] * self.dice.chance(0.8)
        text = "\n".join(lines)
        return f'Script,a\nsetDealerCode(`\n{text}\n`, "S", true)' if self.dice.chance(0.04) else text


def case(dice: Dice) -> Case:
    text = dice.choice(_SAMPLES) if dice.chance(0.03) else _Writer(dice).script()
    values = {"script": saved(dice, text) if dice.chance(0.1) else text, "time_limit": TIME_LIMIT, "seed": 1}
    values |= dice.some(0.8, produce=2)
    # Solving the boards is not held to the time limit.
    if re.search(r"trix|parcontract|(tricks|dds|par)\(", text):
        values["produce"] = 1
    if "$" in text:
        values |= dice.some(0.8, param=["0=3", "1=hcp(west)", f"9={dice.word('north 1.5 ( $0')}"])
    form = dice.word("text pbn lin")
    return Case(
        "dealer", values | dice.some(0.1, odds=True, generate=dice.number(3), format=form, quiet=True)
    )
