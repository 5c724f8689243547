"""The transcript of one run, from a program in any language."""

import pytest
from helpers import cli

from marking.samples import mark, outcome

GAMES = {
    "1": ("roll", ""),
    "2": ("expect 1000", ""),
    "3": ("expect-rolls 500", ""),
    "4": ("pig-turn", ""),
    "5": ("pig-turn --ask", "88\n"),
    "6": ("pig-solo", ""),
    "7": ("pig-cvc", ""),
    "8": ("pig-play", "r\nr\nh\n" * 200),
}


@pytest.mark.parametrize("problem", GAMES)
def test_our_own_transcripts_pass_as_their_problems(problem):
    command, answers = GAMES[problem]
    for seed in range(15):
        found = cli("check - --json", cli(f"{command} --seed {seed}", answers).out, None).json
        assert (found["problem"], outcome(found), seed) == (problem, ("pass",), seed)


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "colour": lambda text: text.replace("a ", "a \x1b[1;32m").replace("\n", "\x1b[0m\n").encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_transcript_reads_the_same_however_it_was_saved(save):
    text = cli("pig-cvc --seed 42").out
    assert outcome(mark(save(text), "game.txt")) == ("pass",)
    wrong = text.replace("score = 22", "score = 23", 1)
    [finding] = mark(save(wrong), "game.txt")["findings"]
    assert wrong.splitlines()[finding["line"] - 1] == "Total turn score = 23"


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        ("pig-turn --strategy hold-at-25 --dice 66626", "rolled-on"),
        ("pig-solo --strategy hold-at-15 --seed 1", "held-early"),
        ("pig-cvc --opponent hold-at-25 --seed 42", "rolled-on"),
        ("pig-cvc --goal 120 --seed 42", None),
    ],
)
def test_a_transcript_of_wrong_play_fails(game, kind):
    found = outcome(mark(cli(game).out, "game.txt"))
    assert found[0] == "fail" and kind in (None, found[1])


def test_a_transcript_that_is_cut_short_is_unsure():
    lines = cli("pig-cvc --seed 42").lines
    assert {mark("\n".join(lines[:cut]), "p7.txt")["verdict"] for cut in range(0, 90, 3)} == {
        "unsure"
    }


def test_prompts_with_no_echo_run_into_the_next_line():
    text = (
        cli("pig-play --seed 3", "r\nh\n" * 200).out.replace("? r\n", "? ").replace("? h\n", "? ")
    )
    assert outcome(mark(text, "game.txt")) == ("pass",)
    turn = "Enter current score: - rolled a 6\n- rolled a 6\nTurn score = 12\nNew total score = "
    assert [mark(turn + total, "t.txt")["verdict"] for total in ("102", "62")] == ["pass", "unsure"]
