"""Find the exact results of any poker strategy, even one that heeds the order of the dice.

So this works with all 7,776 ordered hands. A hand's code is its index in `ALL_DICE`, which is the
number whose digits in base 6 are the faces, each less 1. A choice is kept as a mask, in which bit i
is set if die i is rerolled. The mask 0 means to stand.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.poker.solver import Faces, RoundOdds, best_option, kept_from, odds_of, worth
from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS, PokerStrategy
from dicegames.usercode.poker import OwnPokerStrategy
from dicegames.usercode.sample_games import Indexes, PokerQuestion
from dicegames.usercode.steady import Tabulated, steady_table


def mask_of(indexes: Iterable[int]) -> int:
    """Return the mask for rerolling the dice at these indexes."""
    return sum(1 << index for index in set(indexes))


def indexes_of(mask: int) -> Indexes:
    """Return the indexes of the dice that a mask rerolls."""
    return tuple(index for index in range(HAND_SIZE) if mask & (1 << index))


ALL_DICE = list(product(FACES, repeat=HAND_SIZE))
INDEXES_OF_MASK = [indexes_of(mask) for mask in range(2**HAND_SIZE)]
STAND = 0  # the mask that rerolls nothing


class PokerPolicy(NamedTuple):
    """A strategy's every choice."""

    masks: Array  # by rerolls left, and by the hand's code

    def reroll(self, dice: tuple[int, ...], rerolls: int) -> Indexes:
        """Return the indexes of the dice that the strategy rerolls."""
        code = 0
        for face in dice:
            code = SIDES * code + face - 1
        return INDEXES_OF_MASK[int(self.masks[rerolls, code])]


class LikelyChoice(NamedTuple):
    """A choice that a strategy makes, and its chance of being made in a round."""

    dice: Faces  # sorted, so this covers all the orders in which they may lie
    rerolls: int  # left before the choice
    keep: Faces
    chance: Fraction


class CostlyChoice(NamedTuple):
    """A choice that isn't the best, and what it costs per round in all the orders of its dice."""

    dice: Faces
    rerolls: int
    keep: Faces
    best_keep: Faces
    cost: float


def poker_policy(strategy: PokerStrategy) -> PokerPolicy:
    """Ask a strategy for its every choice. A user's is refused if its answers ever vary."""
    questions: list[PokerQuestion] = []
    for rerolls_left in range(1, REROLLS + 1):
        questions += [(dice, rerolls_left) for dice in ALL_DICE]
    if isinstance(strategy, OwnPokerStrategy):
        moves = steady_table(strategy, partial(tabulate, strategy, questions))
    else:
        moves = [tuple(strategy(dice, rerolls)) for dice, rerolls in questions]
    masks = np.full((REROLLS + 1, len(ALL_DICE)), STAND, np.uint8)  # with no reroll left, it stands
    masks[1:] = np.reshape([mask_of(move) for move in moves], (REROLLS, len(ALL_DICE)))
    return PokerPolicy(masks)


def tabulate(
    strategy: OwnPokerStrategy, questions: Sequence[PokerQuestion]
) -> Tabulated[list[Indexes], PokerQuestion, Indexes]:
    """Ask a user's strategy every question.

    Poker has so few that all can be asked again later, to check that no answer has changed.
    """
    moves = strategy.answers(questions)
    move_for = dict(zip(questions, moves, strict=True))

    def look_up(asked: Sequence[PokerQuestion]) -> list[Indexes]:
        return [move_for[question] for question in asked]

    return Tabulated(table=moves, look_up=look_up, to_ask_again=questions)


def choices_made(policy: PokerPolicy, rerolls: int) -> list[LikelyChoice]:
    """Return every choice that a policy can make in a round with this many rerolls.

    `ways` has an axis for each die, indexed by its face less 1. The chance of holding a hand with
    `rerolls_left` to go is `ways[hand] / out_of`. Whole numbers keep that exact.
    """
    choices = []
    ways = np.ones((SIDES,) * HAND_SIZE, np.int64)  # every deal is as likely as the next
    out_of = len(ALL_DICE)
    for rerolls_left in range(rerolls, -1, -1):
        masks = policy.masks[rerolls_left]
        for (dice, keep), count in ways_by_choice(ways, masks).items():
            if count > 0:
                choices.append(LikelyChoice(dice, rerolls_left, keep, Fraction(count, out_of)))
        ways = ways_after_reroll(ways, masks)
        out_of *= len(ALL_DICE)
    return choices


def ways_by_choice(ways: Array, masks: Array) -> Counter[tuple[Faces, Faces]]:
    """Add up the ways to hold each ordered hand, by its sorted dice and the faces that it keeps."""
    counts: Counter[tuple[Faces, Faces]] = Counter()
    for dice, mask, count in zip(ALL_DICE, masks.tolist(), ways.ravel().tolist(), strict=True):
        keep = kept_from(dice, INDEXES_OF_MASK[mask])
        counts[tuple(sorted(dice)), keep] += count
    return counts


def ways_after_reroll(ways: Array, masks: Array) -> Array:
    """Return the ways to hold each hand after one more reroll, out of a total 6**5 times as big.

    `ways` has an axis for each die, and `masks` is by the hand's code. A hand that rerolls k dice
    becomes each hand that has the same kept dice with chance 1 / 6**k, or 6**(5 - k) / 6**5. So

        after[new] = the sum of ways[old] × 6**(5 - k), over the old hands that can become new.

    A hand that stands has ended its round, and drops out.
    """
    after = np.zeros_like(ways)
    for mask, indexes in enumerate(INDEXES_OF_MASK):
        if mask == STAND:
            continue
        ways_with_mask = ways * (masks == mask).reshape(ways.shape)
        # Summing over the rerolled dice's axes forgets their old faces. Those axes are left with
        # length 1, so adding the sum to `after` repeats it for all of their new faces.
        ways_to_keep = ways_with_mask.sum(axis=indexes, keepdims=True)
        after += ways_to_keep * SIDES ** (HAND_SIZE - len(indexes))
    return after


def evaluate_policy(
    policy: PokerPolicy, rerolls: int, pays: Pays
) -> tuple[RoundOdds, list[CostlyChoice]]:
    """Return how a policy's rounds end, and its costly choices, costliest first.

    A choice costs its chance × (the best choice's worth - its own worth), where a worth is the
    payout to expect if perfect play follows. The costs add up to the loss against perfect play.
    """
    hands = dict.fromkeys(pays.table, Fraction())
    costly = []
    for choice in choices_made(policy, rerolls):
        if choice.keep == choice.dice:  # it stands
            hand, payout = pays.score(choice.dice)
            hands[hand] += choice.chance
            own_worth = Fraction(payout)
        else:
            own_worth = worth(choice.keep, choice.rerolls - 1, pays)
        best = best_option(choice.dice, choice.rerolls, pays)
        if own_worth != best.expected_payout:
            cost = float(choice.chance * (best.expected_payout - own_worth))
            costly.append(CostlyChoice(choice.dice, choice.rerolls, choice.keep, best.keep, cost))
    costly.sort(key=lambda choice: choice.cost, reverse=True)
    return odds_of(hands, pays), costly
