"""`poker`: the Dice Poker assignment, as a whole game."""

from functools import partial

from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    name_of,
    poker_strategy,
)
from dicegames.cli.game import Sitting
from dicegames.cli.games.poker import POKER
from dicegames.cli.house import PokerHouse
from dicegames.cli.lab import Trials
from dicegames.cli.options import option, refuse, refuse_together
from dicegames.cli.parsers import whole
from dicegames.cli.session import COACH, NewGame
from dicegames.engine import poker as rules
from dicegames.engine.game import HUMAN

BANKROLL = whole(rules.STAKE, rules.MAX_BANKROLL)
ROUNDS = f"Stop after N rounds. Default: no limit for you, {rules.DEFAULT_ROUNDS} for the computer."


def poker(
    *,
    bankroll: int = option("--bankroll N", "Dollars at first.", BANKROLL, rules.DEFAULT_BANKROLL),
    rounds: int | None = option("--rounds N", ROUNDS, whole(1, rules.MAX_ROUNDS)),
    strategy: str | None = option(
        "--strategy STRATEGY",
        "Let the computer play: optimal, stand or FILE.py:FUNCTION.",
        check_poker_strategy_name,
        offer=POKER_STRATEGIES,
    ),
    coach: bool = COACH,
    house: PokerHouse,
    new: NewGame,
    trials: Trials,
) -> None:
    """Play Dice Poker: five dice, two rerolls, $10 a round.

    Choose dice to reroll by position, as in 1 3 5 or all, or name the faces to keep: keep 4 4.
    Enter stands. ? gives a hint, and q stands, takes the payout and leaves. At a terminal the game
    saves itself.

    Examples:
        dicegames poker
        dicegames poker --coach
        dicegames poker --strategy optimal --trials 1e5 --details
    """
    if coach:
        refuse_together("--coach", "it comments on a person's play", {"--strategy": strategy})
    new_state = partial(
        rules.new_poker,
        strategy=name_of(strategy or HUMAN),
        bankroll=bankroll,
        rounds=rounds,
        pays=house.pays,
    )
    if not trials.count:
        for _ in new.rematches():
            state, sitting = (
                new_state(new.source.seed),
                Sitting(new.output, coach, [strategy] if strategy else []),
            )
            new.run(POKER, state, POKER.play_on(state, new.source.row(), sitting))
        return
    if not strategy:
        cause = f"a person can't play {trials.count} trials; add --strategy optimal or stand"
        refuse("--trials", cause)
    trials.check(new.save)
    from dicegames.analysis.poker.experiment import FinalMoney

    trials.run(FinalMoney(new_state(new.source.seed), poker_strategy(strategy, house.pays)))
