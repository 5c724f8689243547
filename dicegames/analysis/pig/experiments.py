"""`--trials` for Pig: a turn's score, the turns to finish alone, or seat 1's share of wins."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.trials import Batch, Columns, GameExperiment, Plan
from dicegames.analysis.pig import judge as pig_judge
from dicegames.analysis.pig import lockstep
from dicegames.analysis.pig.lockstep import PigResults
from dicegames.analysis.pig.policy import tabulate
from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, is_solvable
from dicegames.analysis.progress import pulse
from dicegames.engine.dice import Row, trial_seeds
from dicegames.engine.game import play
from dicegames.engine.pig import PIG_OUT, Pig, endless_game
from dicegames.engine.strategies import Rule, Strategy
from dicegames.usercode.strategies import OwnStrategy


class PigExperiment(GameExperiment):
    def __init__(self, game: Pig, strategies: Sequence[Strategy]) -> None:
        assert game.start.seed
        self.game, self.start, self.strategies = game, game.start, strategies
        self.command, self.seed = game.start.game, game.start.seed
        self.tables: dict[str, Array] = {}
        self.policies: list[lockstep.Policy] = []

    @property
    def settings(self) -> dict[str, object]:
        return {"goal": self.start.goal, "strategy": self.strategies[0].name}

    @property
    def solvable(self) -> bool:
        return is_solvable(len(self.strategies), self.start.goal)

    def table(self, strategy: Strategy) -> Array:
        if strategy.name not in self.tables:
            alone = len(self.strategies) == 1
            self.tables[strategy.name] = tabulate(strategy, self.start.goal, alone)
        return self.tables[strategy.name]

    def policy(self, strategy: Strategy) -> lockstep.Policy:
        if isinstance(strategy, Rule):
            return strategy
        if isinstance(strategy, OwnStrategy) and self.start.goal > MAX_EXACT_GOAL:
            return strategy
        return self.table(strategy)

    def prepare(self) -> int:
        # Trial 1 shows how long games are, and refuses an endless one before thousands are begun.
        *_, dice = self.play_one(*trial_seeds(self.seed, [1]))
        self.policies = list(map(self.policy, self.strategies))
        return dice

    def play_one(self, seed: str) -> tuple[int, int, tuple[int, ...], int]:
        """The starter, turns, final scores and dice used, by the engine."""
        game = self.game._replace(start=self.start._replace(seed=seed))
        starter = self.start.first or 0
        for events, event in enumerate(play(game, self.strategies, Row(seed))):
            if event.event == "toss":
                starter = event.player
            elif event.event == "end":
                return starter, event.turns, event.scores, events - event.turns
            if events % 10_000 == 9_999:
                pulse()
        raise AssertionError("every game has an end")

    def results(self, seeds: list[str], plan: Plan) -> PigResults:
        if not plan.lockstep:
            starter, turns, scores, _ = zip(*map(self.play_one, seeds), strict=True)
            return PigResults(np.array(starter), np.array(turns), np.array(scores))
        results = lockstep.play_pig(self.start, self.policies, lockstep.Rows(seeds, self.prefix))
        unfinished = results.scores.max(axis=1) < self.start.goal
        if self.command != "pig-turn" and unfinished.any():
            raise endless_game(seeds[unfinished.argmax()])
        return results

    @property
    def prefix(self) -> int:
        """The bytes of a row that see nearly every game through."""
        return 16 + self.start.goal * (2 + len(self.strategies)) // 8


class TurnScore(PigExperiment):
    @property
    def prefix(self) -> int:
        return 12

    @property
    def settings(self) -> dict[str, object]:
        return super().settings | {"score": self.start.scores[0]}

    def play(self, seeds: list[str], plan: Plan) -> Batch:
        points = self.results(seeds, plan).scores[:, 0] - self.start.scores[0]

        def columns() -> Columns:
            turn_scores = points.tolist()
            return {"turn_score": turn_scores, "rolls": list(map(rolls_of, seeds, turn_scores))}

        return Batch(points, columns)

    def exact(self) -> float | None:
        chances = self.chances()
        return sum(points * chance for points, chance in chances.items()) if chances else None

    def chances(self) -> dict[int, float] | None:
        if not self.solvable:
            return None
        return pig_judge.turn_chances(self.table(self.strategies[0]), self.start.scores[0])


def rolls_of(seed: str, turn_score: int) -> list[int]:
    """The front of a row, as far as the turn that scored this much."""
    rolls, total = [], 0
    for face in Row(seed):
        rolls.append(face)
        total += face
        if face == PIG_OUT or total == turn_score:
            break
    return rolls


class TurnsAlone(PigExperiment):
    def play(self, seeds: list[str], plan: Plan) -> Batch:
        _, turns, scores = self.results(seeds, plan)
        return Batch(turns, lambda: {"turns": turns.tolist(), "score": scores[:, 0].tolist()})

    def exact(self) -> float | None:
        return pig_judge.solo_turns(self.table(self.strategies[0])) if self.solvable else None

    def chances(self) -> dict[int, float] | None:
        if not self.solvable:
            return None
        return pig_judge.solo_turn_chances(self.table(self.strategies[0]))


class ShareOfWins(PigExperiment):
    is_share = True

    @property
    def settings(self) -> dict[str, object]:
        opponents = enumerate(self.strategies[1:], 2)
        return {
            "goal": self.start.goal,
            "strategy": self.strategies[0].name,
            **{f"strategy_{seat}": strategy.name for seat, strategy in opponents},
            "first": self.start.first,
        }

    def play(self, seeds: list[str], plan: Plan) -> Batch:
        starter, turns, scores = self.results(seeds, plan)
        winner = scores.argmax(axis=1)

        def columns() -> Columns:
            names = np.array([seat.name for seat in self.start.players], object)
            return {
                "started_by": names[starter].tolist(),
                "won_by": names[winner].tolist(),
                "turns": turns.tolist(),
                **{f"score_{seat}": score for seat, score in enumerate(scores.T.tolist(), 1)},
            }

        return Batch((winner == 0).astype(int), columns)

    @cached_property
    def win_chance(self) -> float:
        starts = pig_judge.starter_wins([self.table(strategy) for strategy in self.strategies])
        by_starter = [float(starts[0, 1]), 1 - float(starts[1, 0])]
        return sum(by_starter) / 2 if self.start.first is None else by_starter[self.start.first]

    def exact(self) -> float | None:
        return self.win_chance if self.solvable else None

    def chances(self) -> dict[int, float] | None:
        return {0: 1 - self.win_chance, 1: self.win_chance} if self.solvable else None


def pig_experiment(game: Pig, strategies: Sequence[Strategy]) -> PigExperiment:
    if game.start.game == "pig-turn":
        return TurnScore(game, strategies)
    return ShareOfWins(game, strategies) if strategies[1:] else TurnsAlone(game, strategies)
