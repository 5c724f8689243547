"""Hints and the coach's comments in Pig. They never touch the dice."""

from typing import NamedTuple

from dicegames.analysis.pig.strategies import exact_limit, is_solvable
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import CLASSIC
from dicegames.engine.strategies import HoldAt, KeepPace
from dicegames.render.words import counted

WORTH_A_COMMENT = 0.005  # of the chance to win


class RuleOfThumb(NamedTuple):
    """The part of a simple strategy that applies at one position."""

    choice: Choice
    rule: str  # in words that a person can remember, to follow "Remember: "
    here: str = ""  # a sentence that works the rule out for this position


def rule_of_thumb(position: Position) -> RuleOfThumb:
    """Under classic rules this is `keep-pace`, and under others their default strategy."""
    score, opponent = position.score, position.opponent
    turn_score, goal = position.turn_score, position.goal
    if opponent >= goal:
        choice: Choice = "hold" if score + turn_score > opponent else "roll"
        return RuleOfThumb(choice, "on the last turn, roll until you are ahead")
    if position.holding_wins:
        return RuleOfThumb("hold", "when holding wins the game, hold")
    if score + turn_score >= goal:
        return RuleOfThumb("hold", "hold once you reach the goal")
    if position.rules is CLASSIC:
        return keep_pace_rule(position)
    target = position.rules.break_even
    rule = f"hold once the turn is worth {counted(target, 'point')}"
    return RuleOfThumb(HoldAt(target)(position), rule)


def keep_pace_rule(position: Position) -> RuleOfThumb:
    pace, choice = KeepPace, KeepPace()(position)
    race_from, target = position.goal - pace.RACE_LENGTH, pace.target(position)
    if race_from <= 0:
        return RuleOfThumb(choice, "in a game this short, roll for the win")
    if max(position.score, position.opponent) >= race_from:
        return RuleOfThumb(choice, f"once anyone has {race_from}, roll for the win")
    if target == pace.LEVEL_TARGET:
        return RuleOfThumb(choice, f"when the scores are close, hold at {target}")
    change, standing = ("plus", "behind") if target > pace.LEVEL_TARGET else ("minus", "ahead")
    adjustment = f"{change} 1 for every {pace.POINTS_PER_STEP} points that you are {standing}"
    rule = f"hold at {pace.LEVEL_TARGET}, {adjustment}"
    return RuleOfThumb(choice, rule, f"Here that makes {target}.")


def reminder_of(thumb: RuleOfThumb) -> str:
    return f"Remember: {thumb.rule}. {thumb.here}".strip()


def pig_chances(position: Position) -> tuple[Choice, dict[str, float]]:
    """The best choice, and the chance to win after each."""
    from dicegames.analysis.pig.solutions import duel_at

    roll, hold, best = duel_at(position).odds(position)
    assert hold is not None  # nobody is asked before their first roll
    return best, {"roll": roll, "hold": hold}


def pig_hint(position: Position, seats: int) -> str:
    if not is_solvable(seats, position.goal, position.rules):
        thumb, limit = rule_of_thumb(position), exact_limit(position.rules)
        no_odds = f"There are no exact odds for more than two players, or a goal above {limit}."
        return f"Hint: {thumb.choice}, by a rule of thumb. {reminder_of(thumb)} {no_odds}"
    best, chances = pig_chances(position)
    odds = f"{chances['roll']:.2%} if you roll, and {chances['hold']:.2%} if you hold"
    return f"Hint: {best}. Your chance to win is {odds}."


def pig_comment(position: Position, seats: int, choice: Choice) -> str | None:
    """What the coach says of a choice, or None if it was good enough."""
    if not is_solvable(seats, position.goal, position.rules):
        thumb = rule_of_thumb(position)
        if thumb.choice == choice:
            return None
        at = f"at {position.turn_score}"
        return f"Coach: a rule of thumb says to {thumb.choice} {at}. {reminder_of(thumb)}"
    best, chances = pig_chances(position)
    if chances[best] - chances[choice] < WORTH_A_COMMENT:
        return None
    return f"Coach: better to {best}. {pig_loss(position, choice)} {pig_lesson(position)}"


def pig_loss(position: Position, choice: Choice) -> str:
    """A sentence on what a choice that isn't the best did to the chance to win."""
    best, chances = pig_chances(position)
    fall = f"from {chances[best]:.2%} to {chances[choice]:.2%}"
    return f"{choice.capitalize()}ing at {position.turn_score} cut your chance to win {fall}."


def pig_lesson(position: Position) -> str:
    """The rule of thumb if it gives the best choice here, and otherwise what is best."""
    thumb = rule_of_thumb(position)
    best, _ = pig_chances(position)
    return reminder_of(thumb) if thumb.choice == best else pig_reason(position)


def pig_reason(position: Position) -> str:
    """A sentence on where perfect play holds at these scores."""
    from dicegames.analysis.pig.solutions import duel_at

    score, opponent = position.score, position.opponent
    turn_score = position.turn_score
    rolls = duel_at(position).rolls(score)[:, opponent].tolist()  # by turn score
    turn_score = min(turn_score, len(rolls) - 1)
    holds = [total for total, rolled in enumerate(rolls) if not rolled]
    opening = f"With {score} against {opponent}, it is best to"
    if not rolls[turn_score]:
        first = max(total for total in holds if total <= turn_score and total - 1 not in holds)
        last = next(total for total in holds if total >= first and total + 1 not in holds)
        if last == len(rolls) - 1:
            return f"{opening} hold once the turn is worth {first}."
        return f"{opening} hold when the turn is worth {first} to {last}."
    later_holds = [total for total in holds if total > turn_score]
    if later_holds:
        return f"{opening} roll until the turn is worth {later_holds[0]}."
    since = f" once the turn is worth {holds[-1] + 1}" if holds else ""
    return f"{opening} roll for the win{since}."
