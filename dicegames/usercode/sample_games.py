"""The seeded games that test a user's strategy. They are played in the process where it lives."""

import math
from collections.abc import Iterator
from itertools import islice

from dicegames.engine import pig, poker
from dicegames.engine.dice import DiceStream
from dicegames.engine.game import play
from dicegames.engine.poker import STAKE, PokerPlayer, PokerStrategy
from dicegames.engine.position import Player, Position
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import HoldAt
from dicegames.usercode.answers import PigFunction, checked_choice, checked_reroll
from dicegames.usercode.position import position_for_user

PigQuestion = tuple[int, int, int, bool]  # the score, opponent, turn score and `Position.last`
PokerQuestion = tuple[tuple[int, ...], int]  # the dice, and the rerolls left
Indexes = tuple[int, ...]  # of the dice to reroll, in rising order

MOST_ANSWERS = 10_000  # in a game of Pig, which might otherwise never end
RIVAL_BOLDNESS = (1, 0.25, 2)  # how much a rival holds at, as a share of the rules' default
POKER_ROUNDS = 10


def pig_game(
    function: PigFunction,
    name: str,
    rules: Rules,
    goal: int,
    alone: bool,
    number: int,
) -> list[tuple[PigQuestion, bool]]:
    """Play the game of this number. Return each question, and whether the strategy rolled."""
    answered: list[tuple[PigQuestion, bool]] = []

    def player(position: Position) -> str:
        choice = checked_choice(function, name, position_for_user(position))
        question = position.score, position.opponent, position.turn_score, position.last
        answered.append((question, choice == "roll"))
        return choice

    seed = str(number)
    seats = (pig.Seat("Own", name),) if alone else (pig.Seat("Own", name), pig.Seat("Rival", ""))
    first = number % len(seats)
    state = pig.new_pig(pig.Start(seats, (0,) * len(seats), first, goal, rules, seed=seed))
    # A strategy is fresh only once, and a pig-out would hide where its first turns hold.
    dice = without_pig_outs(DiceStream(seed), rules) if number == 0 else DiceStream(seed)
    players: list[Player] = [player, rival_in(number, rules)]
    for _ in play(state, players, dice):
        if len(answered) == MOST_ANSWERS:
            break
    return answered


def rival_in(number: int, rules: Rules) -> HoldAt:
    """Return the rival for a game. Rivals vary, so that games are close, easy, short and long."""
    boldness = RIVAL_BOLDNESS[number % len(RIVAL_BOLDNESS)]
    return HoldAt(math.ceil(boldness * rules.break_even))


def without_pig_outs(dice: Iterator[int], rules: Rules) -> Iterator[int]:
    """Yield the dice of only those throws that score."""
    while True:
        faces = tuple(islice(dice, rules.dice))
        if rules.throw(faces).points:
            yield from faces


def poker_game(
    function: PokerStrategy, name: str, number: int
) -> list[tuple[PokerQuestion, Indexes]]:
    """Play the game of this number. Return each question, and what the strategy rerolled."""
    answered: list[tuple[PokerQuestion, Indexes]] = []

    def reroll(dice: tuple[int, ...], rerolls: int) -> Indexes:
        indexes = checked_reroll(function, name, dice, rerolls)
        answered.append(((dice, rerolls), indexes))
        return indexes

    seed = str(number)
    state = poker.new_poker(poker.Start(bankroll=STAKE * POKER_ROUNDS, max_rounds=POKER_ROUNDS))
    for _ in play(state, PokerPlayer(reroll), DiceStream(seed)):
        pass
    return answered
