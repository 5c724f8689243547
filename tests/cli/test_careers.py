"""`stats` and `practice`."""

import os
import random
import shutil
import time
from collections import Counter
from pathlib import Path

import pytest
from dicegames.analysis.career import chance_as_uneven
from helpers import FIXTURES, PIG_PROMPT, Terminal, cli, unix_only
from pytest import approx

from dicegames import pig_odds, poker_odds
from dicegames.cli import careers

DAY = 86_400


def play(command, answers=""):
    os.makedirs("home", exist_ok=True)
    path = f"home/{len(os.listdir('home')):03}.jsonl"
    result = cli(f"{command} --json --save {path}", answers, status=None)
    os.utime(path, (DAY * len(os.listdir("home")),) * 2)
    return path, result.events


def random_games(count):
    for seed in range(count):
        draw = random.Random(seed)
        options = draw.choice(["", "--opponent hard", "--goal 40", "--opponent human"])
        yield play(
            f"pig-play --seed {seed} {options}",
            "\n".join(draw.choices("rrrh", k=draw.choice([9, 900]))),
        )
        yield play(
            f"poker --seed {seed} --rounds 4", "\n".join(draw.choices(["", "y", "1", "345"], k=12))
        )


def test_stats_is_the_sum_of_the_reviews(monkeypatch):
    expected = {"pig": Counter(), "poker": Counter()}
    faces = Counter()
    for path, events in random_games(20):
        review, totals = (
            cli(f"review {path} --json").json,
            expected[events[0]["game"].split("-")[0]],
        )
        totals.update(own_errors=review["own_errors"], luck=review["luck"])
        if "bankroll" in events[0]:
            totals.update(rounds=len(review["course"]) - 1, net=review["result"] - 100)
            continue
        totals.update(games=events[-1]["event"] == "end", wins=events[-1].get("winner") == 0)
        rolls = [event for event in events if event["event"] == "roll"]
        faces.update((roll["player"], roll["face"]) for roll in rolls)
        totals["decisions"] += sum(
            e.get("player") == 0 and e["event"] == "roll" and e["face"] > 1 for e in events[:-1]
        )
    before = {path: path.read_bytes() for path in Path("home").iterdir()}
    stats = cli("stats --json").json
    for game, totals in expected.items():
        assert {field: stats[game][field] for field in totals} == approx(dict(totals))
    assert list(stats["pig"]["faces"].values()) == [
        [faces[seat, face] for face in range(1, 7)] for seat in (0, 1)
    ]
    assert [Path(row["file"]).name for row in cli("stats --format csv").rows] == sorted(
        os.listdir("home")
    )
    monkeypatch.setattr(reading, "MIN_SAVES_FOR_WORKERS", 1)
    assert cli("stats --json").json == stats and cli("stats poker --json").json["pig"]["games"] == 0
    cli("practice", "q\n")
    assert before == {path: path.read_bytes() for path in Path("home").iterdir()}


def test_a_name_takes_that_persons_side():
    path, _ = play(
        "pig-play --seed 1 --goal 30 --opponent human --name Ann --name Bob", "r\nh\n" * 99
    )
    play("pig-cvc")
    own = cli("stats --name Bob --json").json["pig"]
    assert (own["games"], own["luck"]) == (1, cli(f"review {path} --seat 2 --json").json["luck"])
    assert (
        "--seat 2" in cli("stats --name Bob").out
        and "no games with 'Cy'" in cli("stats --name Cy").out
    )


def test_an_empty_folder_and_a_damaged_save():
    assert "no games" in cli("stats").out and cli("stats --json").json["poker"]["rounds"] == 0
    play("pig-cvc")
    play("pig-cvc --goal 400 --opponent easy --opponent easy")
    Path("home/bad.jsonl").write_text("{}")
    result = cli("stats --json")
    assert (
        result.json["pig"]["games"] == 2 and "Skipping" in result.err and "bad.jsonl" in result.err
    )
    assert cli("stats").out.count("too few") >= 3


@pytest.mark.parametrize(("strategy", "level"), [("hard", "master"), ("hold-at-4", "beginner")])
def test_levels_are_anchored_to_the_built_in_strategies(strategy, level):
    for seed in range(12):
        play(f"pig-cvc --seed {seed} --strategy {strategy}")
    text = cli("stats --plot trend.svg").out
    assert f"Level: {level}." in text and "(keep-pace)" in text and "Trend: no clear change" in text
    assert ("You hold too early" in text) == (level == "beginner")
    assert "mistakes over time" in Path("trend.svg").read_text(encoding="utf-8")


def test_getting_better_shows_as_a_trend():
    for seed in range(16):
        play(f"pig-cvc --seed {seed} --strategy {'hold-at-4' if seed < 8 else 'keep-pace'}")
    assert "Trend: improving" in cli("stats pig").out


def test_the_test_of_the_dice():
    assert chance_as_uneven([10] * 6) == 1
    assert chance_as_uneven([5, 8, 9, 8, 10, 20]) == approx(0.0199, abs=1e-4)  # chi-squared 13.4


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
        assert window.expect("perfect play")
    for window in windows:
        window.child.kill(9)
    assert Path("home/practice.history").read_text().count('"attempt"') == 6
