"""`pig-tournament`: ranking strategies exactly."""

import os
import re
from functools import partial

import typer

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.strategies import BUILT_IN, check_strategy_name, pig_strategy
from dicegames.analysis.pig.tournament import Tournament, run_tournament, tournament_field
from dicegames.cli.entrants import admit_entrants, expand_pattern, report_rejected
from dicegames.cli.options import Output, argument, blamed_on, option, refuse_together
from dicegames.cli.plotting import Plot
from dicegames.cli.rule_options import PigRuleOptions
from dicegames.engine.errors import StrategyError
from dicegames.engine.rules import Rules
from dicegames.engine.text import quoted
from dicegames.render.pig.tournament import Contest, contest_result
from dicegames.usercode.names import split_file_strategy
from dicegames.usercode.strategies import FileStrategy

MAX_RANGE = 1000


def file_and_function(text: str) -> tuple[str, str]:
    if source := split_file_strategy(text):
        return source
    raise ValueError(f"{quoted(text)} is not FILE.py:FUNCTION")


def pig_tournament(
    *,
    strategies: list[str] | None = argument(
        "STRATEGY...",
        "hold-at-N, a range such as hold-at-10..40, keep-pace, optimal or FILE.py:FUNCTION. "
        '"class/**/*.py:bold" enters every file in a folder. '
        f"Default: {' '.join(BUILT_IN)}, which also join a lone entrant.",
        autocompletion=lambda: list(BUILT_IN),
    ),
    adapter: str | None = option(
        "--adapter FILE.py:FUNCTION",
        'Ask each file through adapter(entry, position), which returns "roll" or "hold".',
    ),
    ranking: bool = option("--ranking", "The ranking alone."),
    details: bool = option("--details", "Add every pairing, and the costliest positions."),
    rule_options: PigRuleOptions,
    plot: Plot,
    output: Output,
) -> None:
    """Rank Pig strategies exactly, and find their weaknesses.

    Every strategy meets every other, and itself, with no sampling. A strategy file that fails is
    named and left out, and the exit status is then 1.

    Each file runs in a process of its own, with limits on time, memory and output. That is no
    sandbox: it can do whatever you can, so read code that you don't trust.

    Examples:
        dicegames pig-tournament
        dicegames pig-tournament hold-at-15..30 --goal 50
    """
    rules, goal = rule_options.rules, rule_options.exact_goal()
    if ranking:
        refuse_together("--ranking", "it leaves out all else", {"--details": details})
    with blamed_on("STRATEGY"):
        named = [name for typed in strategies or () for name in expanded(typed)]
    with blamed_on("--adapter"):
        through = None if adapter is None else file_and_function(adapter)
    if through:
        FileStrategy([through])  # so that a fault in it is told once, and blamed on nobody else
        named = [name for name in named if not is_same_file(name, through[0])] or named
    field = tournament_field(named, rules)
    policies, rejected = admit_entrants(field, partial(policy_named, goal, rules, through))
    if list(rejected) == strategies and not strategies[1:] and output.format != "json":
        raise StrategyError(rejected[strategies[0]])  # the only one asked about
    report_rejected(rejected, output.screen)
    results = run_tournament(policies, goal, rules) if policies else (Tournament(goal, (), ()), [])
    if policies or output.format == "json":
        contest = Contest(*results, rejected)
        output.show(contest_result(contest, output.stream.width, ranking, details))
    if policies and plot.path:
        from dicegames.render.pig.figures import draw_tournament

        plot.write(partial(draw_tournament, results[0]))
    if rejected:
        raise typer.Exit(1)


def expanded(typed: str) -> list[str]:
    """The strategies of a range or a pattern."""
    if ends := re.fullmatch(r"hold-at-([0-9]{1,9})\.\.([0-9]{1,9})", typed):
        targets = range(int(ends[1]), int(ends[2]) + 1)
        if not 1 <= len(targets) <= MAX_RANGE:
            raise ValueError(f"{quoted(typed)} must run upward, over at most {MAX_RANGE:,} values")
        return [check_strategy_name(f"hold-at-{target}") for target in targets]
    return expand_pattern(check_strategy_name(typed))


def is_same_file(name: str, path: str) -> bool:
    """An adapter may lie among the entries."""
    return os.path.realpath(name.rpartition(":")[0]) == os.path.realpath(path)


def policy_named(goal: int, rules: Rules, adapter: tuple[str, str] | None, name: str) -> Array:
    return policy_of(pig_strategy(name, 2, goal, rules, adapter), goal, rules, alone=False)
