"""Hints and the coach."""

import re
from itertools import combinations_with_replacement, product

import pytest
from helpers import cli, slow

from dicegames import Position, pig_odds
from dicegames.analysis.poker.card import MOVES, indexes_for_move
from dicegames.engine.hands import score_hand
from dicegames.engine.pays import STANDARD, parse_pays
from dicegames.render.pig.advice import pig_reason
from dicegames.render.poker.advice import cost_of, poker_reason, poker_rule

PIG = "pig-play --seed 42 --first 1 --json"
POKER = "poker --seed 42 --json"


def test_a_pig_hint_gives_the_best_move_and_both_chances():
    hint = cli("pig-play --dice 6662", "r\nr\nr\n?\nq\n").err
    assert hint == "Hint: roll. Your chance to win is 61.99% if you roll, and 61.93% if you hold.\n"


def test_a_poker_hint_gives_the_best_move_and_the_price_of_standing():
    hint = cli("poker --dice 22333", "?\nq\n").err
    assert "Hint: keep 3 3 3." in hint and "$13.53" in hint and "$12.00" in hint


def test_the_coach_speaks_only_of_mistakes_that_matter():
    # Holding on 20 is a mistake too, but of only 0.06%.
    assert cli("pig-play --coach --dice 666212", "r\nr\nr\nh\nq\n").err == ""
    assert "better to roll" in cli("pig-play --coach --dice 612", "h\nq\n").err
    assert cli("poker --coach --dice 2656511111", "135\nq\n").err == ""  # 2 cents
    assert "Standing costs you $1.53" in cli("poker --coach --dice 22333", "\nn\n").err


@pytest.mark.parametrize("options", ["--goal 301", "--opponent human --opponent keep-pace"])
def test_without_exact_odds_the_advice_is_a_rule_of_thumb(options):
    hint, comment = cli(
        f"pig-play --dice 66 --coach {options}", "?\nh\nq\n", None
    ).err.splitlines()[:2]
    assert hint.startswith("Hint: roll, by a rule of thumb") and "no exact odds" in hint
    assert comment.startswith("Coach: a rule of thumb says to roll")


@pytest.mark.parametrize(
    ("command", "answers"), [(PIG, "h\n" * 200), (POKER, "1\n2\ny\n" * 3 + "q\n")]
)
def test_coach_and_saving_never_change_the_dice(command, answers):
    helped = cli(f"{command} --coach --save game.jsonl", answers)
    assert helped.out == cli(command, answers).out
    assert "Coach:" in helped.err


def test_the_coachs_reasons_are_true_at_every_position():
    assert (
        pig_reason(Position(40, 84, 22, 100))
        == "With 40 against 84, it is best to roll for the win."
    )
    for score, opponent in product(range(0, 100, 7), repeat=2):
        best = {total: pig_odds(score, opponent, total).best for total in range(2, 100 - score)}
        for total in best:
            reason = pig_reason(Position(score, opponent, total, 100))
            numbers = list(map(int, re.findall(r"\d+", reason)[2:]))
            if "best to hold" in reason:
                numbers.append(99 - score)
                assert numbers[0] <= total <= numbers[1]
                assert {best.get(at, "hold") for at in range(numbers[0], numbers[1] + 1)} == {
                    "hold"
                }
            else:
                stop = numbers[0] if "until" in reason else 100 - score
                assert {best[at] for at in range(total, stop)} == {"roll"} and best.get(
                    stop
                ) != "roll"


def test_the_poker_coach_gives_the_odds_that_matter():
    comment = cli("poker --coach --dice 1224544444", "all\n\nn\n").err
    assert re.search(r"Keeping 2 2 wins \$\d+ or more \d+% of the time, and rerolling all", comment)
    last = poker_reason((2, 3, 4, 5, 5), 1, (), STANDARD)
    assert last == "Keeping 2 3 4 5 wins $20 or more 33% of the time, and standing never does."


def test_the_same_mistake_twice_in_a_turn_is_named_once():
    assert cli("pig-play --coach --dice 666666622", "r\n" * 8 + "q\n").err.count("Coach:") == 1
    assert cli("poker --coach --dice 123451234512345", "all\nall\nn\n").err.count("Coach:") == 1


def test_the_coach_teaches_a_rule_and_gives_chances_as_percentages():
    comment = cli("pig-play --coach --goal 50 --first 2 --dice 66666621", "h\nq\n", None).err
    assert "Remember: once anyone has 21, roll for the win." in comment
    assert re.search(r"chance to win from [\d.]+% to [\d.]+%", comment)


@pytest.mark.parametrize("pays", [STANDARD, parse_pays("two-pairs=0,straight=50")])
def test_a_rule_to_remember_is_true_of_every_hand_that_it_describes(pays):
    def straight_dice(dice):
        return max(len(set(dice) - {1}), len(set(dice) - {6}))

    described = {
        "2 3 4 5 and a pair among them": lambda dice: set(dice) == {2, 3, 4, 5},
        "a pair and four dice of a straight, but not 2 3 4 5": lambda dice: (
            len(set(dice)) == straight_dice(dice) == 4 and set(dice) != {2, 3, 4, 5}
        ),
        "one pair and at most three dice of a straight": lambda dice: (
            len(set(dice)) == 4 and straight_dice(dice) <= 3
        ),
        "no pair and no straight": lambda dice: len(set(dice)) == 5 > straight_dice(dice),
    }
    hands = list(combinations_with_replacement(range(1, 7), 5))
    rules = {poker_rule(dice, left, pays) for dice in hands for left in (1, 2)} - {None}
    assert len(rules) > 5
    for rule in rules:
        moves = "|".join(MOVES)
        kind, only, move = re.fullmatch(
            rf"with (.*?)(?:, and (\d) \w+ left)?, ({moves})", rule
        ).groups()
        fits = described.get(kind, lambda dice, kind=kind: score_hand(dice)[0] == kind)
        for dice, left in product(filter(fits, hands), [int(only)] if only else [1, 2]):
            assert cost_of(dice, left, indexes_for_move(move, dice), pays) < 0.1, (rule, dice)


@pytest.mark.parametrize(
    ("position", "shown"),
    [
        slow("299 0 0 --goal 300", ">99.9999%"),
        ("89 0 0 --goal 90 --rules piglet", ">99.9999%"),
        ("0 89 0 --goal 90 --rules piglet", "<0.0001%"),
    ],
)
def test_a_chance_that_is_not_certain_is_never_shown_as_if_it_were(position, shown):
    assert shown in cli(f"pig-odds {position}").out


def test_a_hold_that_wins_is_certain():
    assert "100.00% if you hold" in cli("pig-play --goal 5 --dice 6", "?\nq\n").err
