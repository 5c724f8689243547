"""Hints and the coach's comments in Dice Poker. They never touch the dice.

Throughout, `rerolls` is how many are left, and a choice is the `indexes` of the dice to reroll.
A choice of no indexes stands.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

from dicegames.analysis.poker import card, solver
from dicegames.analysis.poker.strategies import optimal
from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS, STAKE
from dicegames.render.blocks import Table
from dicegames.render.poker.views import move_by_faces
from dicegames.render.words import chance_text, counted, dollars, positions

WORTH_A_COMMENT = 0.10  # the coach says nothing of a smaller loss, in dollars
CHOICES_HINTED = 4

# The strategy card is a short table of a good move for each kind of hand. These words name a kind
# in a rule, as in "with no pair and no straight, ...". The paying hands keep their own names.
HANDS_IN_WORDS = {
    card.PAIR_OPEN: "2 3 4 5 and a pair among them",
    card.PAIR_FOUR: "a pair and four dice of a straight, but not 2 3 4 5",
    card.PAIR: "one pair and at most three dice of a straight",
    card.NO_PAIR: "no pair and no straight",
}


def what_to_type(indexes: Sequence[int]) -> str:
    """Return the answer that rerolls the dice at these indexes."""
    if len(indexes) == HAND_SIZE:
        return "all"
    return positions(indexes) if indexes else "Enter"


def best_move(dice: tuple[int, ...], rerolls: int, pays: Pays) -> str:
    """Return the best choice in words, such as "keep 4 4"."""
    return move_by_faces(dice, solver.best_option(dice, rerolls, pays).reroll_indexes)


def poker_hint(dice: tuple[int, ...], rerolls: int, pays: Pays) -> Table:
    """Return a table of the best few choices, and of standing even if it isn't among them."""
    rows = []
    for rank, option in enumerate(solver.options(dice, rerolls, pays)):
        indexes = option.reroll_indexes
        if rank < CHOICES_HINTED or not indexes:
            payout = dollars(float(option.expected_payout))
            rows.append((move_by_faces(dice, indexes), payout, what_to_type(indexes)))
    title = f"Hint: {best_move(dice, rerolls, pays)}."
    return Table(title, ("Move", "Pays on average", "Type"), rows, words=(0, 2))


def round_hint(pays: Pays) -> str:
    """Return the hint for whether to play another round."""
    # The empty tuple means that no dice are kept, as at the start of a round.
    payout = float(solver.worth((), REROLLS, pays))
    return f"Hint: a round costs ${STAKE}, and the best play wins {dollars(payout)} on average."


def cost_of(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> float:
    """Return how many dollars less this choice pays than the best one, on average."""
    best = solver.best_option(dice, rerolls, pays)
    return float(best.expected_payout - solver.choice_payout(dice, rerolls, indexes, pays))


def poker_comment(
    dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays
) -> str | None:
    """Return what the coach says of a choice, or None if it was good enough."""
    if cost_of(dice, rerolls, indexes, pays) < WORTH_A_COMMENT:
        return None
    loss = poker_loss(dice, rerolls, indexes, pays)
    lesson = poker_lesson(dice, rerolls, indexes, pays)
    return f"Coach: better to {best_move(dice, rerolls, pays)}. {loss} {lesson}"


def poker_loss(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> str:
    """Return a sentence on the cost of a choice that isn't the best."""
    cost = dollars(cost_of(dice, rerolls, indexes, pays))
    return f"{as_action(dice, indexes).capitalize()} costs you {cost} on average."


def poker_lesson(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> str:
    """Return why the best choice is best, and a rule to remember if one gives that choice."""
    reason = poker_reason(dice, rerolls, indexes, pays)
    rule = poker_rule(dice, rerolls, pays)
    return f"{reason} Remember: {rule}." if rule else reason


def poker_rule(dice: tuple[int, ...], rerolls: int, pays: Pays) -> str | None:
    """Return the strategy card's rule for this hand, if it is worth remembering.

    The rule's move must be the best here, and cost little with every other hand of the same kind.
    """
    strategy_card = card.card_for(pays, REROLLS)
    kind = card.kind_of(dice)
    if (
        card_cost(dice, rerolls, pays) > 0
        or worst_card_cost(kind, rerolls, pays) >= WORTH_A_COMMENT
    ):
        return None
    moves = strategy_card.moves[kind]  # by rerolls left
    is_always_same = all(
        move == moves[rerolls] and worst_card_cost(kind, left, pays) < WORTH_A_COMMENT
        for left, move in moves.items()
    )
    when = "" if is_always_same else f", and {counted(rerolls, 'reroll')} left"
    return f"with {HANDS_IN_WORDS.get(kind, kind)}{when}, {moves[rerolls]}"


def card_cost(dice: tuple[int, ...], rerolls: int, pays: Pays) -> float:
    """Return how many dollars less the strategy card's move pays than the best one, on average."""
    return cost_of(dice, rerolls, card.card_for(pays, REROLLS).reroll(dice, rerolls), pays)


@cache
def worst_card_cost(kind: str, rerolls: int, pays: Pays) -> float:
    """Return the most that the strategy card's move costs with any hand of this kind."""
    hands = combinations_with_replacement(FACES, HAND_SIZE)
    return max(card_cost(dice, rerolls, pays) for dice in hands if card.kind_of(dice) == kind)


def poker_reason(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> str:
    """Return a sentence that compares the best choice with this one, or else with the next best.

    It gives each one's chance of winning at least some payout. That payout is the one where the
    gap between their chances is worth most dollars.
    """
    best, *others = solver.options(dice, rerolls, pays)
    worse_options = [option for option in others if option.expected_payout < best.expected_payout]
    if not worse_options:
        return "Every choice is worth the same."
    if cost_of(dice, rerolls, indexes, pays) == 0:  # this choice is as good as the best
        indexes = worse_options[0].reroll_indexes
    better = payout_chances(dice, rerolls, best.reroll_indexes, pays)
    worse = payout_chances(dice, rerolls, indexes, pays)
    payout = max(better, key=lambda payout: payout * (better[payout] - worse[payout]))
    how_often = (
        "every time" if better[payout] == 1 else f"{chance_text(better[payout], 0)} of the time"
    )
    less_often = f"only {chance_text(worse[payout], 0)}" if worse[payout] else "never does"
    return (
        f"{as_action(dice, best.reroll_indexes).capitalize()} wins ${payout} or more {how_often}, "
        f"and {as_action(dice, indexes)} {less_often}."
    )


def payout_chances(
    dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays
) -> dict[int, float]:
    """Return the chance of at least each payout, after this choice and then perfect play."""
    rerolls_after = rerolls - 1 if indexes else 0
    kept = solver.kept_from(dice, indexes)
    hands = solver.round_odds(optimal(pays), rerolls_after, pays, kept).hands
    chances = {}
    for payout in pays.table.values():
        good_enough = [chance for hand, chance in hands.items() if pays.table[hand] >= payout]
        chances[payout] = float(sum(good_enough))
    return chances


def as_action(dice: Sequence[int], indexes: Sequence[int]) -> str:
    """Return a move as the subject of a sentence: "keeping 4 4", "rerolling all" or "standing"."""
    verb, _, rest = move_by_faces(dice, indexes).partition(" ")
    return f"{verb}ing {rest}".strip()
