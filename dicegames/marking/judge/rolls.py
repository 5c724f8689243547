"""Checks of rolls that were read from lines of output, such as "- rolled a 3".

The checks are for problem 1, and for the die of any game whose rolls we couldn't choose ourselves.
"""

from collections.abc import Sequence
from itertools import pairwise

from dicegames.engine.dice import FACES
from dicegames.marking.evidence import Evidence, Place, Report, Wording, inconclusive
from dicegames.marking.judge.chance import check_faces_are_fair, check_rolls_are_independent
from dicegames.marking.judge.games import NO_ROLLS
from dicegames.marking.observations import GameRun
from dicegames.marking.verdicts import run_checks


def check_one_roll_each(games: Sequence[GameRun]) -> Report:
    """Check that each run shows one roll of a die."""
    if not all(game.rolls for game in games):
        return NO_ROLLS
    if any(len(game.rolls) > 1 for game in games):
        return inconclusive("many-rolls", "It seems to roll more than one die")
    evidence = []
    for game in games:
        roll = game.rolls[0]
        if roll.face not in FACES:
            message = f"It rolled a {roll.face}, but a die has 1 to 6"
            place = Place(game.lines, roll.line)
            # If the run prints other numbers, we may have taken the wrong number for the roll.
            has_other_numbers = bool(roll.numbers or game.opening.numbers)
            grounds = Wording(is_plain=not has_other_numbers)
            evidence.append(Evidence("wrong-face", message, grounds, place))
    return Report(evidence)


def check_printed_die(games: Sequence[GameRun]) -> Report:
    """Check that the rolls of many games are fair, and don't just repeat the roll before."""
    rolls = [[roll.face for roll in game.rolls] for game in games]
    return run_checks(
        lambda: check_faces_are_fair([face for faces in rolls for face in faces]),
        lambda: check_rolls_are_independent([pair for faces in rolls for pair in pairwise(faces)]),
    )
