"""`poker`: the Dice Poker assignment, as a whole game."""

from typing import Annotated

from dicegames.analysis.pig.strategies import POKER_STRATEGIES, check_poker_strategy_name
from dicegames.cli.lab.options import Trials
from dicegames.cli.options import DiceSource, Output, offering, option, refuse, refuse_together
from dicegames.cli.parsers import whole
from dicegames.cli.session import Coach, SaveTo, play_game
from dicegames.engine.game import HUMAN
from dicegames.engine.poker import (
    DEFAULT_BANKROLL,
    DEFAULT_ROUNDS,
    MAX_BANKROLL,
    MAX_ROUNDS,
    STAKE,
    PokerPlayer,
    new_poker,
)


def poker_player(strategy: str, output: Output, coach: bool) -> PokerPlayer:
    if strategy != HUMAN:
        return PokerPlayer(POKER_STRATEGIES[strategy])
    from dicegames.cli.people import PokerPerson

    return PokerPerson(output, coach).player()


def poker(
    *,
    bankroll: Annotated[
        int,
        option(
            "--bankroll N",
            f"Dollars to start with, {STAKE} or more. Default: {DEFAULT_BANKROLL}.",
            whole(STAKE, MAX_BANKROLL),
        ),
    ] = DEFAULT_BANKROLL,
    rounds: Annotated[
        int | None,
        option(
            "--rounds N",
            f"Stop after N rounds. Default: no limit for you, {DEFAULT_ROUNDS} for the computer.",
            whole(1, MAX_ROUNDS),
        ),
    ] = None,
    strategy: Annotated[
        str | None,
        option(
            "--strategy STRATEGY",
            "Let the computer play: optimal or stand.",
            check_poker_strategy_name,
            autocompletion=offering(*POKER_STRATEGIES),
        ),
    ] = None,
    coach: Coach = False,
    save: SaveTo = None,
    source: DiceSource,
    trials: Trials,
    output: Output,
) -> None:
    """Play Dice Poker: five dice, two rerolls, $10 a round.

    Choose dice to reroll by position, as in 1 3 5, or all. Enter stands. ? gives a hint, and q
    stands, takes the payout and leaves. At a terminal the game saves itself.

    Examples:
        dicegames poker
        dicegames poker --coach
        dicegames poker --strategy optimal --trials 1e5 --details
    """
    if coach:
        refuse_together("--coach", "it comments on a person's play", {"--strategy": strategy})
    game = new_poker(source.seed, strategy or HUMAN, bankroll, rounds)
    if not trials.count:
        play_game(game, poker_player(game.start.strategy, output, coach), source, output, save)
        return
    if not strategy:
        cause = f"a person can't play {trials.count} trials; add --strategy optimal or stand"
        refuse("--trials", cause)
    trials.check(source, save)
    from dicegames.analysis.poker.experiment import FinalMoney
    from dicegames.cli.lab.running import run_trials

    run_trials(FinalMoney(game), trials, source, output)
