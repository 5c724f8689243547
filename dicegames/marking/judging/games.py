"""Problems 4 to 8: from a program's stories to a judgement.

A program passes when its dice, played by the rules, give every score that it prints. It fails
only when that isn't so, and its own arithmetic shows that it was read rightly.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.judging import seats
from dicegames.marking.judging.chance import fair_die, fresh_rolls
from dicegames.marking.judging.misplay import hidden_rolls, judge_misplay
from dicegames.marking.judging.referee import Endings, Replay, replay
from dicegames.marking.judging.scores import audit
from dicegames.marking.reading import vocabulary as words
from dicegames.marking.reading.stories import Story
from dicegames.marking.verdicts import Judgement, doubt, earliest, findings_of

NO_ROLLS = doubt("unread", "No rolls were found in what it printed")


def judge_games(stories: Sequence[Story], problem: str) -> Judgement:
    faces = {beat.face for _, beats in stories for beat in beats[1:]}
    if not faces:
        return Judgement([NO_ROLLS])
    if problem == "8" and (hidden := hidden_rolls(stories)):
        return Judgement(findings_of(hidden, len(stories)))
    endings = Endings(stories)
    if replays := by_rules(stories, problem, endings):
        judgement = judge_scores(replays, problem)
        if stories[1:]:
            return (
                judgement if judgement.verdict == "fail" else judgement.joined(judge_die(stories))
            )
        if judgement.verdict == "pass":
            return judgement
    if PIG_OUT not in faces and (stories[9:] or any(map(tells_of_pig_out, stories))):
        return Judgement(
            [doubt("hidden-1", "No 1 is ever printed, so its turns can't be followed")]
        )
    shown = [replay(story, problem, endings, by_rules=False) for story in stories]
    checked = audit(shown)
    if replays and (checked.faults or not shown[0].fault):
        return judgement  # one run's dice may fit the rules by luck, but not this time
    return judge_misplay(shown, checked, problem)


def by_rules(stories: Sequence[Story], problem: str, endings: Endings) -> list[Replay]:
    """The replays, if in every run the dice are just those that the rules call for."""
    replays = []
    for story in stories:
        replays.append(replay(story, problem, endings, by_rules=True))
        if replays[-1].fault:
            return []
    return replays


def judge_scores(replays: list[Replay], problem: str) -> Judgement:
    checked = audit(replays)
    faults, toss = list(checked.faults), Judgement()
    if problem in "78":
        names = seats.names_of(replays, checked)
        faults += seats.misnamings(replays, names)
        toss = seats.judge_toss(replays, names, checked)
    findings = findings_of(earliest(faults), len(replays))
    if not findings and not (checked.turn_shown if problem == "4" else checked.total_shown):
        last = replays[0].moments[-1]
        only_pigged_out = not replays[1:] and last.beat.face == PIG_OUT and last.beat.said
        wanted = "the turn's score" if problem == "4" else "a total score"
        missing = doubt(
            "no-score", f"The rolls obey the rules, but no line was found to give {wanted}"
        )
        findings = [] if only_pigged_out and problem in "45" else [missing]
    return Judgement(findings).joined(toss)


def judge_die(stories: Sequence[Story]) -> Judgement:
    rolls = [[beat.face for beat in beats[1:]] for _, beats in stories]
    judgement = fair_die([face for faces in rolls for face in faces])
    pairs = [pair for faces in rolls for pair in pairwise(faces)]
    return judgement if judgement.findings else judgement.joined(fresh_rolls(pairs))


def tells_of_pig_out(story: Story) -> bool:
    said = (
        shape
        for beat in story.beats
        for shape, _ in beat.said[-3:]
        if beat.face or not story.beats[1:]
    )
    return any(re.search(words.PIG_OUT, shape) for shape in said)
