"""Playing from Python."""

from collections.abc import Iterable, Iterator, Sequence

from dicegames.analysis.pig import strategies as roster
from dicegames.analysis.pig.strategies import StrategyLike
from dicegames.engine.dice import Row, normal_seed, random_seed, supplied
from dicegames.engine.errors import DiceGamesError as DiceGamesError
from dicegames.engine.errors import check_whole
from dicegames.engine.game import play
from dicegames.engine.hands import Dice as Dice
from dicegames.engine.pig import DEFAULT_GOAL, MAX_GOAL, new_pig
from dicegames.engine.pig import PigEvent as PigEvent
from dicegames.engine.pig import Position as Position
from dicegames.engine.poker import (
    DEFAULT_BANKROLL,
    DEFAULT_ROUNDS,
    PokerPlayer,
    PokerStrategy,
    new_poker,
)
from dicegames.engine.poker import PokerEvent as PokerEvent
from dicegames.engine.strategies import DEFAULT_STRATEGY


def play_pig(
    *strategies: StrategyLike,
    seed: int | str | None = None,
    dice: Iterable[int] | None = None,
    goal: int = DEFAULT_GOAL,
    names: Sequence[str] = (),
    first: int | None = None,
) -> Iterator[PigEvent]:
    """Yield the events of a game with a seat per strategy: by default, two of `hold-at-20`."""
    goal = check_whole("goal", goal, 1, MAX_GOAL)
    seated = strategies or (DEFAULT_STRATEGY, DEFAULT_STRATEGY)
    players = [roster.pig_strategy(strategy, len(seated), goal) for strategy in seated]
    seed, row = dice_from(seed, dice)
    kind = "pig-solo" if len(players) == 1 else "pig-cvc"
    game = new_pig(kind, seed, [p.name for p in players], goal=goal, names=names, first=first)
    return play(game, players, row)


def play_poker(
    strategy: str | PokerStrategy = roster.OPTIMAL,
    *,
    seed: int | str | None = None,
    dice: Iterable[int] | None = None,
    bankroll: int = DEFAULT_BANKROLL,
    rounds: int = DEFAULT_ROUNDS,
) -> Iterator[PokerEvent]:
    """Yield the events of a game. `strategy(dice, rerolls_left)` gives the indexes to reroll."""
    if isinstance(strategy, str):
        name = roster.check_poker_strategy_name(strategy)
        strategy = roster.POKER_STRATEGIES[name]
    else:
        name = roster.function_name(strategy)
    seed, row = dice_from(seed, dice)
    return play(new_poker(seed, name, bankroll, rounds), PokerPlayer(strategy), row)


def dice_from(
    seed: int | str | None, dice: Iterable[int] | None
) -> tuple[str | None, Iterator[int]]:
    if dice is None:
        seed = random_seed() if seed is None else normal_seed(seed)
        return seed, Row(seed)
    if seed is not None:
        raise ValueError("give seed or dice, not both")
    return None, supplied(dice)
