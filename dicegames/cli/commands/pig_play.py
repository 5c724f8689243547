"""`pig-play`, which is problem 8 of the Pig assignment.

The game is `Pig` in `engine/pig.py`, and `PigPerson` in `cli/games/pig.py` asks for each move.
"""

from dicegames.analysis.pig.strategies import (
    check_strategy_name,
    suggestion,
)
from dicegames.analysis.strategy_names import DEFAULT_STRATEGY, HUMAN
from dicegames.cli.games.pig import seated
from dicegames.cli.games.pig_setup import FIRST, OFFERED, STRATEGIES, Setup
from dicegames.cli.games.session import COACH, PACE
from dicegames.cli.parsing.options import (
    option,
    refuse,
)
from dicegames.engine.text import quoted


def computer_or_human(name: str) -> str:
    """Parse the name of a strategy for a seat that a person may take too."""
    try:
        return check_strategy_name(name, also=[HUMAN])
    except ValueError as error:
        if name.isalpha() and not suggestion(name, also=[HUMAN]):  # It may be a friend's name.
            advice = f"To play a friend: --opponent human --name You --name {name}"
            raise ValueError(f"{error}. {advice}") from None
        raise


def pig_play(
    *,
    opponent: list[str] | None = option(
        "--opponent STRATEGY",
        f"Seat 2: human, {STRATEGIES} Default: {DEFAULT_STRATEGY}. Repeat it for up to six seats.",
        computer_or_human,
        offer=(*OFFERED, HUMAN),
    ),
    coach: bool = COACH,
    first: str | None = FIRST,
    pace: float = PACE,
    trials: str | None = option("--trials N", "", hidden=True),
    setup: Setup,
) -> None:
    """Play Pig against the computer, or friends (Pig problem 8).

    Roll to build up a turn's points, and hold to bank them: a 1 loses them all. Answer r or h.
    Enter rolls, or holds when that wins. ? gives a hint and q quits. At a terminal the game saves
    itself.

    Examples:
        dicegames pig-play
        dicegames pig-play --opponent hard --coach
        dicegames pig-play --opponent human --name Ann --name Bob
    """
    if trials is not None:  # This hidden option exists only to give a helpful error.
        refuse("--trials", f"a person can't play {quoted(trials)} trials; pig-cvc can")
    opponents = opponent or [DEFAULT_STRATEGY]
    strategies = [HUMAN, *opponents]
    computers = setup.load_computers(strategies)
    state = setup.new_state("pig-play", strategies, first)
    # `seated` makes a player for each seat, and `run` hands them to `play` in engine/game.py.
    setup.run(state, seated(state, strategies, computers, setup.new_game.output, coach), pace)
