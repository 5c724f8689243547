"""`stats`: what all of a player's games show."""

from collections.abc import Iterator, Sequence
from functools import partial

from dicegames.cli import parsers
from dicegames.cli.games.saved import NAMES, is_game_name
from dicegames.cli.options import Output, argument, option
from dicegames.cli.plotting import Plot
from dicegames.cli.saver import program
from dicegames.engine.text import quoted
from dicegames.render.blocks import Block
from dicegames.render.data import Result
from dicegames.saves.folder import newest_first, save_folder
from dicegames.training.reading import TRAINERS, PlayedGame, read_games, summaries_of
from dicegames.training.report import detailed_report, games_csv, short_report
from dicegames.training.summary import loss_per_decision


def stats(
    *,
    games: list[str] | None = argument(
        "GAME...", "pig, poker, or saves. Default: all in the save folder.", parsers.path
    ),
    details: bool = option(
        "--details", "Add your record by opponent, your dice, the levels and your recent games."
    ),
    name: str | None = option(
        "--name TEXT", "Whose side to take. Default: seat 1.", parsers.as_typed
    ),
    plot: Plot,
    output: Output,
) -> None:
    """Your record, your level and your costliest habits.

    Examples:
        dicegames stats
        dicegames stats pig --details
        dicegames stats pig --name Ann
    """
    typed = games or []
    wanted = [word for word in typed if is_game_name(word)] or list(NAMES)
    files = [file for word in typed if not is_game_name(word) for file in parsers.matching(word)]
    paths = list(dict.fromkeys(files)) or newest_first()[::-1]
    played = read_games(paths, wanted, name, output.screen)
    summaries = {game: summaries_of(game, played) for game in NAMES}

    whose = f" with {quoted(name)}" if name else ""
    where = "in those files" if files else f"in {save_folder()} yet"
    nothing = f"There are no games{whose} {where}. pig-play or poker starts one."
    if not played and output.format != "text":
        output.screen.note(nothing)
    output.show(
        Result(
            text=report(played, details) if played else [nothing],
            json={game: TRAINERS[game].totals(summaries[game]) for game in NAMES},
            csv=games_csv(played),
            quiet="\n".join(f"{game} {loss_per_decision(summaries[game]):.6f}" for game in wanted),
        )
    )
    if plot.path and played:
        from dicegames.training.figure import draw_progress

        panels = [(TRAINERS[game], summaries[game]) for game in NAMES if summaries[game]]
        plot.write(partial(draw_progress, panels))


def report(played: Sequence[PlayedGame], details: bool) -> Iterator[Block]:
    for game, trainer in TRAINERS.items():
        of_game = [each for each in played if each.game == game]
        if of_game:
            yield from short_report(trainer, summaries_of(game, played), program())
        if of_game and details:
            yield from detailed_report(trainer, of_game, program())
    if not details:
        yield "Add --details to see more."
