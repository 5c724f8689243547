"""Hints and the coach's comments in Pig. They never touch the dice."""

from dicegames.analysis.pig.strategies import exact_limit, is_solvable
from dicegames.engine.position import Position
from dicegames.engine.strategies import KeepPace
from dicegames.render.blocks import Block
from dicegames.render.words import points

WORTH_A_COMMENT = 0.005


def no_exact_odds(position: Position) -> str:
    return f"There are no exact odds past two seats, or a goal of {exact_limit(position.rules)}."


def rule_of_thumb(position: Position) -> str:
    score, opponent, turn_score, goal = position
    if max(score + turn_score, opponent) >= goal:
        return "hold" if score + turn_score > opponent else "roll"
    return KeepPace()(position)


def pig_chances(position: Position) -> tuple[str, dict[str, float]]:
    from dicegames.analysis.pig.solutions import duel_at

    roll, hold, best = duel_at(position).odds(position)
    assert hold is not None  # nobody is asked before their first roll
    return best, {"roll": roll, "hold": hold}


def pig_hint(position: Position, seats: int) -> Block:
    if not is_solvable(seats, position.goal, position.rules):
        advised = rule_of_thumb(position)
        return f"Hint: {advised}, by keep-pace's rule of thumb. {no_exact_odds(position)}"
    best, chances = pig_chances(position)
    odds = f"{chances['roll']:.2%} if you roll, and {chances['hold']:.2%} if you hold"
    return f"Hint: {best}. Your chance to win is {odds}."


def pig_comment(position: Position, seats: int, choice: str) -> str | None:
    if not is_solvable(seats, position.goal, position.rules):
        if (advised := rule_of_thumb(position)) == choice:
            return None
        return f"Coach: keep-pace's rule of thumb is to {advised} here. {no_exact_odds(position)}"
    best, chances = pig_chances(position)
    if (cost := chances[best] - chances[choice]) < WORTH_A_COMMENT:
        return None
    return (
        f"Coach: better to {best}. That cost {points(cost)} percentage points: your chance to "
        f"win fell from {chances[best]:.2%} to {chances[choice]:.2%}. {pig_reason(position)}"
    )


def pig_reason(position: Position) -> str:
    """What perfect play does at these scores, as a target that a person can remember."""
    from dicegames.analysis.pig.solutions import duel_at

    score, opponent, turn_score, goal = position
    if position.holding_wins:
        return "Holding wins the game, and a roll can only lose that."
    if opponent >= goal:
        return f"This is the last turn, so only a turn worth {opponent + 1 - score} or more wins."
    rolls = duel_at(position).rolls(score)[:, opponent].tolist()
    turn_score = min(turn_score, len(rolls) - 1)
    holds = [total for total, rolled in enumerate(rolls) if not rolled]
    at = f"At {score} against {opponent}, perfect play"
    if not rolls[turn_score]:
        first = max(total for total in holds if total <= turn_score and total - 1 not in holds)
        last = next(total for total in holds if total >= first and total + 1 not in holds)
        if last == holds[-1] == len(rolls) - 1:
            return f"{at} holds once the turn is worth {first}."
        return f"{at} holds on any turn total from {first} to {last}."
    if later := [total for total in holds if total > turn_score]:
        return f"{at} rolls on until the turn is worth {later[0]}."
    since = f" once the turn is worth {holds[-1] + 1}" if holds else ""
    return f"{at} rolls on to the goal{since}."
