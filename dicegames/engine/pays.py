"""Dice Poker's pay table, as a value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dicegames.engine.errors import check_whole
from dicegames.engine.hands import HAND_SIZE, PAYOUTS, score_hand
from dicegames.engine.text import did_you_mean, listed, quoted

MAX_PAYOUT = 1000
MAX_PAYOUT_DIGITS = 9  # a longer number is refused as text, without being converted
GARBAGE = "Garbage"
ONE_PAIR = "One Pair"  # counts as Garbage, unless a table gives it a payout
PAYING_HANDS = [hand for hand in PAYOUTS if hand != GARBAGE]
HANDS = (*PAYING_HANDS, ONE_PAIR, GARBAGE)


class Pays(NamedTuple):
    """A pay table, kept as the hands whose payouts differ from the assignment's."""

    changes: tuple[tuple[str, int], ...] = ()

    @property
    def table(self) -> dict[str, int]:
        """Every hand's payout, best hand first."""
        payouts = PAYOUTS | dict(self.changes)
        return {hand: payouts[hand] for hand in HANDS if hand in payouts}

    @property
    def typed(self) -> str:
        """The changes as they are typed after `--pays`."""
        return ",".join(f"{as_typed(hand)}={payout}" for hand, payout in self.changes)

    @property
    def fields(self) -> dict[str, object]:
        """The fields that a result's JSON gains for this table. The assignment's adds none."""
        return {"pays": dict(self.changes)} if self.changes else {}

    def score(self, dice: Sequence[int]) -> tuple[str, int]:
        """Return the name of a hand, and what it pays by this table."""
        hand, payout = score_hand(dice)
        changes = dict(self.changes)
        is_one_pair = len(set(dice)) == HAND_SIZE - 1
        if is_one_pair and ONE_PAIR in changes:
            hand = ONE_PAIR
        return hand, changes.get(hand, payout)


STANDARD = Pays()


def as_typed(hand: str) -> str:
    """Return a hand's name as it is typed in a command, such as "two-pairs"."""
    return "-".join(hand.lower().replace("_", " ").split())


def hand_named(name: object) -> str:
    """Return the proper name of a hand that a user has named in any letter case."""
    hands = {as_typed(hand): hand for hand in HANDS}
    typed = as_typed(str(name))
    if typed not in hands:
        hint = did_you_mean(typed, hands)
        raise ValueError(f"{quoted(name)} is not {listed(list(hands), 'or')}{hint}")
    return hands[typed]


def pays_from(rows: Iterable[tuple[object, object]]) -> Pays:
    """Check a user's pairs of hand and payout, and return the table that they make."""
    given: dict[str, int] = {}
    for name, payout in rows:
        hand = hand_named(name)
        if hand in given:
            raise ValueError(f"{as_typed(hand)} is given twice")
        given[hand] = check_whole(f"the payout for {as_typed(hand)}", payout, 0, MAX_PAYOUT)
    changed = [hand for hand in HANDS if hand in given and given[hand] != PAYOUTS.get(hand)]
    return Pays(tuple((hand, given[hand]) for hand in changed))


def pays_from_table(changes: Mapping[str, int] | None) -> Pays:
    """Return the table for changes such as `{"Two Pairs": 0}`, or the assignment's for None."""
    if changes is None:
        return STANDARD
    if not isinstance(changes, Mapping):
        raise ValueError(f'pays is {quoted(changes)}, not a table such as {{"Two Pairs": 0}}')
    return pays_from(changes.items())


def parse_pays(text: str) -> Pays:
    """Return the table for a text such as "two-pairs=0,straight=25"."""
    rows: list[tuple[str, object]] = []
    for row in text.split(","):
        if not row.strip():
            continue
        if "=" not in row:
            raise ValueError(f"{quoted(row)} is not HAND=DOLLARS, as in two-pairs=0")
        hand, payout = (part.strip() for part in row.split("=", 1))
        is_number = payout.isdecimal() and len(payout) <= MAX_PAYOUT_DIGITS
        rows.append((hand, int(payout) if is_number else payout))
    return pays_from(rows)
