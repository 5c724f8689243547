"""`pig-odds`: Pig's exact answers."""

from functools import partial

from dicegames.analysis.pig.solver import duel
from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL
from dicegames.analysis.progress import advance
from dicegames.cli.options import Output, argument, option, refuse, refuse_together
from dicegames.cli.parsers import whole
from dicegames.cli.plotting import Plot
from dicegames.engine.pig import DEFAULT_GOAL, Position
from dicegames.engine.text import quoted
from dicegames.render.pig.odds import odds_result, policy_report, policy_rows
from dicegames.render.report import show_report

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
