"""The rules of Pig, for one to six seats."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from dicegames.engine.errors import DiceGamesError, check_whole
from dicegames.engine.game import HUMAN, OPTIMAL
from dicegames.engine.position import Player, Position, under
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.text import is_label, quoted

MAX_GOAL = 10_000
MAX_TURNS = 100_000
MAX_NAME_LENGTH = 40
DEFAULT_NAMES = tuple(f"Player {n}" for n in ("One", "Two", "Three", "Four", "Five", "Six"))
MAX_SEATS = len(DEFAULT_NAMES)
SEATS_OF_GAME = {
    "pig-turn": (1, 1),
    "pig-solo": (1, 1),
    "pig-cvc": (2, MAX_SEATS),
    "pig-play": (2, MAX_SEATS),
}


class Seat(NamedTuple):
    name: str
    strategy: str


class Start(NamedTuple):
    game: str
    seed: str | None
    goal: int
    players: tuple[Seat, ...]
    scores: tuple[int, ...]
    first: int | None
    score_given: bool = False
    event: Literal["start"] = "start"

    @property
    def one_turn(self) -> bool:
        return self.game == "pig-turn"


class HouseStart(NamedTuple):
    """The start of a game under other rules, which it names."""

    game: str
    seed: str | None
    goal: int
    players: tuple[Seat, ...]
    scores: tuple[int, ...]
    first: int | None
    score_given: bool
    rules: str
    event: Literal["start"] = "start"


class Toss(NamedTuple):
    face: int
    player: int
    retossed: tuple[int, ...] = ()
    event: Literal["toss"] = "toss"


class Roll(NamedTuple):
    player: int
    face: int
    turn_score: int
    event: Literal["roll"] = "roll"

    @property
    def faces(self) -> tuple[int, ...]:
        return (self.face,)


class HandRoll(NamedTuple):
    """A roll of more dice than one."""

    player: int
    faces: tuple[int, ...]
    turn_score: int
    event: Literal["roll"] = "roll"


class Turn(NamedTuple):
    player: int
    turn_score: int
    pigged_out: bool
    scores: tuple[int, ...]
    event: Literal["turn"] = "turn"


class End(NamedTuple):
    winner: int | None
    scores: tuple[int, ...]
    turns: int
    event: Literal["end"] = "end"


PigEvent = Start | HouseStart | Toss | Roll | HandRoll | Turn | End


class Pig(NamedTuple):
    """A game of Pig between two events."""

    start: Start
    rules: Rules
    phase: Literal["start", "toss", "turn", "end", "over"]
    scores: tuple[int, ...]
    opener: int = 0  # of each round
    player: int = 0  # whose turn it is, or at the end the winner
    rolls: tuple[int, ...] = ()  # the faces of the turn in progress
    turn_score: int = 0
    turns: int = 0

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def progress(self) -> float:
        return max(max(self.scores) / self.start.goal, self.turns / MAX_TURNS)

    @property
    def strategies(self) -> tuple[str, ...]:
        return tuple(seat.strategy for seat in self.start.players)

    @property
    def seat(self) -> Seat:
        return self.start.players[self.player]

    @property
    def position(self) -> Position:
        others = self.scores[: self.player] + self.scores[self.player + 1 :]
        score = self.scores[self.player]
        position = Position(score, max(others, default=0), self.turn_score, self.start.goal)
        return under(self.rules, position, (self.player + 1) % len(self.scores) == self.opener)

    @property
    def pigged_out(self) -> bool:
        return bool(self.rolls) and not self.turn_score

    @property
    def wiped(self) -> bool:
        return self.pigged_out and self.rules.throw(self.rolls[-self.rules.dice :]).wipes

    def reopened(self) -> "Pig":
        """A game of Pig never goes on after its end."""
        return self

    def next_event(self, players: Sequence[Player], dice: Iterator[int]) -> PigEvent:
        if self.phase == "turn":
            return self._move(players[self.player], dice)
        if self.phase == "start":
            return (
                self.start
                if self.rules is CLASSIC
                else HouseStart(*self.start[:-1], self.rules.name)
            )
        if self.phase == "toss":
            return toss(len(self.scores), dice)
        won = self.scores[self.player] >= self.start.goal
        return End(self.player if won else None, self.scores, self.turns)

    def _move(self, player: Player, dice: Iterator[int]) -> Roll | HandRoll | Turn:
        if not self.rolls:
            if self.turns >= MAX_TURNS:
                raise endless_game(self.start.seed)
        elif not self.turn_score or self._holds(player):
            scores = list(self.scores)
            scores[self.player] = 0 if self.wiped else scores[self.player] + self.turn_score
            return Turn(self.player, self.turn_score, self.pigged_out, tuple(scores))
        faces = tuple(islice(dice, self.rules.dice))
        points = self.rules.throw(faces).points
        turn_score = points and self.turn_score + points
        if faces[1:]:
            return HandRoll(self.player, faces, turn_score)
        return Roll(self.player, faces[0], turn_score)

    def _holds(self, player: Player) -> bool:
        position, strategy = self.position, self.seat.strategy
        score, opponent, turn_score, goal = position
        if strategy != HUMAN:
            if opponent >= goal:  # in the last round of equal turns, it rolls until it leads
                return score + turn_score > opponent
            if score + turn_score >= goal and (position.last or strategy != OPTIMAL):
                return True
        return player(position) == "hold"

    def after(self, event: PigEvent) -> "Pig":
        start, rules, _, scores, opener, player, rolls, _, turns = self
        if event.event == "roll":
            rolls += event.faces
            return Pig(start, rules, "turn", scores, opener, player, rolls, event.turn_score, turns)
        if event.event == "turn":
            return self._after_turn(event.scores)
        if event.event == "end":
            return self._replace(phase="over")
        if (first := event.player if event.event == "toss" else event.first) is None:
            return self._replace(phase="toss")
        return Pig(start, rules, "turn", scores, first, first)

    def _after_turn(self, scores: tuple[int, ...]) -> "Pig":
        start, rules, opener, turns = self.start, self.rules, self.opener, self.turns + 1
        following = (self.player + 1) % len(scores)
        may_end = following == opener or not rules.equal_turns
        if start.one_turn or (may_end and max(scores) >= start.goal):
            in_order = [*range(opener, len(scores)), *range(opener)]  # a tie goes to the first
            winner = max(in_order, key=scores.__getitem__)
            return Pig(start, rules, "end", scores, opener, winner, turns=turns)
        return Pig(start, rules, "turn", scores, opener, following, turns=turns)


PigStep = tuple[PigEvent, Pig]


def starter_for_face(face: int, seats: int) -> int | None:
    """The seat that a tossed face picks, or None if it would favour some seats."""
    return (face - 1) % seats if face <= 6 - 6 % seats else None


def toss(seats: int, dice: Iterator[int]) -> Toss:
    retossed = []
    while (player := starter_for_face(face := next(dice), seats)) is None:
        retossed.append(face)
    return Toss(face, player, tuple(retossed))


def endless_game(seed: str | None) -> DiceGamesError:
    game = f"the game of seed {seed}" if seed else "the game"
    return DiceGamesError(
        f"{game} passed {MAX_TURNS:,} turns without a winner, because its players almost never "
        "score; lower the goal or hold sooner"
    )


def seat_names(names: Sequence[str], seats: int) -> tuple[str, ...]:
    """The given names, then the default ones for the seats that are left."""
    if isinstance(names, str):
        raise ValueError(f"{quoted(names)} is one name, not a list of names")
    if len(names) > seats:
        raise ValueError(f"{quoted(names[seats])} has no seat: give at most {seats}, one per seat")
    everyone = (*names, *DEFAULT_NAMES[len(names) : seats])
    for name in everyone:
        if not (isinstance(name, str) and is_label(name) and len(name) <= MAX_NAME_LENGTH):
            raise ValueError(f"{quoted(name)} is not 1 to {MAX_NAME_LENGTH} printable characters")
        if everyone.count(name) > 1:
            raise ValueError(f"{quoted(name)} names two seats: names must all be different")
    return everyone


def new_pig(
    game: str,
    seed: str | None,
    strategies: Sequence[str],
    *,
    rules: Rules = CLASSIC,
    goal: int | None = None,
    names: Sequence[str] = (),
    first: int | None = None,
    score: int | None = None,
) -> Pig:
    """A game about to start. With no seed the dice are supplied, and none is spent on a toss."""
    seats = check_whole("the number of seats", len(strategies), *SEATS_OF_GAME[game])
    goal = check_whole("goal", rules.goal if goal is None else goal, 1, MAX_GOAL)
    if first is not None:
        first = check_whole("first", first, 0, seats - 1)
    elif seats == 1 or seed is None:
        first = 0
    scores = (0,) * seats if score is None else (check_whole("score", score, 0, goal - 1),)
    players = tuple(map(Seat, seat_names(names, seats), strategies))
    start = Start(game, seed, goal, players, scores, first, score is not None)
    return Pig(start, rules, "start", scores)
