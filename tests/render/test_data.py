"""JSON and CSV, which tell the same as the text."""

from itertools import islice

import pytest
from helpers import cli
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import plain_row


def test_many_rolls_in_every_format():
    faces = list(islice(plain_row("42"), 200_000))
    command = "roll 200000 --seed 42"
    assert cli(command).lines == [f"– rolled a {face}" for face in faces]
    assert cli(f"{command} -q").lines == list(map(str, faces))
    assert cli(f"{command} --json").json == {"seed": "42", "rolls": faces}
    rows = [f"{number},{face}" for number, face in enumerate(faces, 1)]
    assert cli(f"{command} --format csv").out == "\n".join(["number,face", *rows, ""])


def test_the_events_of_pig():
    lines = cli("pig-cvc --seed 42 --json").lines
    assert [*lines[:3], lines[6], lines[-1]] == [
        '{"event": "start", "format": 1, "game": "pig-cvc", "seed": "42", "goal": 100, "players": '
        '[{"name": "Player One", "strategy": "hold-at-20"}, {"name": "Player Two", "strategy": '
        '"hold-at-20"}], "scores": [0, 0], "first": null}',
        '{"event": "toss", "face": 2, "player": 1}',
        '{"event": "roll", "player": 1, "face": 6, "turn_score": 6}',
        '{"event": "turn", "player": 1, "turn_score": 22, "pigged_out": false, "scores": [0, 22]}',
        '{"event": "end", "winner": 1, "scores": [62, 104], "turns": 11}',
    ]
    assert cli("pig-turn --dice 1 --json").events[-1]["winner"] is None


def test_the_events_and_rows_of_poker():
    assert cli("poker --seed 42 --json", "1\n\nn\n").lines == [
        '{"event": "start", "format": 1, "game": "poker", "seed": "42", "bankroll": 100, '
        '"strategy": "human", "max_rounds": null}',
        '{"event": "deal", "round": 1, "dice": [2, 6, 5, 6, 5], "bankroll": 90}',
        '{"event": "reroll", "indexes": [0], "dice": [5, 6, 5, 6, 5]}',
        '{"event": "payout", "hand": "Full House", "payout": 12, "bankroll": 102}',
        '{"event": "end", "rounds": 1, "bankroll": 102}',
    ]
    assert cli("poker --seed 42 --format csv", "1\n\nn\n").out == (
        "seed,round,dice,hand,payout,bankroll\n42,1,5 6 5 6 5,Full House,12,102\n"
    )


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A", " =1"])
def test_csv_disarms_a_formula_but_leaves_a_seed_alone(name):
    game = ["pig-cvc", "--first", "1", "--seed", "-5", "--format", "csv", "--name", name]
    row, each = cli(game).rows[0], cli([*game, "--trials", "1", "--each"]).rows[0]
    assert (row["name"], row["seed"]) == (f"'{name}", "-5")
    assert (each["started_by"], each["seed"]) == (f"'{name}", "-5@1")


@pytest.mark.parametrize(
    "command",
    [
        "roll 3 --seed 1 --format csv",
        "expect 99 --seed 1 --format csv",
        "pig-cvc --seed 1 --format csv",
        "pig-cvc --seed 1 --trials 9 --each",
        "pig-odds --table --goal 3 --format csv",
        "pig-tournament --goal 9 --format csv",
        "poker-odds --format csv",
    ],
)
def test_no_header_leaves_out_just_the_header(command):
    assert cli(f"{command} --no-header").lines == cli(command).lines[1:]


seeds = st.integers(-(10**9), 10**9)


@given(seeds)
@settings(max_examples=25)
def test_the_formats_tell_the_same_game_of_pig(seed):
    command = f"pig-cvc --seed {seed} --goal 40 --opponent keep-pace"
    text, events = cli(command).lines, cli(f"{command} --json").events
    rows = cli(f"{command} --format csv").rows
    faces = [str(event["face"]) for event in events if event["event"] == "roll"]
    assert faces == [line[-1] for line in text if "rolled" in line]
    assert faces == " ".join(row["rolls"] for row in rows).split()
    turns = [event for event in events if event["event"] == "turn"]
    assert [int(row["score"]) for row in rows] == [t["scores"][t["player"]] for t in turns]
    winner = events[0]["players"][events[-1]["winner"]]["name"]
    assert (text[-1], rows[-1]["name"]) == (f"{winner} wins!", winner)
    assert cli(f"{command} -q").lines == [winner]


@given(seeds)
@settings(max_examples=25)
def test_the_formats_tell_the_same_game_of_poker(seed):
    command = f"poker --seed {seed} --strategy optimal --rounds 3"
    money = [str(e["bankroll"]) for e in cli(f"{command} --json").events if e["event"] == "payout"]
    assert money == [row["bankroll"] for row in cli(f"{command} --format csv").rows]
    assert money == [line.split("$")[1] for line in cli(command).lines if "Money" in line]
    assert money[-1:] == cli(f"{command} -q").lines
