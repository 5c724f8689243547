"""The experiment of `--trials` for Dice Poker: how much money a strategy leaves with."""

from functools import cached_property

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.dice_streams import DiceStreams
from dicegames.analysis.lab.trials import Batch, BatchPlan, Columns, GameExperiment
from dicegames.analysis.poker.evaluation import evaluate_policy, poker_policy
from dicegames.analysis.poker.lockstep import PokerResults, play_poker
from dicegames.engine.dice import DiceStream
from dicegames.engine.game import play
from dicegames.engine.poker import REROLLS, STAKE, End, Poker, PokerPlayer, PokerStrategy
from dicegames.tasks.progress import keep_progress_alive

# Beyond either of these two, the exact chances would take too long.
MAX_EXACT_ROUNDS = 1000
MAX_EXACT_WINNINGS = 30_000
DICE_PER_ROUND = 10  # about
SPARE_BYTES = 24  # of a game's stream of dice, in case it is longer than most
ROUNDS_BETWEEN_REPORTS = 1000  # of progress, during one long game


class FinalMoney(GameExperiment):
    """A trial is a game of poker, and its value is the money that is left at the end."""

    command = "poker"
    broke_below = STAKE
    smallest_batch = 512  # games; small batches find an endless game sooner, but poker has none

    def __init__(self, state: Poker, strategy: PokerStrategy) -> None:
        assert state.start.seed and state.start.max_rounds
        self.state = state
        self.seed = state.start.seed
        self.max_rounds = state.start.max_rounds
        self.policy = poker_policy(strategy)  # a table of the strategy's every choice
        self.round_odds, _ = evaluate_policy(self.policy, REROLLS, state.pays)

    @property
    def settings(self) -> dict[str, object]:
        return {
            "strategy": self.state.start.strategy,
            "bankroll": self.state.start.bankroll,
            "max_rounds": self.max_rounds,
            **self.state.pays.fields,
        }

    def prepare(self) -> int:
        """Return a game's rough length in dice."""
        rounds = self.max_rounds
        loss_per_round = STAKE - self.round_odds.expected_payout
        if loss_per_round > 0:  # then the money may run out long before the last round
            rounds = min(rounds, self.state.bankroll // loss_per_round + 1)
        return DICE_PER_ROUND * rounds

    def play_one(self, seed: str) -> End:
        """Play one game with the engine, and return its last event."""
        for event, _ in play(self.state, PokerPlayer(self.policy.reroll), DiceStream(seed)):
            if event.event == "end":
                return event
            if event.event == "deal" and event.round % ROUNDS_BETWEEN_REPORTS == 0:
                keep_progress_alive()
        raise AssertionError("every game has an end")

    def results(self, seeds: list[str], plan: BatchPlan) -> PokerResults:
        """Play the game of each seed: all at once in NumPy if the plan says so, or else singly."""
        if plan.lockstep:
            bytes_per_game = SPARE_BYTES + plan.dice_per_game // 2  # a byte gives about 2.5 dice
            return play_poker(self.state, self.policy, DiceStreams(seeds, bytes_per_game))
        ends = [self.play_one(seed) for seed in seeds]
        return PokerResults(
            rounds=np.array([end.rounds for end in ends]),
            bankroll=np.array([end.bankroll for end in ends]),
        )

    def play(self, seeds: list[str], plan: BatchPlan) -> Batch:
        results = self.results(seeds, plan)

        def columns() -> Columns:
            return {"rounds": results.rounds.tolist(), "bankroll": results.bankroll.tolist()}

        return Batch(results.bankroll, columns)

    @cached_property
    def chances(self) -> dict[int, float] | None:
        """The chance of ending with each sum of money, or None if the game is too long.

        `chances[i]` is the chance of having `money[i]`, and is carried through the rounds. A player
        who is broke keeps what they have. For the others, one round gives

            new chance of m = the sum over payouts p of (old chance of m + STAKE - p) × chance of p,

        which is a convolution, shifted by the stake.
        """
        bankroll = self.state.bankroll
        top_payout = max(STAKE, *self.state.pays.table.values())  # so the shift stays in range
        most_winnings = top_payout * self.max_rounds
        if self.max_rounds > MAX_EXACT_ROUNDS or most_winnings > MAX_EXACT_WINNINGS:
            return None
        least_money = max(0, bankroll - STAKE * self.max_rounds)
        money = np.arange(least_money, bankroll + most_winnings + 1)
        is_broke = money < STAKE
        payout_chances = self.payout_chances(top_payout)
        chances = (money == bankroll).astype(float)
        for _ in range(self.max_rounds):
            after_payout = np.convolve(chances * ~is_broke, payout_chances)
            after_stake = after_payout[STAKE : STAKE + len(money)]
            chances = chances * is_broke + after_stake
        possible = chances.nonzero()
        return dict(zip(money[possible].tolist(), chances[possible].tolist(), strict=True))

    def payout_chances(self, top_payout: int) -> Array:
        """Return the chance that a round pays each sum from 0 to `top_payout`."""
        payouts = self.state.pays.table
        chances = np.zeros(top_payout + 1)
        for hand, chance in self.round_odds.hands.items():
            chances[payouts[hand]] += float(chance)
        return chances

    def exact(self) -> float | None:
        if not self.chances:
            return None
        # Summing the gains keeps the precision when the bankroll is huge.
        bankroll = self.state.bankroll
        gain = sum((money - bankroll) * chance for money, chance in self.chances.items())
        return bankroll + gain
