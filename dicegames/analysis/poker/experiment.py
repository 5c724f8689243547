"""`--trials` for Dice Poker: the money that a strategy leaves with."""

from functools import cached_property

import numpy as np

from dicegames.analysis.lab.dice_streams import DiceStreams
from dicegames.analysis.lab.trials import Batch, GameExperiment, Plan
from dicegames.analysis.poker import lockstep
from dicegames.analysis.poker.evaluation import evaluate_policy, poker_policy
from dicegames.engine.dice import DiceStream
from dicegames.engine.game import play
from dicegames.engine.poker import REROLLS, STAKE, Poker, PokerPlayer, PokerStrategy
from dicegames.tasks.progress import keep_progress_alive

MAX_EXACT_ROUNDS = 1000
MAX_EXACT_WINNINGS = 30_000
DICE_PER_ROUND = 10  # about


class FinalMoney(GameExperiment):
    command = "poker"
    broke_below = STAKE
    smallest_batch = 512  # no game of poker is endless, so there is no fault to find early

    def __init__(self, state: Poker, strategy: PokerStrategy) -> None:
        assert state.start.seed and state.start.max_rounds
        self.state, self.seed, self.rounds = state, state.start.seed, state.start.max_rounds
        self.policy = poker_policy(strategy)
        self.odds, _ = evaluate_policy(self.policy, REROLLS, state.pays)

    @property
    def settings(self) -> dict[str, object]:
        start = self.state.start
        settings = {
            "strategy": start.strategy,
            "bankroll": start.bankroll,
            "max_rounds": self.rounds,
        }
        return {**settings, **self.state.pays.fields}

    def prepare(self) -> int:
        # A strategy that loses money goes broke long before a far-off last round.
        loss = STAKE - self.odds.expected_payout
        rounds = min(self.rounds, self.state.bankroll // loss + 1) if loss > 0 else self.rounds
        return DICE_PER_ROUND * rounds

    def play_one(self, seed: str) -> tuple[int, int]:
        for event, _ in play(self.state, PokerPlayer(self.policy.reroll), DiceStream(seed)):
            if event.event == "end":
                return event.rounds, event.bankroll
            if event.event == "deal" and not event.round % 1000:
                keep_progress_alive()
        raise AssertionError("every game has an end")

    def play(self, seeds: list[str], plan: Plan) -> Batch:
        if plan.lockstep:
            rows = DiceStreams(seeds, 24 + plan.dice_per_game // 2)
            rounds, bankroll = lockstep.play_poker(self.state, self.policy, rows)
        else:
            rounds, bankroll = np.array(list(map(self.play_one, seeds))).T
        return Batch(bankroll, lambda: {"rounds": rounds.tolist(), "bankroll": bankroll.tolist()})

    @cached_property
    def chances(self) -> dict[int, float] | None:
        """Carry the chance of every sum of money through the rounds."""
        payouts = self.state.pays.table
        most = max(STAKE, *payouts.values())
        if self.rounds > MAX_EXACT_ROUNDS or most * self.rounds > MAX_EXACT_WINNINGS:
            return None
        lowest = max(0, self.state.bankroll - STAKE * self.rounds)
        money = np.arange(lowest, self.state.bankroll + most * self.rounds + 1)
        chances = (money == self.state.bankroll).astype(float)
        payout_chances = np.zeros(most + 1)
        for hand, chance in self.odds.hands.items():
            payout_chances[payouts[hand]] += float(chance)
        broke = money < STAKE
        for _ in range(self.rounds):
            paid = np.convolve(chances * ~broke, payout_chances)
            chances = chances * broke + paid[STAKE : STAKE + len(money)]
        possible = chances.nonzero()
        return dict(zip(money[possible].tolist(), chances[possible].tolist(), strict=True))

    def exact(self) -> float | None:
        if not (chances := self.chances):
            return None
        # Summing the gains keeps the precision when the bankroll is huge.
        start = self.state.bankroll
        return start + sum((money - start) * chance for money, chance in chances.items())
