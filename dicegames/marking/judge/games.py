"""Problems 4 to 8: all the checks of a program's games of Pig, in order.

To *replay* a game is to play the program's rolls through our own engine. Games *fit* when their
rolls, played by the rules, end each game just where the program ended it. Then it remains to check
what was printed, which an *audit* does by comparing every number with the true scores.

Games that don't fit are replayed again *as played*, with each turn ending where the program ended
it, to find the first thing that went wrong.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, pairwise, takewhile

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.evidence import (
    NOTHING_WRONG,
    EveryRun,
    Evidence,
    Moves,
    Report,
    fault,
    inconclusive,
)
from dicegames.marking.judge.last_score import check_1_loses_the_points
from dicegames.marking.judge.mistakes import TurnMistake, likely_mistakes
from dicegames.marking.judge.replay import Referee, Replay, ReplayMethod, TurnEnding
from dicegames.marking.judge.scores import TOTAL, Audit, audit, is_printed_rightly, needed_scores
from dicegames.marking.judge.seats import check_seats
from dicegames.marking.judge.turn_ends import TurnEndSigns
from dicegames.marking.judge.unexplained import unexplained_scores
from dicegames.marking.observations import GameRun, Template
from dicegames.marking.problems import Course, Problem
from dicegames.marking.verdicts import MIN_RUNS_FOR_PROOF, is_proved, run_checks

NO_ROLLS = inconclusive("unread", "No rolls were found in what it printed")
TWO_PEOPLE = "It may be a game for two people"
TWO_DICE = "It may be a game with two dice"


class GameJudge:
    """A judge of some games of one program, as answers to one problem."""

    def __init__(
        self, games: Sequence[GameRun], problem: Problem, course: Course, were_dealt: bool = False
    ) -> None:
        """`were_dealt` is true if we chose the rolls, and false if we only read them afterwards."""
        self.games = games
        self.problem = problem
        self.course = course
        self.were_dealt = were_dealt
        # Where a person's choice isn't known, these signs in the output show if the turn ended.
        self.turn_ends = TurnEndSigns(games, course.goal)
        self.by_rules = [self.replay(game, ReplayMethod(self.turn_ends)) for game in games]

    def replay(self, game: GameRun, method: ReplayMethod) -> Replay:
        return Referee(game, self.problem, self.course, method).follow()

    @property
    def fits(self) -> bool:
        """Whether every game has just the rolls and the questions that the rules call for."""
        return not any(each.fault for each in self.by_rules)

    @cached_property
    def audit(self) -> Audit:
        """The comparison of the printed numbers with the scores that the rules give."""
        return audit(self.by_rules, self.problem)

    def scores_add_up(self) -> bool:
        """Return whether some printed score is always just what the rolls make it."""
        if self.audit.shown:
            return True
        return not self.fits and bool(audit(self.as_played(), self.problem).shown)

    def report(self) -> Report:
        """Make the checks in order, up to the first that doesn't pass."""
        if not any(game.rolls for game in self.games):
            return NO_ROLLS
        return run_checks(
            self.check_moves,
            self.check_scores,
            self.check_score_is_printed,
            self.check_names,
            lambda: Report(unexplained_scores(self.by_rules, self.audit)),
        )

    def check_scores(self) -> Report:
        """Check that every number which is meant as a score is the true one."""
        report = Report(self.audit.evidence)
        if self.problem.one_turn:
            return report.joined(check_1_loses_the_points(self.by_rules, self.audit))
        return report

    def check_score_is_printed(self) -> Report:
        """Check that the turn's score (problem 4) or the total (5 to 8) is printed at all."""
        score = needed_scores(self.problem)[-1]
        name = "a total score" if score is TOTAL else "the turn's score"
        # A single turn that ends in a 1 scores nothing, so it can't show that a score is missing.
        only_pigged_out = all(game.rolls[-1].face == PIG_OUT for game in self.games if game.rolls)
        if score.kind in self.audit.shown or (only_pigged_out and self.problem.one_turn):
            return NOTHING_WRONG
        # A program may print its whole game at the end. Then we can't match its numbers to their
        # rolls, but the true score is among the numbers after the last roll.
        may_be_printed = all(is_printed_rightly(score, each.steps[-1]) for each in self.by_rules)
        if self.were_dealt and self.audit.all_explained and not may_be_printed:
            message = f"It plays by the rules, but never prints {name}"
            return fault("no-score", message, EveryRun(len(self.games)))
        message = f"The rolls obey the rules, but no line was found to give {name}"
        return inconclusive("no-score", message)

    def check_names(self) -> Report:
        """In a game for two, check the toss, and that totals and wins go to the right names."""
        if self.problem.seats == 1:
            return NOTHING_WRONG
        needs_toss = self.problem.name in self.course.toss
        return check_seats(self.by_rules, self.audit, needs_toss)

    def check_moves(self) -> Report:
        """Check that the games fit. Report the first fault in each game that doesn't."""
        if self.fits:
            return NOTHING_WRONG
        played = self.as_played()
        scores = audit(played, self.problem)
        explains_every_number = scores.all_explained and len(self.games) >= MIN_RUNS_FOR_PROOF
        grounds = Moves(
            were_dealt=self.were_dealt,
            match_its_scores=scores.confirms_rolls or explains_every_number,
        )
        evidence = [
            first_fault(by_rules, as_played, scores)._replace(grounds=grounds)
            for by_rules, as_played in zip(self.by_rules, played, strict=True)
            if by_rules.fault
        ]
        # With only a few games, a common mistake might explain them by luck.
        mistake = self.mistake() if len(self.games) >= MIN_RUNS_FOR_PROOF else None
        if mistake:
            evidence = [mistake.as_cause_of(each) for each in evidence]
        else:
            evidence += self.wrong_scores_of_fitting_games(scores)
        return Report(evidence, doubts=self.doubts_of_other_games())

    def wrong_scores_of_fitting_games(self, scores: Audit) -> list[Evidence]:
        """Return the wrong scores in the games whose moves all follow the rules.

        Such a score is a fault in itself, since no wrong move can have caused it.
        """
        fitting = [replay for replay in self.by_rules if not replay.fault]
        return [
            each for each in scores.evidence if any(is_about(each, replay) for replay in fitting)
        ]

    def as_played(self) -> list[Replay]:
        """Return the replays in which each turn ends where the program ended it.

        A game that is right keeps its replay by the rules. Any other game follows the rules for as
        long as its printed totals agree with them. After that, a turn ends wherever the output
        shows an end, as with "Turn score = 18".
        """
        # A faulty game's rolls may fit by luck, but then its scores don't.
        are_right = [
            not each.fault and not audit([each], self.problem).evidence for each in self.by_rules
        ]
        right = list(compress(self.by_rules, are_right))
        signs = TurnEndSigns(self.games, self.course.goal, harmless=lines_of_mid_turn(right))
        return [
            each
            if is_right
            else self.replay(each.game, ReplayMethod(signs, last_confirmed_line(each)))
            for each, is_right in zip(self.by_rules, are_right, strict=True)
        ]

    def mistake(self) -> TurnMistake | None:
        """Return any common mistake, such as never passing the die, that explains every game."""
        mistakes = likely_mistakes(self.problem.has_person)
        return next((each for each in mistakes if self.is_explained_by(each)), None)

    def is_explained_by(self, mistake: TurnMistake) -> bool:
        """Return whether every move and every score is what this mistake would lead to."""
        replays = (self.replay_with(mistake.endings, game) for game in self.games)
        fitting = list(takewhile(lambda each: each.fault is None, replays))
        if len(fitting) < len(self.games):
            return False
        scores = audit(fitting, self.problem)
        shows_scores = all(score.kind in scores.shown for score in needed_scores(self.problem))
        return shows_scores and not scores.evidence

    def replay_with(self, endings: Sequence[TurnEnding], game: GameRun) -> Replay:
        """Replay a game with the first way of ending turns that fits, or else with the last way."""
        for ending in endings:
            replay = self.replay(game, ReplayMethod(self.turn_ends, ending=ending))
            if not replay.fault:
                break
        return replay

    def doubts_of_other_games(self) -> list[str]:
        """Return reasons to think that the program plays a different game, such as two-dice Pig."""
        doubts = [TWO_PEOPLE] if self.asks_both_players() else []
        return [*doubts, TWO_DICE] if self.rolls_in_pairs() else doubts

    def asks_both_players(self) -> bool:
        """Return whether "Roll or hold?" is asked in every turn, as if two people play.

        Two rolls in a row with no 1 and no question show that a computer does play.
        """
        kinds = {replay.fault.kind for replay in self.by_rules if replay.fault}
        rolls_unasked = any(
            all(roll.face != PIG_OUT and not roll.choices for roll in pair)
            for game in self.games
            for pair in pairwise(game.rolls)
        )
        return "wrong-player" in kinds and not rolls_unasked

    def rolls_in_pairs(self) -> bool:
        """Return whether there are many games, and every one has an even number of rolls."""
        is_even = [len(game.rolls) % 2 == 0 for game in self.games]
        return len(is_even) >= MIN_RUNS_FOR_PROOF and all(is_even)


def first_fault(by_rules: Replay, as_played: Replay, scores: Audit) -> Evidence:
    """Return the earliest sign of trouble in the two replays of a game that doesn't fit.

    A wrong score often comes well before the wrong move that it leads to. A total that is too high
    from turn 2 on changes no move until turn 9, say, when the game stops too early.
    """
    suspects = [each for each in scores.evidence if is_proved(each)]
    # If no line gives the total rightly, even an unproved wrong total is worth reporting.
    if not suspects and TOTAL.kind not in scores.shown:
        suspects = [each for each in scores.evidence if each.kind == TOTAL.kind]
    wrong_scores = [each for each in suspects if is_about(each, as_played)]
    wrong_moves = [replay.fault for replay in (as_played, by_rules) if replay.fault]
    return min([*wrong_scores, *wrong_moves], key=lambda evidence: evidence.lines_before)


def is_about(evidence: Evidence, replay: Replay) -> bool:
    """Return whether some evidence is about a line of this replay's game.

    If a program rolls on after a win, the lines after the winning roll may belong to another game,
    so they don't count.
    """
    if evidence.place is None or evidence.place.lines is not replay.game.lines:
        return False
    plays_on = replay.fault is not None and replay.fault.kind == "played-on"
    return not plays_on or evidence.lines_before <= replay.steps[-1].roll.line


def last_confirmed_line(by_rules: Replay) -> int:
    """Return the line up to which a game's printed totals show that it went by the rules.

    Some programs print a total after every roll, so a right "Total: 21" doesn't prove a hold at 21.
    So a turn that scores counts only once the next turn that scores has the right total too. With
    no such turn, return -1.
    """
    lines = [-1, -1]
    for step in by_rules.steps:
        if step.is_mid_turn or step.after_roll.turn_score == 0:
            continue
        total = step.state.scores[step.after_roll.player]
        if all(number.value != total for number in step.roll.numbers):
            break
        lines.append(step.roll.line)
    return lines[-2]


def lines_of_mid_turn(replays: Sequence[Replay]) -> set[Template]:
    """Return the lines, without their numbers, that come more often in mid-turn than at its end."""
    balance = Counter[Template]()
    for each in replays:
        for step in each.steps[1:]:
            for remark in step.roll.remarks:
                balance[remark.template] += 1 if step.is_mid_turn else -1
    return {template for template, count in balance.items() if count > 0}
