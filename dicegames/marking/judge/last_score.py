"""Problems 4 and 5: whether a turn that ends in a 1 is shown to be worth nothing.

Some programs print the turn score after every roll, even a 1, and only then reset it to 0:

    Rolled a 5. Turn score: 9
    Rolled a 1. Turn score: 9

In a whole game, the later totals would show whether the 9 points were lost. In a single turn
nothing comes later, so the program must go on to show the true score, as in "Turn score: 0".
"""

from collections.abc import Sequence

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.evidence import PrintedScore, Report
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import Audit
from dicegames.marking.observations import Label


def check_1_loses_the_points(replays: Sequence[Replay], audit: Audit) -> Report:
    """Check that the last score shown after a 1 doesn't still include the lost points.

    `audit.score_fields` are the places in the output that are known to give a score.
    """
    evidence = []
    for replay in replays:
        last = replay.steps[-1]
        # Skip a turn that lost no points to a 1, and a run that was cut short.
        if last.roll.face != PIG_OUT or last.at_risk == 0 or replay.game.ending == "cut":
            continue
        true_scores = (0, *last.state.scores)
        if any(number.value in true_scores for number in last.roll.numbers):
            continue
        for number in last.roll.numbers:
            if number.field in audit.score_fields and number.field.label is not Label.NO_SCORE:
                # A later line, such as "You get nothing!", may say that the points are lost.
                other_lines = [each for each in last.roll.remarks if each.line > number.line]
                grounds = PrintedScore(
                    follows_the_dice=True,
                    is_labelled_as_score=False,
                    is_only_one=not other_lines,
                    may_be_other_score=False,
                )
                message = f"a 1 makes the turn worth 0, but the last score shown is {number.value}"
                kind = "pig-out-scored"
                evidence.append(replay.evidence(last, number.line, kind, message, grounds))
    return Report(evidence)
