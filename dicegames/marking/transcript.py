"""Marking the transcript of one run, from a program in any language.

One run says little of its problem or its input, so it fails only if no other reading is left.
"""

import re

from dicegames.engine.rules import DEFAULT_GOAL, PIG_OUT
from dicegames.marking.judging.estimates import closing_figures
from dicegames.marking.judging.runs import judge_runs, probe_stories
from dicegames.marking.problems import problem_named, problem_shown
from dicegames.marking.reading.stories import CHOICES, Story
from dicegames.marking.verdicts import DICE, UNKNOWN_PROBLEM, Judgement, Marked, Run, doubt

ONE_RUN = "One run can't show a fair die, a real toss or a rare fault: check the program for those."
MIN_COUNT = 10  # trials; a smaller number is more likely something else


def mark_transcript(run: Run, name: str, given: str | None) -> Marked:
    [story] = probe_stories([run])
    hint = given or problem_named(name)
    shown = problem_shown([story], hint, run.number is not None)
    cut_short = hint in ("6", "7", "8") and shown in ("1", "4", "5")
    if not (problem := given or (hint if cut_short else shown)):
        return Marked(None, Judgement([UNKNOWN_PROBLEM]))
    if problem in "145" and hint not in ("1", "4") and starts_from_a_score(story):
        problem = "5"
    numbers = {"2": counts_shown, "3": counts_shown, "5": scores_shown}.get(problem, lambda _: [0])
    runs = [run._replace(number=number) for number in numbers(story)]
    if lack := what_is_lacking(run, problem, known=bool(runs)):
        return Marked(problem, Judgement([doubt("unread", lack)]))
    judgements = [judge_runs([reading], problem) for reading in runs]
    judgement = min(judgements, key=lambda j: ["pass", "unsure", "fail"].index(j.verdict))
    if may_be_misread(story, problem, hint, judgement):
        judgement = judgement.doubted()
    return Marked(problem, judgement.joined(Judgement(notes=[ONE_RUN])), [run])


def may_be_misread(story: Story, problem: str, hint: str | None, judgement: Judgement) -> bool:
    run, beats = story
    bare_rolls = not all(re.search("[a-z]", beat.roll_shape) for beat in beats[1:])
    # A person may be playing, through questions that were missed.
    personal = (
        problem == "7" and hint != "7" and len(re.findall(r"(?i)\?|\byou", str(run.lines))) > 2
    )
    # Where answers aren't shown, the scores rest on a guess at each hold.
    guessed = any(answer.meaning == "choice" for answer in run.answers.values())
    sums = any(re.search("score|total", finding.kind) for finding in judgement.findings)
    early = problem == "5" and any(finding.kind == "held-early" for finding in judgement.findings)
    unknown_start = early and not typed_scores(story)
    return (bare_rolls and problem not in "23") or personal or (guessed and sums) or unknown_start


def what_is_lacking(run: Run, problem: str, known: bool) -> str | None:
    if problem == DICE:
        return "A Dice class can't be judged from a transcript"
    if not known:
        return (
            f"It doesn't show {'its starting score' if problem == '5' else 'its number of trials'}"
        )
    if problem == "8" and not any(answer.meaning in CHOICES for answer in run.answers.values()):
        return "No question to the player was found"
    return None


def counts_shown(story: Story) -> list[int]:
    lines = story.run.lines
    figures = closing_figures(story.run._replace(lines=[*lines[:10], *lines[10:][-10:]]))
    counts = [int(figure.value) for _, figure in figures if figure.step == 1]
    return sorted(count for count in counts if count >= MIN_COUNT)[:1]


def starts_from_a_score(story: Story) -> bool:
    """It asks something first, or it ends with a total that is more than the turn made."""
    lines, beats = story.run.lines, story.beats
    opening = "\n".join(lines[: beats[1].at + 1] if beats[1:] else [])
    totals = {value for slot, value, _ in beats[-1].claims if slot.kind not in ("turn", "other")}
    told = {value for _, value, _ in beats[-1].claims}
    points, rolled = points_of(story), sum(beat.face for beat in beats)
    grew = max(totals, default=0) > (points if points in told else rolled + MIN_COUNT)
    return bool(
        grew
        or typed_scores(story)
        or re.search(r"(?i)\?|(score|total|points)\W*[:>]\s*\D", opening)
    )


def points_of(story: Story) -> int:
    faces = [beat.face for beat in story.beats]
    return 0 if PIG_OUT in faces else sum(faces)


def typed_scores(story: Story) -> list[int]:
    """Numbers that end a line of the opening, as an answer would."""
    claims, lines = story.beats[0].claims, story.run.lines
    typed = [
        v
        for slot, v, at in claims
        if lines[at].rstrip().endswith(f" {v}") and slot.kind not in ("other", "turn")
    ]
    return [story.run.number] if story.run.number is not None else typed[:1]


def scores_shown(story: Story) -> list[int]:
    """An answer from a pipe isn't echoed, so it may have to be worked back from the new total."""
    totals = [value for slot, value, _ in story.beats[-1].claims if slot.kind != "turn"]
    opening = [value for _, value, _ in story.beats[0].claims]
    scores = typed_scores(story) or [
        *(total - points_of(story) for total in totals[::-1]),
        *opening,
    ]
    return [score for score in scores if score in range(DEFAULT_GOAL)][:8]
