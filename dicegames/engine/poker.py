"""The rules of Dice Poker."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from dicegames.engine.errors import check_whole
from dicegames.engine.game import HUMAN
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import STANDARD, Pays

STAKE = 10
REROLLS = 2
DEFAULT_BANKROLL = 100
DEFAULT_ROUNDS = 10  # for a computer, which would never leave
MAX_BANKROLL = MAX_ROUNDS = 10**9

# From the dice and the rerolls left to the indexes to reroll. None of them stands.
PokerStrategy = Callable[[tuple[int, ...], int], Iterable[int]]


def stand(dice: tuple[int, ...], rerolls: int) -> tuple[int, ...]:
    return ()


class PokerPlayer(NamedTuple):
    reroll: PokerStrategy
    plays_again: Callable[[], bool] = lambda: True


class Start(NamedTuple):
    game: str
    seed: str | None
    bankroll: int
    strategy: str
    max_rounds: int | None
    event: Literal["start"] = "start"


class HouseStart(NamedTuple):
    """The start of a game with other pays, which it lists."""

    game: str
    seed: str | None
    bankroll: int
    strategy: str
    max_rounds: int | None
    pays: dict[str, int]
    event: Literal["start"] = "start"


class Deal(NamedTuple):
    round: int
    dice: tuple[int, ...]
    bankroll: int
    event: Literal["deal"] = "deal"


class Reroll(NamedTuple):
    indexes: tuple[int, ...]
    dice: tuple[int, ...]
    event: Literal["reroll"] = "reroll"


class Payout(NamedTuple):
    hand: str
    payout: int
    bankroll: int
    event: Literal["payout"] = "payout"


class End(NamedTuple):
    rounds: int
    bankroll: int
    event: Literal["end"] = "end"


PokerEvent = Start | HouseStart | Deal | Reroll | Payout | End


class Poker(NamedTuple):
    """A game of Dice Poker between two events."""

    start: Start
    pays: Pays
    phase: Literal["start", "deal", "hand", "paid", "over"]
    bankroll: int
    round: int = 0
    dice: tuple[int, ...] = ()
    rerolls: int = 0  # left in this hand

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def can_deal(self) -> bool:
        return self.bankroll >= STAKE and self.round != self.start.max_rounds

    @property
    def progress(self) -> float:
        return self.round / (self.start.max_rounds or MAX_ROUNDS)

    @property
    def strategies(self) -> tuple[str, ...]:
        return (self.start.strategy,)

    def reopened(self) -> "Poker":
        """A player who left with money and rounds to spare comes back to the next deal."""
        return self._replace(phase="deal") if self.over and self.can_deal else self

    def next_event(self, player: PokerPlayer, dice: Iterator[int]) -> PokerEvent:
        if self.phase == "start":
            changes = dict(self.pays.changes)
            return HouseStart(*self.start[:-1], changes) if changes else self.start
        if self.phase == "hand":
            return self._move(player, dice)
        if self.phase == "deal" or (self.can_deal and player.plays_again()):
            return Deal(self.round + 1, tuple(islice(dice, HAND_SIZE)), self.bankroll - STAKE)
        return End(self.round, self.bankroll)

    def _move(self, player: PokerPlayer, dice: Iterator[int]) -> Reroll | Payout:
        chosen = player.reroll(self.dice, self.rerolls) if self.rerolls else ()
        if indexes := tuple(sorted(set(chosen))):
            rolled = [next(dice) if i in indexes else face for i, face in enumerate(self.dice)]
            return Reroll(indexes, tuple(rolled))
        hand, payout = self.pays.score(self.dice)
        return Payout(hand, payout, self.bankroll + payout)

    def after(self, event: PokerEvent) -> "Poker":
        if event.event == "deal":
            return Poker(
                self.start, self.pays, "hand", event.bankroll, event.round, event.dice, REROLLS
            )
        if event.event == "reroll":
            return self._replace(dice=event.dice, rerolls=self.rerolls - 1)
        if event.event == "payout":
            return Poker(self.start, self.pays, "paid", event.bankroll, self.round, self.dice)
        return self._replace(phase="deal" if event.event == "start" else "over")


PokerStep = tuple[PokerEvent, Poker]


def new_poker(
    seed: str | None,
    strategy: str,
    bankroll: int = DEFAULT_BANKROLL,
    rounds: int | None = None,
    pays: Pays = STANDARD,
) -> Poker:
    bankroll = check_whole("bankroll", bankroll, STAKE, MAX_BANKROLL)
    if rounds is not None:
        rounds = check_whole("rounds", rounds, 1, MAX_ROUNDS)
    elif strategy != HUMAN:
        rounds = DEFAULT_ROUNDS
    return Poker(Start("poker", seed, bankroll, strategy, rounds), pays, "start", bankroll)
