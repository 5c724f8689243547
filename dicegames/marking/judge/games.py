"""Problems 4 to 8: from a program's games to a report.

A program is right when its rolls, played by the rules, end each game just where it ended, and give
the scores that it printed. When they don't, the games are replayed as the program played them, to
find the first thing that went wrong.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.judge.mistakes import Mistake, likely_mistakes
from dicegames.marking.judge.replay import Method, Referee, Replay
from dicegames.marking.judge.scores import TOTAL, Audit, audit, needed_scores
from dicegames.marking.judge.seats import judge_seats
from dicegames.marking.judge.turn_ends import TurnEnds
from dicegames.marking.observations import Game, Template
from dicegames.marking.problems import Course, Problem
from dicegames.marking.verdicts import Basis, Evidence, Report, lines_up_to, untold

NO_ROLLS = untold("unread", "No rolls were found in what it printed")
TWO_PEOPLE = "It may be a game for two people"
TWO_DICE = "It may be a game with two dice"
NO_TRUE_TOTAL = "No line gives the true total, so the fault may lie in the adding up"
NEARLY_ALL = 0.9
ENOUGH_GAMES = 10  # to be sure that a score is never printed
SEVERAL_GAMES = 6  # fewer might share a pattern by luck


class GameJudge:
    """A judge of some games of one program, as answers to one problem."""

    def __init__(self, games: Sequence[Game], problem: Problem, course: Course) -> None:
        self.games = games
        self.problem = problem
        self.course = course
        self.shown = TurnEnds(games, course.goal)
        self.by_rules = list(self.replays(Method(self.shown, by_rules=True)))

    def replays(self, method: Method) -> Iterator[Replay]:
        for game in self.games:
            yield Referee(game, self.problem, self.course, method).follow()

    @property
    def fits(self) -> bool:
        """Whether every game has just the rolls and the questions that the rules call for."""
        return not any(each.fault for each in self.by_rules)

    def prints_true_totals(self) -> bool:
        """Return whether the totals are just those of the rolls, as far as these fit the rules."""
        return self.problem.is_whole_game and TOTAL.kind in audit(self.by_rules, self.problem).shown

    def as_played(self) -> list[Replay]:
        """Return the replays in which each turn ends where the program ended it."""
        fitting = [each for each in self.by_rules if not each.fault]
        # A faulty game's rolls may fit by luck, but then its scores don't.
        right = [each for each in fitting if not audit([each], self.problem).evidence]
        shown = TurnEnds(self.games, self.course.goal, harmless=lines_of_mid_turn(right))
        return list(self.replays(Method(shown, by_rules=False)))

    def report(self, rolls_are_known: bool) -> Report:
        """Return the report. The rolls are known if we dealt them, and otherwise only read."""
        if not any(game.rolls for game in self.games):
            return NO_ROLLS
        return self.judge_print(rolls_are_known) if self.fits else self.judge_play(rolls_are_known)

    def judge_print(self, rolls_are_known: bool) -> Report:
        """Judge the scores and the names of games that fit the rules."""
        checked = audit(self.by_rules, self.problem)
        if checked.evidence:
            return Report(first_of_each_run(checked.evidence))
        report = self.judge_what_is_shown(checked, rolls_are_known)
        if self.problem.seats > 1:
            needs_toss = self.problem.name in self.course.toss
            report = report.joined(judge_seats(self.by_rules, checked, needs_toss))
        return report

    def judge_what_is_shown(self, checked: Audit, rolls_are_known: bool) -> Report:
        """Judge whether the score that the problem ends with is printed at all."""
        score = needed_scores(self.problem)[-1]
        name = "a total score" if score is TOTAL else "the turn's score"
        only_pigged_out = all(game.rolls[-1].face == PIG_OUT for game in self.games if game.rolls)
        if score.kind in checked.shown or (only_pigged_out and self.problem.one_turn):
            return Report()
        if rolls_are_known and checked.all_explained and len(self.games) >= ENOUGH_GAMES:
            return Report([Evidence("no-score", f"It plays by the rules, but never prints {name}")])
        return untold("no-score", f"The rolls obey the rules, but no line was found to give {name}")

    def judge_play(self, rolls_are_known: bool) -> Report:
        """Find the first thing that went wrong in each game that doesn't fit the rules."""
        played = self.as_played()
        checked = audit(played, self.problem)
        # The printed scores match the rolls as read, or else every number is explained.
        is_read_rightly = checked.bears_out_rolls or (
            checked.all_explained and len(self.games) >= ENOUGH_GAMES
        )
        if rolls_are_known:
            basis = Basis.KNOWN
        else:
            basis = Basis.CONFIRMED if is_read_rightly else Basis.READING
        causes = []
        for by_rules, as_played in zip(self.by_rules, played, strict=True):
            if by_rules.fault:
                wrong_scores = [e for e in checked.evidence if is_from_play(e, as_played)]
                faults = [fault for fault in (as_played.fault, by_rules.fault) if fault]
                cause = min([*wrong_scores, *faults], key=lines_up_to)
                if cause.kind in ("played-on", "stopped-early") and TOTAL.kind not in checked.shown:
                    cause = cause._replace(message=f"{cause.message}. {NO_TRUE_TOTAL}")
                causes.append(cause._replace(basis=basis))
        return Report(self.with_cause(causes), doubts=self.other_games())

    def other_games(self) -> list[str]:
        """Return a doubt for each other game that these runs look like."""
        doubts = [TWO_PEOPLE] if self.asks_both_players() else []
        return [*doubts, TWO_DICE] if self.rolls_in_pairs() else doubts

    def rolls_in_pairs(self) -> bool:
        """Return whether every game breaks the rules before a win, and has rolls that pair up."""
        return len(self.games) >= SEVERAL_GAMES and all(
            each.fault and each.fault.kind != "played-on" and len(each.game.rolls) % 2 == 0
            for each in self.by_rules
        )

    def with_cause(self, evidence: list[Evidence]) -> list[Evidence]:
        """Return some evidence, led by the common mistake that lies behind it if there is one."""
        mistake = self.mistake() if len(self.games) >= SEVERAL_GAMES else None
        return [mistake.named_in(each) for each in evidence] if mistake else evidence

    def mistake(self) -> Mistake | None:
        """Return the common mistake that explains all of these games, if one does."""
        mistakes = likely_mistakes(self.problem.has_person)
        return next((each for each in mistakes if self.is_explained_by(each)), None)

    def is_explained_by(self, mistake: Mistake) -> bool:
        """Return whether every move and every score is what this mistake would lead to."""
        replays = self.replays(Method(self.shown, by_rules=True, ending=mistake.ending))
        fitting = list(takewhile(lambda each: each.fault is None, replays))
        if len(fitting) < len(self.games):
            return False
        checked = audit(fitting, self.problem)
        shows_scores = all(score.kind in checked.shown for score in needed_scores(self.problem))
        return shows_scores and not checked.evidence

    def asks_both_players(self) -> bool:
        """Return whether nearly every roll that scores is followed by a question."""
        asked = [bool(r.choices) for game in self.games for r in game.rolls if r.face != PIG_OUT]
        has_wrong_player = any(r.fault and r.fault.kind == "wrong-player" for r in self.by_rules)
        return has_wrong_player and asked.count(True) > NEARLY_ALL * len(asked)


def is_from_play(evidence: Evidence, replay: Replay) -> bool:
    """Return whether some evidence points into this replay's game.

    If a program rolls on after a win, what follows the winning roll may be of another game.
    """
    if evidence.place is None or evidence.place.lines is not replay.game.lines:
        return False
    plays_on = replay.fault is not None and replay.fault.kind == "played-on"
    return not plays_on or lines_up_to(evidence) <= replay.steps[-1].roll.line


def first_of_each_run(evidence: Sequence[Evidence]) -> list[Evidence]:
    """Return each run's first evidence on each basis. The rest may only follow from that."""
    first: dict[object, Evidence] = {}
    for each in sorted(evidence, key=lines_up_to):
        run = id(each.place.lines) if each.place else None
        first.setdefault((run, each.basis), each)
    return list(first.values())


def lines_of_mid_turn(replays: Sequence[Replay]) -> set[Template]:
    """Return the lines that these replays print more often in mid-turn than at a turn's end."""
    balance = Counter[Template]()
    for each in replays:
        for step in each.steps[1:]:
            for remark in step.roll.remarks:
                balance[remark.template] += 1 if step.is_mid_turn else -1
    return {template for template, count in balance.items() if count > 0}
