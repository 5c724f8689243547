"""`pig-odds` and `pig-tournament`: Pig's exact answers."""

import glob
import os
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from dicegames.analysis.pig import strategies as roster
from dicegames.analysis.progress import report
from dicegames.cli.options import (
    Output,
    argument,
    blamed_on,
    offering,
    option,
    refuse,
    refuse_together,
)
from dicegames.cli.parsers import whole
from dicegames.cli.results import show_answer
from dicegames.engine.errors import StrategyError, quoted
from dicegames.engine.pig import DEFAULT_GOAL, Position
from dicegames.render.data import csv_table
from dicegames.render.report import show_report

if TYPE_CHECKING:
    from dicegames.cli.plotting import PlotFile

Goal = Annotated[
    int,
    option(
        "--goal N",
        f"The score that wins, up to {roster.MAX_EXACT_GOAL}. Default: {DEFAULT_GOAL}.",
        whole(1, roster.MAX_EXACT_GOAL),
    ),
]
Plot = Annotated[str | None, option("--plot FILE", "Draw it as .png, .svg or .pdf (plot extra).")]


def plot_file(ctx: typer.Context, path: str | None) -> "PlotFile | None":
    if path is None:
        return None
    from dicegames.cli.plotting import PlotFile

    return PlotFile(path, ctx.obj.args)


def pig_odds(
    *,
    ctx: typer.Context,
    score: Annotated[str | None, argument("SCORE", "Your banked score. Default: 0.")] = None,
    opponent: Annotated[str | None, argument("OPPONENT", "The opponent's score.")] = None,
    turn: Annotated[str | None, argument("TURN", "This turn's total. Default: 0.")] = None,
    goal: Goal = DEFAULT_GOAL,
    table: Annotated[
        bool, option("--table", "The whole policy: a grid, or every position as CSV or JSON.")
    ] = False,
    plot: Plot = None,
    output: Output,
) -> None:
    """The chance to win by rolling and by holding.

    Both players are taken to play perfectly afterwards.

    Examples:
        dicegames pig-odds 41 49 22
        dicegames pig-odds --table
    """
    if table:
        others = {"SCORE": score, "--quiet": output.format == "quiet"}
        refuse_together("--table", "it covers every position", others)
        show_policy(goal, plot_file(ctx, plot), output)
        return
    if plot is not None:
        refuse("--plot", f"{quoted(plot)} would show the whole policy: add --table")
    position = typed_position(score, opponent, turn, goal)
    from dicegames.analysis.pig.solver import duel
    from dicegames.render.pig.odds import odds_record, odds_report

    odds = duel(goal).odds(position)
    record = odds_record(position, odds)
    text = odds_report(position, odds)
    show_answer(output, text=text, json=record, csv=csv_table([record]), quiet=odds.best)


def typed_position(
    score: str | None, opponent: str | None, turn: str | None, goal: int
) -> Position:
    def short_of_goal(name: str, text: str | None, banked: int = 0) -> int:
        try:
            return 0 if text is None else whole(0, goal - 1 - banked)(text)
        except ValueError as error:
            refuse(name, f"{error}: a position must be short of the goal, {goal}")

    banked = short_of_goal("SCORE", score)
    if score is not None and opponent is None:
        refuse("OPPONENT", f"it is missing: give both scores, as in pig-odds {banked} 0")
    others = short_of_goal("OPPONENT", opponent), short_of_goal("TURN", turn, banked)
    return Position(banked, *others, goal)


def show_policy(goal: int, plot: "PlotFile | None", output: Output) -> None:
    from dicegames.analysis.pig.solver import duel
    from dicegames.render.pig.odds import policy_report, policy_rows

    solution = duel(goal)
    if output.format == "text":
        show_report(output.stream, policy_report(solution, output.stream.width))
    else:
        for done, rows in enumerate(policy_rows(solution, output.format)):
            output.stream.write(rows)
            report("Listing positions", done / goal)
    if plot:
        from dicegames.render.figures import draw_policy

        plot.write(partial(draw_policy, solution))


def pig_tournament(
    *,
    ctx: typer.Context,
    strategies: Annotated[
        list[str] | None,
        argument(
            "STRATEGY...",
            "hold-at-N, keep-pace, optimal or FILE.py:FUNCTION; 'class/*.py:bold' enters a whole "
            f"folder. Default: {' '.join(roster.BUILT_IN)}, which also join a lone entrant.",
            autocompletion=offering(*roster.BUILT_IN),
        ),
    ] = None,
    goal: Goal = DEFAULT_GOAL,
    plot: Plot = None,
    output: Output,
) -> None:
    """Rank Pig strategies exactly, and find their leaks.

    Every strategy meets every other, and itself, with no sampling. A strategy file that fails is
    named and left out, and the exit status is then 1.

    Examples:
        dicegames pig-tournament
        dicegames pig-tournament hold-at-21 hold-at-25 --goal 50
    """
    with blamed_on("STRATEGY"):
        named = [roster.check_strategy_name(name) for name in strategies or ()]
    field = roster.tournament_field([name for pattern in named for name in expanded(pattern)])
    figure = plot_file(ctx, plot)
    from dicegames.analysis.pig.policy import tabulate
    from dicegames.analysis.pig.tournament import run_tournament
    from dicegames.render.pig.odds import tournament_record, tournament_report

    tables = {}
    for name in field:
        try:
            strategy = roster.pig_strategy(name, 2, goal)
            tables[strategy.name] = tabulate(strategy, goal, alone=False)
        except StrategyError as error:
            if not named[1:] and name in named:
                raise  # the only one asked about
            output.screen.error(f"{error}. It is left out.")
    if tables:
        tournament = run_tournament(tables, goal)
        show_answer(
            output,
            text=tournament_report(tournament, output.stream.width),
            json=tournament_record(tournament),
            csv=csv_table([pairing._asdict() for pairing in tournament.pairings]),
            quiet="\n".join(standing.strategy for standing in tournament.ranking),
        )
        if figure:
            from dicegames.render.figures import draw_tournament

            figure.write(partial(draw_tournament, tournament))
    if len(tables) < len(field):
        raise typer.Exit(1)


def expanded(name: str) -> Iterator[str]:
    """A shell can't expand `class/*.py:bold`, as no file ends in `:bold`."""
    path, function = roster.split_file_strategy(name) or ("", "")
    files = [] if os.path.exists(path) else sorted(glob.glob(os.path.expanduser(path)))
    yield from [f"{file}:{function}" for file in files] or [name]
