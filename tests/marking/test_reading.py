"""The reader, on its own: lines, prompts, printed rolls and file names."""

import pytest

from dicegames.marking.observations import COMPUTER, PERSON, Label
from dicegames.marking.read.estimates import read_estimates
from dicegames.marking.read.lines import LineReader
from dicegames.marking.read.printed import readings_of
from dicegames.marking.read.prompts import stated_keys, topic_of
from dicegames.marking.read.screen import screen_of
from dicegames.marking.read.source import Source, number_in_name
from dicegames.marking.read.transcripts import read_transcript
from dicegames.marking.run.plan import AskedQuestion, Die, Draw, Plan, Run


def read(text, *others):
    return LineReader([text, *others]).read(text)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("– rolled a 4", [4]),
        ("You rolled a Four!", [4]),
        ("⚃ 4 (total 12.0)", [4, 12]),
        ("掷出了4点", [4]),
        ("Player 1 has 40pts, 3.5 a roll, 16%", [40]),
        ("Final score: 102 vs 88", [102, 88]),
    ],
)
def test_a_lines_numbers(text, values):
    assert read(text).values == values


def test_lines_that_differ_only_in_numbers_share_a_template_and_seats_do_not():
    texts = ["P1 has 7", "P1 has 93", "P2 has 7"]
    first, second, other = map(LineReader(texts).read, texts)
    assert first.template is second.template is not other.template
    assert (first.template.names, other.template.names) == ({"1"}, {"2"})


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Total turn score = 8", [Label.TURN_SCORE]),
        ("New total score = 8", [Label.TOTAL]),
        ("Final score: 102 vs 88", [Label.SCORE, Label.SCORE]),
        ("Combined score: 125", [Label.PERHAPS_SCORE]),
        ("You lost 12 points", [Label.NO_SCORE]),
        ("Best turn score: 24", [Label.NO_SCORE]),
        ("Turn 3", [Label.NONE]),
    ],
)
def test_what_the_words_say_of_a_number(text, labels):
    assert [field.label for field in read(text).template.fields] == labels


@pytest.mark.parametrize(
    ("text", "subject", "wins"),
    [
        ("Player Two wins!", "2", True),
        ("The winner is... Player A", "a_", True),
        ("Sorry, you lose.", PERSON, False),
        ("CPU beats Bob by 12", COMPUTER, True),
        ("Sorry you lost", PERSON, False),
        ("YOU LOST BY 75 POINTS", PERSON, False),
    ],
)
def test_who_is_said_to_win(text, subject, wins):
    [result] = read(text).template.results
    assert subject in result.subject and result.wins == wins


@pytest.mark.parametrize("text", ["Bob loses to Eve", "Bob beats Eve", "Bob wins gg"])
def test_a_result_is_of_its_subject_alone(text):
    [result] = read(text).template.results
    assert result.subject == {"bob"}


def test_a_name_after_a_number_is_not_given_to_the_next_number():
    before, after = read("Eve 2, Bob 23"), read("Standings: 2 (Eve) and 23 (Bob)")
    assert [field.names for field in before.template.fields] == [{"eve"}, {"bob"}]
    assert [field.names for field in after.template.fields] == [set(), set()]


@pytest.mark.parametrize(
    "text",
    [
        "Bob almost won",
        "Bob loses 12 points",
        "Did you win? False",
        "Games won: 1",
        "HAL is defeated",
    ],
)
def test_a_line_that_gives_no_result(text):
    assert read(text).template.results == []


@pytest.mark.parametrize(
    ("prompt", "topic", "keys"),
    [
        ("[r]oll or [h]old? ", "choice", ("r", "h")),
        ("Roll again? (y/n) ", "choice", ("y", "n")),
        ("Do you want to hold? [Y/N]", "choice", ("n", "y")),
        ("1) Roll\n2) Hold\nSelect:", "choice", ("1", "2")),
        ("Roll or hold? (y/n)", "choice", None),
        ("Play again? (y/n) ", "another game", None),
        ("Enter current score: ", "number", None),
        ("Press Enter to roll", "pause", None),
        ("What's your name? ", "name", None),
        ("Shall we begin? y/n: ", "yes or no", None),
        ("Would you like to go first or second? ", "who starts", None),
    ],
)
def test_what_a_prompt_asks(prompt, topic, keys):
    assert (topic_of(prompt), stated_keys(prompt)) == (topic, keys)


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("Roll a 1 and you lose.\nDie: 5\nDie: 6\nDie: 1\nScore: 0", [5, 6, 1]),
        ("Roll #1: 3\nRoll #2: 3\nRoll #3: 1\nRolled a 1, so it is lost", [3, 3, 1]),
        ("bot rolled [4, 2, 6] for 12", [4, 2, 6]),
        ("rolled a 5\nrolled a 2\nPigged out!", [5, 2, 1]),
        ("Welcome! 100 points wins.", []),
    ],
)
def test_the_rolls_in_a_transcript(text, faces):
    rolls = readings_of(read_transcript(text.encode()).screen)[0]
    assert [roll.face for roll in rolls[1:]] == faces


def test_a_screen_is_cut_where_dice_fell_and_shows_what_was_typed():
    output = b"Shaking\r\x1b[1mRolls: 4 r or h? Bye\n"
    draws = [Draw(0, "2", 2, 0), Draw(19, "5", 6, 3)]
    run = Run(Plan(1), output, "done", "", draws, 2, [AskedQuestion(29, "7", 2, "h", "hold")])
    screen = screen_of(run, Die({6: [1, 2, 3, 4, 5, 6]}, frozenset()))
    assert screen.lines == ["Rolls: 4 r or h? h", "Bye"]
    assert [[piece.text for piece in part] for part in screen.parts] == [
        ["Rolls: "],
        ["4 r or h? ", "Bye"],
    ]
    assert screen.parts[1][0].choice == ("hold", "h", 0)


def test_the_estimate_is_told_from_other_figures():
    outputs = [
        (["Rolling 1,000 times", f"Average: {value}", "In theory: 3.5"], 1000)
        for value in ("3,48", "3.52")
    ]
    [estimates] = read_estimates(outputs)
    assert [(each.value, each.step) for each in estimates] == [(3.48, 0.01), (3.52, 0.01)]


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("my-p2.py", "2"),
        ("A1_Q7.py", "7"),
        ("hw1-5.py", "5"),
        ("07.py", "7"),
        ("Dice.py", "dice"),
        ("pig_v2.py", None),
    ],
)
def test_the_number_in_a_files_name(name, number):
    assert number_in_name(name) == number


def test_what_is_learnt_from_a_source():
    source = Source("input()\nif input('Well?') in ('ja', 'j'): seed(7)\nseed(now())\nx = 'pig'")
    assert source.likely_keys() == ["ja", "j", "pig"]
    assert [source.ignores_input_at(line) for line in "12"] == [True, False]
    assert [source.has_constant_seed_at(line) for line in "23"] == [True, False]
