"""The public events: programs unpack them, so other rules and pays get types of their own."""

from dicegames import PigEvent, PokerEvent, play_pig, play_poker
from dicegames.library import pig_events, poker_events

SEATS = (("Ann", "hold-at-5"),)


def solitaire(dice, rules):
    return list(play_pig("hold-at-5", dice=dice, goal=5, names=["Ann"], rules=rules))


def one_round(pays):
    return list(play_poker("stand", seed=42, rounds=1, pays=pays))


def test_classic_pig_names_no_rules_and_rolls_one_face():
    start, roll, *_ = solitaire([6], "classic")
    assert start == ("pig-solo", None, 5, SEATS, (0,), 0, False, "start")
    assert start.players[0].name == "Ann" and not start.one_turn
    assert roll == (0, 6, 6, "roll") and roll.faces == (6,)


def test_other_rules_are_named_and_may_roll_several_faces():
    start, roll, *_ = solitaire([6, 2], "two-dice")
    assert start == ("pig-solo", None, 5, SEATS, (0,), 0, False, "two-dice", "start")
    assert isinstance(start, pig_events.HouseStart)
    assert roll == (0, (6, 2), 8, "roll") and isinstance(roll, pig_events.HandRoll)


def test_poker_lists_only_the_pays_that_differ():
    usual = one_round({"Straight": 20})[0]
    assert usual == ("poker", "42", 100, "stand", 1, "start")
    house = one_round({"Straight": 20, "Garbage": 1})[0]
    assert house == ("poker", "42", 100, "stand", 1, {"Garbage": 1}, "start")
    assert isinstance(house, poker_events.HouseStart)


def test_every_event_is_of_its_games_public_type():
    for event in solitaire([6], "classic") + solitaire([6, 2], "two-dice"):
        assert isinstance(event, PigEvent)
    for event in one_round(None) + one_round({"Garbage": 1}):
        assert isinstance(event, PokerEvent)
