"""A first look at a program: a few runs that show what it takes, how it rolls, and what it does.

Those runs are its *probes*. A *draw* is one random number that it takes, and the *hint* is the
problem that its file's name suggests.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dicegames.marking.identify import estimate_problem, game_problem
from dicegames.marking.observations import GameRun, PrintedEstimate
from dicegames.marking.probe.aim import starting_scores
from dicegames.marking.probe.die import MAX_DRAWS_IN_A_TURN, find_die
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.read.dealt import read_dealt
from dicegames.marking.read.estimates import estimates_in, sample_of
from dicegames.marking.read.printed import printed_games
from dicegames.marking.run.plan import Die, Plan, Run

PROBES = 6  # Half as many will do for a whole game, as each then has many draws.
READS_ARGUMENTS = r"\bargv\b|argparse|\bclick\b|\btyper\b"
MIN_SHARE_PRINTED = 0.7  # A program that prints fewer of its draws is hiding rolls.
MAX_DRAWS_PER_LINE = 10  # A program that draws more for each printed line isn't telling a game.


class Survey(NamedTuple):
    """What the first runs of a program show."""

    probes: Sequence[Run]
    problem: Problem | None  # The program behaves like an answer to this.
    die: Die | None = None  # This is None unless its draws can be followed.
    games: Sequence[GameRun] = ()


def survey_of(tester: Tester, hint: Problem | None) -> Survey:
    """Make a program's first runs, and find what they show."""
    is_named_estimate = hint is not None and hint.judge == "estimate"
    probes = probes_of(tester, is_named_estimate)
    whole = [run for run in probes if run.is_whole]
    if not any(run.is_whole or run.draw_count for run in probes):
        return Survey(probes, None)
    fields = estimates_in(whole)
    if is_estimating(whole or probes, fields, is_named_estimate, tester):
        if not fields:
            return Survey(probes, hint if is_named_estimate else None)
        samples = [sample_of(run) for run in whole] if tester.takes_number() else []
        return Survey(probes, estimate_problem(fields, samples, hint))
    die = find_die(tester, probes)
    games = games_of(probes, die)
    problem = game_problem(games, hint, tester.takes_number(), tester.course)
    # Half a run may look like anything, unless it asks a person whether to roll or hold.
    is_unclear = len(whole) < len(probes) / 2 and not tester.asks_for("choice")
    if is_unclear or problem is None:
        problem = hint or problem
    return Survey(probes, problem, die, games)


def probes_of(tester: Tester, is_named_estimate: bool) -> list[Run]:
    """Return a program's first runs.

    If it seems to want a command-line argument, and one changes what it does, then the tester is
    told to give it one from now on.
    """
    number = starting_scores(tester.course)[0]  # This is fit for a count too.
    plans = [Plan(seed, number) for seed in range(1, PROBES + 1)]
    bare = tester.runs([plans[0]])  # This run has no argument.
    lines = bare[0].output.count(b"\n") + 1
    tells_a_game = bare[0].is_whole and 0 < bare[0].draw_count <= MAX_DRAWS_PER_LINE * lines
    if tester.source.mentions(READS_ARGUMENTS) and (is_named_estimate or not tells_a_game):
        tester.as_argument = True
        given = tester.runs([plans[0]])
        if (given[0].output, given[0].cause) != (bare[0].output, bare[0].cause):
            return more_probes(tester, plans, given)
        tester.as_argument = False
    return more_probes(tester, plans, bare)


def more_probes(tester: Tester, plans: Sequence[Plan], first: list[Run]) -> list[Run]:
    """Return the run of the first plan, which has been made, and then those of the others."""
    is_long = first[0].is_whole and first[0].draw_count > MAX_DRAWS_IN_A_TURN
    count = PROBES // 2 if is_long else PROBES
    return tester.runs(plans[1:count], first)


def is_estimating(
    probes: Sequence[Run],
    fields: Sequence[Sequence[PrintedEstimate]],
    is_named_so: bool,
    tester: Tester,
) -> bool:
    """Return whether a program works out a figure, and isn't just telling a game."""
    if tester.asks_for("choice"):
        return False
    count = probes[0].plan.number or 0
    draws_for_count = tester.takes_number() and min(run.draw_count for run in probes) >= count / 2
    has_decimals = any(estimate.step < 1 for estimates in fields for estimate in estimates)
    if has_decimals and (is_named_so or draws_for_count):
        return True
    has_some_sign = has_decimals or draws_for_count or (is_named_so and tester.takes_number())
    if not has_some_sign:
        return False
    # A game may show one such sign too, but it would print its rolls.
    return all(len(game.rolls) <= 1 for game in printed_games(probes))


def games_of(probes: Sequence[Run], die: Die | None) -> Sequence[GameRun]:
    """Return the games of some runs, with their rolls taken from the draws or from the output.

    The draws are used if the output shows each of them once, or shows far fewer rolls than that.
    """
    dealt = read_dealt(probes, die) if die else None
    if dealt and dealt.shows_digits and not dealt.repeated:
        return dealt.games
    printed = printed_games(probes)
    printed_rolls = sum(len(game.rolls) for game in printed)
    if dealt and printed_rolls < MIN_SHARE_PRINTED * sum(len(game.rolls) for game in dealt.games):
        return dealt.games
    return printed
