"""Playing a program's rolls through the engine, and noting the first move that breaks the rules.

The result is a *replay*, which has a *step* for each roll, with the true state of the game then. If
a program for problem 4 prints rolls of 6, 6, 5, 4 and 2, its replay has a fault at the 2: the turn
was worth 21, so the computer should have held.

Seat 0 is the player who started. A *transcript* is saved output, from a run that we didn't make.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dicegames.engine import pig
from dicegames.engine.dice import FACES
from dicegames.engine.pig import Pig
from dicegames.engine.position import Player
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.evidence import Evidence, Grounds, Place
from dicegames.marking.judge.turn_ends import TurnEndSigns
from dicegames.marking.observations import GameRun, SeenRoll
from dicegames.marking.problems import Course, Problem

# The engine asks a player for each move. We choose the move by passing one of these lists.
ROLLERS: list[Player] = [lambda position: "roll"] * 2
HOLDERS: list[Player] = [lambda position: "hold"] * 2
NO_DICE: Iterator[int] = iter(())

# A way to end a turn. It takes the state after the turn's last roll, that roll and its game, and
# returns the next state. `mistakes.py` has the wrong ways.
TurnEnding = Callable[[Pig, SeenRoll, GameRun], Pig]


class Step(NamedTuple):
    """One roll, and how the game truly stands while the lines after it are printed."""

    roll: SeenRoll
    after_roll: Pig  # This is the game just after the roll.
    # If the roll ended the turn, this is the game after the turn. Otherwise it is `after_roll`.
    state: Pig
    at_risk: int  # This is the turn score before the roll.
    since: int  # The turn began at this line.

    @property
    def is_mid_turn(self) -> bool:
        return self.state is self.after_roll

    @property
    def is_game_over(self) -> bool:
        return self.state.phase != "turn"


class Replay(NamedTuple):
    """A game as the engine plays it. Seat 0 is whoever started."""

    game: GameRun
    person: int | None  # This is the person's seat, or None if only computers play.
    steps: list[Step]  # Step 0 is for the lines before the first roll. Then each roll has a step.
    fault: Evidence | None  # This is the first move that broke the rules.

    def evidence(
        self, step: Step, line: int, kind: str, message: str, grounds: Grounds | None
    ) -> Evidence:
        """Return evidence about one line. In a whole game, the message starts "In turn 3, "."""
        if step.state.start.one_turn:
            message = message[0].upper() + message[1:]
        else:
            message = f"In turn {step.after_roll.turns + 1}, {message}"
        return Evidence(kind, message, grounds, Place(self.game.lines, line, step.since))


def opening_state(problem: Problem, course: Course, score: int | None) -> Pig:
    """Return a game before its first roll.

    Every seat is set up as a person, so that the engine lets us choose all of the moves.
    """
    seats = (pig.Seat("", "", is_person=True),) * problem.seats
    scores = (score or 0,) if problem.takes == "score" else (0,) * problem.seats
    start = pig.Start(seats, scores, 0, course.goal, one_turn=problem.one_turn)
    return pig.new_pig(start).after(start)


def play_roll(state: Pig, face: int) -> Pig:
    return state.after(state.next_event(ROLLERS, iter([face])))


def end_turn(state: Pig) -> Pig:
    return state.after(state.next_event(HOLDERS, NO_DICE))


def end_rightly(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    """End a turn as the rules say. This is the only right `TurnEnding`."""
    return end_turn(state)


def computer_holds(state: Pig, course: Course) -> bool:
    """Return whether the assignment's computer holds: at 20 (by default), or with enough to win."""
    return state.turn_score >= course.hold_at or reaches_goal(state)


def reaches_goal(state: Pig) -> bool:
    return state.scores[state.player] + state.turn_score >= state.start.goal


def seat_of_person(game: GameRun) -> int:
    """Return the person's seat, going by when "Roll or hold?" is asked.

    The person starts if they are asked before any roll, and choose to roll. Otherwise, the first
    roll that isn't a 1 is theirs if a question follows it, and the computer's if not.
    """
    if game.opening.choices and game.opening.choices[-1].meaning == "roll":
        return 0
    for turns, roll in enumerate(game.rolls):
        if roll.face != PIG_OUT:
            roller = turns % 2  # Each 1 before this roll has passed the turn.
            return roller if roll.choices else 1 - roller
    return 0


class ReplayMethod(NamedTuple):
    """Where and how a replay ends each turn. By default, it does both as the rules say."""

    turn_ends: TurnEndSigns  # This tells where the program's output shows that a turn ended.
    # Up to this line of output, turns end where the rules say. Later, they end where the output
    # says.
    rules_until: float = float("inf")
    ending: TurnEnding = end_rightly


class Referee:
    """A referee follows one game, roll by roll, and builds its `Replay`."""

    def __init__(
        self, game: GameRun, problem: Problem, course: Course, method: ReplayMethod
    ) -> None:
        self.game = game
        self.course = course
        self.method = method
        start = opening_state(problem, course, game.score)
        person = seat_of_person(game) if problem.has_person else None
        opening = Step(game.opening, start, start, at_risk=0, since=0)
        self.replay = Replay(game, person, [opening], fault=None)

    def follow(self) -> Replay:
        """Play every roll, or as many as can be followed, and return the replay."""
        rolls = self.game.rolls
        for index, roll in enumerate(rolls):
            following = rolls[index + 1] if index + 1 < len(rolls) else None
            if not self.follow_roll(roll, following):
                return self.replay
        if not self.replay.steps[-1].is_game_over and self.game.ending != "cut":
            self.note_stopped_early()
        return self.replay

    def follow_roll(self, roll: SeenRoll, following: SeenRoll | None) -> bool:
        """Play one roll, add its step to the replay, and note any rule that the program broke.

        `following` is the next roll, if there is one. Return whether the game can be followed any
        further.
        """
        last = self.replay.steps[-1]
        if last.is_game_over:
            self.note_played_on(roll)
            return False
        if roll.face not in FACES:
            self.note(roll, "wrong-face", f"it rolled a {roll.face}, but a die has 1 to 6")
            return False
        after_roll = play_roll(last.state, roll.face)
        should_end = self.turn_should_end(after_roll, roll, following)
        # `ends` is the same as `should_end`, except where the replay goes by the program's output.
        ends = self.replay_ends_turn(should_end, roll, following)
        state = after_roll
        if ends or roll.face == PIG_OUT:  # Unlike a faulty program, the engine must stop at a 1.
            state = self.method.ending(after_roll, roll, self.game)
        since = last.since if last.is_mid_turn else last.roll.line + 1
        self.replay.steps.append(Step(roll, after_roll, state, last.state.turn_score, since))
        if following or self.ran_to_its_end(roll):
            self.check_move(should_end, ends, following)
        is_mid_turn = state is after_roll
        return is_mid_turn or not self.held_before_rolling(after_roll, roll)

    def is_person(self, state: Pig) -> bool:
        return state.player == self.replay.person

    def turn_should_end(
        self, after_roll: Pig, roll: SeenRoll, following: SeenRoll | None
    ) -> bool | None:
        """Return whether a roll should end its turn, or None if the person's choice isn't known.

        `after_roll` is the game just after the roll. `following` is the next roll, if there is one.
        """
        if roll.face == PIG_OUT:
            return True
        if not self.is_person(after_roll):
            return computer_holds(after_roll, self.course)
        was_asked = bool(roll.choices)
        is_last_roll = following is None
        if reaches_goal(after_roll) and (is_last_roll or not was_asked):
            return True  # A program may end the turn for a person who has enough to win.
        if not was_asked or roll.choices[0].meaning is None:
            return None
        return roll.choices[0].meaning == "hold"

    def replay_ends_turn(
        self, should_end: bool | None, roll: SeenRoll, following: SeenRoll | None
    ) -> bool:
        """Return whether this replay ends the turn after a roll.

        Past the line `rules_until`, or if `should_end` isn't known, it does as the output shows.
        """
        if roll.line <= self.method.rules_until and should_end is not None:
            return should_end
        if following is None:
            return True
        is_one_turn = self.replay.steps[0].state.start.one_turn
        return not is_one_turn and self.method.turn_ends.ends_turn(roll, following)

    def ran_to_its_end(self, last: SeenRoll) -> bool:
        """Return whether the run ended by itself after its last roll, and wasn't cut short."""
        if self.game.ending != "unknown":
            return self.game.ending != "cut"
        # A transcript doesn't say how its run ended. A whole run closes with scores, and no
        # question.
        has_closing_lines = len(last.remarks) > 1  # One line is the roll's own.
        return has_closing_lines and bool(last.numbers) and not last.choices

    def held_before_rolling(self, after_roll: Pig, roll: SeenRoll) -> bool:
        """Return whether the person held at the start of the next turn, before any roll.

        Some programs pass the die then, and others ask again, so we can't tell whose the next roll
        is.
        """
        ended_own_turn = self.is_person(after_roll) and roll.face != PIG_OUT
        # If the person's own turn has just ended, their first answer is the hold that ended it.
        choices = roll.choices[1:] if ended_own_turn else roll.choices
        return any(choice.meaning == "hold" for choice in choices)

    def check_move(self, should_end: bool | None, ends: bool, following: SeenRoll | None) -> None:
        """Note a fault if the last step's turn should have ended and didn't, or the reverse.

        `should_end` is None if the person's choice isn't known, and `ends` says whether the turn
        did end. We blame the `following` roll if the turn went on, and else the step's own roll.
        """
        step = self.replay.steps[-1]
        roll, after_roll = step.roll, step.after_roll
        blamed = following if following and not ends else roll
        if self.is_person(after_roll) and roll.face != PIG_OUT:
            self.check_persons_move(should_end, ends, blamed)
        elif roll.choices and not ends and not should_end:
            self.note(roll, "wrong-player", "it asks you in what should be the computer's turn")
        elif ends != should_end:
            self.note_wrong_move(blamed, ends)

    def note_wrong_move(self, blamed: SeenRoll, ends: bool) -> None:
        """Note that a turn went on after a 1, or that the computer held or rolled wrongly."""
        step = self.replay.steps[-1]
        if step.roll.face != PIG_OUT:
            kind, message = self.computers_fault(step.after_roll, held=ends)
            self.note(blamed, kind, message)
        elif blamed.face == PIG_OUT and not blamed.was_drawn:  # We saw no die give the second 1.
            self.note(blamed, "1-twice", "the 1 is printed twice")
        else:
            self.note(blamed, "pig-out", "a 1 should end the turn, but it rolled again")

    def check_persons_move(self, should_end: bool | None, ends: bool, blamed: SeenRoll) -> None:
        """Note a fault if the person wasn't asked, or if their answer was ignored."""
        step = self.replay.steps[-1]
        points = step.after_roll.turn_score
        did = "the turn ended" if ends else "it rolled again"
        ended_rightly = should_end and ends
        if not step.roll.choices and not ended_rightly:
            message = f"your turn was worth {points}, and {did} without asking you"
            self.note(blamed, "not-asked", message)
        elif should_end is not None and ends != should_end:
            choice = step.roll.choices[0]
            typed = f"typed {choice.typed}" if choice.typed else "pressed Enter"
            if len(step.roll.choices) > 1 and not ends:
                did = "it only asked again"
            self.note_at(choice.line, "answer-ignored", f"you {typed}, but {did}")

    def computers_fault(self, after_roll: Pig, held: bool) -> tuple[str, str]:
        """Return the kind and the message for a computer that held or rolled when it shouldn't."""
        score, points = after_roll.scores[after_roll.player], after_roll.turn_score
        if held:
            on_score = f", on a score of {score}" if score else ""
            stake = f"the turn was worth only {points}{on_score}"
            return "held-early", f"{stake}, so the computer should roll, but it held"
        if points >= self.course.hold_at:
            stake = f"the turn was worth {points}"
            return "rolled-on", f"{stake}, so the computer should hold, but it rolled again"
        stake = f"a score of {score} and a turn worth {points} make {score + points}"
        return "rolled-past-goal", f"{stake}, so the computer should hold, but it rolled again"

    def note_played_on(self, roll: SeenRoll) -> None:
        """Note a roll that came after the game, or its only turn, was over."""
        state = self.replay.steps[-1].state
        if state.start.one_turn:
            self.note(roll, "rolled-on", "the turn should have ended, but it rolled again")
        else:
            message = f"a score of {max(state.scores)} wins the game, but play went on"
            self.note(roll, "played-on", message)

    def note_stopped_early(self) -> None:
        """Note that the run ended before anyone had reached the goal."""
        last = self.replay.steps[-1]
        scores = " and ".join(str(score) for score in last.state.scores)
        line = max([last.roll.line, *(remark.line for remark in last.roll.remarks)])
        message = f"the game stopped at {scores}, before anyone had {self.course.goal}"
        if last.state.start.one_turn:
            message = "it stopped before the turn was over"
        self.note_at(line, "stopped-early", message)

    def note(self, blamed: SeenRoll, kind: str, message: str) -> None:
        """Note a fault at the line of the roll that is blamed."""
        self.note_at(blamed.line, kind, message)

    def note_at(self, line: int, kind: str, message: str) -> None:
        """Keep a fault only if it is the game's first, since later faults may be its effects."""
        if self.replay.fault is None:
            fault = self.replay.evidence(self.replay.steps[-1], line, kind, message, grounds=None)
            self.replay = self.replay._replace(fault=fault)
