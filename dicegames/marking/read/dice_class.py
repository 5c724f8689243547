"""Reading the report that `run/dice_class.py` makes by calling a student's poker `Dice` class."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from dicegames.engine.hands import PAYOUTS
from dicegames.marking.observations import DiceReport, HandScore, RerollCall


def read_report(report: Mapping[str, Any]) -> DiceReport:
    """Return the observations in the report of a class that ran to the end."""
    # New hands were made, some were rolled once, one was replayed many times, and others had their
    # dice assigned. Each score is the `parts` of what `score()` returned, as in ["Two Pairs", 5].
    made = [(dice, hand_score(*parts)) for dice, parts in report["made"]]
    rolled = [
        RerollCall(indexes, before, after, hand_score(*parts))
        for indexes, before, after, parts in report["rolled"]
    ]
    replayed = [(dice, hand_score(*parts)) for dice, parts in report["replayed"]]
    assigned = [(hand_score(*parts), after) for parts, after in report["assigned"]]
    return DiceReport(report["shares_dice"], made, rolled, replayed, assigned)


def bare_name(name: object) -> str:
    """Return a hand's letters without any word's final s, so "two pair" matches "Two Pairs"."""
    return re.sub(r"[^a-z]|s\b", "", str(name).lower())


HANDS = {bare_name(hand): hand for hand in PAYOUTS}


@lru_cache(maxsize=256)
def hand_score(*parts: object) -> HandScore:
    """Return the hand and payout in a result of `score()`, in either order: ("Two Pairs", 5)."""
    shown = ", ".join(str(part) for part in parts)
    hands = [HANDS[bare_name(part)] for part in parts if bare_name(part) in HANDS]
    is_one_text = len(parts) == 1 and isinstance(parts[0], str) and bool(re.search(r"\d", shown))
    return HandScore(shown, hands[0] if hands else None, payout_in(parts), is_one_text)


def payout_in(parts: Sequence[object]) -> float | None:
    """Return the number in a pair such as ("Two Pairs", 5) or ("$5", "Two Pairs"), else None."""
    numbers = [str(part).lstrip("$") for part in parts]
    payouts = [float(number) for number in numbers if re.fullmatch(r"\d+(\.\d+)?", number)]
    return payouts[0] if len(parts) == 2 and payouts else None
