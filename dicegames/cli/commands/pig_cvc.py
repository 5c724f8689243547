"""`pig-cvc`, which is problem 7 of the Pig assignment.

The game is `Pig` in `engine/pig.py`, where `toss` picks the seat that starts.
"""

from dicegames.analysis.strategy_names import DEFAULT_STRATEGY
from dicegames.cli.games.pig_setup import FIRST, OFFERED, SEAT_ONE, Setup, computer
from dicegames.cli.games.session import WATCHING_PACE
from dicegames.cli.lab import Trials
from dicegames.cli.parsing.options import option


def pig_cvc(
    *,
    strategy: str = SEAT_ONE,
    opponent: list[str] | None = option(
        "--opponent STRATEGY",
        "Seat 2, as for --strategy. Repeat it for up to six seats.",
        computer,
        offer=OFFERED,
    ),
    first: str | None = FIRST,
    pace: float = WATCHING_PACE,
    setup: Setup,
    trials: Trials,
) -> None:
    """Watch computer play computer (Pig problem 7).

    Examples:
        dicegames pig-cvc --seed 42 --pace 0.5
        dicegames pig-cvc --opponent keep-pace --trials 1e5 --details
    """
    opponents = opponent or [DEFAULT_STRATEGY]
    strategies = [strategy, *opponents]
    computers = setup.load_computers(strategies)
    state = setup.new_state("pig-cvc", strategies, first)
    # For one game, `watch` calls `Setup.run`, which hands the players to `play` in engine/game.py.
    setup.watch(state, [computers[name] for name in strategies], trials, pace)
