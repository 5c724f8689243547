"""Marking the transcript of one run, from a program in any language."""

import re

from dicegames.engine.pig import DEFAULT_GOAL, PIG_OUT
from dicegames.marking.judging.runs import judge_runs, probe_stories
from dicegames.marking.problems import problem_named, problem_shown
from dicegames.marking.reading.stories import CHOICES, Story
from dicegames.marking.verdicts import DICE, UNKNOWN_PROBLEM, Judgement, Marked, Run, doubt

UNITS = "times|turns|rolls|trials|dice|throws|sim"
COUNT = rf"(?<![\d.])([1-9][\d,]{{0,14}})\W+(?:\w+ )?(?:{UNITS})|(?:{UNITS})\W+([1-9]\d{{0,12}})$"
ONE_RUN = "One run can't show a fair die, a real toss or a rare fault: check the program for those."


def mark_transcript(run: Run, name: str, problem: str | None) -> Marked:
    [story] = probe_stories([run])
    hint = problem_named(name)
    shown = problem_shown([story], hint, run.number is not None)
    cut_short = hint in ("6", "7", "8") and shown in ("1", "4", "5")
    problem = problem or (hint if cut_short else shown)
    if not problem:
        return Marked(None, Judgement([UNKNOWN_PROBLEM]))
    if run.number is None and problem in "235":
        run = run._replace(number=score_shown(story) if problem == "5" else count_shown(run))
    if lack := what_is_lacking(run, problem):
        return Marked(problem, Judgement([doubt("unread", lack)]))
    return Marked(problem, judge_runs([run], problem).joined(Judgement(notes=[ONE_RUN])), [run])


def what_is_lacking(run: Run, problem: str) -> str | None:
    if problem == DICE:
        return "A Dice class can't be judged from a transcript"
    if problem in "23" and not run.number:
        return "It doesn't show how many trials there were"
    if problem == "5" and run.number not in range(DEFAULT_GOAL):
        return f"It doesn't show a starting score below {DEFAULT_GOAL}"
    if problem == "8" and not any(answer.meaning in CHOICES for answer in run.answers.values()):
        return "No question to the player was found"
    return None


def count_shown(run: Run) -> int | None:
    counts = re.findall(COUNT, "\n".join(run.lines).lower(), re.MULTILINE)
    return int("".join(counts[0]).replace(",", "")) if counts else None


def score_shown(story: Story) -> int | None:
    """An answer from a pipe isn't echoed, so it may have to be worked back from the new total."""
    opening = [value for slot, value, _ in story.beats[0].claims if slot.kind != "other"]
    if opening := [value for value in opening if value < DEFAULT_GOAL]:
        return opening[-1]
    faces = [beat.face for beat in story.beats[1:]]
    totals = [value for _, value, _ in story.beats[-1].claims]
    return totals[-1] - (0 if PIG_OUT in faces else sum(faces)) if totals else None
