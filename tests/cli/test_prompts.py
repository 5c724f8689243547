"""Answers from a pipe, hints and the coach."""

import re
from itertools import product

import pytest
from helpers import cli, process, shell, unix_only

from dicegames import Position, pig_odds, play_pig
from dicegames.cli import prompts
from dicegames.engine.pays import STANDARD
from dicegames.render.pig.advice import pig_reason
from dicegames.render.poker.advice import poker_reason

PIG = "pig-play --seed 42 --first 1 --json"
POKER = "poker --seed 42 --json"


@pytest.mark.parametrize(
    "answers",
    [
        "ROLL\nHold\nQuit\n",
        "  r \r\n\th\r\nq",
        "\nh\nq\n",
        "\ufeffr\nh\nq\n",
        "r\r\nh\r\nq\r\n".encode("utf-16"),
        b"x\n\xff\xfe\nrh\n" + b"r" * 10_000 + b"\nr\n\x1b[2J\nh\nq\n",
        "?\nr\n?\n?\nh\nq\n",
    ],
)
def test_other_spellings_wrong_answers_and_hints_leave_the_game_as_it_is(answers):
    result = cli(PIG, answers)
    assert result.out == cli(PIG, "r\nh\nq\n").out
    assert "\x1b" not in result.err


def test_a_wrong_answer_gets_one_line_and_the_question_again():
    assert cli("pig-play --dice 2", "x\nq\n").lines[-3:] == [
        "Turn total 2: [r]oll or [h]old? x",
        "Type r to roll, h to hold, ? for a hint or q to quit.",
        "Turn total 2: [r]oll or [h]old? q",
    ]


def test_enter_holds_when_holding_wins_but_a_person_may_roll_on():
    assert cli("pig-play --goal 6 --dice 61 -q", "\n").out == "Player One\n"
    assert cli("pig-play --goal 6 --dice 616 -q", "r\n").out == "Player Two\n"


def test_a_game_that_is_quit_has_no_end_and_no_winner():
    assert cli(PIG, "q\n").events[-1]["event"] == "roll"
    assert cli("pig-play --seed 42 -q", "q\n").out == ""


def test_the_table_talk_goes_to_standard_error_when_the_output_is_data():
    assert cli(PIG, "h\nq\n").err == cli(PIG.removesuffix("--json"), "h\nq\n").out


@pytest.mark.parametrize("command", ["pig-play", "poker", "pig-turn --ask"])
def test_the_end_of_input_is_one_line_and_an_exit(command):
    assert process(f"{command} --seed 42", status=1).err == (
        "Error: the input ended before the game did\n"
    )


@unix_only
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("yes no | dicegames pig-play", "1000 answers in a row"),
        ("dicegames pig-play < /dev/zero", "characters long"),
        ("dicegames pig-play <&-", "input ended"),
    ],
)
def test_useless_input_never_loops(line, cause):
    assert cause in shell(f"{line} --seed 42", status=1).err


def test_a_player_is_told_when_the_questions_go_into_a_file(monkeypatch):
    monkeypatch.setattr(prompts, "at_keyboard", lambda: True)
    assert "| tee" in cli("pig-turn --ask", "q\n").err


def test_a_wrong_score_is_asked_again():
    result = cli("pig-turn --ask --dice 6 -q", "100\n-1\nten\n94\n")
    assert (result.out, result.err.count("from 0 to 99")) == ("6\n", 3)


@pytest.mark.parametrize("answer", ["234", "2 3 4", "2,3,4", "4, 2 3", "0\n6\n22\n,\nx\n?\n234"])
def test_the_same_three_dice_are_rerolled(answer):
    reroll = cli(POKER, f"{answer}\nq\n").events[2]
    assert reroll == {"event": "reroll", "indexes": [1, 2, 3], "dice": [2, 5, 1, 6, 5]}


def test_the_reminder_says_position_and_not_face():
    assert "by position, not by face" in cli("poker --seed 42", "6\nq\n").out


@pytest.mark.parametrize(
    ("answers", "kinds"),
    [
        ("q\n", "deal payout end"),
        ("stand\n", "deal payout end"),
        ("\nq\n", "deal payout end"),
        ("all\nall\nNo\n", "deal reroll reroll payout end"),
        ("\n?\nmaybe\n\n1\nq\n", "deal payout deal reroll payout end"),
    ],
)
def test_poker_pays_and_ends_however_the_player_leaves(answers, kinds):
    assert [event["event"] for event in cli(POKER, answers).events[1:]] == kinds.split()


@pytest.mark.parametrize("options", ["--rounds 1", "--bankroll 19"])
def test_poker_asks_no_more_when_rounds_or_money_run_out(options):
    result = cli(f"poker --dice 12346 {options}", "\ny\n")
    assert "again" not in result.out and "after 1 round." in result.out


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


def test_people_share_the_keyboard_and_computers_keep_their_seats():
    seats = "--opponent hold-at-2 --opponent human --name Ann --name Bot --name Cy"
    lines = cli(f"pig-play --goal 6 --dice 246 {seats}", "h\nh\n").lines
    assert lines[0] == "You are Ann and Cy."
    assert lines[-2:] == ["Final score: 2 vs 4 vs 6", "Cy wins!"]


@pytest.mark.parametrize("answer", ["keep 6 6", "KEEP 6,6", "k66", "keep 6 6 6\nkeep\nkeep 66"])
def test_keep_names_faces(answer):
    assert cli(POKER, f"{answer}\nq\n").out == cli(POKER, "135\nq\n").out


@pytest.mark.parametrize(
    ("level", "name"), [("easy", "hold-at-10"), ("medium", "hold-at-20"), ("hard", "optimal")]
)
def test_a_level_is_its_strategy_under_its_real_name(level, name):
    for command in ("pig-cvc --seed 1 --json --strategy", "pig-tournament --json"):
        assert cli(f"{command} {level} --goal 30").out == cli(f"{command} {name} --goal 30").out
    assert list(play_pig(level, seed=1)) == list(play_pig(name, seed=1))


@pytest.mark.parametrize(
    ("command", "rule"), [("pig-play", "a 1 loses"), ("poker", "Straight $20")]
)
def test_help_gives_the_rules(command, rule):
    assert rule in cli(f"{command} --seed 42", "help\nq\n").err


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


def test_a_face_that_is_not_there_gets_a_sensible_example():
    assert "as in keep 6 6 6." in cli("poker --dice 21666", "keep 9\nq\n").out
