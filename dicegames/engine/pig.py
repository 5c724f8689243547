"""The rules of Pig, for one to six seats.

Players take turns. A turn starts with a roll, and each roll adds to the turn score, until the
player holds and banks it, or pigs out and loses it. The first to bank the goal wins.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from dicegames.engine.dice import SIDES
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.position import Player, Position
from dicegames.engine.rules import CLASSIC, DEFAULT_GOAL, Faces, Rules

MAX_GOAL = 10_000
MAX_TURNS = 100_000


class Seat(NamedTuple):
    """A place at the table, and what the rules need to know of whoever sits there."""

    name: str
    strategy: str  # how saves and reports name the player
    is_person: bool = False  # always chooses, even where a computer would hold and win
    may_pass_goal: bool = False  # a computer that may roll on while others have a turn to come


class Start(NamedTuple):
    """The first event, which says how the game is set up."""

    seats: tuple[Seat, ...]
    scores: tuple[int, ...]
    first: int | None  # the seat that starts, or None to toss for it
    goal: int = DEFAULT_GOAL
    rules: Rules = CLASSIC
    one_turn: bool = False  # True if the game stops after its first turn.
    # The rules never read the next four. They are here for saves and transcripts.
    command: str = ""
    seed: str | None = None
    score_given: bool = False  # True if the user chose the score to start from.
    games_won: tuple[int, ...] = ()  # in a rematch, by each seat before this game
    event: Literal["start"] = "start"


class Toss(NamedTuple):
    """A die has picked the player who starts."""

    face: int
    player: int
    retossed: tuple[int, ...] = ()  # earlier faces that picked nobody
    event: Literal["toss"] = "toss"


class Roll(NamedTuple):
    """A player has rolled. A turn score of 0 means that they pigged out."""

    player: int
    faces: Faces
    turn_score: int
    event: Literal["roll"] = "roll"


class Turn(NamedTuple):
    """A turn has ended, and left these scores."""

    player: int
    turn_score: int
    pigged_out: bool
    scores: tuple[int, ...]
    event: Literal["turn"] = "turn"


class End(NamedTuple):
    """The game has ended. Only a game of one turn can have no winner."""

    winner: int | None
    scores: tuple[int, ...]
    turns: int
    event: Literal["end"] = "end"


PigEvent = Start | Toss | Roll | Turn | End


class Pig(NamedTuple):
    """A game of Pig between two events."""

    start: Start
    phase: Literal["start", "toss", "turn", "end", "over"]
    scores: tuple[int, ...]
    opener: int = 0  # the seat that opens each round
    player: int = 0  # the seat whose turn it is, or at the end the leader
    turns: int = 0  # how many are finished
    rolls: Faces = ()  # every face of the turn in progress
    turn_score: int = 0

    def next_event(self, players: Sequence[Player], dice: Iterator[int]) -> PigEvent:
        """Return what happens next, asking a player or taking dice where the rules need to."""
        if self.phase == "turn":
            if self.turns >= MAX_TURNS:
                raise endless_game(self.start.seed)
            if self._turn_is_over(players[self.player]):
                return self._bank()
            return self._roll(dice)
        if self.phase == "start":
            return self.start
        if self.phase == "toss":
            return toss(len(self.scores), dice)
        won = self.scores[self.player] >= self.start.goal
        return End(self.player if won else None, self.scores, self.turns)

    def _turn_is_over(self, player: Player) -> bool:
        """A turn starts with a roll, and goes on until the player pigs out or holds."""
        if not self.rolls:
            return False
        return self.pigged_out or self._holds(player)

    def _holds(self, player: Player) -> bool:
        """Ask the player. A computer at the goal holds unasked, unless it `may_pass_goal`."""
        position = self.position
        if not self.seat.is_person:
            total = position.score + position.turn_score
            if position.opponent >= position.goal:  # the last round of equal turns
                return total > position.opponent
            if total >= position.goal and (position.last or not self.seat.may_pass_goal):
                return True
        return player(position) == "hold"

    def _roll(self, dice: Iterator[int]) -> Roll:
        """Throw the dice. Their points add to the turn score, and no points wipe it out."""
        faces = tuple(islice(dice, self.rules.dice))
        points = self.rules.throw(faces).points
        return Roll(self.player, faces, self.turn_score + points if points else 0)

    def _bank(self) -> Turn:
        """End the turn, and add its score to the player's."""
        scores = list(self.scores)
        if self.wiped:
            scores[self.player] = 0
        else:
            scores[self.player] += self.turn_score
        return Turn(self.player, self.turn_score, self.pigged_out, tuple(scores))

    def after(self, event: PigEvent) -> "Pig":
        """Return the game as it stands once the event has happened."""
        if event.event == "roll":
            return self._after_roll(event)
        if event.event == "turn":
            return self._after_turn(event.scores)
        if event.event == "end":
            return self._replace(phase="over")
        first = event.player if event.event == "toss" else event.first
        if first is None:
            return self._replace(phase="toss")
        return self._replace(phase="turn", opener=first, player=first)

    def _after_roll(self, roll: Roll) -> "Pig":
        """Go on with the turn. `_replace` would say this more briefly, but is much slower."""
        return Pig(
            self.start,
            "turn",
            self.scores,
            self.opener,
            self.player,
            self.turns,
            rolls=self.rolls + roll.faces,
            turn_score=roll.turn_score,
        )

    def _after_turn(self, scores: tuple[int, ...]) -> "Pig":
        """Pass the dice on, or end the game if someone has the goal and no turn is owed."""
        turns = self.turns + 1
        turn_is_owed = self.rules.equal_turns and not self.closes_round
        if self.start.one_turn or (max(scores) >= self.start.goal and not turn_is_owed):
            return Pig(self.start, "end", scores, self.opener, leader(scores, self.opener), turns)
        return Pig(self.start, "turn", scores, self.opener, self.next_player, turns)

    def reopened(self) -> "Pig":
        """Return the game unchanged, since Pig never goes on after its end."""
        return self

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def seat(self) -> Seat:
        """The seat whose turn it is."""
        return self.start.seats[self.player]

    @property
    def next_player(self) -> int:
        return (self.player + 1) % len(self.scores)

    @property
    def closes_round(self) -> bool:
        """Whether this turn is the last of its round."""
        return self.next_player == self.opener

    @property
    def position(self) -> Position:
        """The game as the player whose turn it is sees it."""
        score = self.scores[self.player]
        others = self.scores[: self.player] + self.scores[self.player + 1 :]
        position = Position(score, max(others, default=0), self.turn_score, self.start.goal)
        return position.with_rules(self.rules, self.closes_round)

    @property
    def pigged_out(self) -> bool:
        """Whether the last roll lost the turn's points."""
        return len(self.rolls) > 0 and self.turn_score == 0

    @property
    def wiped(self) -> bool:
        """Whether the last roll lost the player's score too, as it can under some rules."""
        last_throw = self.rolls[-self.rules.dice :]
        return self.pigged_out and self.rules.throw(last_throw).wipes

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def games_won(self) -> tuple[int, ...]:
        """How many games of the match each seat has won, counting this one once it is over."""
        games = list(self.start.games_won or [0] * len(self.scores))
        if self.over:
            games[self.player] += 1
        return tuple(games)

    @property
    def progress(self) -> float:
        """How near the game is to its end, from 0 to about 1."""
        return max(max(self.scores) / self.start.goal, self.turns / MAX_TURNS)

    @property
    def strategies(self) -> tuple[str, ...]:
        return tuple(seat.strategy for seat in self.start.seats)

    @property
    def has_person(self) -> bool:
        return any(seat.is_person for seat in self.start.seats)


PigStep = tuple[PigEvent, Pig]


def new_pig(start: Start) -> Pig:
    """Return a game that is about to start."""
    return Pig(start, "start", start.scores)


def leader(scores: Sequence[int], opener: int) -> int:
    """Return the seat with the highest score. A tie goes to whoever plays earlier in a round."""
    seats = list(range(len(scores)))
    order_of_play = seats[opener:] + seats[:opener]
    return max(order_of_play, key=lambda seat: scores[seat])


def starter_for_face(face: int, seats: int) -> int | None:
    """Return the seat that a tossed face picks, or None if the die must be tossed again.

    Each seat gets equally many faces. With four seats, that leaves the 5 and the 6 over.
    """
    usable_faces = SIDES - SIDES % seats
    return (face - 1) % seats if face <= usable_faces else None


def toss(seats: int, dice: Iterator[int]) -> Toss:
    """Toss a die until it picks the seat that starts."""
    retossed: list[int] = []
    while True:
        face = next(dice)
        player = starter_for_face(face, seats)
        if player is not None:
            return Toss(face, player, tuple(retossed))
        retossed.append(face)


def endless_game(seed: str | None) -> DiceGamesError:
    """Return the error for a game that has gone on for too long."""
    game = f"the game of seed {seed}" if seed else "the game"
    return DiceGamesError(
        f"{game} passed {MAX_TURNS:,} turns without a winner, because its players almost never "
        "score; lower the goal or hold sooner"
    )
