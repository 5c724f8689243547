"""What to say about a word too many on a command line, such as the 1000 of `pig-cvc 1000`."""

from collections.abc import Sequence

from dicegames.cli.parsing.parsers import MAX_GAMES, whole_number
from dicegames.cli.parsing.usage_hints import Options
from dicegames.engine.pig import MAX_GOAL
from dicegames.engine.poker import MAX_BANKROLL, MAX_ROUNDS, STAKE
from dicegames.engine.rules import CLASSIC
from dicegames.engine.text import quoted

# What a bare number after each command may have meant, likeliest first, with the least and the
# greatest number to suggest it for.
NUMBER_OPTIONS = {
    "pig-turn": {"--score": (0, CLASSIC.goal - 1), "--trials": (1, MAX_GAMES)},
    "pig-solo": {"--trials": (1, MAX_GAMES)},
    "pig-cvc": {"--trials": (1, MAX_GAMES)},
    "pig-play": {"--goal": (1, MAX_GOAL)},
    "poker": {"--bankroll": (STAKE, MAX_BANKROLL), "--rounds": (1, MAX_ROUNDS)},
}
# An option is not suggested if one in its list was given, since the two might be refused together.
LIMITED_BY = {
    "--score": ("--ask", "--goal", "--rules"),
    "--trials": ("--ask", "--dice", "--pace", "--save"),
    "--goal": ("--opponent",),
    "--strategy": ("--coach", "--goal"),
    "--opponent": ("--goal",),
}


def extra_argument_message(command: str, word: str, args: Sequence[str], options: Options) -> str:
    """Say that a word is one too many, and which option it may have been meant for."""
    message = f"{quoted(word)} is not expected here"
    given = {arg.partition("=")[0] for arg in args}
    for name in options_that_take(word, command, options):
        if given.isdisjoint([name, *LIMITED_BY.get(name, ())]):
            return f"{message}. Did you mean {name} {word}?"
    return f"{message}."


def options_that_take(word: str, command: str, options: Options) -> list[str]:
    """Return the options that a stray number likely means, or whose Tab completion has the word."""
    number = whole_number(word)
    if number is not None:
        ranges = NUMBER_OPTIONS.get(command, {})
        return [name for name, (low, high) in ranges.items() if low <= number <= high]
    names = []
    for name, option in options.items():
        completions = option.shell_complete(None, word)  # type: ignore[arg-type]
        if word in [completion.value for completion in completions]:
            names.append(name)
    return names
