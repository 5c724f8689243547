"""`pig-turn`, which is problems 4 and 5 of the Pig assignment.

The turn is played by `Pig.next_event` in `engine/pig.py`, and `HoldAt` in `engine/strategies.py`
decides when to hold.
"""

from dicegames.cli.games.pig import ask_score
from dicegames.cli.games.pig_setup import SEAT_ONE, Setup
from dicegames.cli.games.session import WATCHING_PACE
from dicegames.cli.lab import Trials
from dicegames.cli.parsing.options import blamed_on, option, refuse_together
from dicegames.cli.parsing.parsers import whole


def pig_turn(
    *,
    score: str | None = option(
        "--score N", "The total score so far, from 0 to one below the goal."
    ),
    ask: bool = option("--ask", "Ask for the total score so far."),
    strategy: str = SEAT_ONE,
    pace: float = WATCHING_PACE,
    setup: Setup,
    trials: Trials,
) -> None:
    """Watch one computer turn (Pig problems 4 and 5).

    Examples:
        dicegames pig-turn --dice "5 6 6 4"
        dicegames pig-turn --score 90
        dicegames pig-turn --trials 1e5 --details
    """
    total = None
    if score is not None:
        with blamed_on("--score"):
            total = whole(0, setup.goal - 1)(score)
    if ask:
        others = {"--score": total, "--trials": trials.count or None}
        refuse_together("--ask", "use --score N alone", others)
    computers = setup.load_computers([strategy])  # A faulty strategy is refused before we ask.
    if ask:
        total = ask_score(setup.new_game.output, setup.goal)
    state = setup.new_state("pig-turn", [strategy], score=total)
    # For one turn, `watch` calls `Setup.run`, which hands the player to `play` in engine/game.py.
    setup.watch(state, [computers[strategy]], trials, pace)
