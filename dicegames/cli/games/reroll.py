"""Asking a person which dice to reroll, and understanding the answer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from dicegames.cli.asking.keyboard import Keys
from dicegames.cli.asking.prompts import QUICK_ANSWERS, QUIT, Hint, Prompter, Question
from dicegames.cli.parsing import parsers
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.render.poker.views import rules
from dicegames.render.words import spaced

POSITIONS = ("1", "2", "3", "4", "5")  # A person types these for the dice at indexes 0 to 4.
WORDS = ("keep", "all", "stand")


def ask_reroll(
    prompter: Prompter, dice: Sequence[int], rerolls: int, pays: Pays, hint: Hint | None
) -> tuple[int, ...] | None:
    """Ask which dice to reroll, and return their indexes, or None to quit.

    With no `hint`, as in the `practice` command, the question stays on screen once answered.
    """
    parse = partial(reroll_choice, dice=dice, has_hint=hint is not None)

    def mark_dice(typed: str) -> None:
        from dicegames.render.poker.machine import mark_to_throw  # Only a terminal needs Rich.

        indexes = None
        with suppress(ValueError):
            indexes = parse(typed)
        mark_to_throw(prompter.talk.live, indexes or ())

    left = "last reroll" if rerolls == 1 else f"{rerolls} rerolls left"
    question = Question(
        f"Positions to reroll (1-{HAND_SIZE}; Enter stands; {left}):",
        Keys(QUICK_ANSWERS, is_line=True),
        hint=hint,
        rules=rules(pays),
        stays=hint is None,
        words=WORDS,
        preview=mark_dice,
    )
    return prompter.ask(question, parse)


def reroll_choice(answer: str, dice: Sequence[int], has_hint: bool) -> tuple[int, ...] | None:
    """Parse an answer such as `1 3 5` or `keep 4 4` as the indexes to reroll, or None to quit."""
    if answer in QUIT:
        return None
    if answer in ("", "stand"):
        return ()
    keep = re.fullmatch(r"k(?:eep)?(.*)", answer)
    if keep:
        return indexes_not_kept(parsers.without_separators(keep[1]), dice)
    typed = POSITIONS if answer == "all" else parsers.without_separators(answer)
    are_positions = all(character in POSITIONS for character in typed)
    has_repeats = len(set(typed)) < len(typed)
    if not typed or not are_positions or has_repeats:
        raise ValueError(how_to_choose(typed, dice, has_hint))
    return tuple(sorted(POSITIONS.index(position) for position in typed))


def how_to_choose(typed: Sequence[str], dice: Sequence[int], has_hint: bool) -> str:
    """Return the advice for a wrong answer, such as `22` from someone who means a pair of 2s."""
    others = "all, stand, ? or q" if has_hint else "all, stand or q"
    are_faces = bool(typed) and set(typed) <= {str(face) for face in dice}
    how = "by position, not by face" if are_faces else "by position"
    return (
        f"Choose dice {how}: 1 to 5, each once, as in 1 3 5. "
        f"Or type keep {example_keep(dice)}, {others}."
    )


def indexes_not_kept(kept: str, dice: Sequence[int]) -> tuple[int, ...]:
    """Return the indexes of the dice that are left once these faces are kept.

    "44" keeps two 4s, and "4s" keeps every 4.
    """
    reminder = f"Keep faces that you have, as in keep {example_keep(dice)}."
    if not kept:
        raise ValueError(reminder)
    left = list(range(len(dice)))
    for face, plural in re.findall("(.)(s?)", kept):
        showing_it = [index for index in left if str(dice[index]) == face]
        if not showing_it:
            raise ValueError(reminder)
        taken = showing_it if plural else [showing_it[0]]
        left = [index for index in left if index not in taken]
    return tuple(left)


def example_keep(dice: Sequence[int]) -> str:
    """Return faces that a player might well keep: those that match, or else those from 2 to 5."""
    matching = [face for face in dice if dice.count(face) > 1]
    middle = [face for face in dice if face not in (1, 6)]
    return spaced(sorted(matching or middle))
