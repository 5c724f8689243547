"""Following a story through the engine, and noting the first choice that breaks the rules."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from dicegames.analysis.strategy_names import HUMAN
from dicegames.engine.dice import FACES
from dicegames.engine.pig import Pig
from dicegames.engine.position import Player, Position
from dicegames.engine.rules import DEFAULT_GOAL, PIG_OUT
from dicegames.engine.strategies import HoldAt
from dicegames.library.setup import start_pig
from dicegames.marking.reading import vocabulary as words
from dicegames.marking.reading.stories import Beat, Story
from dicegames.marking.verdicts import Fault

COMPUTER = HoldAt(20)
COMMANDS = {"4": "pig-turn", "5": "pig-turn", "6": "pig-solo", "7": "pig-cvc", "8": "pig-play"}
ROLLERS: list[Player] = [lambda _: "roll"] * 2
HOLDERS: list[Player] = [lambda _: "hold"] * 2
NO_DICE: Iterator[int] = iter(())


class Moment(NamedTuple):
    """How things truly stand while a beat is told."""

    beat: Beat
    rolled: Pig  # just after its roll
    state: Pig  # and after the turn's end, if that follows
    at_risk: int  # the turn score before the roll
    since: int  # the line where the turn began

    @property
    def is_mid_turn(self) -> bool:
        return self.state is self.rolled


class Replay(NamedTuple):
    """A story as the engine plays it. Seat 0 is whoever started."""

    story: Story
    person: int | None
    moments: list[Moment]
    fault: Fault | None

    def fault_at(
        self, moment: Moment, at: int, kind: str, message: str, certain: bool = True
    ) -> Fault:
        told = message[0].upper() + message[1:]
        if not moment.state.start.one_turn:
            told = f"Turn {moment.rolled.turns + 1}: {message}"
        return Fault(kind, told, self.story.run, at, moment.since, certain)


class Endings:
    """The signs that a program's turn is over: whatever it never says in mid-turn."""

    def __init__(self, stories: Sequence[Story]) -> None:
        going_on, after_1 = Counter[object](), Counter[bool]()
        samples = 0
        for _, beats in stories[:60]:
            for before, beat, after in zip(beats, beats[1:], beats[2:], strict=False):
                # A turn's first roll can't end it, unless it is a 1 or a person holds.
                if before.face in (0, PIG_OUT) and beat.face != PIG_OUT and not self.may_hold(beat):
                    going_on.update(self.signs(beat, after))
                    samples += 1
        self.mid_turn = {sign for sign, count in going_on.items() if count > samples / 25}
        for _, beats in stories[:60]:
            after_1.update(self.shown(*pair) for pair in pairwise(beats) if pair[0].face == PIG_OUT)
        self.tells_of_pig_outs = after_1[True] > after_1[False] / 2

    @staticmethod
    def may_hold(beat: Beat) -> bool:
        return any(choice == "hold" for choice, _ in beat.choices) or any(
            choice == "choice" and len(beat.said) > 2 for choice, _ in beat.choices
        )

    @staticmethod
    def signs(beat: Beat, after: Beat) -> set[object]:
        asked = {at for _, at in beat.choices}
        signs: set[object] = {shape for shape, at in beat.said if at not in asked}
        names = [set(b.roll_shape.partition("#")[0].split()) - words.GRAMMAR for b in (beat, after)]
        return signs | ({(*map(frozenset, names),)} if names[0] != names[1] else set())

    def shown(self, beat: Beat, after: Beat) -> bool:
        return bool(self.signs(beat, after) - self.mid_turn)


def opening(problem: str, score: int | None) -> Pig:
    """Every seat is a person's, so that the engine follows whatever the program chose."""
    seats = [HUMAN] * (2 if problem in "78" else 1)
    state = start_pig(COMMANDS[problem], None, seats, score=score if problem == "5" else None)
    return state.after(state.start)


def replay(story: Story, problem: str, endings: Endings, by_rules: bool) -> Replay:
    """`by_rules` ends each turn where it should end, and otherwise where the program shows it."""
    person = person_of(story) if problem == "8" else None
    game = Referee(story, person, endings, by_rules).follow(opening(problem, story.run.number))
    if game.fault and story.run.ending == "unknown":  # a missed prompt may have swapped the seats
        asked = {m.rolled.player for m in game.moments[1:] if m.is_mid_turn and m.beat.choices}
        if person is not None and asked != {person}:
            return game._replace(fault=game.fault._replace(certain=False))
    return game


def person_of(story: Story) -> int:
    """Only a person is asked after the first roll that scores. Each 1 before it passed the turn."""
    scoring = (pair for pair in enumerate(story.beats[1:]) if pair[1].face != PIG_OUT)
    turns, beat = next(scoring, (0, story.beats[0]))
    return (turns + (not beat.choices)) % 2


class Referee:
    def __init__(self, story: Story, person: int | None, endings: Endings, by_rules: bool) -> None:
        self.run, self.beats = story
        self.replay = Replay(story, person, [], None)
        self.endings, self.by_rules = endings, by_rules

    def note(self, at: int, kind: str, message: str, certain: bool = True) -> None:
        if not self.replay.fault:
            fault = self.replay.fault_at(self.replay.moments[-1], at, kind, message, certain)
            self.replay = self.replay._replace(fault=fault)

    def follow(self, state: Pig) -> Replay:
        beats, moments, since = self.beats, self.replay.moments, 0
        moments.append(Moment(beats[0], state, state, 0, since))
        for beat, after in zip(beats[1:], [*beats[2:], None], strict=False):
            if state.phase != "turn":
                self.played_on(moments[-1], beat)
                return self.replay
            if beat.face not in FACES:
                self.note(beat.at, "wrong-face", f"it rolled a {beat.face}, but a die has 1 to 6")
                return self.replay
            rolled = state.after(state.next_event(ROLLERS, iter((beat.face,))))
            due = self.due(rolled, beat, after)
            ends = (
                due == "hold" if self.by_rules and due else self.seems_to_end(rolled, beat, after)
            )
            if after and beat.face == after.face == PIG_OUT and not ends:
                moments.append(Moment(beat, rolled, rolled, state.turn_score, since))
                self.note(after.at, "1-twice", "the 1 is printed twice")
                continue
            at_risk, state = state.turn_score, rolled
            if ends or beat.face == PIG_OUT:
                state = rolled.after(rolled.next_event(HOLDERS, NO_DICE))
            moments.append(Moment(beat, rolled, state, at_risk, since))
            self.check_choice(moments[-1], due, ends, after)
            if state is not rolled:
                since = beat.at + 1
                if self.held_before_rolling(beat, rolled):
                    return self.replay
        if state.phase == "turn":
            self.stopped_early(moments[-1])
        return self.replay

    def due(self, rolled: Pig, beat: Beat, after: Beat | None) -> str | None:
        """What must come next, or None where a person's choice is not on record."""
        if beat.face == PIG_OUT:
            return "hold"
        position = rolled.position
        if rolled.player != self.replay.person:
            return "hold" if position.holding_wins else COMPUTER(position)
        choice = beat.choices[0][0] if beat.choices else None
        if position.holding_wins and (not choice or not after):  # it may spare them the question
            return "hold"
        return choice if choice in ("roll", "hold") else None

    def seems_to_end(self, rolled: Pig, beat: Beat, after: Beat | None) -> bool:
        if not after or rolled.start.one_turn:
            return not after
        if beat.face == PIG_OUT and not self.endings.tells_of_pig_outs:
            return True
        return self.endings.shown(beat, after)

    def held_before_rolling(self, beat: Beat, rolled: Pig) -> bool:
        """Programs may take that or not, so there is no telling whose the next roll is."""
        own = rolled.player == self.replay.person and beat.face != PIG_OUT
        return any(choice == "hold" for choice, _ in beat.choices[own:])

    def check_choice(self, moment: Moment, due: str | None, ends: bool, after: Beat | None) -> None:
        beat, rolled = moment[:2]
        is_person = rolled.player == self.replay.person
        as_due = ends == (due == "hold") if due else bool(beat.choices)
        if as_due or not (after or self.is_whole(beat)):
            return
        at = after.at if after and not ends else beat.at
        if beat.face == PIG_OUT:
            self.note(at, "pig-out", "a 1 should end the turn, but it rolled again")
        elif not is_person:
            self.note(at, *computer_fault(rolled.position, ends))
        elif due:
            did = "the turn ended" if ends else "it rolled again"
            at = beat.choices[0][1] if beat.choices else at
            self.note(at, "answer-ignored", f"the player chose to {due}, but {did}")
        else:
            forced = ends and COMPUTER.holds(rolled.position)  # or a transcript's prompt was missed
            did = f"it {'held' if ends else 'rolled again'} without asking the player"
            self.note(
                at,
                "not-asked",
                f"the turn was worth {rolled.turn_score}, and {did}",
                forced or self.run.ending != "unknown",
            )

    def is_whole(self, last: Beat) -> bool:
        """Whether the run came to its end. A transcript may have been cut short."""
        if self.run.ending != "unknown":
            return self.run.ending == "done"
        return bool(last.claims and last.said) and not last.choices

    def played_on(self, last: Moment, beat: Beat) -> None:
        said = " ".join(shape for shape, _ in last.beat.said).split()
        asked = any(last.beat.at <= at < beat.at for at in self.run.answers)
        if asked and words.WINNING & set(said):
            return  # another game, at the player's word
        if last.state.start.one_turn:
            self.note(beat.at, "rolled-on", "the turn should have ended, but it rolled again")
        else:
            best = max(last.state.scores)
            self.note(beat.at, "played-on", f"a score of {best} wins the game, but play went on")

    def stopped_early(self, last: Moment) -> None:
        scores = " and ".join(map(str, last.state.scores))
        said = {word for shape, _ in last.beat.said for word in shape.split()}
        at = max([last.beat.at, *(at for shape, at in last.beat.said if re.search(r"\w", shape))])
        if self.run.ending in ("done", "left", "unknown"):
            certain = self.run.ending == "done" or bool(said & words.WINNING)
            message = f"the game stopped at {scores}, before anyone had {DEFAULT_GOAL}"
            self.note(at, "stopped-early", message, certain)


def computer_fault(position: Position, held: bool) -> tuple[str, str]:
    score, points = position.score, position.turn_score
    if held:
        stake = f"the turn was worth only {points}" + f", on a score of {score}" * bool(score)
        return "held-early", f"{stake}, so the computer should roll, but it held"
    if COMPUTER.holds(position):
        stake = f"the turn was worth {points}"
        return "rolled-on", f"{stake}, so the computer should hold, but it rolled again"
    stake = f"a score of {score} and a turn worth {points} make {score + points}"
    return "rolled-past-goal", f"{stake}, so the computer should hold and win, but it rolled again"
