"""The public events have the fields of their JSON."""

import json

import pytest
from helpers import cli

from dicegames import PigEvent, PokerEvent, play_pig, play_poker


def assert_has_the_fields(events, command):
    lines = cli(f"{command} --seed 42 --json").out.splitlines()
    for event, line in zip(events, lines, strict=True):
        record = json.loads(line)
        record.pop("format", None)
        if "players" in record:
            assert record.pop("players") == [seat._asdict() for seat in event.players]
        assert record == json.loads(json.dumps({name: getattr(event, name) for name in record}))


@pytest.mark.parametrize("rules", ["classic", "two-dice"])
def test_pig(rules):
    events = list(play_pig(seed=42, goal=30, rules=rules))
    assert_has_the_fields(events, f"pig-cvc --goal 30 --rules {rules}")
    assert all(isinstance(event, PigEvent) for event in events)


@pytest.mark.parametrize("straight", [20, 9])
def test_poker(straight):
    events = list(play_poker(seed=42, rounds=2, pays={"Straight": straight}))
    assert_has_the_fields(events, f"poker --strategy optimal --rounds 2 --pays straight={straight}")
    assert events[0].pays == ({} if straight == 20 else {"Straight": 9})
    assert all(isinstance(event, PokerEvent) for event in events)
