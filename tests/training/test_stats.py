"""`stats`."""

import os
import random
import re
import textwrap
from collections import Counter
from pathlib import Path

import pytest
from helpers import cli
from pytest import approx

from dicegames.analysis.pig import solutions
from dicegames.training import reading
from dicegames.training.fairness import chance_as_uneven
from dicegames.training.figure import average_line
from dicegames.training.summary import GameSummary
from training.saved_games import play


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
        "--seat 2" in cli("stats --name Bob --details").out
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
    text = cli("stats --details").out
    assert "Level: not known yet" in text and "It takes 10 games" in text


@pytest.mark.slow
@pytest.mark.parametrize(("strategy", "level"), [("hard", "master"), ("hold-at-4", "beginner")])
def test_levels_are_anchored_to_the_built_in_strategies(strategy, level):
    for seed in range(12):
        play(f"pig-cvc --seed {seed} --strategy {strategy}")
    text = cli("stats --plot trend.svg").out
    assert f"Level: {level}." in text and "about as well as you used to" in text
    assert ("You hold too early" in text) == (level == "beginner")
    assert "your level, game by game" in Path("trend.svg").read_text(encoding="utf-8")


def test_getting_better_shows_as_a_trend():
    for seed in range(16):
        play(f"pig-cvc --seed {seed} --strategy {'hold-at-4' if seed < 8 else 'keep-pace'}")
    assert "You play better than you used to" in cli("stats pig").out


def test_the_test_of_the_dice():
    assert chance_as_uneven([10] * 6) == 1
    assert chance_as_uneven([5, 8, 9, 8, 10, 20]) == approx(0.0199, abs=1e-4)  # chi-squared 13.4


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pig", "poker"])
def test_the_short_form_fits_one_screen_and_the_details_add_the_rest(game):
    list(random_games(12))
    short = cli(f"stats {game}")
    assert sum(len(textwrap.wrap(line, 80)) or 1 for line in short.lines) <= 23
    for part in ["Level: ", "1. You ", "3. You ", "Remember: ", f"practice {game}"]:
        assert part in short.out
    assert "Recent games" not in short.out and "points" not in short.out.replace("8 points", "")
    assert "Recent games" in cli(f"stats {game} --details").out


def test_the_mistakes_that_a_rule_would_have_saved_are_counted():
    mistakes = []
    for seed in range(8):
        path, _ = play(f"pig-cvc --seed {seed} --opponent hard")
        mistakes += cli(f"review {path} --json").json["mistakes"]
    in_race = [m for m in mistakes if max(m["score"], m["opponent"]) >= 71 and m["best"] == "roll"]
    text = cli("stats pig").out
    assert "once anyone has 71, roll for the win" in text and "against hard" in text
    assert f"saved you from {len(in_race)} of your {len(mistakes)} mistakes" in text


def test_examples_come_from_the_rules_most_played():
    for seed in range(4):
        play(f"pig-cvc --seed {seed} --strategy easy")
    usual = re.findall("Example: .*", cli("stats pig").out)
    play("pig-cvc --seed 1 --rules piglet --strategy hold-at-9")
    text = cli("stats pig").out
    assert usual and re.findall("Example: .*", text) == usual and "in classic games to 100" in text


def test_level_results_draw_a_flat_line():
    games = [GameSummary("", "", decisions=10, own_errors=loss) for loss in [0.9, 0.1] * 6]
    assert average_line(games)[1] == approx([0.05] * 12)


def test_each_pair_of_rules_and_goal_is_solved_once(monkeypatch):
    for _ in range(2):
        for goal in range(11, 23):
            play(f"pig-cvc --seed 1 --goal {goal}")
    solved, solve = [], solutions.wins_by_diagonal
    monkeypatch.setattr(
        solutions, "wins_by_diagonal", lambda *game: solved.append(game) or solve(*game)
    )
    solutions.rival_wins.cache_clear()
    solutions.duels.cache_clear()
    cli("stats --json")
    assert len(solved) == len(set(solved)) == 12


def test_faultless_play_gets_no_offer_of_practice():
    cli("pig-cvc --seed 1 --goal 30 --strategy optimal --save pig.jsonl")
    for command in ("review pig.jsonl", "stats pig.jsonl", "stats pig.jsonl --details"):
        _, printed, notes = cli(command)
        assert "no mistakes" in printed.lower() and "drill" not in printed + notes
    assert "To drill your mistakes" in cli("review pig.jsonl --seat 2").err


def test_a_game_with_chosen_dice_counts_only_if_it_is_named():
    os.makedirs("home", exist_ok=True)
    cli("poker --dice 66666 --strategy stand --rounds 1 --save home/poker.jsonl")
    assert cli("stats --json").json["poker"]["rounds"] == 0
    assert cli("stats home/poker.jsonl --json").json["poker"]["net"] == 20
