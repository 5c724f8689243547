"""`pig-tournament`: ranking strategies exactly."""

import os
import re
from functools import partial

import typer

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.strategies import BUILT_IN, check_strategy_name, pig_strategy
from dicegames.analysis.pig.tournament import Tournament, run_tournament, tournament_entrants
from dicegames.cli.entrants import Entrants, report_rejected
from dicegames.cli.output import Output
from dicegames.cli.parsing.options import argument, blamed_on, option, refuse, refuse_together
from dicegames.cli.parsing.rule_options import PigRuleOptions
from dicegames.cli.plotting import Plot
from dicegames.engine.errors import StrategyError
from dicegames.engine.rules import Rules
from dicegames.engine.text import quoted
from dicegames.render.pig.tournament import Contest, contest_result
from dicegames.usercode.names import split_file_strategy
from dicegames.usercode.strategies import FileStrategy

HOLD_AT_RANGE = r"hold-at-([0-9]{1,9})\.\.([0-9]{1,9})"  # such as hold-at-10..40
MAX_RANGE = 1000

Adapter = tuple[str, str]  # the FILE and FUNCTION of `--adapter`


def pig_tournament(
    *,
    strategies: list[str] | None = argument(
        "STRATEGY...",
        "hold-at-N, a range such as hold-at-10..40, keep-pace, optimal or FILE.py:FUNCTION. "
        '"entries/*.py:bold" enters every file that matches, and class.zip:bold every student. '
        f"Default: {' '.join(BUILT_IN)}, which also join a lone entrant.",
        offer=BUILT_IN,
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
    rules = rule_options.rules
    goal = rule_options.exact_goal()
    if ranking:
        refuse_together("--ranking", "it leaves out all else", {"--details": details})
    entrants = Entrants(output.clean_up)  # A class's zip is unpacked until the command ends.
    names = typed_entrants(strategies or [], entrants)
    checked_adapter = None
    if adapter is not None:
        checked_adapter = check_adapter(adapter)
        names = without_adapter(names, checked_adapter)
    load = partial(load_policy, goal, rules, checked_adapter)
    # With no names the built-in strategies play, but not if the user's arguments gave no entrant.
    playing = tournament_entrants(names, rules) if names or not strategies else []
    policies, rejected = entrants.admit(playing, load)

    # JSON is printed even for an empty tournament, since it lists the strategies that failed.
    always_show = output.format == "json"
    if strategies and len(strategies) == 1 and list(rejected) == strategies and not always_show:
        raise StrategyError(rejected[strategies[0]])  # the only one asked about has failed
    report_rejected(rejected, output.screen)
    if policies:
        # A profile has one strategy's rank, and its costliest kind of mistake.
        tournament, profiles = run_tournament(policies, goal, rules)
        contest = Contest(tournament, profiles, rejected)
        output.show(contest_result(contest, output.stream.width, ranking, details))
        plot_tournament(tournament, plot)
    elif always_show:
        contest = Contest(Tournament(goal, pairings=(), ranking=()), [], rejected)
        output.show(contest_result(contest, output.stream.width, ranking, details))
    if rejected:
        raise typer.Exit(1)


def plot_tournament(tournament: Tournament, plot: Plot) -> None:
    """Write the tournament's figure, if one was asked for."""
    if plot.path:
        from dicegames.render.pig.figures import draw_tournament

        plot.write(partial(draw_tournament, tournament))


def typed_entrants(arguments: list[str], entrants: Entrants) -> list[str]:
    """Return the strategies that the arguments name, with ranges and patterns spelled out."""
    names = []
    with blamed_on("STRATEGY"):
        for typed in arguments:
            names += expand(typed, entrants)
    return names


def expand(typed: str, entrants: Entrants) -> list[str]:
    """Return the strategies of one argument, which may be a name, a range or a pattern of files."""
    match = re.fullmatch(HOLD_AT_RANGE, typed)
    if not match:
        return entrants.expand(check_strategy_name(typed))
    lowest, highest = match.groups()
    targets = range(int(lowest), int(highest) + 1)
    if not 1 <= len(targets) <= MAX_RANGE:
        raise ValueError(f"{quoted(typed)} must run upward, over at most {MAX_RANGE:,} values")
    return [check_strategy_name(f"hold-at-{target}") for target in targets]


def check_adapter(typed: str) -> Adapter:
    """Parse and load the adapter, so that its faults are reported once and blame no entrant."""
    adapter = split_file_strategy(typed)
    if adapter is None:
        refuse("--adapter", f"{quoted(typed)} is not FILE.py:FUNCTION")
    FileStrategy([adapter])  # This loads the file, and raises an error if it is faulty.
    return adapter


def without_adapter(names: list[str], adapter: Adapter) -> list[str]:
    """Leave out the adapter's own file, which a pattern may match, unless nothing else is left."""
    adapter_file, _ = adapter
    others = []
    for name in names:
        file, _, _ = name.rpartition(":")
        if os.path.realpath(file) != os.path.realpath(adapter_file):
            others.append(name)
    return others or names


def load_policy(goal: int, rules: Rules, adapter: Adapter | None, name: str) -> Array:
    """Return the named strategy's choice in every position of a two-seat game."""
    strategy = pig_strategy(name, seats=2, goal=goal, rules=rules, adapter=adapter)
    return policy_of(strategy, goal, rules, alone=False)
