"""Answers from a pipe."""

import pytest
from helpers import cli, process, shell, unix_only

from dicegames import play_pig
from dicegames.cli.asking import prompts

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
    assert "by position: 1 to 5" in cli("poker --seed 42", "9z\nq\n").out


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


def test_people_share_the_keyboard_and_computers_keep_their_seats():
    seats = "--opponent hold-at-2 --opponent human --name Ann --name Bot --name Cy"
    lines = cli(f"pig-play --goal 6 --dice 246 {seats}", "h\nh\n").lines
    assert lines[0] == "You are Ann and Cy."
    assert lines[-2:] == ["Final score: 2 vs 4 vs 6", "Cy wins!"]


@pytest.mark.parametrize(
    "answer", ["keep 6 6", "KEEP 6,6", "k66", "keep 6s", "keep 6 6 6\nkeep\nkeep 66"]
)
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


def test_keep_takes_all_of_one_face_and_one_of_another():
    assert cli("poker --dice 6663611 --json", "keep 6s\nq\n").events[2]["indexes"] == [3]
    assert cli("poker --dice 2233511 --json", "keep 2s 3\nq\n").events[2]["indexes"] == [3, 4]


@pytest.mark.parametrize("answer", ["help", "x"])
def test_the_reminder_mentions_keep(answer):
    assert "type keep 5 5 6 6," in cli("poker --seed 42", f"{answer}\nq\n").out


def test_a_face_that_is_not_there_gets_a_sensible_example():
    assert "as in keep 6 6 6." in cli("poker --dice 21666", "keep 9\nq\n").out
