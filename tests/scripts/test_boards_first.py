"""Boards reach a face before their odds are counted, and are the boards of the final answer."""

import pytest

import cardodds
from cardodds._calculators.early import hearing_early
from tests.scripts.plain import output


class Heard(Exception):
    pass


def stop(answer):
    raise Heard(answer)


@pytest.mark.parametrize(
    ("counter", "ask"),
    [
        ("deal.odds.chances_of", lambda: cardodds.deal("hcp(north) == 20", n=3, seed=4, format="pbn")),
        ("deal.odds.chances_of", lambda: cardodds.deal(mix=["aces(east) == 4", "aces(east) == 0"], seed=4)),
        ("dealer.odds.odds_of", lambda: cardodds.dealer("hcp(north) == 20 produce 3", seed=4)),
    ],
)
def test_the_first_answer_has_the_final_boards_and_needs_no_odds(monkeypatch, counter, ask):
    final = ask()
    monkeypatch.setattr(f"cardodds._calculators.{counter}", lambda *_: pytest.fail("The odds came first."))
    with hearing_early(stop), pytest.raises(Heard) as heard:
        ask()
    [first] = heard.value.args
    report = first._report()
    assert (first.seed, first.deals, report.figure) == (final.seed, final.deals, None)
    assert "".join(report.verbatim) == output(final)
    by_hand = [
        tuple(sum("JQKA".find(card) + 1 for card in hand) for hand in deal[2:].split())
        for deal in final.deals
    ]
    assert list(report.points) == list(final._report().points) == by_hand


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("deal", "spades(north) == 7 and spades(south) == 7"), "No deal meets the condition"),
        (("deal", "-n", 1, "--mix", "99%: aces(north) == 1", "--mix", "1%: aces(north) == 5"), "the type"),
        (("dealer", "hcp(north) > 20 and hcp(south) > 20"), "nothing to print"),
        (("dealer", "predeal spades(north) == 7 predeal spades(east) == 7"), "predealt lengths"),
        (("dealer", "40 / (37 - hcp(north)) > 0"), "Division by zero"),
        (("dealer", "action printoneline, average 1 / (13 - spades(north))"), "Division by zero"),
    ],
)
def test_an_error_comes_before_any_board(command, tmp_path, arguments, words):
    if arguments[0] == "dealer":
        (tmp_path / "script.dlr").write_text(arguments[1])
        arguments = ("dealer", tmp_path / "script.dlr")
    done = command(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_the_command_writes_the_boards_once_and_then_the_odds(command):
    done = command("deal", "aces(north) == 4", "-n", 2, "-s", 3)
    assert done.stdout == output(cardodds.deal("aces(north) == 4", n=2, seed=3))
    assert "11/4165" in done.stderr
