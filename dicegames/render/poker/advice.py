"""Hints and the coach's comments in Dice Poker. They never touch the dice."""

from collections.abc import Sequence

from dicegames.analysis.poker import card, solver
from dicegames.analysis.poker.strategies import optimal
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS, STAKE
from dicegames.render.blocks import Table
from dicegames.render.poker.views import move_by_faces
from dicegames.render.words import counted, dollars, positions

WORTH_A_COMMENT = 0.10  # dollars
CHOICES_HINTED = 4

# The card's kinds of hand, as they read after "with". The paying hands keep their names.
HANDS_IN_WORDS = {
    card.PAIR_OPEN: "2 3 4 5 and a pair among them",
    card.PAIR_FOUR: "a pair and four dice of a straight",
    card.PAIR: "just a pair",
    card.NO_PAIR: "no pair",
}


def what_to_type(indexes: Sequence[int]) -> str:
    """The answer that rerolls the dice at these indexes."""
    if len(indexes) == HAND_SIZE:
        return "all"
    return positions(indexes) or "Enter"


def best_move(dice: tuple[int, ...], rerolls: int, pays: Pays) -> str:
    return move_by_faces(dice, solver.best_option(dice, rerolls, pays).reroll_indexes)


def poker_hint(dice: tuple[int, ...], rerolls: int, pays: Pays) -> Table:
    """The best few choices, and standing wherever it comes."""
    rows = [
        (move_by_faces(dice, indexes), dollars(float(payout)), what_to_type(indexes))
        for rank, (_, indexes, payout) in enumerate(solver.options(dice, rerolls, pays))
        if rank < CHOICES_HINTED or not indexes
    ]
    title = f"Hint: {best_move(dice, rerolls, pays)}."
    return Table(title, ("Move", "Pays on average", "Type"), rows, words=(0, 2))


def round_hint(pays: Pays) -> str:
    payout = float(solver.worth((), REROLLS, pays))
    return f"Hint: a round costs ${STAKE}, and the best play wins {dollars(payout)} on average."


def cost_of(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> float:
    """How many dollars less this choice pays than the best one, on average."""
    best = solver.best_option(dice, rerolls, pays)
    return float(best.expected_payout - solver.choice_worth(dice, rerolls, indexes, pays))


def poker_comment(
    dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays
) -> str | None:
    """What the coach says of a choice, or None if it was good enough."""
    if cost_of(dice, rerolls, indexes, pays) < WORTH_A_COMMENT:
        return None
    loss, lesson = (
        poker_loss(dice, rerolls, indexes, pays),
        poker_lesson(dice, rerolls, indexes, pays),
    )
    return f"Coach: better to {best_move(dice, rerolls, pays)}. {loss} {lesson}"


def poker_loss(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> str:
    """A sentence on what a choice that isn't the best costs."""
    cost = dollars(cost_of(dice, rerolls, indexes, pays))
    return f"{as_action(dice, indexes).capitalize()} costs you {cost} on average."


def poker_lesson(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> str:
    """Why the best choice is best, and a rule to remember if one gives it."""
    reason, rule = poker_reason(dice, rerolls, indexes, pays), poker_rule(dice, rerolls, pays)
    return f"{reason} Remember: {rule}." if rule else reason


def poker_rule(dice: tuple[int, ...], rerolls: int, pays: Pays) -> str | None:
    """The strategy card's line for this hand, or None if its move isn't the best one here."""
    strategy_card, kind = card.card_for(pays, REROLLS), card.kind_of(dice)
    if cost_of(dice, rerolls, strategy_card.reroll(dice, rerolls), pays):
        return None
    moves = strategy_card.moves[kind]
    always = len(set(moves.values())) == 1
    when = "" if always else f", and {counted(rerolls, 'reroll')} left"
    return f"with {HANDS_IN_WORDS.get(kind, kind)}{when}, {moves[rerolls]}"


def poker_reason(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> str:
    """Compare the best choice with this one, or with the next best if this is the best.

    The sentence gives each one's chance of the payout at which the best gains most.
    """
    best, *others = solver.options(dice, rerolls, pays)
    worse_options = [option for option in others if option.expected_payout < best.expected_payout]
    if not worse_options:
        return "Every choice is worth the same."
    if not cost_of(dice, rerolls, indexes, pays):
        indexes = worse_options[0].reroll_indexes
    better = payout_chances(dice, rerolls, best.reroll_indexes, pays)
    worse = payout_chances(dice, rerolls, indexes, pays)
    payout = max(better, key=lambda payout: payout * (better[payout] - worse[payout]))
    how_often = "every time" if better[payout] == 1 else f"{better[payout]:.0%} of the time"
    less_often = f"only {worse[payout]:.0%}" if worse[payout] else "never does"
    return (
        f"{as_action(dice, best.reroll_indexes).capitalize()} wins ${payout} or more {how_often}, "
        f"and {as_action(dice, indexes)} {less_often}."
    )


def payout_chances(
    dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays
) -> dict[int, float]:
    """For each payout, the chance of winning at least that by this choice and then perfect play."""
    rerolls_after = rerolls - 1 if indexes else 0
    kept = solver.kept_from(dice, indexes)
    hands = solver.round_odds(optimal(pays), rerolls_after, pays, kept).hands
    return {
        least: float(sum(chance for hand, chance in hands.items() if pays.table[hand] >= least))
        for least in pays.table.values()
    }


def as_action(dice: Sequence[int], indexes: Sequence[int]) -> str:
    """A move as the subject of a sentence: "keeping 4 4", "rerolling all" or "standing"."""
    verb, _, rest = move_by_faces(dice, indexes).partition(" ")
    return f"{verb}ing {rest}".strip()
