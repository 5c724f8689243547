"""Common mistakes in ending a turn, which only show later as a wrong total or a wrong move.

Each mistake is written as a function that ends a turn as the faulty program would. If replaying a
program's rolls with that function explains every move and score, the mistake is the cause. Then the
student can be told "A 1 wipes out the whole total", and not just that some total is wrong. The
mistake also helps `identify.py` to tell whether a faulty game is for one player or for two.

Seat 0 is the player who started.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dicegames.engine.pig import Pig
from dicegames.marking.evidence import Evidence
from dicegames.marking.judge.replay import TurnEnding, end_turn, seat_of_person
from dicegames.marking.observations import GameRun, SeenRoll


class TurnMistake(NamedTuple):
    """One wrong way to end a turn."""

    kind: str
    message: str
    # Each game ends all its turns in one of these ways. Which way may depend on who won the toss.
    endings: Sequence[TurnEnding]

    def as_cause_of(self, symptom: Evidence) -> Evidence:
        """Return the evidence with this mistake as its cause, and with earlier turns quoted."""
        place = symptom.place._replace(since=0) if symptom.place else None
        message = f"{self.message}. {symptom.message}"
        return symptom._replace(kind=self.kind, message=message, place=place)

    def made_only_by(self, is_person: bool) -> "TurnMistake":
        """Return the same mistake, made only in the person's turns, or only in the computer's."""
        whose = "your" if is_person else "the computer's"
        endings = [partial(end_wrongly_for, is_person, ending) for ending in self.endings]
        return TurnMistake(self.kind, f"{self.message}, in {whose} turns", endings)


def end_wrongly_for(
    is_person: bool, ending: TurnEnding, state: Pig, roll: SeenRoll, game: GameRun
) -> Pig:
    """Use the wrong `ending` for one player (the person, if `is_person`), and not for the other."""
    is_persons_turn = state.player == seat_of_person(game)
    return ending(state, roll, game) if is_persons_turn == is_person else end_turn(state)


# Each ending below takes the game just after a turn's last roll, and returns it after the turn.


def keep_die(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return end_turn(state)._replace(player=state.player)


def second_keeps_die(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return keep_die(state, roll, game) if state.player == 1 else end_turn(state)


def keep_die_after_1(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return keep_die(state, roll, game) if state.pigged_out else end_turn(state)


def keep_die_after_hold(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return end_turn(state) if state.pigged_out else keep_die(state, roll, game)


def toss_again(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    """Let a new toss choose who is next. The same result as in the first toss chooses seat 0."""
    if roll.toss is None or len(state.scores) == 1:
        return end_turn(state)
    return end_turn(state)._replace(player=0 if roll.toss == game.opening.toss else 1)


def keep_turn_score(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return end_turn(state)._replace(turn_score=state.turn_score)


def wipe_total_after_1(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    scores = list(state.scores)
    if state.pigged_out:
        scores[state.player] = 0
    return end_turn(state._replace(scores=tuple(scores)))


def ignore_1(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    """Let the turn go on after a 1, as if the 1 had never been rolled."""
    if not state.pigged_out:
        return end_turn(state)
    earlier_rolls = state.rolls[:-1]
    return state._replace(rolls=earlier_rolls, turn_score=sum(earlier_rolls))


def score_for_rival(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    """Bank the turn's score for the other player, who then has their turn as usual."""
    rival = state.next_player
    return end_turn(state._replace(player=rival))._replace(player=rival)


MISTAKES = (
    TurnMistake("wrong-player", "The die is never passed to the other player", [keep_die]),
    TurnMistake(
        "wrong-player", "One player never passes the die back", [keep_die, second_keeps_die]
    ),
    TurnMistake("wrong-player", "The same player goes again after a 1", [keep_die_after_1]),
    TurnMistake("wrong-player", "The same player goes again after a hold", [keep_die_after_hold]),
    TurnMistake(
        "wrong-player", "It tosses before every turn, and not just the first", [toss_again]
    ),
    TurnMistake(
        "wrong-turn-score", "A turn's score is carried into the next turn", [keep_turn_score]
    ),
    TurnMistake("pig-out", "The points from before a 1 are kept", [ignore_1]),
    TurnMistake("pig-out-scored", "A 1 wipes out the whole total", [wipe_total_after_1]),
    # This message is vague because another mistake gives the same moves: the points go to the right
    # total, but the computer looks at its rival's total to decide when to hold.
    TurnMistake("mixed-totals", "The two players' totals are mixed up", [score_for_rival]),
)


def likely_mistakes(has_person: bool) -> list[TurnMistake]:
    """Return the mistakes to look for. A person's turn often has code, and faults, of its own."""
    mistakes = list(MISTAKES)
    if has_person:
        mistakes += [each.made_only_by(is_person=True) for each in MISTAKES]
        mistakes += [each.made_only_by(is_person=False) for each in MISTAKES]
    return mistakes
