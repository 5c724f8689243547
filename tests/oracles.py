"""Slow, obvious solvers that share no code with the product. Benchmarks time them too."""

from collections import Counter
from fractions import Fraction
from functools import cache
from hashlib import shake_128
from itertools import count, product


def plain_row(seed):
    for block in count():
        for b in shake_128(f"dicegames:{block}:{seed}".encode()).digest(65536):
            if b < 216:
                yield from (b // 36 + 1, b // 6 % 6 + 1, b % 6 + 1)


def solve_pig(goal, strategies=(None, None), tolerance=1e-13):
    """Value iteration, one pair of scores at a time. A strategy of None plays perfectly.

    Gives `rolls[seat][score][opponent][turn_score]`, the mover's chance to win by rolling.
    """
    sides = 2 if any(strategies) else 1
    rolls = [[[[0.0] for _ in range(goal)] for _ in range(goal)] for _ in range(sides)] * (
        3 - sides
    )

    def sweep(seat, score, opponent):
        theirs, strategy = rolls[1 - seat][opponent], strategies[seat]
        pig_out = 1 - theirs[score][0]
        need = goal - score
        roll, best = [0.0] * need, [1.0] * (need + 6)
        for turn in reversed(range(need)):
            roll[turn] = rolled = (pig_out + sum(best[turn + 2 : turn + 7])) / 6
            held = 1 - theirs[score + turn][0]
            if strategy is None:
                best[turn] = max(rolled, held)
            else:
                best[turn] = held if strategy(score, opponent, turn) else rolled
        change = abs(roll[0] - rolls[seat][score][opponent][0])
        rolls[seat][score][opponent] = roll
        return change

    for total in reversed(range(2 * goal - 1)):
        for score in range(max(0, total - goal + 1), min(total, goal - 1) + 1):
            opponent = total - score
            if sides == 2 or score <= opponent:
                while sweep(0, score, opponent) + sweep(1, opponent, score) > tolerance:
                    pass
    return rolls


def payout(dice):
    """The assignment's own chain of tests."""
    counts = Counter(dice)
    seen = list(counts.values())
    if 5 in seen:
        return 30
    if 4 in seen:
        return 15
    if 3 in seen:
        return 12 if 2 in seen else 8
    if 2 not in seen and (counts[1] == 0 or counts[6] == 0):
        return 20
    return 5 if seen.count(2) == 2 else 0


@cache
def keep_worth(keep, rerolls):
    """Every way that the other dice can fall, with this many rerolls to follow."""
    falls = list(product(range(1, 7), repeat=5 - len(keep)))
    total = sum(hand_worth(tuple(sorted(keep + fall)), rerolls) for fall in falls)
    return Fraction(total, len(falls))


@cache
def hand_worth(dice, rerolls):
    if not rerolls:
        return payout(dice)
    masks = list(product((0, 1), repeat=5))[:-1]
    keeps = {tuple(face for face, kept in zip(dice, mask, strict=True) if kept) for mask in masks}
    return max(payout(dice), *(keep_worth(keep, rerolls - 1) for keep in keeps))
