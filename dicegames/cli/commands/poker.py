"""`poker`, which is the Dice Poker assignment. The game is `Poker` in `engine/poker.py`."""

from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    poker_strategy,
    poker_strategy_name,
)
from dicegames.analysis.strategy_names import HUMAN
from dicegames.cli.games.game import PlayOptions
from dicegames.cli.games.poker import POKER
from dicegames.cli.games.session import COACH, NewGame
from dicegames.cli.lab import Trials
from dicegames.cli.parsing.options import option, refuse, refuse_together
from dicegames.cli.parsing.parsers import whole
from dicegames.cli.parsing.rule_options import PokerRuleOptions
from dicegames.engine.poker import DEFAULT_BANKROLL, MAX_BANKROLL, MAX_ROUNDS, STAKE
from dicegames.library.setup import DEFAULT_ROUNDS, start_poker


def poker(
    *,
    bankroll: int = option(
        "--bankroll N", "Dollars at first.", whole(STAKE, MAX_BANKROLL), DEFAULT_BANKROLL
    ),
    rounds: int | None = option(
        "--rounds N",
        f"Stop after N rounds. Default: no limit for you, {DEFAULT_ROUNDS} for the computer.",
        whole(1, MAX_ROUNDS),
    ),
    strategy: str | None = option(
        "--strategy STRATEGY",
        "Let the computer play: optimal, stand or FILE.py:FUNCTION.",
        check_poker_strategy_name,
        offer=POKER_STRATEGIES,
    ),
    coach: bool = COACH,
    rule_options: PokerRuleOptions,
    new_game: NewGame,
    trials: Trials,
) -> None:
    """Play Dice Poker: five dice, two rerolls, $10 a round.

    Choose dice to reroll by position, as in 1 3 5 or all, or name the faces to keep, as in
    keep 4 4 or keep 6s. Enter stands, ? gives a hint and q leaves. At a terminal the game saves
    itself, and a hand that you leave waits for resume. In a pipe, q stands and takes the payout.

    Examples:
        dicegames poker
        dicegames poker --coach
        dicegames poker --strategy optimal --trials 1e5 --details
    """
    if coach:
        refuse_together("--coach", "it comments on a person's play", {"--strategy": strategy})
    pays = rule_options.pays
    name = poker_strategy_name(strategy or HUMAN)
    state = start_poker(new_game.source.seed, name, bankroll, rounds, pays)
    if trials.count:
        if not strategy:
            cause = f"a person can't play {trials.count} trials; add --strategy optimal or stand"
            refuse("--trials", cause)
        trials.check(new_game.save)  # This refuses --save and --dice, which are for one game.
        from dicegames.analysis.poker.experiment import FinalMoney

        trials.run(FinalMoney(state, poker_strategy(strategy, pays)))
        return
    options = PlayOptions(new_game.output, coach, strategy_files=[strategy] if strategy else [])
    # `POKER.play_on` seats the player and calls `play` in engine/game.py.
    session = new_game.run(POKER, state, lambda start, dice: POKER.play_on(start, dice, options))
    if (
        session.has_finished_at_terminal
        and session.state.is_broke
        and not new_game.offers_rematches
    ):
        from dicegames.cli.games.saver import (
            program,  # here, so that a game in a pipe starts sooner
        )

        offer = f"To start again with a new ${DEFAULT_BANKROLL}:"
        new_game.output.screen.suggest(offer, [program(), "poker"])
