"""Dice Poker's pay table, as a value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dicegames.engine.errors import check_whole
from dicegames.engine.hands import HAND_SIZE, PAYOUTS, score_hand
from dicegames.engine.text import did_you_mean, listed, quoted

MAX_PAYOUT = 1000
ONE_PAIR = "One Pair"  # Garbage, unless it is given a row
*PAYING_HANDS, GARBAGE = PAYOUTS
HANDS = (*PAYING_HANDS, ONE_PAIR, GARBAGE)


class Pays(NamedTuple):
    changes: tuple[tuple[str, int], ...] = ()  # to the assignment's table

    @property
    def table(self) -> dict[str, int]:
        payouts = PAYOUTS | dict(self.changes)
        return {hand: payouts[hand] for hand in HANDS if hand in payouts}

    @property
    def typed(self) -> str:
        """As `--pays` takes it."""
        return ",".join(f"{as_typed(hand)}={payout}" for hand, payout in self.changes)

    @property
    def fields(self) -> dict[str, object]:
        """What a result's JSON says of it: nothing, for the assignment's table."""
        return {"pays": dict(self.changes)} if self.changes else {}

    def score(self, dice: Sequence[int]) -> tuple[str, int]:
        hand, payout = score_hand(dice)
        changes = dict(self.changes)
        if ONE_PAIR in changes and len(set(dice)) == HAND_SIZE - 1:
            hand = ONE_PAIR
        return hand, changes.get(hand, payout)


STANDARD = Pays()


def as_typed(hand: str) -> str:
    return "-".join(hand.lower().replace("_", " ").split())


def pays_from(rows: Iterable[tuple[object, object]]) -> Pays:
    hands, given = {as_typed(hand): hand for hand in HANDS}, dict[str, int]()
    for name, payout in rows:
        if not (hand := hands.get(typed := as_typed(str(name)))):
            hint = did_you_mean(typed, hands)
            raise ValueError(f"{quoted(name)} is not {listed(list(hands), 'or')}{hint}")
        if hand in given:
            raise ValueError(f"{typed} is given twice")
        given[hand] = check_whole(f"the payout for {typed}", payout, 0, MAX_PAYOUT)
    return Pays(tuple((h, given[h]) for h in HANDS if h in given and given[h] != PAYOUTS.get(h)))


def pays_from_table(changes: Mapping[str, int] | None) -> Pays:
    if not isinstance(changes, Mapping | None):
        raise ValueError(f'pays is {quoted(changes)}, not a table such as {{"Two Pairs": 0}}')
    return pays_from((changes or {}).items())


def parse_pays(text: str) -> Pays:
    rows: list[tuple[str, object]] = []
    for row in filter(str.strip, text.split(",")):
        hand, equals, payout = map(str.strip, row.partition("="))
        if not equals:
            raise ValueError(f"{quoted(row)} is not HAND=DOLLARS, as in two-pairs=0")
        rows.append((hand, int(payout) if payout.isdecimal() and len(payout) < 10 else payout))
    return pays_from(rows)
