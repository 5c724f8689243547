"""Common mistakes in ending a turn, which only show later as a wrong total or an odd move.

Each is written as the way that a faulty program ends a turn. If replaying a program's games that
way explains all that it did and printed, then that mistake is the cause. It gives a finding its
words, and tells a faulty game for one from a faulty game for two.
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
    endings: Sequence[TurnEnding]  # Each game follows one of these, which may depend on the toss.

    def named_in(self, symptom: Evidence) -> Evidence:
        """Return some evidence with this mistake as its cause, and with earlier turns on show."""
        place = symptom.place._replace(since=0) if symptom.place else None
        message = f"{self.message}. {symptom.message}"
        return symptom._replace(kind=self.kind, message=message, place=place)

    def made_only_by(self, is_person: bool) -> "TurnMistake":
        """Return this mistake as it is when made in just the person's turns, or the computer's."""
        whose = "your" if is_person else "the computer's"
        endings = [partial(only_for, is_person, ending) for ending in self.endings]
        return TurnMistake(self.kind, f"{self.message}, in {whose} turns", endings)


def only_for(is_person: bool, ending: TurnEnding, state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    """End the person's turns, or else the computer's, in a wrong way, and the other's rightly."""
    is_persons_turn = state.player == seat_of_person(game)
    return ending(state, roll, game) if is_persons_turn == is_person else end_turn(state)


# Each of these takes the game just after a turn's last roll, and returns it after the turn.


def keep_die(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return end_turn(state)._replace(player=state.player)


def second_keeps_die(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return keep_die(state, roll, game) if state.player == 1 else end_turn(state)


def keep_die_after_1(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return keep_die(state, roll, game) if state.pigged_out else end_turn(state)


def keep_die_after_hold(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    return end_turn(state) if state.pigged_out else keep_die(state, roll, game)


def toss_again(state: Pig, roll: SeenRoll, game: GameRun) -> Pig:
    """Let a new toss choose who is next. The result that let seat 0 start chooses it again."""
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
    # The moves are the same if the points go to the right total, and the computer tests the other.
    TurnMistake("mixed-totals", "The two players' totals are mixed up", [score_for_rival]),
)


def likely_mistakes(has_person: bool) -> list[TurnMistake]:
    """Return the mistakes to look for. A person's turn often has code, and faults, of its own."""
    mistakes = list(MISTAKES)
    if has_person:
        mistakes += [each.made_only_by(is_person=True) for each in MISTAKES]
        mistakes += [each.made_only_by(is_person=False) for each in MISTAKES]
    return mistakes
