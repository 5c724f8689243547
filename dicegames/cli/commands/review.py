"""`review`: judging the play in a saved game."""

from dicegames.cli.games.opening import FILE, chosen_text, load_and_warn
from dicegames.cli.games.saver import program
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import blamed_on, option


def review(
    *,
    file: str | None = FILE,
    seat: str = option("--seat N", "Whose side to take in Pig. Default: 1.", default="1"),
    output: Output,
) -> None:
    """List your mistakes, and split the result into luck and skill.

    It judges Dice Poker, and two-seat Pig with a goal that pig-odds can solve.

    Examples:
        dicegames review
        dicegames pig-cvc --seed 42 --json | dicegames review -
    """
    game, save = load_and_warn(chosen_text(file), output)
    with blamed_on("--seat"):
        seat_number = parsers.whole(1, len(save.state.strategies))(seat)
    result, has_mistakes = game.review(save.steps, seat_number - 1, output.stream)
    output.show(result)
    if output.format == "text" and has_mistakes:
        output.screen.suggest("To drill your mistakes:", [program(), "practice", game.name])
