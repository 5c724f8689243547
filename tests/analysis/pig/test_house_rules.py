"""Pig under other rules: exact figures, and one game by three methods."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from helpers import BOLD, cli, write
from pytest import approx

import dicegames
from dicegames.analysis.pig.policy import best_reply
from dicegames.engine.rules import CLASSIC, RULES, Rules, Throw
from dicegames.engine.strategies import HoldAt

VARIANTS = ["two-dice", "big-pig", "piglet", "equal-turns"]
PAIRS = list(product(range(1, 7), repeat=2))
# The points of each throw, stated again: 0 is a pig-out, and None also wipes the score.
THROWS = {
    "classic": [0, 2, 3, 4, 5, 6],
    "equal-turns": [0, 2, 3, 4, 5, 6],
    "piglet": [0, 1],
    "two-dice": [None if a == b == 1 else 0 if 1 in (a, b) else a + b for a, b in PAIRS],
    "big-pig": [
        25 if a == b == 1 else 0 if 1 in (a, b) else (a + b) * (2 if a == b else 1)
        for a, b in PAIRS
    ],
}


@cache
def chase(needed):
    """The chance that one turn of classic Pig gains this much."""
    return 1 if needed <= 0 else sum(chase(needed - face) for face in range(2, 7)) / 6


def plain_solution(throws, goal, equal_turns=False, opponent_holds_at=None):
    """Value iteration. Gives the chances by rolling and holding, for seat 0 or 1 of a round."""
    chances = {points: n / len(throws) for points, n in Counter(throws).items()}
    wins = {}

    def hold(seat, score, other, turn):
        if score + turn < goal:
            return 1 - wins.get((1 - seat, other, score + turn, 0), 0.5)
        return 1 - chase(score + turn + 1 - other) if equal_turns and not seat else 1

    def roll(seat, score, other, turn):
        def after(points):
            if not points:
                return 1 - wins.get((1 - seat, other, 0 if points is None else score, 0), 0.5)
            past = seat, score, other, turn + points
            return wins[past] if past in wins else hold(*past)

        return sum(chance * after(points) for points, chance in chances.items())

    def best(seat, score, other, turn):
        at = seat, score, other, turn
        if seat and opponent_holds_at:
            return hold(*at) if turn >= opponent_holds_at else roll(*at)
        return max(roll(*at), hold(*at)) if turn else roll(*at)

    past_goal = [20 if equal_turns else 0, 0]  # how far each seat may want to roll on
    places = [
        (seat, score, other, turn)
        for seat, score, other in product((0, 1), range(goal), range(goal))
        for turn in range(goal - score + past_goal[seat])
    ]
    highest_turn_first = sorted(places, key=lambda place: -place[3])
    change = 1
    while change > 1e-13:
        before = dict(wins)
        for place in highest_turn_first:
            wins[place] = best(*place)
        change = max(abs(wins[place] - before.get(place, 2)) for place in places)
    return {at: (roll(*at), hold(*at)) for at in places if at[1] + at[3] < goal}


def assert_solved(solution, goal, **options):
    for (seat, score, other, turn), (roll, hold) in solution.items():
        if seat and options.get("rules") != "equal-turns":
            continue
        odds = dicegames.pig_odds(score, other, turn, goal=goal, last=bool(seat), **options)
        assert odds.roll == approx(roll, abs=1e-10)
        assert not turn or odds.hold == approx(hold, abs=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "perfect", "perfect_to_20", "by_default"),
    [
        ("two-dice", 0.5195588939, 0.6028576783, 0.5207714804),
        ("big-pig", 0.5359630705, 0.6452477396, 0.5402057928),
        ("equal-turns", 0.4564204297, 0.4103929637, 0.4321228208),
    ],
)
def test_the_starters_chance(rules, perfect, perfect_to_20, by_default):
    assert dicegames.pig_odds(rules=rules).roll == approx(perfect, abs=1e-9)
    assert dicegames.pig_odds(rules=rules, goal=20).roll == approx(perfect_to_20, abs=1e-9)
    assert dicegames.win_chance("medium", "medium", rules=rules) == approx(by_default, abs=1e-9)


def test_piglet():
    chances = {2: 4 / 7, 3: 6 / 11, 4: 2236 / 4165, 5: 1026 / 1925, None: 0.5224794079}
    for goal, chance in chances.items():
        assert dicegames.pig_odds(rules="piglet", goal=goal).roll == approx(chance, abs=1e-9)
    assert dicegames.win_chance("medium", "medium", rules="piglet") == approx(0.5329097743)


@pytest.mark.slow
def test_the_best_reply_to_hold_at_20():
    assert cli("pig-odds --against hold-at-20 --json").json["roll"] == approx(0.5873676212)
    reply = best_reply(HoldAt(20), 100, CLASSIC, last=False)
    _, passing = reply.moves(0)  # to hold on nothing is to let it start
    assert 1 - passing[0, 0] == approx(0.4776180276)


def test_each_default_holds_where_a_throw_stops_gaining():
    defaults = [RULES[name].default_strategy for name in VARIANTS]
    assert defaults == [f"hold-at-{target}" for target in (19, 27, 1, 20)]


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS)
def test_a_plain_solver_agrees_at_every_position(rules):
    goal = 6 if rules in ("piglet", "equal-turns") else 13
    assert_solved(plain_solution(THROWS[rules], goal, rules == "equal-turns"), goal, rules=rules)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "two-dice"])
def test_a_plain_solver_agrees_on_the_best_reply(rules):
    solution = plain_solution(THROWS[rules], 9, opponent_holds_at=4)
    assert_solved(solution, 9, rules=rules, against="hold-at-4")


@pytest.mark.parametrize(
    ("rules", "scores", "turns"),
    list(zip(VARIANTS, [[86, 101], [102, 66], [8, 10], [101, 62]], [16, 7, 32, 12], strict=True)),
)
def test_a_seed_names_one_game(rules, scores, turns):
    end = cli(f"pig-cvc --seed 42 --first 1 --rules {rules} --json").events[-1]
    assert (end["scores"], end["turns"]) == (scores, turns)


def assert_trials_are_games(command):
    trials = cli(f"{command} --seed s --trials 500 --jobs 1 --each --json").events
    for trial in trials[::20]:
        end = cli(f"{command} --seed {trial['seed']} --json").events[-1]
        scores = [score for field, score in trial.items() if field.startswith("score")]
        assert (scores, trial["turns"]) == (end["scores"], end["turns"])


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.parametrize(
    "command",
    [
        "pig-solo --goal 30 --strategy optimal",
        "pig-cvc --goal 30 --strategy optimal --opponent keep-pace",
        "pig-cvc --goal 20 --opponent hold-at-3 --opponent keep-pace --opponent medium",
    ],
)
def test_trials_are_the_engines_games(rules, command):
    assert_trials_are_games(f"{command} --rules {rules}")


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.parametrize("seed", range(4))
def test_a_review_adds_up(rules, seed):
    cli(f"pig-cvc --rules {rules} --goal 40 --seed {seed} --opponent hold-at-5 --save game")
    review = cli("review game --json").json
    parts = review["start"] + review["luck"] - review["own_errors"] + review["opponent_errors"]
    assert parts == approx(review["result"], abs=1e-9) and review["result"] in (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS)
def test_nobody_beats_optimal_in_a_tournament(rules):
    write("bold.py", BOLD)
    pairings = cli(f"pig-tournament bold.py:bold --rules {rules} --goal 30 --json").json["pairings"]
    against = [row["starter_wins"] for row in pairings if row["follower"] == "optimal"]
    assert max(against) == approx(dicegames.pig_odds(rules=rules, goal=30).roll)
    assert min(against) < max(against)


def test_a_new_throw_needs_nothing_else(monkeypatch):
    def throw(faces):
        return Throw(0 if faces[0] == faces[1] else sum(faces))

    monkeypatch.setitem(RULES, "doubles", Rules("doubles", "Doubles pig out.", 2, throw))
    assert "Doubles pig out." in cli("pig-cvc --rules doubles --seed 1").out
    assert_trials_are_games("pig-cvc --rules doubles --goal 40 --opponent optimal")
    throws = [0 if a == b else a + b for a, b in PAIRS]
    assert_solved(plain_solution(throws, 12), 12, rules="doubles")


def test_two_ones_wipe_a_score():
    lines = cli("pig-solo --rules two-dice --strategy hold-at-1 --goal 9 --dice 351166").lines
    at = lines.index("– rolled a 1 and a 1")
    assert "– rolled a 3 and a 5" in lines and lines[at + 1 : at + 3] == [
        "Pigged out!",
        "Score wiped!",
    ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("pig-cvc --rules two-dise", "two-dice"),
        ("pig-odds --rules two-dice --goal 151", "150"),
        ("pig-odds --against hold-at-20 --goal 151", "150"),
    ],
)
def test_bad_rules_are_named(command, cause):
    assert cause in cli(command, status=2).err


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "pig-odds --rules piglet --goal 100 --against hold-at-100",
        "pig-solo --rules piglet --goal 100 --strategy hold-at-100 --trials 9",
    ],
)
def test_a_strategy_that_almost_never_scores_is_refused(command):
    assert "almost never score" in cli(command, status=1).err
