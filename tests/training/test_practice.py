"""`practice`."""

import os
import shutil
import time
from pathlib import Path

import pytest
from helpers import FIXTURES, PIG_PROMPT, Terminal, cli, unix_only
from pytest import approx

from dicegames import Position, pig_odds, poker_odds
from dicegames.engine.hands import score_hand
from dicegames.training.history import read_history
from dicegames.training.pig import pig_feedback
from training.saved_games import DAY, play


def drill(answers, options="pig"):
    events = cli(f"practice {options} --json", answers).events
    return [question | answer for question, answer in zip(events[::2], events[1::2], strict=False)]


def places(asked):
    return [(q["score"], q["opponent"], q["turn_score"]) for q in asked]


@pytest.mark.parametrize("games", [0, 3])
def test_no_one_answer_is_always_right_and_each_verdict_is_true(games):
    for seed in range(games):
        play(f"pig-cvc --seed {seed} --strategy easy --goal 60")
    asked = drill("r\n" * 10)
    assert len(set(places(asked))) == 10 and 4 <= sum(q["right"] for q in asked) <= 6
    for question, place in zip(asked, places(asked), strict=True):
        roll, hold, best = pig_odds(*place, goal=question["goal"])
        assert (question["right"], question["cost"]) == (
            best == "roll",
            approx(max(0, hold - roll)),
        )
    stood = drill("\n" * 6, "poker --count 6")
    assert [q["right"] for q in stood].count(True) == 3
    for question in stood:
        odds = poker_odds(question["dice"], question["rerolls"])
        assert question["cost"] == approx(float(odds.options[0].expected_payout - odds.payout))


def test_the_costliest_comes_first_and_returns_sooner_when_missed(monkeypatch):
    path, _ = play("pig-cvc --seed 42")
    worst = places(cli(f"review {path} --json").json["mistakes"])[0]
    today = time.time()

    def first_on(day, answer):
        monkeypatch.setattr(time, "time", lambda: today + day * DAY)
        return places(drill(answer, "pig --count 1")) == [worst]

    assert first_on(0, "h\n") and first_on(0, "r\n")
    assert not first_on(0.5, "r\n") and first_on(1, "r\n")
    assert not first_on(3, "r\n") and first_on(4, "r\n")


def test_the_released_history_opens_even_when_torn():
    os.mkdir("home")
    shutil.copy(FIXTURES / "practice-1" / "practice.history", "home")
    with open("home/practice.history", "a") as file:
        file.write('\n{"event": "attempt", "format": 2}\n{"event": "att')
    assert places(drill("r\n", "pig --count 1")) == [(40, 84, 22)]  # the one that it has as missed
    assert places(drill("r\n", "pig --count 1")) != [(40, 84, 22)]
    assert "there is no saved game" in cli("replay", status=1).err and not cli("stats").err


def test_a_history_that_cannot_be_written_warns_once():
    Path("home").write_text("in the way")
    assert cli("practice --count 2", "r\nr\n").err.count("Warning") == 1


@unix_only
def test_two_windows_and_a_kill_lose_no_answer():
    windows = [Terminal("practice"), Terminal("practice")]
    for window in windows * 3:
        window.answer(PIG_PROMPT, "r")
        assert window.expect("Right|Better")
    for window in windows:
        window.child.kill(9)
    assert Path("home/practice.history").read_text().count('"attempt"') == 6


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_a_history_that_was_saved_again_keeps_later_answers(encoding):
    cli("practice --count 2", "r\nr\n")
    history = Path("home/practice.history")
    history.write_bytes(history.read_text().encode(encoding))
    cli("practice --count 3", "r\nr\nr\n")
    assert len(list(read_history())) == history.read_text(encoding).count('"attempt"') == 5


def test_a_loss_that_the_coach_ignores_is_not_called_wrong():
    feedback = pig_feedback(Position(0, 0, 20, 100), "hold")
    assert 0 < feedback.cost < 0.005 and feedback.explanation.startswith("Close enough")


@unix_only
def test_poker_is_announced_and_its_dice_are_drawn():
    play("pig-cvc --seed 42")
    play("poker --seed 42 --strategy stand")
    lesson = Terminal("practice --count 2")
    lesson.answer(PIG_PROMPT, "r")
    lesson.answer("Positions", "all")
    question = lesson.finish().screen.partition("2 of 2: Dice Poker\n")[2]
    assert question.count("╭───────╮") == 5


def test_poker_asks_nothing_that_nobody_could_get_wrong():
    questions = cli("practice poker --count 200 --json", "\n" * 200).events[::2]
    hands = {score_hand(question["dice"])[0] for question in questions}
    assert "Full House" in hands and not hands & {"Five of a Kind", "Straight"}
