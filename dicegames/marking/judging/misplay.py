"""Runs whose dice don't fit the rules. A misread roll looks the same, until ruled out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from dicegames.engine.dice import FACES
from dicegames.marking.judging.referee import Replay
from dicegames.marking.judging.scores import Audit
from dicegames.marking.reading import vocabulary as words
from dicegames.marking.reading.lines import Slot
from dicegames.marking.reading.stories import Story
from dicegames.marking.verdicts import Fault, Judgement, doubt, earliest, findings_of

MIN_RUNS = 30  # to trust a reading by its regularity alone


def judge_misplay(replays: list[Replay], checked: Audit, problem: str) -> Judgement:
    by_run = {id(fault.run): fault for fault in earliest(checked.faults, certain_first=False)}
    choices, spoilt = [], Counter[str]()
    for replay in replays:
        choice, score = replay.fault, by_run.get(id(replay.story.run))
        if choice and not (score and (score.at or 0) <= (choice.at or 0)):
            choices.append(choice)
            by_run.pop(id(choice.run), None)
            spoilt[choice.kind] += bool(score and score.since <= choice.since)
    scores = list(by_run.values())
    trusted = reads_plainly(replays, problem) or opens_cleanly(replays, [*choices, *checked.faults])
    # A wrong choice is borne out when the program's own sums follow from it.
    sums_follow = checked.total_shown or (
        problem in "45" and (checked.turn_shown or checked.all_explained)
    )
    counts = Counter(fault.kind for fault in choices)
    borne_out = {kind for kind in counts if sums_follow and spoilt[kind] <= counts[kind] / 10}
    # A wrong sum is, when its other sums are right, or when only 1s upset it.
    only_at_1s = all(fault.kind == "pig-out-scored" for fault in scores) and not choices
    if checked.turn_shown or checked.total_shown or only_at_1s:
        borne_out |= {fault.kind for fault in scores}
    if len(replays) < MIN_RUNS and checked.may_hide_rolls:
        borne_out.clear()
    faults = [
        fault._replace(certain=fault.certain and (trusted or fault.kind in borne_out))
        for fault in (*choices, *scores)
    ]
    unread = doubt("unread", "Its rolls and scores couldn't be matched with each other")
    return Judgement(findings_of(faults, len(replays)) or [unread])


def reads_plainly(replays: Sequence[Replay], problem: str) -> bool:
    """One line says "rolled a" of every face, and every other number is plainly labelled."""
    beats = [beat for replay in replays[:MIN_RUNS] for beat in replay.story.beats[1:]]
    shapes, faces = {beat.roll_shape for beat in beats}, {beat.face for beat in beats}
    labelled = all(slot.kind in words.PLAIN_KINDS for beat in beats for slot, _, _ in beat.claims)
    is_plain = len(shapes) == 1 and "rolled a #" in min(shapes) and faces == set(FACES) and labelled
    return is_plain and problem in "456" and len(replays) >= MIN_RUNS


def opens_cleanly(replays: Sequence[Replay], faults: Sequence[Fault]) -> bool:
    """Every run's first turn is right and says its score, and shows every way of telling a roll."""
    moments = [moment for replay in replays for moment in replay.moments[1:]]
    first = [moment for moment in moments if not moment.since]
    banked = [m for m in first if not m.is_mid_turn and m.rolled.turn_score]
    told = all(any(value == m.rolled.turn_score for _, value, _ in m.beat.claims) for m in banked)
    same_lines = {m.beat.roll_shape for m in moments} == {m.beat.roll_shape for m in first}
    return len(banked) >= MIN_RUNS and told and same_lines and all(fault.since for fault in faults)


def hidden_rolls(stories: Sequence[Story]) -> list[Fault]:
    """The player rolls and is asked the same again, with nothing between that could be a die."""
    faults, between = {}, set()
    values: dict[Slot, list[int]] = defaultdict(list)
    for run, beats in stories:
        for beat in beats:
            shapes = {at: shape for shape, at in beat.said}
            for (choice, at), (_, again) in pairwise(beat.choices):
                if choice == "roll" and shapes.get(at, "") == shapes.get(again):
                    message = (
                        "The player chose to roll and was asked again, but no roll was printed"
                    )
                    faults[id(run)] = Fault("hidden-roll", message, run, again, at)
                    between |= {shapes.get(line) for line in range(at, again)[-3:]}
                    for slot, value, line in beat.claims:
                        values[slot] += [value] * (at < line <= again)
    may_be_dice = any(len({*found}) > 2 and max(found) in FACES for found in values.values())
    certain = len(faults) > 0.8 * len(stories) > 1 and len(between) < 12 and not may_be_dice
    return [
        fault._replace(certain=certain and fault.run.ending == "done") for fault in faults.values()
    ]
