"""Hints and the coach's comments in Pig. They never touch the dice."""

from typing import NamedTuple

from dicegames.analysis.pig.strategies import exact_limit, is_solvable
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import CLASSIC
from dicegames.engine.strategies import HoldAt, KeepPace
from dicegames.render.words import chance_text, counted

WORTH_A_COMMENT = 0.005  # the coach says nothing of a smaller loss in the chance to win
SOLVER_ERROR = 1e-12


class RuleOfThumb(NamedTuple):
    """The part of a simple strategy that applies at one position."""

    choice: Choice
    rule: str  # in words that a person can remember, to follow "Remember: "
    here: str = ""  # a sentence that works the rule out for this position


def rule_of_thumb(position: Position) -> RuleOfThumb:
    """Return simple advice: `keep-pace` under classic rules, or else to hold at a fixed total."""
    total = position.score + position.turn_score
    if position.opponent >= position.goal:  # the last turn, when everyone gets equal turns
        choice: Choice = "hold" if total > position.opponent else "roll"
        return RuleOfThumb(choice, "on the last turn, roll until you are ahead")
    if position.holding_wins:
        return RuleOfThumb("hold", "when holding wins the game, hold")
    if total >= position.goal:
        return RuleOfThumb("hold", "hold once you reach the goal, if that puts you ahead")
    if position.rules is CLASSIC:
        return keep_pace_rule(position)
    target = position.rules.break_even
    rule = f"hold once the turn is worth {counted(target, 'point')}"
    strategy = HoldAt(target)
    return RuleOfThumb(strategy(position), rule)


def keep_pace_rule(position: Position) -> RuleOfThumb:
    """Return the choice of the `keep-pace` strategy, and the part of it that applies here."""
    strategy = KeepPace()
    choice = strategy(position)
    race_from = position.goal - strategy.RACE_LENGTH
    if race_from <= 0:
        return RuleOfThumb(choice, f"in a game to {strategy.RACE_LENGTH} or less, roll for the win")
    if max(position.score, position.opponent) >= race_from:
        return RuleOfThumb(choice, f"once anyone has {race_from}, roll for the win")
    target = strategy.target(position)
    until = f"until anyone has {race_from}"
    if target == strategy.LEVEL_TARGET:
        return RuleOfThumb(choice, f"{until}, hold at {target} when the scores are close")
    if target > strategy.LEVEL_TARGET:
        adjustment = f"plus 1 for every {strategy.POINTS_PER_STEP} points that you are behind"
    else:
        adjustment = f"minus 1 for every {strategy.POINTS_PER_STEP} points that you are ahead"
    rule = f"{until}, hold at {strategy.LEVEL_TARGET}, {adjustment}"
    return RuleOfThumb(choice, rule, f"Here that makes {target}.")


def reminder_of(thumb: RuleOfThumb) -> str:
    """Return a rule of thumb as a sentence or two for the player."""
    return f"Remember: {thumb.rule}. {thumb.here}".strip()


def pig_chances(position: Position) -> tuple[Choice, dict[str, float]]:
    """Return the best choice, and the chance to win after "roll" and after "hold"."""
    from dicegames.analysis.pig.solutions import duel_at

    odds = duel_at(position).odds(position)
    assert odds.hold is not None  # nobody is asked before their first roll
    return odds.best, {"roll": odds.roll, "hold": odds.hold}


def move_chance(position: Position, move: str, chance: float, places: int = 2) -> str:
    """Return the chance to win after a move. Only a hold that ends the game makes it certain."""
    best_score = max(position.score + position.turn_score, position.opponent)
    # `position.last` is True if nobody gets another turn once this player banks the goal.
    ends_game = move == "hold" and position.last and best_score >= position.goal
    if not ends_game:  # The solver's numbers can round to exactly 0 or 1.
        chance = min(max(chance, SOLVER_ERROR), 1 - SOLVER_ERROR)
    return chance_text(chance, places)


def pig_hint(position: Position, seats: int) -> str:
    """Return the best choice with its odds, or a rule of thumb if the game is too big to solve."""
    if not is_solvable(seats, position.goal, position.rules):
        thumb = rule_of_thumb(position)
        limit = exact_limit(position.rules)
        no_odds = f"There are no exact odds for more than two players, or a goal above {limit}."
        return f"Hint: {thumb.choice}, by a rule of thumb. {reminder_of(thumb)} {no_odds}"
    best, chances = pig_chances(position)
    roll, hold = (move_chance(position, move, chances[move]) for move in ("roll", "hold"))
    return f"Hint: {best}. Your chance to win is {roll} if you roll, and {hold} if you hold."


def pig_comment(position: Position, seats: int, choice: Choice) -> str | None:
    """Return what the coach says of a choice, or None if it was good enough."""
    if not is_solvable(seats, position.goal, position.rules):
        thumb = rule_of_thumb(position)
        if thumb.choice == choice:
            return None
        move = f"{thumb.choice} at {position.turn_score}"
        return f"Coach: a rule of thumb says to {move}. {reminder_of(thumb)}"
    best, chances = pig_chances(position)
    if chances[best] - chances[choice] < WORTH_A_COMMENT:
        return None
    return f"Coach: better to {best}. {pig_loss(position, choice)} {pig_lesson(position)}"


def pig_loss(position: Position, choice: Choice) -> str:
    """Return a sentence on what a choice that isn't the best did to the chance to win."""
    best, chances = pig_chances(position)
    better, worse = (move_chance(position, move, chances[move]) for move in (best, choice))
    fall = f"from {better} to {worse}"
    return f"{choice.capitalize()}ing at {position.turn_score} cut your chance to win {fall}."


def pig_lesson(position: Position) -> str:
    """Return the rule of thumb if it is right here, and otherwise what perfect play does."""
    thumb = rule_of_thumb(position)
    best, _ = pig_chances(position)
    return reminder_of(thumb) if thumb.choice == best else pig_reason(position)


def pig_reason(position: Position) -> str:
    """Return a sentence on where perfect play holds at these scores."""
    from dicegames.analysis.pig.solutions import duel_at

    # `duel_at` gives perfect play, whose `rolls` is indexed by turn score and opponent's score.
    rolls_at = duel_at(position).rolls(position.score)[:, position.opponent].tolist()
    plan = plan_in_words(rolls_at, position.turn_score)
    return f"With {position.score} against {position.opponent}, it is best to {plan}."


def plan_in_words(rolls_at: list[bool], turn_score: int) -> str:
    """Return what to do from this turn score, where `rolls_at[n]` says whether to roll at n.

    Perfect play may hold over one range of turn scores, and roll again above it.
    """
    highest = len(rolls_at) - 1
    turn_score = min(turn_score, highest)
    if not rolls_at[turn_score]:
        first, last = holding_range(rolls_at, turn_score)
        if last == highest:
            return f"hold once the turn is worth {first}"
        return f"hold when the turn is worth {first} to {last}"
    holds = [points for points, rolls in enumerate(rolls_at) if not rolls]
    later_holds = [points for points in holds if points > turn_score]
    if later_holds:
        return f"roll until the turn is worth {later_holds[0]}"
    if holds:
        return f"roll for the win once the turn is worth {holds[-1] + 1}"
    return "roll for the win"


def holding_range(rolls_at: list[bool], turn_score: int) -> tuple[int, int]:
    """Return the first and last turn score of the unbroken run of holds around this one."""
    first = turn_score
    while first > 0 and not rolls_at[first - 1]:
        first -= 1
    last = turn_score
    while last + 1 < len(rolls_at) and not rolls_at[last + 1]:
        last += 1
    return first, last
