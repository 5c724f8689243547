"""Pig's part in `stats` and `practice`."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from dicegames.analysis.pig.habits import situation_at
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.review import PigMistake, is_reviewable, review_pig
from dicegames.analysis.pig.strategies import is_solvable, pig_strategy
from dicegames.analysis.pig.tournament import losses_of
from dicegames.analysis.pig.turns import odds_of
from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.engine.dice import FACES, DiceStream
from dicegames.engine.game import play
from dicegames.engine.pig import MAX_GOAL, Pig, PigEvent, PigStep
from dicegames.engine.position import Choice, Position
from dicegames.engine.rules import CLASSIC, DEFAULT_GOAL, rules_named
from dicegames.engine.strategies import HoldAt, KeepPace
from dicegames.engine.text import listed
from dicegames.library.setup import SEATS_OF_COMMAND, start_pig
from dicegames.render.blocks import Block, Table
from dicegames.render.pig import advice
from dicegames.render.pig.lines import strategy_for_people
from dicegames.render.pig.views import pig_summary, rival_names
from dicegames.render.words import counted
from dicegames.saves.pig import READER
from dicegames.training.fairness import dice_report, face_totals
from dicegames.training.pig_record import by_opponent, finished, record_row, wins, wins_without_luck
from dicegames.training.summary import LEVEL_NAMES, GameSummary, Level, Mistake, Puzzle, reviewed
from dicegames.training.trainer import Feedback, Trainer
from dicegames.usercode.position import position_for_user

LEVEL_STRATEGIES = ("keep-pace", "hold-at-25", "hold-at-20", "hold-at-10")  # best first
LAST = " --last"  # ends a puzzle's `house`, for the seat that closes a round of equal turns
LEAST_TEMPTING = 12  # nobody would hold at a lower turn score, so it makes no question
PUZZLES_PER_GAME = 2
LONGEST_BREAKDOWN = 100  # characters; a longer record by opponent is left to the details


class PigTrainer(Trainer[PigEvent, Pig]):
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
        summary = unjudged_summary(steps, seat)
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

    def record(self, games: Sequence[GameSummary]) -> str:
        games = finished(games)
        if not games:
            return "You have not finished a game against anyone yet."
        rivals = by_opponent(games)
        each = [f"{wins(met)} of {len(met)} against {rival}" for rival, met in rivals.items()]
        breakdown = (
            f" against {games[0].opponent_for_people}" if len(each) == 1 else f": {listed(each)}"
        )
        if len(breakdown) > LONGEST_BREAKDOWN:
            breakdown = ""
        record = f"You have won {wins(games)} of {counted(len(games), 'game')}{breakdown}."
        if len(reviewed(games)) < 2:
            return record
        return (
            f"{record} With average luck you would have won about {wins_without_luck(games):z.0f}."
        )

    def details(self, games: Sequence[GameSummary]) -> Iterator[Block]:
        rows = [record_row(rival, met) for rival, met in by_opponent(finished(games)).items()]
        if len(rows) > 1:
            rows.append(record_row("All", finished(games)))
        if rows:
            header = "Against", "Games", "Won", "Won with average luck"
            yield Table("Your record", header, rows)
        yield from dice_report(games)

    def levels(self) -> list[Level]:
        """Each limit is what a built-in strategy loses per decision, at the usual goal."""
        *policies, perfect = [
            policy_of(pig_strategy(name, 2, DEFAULT_GOAL, CLASSIC), DEFAULT_GOAL, CLASSIC, False)
            for name in (*LEVEL_STRATEGIES, OPTIMAL)
        ]
        losses = losses_of(policies, perfect, CLASSIC)
        levels = []
        for name, strategy, lost in zip(LEVEL_NAMES, LEVEL_STRATEGIES, losses, strict=False):
            player = strategy_for_people(strategy, CLASSIC)
            meaning = (
                f"as good as {player}, which beats hard {0.5 - lost.shortfall:.1%} of the time"
            )
            levels.append(Level(name, lost.shortfall / lost.decisions, meaning))
        return levels

    def amount(self, loss: float) -> str:
        return f"{loss:.3%}"

    def habit_cost(self, cost: float) -> str:
        return (
            f"cutting your chance to win by about {cost:.1%}" if cost >= 0.001 else "costing little"
        )

    def example(self, puzzle: Puzzle) -> str:
        score, opponent, turn_score, _ = puzzle.where
        did = "held" if puzzle.best == "roll" else "rolled"
        return f"Example: you {did} at {turn_score} with {score} against {opponent}."

    def rule(self, puzzle: Puzzle) -> str | None:
        thumb = advice.rule_of_thumb(position_of(puzzle))
        return thumb.rule if thumb.choice == puzzle.best else None

    def is_valid(self, puzzle: Puzzle) -> bool:
        try:
            position = position_of(puzzle)
        except (TypeError, ValueError):
            return False
        score, opponent = position.score, position.opponent
        turn_score, goal = position.turn_score, position.goal
        # Only the last turn of equal turns can face an opponent who has reached the goal.
        highest = MAX_GOAL if position.last and position.rules.equal_turns else goal - 1
        in_range = 0 <= score < goal and 0 <= opponent <= highest and 0 < turn_score <= MAX_GOAL
        return in_range and is_solvable(2, goal, position.rules)

    def other_puzzles(self, own: Sequence[Puzzle], chance: random.Random) -> Iterator[Puzzle]:
        """The counterpart of each of the player's own, and then positions from real play."""
        yield from filter(None, map(counterpart, own))
        for seed in count(chance.randrange(10**9)):
            positions = tempting_positions(str(seed))
            picked = chance.sample(positions, min(PUZZLES_PER_GAME, len(positions)))
            yield from filter(None, map(fair_puzzle, picked))

    def fields(self, puzzle: Puzzle) -> dict[str, object]:
        position = position_of(puzzle)
        house = {"rules": position.rules.name, "last": position.last} if puzzle.house else {}
        return position_for_user(position)._asdict() | house

    def describe(self, puzzle: Puzzle) -> str:
        position = position_of(puzzle)
        score, opponent = position.score, position.opponent
        goal = position.goal
        sentences = [f"You have {score} and your opponent has {opponent}, in a game to {goal}."]
        if position.rules is not CLASSIC:
            sentences.append(position.rules.description)
        if position.rules.equal_turns:
            sentences.append(f"You play {'last' if position.last else 'first'} in each round.")
        return " ".join(sentences)


def pig_feedback(position: Position, choice: Choice) -> Feedback:
    best, chances = advice.pig_chances(position)
    cost = chances[best] - chances[choice]
    lesson = advice.pig_lesson(position)
    if not cost:
        return Feedback(cost, best, f"Right. {lesson}")
    if cost < advice.WORTH_A_COMMENT:
        return Feedback(cost, best, f"Close enough, though it is a little better to {best}.")
    return Feedback(cost, best, f"Better to {best}. {advice.pig_loss(position, choice)} {lesson}")


def unjudged_summary(steps: Sequence[PigStep], seat: int) -> GameSummary:
    """What can be said of any game of Pig, with no solving."""
    _, state = steps[-1]
    rivals = [rival for other, rival in enumerate(state.start.seats) if other != seat]
    is_decided = bool(rivals) and state.phase in ("end", "over")
    own, others = Counter[int](), Counter[int]()
    for event, _ in steps:
        if event.event == "roll":
            (own if event.player == seat else others).update(event.faces)
    labels = [rival.name if rival.is_person else rival.strategy for rival in rivals]
    return GameSummary(
        description=pig_summary(state),
        setting=f"{state.rules.name} games to {state.start.goal}",
        seat=seat,
        opponent=", ".join(labels) or "nobody",
        opponent_for_people=" + ".join(rival_names(state, seat)),
        won=state.player == seat if is_decided else None,
        own_faces=[own[face] for face in FACES],
        other_faces=[others[face] for face in FACES],
    )


def count_decisions(steps: Sequence[PigStep], seat: int) -> int:
    """How often the seat chose. A computer has no choice once holding wins."""
    choices = [state for _, state in steps[:-1] if state.turn_score and state.player == seat]
    return sum(state.seat.is_person or not state.position.holding_wins for state in choices)


def as_mistake(mistake: PigMistake, state: Pig, seat: int) -> Mistake:
    score, opponent, goal = mistake.score, mistake.opponent, state.start.goal
    position = Position(score, opponent, mistake.turn_score, goal)
    position = position.with_rules(state.rules, closes_round=seat != state.opener)
    action = "hold too early" if mistake.best == "roll" else "roll too long"
    if position.holding_wins:
        habit = f"{action} when holding would win"
    else:
        habit = f"{action} {situation_at(score, opponent, goal)}"
    return Mistake(puzzle_of(position, mistake.best), mistake.cost, habit)


def puzzle_of(position: Position, best: str) -> Puzzle:
    house = "" if position.rules is CLASSIC else position.rules.name
    if position.rules.equal_turns and position.last:
        house += LAST
    where = (position.score, position.opponent, position.turn_score, position.goal)
    return Puzzle("pig", where, best, house)


def position_of(puzzle: Puzzle) -> Position:
    rules = rules_named(puzzle.house.removesuffix(LAST) or CLASSIC.name)
    score, opponent, turn_score, goal = puzzle.where
    position = Position(score, opponent, turn_score, goal)
    return position.with_rules(rules, closes_round=puzzle.house.endswith(LAST))


def fair_puzzle(position: Position) -> Puzzle | None:
    """The position as a puzzle, unless both answers are good enough."""
    best, chances = advice.pig_chances(position)
    is_fair = abs(chances["roll"] - chances["hold"]) >= advice.WORTH_A_COMMENT
    return puzzle_of(position, best) if is_fair else None


def counterpart(puzzle: Puzzle) -> Puzzle | None:
    """A puzzle at the same scores, with the nearest turn score at which the other move is right."""
    position = position_of(puzzle)
    turn_scores = range(odds_of(position.rules).least, position.goal - position.score)
    for turn_score in sorted(turn_scores, key=lambda total: abs(total - position.turn_score)):
        other = fair_puzzle(position._replace(turn_score=turn_score))
        if other and other.best != puzzle.best:
            return other
    return None


def tempting_positions(seed: str) -> list[Position]:
    """The positions of one game between computers at which a person might hold."""
    players = [KeepPace(), HoldAt(25)]
    start = start_pig("pig-cvc", seed, [player.name for player in players])
    states = [state for _, state in play(start, players, DiceStream(seed))]
    positions = [state.position for state in states if state.turn_score >= LEAST_TEMPTING]
    return [position for position in positions if not position.holding_wins]
