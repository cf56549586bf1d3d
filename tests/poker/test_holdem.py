import json
import random
from collections import Counter
from fractions import Fraction

import pytest

import cardodds
from tests.poker import plain


def ask(question=None, *, hole=None, board=None, opponents=(), **options):
    piles = {"hole": hole, "board": board} | {
        f"opponent{n if n > 1 else ''}": cards for n, cards in enumerate(opponents, 1)
    }
    known = [f"{pile}={cards}" for pile, cards in piles.items() if cards]
    return cardodds.ask(question, game="holdem", known=known, **options)


def outs_of(hole, board, *opponents):
    outs = ask(hole=hole, board=board, opponents=opponents).holdem.outs
    return {(each.effect, each.category): each.count for each in outs}


def said(answer):
    return " ".join(str(answer).split())


def typed(cards):
    return " ".join("23456789TJQKA"[card % 13] + "shdc"[card // 13] for card in cards)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_the_outlook_against_every_way_the_hand_can_end(seed):
    dice = random.Random(seed)
    deck = dice.sample([card for card in range(52) if card % 13 >= 7 or card < 7], 12)
    on_board, opponents = [(3, [2]), (4, [2, 2]), (4, [1]), (5, [0])][seed % 4]
    hole, board, *others = ([deck.pop() for _ in range(size)] for size in (2, on_board, *opponents))
    pots, made, shared = [], Counter(), Counter()
    for ours, table, *theirs in plain.deals(plain.dealing((2, hole), (5, board), *((2, n) for n in others))):
        values = [plain.value(hand + table) for hand in (ours, *theirs)]
        pots.append(Fraction(values[0] == max(values), values.count(max(values))))
        made[plain.NAMES[values[0][0]]] += 1
        shared[plain.NAMES[values[0][0]]] += values[0][0] == plain.value(table)[0]

    outlook = ask(hole=typed(hole), board=typed(board), opponents=map(typed, others)).holdem

    assert outlook.win.fraction * len(pots) == pots.count(1)
    assert outlook.lose.fraction * len(pots) == pots.count(0)
    assert outlook.win.fraction + outlook.tie.fraction + outlook.lose.fraction == 1
    assert outlook.equity.fraction * len(pots) == sum(pots)
    assert {row.category: row.probability.fraction * len(pots) for row in outlook.by_river} == made
    for row in outlook.by_river:
        assert row.category == "high_card" or row.board_alone.fraction * len(pots) == shared[row.category]


@pytest.mark.parametrize(
    ("hole", "board", "outs"),
    [
        ("Ah Kh", "Qh 7h 2c", {"flush": 9, "pair": 6}),
        ("9h 8h", "7h 6h 2c", {"straight_flush": 2, "flush": 7, "straight": 6, "pair": 6}),
        ("8s 8d", "Qh 7h 2c", {"trips": 2}),
        ("As 7d", "Qh 7h 2c", {"trips": 2, "two_pair": 3}),
        ("7s 7d", "Qh 7h 2c", {"quads": 1, "full_house": 6}),
        ("Qs 7d", "Qh 7h 2c", {"full_house": 4}),
        ("As Kd", "7s 7h 2c", {"two_pair": 6}),
        ("2s 2d", "Qh 9h 7h 4h", {"trips": 1}),
        ("Ts Td", "5h 6c 7s 8d", {"straight": 4, "trips": 2}),
        ("As Ks", "Qs Js Ts", {}),
    ],
)
def test_outs_are_counted_as_players_count_them(hole, board, outs):
    assert outs_of(hole, board) == {("improves", category): n for category, n in outs.items()}


def test_against_a_known_hand_only_the_cards_that_change_the_lead_are_outs():
    assert outs_of("Ah Kh", "Qh 7h 2c", "Qs Qd") == {("ahead", "flush"): 8}
    assert outs_of("Qs Qd", "Qh 7h 2c", "Ah Kh") == {("behind", "flush"): 8}
    assert outs_of("Ah Kh", "Qh 7h 2c 3d", "As Kd") == {("ahead", "flush"): 9}
    assert outs_of("As 3d", "Ah Kh Kc 9d", "Ad Tc") == {
        ("level", "full_house"): 3,
        ("level", "two_pair"): 11,
    }


@pytest.mark.parametrize(
    ("hole", "board", "words"),
    [
        ("Ah Kh", "Qh 7h 2c", "You have ace high and a flush draw."),
        ("9h 8s", "7h 6d 2c", "nine high and an open-ended straight draw"),
        ("2h 3s", "4h 5d Kc", "an open-ended straight draw"),
        ("Ah Ks", "Qh Jd 2c", "an inside straight draw"),
        ("Jh 9s", "8h 7d 5c", "a double inside straight draw"),
        ("Ks Kd", "Kh 2d 2c", "a full house, kings full of twos"),
        ("As 2d", "3h 4d 5c", "a straight, five high"),
        ("6s 6d", None, "a pair of sixes"),
        ("As 9d", "7s 7h 2c", "The board alone makes a pair, so everyone has at least that."),
        ("Ah Kh", "Qh 7h 2c", "A♠ A♦ A♣ K♠ K♦ K♣"),
        ("Ah Kh", "Qh 7h 2c", "15 outs among 47 unseen cards: 31.91% on the turn, and 54.12%"),
    ],
)
def test_it_speaks_as_players_do(hole, board, words):
    assert words in said(ask(hole=hole, board=board, opponents=[] if board else ["Ah Kh"]))


def test_it_says_when_only_the_kicker_decides():
    assert "behind so far, on the kicker." in said(ask(hole="As 3d", board="Ah Kh 9c", opponents=["Ad Tc"]))
    assert "behind so far." in said(ask(hole="As 3d", board="Ah Kh 9c", opponents=["Ad Kc"]))


def test_a_board_that_plays_for_everyone_splits_the_pot():
    outlook = ask(hole="2c 3d", board="As Ks Qs Js Ts", opponents=["Ah Ad", "4c 4d"]).holdem
    assert (outlook.tie.fraction, outlook.equity.fraction) == (1, Fraction(1, 3))
    assert (outlook.board_alone, outlook.standing, outlook.outs) == (True, "level", None)


def test_a_condition_gives_the_opponent_a_range():
    ranged = ask(hole="Qs Qh", board="9s 7d 2c", given="aces(opponent) == 2 and has(opponent, AS, AH)").holdem
    named = ask(hole="Qs Qh", board="9s 7d 2c", opponents=["As Ah"]).holdem
    assert (ranged.win, ranged.by_river) == (named.win, named.by_river)


def test_a_crowded_table_is_estimated_or_refused():
    options = {"piles": "me=2,a=2,b=2,c=2,board=5", "known": "me=AsAh", "time_limit": 0.5}
    outlook = cardodds.ask(**options).holdem
    assert outlook.win.kind == outlook.equity.kind == "estimate"
    assert outlook.equity.low < outlook.equity.value < outlook.equity.high
    assert outlook.equity.value == pytest.approx(0.639, abs=0.01)
    with pytest.raises(cardodds.CardOddsError, match="exact"):
        cardodds.ask(**options, exact=True)


def test_it_asks_for_the_hole_cards():
    with pytest.raises(cardodds.CardOddsError, match="hole=AhKh"):
        ask(board="Qh 7h 2c")


def test_the_command_gives_the_outlook_as_json(command):
    done = command("ask", "--game", "holdem", "--known", "hole=AhKh", "--known", "board=Qh7h2c9s", "--json")
    outlook = json.loads(done.stdout)["holdem"]
    assert outlook["outs"][0]["cards"] == ["JH", "TH", "9H", "8H", "6H", "5H", "4H", "3H", "2H"]
    assert outlook["outs"][0]["probability"]["fraction"] == "9/46"


def test_answers_say_how_much_is_owed_to_the_board():
    # Of the 18 rivers that make a pair, 12 pair the board and 6 a hole card.
    answer = ask("poker(hole+board) == pair", hole="As Kd", board="Qh 7h 2c 9s")
    assert answer.probability.fraction == Fraction(18, 46)
    assert "board alone" in said(answer) and "66.67%" in said(answer)
    assert "66.67% of the hands with a pair" in said(
        ask("poker(hole+board)", hole="As Kd", board="Qh 7h 2c 9s")
    )
    assert "board alone" not in said(ask("poker(hole+board) == flush", hole="Ah Kh", board="Qh 7h 2c"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hand": 2}, "Fewer than five cards"),
        ({"deck": "skat"}, "the ace is never low"),
        ({"decks": 2}, "five of a kind counts as four"),
    ],
)
def test_unusual_decks_and_hands_are_explained(options, words):
    assert words in said(cardodds.ask("poker(hand)", **options))
    assert words not in said(cardodds.ask("poker(hand)"))


@pytest.mark.parametrize(
    ("written", "one_of_them", "combinations"),
    [
        ("QQ", "QS, QD", 6),
        ("AKs", "AC, KC", 4),
        ("ako", "AS, KH", 12),
        ("KA", "AH, KH", 16),
        ("1010+", "AS, AC", 30),
        ("A10s+", "AD, KD", 16),
        ("22-66", "6S, 6H", 30),
        ("A5s – A2s", "AS, 3S", 16),
        ("QQ+, AKs AK", "AD, KC", 34),
        ("22+, A2+, K2+, Q2+, J2+, T2+, 92+, 82+, 72+, 62+, 52+, 42+, 32", "7S, 2H", 1326),
    ],
)
def test_a_range_has_the_combinations_that_players_count(written, one_of_them, combinations):
    answer = ask(f"has(hole, {one_of_them})", hole=written)
    assert answer.probability.fraction == Fraction(1, combinations)


def test_starting_hands_face_each_other_as_their_cards_do():
    answer = ask(hole="QQ", opponents=["AKs"])
    each = [ask(hole="Qd Qc", opponents=[f"A{suit} K{suit}"]).holdem.win.fraction for suit in "shdc"]
    assert answer.holdem.win.fraction == sum(each) / 4
    assert "With Q♠ Q♥ before the flop against AKs, your chance" in said(answer)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ({"hole": "AAs"}, "a pair is written AA"),
        ({"hole": "AhKh", "opponents": ["A2s-K5s"]}, "a span runs"),
        ({"hole": "AKs", "board": "Qh 7h 2c"}, "Name your own two cards"),
        ({"hole": "AK"}, "suited"),
        ({"hole": "AA", "opponents": ["AA", "AK"]}, "never happens"),
    ],
)
def test_starting_hands_that_will_not_do(cards, words):
    with pytest.raises(cardodds.CardOddsError, match=words):
        ask(**cards)
