"""Questions as deck builders put them."""

from fractions import Fraction
from math import comb

import pytest

from cardodds import ask

POKEMON = {"game": "pokemon", "cards": "12 basic"}


@pytest.mark.parametrize(
    "question", ["basic == 0", "no basic", "basic < 1", "basic <= 0", "not basic >= 1", "basic in 0..0"]
)
def test_a_pokemon_hand_with_no_basic_is_the_chance_of_a_mulligan(question):
    answer = ask(question, **POKEMON)
    assert answer.probability == Fraction(comb(48, 7), comb(60, 7))
    assert "(a mulligan)" in answer.restatement and not answer.warnings


def test_every_other_pokemon_question_is_about_the_kept_hand():
    answer = ask("basic == 1", **POKEMON)
    assert answer.probability == Fraction(12 * comb(48, 6), comb(60, 7) - comb(48, 7))
    assert "The chance of at least one mulligan is 19.06%" in str(answer._report())


def test_the_chance_of_a_mulligan_for_each_count_of_basics():
    curve = ask("basic == 0", vary="basic=8..9", **POKEMON).curve
    assert [point.probability for point in curve] == [Fraction(comb(n, 7), comb(60, 7)) for n in (52, 51)]


def test_a_group_whose_name_begins_with_a_number_is_not_read_as_part_of_the_count():
    answer = ask('"2 drop" >= 1', game="magic", deck="8 Bear\n52 Forest", group="2 drop=Bear")
    assert answer.restatement == "What is the chance that the hand has at least 1 card in '2 drop'?"


def test_the_fewest_that_reach_a_chance_are_the_headlines_figure():
    answer = ask("lands >= 3 by turn 3", game="magic", cards="14 lands", vary="lands", chance="90%")

    def chance(lands):
        return 1 - Fraction(sum(comb(lands, k) * comb(60 - lands, 9 - k) for k in range(3)), comb(60, 9))

    assert answer._report().figure == next(n for n in range(60) if chance(n) >= Fraction(9, 10))
