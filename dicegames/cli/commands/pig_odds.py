"""`pig-odds` and `pig-tournament`: Pig's exact answers."""

import glob
import os
from collections.abc import Iterator
from functools import partial

import typer

from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.solver import duel
from dicegames.analysis.pig.strategies import (
    BUILT_IN,
    MAX_EXACT_GOAL,
    check_strategy_name,
    pig_strategy,
)
from dicegames.analysis.pig.tournament import run_tournament, tournament_field
from dicegames.analysis.progress import advance
from dicegames.cli.options import Output, argument, blamed_on, option, refuse, refuse_together
from dicegames.cli.parsers import whole
from dicegames.cli.plotting import Plot
from dicegames.engine.errors import StrategyError
from dicegames.engine.pig import DEFAULT_GOAL, Position
from dicegames.engine.text import quoted
from dicegames.render.pig.odds import odds_result, policy_report, policy_rows
from dicegames.render.pig.tournament import tournament_result
from dicegames.render.report import show_report
from dicegames.usercode.names import split_file_strategy

GOAL = option(
    "--goal N",
    f"The score that wins, up to {MAX_EXACT_GOAL}.",
    whole(1, MAX_EXACT_GOAL),
    DEFAULT_GOAL,
)


def pig_odds(
    *,
    score: str | None = argument("SCORE", "Your banked score. Default: 0."),
    opponent: str | None = argument("OPPONENT", "The opponent's score."),
    turn: str | None = argument("TURN", "This turn's total. Default: 0."),
    goal: int = GOAL,
    table: bool = option("--table", "The whole policy: a grid, or every position as CSV or JSON."),
    plot: Plot,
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
        show_policy(goal, plot, output)
        return
    if plot.path:
        refuse("--plot", f"{quoted(plot.path)} would show the whole policy: add --table")
    position = typed_position(score, opponent, turn, goal)
    output.show(odds_result(position, duel(goal).odds(position)))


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


def show_policy(goal: int, plot: Plot, output: Output) -> None:
    solution = duel(goal)
    if output.format == "text":
        show_report(output.stream, policy_report(solution, output.stream.width))
    else:
        for done, rows in enumerate(policy_rows(solution, output.format)):
            output.stream.write(rows)
            advance("Listing positions", done / goal)
    if plot.path:
        from dicegames.render.pig.figures import draw_policy

        plot.write(partial(draw_policy, solution))


def pig_tournament(
    *,
    strategies: list[str] | None = argument(
        "STRATEGY...",
        'hold-at-N, keep-pace, optimal or FILE.py:FUNCTION; "class/*.py:bold" enters a whole '
        f"folder. Default: {' '.join(BUILT_IN)}, which also join a lone entrant.",
        autocompletion=lambda: list(BUILT_IN),
    ),
    goal: int = GOAL,
    plot: Plot,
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
        named = [check_strategy_name(name) for name in strategies or ()]
    field = tournament_field([name for pattern in named for name in expanded(pattern)])
    policies = {}
    for name in field:
        try:
            strategy = pig_strategy(name, 2, goal)
            policies[strategy.name] = policy_of(strategy, goal, alone=False)
        except StrategyError as error:
            if not named[1:] and name in named:
                raise  # the only one asked about
            output.screen.error(f"{error}. It is left out.")
    if policies:
        tournament = run_tournament(policies, goal)
        output.show(tournament_result(tournament, output.stream.width))
        if plot.path:
            from dicegames.render.pig.figures import draw_tournament

            plot.write(partial(draw_tournament, tournament))
    if len(policies) < len(field):
        raise typer.Exit(1)


def expanded(name: str) -> Iterator[str]:
    """A shell can't expand `class/*.py:bold`, as no file ends in `:bold`."""
    path, function = split_file_strategy(name) or ("", "")
    files = [] if os.path.exists(path) else glob.glob(os.path.expanduser(path))
    yield from sorted(f"{file.replace(os.sep, '/')}:{function}" for file in files) or [name]
