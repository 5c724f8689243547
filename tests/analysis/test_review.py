import random

import pytest
from helpers import cli
from pytest import approx

from dicegames import pig_odds


def review(events, options=""):
    return cli(f"review - --json {options}", events).json


def assert_adds_up(result):
    total = result["start"] + result["luck"] - result["own_errors"] + result["opponent_errors"]
    assert total == approx(result["result"], abs=1e-9)
    costs = [mistake["cost"] for mistake in result["mistakes"]]
    assert costs == sorted(costs, reverse=True) and all(cost > 0 for cost in costs)
    assert sum(costs) == approx(result["own_errors"], abs=1e-9)


@pytest.mark.parametrize("batch", range(4))
def test_pig_adds_up_for_both_seats_finished_or_not(batch):
    for seed in range(15 * batch, 15 * batch + 15):
        draw = random.Random(seed)
        answers = "\n".join(draw.choices("rrrh", k=2000))  # rolls on past the goal, too
        opponent = draw.choice(["human", "keep-pace", "hold-at-7"])
        goal = draw.choice([9, 40, 100])
        game = cli(f"pig-play --seed {seed} --goal {goal} --opponent {opponent} --json", answers)
        one, two = review(game.out), review(game.out, "--seat 2")
        assert_adds_up(one)
        assert_adds_up(two)
        assert (one["result"], two["result"]) == (
            1 - game.events[-1]["winner"],
            game.events[-1]["winner"],
        )
        assert (one["luck"], one["own_errors"]) == approx((-two["luck"], two["opponent_errors"]))
        assert_adds_up(review("\n".join(game.lines[: draw.randrange(1, len(game.lines))])))


def test_poker_adds_up_finished_or_not():
    for seed in range(60):
        draw = random.Random(seed)
        answers = "\n".join(draw.choices(["", "y", "1", "25", "345", "all"], k=300))
        game = cli(f"poker --seed {seed} --rounds 6 --json", answers)
        result, end = review(game.out), game.events[-1]
        assert_adds_up(result)
        assert result["start"] == approx(100 + end["rounds"] * (40100425 / 3779136 - 10))
        assert (result["result"], result["opponent_errors"]) == (end["bankroll"], 0)
        assert_adds_up(review("\n".join(game.lines[: draw.randrange(1, len(game.lines))])))


@pytest.mark.parametrize("game", ["pig-cvc --strategy optimal", "poker --strategy optimal"])
def test_perfect_play_has_no_mistakes(game):
    for seed in range(20):
        result = review(cli(f"{game} --seed {seed} --json").out)
        assert (result["mistakes"], result["own_errors"]) == ([], 0)
    assert "No mistakes" in cli("review -", cli(f"{game} --json").out).out


def test_even_a_tiny_mistake_is_listed_with_the_better_move():
    result = review(cli("pig-play --dice 666212 --json", "r\nr\nr\nh\nq\n").out)
    assert result["start"] == pig_odds().roll
    where = {"turn": 1, "score": 0, "opponent": 0, "turn_score": 20}
    cost = approx(0.619878 - 0.619257, abs=1e-6)
    assert result["mistakes"] == [where | {"chosen": "hold", "best": "roll", "cost": cost}]


def test_a_poker_review_in_every_format():
    game = cli("poker --dice 22333 --json", "\nn\n").out
    text = cli("review -", game).out
    assert all(part in text for part in ["stand", "keep 3 3 3", "-$1.53", "$100.61", "$102.00"])
    assert cli("review - -q", game).out == "1.533951\n"
    [row] = cli("review - --format csv", game).rows
    assert (row["dice"], row["reroll_indexes"], row["best_reroll_indexes"]) == (
        "2 2 3 3 3",
        "",
        "0 1",
    )


@pytest.mark.parametrize(
    "game", ["pig-solo", "pig-cvc --goal 301", "pig-cvc" + " --opponent keep-pace" * 2]
)
def test_a_game_with_no_exact_answer_says_so(game):
    assert "two seats" in cli("review -", cli(f"{game} --json").out, status=1).err


def test_a_seat_that_is_not_there():
    assert "1 to 2" in cli("review - --seat 3", cli("pig-cvc --json").out, status=2).err


def test_a_long_games_chart_fits():
    game = cli("poker --strategy optimal --rounds 500 --bankroll 999 --seed 1 --json").out
    lines = cli("review -", game).lines
    assert max(map(len, lines)) <= 80 and any(line.endswith("round 500") for line in lines)
