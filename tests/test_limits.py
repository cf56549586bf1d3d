"""The limits that the manual states, each from both sides. Those of the server are with its own tests."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from cardodds import CardOddsError, ask, deal, dealer, draw, read_deck, suit


def lines(count):
    return "\n".join(f"1 Card {number}" for number in range(count))


def numbered(pattern, count, joint=", "):
    return joint.join(pattern.format(number) for number in range(1, count + 1))


def magic(question="a >= 1", **options):
    return ask(question, game="magic", deck=250, cards="80 a", **options)


def odds(script):
    return dealer(script, odds=True, time_limit=0.3)


LIMITS = {
    "cards to draw from": (10**18, lambda n: draw(deck=n, successes=5, draws=5)),
    "outcomes of a draw": (20_000, lambda n: draw(deck=50_000, successes=n, draws=25_000)),
    "deals to repeat": (10**18, lambda n: ask("aces > 3", over=n)),
    "digits of a number": (15, lambda n: ask("aces < " + "9" * n)),
    "cards in a deck": (1_000_000, lambda n: ask("a", deck=n, cards="5 a")),
    "cards in several decks": (1_000, lambda n: ask("a", deck=1_000, decks=n, cards="5 a")),
    "batches": (500, lambda n: ask("g1", deck=1_000, cards=numbered("1 g{}", n))),
    "cards dealt": (
        2_000,
        lambda n: ask("a", deck=5_000, cards="2 a", piles={"me": 1_000, "you": n - 1_000}),
    ),
    "piles": (24, lambda n: ask("aces", piles=numbered("p{}=1", n))),
    "players": (10, lambda n: ask("aces", game="holdem", players=n)),
    "last turn": (100, lambda n: magic(f"a >= 30 by turn {n}")),
    "turns in a curve": (40, lambda n: magic(turns=f"1..{n}")),
    "extra draws": (100, lambda n: magic("a >= 30 by turn 1", extra_draws=n)),
    "values varied": (101, lambda n: magic(vary=f"a=1..{n}")),
    "hand with mulligans": (15, lambda n: magic(hand=n, keep="a >= 4")),
    "lines of a list": (3_000, lambda n: read_deck(lines(n))),
    "characters of a list": (200_000, lambda n: read_deck("60 Island\n".ljust(n))),
    "groups": (200, lambda n: read_deck("60 Island", group=[f"g{each}=Island" for each in range(n)])),
    "characters of a script": (200_000, lambda n: odds("hcp(north) > 9".ljust(n))),
    "values of an action": (1_000, lambda n: odds("action " + numbered("average {}", n))),
    "frequency cells": (20_000, lambda n: odds(f"action frequency (hcp(north), 1, {n})")),
    "random numbers": (1_000, lambda n: odds(numbered("rnd(2)", n, " + "))),
    "divisors": (100, lambda n: odds(numbered("1 / (aces(north) + {})", n, " + "))),
    "types in a mix": (20, lambda n: deal(mix=[f"hcp(north) == {points}" for points in range(n)], n=20)),
    "boards": (10**12, lambda n: deal(n=n)),
    "cards in a suit": (13, lambda n: suit("AKQJT98", "x" * (n - 7))),
    "copies on a line": (999, lambda n: read_deck(f"{n} Island")),
}


@pytest.mark.parametrize(("most", "call"), LIMITS.values(), ids=LIMITS)
def test_a_limit_can_be_reached_and_is_named_when_passed(most, call):
    assert repr(call(most))
    with pytest.raises(CardOddsError, match=rf"\b{most:,}\b"):
        call(most + 1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process on Windows")
@pytest.mark.parametrize(
    "arguments",
    [
        ("suit", "KJ9753", "-", "--time-limit", "600"),
        ("deal", "hcp(north) > 20", "-n", "1000000000", "--format", "pbn"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_ctrl_c_stops_long_work_with_no_traceback(arguments):
    with psutil.Popen(
        [sys.executable, "-m", "cardodds", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        # A shell has its background jobs ignore Ctrl-C, and they would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and sum(process.cpu_times()[:2]) < 1.5:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            if process.poll() is None:
                process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in errors
