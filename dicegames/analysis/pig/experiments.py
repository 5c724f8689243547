"""The experiments of `--trials` for Pig: a turn's score, the turns to finish alone, and wins.

A policy is an array of a strategy's every choice. It gives the exact results, and it lets many
games be played in lockstep, which means all at once in NumPy. A `Batch` has the values of some
trials, and a function that makes their columns for `--each`.
"""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.dice_streams import DiceStreams
from dicegames.analysis.lab.trials import Batch, BatchPlan, Columns, GameExperiment
from dicegames.analysis.pig import evaluation
from dicegames.analysis.pig.lockstep import Decider, PigResults, play_pig
from dicegames.analysis.pig.policy import check_steady, policy_of
from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, is_solvable
from dicegames.engine.dice import DiceStream, trial_seeds
from dicegames.engine.game import play
from dicegames.engine.pig import Pig, endless_game
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.strategies import SimpleStrategy, Strategy
from dicegames.tasks.progress import keep_progress_alive
from dicegames.usercode.strategies import UserStrategy

EVENTS_BETWEEN_REPORTS = 10_000  # of progress, during one long game


class GameResult(NamedTuple):
    """How one game went."""

    starter: int
    turns: int
    scores: tuple[int, ...]
    dice_used: int  # roughly


class PigExperiment(GameExperiment):
    """Many games of Pig from the same start, with a strategy for each seat."""

    def __init__(self, state: Pig, strategies: Sequence[Strategy]) -> None:
        assert state.start.seed
        self.state = state
        self.start = state.start
        self.rules = state.rules
        self.command = state.start.command
        self.seed = state.start.seed
        self.strategies = strategies
        self.alone = len(strategies) == 1
        self.policies: dict[str, Array] = {}  # by the strategy's name
        self.deciders: list[Decider] = []  # by seat, once `prepare` has run

    @property
    def settings(self) -> dict[str, object]:
        settings: dict[str, object] = {"goal": self.start.goal}
        if self.rules is not CLASSIC:
            settings["rules"] = self.rules.name
        settings["strategy"] = self.strategies[0].name
        return settings

    @property
    def solvable(self) -> bool:
        """Whether the game is small enough for exact results."""
        return is_solvable(len(self.strategies), self.start.goal, self.rules)

    @abstractmethod
    def solved_chances(self) -> dict[int, float]:
        """Return the true chance of each value, for a game that is solvable."""

    @cached_property
    def chances(self) -> dict[int, float] | None:
        return self.solved_chances() if self.solvable else None

    def policy(self, strategy: Strategy) -> Array:
        """Return a strategy's policy, working it out only the first time."""
        if strategy.name not in self.policies:
            policy = policy_of(strategy, self.start.goal, self.rules, self.alone)
            self.policies[strategy.name] = policy
        return self.policies[strategy.name]

    def decider(self, strategy: Strategy) -> Decider:
        """Return the strategy in a form that can choose for many games at once."""
        if isinstance(strategy, SimpleStrategy):
            return strategy
        if isinstance(strategy, UserStrategy) and self.start.goal > MAX_EXACT_GOAL:
            # A policy is too big, so ask the strategy during play, if its answers never vary.
            check_steady(strategy, self.start.goal, self.rules, alone=self.alone)
            return strategy
        return self.policy(strategy)

    def prepare(self) -> int:
        # Making a decider checks that a user's strategy never varies, so do that before any play.
        distinct = dict.fromkeys(self.strategies)
        deciders = {strategy: self.decider(strategy) for strategy in distinct}
        self.deciders = [deciders[strategy] for strategy in self.strategies]
        # Trial 1 shows how long games are, and refuses an endless one before thousands are begun.
        first_seed = trial_seeds(self.seed, [1])[0]
        return self.play_one(first_seed).dice_used

    def play_one(self, seed: str) -> GameResult:
        """Play one game with the engine."""
        state = self.state._replace(start=self.start._replace(seed=seed))
        starter = self.start.first or 0  # unless a toss picks another
        steps = play(state, self.strategies, DiceStream(seed))
        for events_before, (event, _) in enumerate(steps):
            if event.event == "toss":
                starter = event.player
            elif event.event == "end":
                rolls = events_before - event.turns  # most events that end no turn are rolls
                return GameResult(starter, event.turns, event.scores, rolls * self.rules.dice)
            if (events_before + 1) % EVENTS_BETWEEN_REPORTS == 0:
                keep_progress_alive()
        raise AssertionError("every game has an end")

    def results(self, seeds: list[str], plan: BatchPlan) -> PigResults:
        """Play the game of each seed, in the way that the plan says."""
        if not plan.lockstep:
            games = [self.play_one(seed) for seed in seeds]
            return PigResults(
                starter=np.array([game.starter for game in games]),
                turns=np.array([game.turns for game in games]),
                scores=np.array([game.scores for game in games]),
            )
        streams = DiceStreams(seeds, self.bytes_per_game(plan))
        results = play_pig(self.start, self.deciders, streams)
        if not self.start.one_turn:
            self.check_finished(results, seeds)
        return results

    def bytes_per_game(self, plan: BatchPlan) -> int:
        """Guess how many bytes of its stream will see nearly every game through.

        A byte gives about 2.5 dice. A poor guess only costs time, as more are read when needed.
        The fixed guesses suit the classic rules, so other rules go by the length of trial 1.
        """
        if self.rules is not CLASSIC:
            return 24 + plan.dice_per_game
        if self.start.one_turn:
            return 12
        return 16 + self.start.goal * (2 + len(self.strategies)) // 8

    def check_finished(self, results: PigResults, seeds: list[str]) -> None:
        """Raise the engine's error for the first game that was cut off for being too long."""
        unfinished = results.scores.max(axis=1) < self.start.goal
        if self.rules.equal_turns:  # every seat must also have had as many turns as the others
            unfinished |= results.turns % len(self.strategies) > 0
        if unfinished.any():
            first = np.flatnonzero(unfinished)[0]
            raise endless_game(seeds[first])


class TurnScore(PigExperiment):
    """A trial is one turn, and its value is the turn's score."""

    @property
    def settings(self) -> dict[str, object]:
        return super().settings | {"score": self.start.scores[0]}

    def play(self, seeds: list[str], plan: BatchPlan) -> Batch:
        gains = self.results(seeds, plan).scores[:, 0] - self.start.scores[0]
        points = np.maximum(gains, 0)  # a turn that wipes the banked score counts as 0

        def columns() -> Columns:
            turn_scores = points.tolist()
            rolls = [
                faces_rolled(self.rules, seed, turn_score)
                for seed, turn_score in zip(seeds, turn_scores, strict=True)
            ]
            return {"turn_score": turn_scores, "rolls": rolls}

        return Batch(points, columns)

    def solved_chances(self) -> dict[int, float]:
        policy = self.policy(self.strategies[0])
        return evaluation.turn_score_chances(policy, self.rules, self.start.scores[0])


def faces_rolled(rules: Rules, seed: str, turn_score: int) -> list[int]:
    """Return the faces of a seed's first turn, given the score that the turn ended with."""
    dice = DiceStream(seed)
    rolled: list[int] = []
    total = 0
    while True:
        faces = tuple(islice(dice, rules.dice))
        rolled += faces
        points = rules.throw(faces).points
        total += points
        if points == 0 or total == turn_score:
            return rolled


class TurnsAlone(PigExperiment):
    """A trial is a game for one player, and its value is the number of turns."""

    def play(self, seeds: list[str], plan: BatchPlan) -> Batch:
        results = self.results(seeds, plan)

        def columns() -> Columns:
            return {"turns": results.turns.tolist(), "score": results.scores[:, 0].tolist()}

        return Batch(results.turns, columns)

    def exact(self) -> float | None:
        if not self.solvable:
            return None
        return evaluation.expected_solo_turns(self.policy(self.strategies[0]), self.rules)

    def solved_chances(self) -> dict[int, float]:
        return evaluation.solo_turn_chances(self.policy(self.strategies[0]), self.rules)


class ShareOfWins(PigExperiment):
    """A trial is a game for several players. Its value is 1 if the first seat wins, or else 0."""

    is_share = True

    @property
    def settings(self) -> dict[str, object]:
        settings = super().settings
        for seat, strategy in enumerate(self.strategies[1:], start=2):
            settings[f"strategy_{seat}"] = strategy.name
        settings["first"] = self.start.first
        return settings

    def play(self, seeds: list[str], plan: BatchPlan) -> Batch:
        results = self.results(seeds, plan)
        winner = results.winner

        def columns() -> Columns:
            names = np.array([seat.name for seat in self.start.seats], object)
            table: Columns = {
                "started_by": names[results.starter].tolist(),
                "won_by": names[winner].tolist(),
                "turns": results.turns.tolist(),
            }
            for seat in range(len(names)):
                table[f"score_{seat + 1}"] = results.scores[:, seat].tolist()
            return table

        wins = (winner == 0).astype(np.int32)
        return Batch(wins, columns, lengths=results.turns)

    def solved_chances(self) -> dict[int, float]:
        policies = [self.policy(strategy) for strategy in self.strategies]
        starter_wins = evaluation.starter_wins(policies, self.rules)  # by starter and follower
        wins_starting = float(starter_wins[0, 1])
        wins_following = 1 - float(starter_wins[1, 0])
        if self.start.first is None:  # a fair toss decides
            wins = (wins_starting + wins_following) / 2
        else:
            wins = wins_starting if self.start.first == 0 else wins_following
        return {0: 1 - wins, 1: wins}


def pig_experiment(state: Pig, strategies: Sequence[Strategy]) -> PigExperiment:
    """Return the experiment that suits a game which is about to start."""
    if state.start.one_turn:
        return TurnScore(state, strategies)
    if len(strategies) == 1:
        return TurnsAlone(state, strategies)
    return ShareOfWins(state, strategies)
