"""Finding the keys that roll and hold in a student's game, by trying the likely ones."""

from collections.abc import Sequence

from dicegames.marking.judging.runs import judge_runs, probe_stories
from dicegames.marking.reading.prompts import likely_keys, question_of, stated_keys
from dicegames.marking.reading.stories import Story
from dicegames.marking.running.keyboard import Script, masked
from dicegames.marking.running.program import PROBES, Program
from dicegames.marking.verdicts import Run


def find_keys(program: Program, probes: Sequence[Story]) -> tuple[Script, bool]:
    """A script with the first keys that it obeys, or else that it states; and if there are any."""
    question, known = usual_question(probes), roll_lines(probes)
    likely, stated = likely_keys(question, program.source), stated_keys(question)
    for keys in likely:
        stories = probe_stories(program.runs([Script(keys=keys, roll_lines=known)] * PROBES))
        if (seen := sorted({*known, *roll_lines(stories)})) != known:  # the player's own, at last
            known = seen
            stories = probe_stories(program.runs([Script(keys=keys, roll_lines=known)] * PROBES))
        if obeys([story.run for story in stories], keys == stated):
            return Script(keys=keys, roll_lines=known), True
        if stories[-1].run.ending in ("loop", "slow"):
            break
    return Script(keys=stated or likely[0], roll_lines=known), bool(stated)


def usual_question(probes: Sequence[Story]) -> str:
    run = max((story.run for story in probes), key=lambda run: len(run.answers))
    choices = [at for at, answer in run.answers.items() if answer.meaning == "choice"]
    at = (choices or list(run.answers)[-2:])[0]
    return question_of(run.lines[max(0, at - 5) : at + 1])


def roll_lines(stories: Sequence[Story]) -> list[str]:
    return sorted({masked(run.lines[beat.at]) for run, beats in stories for beat in beats[1:]})


def obeys(runs: Sequence[Run], are_stated: bool) -> bool:
    if runs[-1].ending == "asking" or all(run.ending == "crash" for run in runs):
        return False
    kinds = {finding.kind for finding in judge_runs(runs, "8").findings}
    if "not-asked" in kinds:  # which hides whether any keys work, so only its own will do
        return are_stated
    held = any(answer.meaning == "hold" for run in runs for answer in run.answers.values())
    return held and not kinds & {"answer-ignored", "hidden-roll", "unread"}
