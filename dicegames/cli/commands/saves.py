"""`resume`, `replay` and `review`: coming back to a saved game."""

import os
import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, Any

from dicegames.analysis.pig import strategies as roster
from dicegames.analysis.pig.review import review_pig, review_poker
from dicegames.cli.commands.poker import poker_player
from dicegames.cli.keeper import Keeper, file_strategies
from dicegames.cli.options import Output, argument, blamed_on, option, refuse
from dicegames.cli.parsers import whole
from dicegames.cli.people import PigPerson
from dicegames.cli.results import show_answer
from dicegames.cli.session import DEFAULT_PACE, Coach, Pace, Session
from dicegames.engine.errors import DiceGamesError, quoted
from dicegames.engine.game import HUMAN
from dicegames.engine.pig import Pig, Player
from dicegames.render import review as render
from dicegames.saves.folder import KINDS, kind_of, newest_first, save_folder
from dicegames.saves.reading import Save, open_save, read_save
from dicegames.saves.writing import SaveFile

File = Annotated[
    str | None, argument("FILE", "A save, or - for standard input. Default: the newest save.")
]


def resume(
    *,
    game: Annotated[
        str | None, argument("GAME", "pig, poker or a file. Default: the newest unfinished game.")
    ] = None,
    opponent: Annotated[
        list[str] | None,
        option(
            "--opponent --strategy STRATEGY",
            "Name each strategy file of the game again, in order: a save never runs code.",
            roster.check_strategy_name,
        ),
    ] = None,
    coach: Coach = False,
    pace: Pace = DEFAULT_PACE,
    output: Output,
) -> None:
    """Go on with a saved game, with the dice it would have had.

    Poker goes on for as long as money and rounds remain.

    Examples:
        dicegames resume
        dicegames resume poker --coach
    """
    if game == "-":
        refuse("GAME", "'-' can't be appended to: give pig, poker or a file")
    automatic = game is None or game in KINDS
    file, past = SaveFile.reopen(newest_unfinished(game, output) if automatic else str(game))
    with file.file:
        if obstacle := why_not_resumable(past):
            raise DiceGamesError(f"{past.name} {obstacle}")
        if isinstance(past.last, Pig):
            players: object = pig_players(past.last, opponent or [], output, coach)
        else:
            players = poker_player(past.last.start.strategy, output, coach)
        mention_torn_line(past, output)
        session = Session(past.first, output)
        session.catch_up(past.steps())
        keeper = Keeper(file, output.screen, automatic)
        assert past.row
        try:
            session.run(players, past.row, pace, keeper)
        finally:
            keeper.close(session.game)


def why_not_resumable(save: Save) -> str | None:
    game = save.last
    if game.finished:
        return "is a finished game; `replay` retells it and `review` judges it"
    if game.start.seed is None:
        return "was played with --dice, so it has no more dice to go on with"
    if not isinstance(game, Pig) and game.start.strategy not in (HUMAN, *roster.POKER_STRATEGIES):
        return f"was played by {quoted(game.start.strategy)}, which is no strategy of this release"
    return None


def newest_unfinished(kind: str | None, output: Output) -> str:
    for path in newest_first():
        try:
            save = open_save(path)
        except DiceGamesError as error:
            output.screen.note(f"Skipping {error}", "risk")
            continue
        if kind in (None, kind_of(save.last)) and not why_not_resumable(save):
            return path
    wanted = f"unfinished {kind} game" if kind else "unfinished game"
    raise DiceGamesError(f"there is no {wanted} in {save_folder()}; pig-play or poker starts one")


def pig_players(game: Pig, given: Sequence[str], output: Output, coach: bool) -> list[Player]:
    seated = [seat.strategy for seat in game.start.players]
    files = named_again(game, given)
    person = PigPerson(output, coach, len(seated))
    try:
        computers = {
            name: roster.pig_strategy(files.get(name, name), len(seated), game.start.goal)
            for name in dict.fromkeys(seated)
            if name != HUMAN
        }
    except ValueError as error:
        raise DiceGamesError(f"the save's strategy can't play on: {error}") from error
    return [computers.get(name, person) for name in seated]


def named_again(game: Pig, given: Sequence[str]) -> dict[str, str]:
    """For each strategy file in the save, the one on the command line. Its folder may differ."""
    wanted = file_strategies(game)
    built_in = {seat.strategy for seat in game.start.players} - set(wanted)
    offered = [name for name in dict.fromkeys(given) if name not in built_in]
    for saved, named in zip_longest(wanted, offered, fillvalue=""):
        if not saved:
            refuse("--opponent", f"{quoted(named)} is not in this game, and seats can't change")
        if os.path.basename(saved) != os.path.basename(named):
            cause = f"this game has {quoted(saved, 200)}, and a save never runs code"
            refuse("--opponent", f"{cause}: to load it, name it again with --opponent")
    return dict(zip(wanted, offered, strict=True))


def mention_torn_line(save: Save, output: Output) -> None:
    if save.torn:
        output.screen.note(f"Note: the last line of {save.name} was cut short, and is dropped.")


def chosen_save(path: str | None, output: Output) -> Save:
    if path is None:
        if not (saves := newest_first()):
            raise DiceGamesError(
                f"there is no saved game in {save_folder()}; name a file, or - for standard input"
            )
        path = saves[0]
    if path != "-":
        save = open_save(path)
    elif sys.stdin:
        save = read_save("standard input", sys.stdin.buffer)
    else:
        raise DiceGamesError("can't read standard input: it is closed")
    mention_torn_line(save, output)
    return save


def replay(*, file: File = None, output: Output) -> None:
    """Retell a saved game, in any format.

    Examples:
        dicegames replay
        dicegames pig-cvc --json | dicegames replay - --format csv
    """
    save = chosen_save(file, output)
    session = Session(save.last, output, live=False)
    for event, game in save.steps():
        session.show(event, game)
    session.conclude()


def review(
    *,
    file: File = None,
    seat: Annotated[str, option("--seat N", "Whose side to take in Pig. Default: 1.")] = "1",
    output: Output,
) -> None:
    """List your mistakes, and split the result into luck and skill.

    It judges Dice Poker, and two-seat Pig with a goal of up to 300.

    Examples:
        dicegames review
        dicegames pig-cvc --seed 42 --json | dicegames review -
    """
    save = chosen_save(file, output)
    first, last = save.first, save.last
    with blamed_on("--seat"):
        side = whole(1, len(last.scores) if isinstance(last, Pig) else 1)(seat) - 1
    events: Any = (event for event, _ in save.steps())
    if isinstance(first, Pig):
        assert isinstance(last, Pig)
        verdict = review_pig(first, events, side)
        text = render.pig_review(verdict, last, side, output.stream)
    else:
        verdict = review_poker(first, events)
        text = render.poker_review(verdict, first, output.stream)
    show_answer(
        output,
        text=text,
        json=render.review_record(verdict),
        csv=render.review_csv(verdict, first),
        quiet=f"{verdict.own_errors:.6f}",
    )
