"""Calling a user's strategy and checking its answers, in whichever process it lives."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NoReturn

from dicegames.engine.errors import Stopped, StrategyError
from dicegames.engine.hands import check_indexes
from dicegames.engine.poker import PokerStrategy
from dicegames.engine.position import Position
from dicegames.engine.text import quoted
from dicegames.usercode.source import cause_of

SIGNATURE = (
    'A strategy is `def bold(position)`, and returns "roll" or "hold"; pig-tournament takes other '
    "signatures through --adapter FILE.py:FUNCTION"
)


def rolls_at(
    function: Callable[[Position], object], name: str, positions: Iterable[Position]
) -> list[bool]:
    rolls = []
    for position in positions:
        try:
            choice = function(position)
        except BaseException as error:
            misfit = isinstance(error, TypeError) and "argument" in cause_of(error)
            fail(name, position, raised(error) + f". {SIGNATURE}" * misfit, error)
        if not isinstance(choice, str) or choice not in ("roll", "hold"):
            hint = f". {SIGNATURE}" * isinstance(choice, int)
            fail(name, position, f'returned {shown(choice)}, not "roll" or "hold"{hint}')
        rolls.append(choice == "roll")
    return rolls


def fail(name: str, position: Position, cause: str, error: BaseException | None = None) -> NoReturn:
    where = ", ".join(f"{field}={value}" for field, value in position._asdict().items())
    raise StrategyError(f"{name} at {where}: {cause}") from error


def checked_reroll(
    function: PokerStrategy, name: str, dice: tuple[int, ...], rerolls: int
) -> list[int]:
    where = f"{name} at dice={dice}, rerolls={rerolls}"
    try:
        chosen = function(dice, rerolls)
        chosen = list(chosen) if isinstance(chosen, Iterator) else chosen  # it may yet raise
    except BaseException as error:
        raise StrategyError(f"{where}: {raised(error)}") from error
    try:
        return check_indexes(chosen)
    except Exception as error:
        raise StrategyError(f"{where}: returned {shown(chosen)}, not indexes 0 to 4") from error


def raised(error: BaseException) -> str:
    """What a user's code did wrong, `sys.exit()` included. An interruption is passed on."""
    if isinstance(error, KeyboardInterrupt | Stopped):
        raise error
    return f"raised {cause_of(error)}"


def shown(answer: object) -> str:
    with suppress(Exception):
        return quoted(answer)
    return f"a {type(answer).__name__}"
