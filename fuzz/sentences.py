"""Questions in plain English, for `ask` and `draw`."""

from fuzz.cases import TIME_LIMIT, Case, Dice

_DEALS = (
    (
        {},
        "aces|king|7s|queen of hearts|red ten|court cards|flush|two pair|void",
        "in my hand|in 7 cards",
    ),
    (
        {"game": "bridge"},
        "spades|heart|points|void|singleton king|five-card major|8+ card fit|balanced hand|ace of clubs",
        "in spades|between them|in the majors",
    ),
    (
        {"game": "holdem"},
        "pocket aces|AKs|set|flush or better|kings|suited connectors|heart",
        "on the flop|by the river|in the hole|preflop",
    ),
    (
        {"game": "pokemon", "cards": "9 basic, 4 two drop, 3 a, 2 a+basic"},
        "basic|two drop|a|copies of a|other",
        "by turn 3|by my second turn|prized|on the draw|in my opening hand",
    ),
)
_STARTS = "||||What are the odds of|drawing|I have|partner has|we don't have|nobody holds|not|I flop"
_AMOUNTS = "|a|an|the|no|two|3|at least one|2+|1-2|two or three|all|both|all four|a pair of|neither|how many"
_JOINS = " and | and | or | or |, | nor | but | without | given "


def _one_of(dice: Dice, phrases: str) -> str:
    return dice.choice(phrases.split("|"))


def case(dice: Dice) -> Case:
    options, things, places = dice.choice(_DEALS)

    def clause() -> str:
        words = [_one_of(dice, each) for each in (_STARTS, _AMOUNTS, things, "||||" + places)]
        text = " ".join(filter(None, words))
        return f"({text})" if dice.chance(0.05) else text

    text = clause() + "".join(_one_of(dice, _JOINS) + clause() for _ in range(dice.pick(0, 0, 1, 1, 2)))
    if dice.chance(0.1):
        return Case("draw", {"successes": text, "draws": 5, "want": _one_of(dice, _AMOUNTS)})
    return Case("ask", {dice.pick("question", "question", "given"): text, "time_limit": TIME_LIMIT} | options)
