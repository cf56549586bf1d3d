"""Follows "Add a game" on the architecture page, in a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import cardodds
from cardodds._games.rules import GAMES

PAGE = Path(__file__).parent.parent / "docs" / "architecture.md"
LIST = "Commander\n1 Marrow-Gnawer\n\nDeck\n30 Swamp #Lands\n28 Relentless Rats"
THROUGH_THE_API = """
import json, sys
from cardodds._api.door import Api
from cardodds._api.limits import Limits
api = Api(Limits())
calls = json.load(sys.stdin)
print(json.dumps([json.loads(api.call(route, json.dumps(values)).body) for route, values in calls]))
"""


@pytest.mark.slow
def test_one_entry_gives_a_game_to_the_command_the_catalog_and_the_api(tmp_path):
    entry = re.search(r'```\w*\n( *"oathbreaker": .*?)```', PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    rules = shutil.copytree(Path(cardodds.__file__).parent, tmp_path / "cardodds") / "_games" / "rules.py"
    table = "GAMES: dict[str, Game] = {\n"
    rules.write_text(rules.read_text(encoding="utf-8").replace(table, table + entry), encoding="utf-8")

    def run(*arguments, given=""):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *arguments]
        return json.loads(subprocess.check_output(command, input=given.encode(), env=env, cwd=tmp_path))

    asked = {"question": "lands >= 1 by turn 1", "cards": "22 lands"}
    printed = run("-m", "cardodds", "ask", asked["question"], "--cards=22 lands", "--game=oath", "--json")
    calls = [
        ("calculators", {}),
        ("ask", asked | {"game": "oathbreaker"}),
        ("deck", {"text": LIST, "game": "oath"}),
        ("ask/parts", {"game": "oathbreaker"}),
    ]
    catalog, answer, deck, parts = run("-c", THROUGH_THE_API, given=json.dumps(calls))

    assert printed["probability"] == answer["probability"]
    assert Fraction(answer["probability"]["fraction"]) == 1 - Fraction(comb(36, 8), comb(58, 8))
    assert catalog["games"]["oathbreaker"]["opening"]["cards"] == "22 lands"
    offering = [
        name
        for name, calculator in catalog["calculators"].items()
        if "oathbreaker" in calculator["parameters"].get("game", {}).get("options", ())
    ]
    assert offering == ["ask", "deck", "mana"]
    assert (deck["game"], deck["size"], deck["warnings"]) == ("oathbreaker", 58, [])
    assert {"keep", "turns"} <= set(parts["deal"]["useful"])


@pytest.mark.parametrize("name", GAMES)
def test_every_entry_is_complete(name):
    game = GAMES[name]
    assert game.opening
    for nickname in game.nicknames:
        assert cardodds.ask("1", game=nickname).piles == cardodds.ask("1", game=name).piles
    if game.lists:
        cards = f"10 {game.lists.group}"
        assert 0 < cardodds.ask(game.lists.question, game=name, cards=cards).probability.value < 1
