"""Playing a program's rolls through the engine, and noting the first move that breaks the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from dicegames.engine import pig
from dicegames.engine.dice import FACES
from dicegames.engine.pig import Pig
from dicegames.engine.position import Player
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.judge.turn_ends import TurnEnds
from dicegames.marking.observations import Game, Roll
from dicegames.marking.problems import Course, Problem
from dicegames.marking.verdicts import Basis, Evidence, Place

ROLLERS: list[Player] = [lambda position: "roll"] * 2
HOLDERS: list[Player] = [lambda position: "hold"] * 2
NO_DICE: Iterator[int] = iter(())


class Step(NamedTuple):
    """How the game truly stands while the lines after one roll are printed."""

    roll: Roll
    rolled: Pig  # just after the roll
    state: Pig  # and after the end of the turn, if that follows
    at_risk: int  # the turn score before the roll
    since: int  # the line at which the turn began

    @property
    def is_mid_turn(self) -> bool:
        return self.state is self.rolled


class Replay(NamedTuple):
    """A game as the engine plays it. Seat 0 is whoever started."""

    game: Game
    person: int | None  # their seat
    steps: list[Step]  # the first is for the opening
    fault: Evidence | None

    def evidence(self, step: Step, line: int, kind: str, message: str, basis: Basis) -> Evidence:
        """Return evidence about one line. The message, in lower case, gets the turn's number."""
        if step.state.start.one_turn:
            message = message[0].upper() + message[1:]
        else:
            message = f"In turn {step.rolled.turns + 1}, {message}"
        return Evidence(kind, message, basis, Place(self.game.lines, line, step.since))


def opening_state(problem: Problem, course: Course, score: int | None) -> Pig:
    """Return a game before its first roll. Every seat is asked, so it follows any choices."""
    seats = (pig.Seat("", "", is_person=True),) * problem.seats
    scores = (score or 0,) if problem.takes == "score" else (0,) * problem.seats
    start = pig.Start(seats, scores, 0, course.goal, one_turn=problem.one_turn)
    return pig.new_pig(start).after(start)


def after_roll(state: Pig, face: int) -> Pig:
    return state.after(state.next_event(ROLLERS, iter([face])))


def after_turn(state: Pig) -> Pig:
    return state.after(state.next_event(HOLDERS, NO_DICE))


def computer_holds(state: Pig, course: Course) -> bool:
    """Return whether the assignment's computer holds here: at its turn score, or at the goal."""
    return state.turn_score >= course.hold_at or reaches_goal(state)


def reaches_goal(state: Pig) -> bool:
    return state.scores[state.player] + state.turn_score >= state.start.goal


def replay(game: Game, problem: Problem, course: Course, shown: TurnEnds, by_rules: bool) -> Replay:
    """Replay a game. Turns end where the rules say, or else where the program has `shown` it."""
    return Referee(game, problem, course, shown, by_rules).follow()


def seat_of_person(game: Game) -> int:
    """Return the person's seat. Only they are asked after the first roll that scores."""
    for turns, roll in enumerate(game.rolls):
        if roll.face != PIG_OUT:  # each 1 before it has passed the turn
            return turns % 2 if roll.choices else (turns + 1) % 2
    return 0


class Referee:
    """It follows one game, roll by roll."""

    def __init__(
        self, game: Game, problem: Problem, course: Course, shown: TurnEnds, by_rules: bool
    ) -> None:
        self.game = game
        self.course = course
        self.shown = shown
        self.by_rules = by_rules
        start = opening_state(problem, course, game.score)
        person = seat_of_person(game) if problem.has_person else None
        self.replay = Replay(game, person, [Step(game.opening, start, start, 0, 0)], None)

    def follow(self) -> Replay:
        rolls = self.game.rolls
        for index, roll in enumerate(rolls):
            following = rolls[index + 1] if index + 1 < len(rolls) else None
            if not self.take(roll, following):
                return self.replay
        if self.replay.steps[-1].state.phase == "turn" and self.game.ending != "cut":
            self.stopped_early()
        return self.replay

    def take(self, roll: Roll, following: Roll | None) -> bool:
        """Add the step for a roll. Return whether the game can be followed any further."""
        last = self.replay.steps[-1]
        if last.state.phase != "turn":
            self.played_on(roll)
            return False
        if roll.face not in FACES:
            self.note(roll, "wrong-face", f"it rolled a {roll.face}, but a die has 1 to 6")
            return False
        rolled = after_roll(last.state, roll.face)
        due = self.turn_should_end(rolled, roll, following)
        ends = due if self.by_rules and due is not None else self.seems_to_end(roll, following)
        state = after_turn(rolled) if ends or roll.face == PIG_OUT else rolled
        since = last.since if last.is_mid_turn else last.roll.line + 1
        self.replay.steps.append(Step(roll, rolled, state, last.state.turn_score, since))
        if following or self.ran_to_its_end(roll):
            self.check_move(due, ends, following)
        return state is rolled or not self.held_before_rolling(rolled, roll)

    def is_person(self, state: Pig) -> bool:
        return state.player == self.replay.person

    def turn_should_end(self, rolled: Pig, roll: Roll, following: Roll | None) -> bool | None:
        """Return whether a roll should end its turn, or None if the person's choice isn't known."""
        if roll.face == PIG_OUT:
            return True
        if not self.is_person(rolled):
            return computer_holds(rolled, self.course)
        if reaches_goal(rolled) and not (roll.choices and following):
            return True  # a program may spare them the question
        if not roll.choices or roll.choices[0].meaning is None:
            return None
        return roll.choices[0].meaning == "hold"

    def seems_to_end(self, roll: Roll, following: Roll | None) -> bool:
        """Return whether the program ended the turn after a roll."""
        if following is None:
            return True
        is_one_turn = self.replay.steps[0].state.start.one_turn
        return not is_one_turn and self.shown.ends_turn(roll, following)

    def ran_to_its_end(self, last: Roll) -> bool:
        """Return whether the run ended by itself after its last roll. A transcript may be cut."""
        if self.game.ending == "unknown":
            return bool(last.numbers) and len(last.remarks) > 1 and not last.choices
        return self.game.ending != "cut"

    def held_before_rolling(self, rolled: Pig, roll: Roll) -> bool:
        """Return whether the person held at the start of the next turn.

        A program may allow that or not, so there is no telling whose the next roll is.
        """
        ended_own_turn = self.is_person(rolled) and roll.face != PIG_OUT
        choices = roll.choices[1:] if ended_own_turn else roll.choices
        return any(choice.meaning == "hold" for choice in choices)

    def check_move(self, due: bool | None, ends: bool, following: Roll | None) -> None:
        """Note it if the last step's turn should have ended and didn't, or the other way round."""
        step = self.replay.steps[-1]
        roll, rolled = step.roll, step.rolled
        blamed = following if following and not ends else roll
        if self.is_person(rolled) and roll.face != PIG_OUT:
            self.check_persons_move(due, ends, blamed)
        elif roll.choices and not (ends or due):
            self.note(roll, "wrong-player", "it asks you in what should be the computer's turn")
        elif ends == due:
            return
        elif roll.face == PIG_OUT and blamed.face == PIG_OUT and not blamed.source_line:
            self.note(blamed, "1-twice", "the 1 is printed twice")
        elif roll.face == PIG_OUT:
            self.note(blamed, "pig-out", "a 1 should end the turn, but it rolled again")
        else:
            self.note(blamed, *self.computers_fault(rolled, ends))

    def check_persons_move(self, due: bool | None, ends: bool, blamed: Roll) -> None:
        step = self.replay.steps[-1]
        did = "the turn ended" if ends else "it rolled again"
        if not step.roll.choices and not (due and ends):
            message = f"your turn was worth {step.rolled.turn_score}, and {did} without asking you"
            self.note(blamed, "not-asked", message)
        elif due is not None and ends != due:
            choice = step.roll.choices[0]
            typed = f"typed {choice.typed}" if choice.typed else "pressed Enter"
            message = f"you {typed}, but {did}"
            self.note_at(choice.line, choice.source_line, "answer-ignored", message)

    def computers_fault(self, rolled: Pig, held: bool) -> tuple[str, str]:
        """Return the kind and the message for a computer that held or rolled when it shouldn't."""
        score, points = rolled.scores[rolled.player], rolled.turn_score
        if held:
            on_score = f", on a score of {score}" if score else ""
            stake = f"the turn was worth only {points}{on_score}"
            return "held-early", f"{stake}, so the computer should roll, but it held"
        if points >= self.course.hold_at:
            stake = f"the turn was worth {points}"
            return "rolled-on", f"{stake}, so the computer should hold, but it rolled again"
        stake = f"a score of {score} and a turn worth {points} make {score + points}"
        return "rolled-past-goal", f"{stake}, so the computer should hold, but it rolled again"

    def played_on(self, roll: Roll) -> None:
        state = self.replay.steps[-1].state
        if state.start.one_turn:
            self.note(roll, "rolled-on", "the turn should have ended, but it rolled again")
        else:
            message = f"a score of {max(state.scores)} wins the game, but play went on"
            self.note(roll, "played-on", message)

    def stopped_early(self) -> None:
        last = self.replay.steps[-1]
        scores = " and ".join(str(score) for score in last.state.scores)
        line = max([last.roll.line, *(remark.line for remark in last.roll.remarks)])
        message = f"the game stopped at {scores}, before anyone had {self.course.goal}"
        self.note_at(line, "", "stopped-early", message)

    def note(self, blamed: Roll, kind: str, message: str) -> None:
        self.note_at(blamed.line, blamed.source_line, kind, message)

    def note_at(self, line: int, source_line: str, kind: str, message: str) -> None:
        """Keep a fault, if it is the game's first. Later ones may only follow from that."""
        if self.replay.fault is None:
            fault = self.replay.evidence(self.replay.steps[-1], line, kind, message, Basis.READING)
            self.replay = self.replay._replace(fault=fault._replace(source_line=source_line))
