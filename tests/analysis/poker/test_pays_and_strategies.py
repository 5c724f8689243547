"""Dice Poker with other pays, and with users' strategies."""

from fractions import Fraction
from pathlib import Path

import pytest
from helpers import cli, write
from pytest import approx

import dicegames

MINE = """import random
def sixes(dice, left): return [i for i, face in enumerate(dice) if face != 6]
def leftmost(dice, left): return [i for i, face in enumerate(dice) if face != dice[0]]
def late(dice, left): return [0] if left == 1 or dice[1] > 3 else []
def words(dice, left): return "1 2"
def nothing(dice, left): pass
def faces(dice, left): return [6]
def lucky(dice, left): return [random.randrange(5)]
"""


@pytest.fixture(autouse=True)
def mine():
    write("mine.py", MINE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "fraction"),
    [
        ("--pays two-pairs=0", "685145/69984"),
        ("--pays one-pair=2", "1509445/139968"),
        ("--strategy mine.py:sixes", "114649490095/19591041024"),
        ("--strategy mine.py:leftmost", "1921926745/241864704"),
    ],
)
def test_a_rounds_worth(options, fraction):
    odds = cli(f"poker-odds {options} --json").json
    assert odds["fraction"] == fraction and sum(odds["hands"].values()) == approx(1)
    assert odds["house_edge"] == approx(1 - Fraction(fraction) / 10)


def test_the_library_takes_pays_and_strategies():
    assert dicegames.poker_round_odds(pays={"Two Pairs": 0})[0] == Fraction(685145, 69984)
    assert dicegames.poker_odds([1, 1, 2, 3, 6], pays={"One Pair": 2})[:2] == ("One Pair", 2)
    standing = dicegames.poker_round_odds(strategy=lambda dice, left: [])
    assert standing == dicegames.poker_round_odds(0)
    game = dicegames.play_poker("stand", dice=[1, 1, 2, 3, 6], rounds=1, pays={"one-pair": 7})
    assert list(game)[-1].bankroll == 97


def test_the_standard_deviation():
    odds = cli("poker-odds --rerolls 0 --pays two-pairs=0,three-of-a-kind=0 --json").json
    squares = (6 * 30**2 + 240 * 20**2 + 150 * 15**2 + 300 * 12**2) / 7776
    assert odds["standard_deviation"] ** 2 == approx(squares - odds["expected_payout"] ** 2)


def test_the_card_follows_the_pays():
    def card(pays):
        return cli(f"poker-odds --pays {pays} --json").json["card"]

    usual, straights = card("straight=20"), card("straight=1000")
    assert usual["fraction"] == "35135/1889568"
    assert usual["moves"]["Full House"] == {"2": "keep one set, the biggest", "1": "stand"}
    assert straights["moves"]["Any other pair"]["2"] == "go for the straight"


@pytest.mark.slow
@pytest.mark.parametrize("strategy", ["optimal", "mine.py:leftmost", "mine.py:late"])
def test_trials_are_the_engines_games(strategy):
    game = f"poker --strategy {strategy} --pays one-pair=3,straight=200 --bankroll 30"
    trials = cli(f"{game} --seed s --trials 400 --jobs 1 --each --json").events
    assert len(trials) == 400
    for trial in trials[::100]:
        end = cli(f"{game} --seed {trial['seed']} --json").events[-1]
        assert (trial["rounds"], trial["bankroll"]) == (end["rounds"], end["bankroll"])
    summary = cli(f"{game} --seed s --trials 20000 --jobs 1 --json").json
    assert summary["estimate"] == approx(summary["exact"], abs=4 * summary["standard_error"])


@pytest.mark.slow
def test_a_tournament_ranks_and_rejects():
    names = ["sixes", "leftmost", "words", "nothing", "faces", "lucky"]
    run = cli(["poker-tournament", *(f"mine.py:{name}" for name in names), "--json"], status=1)
    ranking, rejected = run.json["ranking"], run.json["rejected"]
    assert [row["strategy"] for row in ranking] == ["optimal", "mine.py:leftmost", "mine.py:sixes"]
    assert ranking[2]["costliest"][0]["dice"] == [2, 3, 4, 5, 6] and not ranking[0]["costliest"]
    assert ["not indexes" in row["cause"] for row in rejected] == [True, True, True, False]
    assert "two answers" in rejected[-1]["cause"]


def test_the_leaks_add_up_to_the_loss():
    from dicegames.analysis.poker.evaluation import evaluate_policy, poker_policy
    from dicegames.engine.pays import STANDARD

    odds, leaks = evaluate_policy(poker_policy(lambda dice, left: range(dice[0] - 1)), 2, STANDARD)
    loss = dicegames.poker_round_odds().expected_payout - odds.expected_payout
    assert sum(leak.cost for leak in leaks) == approx(loss)


@pytest.mark.parametrize(
    ("pays", "cause"),
    [
        ("two-pair=0", "mean"),
        ("straight=-1", "0 to 1,000"),
        ("straight=1.5", "whole number"),
        ("straight=1001", "0 to 1,000"),
        ("straight=1,Straight=2", "twice"),
        ("straight=1 --pays straight=1", "twice"),
        ("straight", "HAND=DOLLARS"),
    ],
)
def test_bad_pays_are_named(pays, cause):
    assert cause in " ".join(cli(f"poker --pays {pays}", status=2).err.split())


def test_only_other_pays_change_the_format():
    game = "poker --strategy stand --seed 1 --json"
    assert cli(f"{game} --pays straight=20").out == cli(game).out
    start = cli(f"{game} --pays garbage=1").events[0]
    assert (start["format"], start["pays"]) == (2, {"Garbage": 1})


def test_an_estimate_names_its_pays():
    game = "poker --strategy stand --trials 5 --pays garbage=1,straight=2"
    assert cli(f"{game} --json").json["pays"] == {"Straight": 2, "Garbage": 1}
    assert cli(f"{game} --format csv").rows[0]["pays"] == "Straight:2 Garbage:1"


def test_a_file_is_named_again_to_resume():
    whole = cli("poker --strategy mine.py:sixes --pays one-pair=2 --seed 1 --json").out
    write("game", "".join(whole.splitlines(keepends=True)[:5]))
    assert "never runs code" in " ".join(cli("resume game", status=2).err.split())
    cli("resume game --opponent mine.py:sixes")
    assert Path("game").read_text() == whole


def test_mistakes_are_judged_by_the_games_own_pays():
    Path("home").mkdir()
    cli("poker --pays straight=1000 --dice 66234 --save home/game.jsonl", "\nn\n")
    review = cli("review home/game.jsonl --json").json
    assert review["start"] + review["luck"] - review["own_errors"] == approx(review["result"])
    assert review["own_errors"] > 100
    asked = cli("practice poker --count 3 --json", "\n" * 3).events[::2]
    assert {"Straight": 1000} in [question.get("pays") for question in asked]


def test_a_table_that_pays_nothing_still_plays():
    hands = "five-of-a-kind straight four-of-a-kind full-house three-of-a-kind two-pairs"
    pays = "--pays " + ",".join(f"{hand}=0" for hand in hands.split())
    assert cli(f"poker {pays} --strategy optimal --trials 10 --seed 1 --json").json["exact"] == 0
    assert "You leave with $90" in cli(f"poker {pays} --coach --seed 1", "?\n1\n\nn\n").out
