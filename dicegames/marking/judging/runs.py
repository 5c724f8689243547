"""Judging a program's runs as answers to a given problem."""

import re
from collections.abc import Sequence

from dicegames.engine.dice import FACES
from dicegames.marking.judging.chance import fair_die
from dicegames.marking.judging.estimates import judge_estimates
from dicegames.marking.judging.games import NO_ROLLS, judge_games
from dicegames.marking.reading.stories import Story, stories_of
from dicegames.marking.verdicts import Fault, Judgement, Run, doubt, findings_of


def judge_runs(runs: Sequence[Run], problem: str) -> Judgement:
    if problem in "23":
        return judge_estimates(runs, problem)
    judge = judge_rolls if problem == "1" else lambda stories: judge_games(stories, problem)
    judgement = judge(stories_of(runs))
    if judgement.verdict != "pass" and has_lists(runs):  # perhaps a turn's rolls share a line
        listed = judge(stories_of(runs, lists=True))
        return listed if listed.verdict == "pass" or judgement.verdict == "unsure" else judgement
    return judgement


def has_lists(runs: Sequence[Run]) -> bool:
    lines = (line for run in runs[:9] for line in run.lines[:99])
    return any(re.search(r"\b[1-6](, ?| \+ | )[1-6]\b", line) for line in lines)


def judge_rolls(stories: Sequence[Story]) -> Judgement:
    """Problem 1."""
    if not all(story.beats[1:] for story in stories):
        return Judgement([NO_ROLLS])
    if any(story.beats[2:] for story in stories):
        return Judgement([doubt("many-rolls", "It seems to roll more than one die")])
    rolled = [(run, beats[1]) for run, beats in stories]
    faults = [
        Fault("wrong-face", f"It rolled a {beat.face}, but a die has 1 to 6", run, beat.at)
        for run, beat in rolled
        if beat.face not in FACES
    ]
    if faults or not stories[1:]:
        return Judgement(findings_of(faults, len(stories)))
    return fair_die([beat.face for _, beat in rolled])


def probe_stories(runs: Sequence[Run]) -> list[Story]:
    """Before the problem is known: with lists of rolls, unless they only repeat single ones."""
    plain = stories_of(runs)
    if not has_lists(runs):
        return plain
    listed = stories_of(runs, lists=True)
    cued = sum(
        "rol" in beat.roll_shape and beat.roll_shape.count("#") == 1
        for _, beats in plain
        for beat in beats
    )
    return plain if cued > sum(len(beats) for _, beats in listed) / 3 else listed
