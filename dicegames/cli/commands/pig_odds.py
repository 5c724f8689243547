"""`pig-odds`: Pig's exact answers."""

from functools import partial

from dicegames.analysis.pig.policy import best_reply
from dicegames.analysis.pig.solutions import duels
from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.strategies import BUILT_IN, check_strategy_name, pig_strategy
from dicegames.analysis.strategy_names import strategy_of_level
from dicegames.cli.options import Output, argument, option, refuse, refuse_together
from dicegames.cli.parsers import whole
from dicegames.cli.plotting import Plot
from dicegames.cli.rule_options import PigRuleOptions
from dicegames.engine.position import Position
from dicegames.engine.rules import CLASSIC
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
    rules, goal = rule_options.rules, rule_options.exact_goal(best_reply=against is not None)
    if last and not rules.equal_turns:
        refuse("--last", "the seats differ only under --rules equal-turns")

    def solution() -> Duel:
        if against is None:
            return duels(rules, goal)[last]
        return best_reply(pig_strategy(against, 2, goal, rules), goal, rules, last)

    if table:
        others = {"SCORE": score, "--quiet": output.format == "quiet"}
        refuse_together("--table", "it covers every position", others)
        show_policy(solution(), plot, output)
        return
    if plot.path:
        refuse("--plot", f"{quoted(plot.path)} would show the whole policy: add --table")
    position = typed_position(score, opponent, turn, goal).with_rules(rules, closes_round=last)
    settings: dict[str, object] = {} if rules is CLASSIC else {"rules": rules.name}
    settings |= {"last": last} if rules.equal_turns else {}
    settings |= {"against": printable(strategy_of_level(against, rules))} if against else {}
    output.show(odds_result(position, solution().odds(position), settings))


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


def show_policy(solution: Duel, plot: Plot, output: Output) -> None:
    if output.format == "text":
        show_report(output.stream, policy_report(solution, output.stream.width))
    else:
        for done, rows in enumerate(policy_rows(solution, output.format)):
            output.stream.write(rows)
            report_progress("Listing positions", done / solution.goal)
    if plot.path:
        from dicegames.render.pig.figures import draw_policy

        plot.write(partial(draw_policy, solution))
