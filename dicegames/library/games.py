"""Playing from Python."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from dicegames.analysis.pig.strategies import StrategyLike, pig_strategy
from dicegames.analysis.poker.strategies import poker_strategy, poker_strategy_name
from dicegames.analysis.strategy_names import DEFAULT_STRATEGY, OPTIMAL
from dicegames.engine import pig, poker
from dicegames.engine.dice import DiceStream, normalize_seed, random_seed, supplied_dice
from dicegames.engine.errors import check_whole
from dicegames.engine.game import play
from dicegames.engine.pays import pays_from_table
from dicegames.engine.rules import CLASSIC, rules_named
from dicegames.library import pig_events, poker_events
from dicegames.library.setup import DEFAULT_ROUNDS, start_pig, start_poker


def play_pig(
    *strategies: StrategyLike,
    seed: int | str | None = None,
    dice: Iterable[int] | None = None,
    goal: int | None = None,
    names: Sequence[str] = (),
    first: int | None = None,
    rules: str = CLASSIC.name,
) -> Iterator[pig_events.PigEvent]:
    """Yield the events of a game with a seat per strategy: by default, two of `medium`."""
    house = rules_named(rules)
    goal = check_whole("goal", house.goal if goal is None else goal, 1, pig.MAX_GOAL)
    seated = strategies or (DEFAULT_STRATEGY, DEFAULT_STRATEGY)
    players = [pig_strategy(strategy, len(seated), goal, house) for strategy in seated]
    seed, faces = dice_from(seed, dice)
    command = "pig-solo" if len(players) == 1 else "pig-cvc"
    labels = [player.name for player in players]
    state = start_pig(command, seed, labels, rules=house, goal=goal, names=names, first=first)
    return (pig_events.public_event(event) for event, _ in play(state, players, faces))


def play_poker(
    strategy: str | poker.PokerStrategy = OPTIMAL,
    *,
    seed: int | str | None = None,
    dice: Iterable[int] | None = None,
    bankroll: int = poker.DEFAULT_BANKROLL,
    rounds: int = DEFAULT_ROUNDS,
    pays: Mapping[str, int] | None = None,
) -> Iterator[poker_events.PokerEvent]:
    """Yield the events of a game. `strategy(dice, rerolls_left)` gives the indexes to reroll."""
    house = pays_from_table(pays)
    player = poker.PokerPlayer(poker_strategy(strategy, house))
    seed, faces = dice_from(seed, dice)
    state = start_poker(seed, poker_strategy_name(strategy), bankroll, rounds, house)
    return (poker_events.public_event(event) for event, _ in play(state, player, faces))


def dice_from(
    seed: int | str | None, dice: Iterable[int] | None
) -> tuple[str | None, Iterator[int]]:
    """Return a game's seed and its dice. Supplied dice have no seed."""
    if dice is None:
        seed = random_seed() if seed is None else normalize_seed(seed)
        return seed, DiceStream(seed)
    if seed is not None:
        raise ValueError("give seed or dice, not both")
    return None, supplied_dice(dice)
