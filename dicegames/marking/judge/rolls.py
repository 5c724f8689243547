"""Problem 1, and the die of any game whose rolls had to be read from its print."""

from collections.abc import Sequence
from itertools import pairwise

from dicegames.engine.dice import FACES
from dicegames.marking.judge.chance import judge_fairness, judge_independence
from dicegames.marking.judge.games import NO_ROLLS
from dicegames.marking.observations import Game
from dicegames.marking.verdicts import Basis, Evidence, Place, Report, decide, untold


def judge_single_rolls(games: Sequence[Game]) -> Report:
    """Judge whether each run shows one roll of a die."""
    if not all(game.rolls for game in games):
        return NO_ROLLS
    if any(len(game.rolls) > 1 for game in games):
        return untold("many-rolls", "It seems to roll more than one die")
    evidence = []
    for game in games:
        roll = game.rolls[0]
        if roll.face not in FACES:
            message = f"It rolled a {roll.face}, but a die has 1 to 6"
            place = Place(game.lines, roll.line)
            evidence.append(Evidence("wrong-face", message, Basis.CONFIRMED, place))
    return Report(evidence)


def judge_printed_die(games: Sequence[Game]) -> Report:
    """Judge whether the rolls of many games are fair, and each one new."""
    rolls = [[roll.face for roll in game.rolls] for game in games]
    report = judge_fairness([face for faces in rolls for face in faces])
    if decide(report).verdict != "pass":
        return report
    return report.joined(judge_independence([pair for faces in rolls for pair in pairwise(faces)]))
