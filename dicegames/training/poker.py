"""Dice Poker's part in `stats` and `practice`."""

import random
from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from dicegames.analysis.poker.review import PokerMistake, review_poker
from dicegames.analysis.poker.solver import best_option, options, round_odds, worth
from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import STANDARD, Pays, parse_pays
from dicegames.engine.poker import REROLLS, Poker, PokerEvent, PokerStep, stand
from dicegames.render.blocks import Block, Table
from dicegames.render.poker import advice
from dicegames.render.poker.views import poker_summary, rules
from dicegames.render.words import counted, dollars, poker_move, spaced
from dicegames.saves.poker import READER
from dicegames.training.summary import LEVEL_NAMES, GameSummary, Level, Mistake, Puzzle
from dicegames.training.trainer import Feedback, Trainer, explain_answer

# Each level's limit is a share of what a player who never rerolls loses. The best is first.
LEVEL_SHARES = (0.01, 0.03, 0.1, 0.3)
OBVIOUS_GAIN = 4  # Nobody rerolls a hand if that loses more dollars than this, on average.


class Hand(NamedTuple):
    """A poker puzzle, unpacked."""

    dice: tuple[int, ...]
    rerolls: int  # how many are left
    pays: Pays


class PokerTrainer(Trainer[PokerEvent, Poker]):
    """The trainer for Dice Poker, where a cost is in dollars.

    `Trainer` says what each method is for.
    """

    name = "poker"
    title = "Dice Poker"
    commands = ("poker",)
    reader = READER
    least_mistake = advice.WORTH_A_COMMENT

    def summarize(self, steps: Sequence[PokerStep], player: str | None) -> GameSummary | None:
        if player:
            return None  # poker's player has no name
        _, last = steps[-1]
        review = review_poker(steps)
        money = review.course  # at the start, and after each round
        rounds = len(money) - 1  # a hand that is still in play is left out
        choices = [state for _, state in steps[:-1] if state.rerolls and state.round <= rounds]
        return GameSummary(
            description=poker_summary(last),
            setting=f"games with {last.pays.typed or 'the usual pays'}",
            decisions=len(choices),
            own_errors=review.own_errors,
            luck=review.luck,
            mistakes=[as_mistake(mistake, last.pays) for mistake in review.mistakes],
            rounds=rounds,
            net=int(review.result - money[0]),
        )

    def totals(self, games: Sequence[GameSummary]) -> dict[str, object]:
        rounds = sum(game.rounds for game in games)
        net = sum(game.net for game in games)
        return {"rounds": rounds, "net": net, **super().totals(games)}

    def describe_record(self, games: Sequence[GameSummary]) -> str:
        rounds = sum(game.rounds for game in games)
        net = sum(game.net for game in games)
        if not rounds:
            return "You have not finished a round yet."
        without_luck = round(net - fsum(game.luck for game in games))
        return (
            f"You have {won_or_lost(net)} in {counted(rounds, 'round')}. "
            f"With average luck you would have {won_or_lost(without_luck)}."
        )

    def details(self, games: Sequence[GameSummary]) -> Iterator[Block]:
        net = sum(game.net for game in games)
        luck = fsum(game.luck for game in games)
        money = {"Won or lost": net, "Luck of the dice": luck, "With average luck": net - luck}
        # The "+" gives a gain its sign too, as in "+$1.50".
        rows = [(label, dollars(amount, "+")) for label, amount in money.items()]
        yield Table("Your record", ("", "Money"), rows)

    def levels(self) -> list[Level]:
        perfect = worth((), REROLLS, STANDARD)  # a round's payout, before any dice are dealt
        always_standing = round_odds(stand, REROLLS, STANDARD).expected_payout
        loss = float(perfect - always_standing)
        return [
            Level(name, share * loss, f"{share:.0%} of what you would lose by never rerolling")
            for name, share in zip(LEVEL_NAMES[:-1], LEVEL_SHARES, strict=True)
        ]

    def format_loss(self, loss: float) -> str:
        return dollars(loss)

    def describe_cost(self, cost: float) -> str:
        return f"costing about {dollars(cost)}"

    def example(self, puzzle: Puzzle) -> str:
        hand = hand_of(puzzle)
        best = advice.best_move(hand.dice, hand.rerolls, hand.pays)
        return f"Example: with {spaced(hand.dice)}, it was best to {best}."

    def rule_for(self, puzzle: Puzzle) -> str | None:
        hand = hand_of(puzzle)
        return advice.poker_rule(hand.dice, hand.rerolls, hand.pays)

    def is_valid(self, puzzle: Puzzle) -> bool:
        try:
            hand = hand_of(puzzle)
        except ValueError:
            return False
        has_real_dice = len(hand.dice) == HAND_SIZE and all(face in FACES for face in hand.dice)
        return has_real_dice and 1 <= hand.rerolls <= REROLLS

    def other_puzzles(self, own: Sequence[Puzzle], rng: random.Random) -> Iterator[Puzzle]:
        """Yield hands as they are dealt, or as they lie after a perfect first reroll."""
        while True:
            pays = parse_pays(rng.choice(own).variant) if own else STANDARD
            dice = rng.choices(FACES, k=HAND_SIZE)
            rerolls = rng.randint(1, REROLLS)
            if rerolls < REROLLS:
                for index in best_option(tuple(dice), REROLLS, pays).reroll_indexes:
                    dice[index] = rng.choice(FACES)
            hand = Hand(tuple(dice), rerolls, pays)
            if not is_obvious(hand):
                yield puzzle_of(hand)

    def fields(self, puzzle: Puzzle) -> dict[str, object]:
        hand = hand_of(puzzle)
        return {"dice": hand.dice, "rerolls": hand.rerolls, **hand.pays.fields}

    def describe(self, puzzle: Puzzle) -> str:
        hand = hand_of(puzzle)
        name, _ = hand.pays.score(hand.dice)
        sentence = f"You have {spaced(hand.dice)} ({name})."
        # If any payouts differ from the usual ones, the player needs to be told the rules.
        return f"{sentence} {rules(hand.pays)}" if hand.pays.changes else sentence


def poker_feedback(hand: Hand, indexes: Sequence[int]) -> Feedback:
    """Return what practice makes of rerolling the dice at these indexes."""
    cost = advice.cost_of(hand.dice, hand.rerolls, indexes, hand.pays)
    best = advice.best_move(hand.dice, hand.rerolls, hand.pays)
    loss = advice.poker_loss(hand.dice, hand.rerolls, indexes, hand.pays)
    lesson = advice.poker_lesson(hand.dice, hand.rerolls, indexes, hand.pays)
    explanation = explain_answer(cost, advice.WORTH_A_COMMENT, best, loss, lesson)
    return Feedback(cost, poker_move(best_indexes(hand)), explanation)


def is_obvious(hand: Hand) -> bool:
    """Return whether standing is so much the best that nobody would reroll, as with a straight."""
    best, second, *_ = options(hand.dice, hand.rerolls, hand.pays)
    return not best.reroll_indexes and best.expected_payout - second.expected_payout > OBVIOUS_GAIN


def best_indexes(hand: Hand) -> tuple[int, ...]:
    """Return the indexes of the dice that are best to reroll, or none if standing is best."""
    return best_option(hand.dice, hand.rerolls, hand.pays).reroll_indexes


def won_or_lost(net: int) -> str:
    """Return a change in money as words that follow "you have", such as "lost $20"."""
    if not net:
        return "broken even"
    return f"{'won' if net > 0 else 'lost'} ${abs(net):,}"


def as_mistake(mistake: PokerMistake, pays: Pays) -> Mistake:
    """Return a mistake from a game's review as a puzzle, with its cost and the habit it shows."""
    hand, _ = pays.score(mistake.dice)
    if not mistake.reroll_indexes:
        habit = f"stand on {hand} when a reroll is better"
    elif not mistake.best_reroll_indexes:
        habit = f"break up {hand} when standing is better"
    else:
        habit = f"keep the wrong dice when you have {hand}"
    return Mistake(puzzle_of(Hand(mistake.dice, mistake.rerolls, pays)), mistake.cost, habit)


def puzzle_of(hand: Hand) -> Puzzle:
    """Return a hand as a puzzle, which is the form that the history keeps."""
    best = "reroll" if best_indexes(hand) else "stand"
    return Puzzle("poker", (*hand.dice, hand.rerolls), best, hand.pays.typed)


def hand_of(puzzle: Puzzle) -> Hand:
    """Return a puzzle's hand. Raise `ValueError` if its pays can't be read."""
    *dice, rerolls = puzzle.where
    return Hand(tuple(dice), rerolls, parse_pays(puzzle.variant))
