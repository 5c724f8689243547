"""Playing from Python."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from dicegames.analysis.pig.strategies import StrategyLike, pig_strategy
from dicegames.analysis.poker.strategies import POKER_STRATEGIES, check_poker_strategy_name
from dicegames.engine import pig, poker
from dicegames.engine.dice import Row, normal_seed, random_seed, supplied
from dicegames.engine.errors import check_whole
from dicegames.engine.game import play
from dicegames.engine.strategies import DEFAULT_STRATEGY, OPTIMAL
from dicegames.usercode.answers import checked_reroll
from dicegames.usercode.names import function_name


def play_pig(
    *strategies: StrategyLike,
    seed: int | str | None = None,
    dice: Iterable[int] | None = None,
    goal: int = pig.DEFAULT_GOAL,
    names: Sequence[str] = (),
    first: int | None = None,
) -> Iterator[pig.PigEvent]:
    """Yield the events of a game with a seat per strategy: by default, two of `hold-at-20`."""
    goal = check_whole("goal", goal, 1, pig.MAX_GOAL)
    seated = strategies or (DEFAULT_STRATEGY, DEFAULT_STRATEGY)
    players = [pig_strategy(strategy, len(seated), goal) for strategy in seated]
    seed, row = dice_from(seed, dice)
    kind = "pig-solo" if len(players) == 1 else "pig-cvc"
    state = pig.new_pig(kind, seed, [p.name for p in players], goal=goal, names=names, first=first)
    return (event for event, _ in play(state, players, row))


def play_poker(
    strategy: str | poker.PokerStrategy = OPTIMAL,
    *,
    seed: int | str | None = None,
    dice: Iterable[int] | None = None,
    bankroll: int = poker.DEFAULT_BANKROLL,
    rounds: int = poker.DEFAULT_ROUNDS,
) -> Iterator[poker.PokerEvent]:
    """Yield the events of a game. `strategy(dice, rerolls_left)` gives the indexes to reroll."""
    if isinstance(strategy, str):
        name = check_poker_strategy_name(strategy)
        strategy = POKER_STRATEGIES[name]
    else:
        name = function_name(strategy)
        strategy = partial(checked_reroll, strategy, name)
    seed, row = dice_from(seed, dice)
    state = poker.new_poker(seed, name, bankroll, rounds)
    return (event for event, _ in play(state, poker.PokerPlayer(strategy), row))


def dice_from(
    seed: int | str | None, dice: Iterable[int] | None
) -> tuple[str | None, Iterator[int]]:
    if dice is None:
        seed = random_seed() if seed is None else normal_seed(seed)
        return seed, Row(seed)
    if seed is not None:
        raise ValueError("give seed or dice, not both")
    return None, supplied(dice)
