"""What a game of Pig adds to a career, and puzzles to practise on."""

import random
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from dicegames.analysis.career import Outing, Puzzle, Slip
from dicegames.analysis.pig.habits import situation_at
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.review import PigMistake, is_reviewable, review_pig
from dicegames.analysis.pig.solver import duel
from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, pig_strategy
from dicegames.analysis.pig.tournament import losses_of
from dicegames.engine.dice import FACES, Row
from dicegames.engine.game import HUMAN, play
from dicegames.engine.pig import DEFAULT_GOAL, PigStep, Position, new_pig
from dicegames.engine.strategies import OPTIMAL, HoldAt, KeepPace

ANCHORS = ("keep-pace", "hold-at-25", "hold-at-20", "hold-at-10")  # each level's lower limit
CLEAR_COST = 0.002  # a closer call makes no fair question
LEAST_TEMPTING = 12  # a turn total below this is no question at all


def pig_outing(steps: Sequence[PigStep], name: str | None, summary: str) -> Outing | None:
    state = steps[-1][1]
    players, goal = state.start.players, state.start.goal
    if name and name not in (player.name for player in players):
        return None
    seat = [player.name for player in players].index(name) if name else 0
    rivals = (p.name if p.strategy == HUMAN else p.strategy for p in players if p != players[seat])
    won = state.player == seat if players[1:] and state.phase in ("end", "over") else None
    rolls = [(event.player != seat, event.face) for event, _ in steps if event.event == "roll"]
    own, others = ([rolls.count((side, face)) for face in FACES] for side in (False, True))
    outing = Outing(summary, seat, ", ".join(rivals) or "nobody", won, 0, 0, 0, (), (own, others))
    if not is_reviewable(state):
        return outing
    review = review_pig(steps, seat)
    asked = (at for (_, at), _ in pairwise(steps) if at.turn_score and at.player == seat)
    decisions = sum(players[seat].strategy == HUMAN or not at.position.holding_wins for at in asked)
    slips = [slip_of(mistake, goal) for mistake in review.mistakes]
    return outing._replace(
        decisions=decisions, own_errors=review.own_errors, luck=review.luck, slips=slips
    )


def slip_of(mistake: PigMistake, goal: int) -> Slip:
    position = Position(mistake.score, mistake.opponent, mistake.turn_score, goal)
    verb = "hold too early" if mistake.best == "roll" else "roll too long"
    situation = (
        "when holding would win" if position.holding_wins else situation_at(*position[:2], goal)
    )
    return Slip(Puzzle("pig", tuple(position), mistake.best), mistake.cost, f"{verb} {situation}")


def anchors() -> dict[str, float]:
    """What the built-in strategies lose per decision, at the usual goal."""
    *policies, perfect = (
        policy_of(pig_strategy(name, 2, DEFAULT_GOAL), DEFAULT_GOAL, alone=False)
        for name in (*ANCHORS, OPTIMAL)
    )
    losses = zip(ANCHORS, losses_of(policies, perfect), strict=True)
    return {name: lost.shortfall / lost.decisions for name, lost in losses}


def is_sound(where: Sequence[int]) -> bool:
    score, opponent, turn_score, goal = where if len(where) == 4 else (0, 0, 0, 0)
    return (
        goal <= MAX_EXACT_GOAL
        and 0 <= min(score, opponent) <= max(score, opponent) < goal
        and turn_score > 0
    )


def other_puzzles(own: Sequence[Puzzle], chance: random.Random) -> Iterator[Puzzle]:
    """For each, the nearest turn total where the other move is right. Then those of real play."""
    for puzzle in own:
        position = Position(*puzzle.where)
        totals = range(2, position.goal - position.score)
        nearest = sorted(totals, key=lambda total: abs(total - position.turn_score))
        clear = filter(
            None, (clear_puzzle(position._replace(turn_score=total)) for total in nearest)
        )
        yield from filter(
            None, [next((other for other in clear if other.best != puzzle.best), None)]
        )
    for seed in map(str, count(chance.randrange(10**9))):
        players = [KeepPace(), HoldAt(25)]
        steps = play(new_pig("pig-cvc", seed, [p.name for p in players]), players, Row(seed))
        met = [
            s.position
            for _, s in steps
            if s.turn_score >= LEAST_TEMPTING and not s.position.holding_wins
        ]
        yield from filter(None, map(clear_puzzle, chance.sample(met, min(2, len(met)))))


def clear_puzzle(position: Position) -> Puzzle | None:
    roll, hold, best = duel(position.goal).odds(position)
    return Puzzle("pig", tuple(position), best) if abs(roll - (hold or 0)) > CLEAR_COST else None
