"""Mana costs, lands' rules texts, corrections and swaps."""

import json

from fuzz.cases import TIME_LIMIT, Case, Dice, mutated

_SYMBOLS = "W U B R G C S X W/U B/G 2/W R/P G/U/P 1 2 3"
_ABILITIES = (
    "This land enters tapped.",
    "This land enters tapped unless you control two or fewer other lands.",
    "This land enters tapped unless you control a Plains or an Island.",
    "As this land enters, you may pay 2 life. If you don't, it enters tapped.",
    "When this land enters, return a land you control to its owner's hand.",
    "{T}: Add {W} or {U}.",
    "{T}: Add {C}{C}.",
    "{W/U}, {T}: Add {W}{W}, {W}{U}, or {U}{U}.",
    "{T}: Add {R}. Activate only if you control a Swamp.",
    "{T}: Add one mana of any color in your commander's color identity.",
    "{T}, Sacrifice this land: Search your library for a land card, put it onto the battlefield tapped.",
    "{T}, Sacrifice this land: Search your library for an Island or Swamp card, put it onto the battlefield.",
)
_LAND_WORDS = "WU R any colorless green tapped untapped fast slow none"
_NAMES = "Ash Bog Cove Dune Island Swamp Wastes"


def _cost(dice: Dice) -> str:
    return dice.several(lambda: dice.pick("{%s}", "%s", "%s ") % dice.word(_SYMBOLS), "", 5)


def _face(dice: Dice, name: str) -> dict[str, str]:
    if dice.chance(0.5):
        return {"name": name, "type_line": "Sorcery", "mana_cost": _cost(dice), "oracle_text": "Draw a card."}
    text = dice.several(lambda: dice.choice(_ABILITIES), "\n")
    line = dice.pick(
        "Land", "Land", "Snow Land", "Land — Island Swamp", "Basic Land — Island", "Land Creature"
    )
    return {"name": name, "type_line": line, "oracle_text": mutated(dice, text) if dice.chance(0.2) else text}


def _card(dice: Dice, name: str) -> dict[str, object]:
    if dice.chance(0.8):
        return {**_face(dice, name)}
    faces = [_face(dice, name), _face(dice, "Back")]
    return {"name": name, "layout": dice.word("modal_dfc split adventure transform"), "card_faces": faces}


def _list(dice: Dice) -> str:
    return "\n".join(f"{dice.number(14)} {name}{dice.pick(*[''] * 9, ' [Land]')}" for name in _NAMES.split())


def case(dice: Dice) -> Case:
    play = dice.some(0.2, game=dice.word("magic commander brawl"), players=2, first=False, mulligan=False)
    play["time_limit"] = TIME_LIMIT
    if dice.chance(0.3):
        sizes = dice.some(0.5, deck=dice.number(120), lands=dice.number(45), sources=dice.number(25))
        return Case("mana", {"cost": _cost(dice)} | sizes | play)
    cards = json.dumps([_card(dice, name) for name in _NAMES.split()[:4]])
    changes = dice.some(
        0.25,
        land=[f"{dice.word(_NAMES)}={dice.several(lambda: dice.word(_LAND_WORDS), ' ', 2)}"],
        spell=[f"{dice.word(_NAMES)}={_cost(dice)}"],
        swap=[f"{dice.word(_NAMES)}={dice.word(_NAMES + ' Forest Back')}"],
    )
    rare = dice.some(0.1, compare=_list(dice), cost=_cost(dice))
    return Case("mana", {"text": _list(dice), "card_data": cards} | changes | rare | play)
