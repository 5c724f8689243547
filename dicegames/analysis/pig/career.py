"""What a game of Pig adds to a career, and puzzles to practise on."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise

from dicegames.analysis.career import Outing, Puzzle, Slip
from dicegames.analysis.pig.habits import situation_at
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.review import PigMistake, is_reviewable, review_pig
from dicegames.analysis.pig.solutions import duel_at
from dicegames.analysis.pig.strategies import is_solvable, pig_strategy
from dicegames.analysis.pig.tournament import losses_of
from dicegames.analysis.pig.turns import odds_of
from dicegames.engine.dice import FACES, Row
from dicegames.engine.game import HUMAN, OPTIMAL, play
from dicegames.engine.pig import MAX_GOAL, PigStep, new_pig
from dicegames.engine.position import Position, under
from dicegames.engine.rules import CLASSIC, DEFAULT_GOAL, rules_named
from dicegames.engine.strategies import HoldAt, KeepPace

ANCHORS = ("keep-pace", "hold-at-25", "hold-at-20", "hold-at-10")  # each level's lower limit
LAST = " --last"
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
    thrown = (event for event, _ in steps if event.event == "roll")
    rolls = [(event.player != seat, face) for event in thrown for face in event.faces]
    own, others = ([rolls.count((side, face)) for face in FACES] for side in (False, True))
    outing = Outing(summary, seat, ", ".join(rivals) or "nobody", won, 0, 0, 0, (), (own, others))
    if not is_reviewable(state):
        return outing
    review = review_pig(steps, seat)
    asked = [at for (_, at), _ in pairwise(steps) if at.turn_score and at.player == seat]
    decisions = sum(players[seat].strategy == HUMAN or not at.position.holding_wins for at in asked)
    last = (seat + 1) % 2 == state.opener
    slips = [
        slip_of(mistake, under(state.rules, Position(*mistake[1:4], goal), last))
        for mistake in review.mistakes
    ]
    return outing._replace(
        decisions=decisions, own_errors=review.own_errors, luck=review.luck, slips=slips
    )


def slip_of(mistake: PigMistake, position: Position) -> Slip:
    verb = "hold too early" if mistake.best == "roll" else "roll too long"
    situation = situation_at(position.score, position.opponent, position.goal)
    habit = f"{verb} {'when holding would win' if position.holding_wins else situation}"
    return Slip(puzzle_of(position, mistake.best), mistake.cost, habit)


def puzzle_of(position: Position, best: str) -> Puzzle:
    house = "" if position.rules is CLASSIC else position.rules.name
    closes = position.last and position.rules.equal_turns
    return Puzzle("pig", tuple(position), best, house + LAST * closes)


def position_of(puzzle: Puzzle) -> Position:
    rules = rules_named(puzzle.house.removesuffix(LAST) or CLASSIC.name)
    return under(rules, Position(*puzzle.where), puzzle.house.endswith(LAST))


def anchors() -> dict[str, float]:
    """What the built-in strategies lose per decision, at the usual goal."""
    *policies, perfect = (
        policy_of(pig_strategy(name, 2, DEFAULT_GOAL, CLASSIC), DEFAULT_GOAL, CLASSIC, alone=False)
        for name in (*ANCHORS, OPTIMAL)
    )
    losses = zip(ANCHORS, losses_of(policies, perfect, CLASSIC), strict=True)
    return {name: lost.shortfall / lost.decisions for name, lost in losses}


def is_sound(puzzle: Puzzle) -> bool:
    with suppress(TypeError, ValueError):
        score, opponent, turn_score, goal = position = position_of(puzzle)
        highest = MAX_GOAL if position.last and position.rules.equal_turns else goal - 1
        fits = 0 <= score < goal and 0 <= opponent <= highest and 0 < turn_score <= MAX_GOAL
        return fits and is_solvable(2, goal, position.rules)
    return False


def other_puzzles(own: Sequence[Puzzle], chance: random.Random) -> Iterator[Puzzle]:
    """For each, the nearest turn total where the other move is right. Then those of real play."""
    for puzzle in own:
        score, opponent, turn_score, goal = position = position_of(puzzle)
        totals = range(odds_of(position.rules).least, goal - score)
        for total in sorted(totals, key=lambda total: abs(total - turn_score)):
            near = under(position.rules, Position(score, opponent, total, goal), position.last)
            if (other := clear_puzzle(near)) and other.best != puzzle.best:
                yield other
                break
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
    roll, hold, best = duel_at(position).odds(position)
    return puzzle_of(position, best) if abs(roll - (hold or 0)) > CLEAR_COST else None
