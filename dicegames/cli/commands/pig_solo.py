"""`pig-solo`, which is problem 6 of the Pig assignment.

The game is `Pig` in `engine/pig.py`, with one seat.
"""

from dicegames.cli.games.pig_setup import SEAT_ONE, Setup
from dicegames.cli.games.session import WATCHING_PACE
from dicegames.cli.lab import Trials


def pig_solo(
    *, strategy: str = SEAT_ONE, pace: float = WATCHING_PACE, setup: Setup, trials: Trials
) -> None:
    """Watch the computer play alone (Pig problem 6).

    Examples:
        dicegames pig-solo --seed 42
        dicegames pig-solo --strategy optimal --trials 1e5
    """
    computers = setup.load_computers([strategy])
    state = setup.new_state("pig-solo", [strategy])
    # For one game, `watch` calls `Setup.run`, which hands the player to `play` in engine/game.py.
    setup.watch(state, [computers[strategy]], trials, pace)
