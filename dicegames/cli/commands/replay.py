"""`replay`: retelling a saved game."""

from dicegames.cli.games.opening import FILE, chosen_text, load_and_warn
from dicegames.cli.games.session import WATCHING_PACE, Session
from dicegames.cli.output import Output


def replay(*, file: str | None = FILE, pace: float = WATCHING_PACE, output: Output) -> None:
    """Retell a saved game, in any format.

    Examples:
        dicegames replay --pace 0.5
        dicegames pig-cvc --json | dicegames replay - --format csv
    """
    game, save = load_and_warn(chosen_text(file), output)
    Session(game, save.state, output, pace, live=False).run(save.steps)
