"""Examining a program for problem 1, or for problems 4 to 8.

If we can tell which of its random draws are rolls, we *deal* its dice: we choose every face.
Otherwise it is judged by what many runs print. The *probes* are its first few runs, and games
*fit* if their rolls and questions are just those that the rules call for.
"""

from collections.abc import Sequence

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.examine.runs import (
    doubts_of_answers,
    judge_by_batches,
    judge_variety,
    mishaps_in,
    unless_too_few,
)
from dicegames.marking.judge.chance import judge_faces
from dicegames.marking.judge.games import NO_ROLLS, GameJudge
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.rolls import judge_printed_die, judge_single_rolls
from dicegames.marking.observations import Game
from dicegames.marking.probe.aim import aimed_plans, starting_scores
from dicegames.marking.probe.die import first_draw_of
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.read.dealt import DealtGames, read_dealt
from dicegames.marking.read.printed import printed_games
from dicegames.marking.run.plan import Die, Plan, Run, line_of
from dicegames.marking.verdicts import Basis, Evidence, Place, Report, decide, wants_more_runs

SINGLE_ROLLS = 13  # runs of problem 1. The first draws of so many show every face


class GameExaminer:
    """The examination of one program, as an answer to one problem."""

    def __init__(self, tester: Tester, problem: Problem, die: Die | None) -> None:
        self.tester = tester
        self.problem = problem
        self.die = die

    def report(self, probes: Sequence[Run]) -> Report:
        """Return the report from dealt dice if that works, and otherwise from what it prints."""
        report = self.examine_dealt(self.die, probes) if self.die else None
        return report or judge_by_batches(self.tester, self.free_plan, self.judge_printed)

    def judge_of(self, games: Sequence[Game]) -> GameJudge:
        return GameJudge(games, self.problem, self.tester.course)

    def free_plan(self, seed: int) -> Plan:
        """Return the plan of a run in which nothing is dealt."""
        if self.problem.takes != "score":
            return Plan(seed)
        scores = starting_scores(self.tester.course.goal)
        return Plan(seed, scores[seed % len(scores)])

    def examine_dealt(self, die: Die, probes: Sequence[Run]) -> Report | None:
        """Deal the dice and judge the runs. Return None if the draws turn out not to be rolls."""
        for sides, faces in die.faces.items():
            fairness = judge_faces(faces, line_of(first_draw_of(sides, die, probes).site))
            if fairness.evidence:
                return fairness
        if self.problem.judge == "roll":
            return self.examine_single_roll(die, probes)
        plans = aimed_plans(self.problem, self.tester.course)
        runs = self.tester.runs([plan._replace(die=die) for plan in plans])
        report = self.judge_dealt(runs, die)
        if report is None:
            return None
        if wants_more_runs(report):  # the toss looks unfair
            return judge_by_batches(
                self.tester,
                self.free_plan,
                lambda more: self.judge_dealt(more, die) or report,
                fewest=0,
            )
        wanted = min(len(plans), self.tester.most_runs)
        return unless_too_few(report, runs, wanted)

    def examine_single_roll(self, die: Die, probes: Sequence[Run]) -> Report | None:
        """Report on problem 1, or return None unless each run draws one die and shows it.

        The die is already known to be fair, so only a mishap can still be wrong.
        """
        seeds = range(len(probes) + 1, SINGLE_ROLLS + 1)
        runs = self.tester.runs([Plan(seed) for seed in seeds], probes)
        dealt = read_dealt(runs, die)
        is_followed = not dealt.hidden and all(len(game.rolls) == 1 for game in dealt.games)
        return mishaps_in(runs, self.tester) if is_followed else None

    def judge_dealt(self, runs: Sequence[Run], die: Die) -> Report | None:
        """Judge runs by the dice that they drew, or return None if those weren't their rolls."""
        dealt = read_dealt(runs, die)
        judge = self.judge_of(dealt.games)
        repeats = repeated_rolls(dealt, judge.fits)
        if repeats:
            return Report(repeats)
        # Rolls that aren't printed are real if the whole game, or all its totals, follow from them.
        hides_rolls = bool(dealt.hidden) and (judge.fits or judge.prints_true_totals())
        is_borne_out = judge.fits or hides_rolls
        if not is_borne_out and (not dealt.shows_digits or self.print_fits(runs)):
            return None  # the draws break the rules, but they may not be its real rolls
        mishaps = mishaps_in(runs, self.tester)
        if judge.fits and mishaps.evidence:
            return mishaps
        if hides_rolls:
            return Report(hidden_rolls(dealt, judge.by_rules))
        return judge.report(rolls_are_known=True).joined(doubts_of_answers(runs, self.tester))

    def print_fits(self, runs: Sequence[Run]) -> bool:
        """Return whether the printed rolls fit the rules. Then we followed the wrong draws."""
        return any(self.judge_of(games).fits for games in printed_games(runs))

    def judge_printed(self, runs: Sequence[Run]) -> Report:
        """Judge runs by what they print, in whichever reading of that fares best."""
        report = best_of([self.judge_games(games) for games in printed_games(runs)])
        variety = judge_variety(runs, self.tester)
        if variety.evidence and report != NO_ROLLS:
            return variety
        if report == NO_ROLLS and self.die and self.problem.judge == "play":
            # It may draw its dice, or name them in words that we don't know. Its sums will tell.
            games = read_dealt(runs, self.die).games
            report = self.judge_of(games).report(rolls_are_known=False)
        mishaps = mishaps_in(runs, self.tester)
        if mishaps.evidence and decide(report).verdict != "fail":
            return mishaps
        return report.joined(doubts_of_answers(runs, self.tester))

    def judge_games(self, games: Sequence[Game]) -> Report:
        """Judge games whose rolls were read from their print."""
        if self.problem.judge == "roll":
            report = judge_single_rolls([game for game in games if game.ending != "cut"])
        else:
            report = self.judge_of(games).report(rolls_are_known=False)
        if decide(report).verdict != "pass":
            return report
        return report.joined(judge_printed_die(games))


def best_of(reports: Sequence[Report]) -> Report:
    """Return the report of the reading that passes, or else the first that is definite."""
    order = ["pass", "fail", "unsure"]
    return min(reports, key=lambda report: order.index(decide(report).verdict))


def hidden_rolls(dealt: DealtGames, replays: Sequence[Replay]) -> list[Evidence]:
    """Return the evidence of rolls that were drawn and scored, and never printed."""
    hidden = set(dealt.hidden)
    evidence = []
    for replay in replays:
        for step in replay.steps:
            if step.roll in hidden:
                roll = step.roll
                who = "you" if step.after_roll.player == replay.person else "the computer"
                kind = "hidden-1" if roll.face == PIG_OUT else "hidden-roll"
                message = f"{who} rolled a {roll.face}, but that roll isn't printed"
                found = replay.evidence(step, roll.line, kind, message, Basis.KNOWN)
                evidence.append(found._replace(source_line=roll.source_line))
    return evidence


def repeated_rolls(dealt: DealtGames, fits: bool) -> list[Evidence]:
    """Return the evidence of rolls that are printed more often than they are drawn.

    A program that prints every roll twice, and plays by the rules, does no harm.
    """
    only_1s = all(roll.face == PIG_OUT for _, roll, _ in dealt.repeated)
    if fits and not only_1s:
        return []
    kind, message = "repeated-rolls", "The die is rolled once, and then that roll is used again"
    if only_1s:
        kind, message = "1-twice", "The 1 is printed twice, though it was rolled once"
    return [
        Evidence(
            kind, message, place=Place(game.lines, line, roll.line), source_line=roll.source_line
        )
        for game, roll, line in dealt.repeated
    ]
