"""What holds in every game, whatever the seed."""

from itertools import islice
from pathlib import Path

import pytest
from helpers import cli
from hypothesis import given
from hypothesis import strategies as st
from oracles import payout, plain_row

import dicegames
from dicegames import DiceGamesError, play_pig, play_poker
from dicegames.engine.pig import Pig

seeds = st.integers(-(10**9), 10**9)
rules = st.one_of(st.just("keep-pace"), st.integers(1, 40).map("hold-at-{}".format))


@given(seeds, st.lists(rules, min_size=1, max_size=6), st.integers(1, 150))
def test_pig_adds_up(seed, strategies, goal):
    *events, end = play_pig(*strategies, seed=seed, goal=goal)
    scores, turn, used, mover = [0] * len(strategies), [], [], 0
    for event in events:
        if event.event == "toss":
            used += [*event.retossed, event.face]
            mover = event.player
        elif event.event == "roll":
            assert event.player == mover and 1 not in turn and max(scores) < goal
            assert scores[mover] + sum(turn) < goal  # a computer never rolls on a winning turn
            turn.append(event.face)
        elif event.event == "turn":
            assert turn and event.pigged_out == (1 in turn)
            scores[mover] += 0 if 1 in turn else sum(turn)
            assert list(event.scores) == scores
            used, turn, mover = used + turn, [], (mover + 1) % len(scores)
    assert [seat for seat, score in enumerate(end.scores) if score >= goal] == [end.winner]
    assert end.turns == sum(event.event == "turn" for event in events)
    assert used == list(islice(plain_row(seed), len(used)))  # whoever is playing


@given(seeds, st.sampled_from(["optimal", "stand"]), st.integers(10, 60), st.integers(1, 20))
def test_poker_conserves_money(seed, strategy, bankroll, rounds):
    *events, end = play_poker(strategy, seed=seed, bankroll=bankroll, rounds=rounds)
    row = plain_row(seed)
    for event in events[1:]:
        if event.event == "deal":
            bankroll, dice, rerolls = bankroll - 10, list(islice(row, 5)), 0
        elif event.event == "reroll":
            dice, rerolls = (
                [next(row) if i in event.indexes else d for i, d in enumerate(dice)],
                rerolls + 1,
            )
        else:
            bankroll += payout(dice)
        assert list(getattr(event, "dice", dice)) == dice and rerolls <= 2
        assert getattr(event, "bankroll", bankroll) == bankroll >= 0
    assert end.bankroll == bankroll
    assert end.rounds == rounds or bankroll < 10


@pytest.mark.parametrize(
    ("seats", "starter", "retossed"),
    [(2, 1, ()), (3, 2, ()), (4, 2, (6,)), (5, 2, (6,)), (6, 5, ())],
)
def test_the_toss_favours_no_seat(seats, starter, retossed):
    _, toss, *_ = play_pig(*["hold-at-20"] * seats, seed=-5)  # its dice open 6 3
    assert (toss.player, toss.retossed) == (starter, retossed)


def test_first_spends_no_die_on_a_toss():
    start, roll, *_ = cli("pig-cvc --seed 42 --first 2 --json").events
    assert (start["first"], roll["player"], roll["face"]) == (1, 1, 2)


def test_a_strategy_faces_the_best_other_score():
    seen = []

    def watcher(position):
        seen.append(position)
        return "hold"

    with pytest.raises(DiceGamesError, match="ran out"):
        list(play_pig("hold-at-2", "hold-at-2", watcher, dice=[3, 5, 4], goal=50))
    assert seen == [dicegames.Position(score=0, opponent=5, turn_score=4, goal=50)]


@pytest.mark.slow
def test_an_endless_game_stops_and_says_why():
    result = cli("pig-solo --goal 1000 --strategy hold-at-1000 --seed 1 -q", status=1)
    assert "100,000 turns" in result.err and "almost never score" in result.err


def test_each_event_is_applied_once(monkeypatch):
    applied, after = [], Pig.after
    monkeypatch.setattr(Pig, "after", lambda *args: applied.append(1) or after(*args))
    events = cli("pig-cvc --seed 42 --json --save game").lines
    Path("home").mkdir()
    Path("home/half.jsonl").write_text("\n".join(events[:20]))
    for command in ["replay game", "review game", "resume"]:
        cli(command)
    pig_outs = sum('"pigged_out": true' in event for event in events)  # a review looks past each
    assert len(applied) == 4 * len(events) + pig_outs
