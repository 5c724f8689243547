"""Call a user's strategy and check its answers, in the process that holds the strategy."""

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from dicegames.engine.errors import Stopped, StrategyError
from dicegames.engine.hands import check_indexes
from dicegames.engine.poker import PokerStrategy
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import Rules
from dicegames.engine.text import quoted
from dicegames.usercode.source import cause_of

PigFunction = Callable[[Position], object]  # a user's strategy, whose answer is not yet checked

SIGNATURE = (
    'A strategy is `def bold(position)`, and returns "roll" or "hold"; pig-tournament takes other '
    "signatures through --adapter FILE.py:FUNCTION"
)


class Positions(NamedTuple):
    """Many positions under the same goal and rules. Each sequence has one entry per position."""

    scores: Sequence[int]
    opponents: Sequence[int]
    turn_scores: Sequence[int]
    lasts: Sequence[bool]  # whether banking the goal would leave nobody another turn
    goal: int
    rules: Rules

    def each(self) -> Iterator[Position]:
        """Return the positions one at a time."""
        goals, rules = repeat(self.goal), repeat(self.rules)
        lasts = self.lasts if self.rules.equal_turns else repeat(True)
        rows = zip(self.scores, self.opponents, self.turn_scores, goals, rules, lasts, strict=False)
        return map(Position._make, rows)


def rolls_at(function: PigFunction, name: str, positions: Positions) -> bytes:
    """Return 1 for each position where the function rolls, and 0 where it holds."""
    return bytes([checked_choice(function, name, each) == "roll" for each in positions.each()])


def checked_choice(function: PigFunction, name: str, position: Position) -> Choice:
    """Ask a Pig strategy, and take its word in any letter case and with any spaces around it."""
    try:
        answer = function(position)
    except BaseException as error:
        cause = describe_error(error)
        if isinstance(error, TypeError) and "argument" in cause:
            cause += f". {SIGNATURE}"
        raise position_error(name, position, cause) from error
    word = answer.strip().lower() if isinstance(answer, str) else None
    if word == "roll":
        return "roll"
    if word == "hold":
        return "hold"
    cause = f'returned {shown(answer)}, not "roll" or "hold"'
    if isinstance(answer, int):  # such as `True`, from a strategy written for another program
        cause += f". {SIGNATURE}"
    raise position_error(name, position, cause)


def position_error(name: str, position: Position, cause: str) -> StrategyError:
    """Return the error for a Pig strategy that went wrong at this position."""
    where = ", ".join(f"{field}={value}" for field, value in position.numbers.items())
    return StrategyError(f"{name} at {where}: {cause}")


def checked_reroll(
    function: PokerStrategy, name: str, dice: tuple[int, ...], rerolls: int
) -> tuple[int, ...]:
    """Ask a poker strategy, and return its indexes in rising order, each once."""
    where = f"{name} at dice={dice}, rerolls={rerolls}"
    try:
        chosen = function(dice, rerolls)
        if isinstance(chosen, Iterator):  # a generator's code only runs, and fails, as it is read
            chosen = list(chosen)
    except BaseException as error:
        raise StrategyError(f"{where}: {describe_error(error)}") from error
    try:
        return tuple(sorted(set(check_indexes(chosen))))
    except Exception as error:
        raise StrategyError(f"{where}: returned {shown(chosen)}, not indexes 0 to 4") from error


def describe_error(error: BaseException) -> str:
    """Say what a user's code raised, even `SystemExit`. An interruption is raised again."""
    if isinstance(error, KeyboardInterrupt | Stopped):
        raise error
    return f"raised {cause_of(error)}"


def shown(answer: object) -> str:
    """Return an answer as a message quotes it, or just its type if even its `repr` fails."""
    try:
        return quoted(answer)
    except Exception:
        return f"a {type(answer).__name__}"
