"""The Dice Poker assignment's class, judged from what it did in the child process."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Any

from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE, PAYOUTS, score_hand
from dicegames.marking.judging.chance import fair_die, fresh_rolls
from dicegames.marking.verdicts import Finding, Judgement, doubt

HANDS = list(product(FACES, repeat=HAND_SIZE))


def judge_class(found: Mapping[str, Any]) -> Judgement:
    if "made" not in found:
        return Judgement([doubt("unread", "It has no class with the methods roll and score")])
    judgement = judge_new_hands([dice for dice, _ in found["made"]], found["shared"])
    if not judgement.findings:
        judgement = judgement.joined(judge_rolls(found["rolled"])).joined(judge_scores(found))
    named = f"It keeps its dice in `{found['attribute']}`, and not in `dice`."
    return judgement.joined(Judgement(notes=[named] * (found["attribute"] != "dice")))


def judge_new_hands(made: Sequence[Sequence[int]], shared: bool) -> Judgement:
    if wrong := [dice for dice in made if not is_hand(dice)]:
        return failed("wrong-dice", f"Dice() made {wrong[0]}, which is not five dice from 1 to 6")
    if shared:
        return failed("shared-dice", "Making a new Dice changed the dice of an earlier one")
    if (alike := sum(len(set(dice)) == 1 for dice in made)) > len(made) / 10:
        return failed("repeated-rolls", f"Dice() made five alike in {alike} of {len(made)} tries")
    return fair_die([face for dice in made for face in dice])


def failed(kind: str, message: str) -> Judgement:
    return Judgement([Finding(kind, message)])


def is_hand(dice: Sequence[object]) -> bool:
    return len(dice) == HAND_SIZE and all(face in FACES for face in dice)


def judge_rolls(rolled: Sequence[Any]) -> Judgement:
    changed: dict[tuple[int, ...], set[int]] = defaultdict(set)
    for indexes, before, after, _ in rolled:
        call = f"roll({indexes}) turned {before} into {after}"
        if not is_hand(after):
            return failed("wrong-dice", f"{call}, which is not five dice from 1 to 6")
        moved = {index for index in range(HAND_SIZE) if before[index] != after[index]}
        if moved - set(indexes):
            return failed("wrong-roll", f"{call}, but it should change only the dice named")
        changed[tuple(indexes)] |= moved
    for indexes, moved in changed.items():
        if stuck := set(indexes) - moved:
            return failed("wrong-roll", f"roll({list(indexes)}) never changed die {min(stuck)}")
    faces = [[after[index] for index in indexes] for indexes, _, after, _ in rolled]
    judgement = fair_die([face for some in faces for face in some])
    return (
        judgement
        if judgement.findings
        else fresh_rolls([pair for some in faces for pair in pairwise(some)])
    )


def bare(name: object) -> str:
    return re.sub(r"[^a-z]|s\b", "", str(name).lower())


def is_right(result: Sequence[object], dice: Sequence[int]) -> bool:
    """Any wording will do for the name, except that of another hand."""
    hand, payout = score_hand(dice)
    others = set(map(bare, PAYOUTS)) - {bare(hand)}
    paid = any(str(part).lstrip("$") in (str(payout), f"{payout}.0") for part in result)
    return paid and not others & set(map(bare, result))


def judge_scores(found: Mapping[str, Any]) -> Judgement:
    scored = dict(zip(HANDS, found["scored"], strict=True))
    results = {dice: result for dice, (result, _) in scored.items()}
    if re.fullmatch(r"\['.*\d.*'\]", str(results[HANDS[0]])):
        message = f"score() returns one text, {results[HANDS[0]][0]}, and not a name and a payout"
        return Judgement([doubt("unread", message)])
    made = [*found["made"], *((after, result) for *_, after, result in found["rolled"])]
    own = {tuple(dice): result for dice, result in made if is_hand(dice)}
    if any(results[dice] != result for dice, result in own.items()):
        message = "score() ignores dice that are assigned to it, so not every hand could be tried"
        return Judgement(list(wrong_hands(own)) or [doubt("unread", message)])
    if any(sorted(dice) != sorted(after, key=str) for dice, (_, after) in scored.items()):
        return failed("wrong-score", "score() changes the dice")
    if findings := list(wrong_hands(results)):
        return Judgement(findings)
    exact = all(tuple(result) == score_hand(dice) for dice, result in results.items())
    return Judgement(
        notes=["score() words its result differently from the assignment."] * (not exact)
    )


def wrong_hands(results: Mapping[tuple[int, ...], Sequence[object]]) -> Iterator[Finding]:
    wrong = defaultdict(list)
    for dice, result in results.items():
        if len(result) != 2 or not is_right(result, dice):
            wrong[score_hand(dice)].append(dice)
    for (hand, payout), hands in wrong.items():
        given = ", ".join(map(str, results[hands[0]]))
        tried = f"{len(hands):,} of {len(results):,} hands"
        message = (
            f"{list(hands[0])} is {hand}, which pays {payout}, but score() gave {given} ({tried})"
        )
        yield Finding("wrong-score", message)
