"""The rules of Dice Poker.

A round costs a stake. The player is dealt five dice, may reroll any of them twice, and is paid
for the hand that they end with. They play on for as long as they wish, and can pay.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import STANDARD, Pays

STAKE = 10
REROLLS = 2
DEFAULT_BANKROLL = 100
MAX_BANKROLL = 10**9
MAX_ROUNDS = 10**9

# Given the dice and the rerolls left, it returns the indexes to reroll, or none to stand.
PokerStrategy = Callable[[tuple[int, ...], int], Iterable[int]]


def stand(dice: tuple[int, ...], rerolls: int) -> tuple[int, ...]:
    """The strategy that never rerolls."""
    return ()


class PokerPlayer(NamedTuple):
    """Whoever answers the game's two questions: what to reroll, and whether to play again."""

    reroll: PokerStrategy
    plays_again: Callable[[], bool] = lambda: True


class Start(NamedTuple):
    """The first event, which says how the game is set up."""

    bankroll: int
    max_rounds: int | None
    pays: Pays = STANDARD
    # The rules never read the next four. They are here for saves and transcripts.
    command: str = ""
    seed: str | None = None
    strategy: str = ""
    is_person: bool = False
    event: Literal["start"] = "start"


class Deal(NamedTuple):
    """The player has paid the stake, and has five new dice."""

    round: int
    dice: tuple[int, ...]
    bankroll: int
    event: Literal["deal"] = "deal"


class Reroll(NamedTuple):
    """The dice at some indexes have been rolled again. `dice` is the whole new hand."""

    indexes: tuple[int, ...]
    dice: tuple[int, ...]
    event: Literal["reroll"] = "reroll"


class Payout(NamedTuple):
    """The hand has been scored and paid."""

    hand: str
    payout: int
    bankroll: int
    event: Literal["payout"] = "payout"


class End(NamedTuple):
    """The player has left, or can't play another round."""

    rounds: int
    bankroll: int
    event: Literal["end"] = "end"


PokerEvent = Start | Deal | Reroll | Payout | End


class Poker(NamedTuple):
    """A game of Dice Poker between two events."""

    start: Start
    phase: Literal["start", "deal", "hand", "paid", "over"]
    bankroll: int
    round: int = 0
    dice: tuple[int, ...] = ()
    rerolls: int = 0  # left in this hand

    def next_event(self, player: PokerPlayer, dice: Iterator[int]) -> PokerEvent:
        """Return what happens next, asking the player or taking dice where the rules need to."""
        if self.phase == "start":
            return self.start
        if self.phase == "hand":
            return self._reroll_or_pay(player, dice)
        if self.phase == "deal" or (self.can_deal and player.plays_again()):
            return Deal(self.round + 1, tuple(islice(dice, HAND_SIZE)), self.bankroll - STAKE)
        return End(self.round, self.bankroll)

    def _reroll_or_pay(self, player: PokerPlayer, dice: Iterator[int]) -> Reroll | Payout:
        """Reroll what the player chooses. If that is nothing, or no reroll is left, pay them."""
        chosen = player.reroll(self.dice, self.rerolls) if self.rerolls else ()
        indexes = tuple(sorted(set(chosen)))
        if not indexes:
            hand, payout = self.pays.score(self.dice)
            return Payout(hand, payout, self.bankroll + payout)
        rolled = list(self.dice)
        for index in indexes:
            rolled[index] = next(dice)
        return Reroll(indexes, tuple(rolled))

    def after(self, event: PokerEvent) -> "Poker":
        """Return the game as it stands once the event has happened."""
        if event.event == "deal":
            return Poker(self.start, "hand", event.bankroll, event.round, event.dice, REROLLS)
        if event.event == "reroll":
            return self._replace(dice=event.dice, rerolls=self.rerolls - 1)
        if event.event == "payout":
            return Poker(self.start, "paid", event.bankroll, self.round, self.dice)
        return self._replace(phase="deal" if event.event == "start" else "over")

    def reopened(self) -> "Poker":
        """Return the game at its next deal, if the player left with money and rounds to spare."""
        return self._replace(phase="deal") if self.over and self.can_deal else self

    @property
    def pays(self) -> Pays:
        return self.start.pays

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def is_broke(self) -> bool:
        """Whether the player has too little money to pay another stake."""
        return self.bankroll < STAKE

    @property
    def can_deal(self) -> bool:
        """Whether the player can pay for another round, and has one left."""
        return not self.is_broke and self.round != self.start.max_rounds

    @property
    def progress(self) -> float:
        """How near the game is to its last round, from 0 to 1."""
        return self.round / (self.start.max_rounds or MAX_ROUNDS)

    @property
    def strategies(self) -> tuple[str, ...]:
        return (self.start.strategy,)

    @property
    def has_person(self) -> bool:
        return self.start.is_person


PokerStep = tuple[PokerEvent, Poker]


def new_poker(start: Start) -> Poker:
    """Return a game that is about to start."""
    return Poker(start, "start", start.bankroll)
