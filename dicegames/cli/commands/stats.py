"""`stats`: what all of a player's games show."""

from collections.abc import Iterable
from functools import partial

from dicegames.cli.games.saved import GAME_NAMES, is_game_name
from dicegames.cli.games.saver import program
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import argument, option
from dicegames.cli.plotting import Plot
from dicegames.engine.text import quoted
from dicegames.render.blocks import Block
from dicegames.render.data import Result
from dicegames.saves.folder import newest_first, save_folder
from dicegames.training.reading import TRAINERS, PlayedGame, read_games, summaries_of
from dicegames.training.report import games_csv, one_screen_report, stats_report
from dicegames.training.summary import loss_per_decision


def stats(
    *,
    games: list[str] | None = argument(
        "GAME...",
        "pig, poker, or saves. Default: all in the save folder, but those played with --dice.",
        parsers.path,
        offer=GAME_NAMES,
    ),
    details: bool = option(
        "--details", "Add more habits, your dice, the levels and your recent games."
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
    game_names, files = split_games_and_files(games or [])
    wanted = game_names or list(GAME_NAMES)
    played = games_played(files, wanted, name, output)
    no_games = no_games_message(name, from_files=len(files) > 0)
    if not played and output.format != "text":  # in text, it is the whole report
        output.screen.note(no_games)
    summaries = {game: summaries_of(game, played) for game in GAME_NAMES}
    output.show(
        Result(
            text=text_report(played, details, output) if played else [no_games],
            json={game: TRAINERS[game].totals(summaries[game]) for game in GAME_NAMES},
            csv=games_csv(played),
            quiet="\n".join(f"{game} {loss_per_decision(summaries[game]):.6f}" for game in wanted),
        )
    )
    if plot.path and played:
        plot_progress(played, plot)


def games_played(
    files: list[str], game_names: list[str], player: str | None, output: Output
) -> list[PlayedGame]:
    """Return the games in the named files, or else those in the save folder, oldest first."""
    if files:
        return read_games(files, game_names, player, output.screen)
    played = read_games(list(reversed(newest_first())), game_names, player, output.screen)
    # Dice that the player chose would count as their luck and their winnings.
    return [game for game in played if not game.has_chosen_dice]


def text_report(played: list[PlayedGame], details: bool, output: Output) -> Iterable[Block]:
    """Return the report for a person. On a terminal it fits one screen, unless it has details."""
    if output.stream.can_draw and not details:
        return one_screen_report(played, program())
    return stats_report(played, program(), details, headlines_last=output.stream.can_draw)


def plot_progress(played: list[PlayedGame], plot: Plot) -> None:
    """Write a figure with a panel for Pig, for poker, or for both."""
    from dicegames.training.figure import draw_progress

    panels = [(TRAINERS[game], summaries_of(game, played)) for game in GAME_NAMES]
    plot.write(partial(draw_progress, [(trainer, games) for trainer, games in panels if games]))


def split_games_and_files(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Return the arguments that name a game, and the files that the others match, each once."""
    game_names = []
    files = []
    for typed in arguments:
        if is_game_name(typed):
            game_names.append(typed)
        else:
            files += parsers.matching(typed)
    return game_names, list(dict.fromkeys(files))


def no_games_message(player: str | None, from_files: bool) -> str:
    whose = f" with {quoted(player)}" if player else ""
    where = "in those files" if from_files else f"in {save_folder()} yet, but for any with --dice"
    return f"There are no games{whose} {where}. pig-play or poker starts one."
