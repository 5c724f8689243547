"""Problems 4 and 5: whether a turn that ends in a 1 is shown to be worth nothing.

A score that is printed after every roll may be printed just before a 1 wipes it. In a whole game,
the later totals show whether it was wiped. In a single turn, nothing comes later.
"""

from collections.abc import Sequence

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.evidence import PrintedScore, Report
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import Audit
from dicegames.marking.observations import Label


def check_1_loses_the_points(replays: Sequence[Replay], audit: Audit) -> Report:
    """Check that a turn's lost points are not the last word on its score."""
    evidence = []
    for replay in replays:
        last = replay.steps[-1]
        if last.roll.face != PIG_OUT or last.at_risk == 0 or replay.game.ending == "cut":
            continue
        true_scores = (0, *last.state.scores)
        if any(number.value in true_scores for number in last.roll.numbers):
            continue
        for number in last.roll.numbers:
            if number.field in audit.score_fields and number.field.label is not Label.NO_SCORE:
                # A later line may say that those points are lost.
                other_lines = [each for each in last.roll.remarks if each.line > number.line]
                grounds = PrintedScore(
                    follows_the_dice=True,
                    is_called_so=False,
                    is_only_one=not other_lines,
                    may_be_other_score=False,
                )
                message = f"a 1 makes the turn worth 0, but the last score shown is {number.value}"
                kind = "pig-out-scored"
                evidence.append(replay.evidence(last, number.line, kind, message, grounds))
    return Report(evidence)
