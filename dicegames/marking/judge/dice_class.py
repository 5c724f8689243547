"""Checks of a student's `Dice` class, for the Dice Poker assignment.

The class has already been run. A `DiceReport` records the hands that `Dice()` made, what `roll` did
to them, and what `score()` returned.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, product

from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE, score_hand
from dicegames.engine.pays import STANDARD
from dicegames.marking.evidence import NOTHING_WRONG, Report, Witnessed, fault, inconclusive
from dicegames.marking.judge.chance import check_faces_are_fair, check_rolls_are_independent
from dicegames.marking.observations import DiceReport, HandScore, RerollCall
from dicegames.marking.verdicts import run_checks

EVERY_HAND = list(product(FACES, repeat=HAND_SIZE))
OWN_TABLE = "Its payouts are not those of the assignment, and it may be another exercise"

Scores = Mapping[tuple[int, ...], HandScore]


def failure(kind: str, message: str) -> Report:
    """Return the report of a fault that is certain, since we saw what the class returned."""
    return fault(kind, message, Witnessed())


def check_class(tried: DiceReport) -> Report:
    """Check how a class makes, rolls and scores its dice, and stop at the first fault."""
    return run_checks(
        lambda: check_new_hands(tried),
        lambda: check_rolls(tried),
        lambda: check_scores(tried),
        lambda: check_later_scores(tried),
    )


def is_hand(dice: Sequence[object]) -> bool:
    return len(dice) == HAND_SIZE and all(face in FACES for face in dice)


def check_new_hands(tried: DiceReport) -> Report:
    """Check that each new hand is five fair dice, which no other hand shares."""
    made = [dice for dice, _ in tried.made]
    if tried.shares_dice:
        return failure("shared-dice", "Making a new Dice changed the dice of an earlier one")
    for dice in made:
        if not is_hand(dice):
            return failure("wrong-dice", f"Dice() made {dice}, which is not five dice from 1 to 6")
    alike = sum(len(set(dice)) == 1 for dice in made)
    if alike == len(made):
        return failure("repeated-rolls", f"Dice() made five alike in all of {alike} tries")
    return check_faces_are_fair([face for dice in made for face in dice])


def check_rolls(tried: DiceReport) -> Report:
    """Check that `roll([0, 2])`, say, rolls dice 0 and 2 fairly, and changes no other dice."""
    ever_changed = defaultdict(set)
    for reroll in tried.rolled:
        call = f"roll({reroll.indexes}) turned {reroll.before} into {reroll.after}"
        if not is_hand(reroll.after):
            return failure("wrong-dice", f"{call}, which is not five dice from 1 to 6")
        if not changed_indexes(reroll) <= set(reroll.indexes):
            return failure("wrong-roll", f"{call}, but it should change only the dice named")
        ever_changed[tuple(reroll.indexes)].update(changed_indexes(reroll))
    for indexes, changed in ever_changed.items():
        stuck = set(indexes) - changed
        if stuck:
            return failure("wrong-roll", f"roll({list(indexes)}) never changed die {min(stuck)}")
    new_faces = [[each.after[index] for index in each.indexes] for each in tried.rolled]
    fairness = check_faces_are_fair([face for faces in new_faces for face in faces])
    neighbours = [pair for faces in new_faces for pair in pairwise(faces)]
    report = fairness.joined(check_rolls_are_independent(neighbours))
    return report.joined(check_rolls_are_independent(old_and_new_faces(tried.rolled)))


def old_and_new_faces(rerolls: Sequence[RerollCall]) -> list[tuple[int, int]]:
    """Return each rolled die's face before and after. One time in six they should be the same."""
    return [(each.before[index], each.after[index]) for each in rerolls for index in each.indexes]


def changed_indexes(reroll: RerollCall) -> set[int]:
    return {index for index in range(HAND_SIZE) if reroll.before[index] != reroll.after[index]}


def check_scores(tried: DiceReport) -> Report:
    """Check the score of every possible hand, each of which we assigned to the class's dice."""
    assigned = {dice: score for dice, (score, _) in zip(EVERY_HAND, tried.assigned, strict=True)}
    if assigned[EVERY_HAND[0]].is_one_text:
        text = assigned[EVERY_HAND[0]].shown
        return inconclusive(
            "unread", f"score() returns one text, {text}, and not a name and a payout"
        )
    # A class may keep its dice where assigning doesn't reach them. Then a hand that we assigned
    # scores differently from the same hand when the class rolled it.
    own = {tuple(dice): score for dice, score in tried.made}
    own |= {tuple(reroll.after): reroll.score for reroll in tried.rolled}
    if any(assigned[dice] != score for dice, score in own.items()):
        message = "score() ignores dice that are assigned to it, so not every hand could be tried"
        return run_checks(lambda: check_payouts(own), lambda: inconclusive("unread", message))
    for dice, (_, after) in zip(EVERY_HAND, tried.assigned, strict=True):
        if not is_hand(after) or sorted(after) != sorted(dice):
            return failure("wrong-score", f"score() changed the dice from {list(dice)} to {after}")
    return check_payouts(assigned)


def check_later_scores(tried: DiceReport) -> Report:
    """Check that `score()` stays right when one `Dice` is rolled and scored again and again.

    A class that never resets its counts of the faces, for example, is right only the first time.
    """
    for dice, score in tried.replayed:
        if is_hand(dice) and not is_right(score, dice):
            message = f"After an earlier score() of the same hand, {mismatch(score, dice)}"
            return failure("stale-score", message)
    return NOTHING_WRONG


def mismatch(score: HandScore, dice: Sequence[int]) -> str:
    """Return a clause that sets a wrong score beside the true one."""
    hand, payout = score_hand(dice)
    return f"{list(dice)} is {hand}, which pays {payout}, but score() gave {score.shown}"


def check_payouts(scores: Scores) -> Report:
    """Check that each of these hands was scored rightly, and report the first that wasn't."""
    wrong = [dice for dice, score in scores.items() if not is_right(score, dice)]
    if not wrong:
        return NOTHING_WRONG
    count = f"It is wrong for {len(wrong):,} of {len(scores):,} hands"
    report = failure("wrong-score", f"{mismatch(scores[wrong[0]], wrong[0])}. {count}")
    payouts = {score.payout for score in scores.values()}
    # One or two strange payouts may be slips. More suggest another exercise's table.
    has_own_table = len(payouts - {None, *STANDARD.table.values()}) > 2
    return report.with_doubts([OWN_TABLE] if has_own_table else [])


def is_right(score: HandScore, dice: Sequence[int]) -> bool:
    """Return whether a score has the right payout. Any name will do, except another hand's name."""
    hand, payout = score_hand(dice)
    return score.payout == payout and score.hand in (hand, None)
