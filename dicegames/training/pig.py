"""Pig's part in `stats` and `practice`.

Under the rules of "equal turns", the round is played out after someone banks the goal.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.habits import situation_at
from dicegames.analysis.pig.losses import losses_of
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.review import PigMistake, is_reviewable, review_pig
from dicegames.analysis.pig.strategies import is_solvable, pig_strategy
from dicegames.analysis.pig.turns import throw_odds
from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.engine.dice import FACES, DiceStream
from dicegames.engine.game import play
from dicegames.engine.pig import MAX_GOAL, Pig, PigEvent, PigStep
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import CLASSIC, DEFAULT_GOAL, rules_named
from dicegames.engine.strategies import HoldAt, KeepPace
from dicegames.library.setup import SEATS_OF_COMMAND, start_pig
from dicegames.render.blocks import Block
from dicegames.render.pig import advice
from dicegames.render.pig.lines import strategy_for_people
from dicegames.render.pig.views import pig_summary, rival_names
from dicegames.saves.pig import READER
from dicegames.training.fairness import dice_report, face_totals
from dicegames.training.pig_record import finished, record_report, record_sentences, wins
from dicegames.training.summary import LEVEL_NAMES, GameSummary, Level, Mistake, Puzzle
from dicegames.training.trainer import Feedback, Trainer, explain_answer

# Each level, best first, has a strategy. To reach the level, lose no more per decision than that.
LEVEL_STRATEGIES = ("keep-pace", "hold-at-25", "hold-at-20", "hold-at-10")
LAST = " --last"  # ends a puzzle's `variant`, for the seat that closes a round of equal turns
LEAST_TEMPTING = 12  # nobody would hold at a lower turn score, so it makes no question
PUZZLES_PER_GAME = 2  # taken from each game between computers
LEAST_COST_SHOWN = 0.001  # a smaller loss in the chance to win is just called little


class PigTrainer(Trainer[PigEvent, Pig]):
    """The trainer for Pig, where a cost is a loss in the chance to win.

    `Trainer` says what each method is for.
    """

    name = "pig"
    title = "Pig"
    commands = tuple(SEATS_OF_COMMAND)
    reader = READER
    least_mistake = advice.WORTH_A_COMMENT

    def summarize(self, steps: Sequence[PigStep], player: str | None) -> GameSummary | None:
        _, state = steps[-1]
        names = [seat.name for seat in state.start.seats]
        if player and player not in names:
            return None
        seat = names.index(player) if player else 0
        summary = basic_summary(steps, seat)
        if not is_reviewable(state):
            return summary
        review = review_pig(steps, seat)
        return summary._replace(
            decisions=count_decisions(steps, seat),
            own_errors=review.own_errors,
            luck=review.luck,
            mistakes=[as_mistake(mistake, state, seat) for mistake in review.mistakes],
        )

    def totals(self, games: Sequence[GameSummary]) -> dict[str, object]:
        own, others = face_totals(games)
        return {
            "games": len(finished(games)),
            "wins": wins(games),
            **super().totals(games),
            "faces": {"own": own, "others": others},
        }

    def describe_record(self, games: Sequence[GameSummary]) -> str:
        return record_sentences(games)

    def details(self, games: Sequence[GameSummary]) -> Iterator[Block]:
        yield from record_report(games)
        yield from dice_report(games)

    def levels(self) -> list[Level]:
        """Return the levels, whose limits are what built-in strategies lose per decision."""
        policies = [classic_policy(strategy) for strategy in LEVEL_STRATEGIES]
        losses = losses_of(policies, classic_policy(OPTIMAL), CLASSIC)
        levels = []
        for name, strategy, lost in zip(LEVEL_NAMES[:-1], LEVEL_STRATEGIES, losses, strict=True):
            player = strategy_for_people(strategy, CLASSIC)
            win_chance = 0.5 - lost.shortfall  # against perfect play, which users call "hard"
            meaning = f"as good as {player}, which beats hard {win_chance:.1%} of the time"
            levels.append(Level(name, lost.shortfall / lost.decisions, meaning))
        return levels

    def format_loss(self, loss: float) -> str:
        return f"{loss:.3%}"

    def describe_cost(self, cost: float) -> str:
        if cost < LEAST_COST_SHOWN:
            return "costing little"
        return f"cutting your chance to win by about {cost:.1%}"

    def example(self, puzzle: Puzzle) -> str:
        score, opponent, turn_score, _ = puzzle.where
        did = "held" if puzzle.best == "roll" else "rolled"
        return f"Example: you {did} at {turn_score} with {score} against {opponent}."

    def rule_for(self, puzzle: Puzzle) -> str | None:
        thumb = advice.rule_of_thumb(position_of(puzzle))
        return thumb.rule if thumb.choice == puzzle.best else None

    def is_valid(self, puzzle: Puzzle) -> bool:
        try:
            position = position_of(puzzle)
        except (TypeError, ValueError):
            return False
        # Only the last turn of equal turns can face an opponent who has reached the goal.
        may_be_last_turn = position.last and position.rules.equal_turns
        highest_opponent = MAX_GOAL if may_be_last_turn else position.goal - 1
        # A puzzle is always from a game for 2 seats, which must be small enough to solve.
        return (
            0 <= position.score < position.goal
            and 0 <= position.opponent <= highest_opponent
            and 0 < position.turn_score <= MAX_GOAL
            and is_solvable(2, position.goal, position.rules)
        )

    def other_puzzles(self, own: Sequence[Puzzle], rng: random.Random) -> Iterator[Puzzle]:
        """Yield the `counterpart` of each of `own`, and then positions from computers' games."""
        for mistake in own:
            puzzle = counterpart(mistake)
            if puzzle:
                yield puzzle
        first_seed = rng.randrange(10**9)
        for seed in count(first_seed):
            positions = tempting_positions(str(seed))
            for position in rng.sample(positions, min(PUZZLES_PER_GAME, len(positions))):
                puzzle = clear_puzzle(position)
                if puzzle:
                    yield puzzle

    def fields(self, puzzle: Puzzle) -> dict[str, object]:
        position = position_of(puzzle)
        fields: dict[str, object] = {**position.numbers}
        if puzzle.variant:
            fields["rules"] = position.rules.name
            fields["last"] = position.last
        return fields

    def describe(self, puzzle: Puzzle) -> str:
        position = position_of(puzzle)
        scores = f"You have {position.score} and your opponent has {position.opponent}"
        sentences = [f"{scores}, in a game to {position.goal}."]
        if position.rules is not CLASSIC:
            sentences.append(position.rules.description)
        if position.rules.equal_turns:
            sentences.append(f"You play {'last' if position.last else 'first'} in each round.")
        return " ".join(sentences)


def pig_feedback(position: Position, choice: Choice) -> Feedback:
    """Return what practice makes of this choice."""
    best, chances = advice.pig_chances(position)
    cost = chances[best] - chances[choice]
    loss = advice.pig_loss(position, choice)
    lesson = advice.pig_lesson(position)
    return Feedback(cost, best, explain_answer(cost, advice.WORTH_A_COMMENT, best, loss, lesson))


def classic_policy(name: str) -> Array:
    """Return every choice of a built-in strategy, for two seats at the usual rules and goal."""
    strategy = pig_strategy(name, 2, DEFAULT_GOAL, CLASSIC)
    return policy_of(strategy, DEFAULT_GOAL, CLASSIC, alone=False)


def basic_summary(steps: Sequence[PigStep], seat: int) -> GameSummary:
    """Return what can be said of any game of Pig, even one that is too big to review."""
    _, state = steps[-1]
    rivals = [rival for other, rival in enumerate(state.start.seats) if other != seat]
    is_decided = bool(rivals) and state.phase in ("end", "over")
    own_faces, other_faces = count_faces(steps, seat)
    labels = [rival.name if rival.is_person else rival.strategy for rival in rivals]
    return GameSummary(
        description=pig_summary(state),
        setting=f"{state.rules.name} games to {state.start.goal}",
        seat=seat,
        opponent=", ".join(labels) or "nobody",
        opponent_for_people=" + ".join(rival_names(state, seat)),
        won=(state.player == seat) if is_decided else None,  # at the end, `player` is the winner
        own_faces=own_faces,
        other_faces=other_faces,
    )


def count_faces(steps: Sequence[PigStep], seat: int) -> tuple[list[int], list[int]]:
    """Return how often this seat rolled each face, and how often the other seats did."""
    own: Counter[int] = Counter()
    others: Counter[int] = Counter()
    for event, _ in steps:
        if event.event == "roll":
            counter = own if event.player == seat else others
            counter.update(event.faces)
    return [own[face] for face in FACES], [others[face] for face in FACES]


def count_decisions(steps: Sequence[PigStep], seat: int) -> int:
    """Return how often the seat chose. A computer has no choice once holding wins."""
    decisions = 0
    for _, state in steps[:-1]:  # nothing has been chosen yet in the last state
        has_points_at_risk = state.player == seat and state.turn_score > 0
        if has_points_at_risk and (state.seat.is_person or not state.position.holding_wins):
            decisions += 1
    return decisions


def as_mistake(mistake: PigMistake, state: Pig, seat: int) -> Mistake:
    """Return a mistake from a game's review as a puzzle, with its cost and the habit it shows."""
    position = Position(mistake.score, mistake.opponent, mistake.turn_score, state.start.goal)
    position = position.with_rules(state.rules, closes_round=seat != state.opener)
    action = "hold too early" if mistake.best == "roll" else "roll too long"
    if position.holding_wins:
        habit = f"{action} when holding would win"
    else:
        habit = f"{action} {situation_at(position.score, position.opponent, position.goal)}"
    return Mistake(puzzle_of(position, mistake.best), mistake.cost, habit)


def puzzle_of(position: Position, best: str) -> Puzzle:
    """Return a position as a puzzle whose right answer is `best`."""
    variant = "" if position.rules is CLASSIC else position.rules.name
    if position.rules.equal_turns and position.last:
        variant += LAST
    where = (position.score, position.opponent, position.turn_score, position.goal)
    return Puzzle("pig", where, best, variant)


def position_of(puzzle: Puzzle) -> Position:
    """Return a puzzle's position. Raise `ValueError` if the puzzle doesn't describe one."""
    name = puzzle.variant.removesuffix(LAST)
    rules = rules_named(name) if name else CLASSIC
    score, opponent, turn_score, goal = puzzle.where
    position = Position(score, opponent, turn_score, goal)
    return position.with_rules(rules, closes_round=puzzle.variant.endswith(LAST))


def clear_puzzle(position: Position) -> Puzzle | None:
    """Return the position as a puzzle, or None if both answers are good enough."""
    best, chances = advice.pig_chances(position)
    is_clear = abs(chances["roll"] - chances["hold"]) >= advice.WORTH_A_COMMENT
    return puzzle_of(position, best) if is_clear else None


def counterpart(puzzle: Puzzle) -> Puzzle | None:
    """Return a puzzle at the same scores, at the nearest turn score with the other answer."""
    position = position_of(puzzle)
    least_points = throw_odds(position.rules).least  # the fewest that a scoring roll adds
    turn_scores = range(least_points, position.goal - position.score)
    for turn_score in sorted(turn_scores, key=lambda total: abs(total - position.turn_score)):
        other = clear_puzzle(position._replace(turn_score=turn_score))
        if other and other.best != puzzle.best:
            return other
    return None


def tempting_positions(seed: str) -> list[Position]:
    """Play one game between computers, and return the positions at which a person might hold."""
    players = [KeepPace(), HoldAt(25)]
    # "pig-cvc" is the command for computer versus computer.
    start = start_pig("pig-cvc", seed, [player.name for player in players])
    states = [state for _, state in play(start, players, DiceStream(seed))]
    positions = [state.position for state in states if state.turn_score >= LEAST_TEMPTING]
    return [position for position in positions if not position.holding_wins]
