"""`pig-odds`: Pig's exact answers."""

from functools import partial

from dicegames.analysis.pig.policy import best_reply
from dicegames.analysis.pig.solutions import duels
from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.strategies import BUILT_IN, check_strategy_name, pig_strategy
from dicegames.analysis.strategy_names import strategy_of_level
from dicegames.cli.output import Output
from dicegames.cli.parsing.options import argument, option, refuse, refuse_together
from dicegames.cli.parsing.parsers import whole
from dicegames.cli.parsing.rule_options import PigRuleOptions
from dicegames.cli.plotting import Plot
from dicegames.engine.position import Position
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.text import printable, quoted
from dicegames.render.pig.odds import odds_result, policy_report, policy_rows
from dicegames.render.report import show_report
from dicegames.tasks.progress import report_progress


def pig_odds(
    *,
    score: str | None = argument("SCORE", "Your banked score. Default: 0."),
    opponent: str | None = argument("OPPONENT", "The opponent's score."),
    turn: str | None = argument("TURN", "This turn's total. Default: 0."),
    rule_options: PigRuleOptions,
    against: str | None = option(
        "--against STRATEGY",
        "Give the best reply to this opponent.",
        check_strategy_name,
        offer=BUILT_IN,
    ),
    last: bool = option("--last", "Under equal-turns, speak for the seat that closes each round."),
    table: bool = option("--table", "The whole policy: a grid, or every position as CSV or JSON."),
    plot: Plot,
    output: Output,
) -> None:
    """The chance to win by rolling and by holding.

    Both players are taken to play perfectly afterwards, unless you give --against. The goal may be
    up to 300, or 150 with two-dice, equal-turns or --against.

    Examples:
        dicegames pig-odds 41 49 22
        dicegames pig-odds --table
        dicegames pig-odds --against hold-at-20
    """
    rules = rule_options.rules
    goal = rule_options.exact_goal(best_reply=against is not None)
    if last and not rules.equal_turns:
        refuse("--last", "the seats differ only under --rules equal-turns")
    if table:
        others = {"SCORE": score, "--quiet": output.format == "quiet"}
        refuse_together("--table", "it covers every position", others)
        show_policy(solve(rules, goal, against, last), plot, output)
        return
    if plot.path:
        refuse("--plot", f"{quoted(plot.path)} would show the whole policy: add --table")
    position = typed_position(score, opponent, turn, goal).with_rules(rules, closes_round=last)
    odds = solve(rules, goal, against, last).odds(position)
    output.show(odds_result(position, odds, unusual_settings(rules, against, last)))


def solve(rules: Rules, goal: int, against: str | None, last: bool) -> Duel:
    """Return the best play against the named strategy, or else against perfect play.

    The play is for the seat that moves first in each round, or with `last` for the other seat.
    """
    if against is None:
        opener, closer = duels(rules, goal)
        return closer if last else opener
    rival = pig_strategy(against, seats=2, goal=goal, rules=rules)
    return best_reply(rival, goal, rules, last)


def unusual_settings(rules: Rules, against: str | None, last: bool) -> dict[str, object]:
    """Return the fields that a result adds when it isn't for perfect play by the classic rules."""
    settings: dict[str, object] = {}
    if rules is not CLASSIC:
        settings["rules"] = rules.name
    if rules.equal_turns:
        settings["last"] = last
    if against:
        settings["against"] = printable(strategy_of_level(against, rules))
    return settings


def typed_position(
    score: str | None, opponent: str | None, turn: str | None, goal: int
) -> Position:
    """Parse the three arguments as a position in which nobody has yet reached the goal."""

    def parse_points(name: str, text: str | None, highest: int) -> int:
        if text is None:
            return 0
        try:
            return whole(0, highest)(text)
        except ValueError as error:
            refuse(name, f"{error}: a position must be short of the goal, {goal}")

    banked = parse_points("SCORE", score, highest=goal - 1)
    if score is not None and opponent is None:
        refuse("OPPONENT", f"it is missing: give both scores, as in pig-odds {banked} 0")
    opponent_score = parse_points("OPPONENT", opponent, highest=goal - 1)
    turn_score = parse_points("TURN", turn, highest=goal - 1 - banked)
    return Position(banked, opponent_score, turn_score, goal)


def show_policy(solution: Duel, plot: Plot, output: Output) -> None:
    """Show the best move everywhere: as a short grid in text, or as data for every position."""
    if output.format == "text":
        show_report(output.stream, policy_report(solution, output.stream.width))
    else:
        # There can be millions of rows, so they are written as they are made, a score at a time.
        for done, rows in enumerate(policy_rows(solution, output.format)):
            output.stream.write(rows)
            report_progress("Listing positions", done / solution.goal)
    if plot.path:
        from dicegames.render.pig.figures import draw_policy

        plot.write(partial(draw_policy, solution))
