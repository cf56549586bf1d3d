"""From the typed question to the fraction, against dealing every order of a small deck."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from cardodds import CardOddsError, ask

SIGNS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
SIGNS[">="] = operator.ge
BATCHES = ("a", "b", "c", "a+b", "b+c", "other")


def is_in(card, group):
    return group in card.split("+")


class Questions:
    """Each method gives a piece of a question as text, and as a function of the piles."""

    def __init__(self, rng, piles):
        self.rng, self.piles = rng, piles

    def group(self, depth=1):
        form = self.rng.choice("nnn|&~" if depth else "n")
        if form == "n":
            name = self.rng.choice("abc")
            return name, lambda card: is_in(card, name)
        (left, f), (right, g) = self.group(depth - 1), self.group(depth - 1)
        if form == "~":
            return f"~{left}", lambda card: not f(card)
        join = any if form == "|" else all
        return f"{left} {form} {right}", lambda card: join((f(card), g(card)))

    def place(self):
        names = self.rng.sample(self.piles, self.rng.choice((1, 1, 2)))
        return "+".join(names), lambda deal: [card for name in names for card in deal[name]]

    def number(self, depth):
        form = self.rng.choice(
            ("count", "count", "+", "-", "*", "min", "max", "truth") if depth else ("count",)
        )
        if form == "count":
            (group, fits), (place, cards) = self.group(), self.place()
            text = f"{group}({place})" if len(group) == 1 else f"count({group}, {place})"
            return text, lambda deal: sum(map(fits, cards(deal)))
        if form == "truth":
            text, holds = self.condition(depth - 1)
            return f"2 * ({text})", lambda deal: 2 * holds(deal)
        (left, f), (right, g) = self.number(depth - 1), self.number(depth - 1)
        apply = {"+": operator.add, "-": operator.sub, "*": operator.mul, "min": min, "max": max}[form]
        text = f"{form}({left}, {right})" if len(form) > 1 else f"(({left}) {form} ({right}))"
        return text, lambda deal: apply(f(deal), g(deal))

    def condition(self, depth):
        form = self.rng.choice(("sign", "in", "chain", "distinct", *["and", "or", "not"] * bool(depth)))
        if form == "distinct":
            roles, (place, cards) = [self.group() for _ in range(self.rng.randint(2, 3))], self.place()
            return f"distinct({', '.join(text for text, _ in roles)}, {place})", lambda deal: any(
                all(fits(card) for (_, fits), card in zip(roles, chosen, strict=True))
                for chosen in permutations(cards(deal), len(roles))
            )
        if form in ("and", "or", "not"):
            (left, f), (right, g) = self.condition(depth - 1), self.condition(depth - 1)
            if form == "not":
                return f"not ({left})", lambda deal: not f(deal)
            join = all if form == "and" else any
            return f"({left}) {form} ({right})", lambda deal: join((f(deal), g(deal)))
        (left, f), (right, g), n = self.number(depth), self.number(0), self.rng.randint(0, 2)
        if form == "in":
            return f"{left} in {n}..{n + 1}", lambda deal: n <= f(deal) <= n + 1
        one, two = self.rng.choices(list(SIGNS), k=2)
        if form == "sign":
            return f"{left} {one} {n}", lambda deal: SIGNS[one](f(deal), n)
        text = f"{n} {one} {left} {two} {right}"
        return text, lambda deal: SIGNS[one](n, f(deal)) and SIGNS[two](f(deal), g(deal))


def deals(deck, sizes):
    """Every deal, as how many times each one comes up."""
    found = Counter()
    for order in permutations(deck, sum(sizes.values())):
        cards = iter(order)
        found[tuple(tuple(next(cards) for _ in range(size)) for size in sizes.values())] += 1
    return [(dict(zip(sizes, piles, strict=True)), times) for piles, times in found.items()]


def table_of(weighted, value):
    table = Counter()
    for deal, times in weighted:
        table[value(deal)] += times
    return {key: Fraction(times, table.total()) for key, times in table.items()}


def rows_of(answer):
    return {row.value: row.probability.fraction for row in answer.distribution}


@pytest.mark.parametrize("seed", range(120))
@pytest.mark.slow
def test_random_questions(seed):
    rng = random.Random(seed)
    deck = [*BATCHES[:3], *rng.choices(BATCHES, k=4)]
    sizes = {"me": 2, "you": rng.randint(1, 2), "gone": 1}
    options = {"deck": 7, "cards": Counter(deck), "piles": {"me": 2, "you": sizes["you"]}}
    # A group of the user's own spans several batches, so a card known only by it is still partly random.
    options["group"] = ["either=a;c"]
    weighted = deals(deck, sizes)
    for pile in ("me", "gone"):
        name = rng.choice((None, "either", "either", "a", "b"))
        fits = {None: bool, "either": lambda card: is_in(card, "a") or is_in(card, "c")}.get(
            name, lambda card, name=name: card == name
        )
        weighted = [(deal, times) for deal, times in weighted if fits(deal[pile][0])]
        if name:
            options |= {"gone": f"1 {name}"} if pile == "gone" else {"known": {"me": f"1 {name}"}}
    make = Questions(rng, ["me", "you"])
    if rng.random() < 0.5:
        options["given"], holds = make.condition(0)
        weighted = [(deal, times) for deal, times in weighted if holds(deal)]
    (yes_no, holds), (first, f), (second, g) = make.condition(2), make.number(2), make.number(1)
    if not weighted:
        with pytest.raises(CardOddsError) as refusal:
            ask(yes_no, **options)
        assert refusal.value.code in ("impossible", "conflict")
        return
    assert ask(yes_no, **options).probability.fraction == table_of(weighted, holds).get(True, 0)
    numbers = ask(first, **options)
    assert rows_of(numbers) == table_of(weighted, f)
    assert numbers.mean.fraction == sum(value * chance for value, chance in table_of(weighted, f).items())
    joint = ask(f"{first}, {second}", **options)
    assert rows_of(joint) == table_of(weighted, lambda deal: (f(deal), g(deal)))
    assert str(numbers) and str(joint)


DECK = ("land", "land", "land", "key", "other", "other", "other")
SMALL = {"deck": 7, "cards": "3 land, 1 key", "hand": 3}
ORDERS = list(Counter(permutations(DECK)))


def chance(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


@pytest.mark.parametrize(
    ("options", "drawn_on_turn_one"),
    [
        ({"game": "magic"}, 0),
        ({"game": "magic", "first": False}, 1),
        ({"game": "magic", "players": 4}, 1),
        ({"game": "magic", "extra_draws": 1}, 1),
        ({"game": "commander"}, 1),
        ({"game": "commander", "players": 2}, 0),
        ({"game": "yugioh"}, 0),
        ({"game": "yugioh", "first": False, "extra_draws": 1}, 2),
        ({"game": "hearthstone"}, 1),
        ({"game": "lorcana"}, 0),
        ({"game": "onepiece"}, 0),
    ],
)
def test_each_game_draws_by_its_own_rule(options, drawn_on_turn_one):
    answer = ask("key by turn 1 and land >= 2", turns="1..3", **SMALL, **options)
    seen = 3 + drawn_on_turn_one
    expected = [
        chance("key" in o[:seen] and o[: seen + n].count("land") >= 2 for o in ORDERS) for n in range(3)
    ]
    assert [point.probability.fraction for point in answer.curve] == expected
    assert answer.probability.fraction == expected[-1]


@pytest.mark.parametrize(("game", "bottomed"), [("magic", (0, 1, 2)), ("commander", (0, 0, 1, 2))])
def test_london_mulligans_against_playing_every_shuffle(game, bottomed):
    keeps = {
        0: lambda hand: hand.count("land") == 2,
        1: lambda hand: "land" in hand,
        2: lambda hand: "key" in hand,
    }
    draws = 1 if game == "magic" else 2
    expected, reached = Fraction(0), Fraction(1)
    for place, count in enumerate(bottomed, 1):
        kept = [order for order in ORDERS if keeps[count](order[:3]) or place == len(bottomed)]
        for order in kept:
            hand = sorted(order[:3], key=["land", "other", "key"].index)[count:]
            seen = [*hand, *order[3 : 3 + draws]]
            expected += reached * Fraction("key" in seen and "land" in seen, len(ORDERS))
        reached *= 1 - chance(keeps[count](order[:3]) for order in ORDERS)
    keep = ["3: land == 2; 2: land >= 1", "key"]
    answer = ask("(key and land) by turn 2", game=game, keep=keep, down_to=1, bottom="land", **SMALL)
    assert answer.probability.fraction == expected
    assert answer.kept.fraction == 1 - reached
    assert sum(row.probability.fraction for row in answer.mulligans) == 1


def test_throwing_back_single_cards_against_playing_every_shuffle():
    def outcomes(order):
        held = [card for card in order[:3] if card == "key"]
        thrown = [card for card in order[:3] if card != "key"]
        hand, library = [*held, *order[3 : 3 + len(thrown)]], [*order[3 + len(thrown) :], *thrown]
        return chance("key" in (*hand, top) and (*hand, top).count("land") >= 2 for top in library)

    answer = ask("(key and land >= 2) by turn 1", game="hearthstone", hold="key", **SMALL)
    assert answer.probability.fraction == sum(map(outcomes, ORDERS)) / len(ORDERS)


def test_an_x_is_any_small_card():
    known = {"north": "AKQJxx.AKQ.AK.AK", "south": "T.JT98.QJT9.QJT9"}
    answer = ask("has(north, 9S) or has(north, 2S, 3S)", game="bridge", known=known)
    assert answer.probability.fraction == chance(
        9 in two or two == (2, 3) for two in combinations(range(2, 10), 2)
    )


def test_a_known_land_of_a_list_is_any_of_its_lands():
    deck = "2 Island\n1 Mountain\n4 Opt"
    answer = ask(
        '"Island" by turn 2',
        deck=deck,
        game="magic",
        hand=2,
        group="lands=Island;Mountain",
        known="hand=1 lands, 1 other",
    )
    orders = [o for o in permutations("IIMOOOO", 3) if o[0] in "IM" and o[1] == "O"]
    assert rows_of(answer) == table_of([(order, 1) for order in orders], lambda order: order.count("I"))
