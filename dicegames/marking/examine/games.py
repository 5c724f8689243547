"""Examining a program for problem 1, or for problems 4 to 8.

A *draw* is one random number that the program takes. If we can tell which draws are rolls, we
*deal* the dice: we choose every face. Otherwise the program is judged by what many runs print.
Games *fit* if their rolls and questions are just those that the rules call for. The *survey* is
what the program's first few runs, the *probes*, showed. A *toss* picks who starts, by chance.
"""

from collections.abc import Sequence

from dicegames.engine.dice import SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.evidence import NOTHING_WRONG, Evidence, Moves, Place, Report
from dicegames.marking.examine.batches import judge_by_batches, unsure_if_too_few_runs
from dicegames.marking.examine.guesses import doubts_of_answers
from dicegames.marking.examine.real_runs import check_runs_differ, check_runs_end
from dicegames.marking.judge.chance import check_die_has_six_faces
from dicegames.marking.judge.games import NO_ROLLS, GameJudge
from dicegames.marking.judge.rolls import check_one_roll_each, check_printed_die
from dicegames.marking.observations import GameRun
from dicegames.marking.probe.aim import aimed_plans, starting_scores
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.read.dealt import DealtGames, read_dealt
from dicegames.marking.read.printed import printed_games
from dicegames.marking.run.plan import Die, Plan, Run
from dicegames.marking.survey import Survey
from dicegames.marking.verdicts import passes, proves_a_fault, run_checks, wants_more_runs

LINES_OF_CONTEXT = 4
SCORE_AS_ARGUMENT = "It takes its score from the command line. The assignment asks for a prompt."
NO_1_READ = "No 1 was found in its output, which may tell of one in words"


def examine_games(survey: Survey, problem: Problem, tester: Tester) -> Report:
    """Return the report on a program that rolls one die, or plays Pig."""
    report = GameExaminer(survey, problem, tester).report()
    return report.with_note(SCORE_AS_ARGUMENT) if problem.takes and tester.as_argument else report


class GameExaminer:
    """The examination of one program, as an answer to one problem."""

    def __init__(self, survey: Survey, problem: Problem, tester: Tester) -> None:
        self.probes = survey.probes
        self.die = survey.die
        self.problem = problem
        self.tester = tester

    def report(self) -> Report:
        """Judge the program on dealt dice if we can deal them, or else by what it prints."""
        die = self.die
        if die is None:
            return self.examine_printed()
        examine = self.examine_one_roll if self.problem.judge == "roll" else self.examine_dealt
        return run_checks(lambda: self.check_die_is_fair(die), lambda: examine(die))

    def judge_of(self, games: Sequence[GameRun], were_dealt: bool = False) -> GameJudge:
        return GameJudge(games, self.problem, self.tester.course, were_dealt)

    def ordinary_plan(self, seed: int) -> Plan:
        """Return the plan of a run in which nothing is dealt."""
        if self.problem.takes != "score":
            return Plan(seed)
        scores = starting_scores(self.tester.course)
        return Plan(seed, scores[seed % len(scores)])

    def check_die_is_fair(self, die: Die) -> Report:
        """Check that each kind of draw that is used as a die gives the six faces equally often."""
        for faces in die.faces.values():
            report = check_die_has_six_faces(faces)
            if not passes(report):
                return report
        return NOTHING_WRONG

    def examine_one_roll(self, die: Die) -> Report:
        """Report on problem 1. If each run prints its one roll, just check that the runs end."""
        # We spread the runs' first draws evenly, so seeds 1 to 13 give every face at least twice.
        seeds = range(len(self.probes) + 1, 2 * SIDES + 2)
        runs = self.tester.runs([Plan(seed) for seed in seeds], self.probes)
        dealt = read_dealt(runs, die)
        shows_its_draw = not dealt.hidden and all(len(game.rolls) == 1 for game in dealt.games)
        if shows_its_draw:
            return check_runs_end(runs, self.tester)
        return self.examine_printed()

    def examine_dealt(self, die: Die) -> Report:
        """Deal dice that test the edges of the rules, such as a turn of exactly 20, and judge."""
        plans = aimed_plans(self.problem, self.tester.course)
        runs = self.tester.runs([plan._replace(die=die) for plan in plans])
        dealt = read_dealt(runs, die)
        judge = self.judge_of(dealt.games, were_dealt=True)
        repeats = check_rolls_are_new(dealt, judge.fits)
        if not passes(repeats):
            return repeats
        if not self.draws_are_its_rolls(runs, dealt, judge):
            return self.examine_printed()
        report = self.judge_dealt(runs, dealt, judge)
        if wants_more_runs(report):  # The toss looks unfair.
            report = judge_by_batches(
                self.tester, self.ordinary_plan, self.judge_tosses, min_runs=0
            )
        report = unsure_if_too_few_runs(report, runs, min(len(plans), self.tester.max_runs))
        return report.joined(check_every_roll_counts(dealt)) if passes(report) else report

    def draws_are_its_rolls(self, runs: Sequence[Run], dealt: DealtGames, judge: GameJudge) -> bool:
        """Return whether a program really plays with the draws that we took for its rolls.

        We trust the draws if the games fit, or if some draws aren't printed but the scores add up.
        Otherwise three things must be true: every 2 to 6 that is drawn is printed, no roll is
        printed without being drawn, and the games don't fit with the printed rolls either.
        """
        if judge.fits or (dealt.hidden and judge.scores_add_up()):
            return True
        return (
            dealt.shows_digits and not dealt.strays and not self.judge_of(printed_games(runs)).fits
        )

    def judge_dealt(self, runs: Sequence[Run], dealt: DealtGames, judge: GameJudge) -> Report:
        """Judge games whose rolls are known. A crash, say, is reported only if the games fit."""
        endings = check_runs_end(runs, self.tester)
        if judge.fits and not passes(endings):
            return judge.check_scores().joined(endings)
        report = judge.report()
        if dealt.hidden and (judge.fits or judge.scores_add_up()):
            # With rolls missing, the output can't show where turns ended, so report those rolls.
            hidden = check_rolls_are_printed(dealt, judge).evidence
            report = report._replace(evidence=hidden or report.evidence)
        return report.with_doubts(doubts_of_answers(runs, self.tester))

    def judge_tosses(self, runs: Sequence[Run]) -> Report:
        """Judge many ordinary runs by the dice that they drew, to see whether the toss is fair."""
        assert self.die
        dealt = read_dealt(runs, self.die)
        return self.judge_dealt(runs, dealt, self.judge_of(dealt.games, were_dealt=True))

    def examine_printed(self) -> Report:
        """Judge many ordinary runs by the rolls that they print."""
        return judge_by_batches(self.tester, self.ordinary_plan, self.judge_printed)

    def judge_printed(self, runs: Sequence[Run]) -> Report:
        """Judge runs whose rolls have to be read from their output."""
        games = printed_games(runs)
        faces = {roll.face for game in games for roll in game.rolls}
        report = self.check_printed_rolls(runs, games) if faces else self.check_without_rolls(runs)
        if not proves_a_fault(report) and not all(run.ended_normally for run in runs):
            return check_runs_end(runs, self.tester)
        if faces and PIG_OUT not in faces:
            report = report.with_doubts([NO_1_READ])
        return report.with_doubts(doubts_of_answers(runs, self.tester))

    def check_printed_rolls(self, runs: Sequence[Run], games: Sequence[GameRun]) -> Report:
        return run_checks(
            lambda: check_runs_differ(runs, self.tester),
            lambda: self.check_play(games),
            lambda: check_printed_die(games),
        )

    def check_without_rolls(self, runs: Sequence[Run]) -> Report:
        """Check runs in whose output no roll was found, as when the dice are shown as pictures."""
        if self.die and self.problem.judge == "play":  # The scores can be checked by the draws.
            return self.judge_of(read_dealt(runs, self.die).games).report()
        return NO_ROLLS

    def check_play(self, games: Sequence[GameRun]) -> Report:
        if self.problem.judge == "roll":
            return check_one_roll_each([game for game in games if game.ending != "cut"])
        return self.judge_of(games).report()


def check_rolls_are_printed(dealt: DealtGames, judge: GameJudge) -> Report:
    """Check that the output tells of every roll that was drawn and played with."""
    hidden = set(dealt.hidden)
    # In a game for two, unprinted dice may be a toss if none comes in a game's second half.
    late_rolls = {roll for game in dealt.games for roll in game.rolls[len(game.rolls) // 2 :]}
    may_be_toss = judge.problem.seats == 2 and hidden.isdisjoint(late_rolls)
    evidence = []
    for replay in judge.by_rules:
        for step in replay.steps:
            if step.roll in hidden:
                who = "you" if step.after_roll.player == replay.person else "the computer"
                kind = "hidden-1" if step.roll.face == PIG_OUT else "hidden-roll"
                message = f"{who} rolled a {step.roll.face}, but that roll isn't printed"
                grounds = None if may_be_toss else Moves(were_dealt=True)
                evidence.append(replay.evidence(step, step.roll.line, kind, message, grounds))
    return Report(evidence)


def check_rolls_are_new(dealt: DealtGames, fits: bool) -> Report:
    """Check that no roll is printed more often than it is drawn.

    Repeats are allowed if the games fit, unless only the 1 is ever repeated.
    """
    only_1s = all(roll.face == PIG_OUT for _, roll, _ in dealt.repeated)
    if fits and not only_1s:
        return NOTHING_WRONG
    kind, message = "repeated-rolls", "The last roll is shown again, in place of a new one"
    if only_1s:
        kind, message = "1-twice", "The 1 is printed twice, though it was rolled once"
    places = [Place(game.lines, line, roll.line) for game, roll, line in dealt.repeated]
    return Report([Evidence(kind, message, Moves(were_dealt=True), place) for place in places])


def check_every_roll_counts(dealt: DealtGames) -> Report:
    """Check that every line which looks like a roll shows a roll that counts in the game."""
    message = "This line shows a roll that doesn't seem to count in the game"
    places = [
        Place(game.lines, line, max(0, line - LINES_OF_CONTEXT)) for game, line in dealt.strays
    ]
    return Report([Evidence("extra-roll", message, place=place) for place in places])
