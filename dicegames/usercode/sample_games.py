"""The seeded games that test a user's strategy, played in the process that holds it."""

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

PigQuestion = tuple[int, int, int, bool]  # the score, opponent, turn score and `Position.last`
PokerQuestion = tuple[tuple[int, ...], int]  # the dice, and the rerolls left
Indexes = tuple[int, ...]  # of the dice to reroll, in rising order

MOST_ANSWERS = 10_000  # in a game of Pig, which might otherwise never end
RIVAL_BOLDNESS = (1, 0.25, 2)  # where a rival holds, as a multiple of the usual score, such as 20
POKER_ROUNDS = 10


def pig_game(
    function: PigFunction,
    name: str,
    rules: Rules,
    goal: int,
    alone: bool,
    number: int,
) -> list[tuple[PigQuestion, bool]]:
    """Play the game of Pig whose seed is `number`, with the strategy in the first seat.

    Return each question that it was asked, and whether it rolled.
    """
    answered: list[tuple[PigQuestion, bool]] = []

    def player(position: Position) -> str:
        choice = checked_choice(function, name, position)
        question = position.score, position.opponent, position.turn_score, position.last
        answered.append((question, choice == "roll"))
        return choice

    seed = str(number)
    seats = [pig.Seat("Own", name)]
    if not alone:
        seats.append(pig.Seat("Rival", ""))
    scores = (0,) * len(seats)
    first = number % len(seats)  # the seats take it in turns to start
    state = pig.new_pig(pig.Start(tuple(seats), scores, first, goal, rules, seed=seed))
    dice: Iterator[int] = DiceStream(seed)
    if number == 0:
        # Only the first game shows how a strategy plays before it has anything to remember. So
        # no throw may end a turn early, or we wouldn't see where the strategy holds.
        dice = without_pig_outs(dice, rules)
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
        if rules.throw(faces).points > 0:
            yield from faces


def poker_game(
    function: PokerStrategy, name: str, number: int
) -> list[tuple[PokerQuestion, Indexes]]:
    """Play the poker game whose seed is `number`. Return each question, and what was rerolled."""
    answered: list[tuple[PokerQuestion, Indexes]] = []

    def reroll(dice: tuple[int, ...], rerolls: int) -> Indexes:
        indexes = checked_reroll(function, name, dice, rerolls)
        answered.append(((dice, rerolls), indexes))
        return indexes

    seed = str(number)
    state = poker.new_poker(poker.Start(bankroll=STAKE * POKER_ROUNDS, max_rounds=POKER_ROUNDS))
    for _ in play(state, PokerPlayer(reroll), DiceStream(seed)):
        pass  # `reroll` records all that is wanted
    return answered
