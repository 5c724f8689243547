"""`--trials` for Dice Poker: the money that a strategy leaves with."""

from functools import cached_property

import numpy as np

from dicegames.analysis.lab.trials import Batch, GameExperiment, Plan
from dicegames.analysis.pig import lockstep
from dicegames.analysis.pig.strategies import POKER_STRATEGIES
from dicegames.analysis.poker.solver import RoundOdds, round_odds
from dicegames.analysis.progress import pulse
from dicegames.engine.dice import Row
from dicegames.engine.game import play
from dicegames.engine.hands import PAYOUTS
from dicegames.engine.poker import REROLLS, STAKE, Poker, PokerPlayer

MAX_EXACT_ROUNDS = 1000
DICE_PER_ROUND = 10  # about


class FinalMoney(GameExperiment):
    command = "poker"
    broke_below = STAKE
    smallest_batch = 512  # no game of poker is endless, so there is no fault to find early

    def __init__(self, game: Poker) -> None:
        assert game.start.seed and game.start.max_rounds
        self.game, self.seed, self.rounds = game, game.start.seed, game.start.max_rounds
        self.strategy = POKER_STRATEGIES[game.start.strategy]

    @property
    def settings(self) -> dict[str, object]:
        start = self.game.start
        return {"strategy": start.strategy, "bankroll": start.bankroll, "max_rounds": self.rounds}

    def prepare(self) -> int:
        self.table = lockstep.poker_table(self.strategy)
        # A strategy that loses money goes broke long before a far-off last round.
        loss = STAKE - self.odds.expected_payout
        rounds = min(self.rounds, self.game.bankroll // loss + 1) if loss > 0 else self.rounds
        return DICE_PER_ROUND * rounds

    def play_one(self, seed: str) -> tuple[int, int]:
        for event in play(self.game, PokerPlayer(self.strategy), Row(seed)):
            if event.event == "end":
                return event.rounds, event.bankroll
            if event.event == "deal" and not event.round % 1000:
                pulse()
        raise AssertionError("every game has an end")

    def play(self, seeds: list[str], plan: Plan) -> Batch:
        if plan.lockstep:
            rows = lockstep.Rows(seeds, 24 + plan.dice_per_game // 2)
            rounds, bankroll = lockstep.play_poker(self.game.start, self.table, rows)
        else:
            rounds, bankroll = np.array(list(map(self.play_one, seeds))).T
        return Batch(bankroll, lambda: {"rounds": rounds.tolist(), "bankroll": bankroll.tolist()})

    @cached_property
    def odds(self) -> RoundOdds:
        return round_odds(self.strategy, REROLLS)

    @cached_property
    def final_chances(self) -> dict[int, float]:
        """Carry the chance of every sum of money through the rounds."""
        lowest = max(0, self.game.bankroll - STAKE * self.rounds)
        money = np.arange(lowest, self.game.bankroll + max(PAYOUTS.values()) * self.rounds + 1)
        chances = (money == self.game.bankroll).astype(float)
        payout_chances = np.zeros(max(PAYOUTS.values()) + 1)
        for hand, chance in self.odds.hands.items():
            payout_chances[PAYOUTS[hand]] += float(chance)
        broke = money < STAKE
        for _ in range(self.rounds):
            paid = np.convolve(chances * ~broke, payout_chances)
            chances = chances * broke + paid[STAKE : STAKE + len(money)]
        possible = chances.nonzero()
        return dict(zip(money[possible].tolist(), chances[possible].tolist(), strict=True))

    def exact(self) -> float | None:
        if not (chances := self.chances()):
            return None
        # Summing the gains keeps the precision when the bankroll is huge.
        start = self.game.bankroll
        return start + sum((money - start) * chance for money, chance in chances.items())

    def chances(self) -> dict[int, float] | None:
        return self.final_chances if self.rounds <= MAX_EXACT_ROUNDS else None
