"""A first look at a program: a few runs that show its input, its dice and its problem.

Those first runs are the *probes*. A *draw* is one random number that the program takes. The *hint*
is the problem that the file's name suggests, as p4.py suggests problem 4. A *field* is one figure
of the output, as it was printed in each run.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dicegames.marking.identify import estimate_problem, game_problem
from dicegames.marking.observations import GameRun, PrintedEstimate
from dicegames.marking.probe.aim import starting_scores
from dicegames.marking.probe.die import MAX_DRAWS_IN_A_TURN, find_die
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import ESTIMATES, Problem
from dicegames.marking.read.dealt import read_dealt
from dicegames.marking.read.estimates import estimates_in, prints_decimals, sample_of
from dicegames.marking.read.printed import printed_games
from dicegames.marking.run.plan import Die, Plan, Run

PROBES = 6  # We make this many first runs, or half as many if the first is as long as a whole game.
READS_ARGUMENTS = r"\bargv\b|argparse|\bclick\b|\btyper\b"
MIN_SHARE_PRINTED = 0.7  # A program that prints a smaller share of its draws is hiding rolls.
MAX_DRAWS_PER_LINE = 10  # A program that draws more for each printed line isn't showing a game.


class Survey(NamedTuple):
    """What the first runs of a program show."""

    probes: Sequence[Run]
    problem: Problem | None  # The program behaves like an answer to this.
    die: Die | None = None  # This is None unless we can tell which face each draw gives.
    games: Sequence[GameRun] = ()


def survey_of(tester: Tester, hint: Problem | None) -> Survey:
    """Make a program's first runs, and find what they show."""
    is_named_estimate = hint in ESTIMATES
    probes = probes_of(tester, is_named_estimate)
    whole = [run for run in probes if run.ended_normally]
    if not any(run.ended_normally or run.draw_count for run in probes):
        return Survey(probes, None)
    fields = estimates_in(whole)
    if is_estimating(whole or probes, fields, is_named_estimate, tester):
        if not fields:
            return Survey(probes, hint if is_named_estimate else None)
        # A sample is a run's dice and its count of trials, which we know only if we gave the count.
        samples = [sample_of(run) for run in whole] if tester.takes_number() else []
        return Survey(probes, estimate_problem(fields, samples, hint))
    return survey_of_games(probes, tester, hint)


def survey_of_games(probes: Sequence[Run], tester: Tester, hint: Problem | None) -> Survey:
    """Return the survey of a program that shows its rolls, in lines such as "- rolled a 3"."""
    die = find_die(tester, probes)
    games = games_of(probes, die)
    problem = game_problem(games, hint, tester.takes_number(), tester.course)
    # A run that broke off may look like any problem, unless it asks whether to roll or hold.
    whole_runs = sum(run.ended_normally for run in probes)
    is_unclear = whole_runs < len(probes) / 2 and not tester.asks_for("choice")
    if is_unclear or problem is None:
        problem = hint or problem
    return Survey(probes, problem, die, games)


def probes_of(tester: Tester, is_named_estimate: bool) -> list[Run]:
    """Return a program's first runs.

    If the program seems to read a command-line argument, and giving one changes what it does, then
    `tester.as_argument` is set, so that every later run gets an argument too.
    """
    number = starting_scores(tester.course)[0]  # This serves as a score or as a count of trials.
    plans = [Plan(seed, number) for seed in range(1, PROBES + 1)]
    bare = tester.runs([plans[0]])  # This run has no argument.
    lines = bare[0].output.count(b"\n") + 1
    shows_a_game = bare[0].ended_normally and 0 < bare[0].draw_count <= MAX_DRAWS_PER_LINE * lines
    if tester.source.mentions(READS_ARGUMENTS) and (is_named_estimate or not shows_a_game):
        tester.as_argument = True
        given = tester.runs([plans[0]])
        if (given[0].output, given[0].cause) != (bare[0].output, bare[0].cause):
            return more_probes(tester, plans, given)
        tester.as_argument = False
    return more_probes(tester, plans, bare)


def more_probes(tester: Tester, plans: Sequence[Plan], first: list[Run]) -> list[Run]:
    """Return the `first` run, which is already made, followed by runs of the later plans."""
    is_long = first[0].ended_normally and first[0].draw_count > MAX_DRAWS_IN_A_TURN
    count = PROBES // 2 if is_long else PROBES
    return tester.runs(plans[1:count], first)


def is_estimating(
    probes: Sequence[Run],
    fields: Sequence[Sequence[PrintedEstimate]],
    is_named_estimate: bool,
    tester: Tester,
) -> bool:
    """Return whether a program works out an estimate, as the answers to problems 2 and 3 do."""
    if tester.asks_for("choice"):
        return False
    runs_trials = tester.takes_number() and draws_for_each_trial(probes)
    has_decimals = prints_decimals(fields)
    if has_decimals and (is_named_estimate or runs_trials):
        return True  # Decimals are one sign of an estimate, and a second sign settles it.
    has_one_sign = has_decimals or runs_trials or (is_named_estimate and tester.takes_number())
    # A game may show one of those signs too, but a game would print its rolls.
    return has_one_sign and all(len(game.rolls) <= 1 for game in printed_games(probes))


def draws_for_each_trial(probes: Sequence[Run]) -> bool:
    """Return whether the input looks like a count of trials: given 90, each run drew 45 or more."""
    count = probes[0].plan.number or 0
    return min(run.draw_count for run in probes) >= count / 2


def games_of(probes: Sequence[Run], die: Die | None) -> Sequence[GameRun]:
    """Return the games of some runs, with their rolls taken from the draws or from the output.

    The draws are used if the output shows each draw once, or if it leaves many of the draws out.
    """
    dealt = read_dealt(probes, die) if die else None
    if dealt and dealt.shows_digits and not dealt.repeated:
        return dealt.games
    printed = printed_games(probes)
    printed_rolls = sum(len(game.rolls) for game in printed)
    if dealt and printed_rolls < MIN_SHARE_PRINTED * sum(len(game.rolls) for game in dealt.games):
        return dealt.games
    return printed
