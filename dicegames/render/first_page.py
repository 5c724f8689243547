"""What `dicegames` alone prints. It fits a window of 24 rows, even at 40 columns."""

from collections.abc import Iterable, Mapping

from dicegames.render.screen.streams import Stream

# Each of the assignments' commands, with what it does and which problem that answers.
MAIN_COMMANDS = {
    "roll": ("Roll a die", "Pig problem 1"),
    "expect": ("Estimate the mean roll", "Pig problem 2"),
    "expect-rolls": ("Count rolls until a 1", "Pig problem 3"),
    "pig-turn": ("Watch one turn of Pig", "Pig problems 4 and 5"),
    "pig-solo": ("Watch a game for one", "Pig problem 6"),
    "pig-cvc": ("Watch two computers", "Pig problem 7"),
    "pig-play": ("Play Pig yourself", "Pig problem 8"),
    "poker": ("Play Dice Poker", "the Dice Poker assignment"),
}
WIDTH_FOR_PROBLEMS = 70  # a narrower window has no room to name the problems


def show_first_page(stream: Stream, commands_by_heading: Mapping[str, Iterable[str]]) -> None:
    """Describe the main commands, and name all the others under their headings."""
    stream.say("Play, simulate and solve Pig and Dice Poker.", "bold")
    stream.line("")
    for command, (phrase, problem) in MAIN_COMMANDS.items():
        note = f"({problem})" if stream.width >= WIDTH_FOR_PROBLEMS else ""
        stream.line(f"  {command:<14}{phrase:<24}{note}".rstrip())
    stream.line("")
    for heading, commands in commands_by_heading.items():
        others = [command for command in commands if command not in MAIN_COMMANDS]
        if others:
            stream.say(f"{heading}: {', '.join(others)}")
    stream.line("")
    stream.say("To play: dicegames pig-play")
    stream.say("To learn more: dicegames help COMMAND")
