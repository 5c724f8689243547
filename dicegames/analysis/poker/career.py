"""What a game of Dice Poker adds to a career, and puzzles to practise on."""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dicegames.analysis.career import Outing, Puzzle, Slip
from dicegames.analysis.poker.review import PokerMistake, review_poker
from dicegames.analysis.poker.solver import best_option, round_odds, worth
from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import STANDARD, Pays, parse_pays
from dicegames.engine.poker import REROLLS, PokerStep, stand

SHARES_OF_STAND = (0.01, 0.03, 0.1, 0.3)  # each level's limit, as a share of what `stand` loses


def poker_outing(steps: Sequence[PokerStep], name: str | None, summary: str) -> Outing | None:
    if name:
        return None  # poker's player has none
    review = review_poker(steps)
    rounds, net = len(review.course) - 1, int(review.result - review.course[0])
    decisions = sum(at.rerolls > 0 and at.round <= rounds for (_, at), _ in pairwise(steps))
    slips = [slip_of(mistake, steps[0][1].pays) for mistake in review.mistakes]
    return Outing(
        summary,
        0,
        "",
        None,
        decisions,
        review.own_errors,
        review.luck,
        slips,
        rounds=rounds,
        net=net,
    )


def slip_of(mistake: PokerMistake, pays: Pays) -> Slip:
    hand, _ = pays.score(mistake.dice)
    habit = f"keep the wrong dice from {hand}"
    if not mistake.reroll_indexes:
        habit = f"stand on {hand} when a reroll is worth more"
    elif not mistake.best_reroll_indexes:
        habit = f"break up {hand} when standing is worth more"
    return Slip(puzzle_of(mistake.dice, mistake.rerolls, pays), mistake.cost, habit)


def puzzle_of(dice: Sequence[int], rerolls: int, pays: Pays) -> Puzzle:
    rerolled = best_option(tuple(dice), rerolls, pays).reroll_indexes
    return Puzzle("poker", (*dice, rerolls), "reroll" if rerolled else "stand", pays.typed)


def anchors() -> dict[str, float]:
    loss = float(
        worth((), REROLLS, STANDARD) - round_odds(stand, REROLLS, STANDARD).expected_payout
    )
    return {f"{share:.0%} of stand's": share * loss for share in SHARES_OF_STAND}


def is_sound(puzzle: Puzzle) -> bool:
    try:
        parse_pays(puzzle.house)
    except ValueError:
        return False
    where = puzzle.where
    return len(where) == HAND_SIZE + 1 and {*where} <= {*FACES} and where[-1] <= REROLLS


def other_puzzles(own: Sequence[Puzzle], chance: random.Random) -> Iterator[Puzzle]:
    """Hands as they are dealt, or as they lie after a perfect first reroll."""
    while True:
        pays = parse_pays(chance.choice(own).house) if own else STANDARD
        dice = tuple(chance.choices(FACES, k=HAND_SIZE))
        if (rerolls := chance.randint(1, REROLLS)) < REROLLS:
            rerolled = best_option(dice, REROLLS, pays).reroll_indexes
            dice = tuple(chance.choice(FACES) if at in rerolled else d for at, d in enumerate(dice))
        yield puzzle_of(dice, rerolls, pays)
