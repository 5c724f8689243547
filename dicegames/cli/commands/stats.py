"""`stats`: what all of a player's games show."""

from collections.abc import Iterator, Mapping
from functools import partial

from dicegames.analysis.career import error_rate
from dicegames.cli import parsers
from dicegames.cli.careers import read_entries
from dicegames.cli.games.saved import NAMES, is_game_name
from dicegames.cli.games.studies import STUDIES
from dicegames.cli.options import Output, argument, option
from dicegames.cli.plotting import Plot
from dicegames.cli.saver import program
from dicegames.engine.text import quoted
from dicegames.render.blocks import Block
from dicegames.render.career import Entry, career_report, entries_csv
from dicegames.render.data import Result
from dicegames.saves.folder import newest_first, save_folder


def stats(
    *,
    games: list[str] | None = argument(
        "GAME...", "pig, poker, or saves. Default: all in the save folder.", parsers.path
    ),
    name: str | None = option(
        "--name TEXT", "Whose side to take. Default: seat 1.", parsers.as_typed
    ),
    plot: Plot,
    output: Output,
) -> None:
    """Your record, your level and your costliest habits.

    A point is one percentage point of your chance to win.

    Examples:
        dicegames stats
        dicegames stats pig --name Ann
    """
    wanted = list(filter(is_game_name, games or ())) or list(NAMES)
    files = [
        file for typed in games or () if not is_game_name(typed) for file in parsers.matching(typed)
    ]
    entries = read_entries(
        list(dict.fromkeys(files)) or newest_first()[::-1], wanted, name, output.screen
    )
    by_game = {game: [entry for entry in entries if entry.game == game] for game in NAMES}
    outings = {game: [entry.outing for entry in found] for game, found in by_game.items()}
    played = [game for game in NAMES if by_game[game]]
    whose = f" with {quoted(name)}" if name else ""
    where = "in those files" if files else f"in {save_folder()} yet"
    nothing = f"There are no games{whose} {where}. pig-play or poker starts one."
    if not played and output.format != "text":
        output.screen.note(nothing)
    totals = {game: STUDIES[game].wording.totals(outings[game]) for game in NAMES}
    rates = "\n".join(f"{game} {error_rate(outings[game]):.6f}" for game in wanted)
    output.show(
        Result(report(by_game) if played else [nothing], totals, entries_csv(entries), rates)
    )
    if plot.path and played:
        from dicegames.render.trend import draw_trends

        careers = [
            (outings[game], STUDIES[game].wording, STUDIES[game].anchors()) for game in played
        ]
        plot.write(partial(draw_trends, careers))


def report(by_game: Mapping[str, list[Entry]]) -> Iterator[Block]:
    for game, entries in by_game.items():
        if entries:
            yield from career_report(
                entries, STUDIES[game].wording, STUDIES[game].anchors(), program()
            )
