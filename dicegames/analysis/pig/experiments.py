"""`--trials` for Pig: a turn's score, the turns to finish alone, or seat 1's share of wins."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import islice

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.dice_streams import DiceStreams
from dicegames.analysis.lab.trials import Batch, Columns, GameExperiment, Plan
from dicegames.analysis.pig import evaluation, lockstep
from dicegames.analysis.pig.policy import check_steady, policy_of
from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, is_solvable
from dicegames.engine.dice import DiceStream, trial_seeds
from dicegames.engine.game import play
from dicegames.engine.pig import Pig, endless_game
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.strategies import SimpleStrategy, Strategy
from dicegames.tasks.progress import keep_progress_alive
from dicegames.usercode.strategies import OwnStrategy


class PigExperiment(GameExperiment):
    def __init__(self, state: Pig, strategies: Sequence[Strategy]) -> None:
        assert state.start.seed
        self.state, self.start, self.strategies = state, state.start, strategies
        self.rules = state.rules
        self.command, self.seed = state.start.command, state.start.seed
        self.policies: dict[str, Array] = {}
        self.deciders: list[lockstep.Decider] = []

    @property
    def settings(self) -> dict[str, object]:
        house = {} if self.rules is CLASSIC else {"rules": self.rules.name}
        return {"goal": self.start.goal, **house, "strategy": self.strategies[0].name}

    @property
    def solvable(self) -> bool:
        return is_solvable(len(self.strategies), self.start.goal, self.rules)

    @abstractmethod
    def solved_chances(self) -> dict[int, float]: ...

    @cached_property
    def chances(self) -> dict[int, float] | None:
        return self.solved_chances() if self.solvable else None

    def policy(self, strategy: Strategy) -> Array:
        if strategy.name not in self.policies:
            alone = len(self.strategies) == 1
            self.policies[strategy.name] = policy_of(strategy, self.start.goal, self.rules, alone)
        return self.policies[strategy.name]

    def decider(self, strategy: Strategy) -> lockstep.Decider:
        if isinstance(strategy, SimpleStrategy):
            return strategy
        if isinstance(strategy, OwnStrategy) and self.start.goal > MAX_EXACT_GOAL:
            check_steady(strategy, self.start.goal, self.rules, alone=len(self.strategies) == 1)
            return strategy
        return self.policy(strategy)

    def prepare(self) -> int:
        # The deciders come first, so that a user's strategy is still fresh when it is tested.
        self.deciders = list(map(cache(self.decider), self.strategies))
        # Trial 1 shows how long games are, and refuses an endless one before thousands are begun.
        *_, dice = self.play_one(*trial_seeds(self.seed, [1]))
        return dice

    def play_one(self, seed: str) -> tuple[int, int, tuple[int, ...], int]:
        """The starter, turns, final scores and dice used, by the engine."""
        state = self.state._replace(start=self.start._replace(seed=seed))
        starter = self.start.first or 0
        for events, (event, _) in enumerate(play(state, self.strategies, DiceStream(seed))):
            if event.event == "toss":
                starter = event.player
            elif event.event == "end":
                return starter, event.turns, event.scores, (events - event.turns) * self.rules.dice
            if events % 10_000 == 9_999:
                keep_progress_alive()
        raise AssertionError("every game has an end")

    def results(self, seeds: list[str], plan: Plan) -> lockstep.PigResults:
        if not plan.lockstep:
            starter, turns, scores, _ = zip(*map(self.play_one, seeds), strict=True)
            return lockstep.PigResults(np.array(starter), np.array(turns), np.array(scores))
        # The bytes of a row that see nearly every game through.
        size = 12 if self.start.one_turn else 16 + self.start.goal * (2 + len(self.strategies)) // 8
        size = size if self.rules is CLASSIC else 24 + plan.dice_per_game
        results = lockstep.play_pig(self.start, self.rules, self.deciders, DiceStreams(seeds, size))
        unfinished = results.scores.max(axis=1) < self.start.goal
        if self.rules.equal_turns:
            unfinished |= results.turns % len(self.strategies) > 0
        if not self.start.one_turn and unfinished.any():
            raise endless_game(seeds[unfinished.argmax()])
        return results


class TurnScore(PigExperiment):
    @property
    def settings(self) -> dict[str, object]:
        return super().settings | {"score": self.start.scores[0]}

    def play(self, seeds: list[str], plan: Plan) -> Batch:
        points = np.maximum(self.results(seeds, plan).scores[:, 0] - self.start.scores[0], 0)

        def columns() -> Columns:
            turn_scores = points.tolist()
            return {
                "turn_score": turn_scores,
                "rolls": list(map(partial(faces_rolled, self.rules), seeds, turn_scores)),
            }

        return Batch(points, columns)

    def solved_chances(self) -> dict[int, float]:
        return evaluation.turn_chances(
            self.policy(self.strategies[0]), self.rules, self.start.scores[0]
        )


def faces_rolled(rules: Rules, seed: str, turn_score: int) -> list[int]:
    """The front of a row, as far as the turn that scored this much."""
    row, rolls, total = DiceStream(seed), list[int](), 0
    while True:
        rolls += (faces := tuple(islice(row, rules.dice)))
        total += (points := rules.throw(faces).points)
        if not points or total == turn_score:
            return rolls


class TurnsAlone(PigExperiment):
    def play(self, seeds: list[str], plan: Plan) -> Batch:
        _, turns, scores = self.results(seeds, plan)
        return Batch(turns, lambda: {"turns": turns.tolist(), "score": scores[:, 0].tolist()})

    def exact(self) -> float | None:
        return (
            evaluation.solo_turns(self.policy(self.strategies[0]), self.rules)
            if self.solvable
            else None
        )

    def solved_chances(self) -> dict[int, float]:
        return evaluation.solo_turn_chances(self.policy(self.strategies[0]), self.rules)


class ShareOfWins(PigExperiment):
    is_share = True

    @property
    def settings(self) -> dict[str, object]:
        opponents = enumerate(self.strategies[1:], 2)
        return {
            **super().settings,
            **{f"strategy_{seat}": strategy.name for seat, strategy in opponents},
            "first": self.start.first,
        }

    def play(self, seeds: list[str], plan: Plan) -> Batch:
        starter, turns, scores = results = self.results(seeds, plan)
        winner = results.winner

        def columns() -> Columns:
            names = np.array([seat.name for seat in self.start.seats], object)
            return {
                "started_by": names[starter].tolist(),
                "won_by": names[winner].tolist(),
                "turns": turns.tolist(),
                **{f"score_{seat}": score for seat, score in enumerate(scores.T.tolist(), 1)},
            }

        return Batch(2 * turns + (winner == 0), columns)

    def solved_chances(self) -> dict[int, float]:
        starts = evaluation.starter_wins(
            [self.policy(strategy) for strategy in self.strategies], self.rules
        )
        by_starter = [float(starts[0, 1]), 1 - float(starts[1, 0])]
        wins = sum(by_starter) / 2 if self.start.first is None else by_starter[self.start.first]
        return {0: 1 - wins, 1: wins}


def pig_experiment(state: Pig, strategies: Sequence[Strategy]) -> PigExperiment:
    if state.start.one_turn:
        return TurnScore(state, strategies)
    return ShareOfWins(state, strategies) if strategies[1:] else TurnsAlone(state, strategies)
