"""Dice Poker's part in `stats` and `practice`."""

import random
from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from dicegames.analysis.poker.review import PokerMistake, review_poker
from dicegames.analysis.poker.solver import best_option, round_odds, worth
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
from dicegames.training.trainer import Feedback, Trainer

LEVEL_SHARES = (0.01, 0.03, 0.1, 0.3)  # of what a player who never rerolls loses; best first


class Hand(NamedTuple):
    """A poker puzzle, unpacked."""

    dice: tuple[int, ...]
    rerolls: int
    pays: Pays


class PokerTrainer(Trainer[PokerEvent, Poker]):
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
        rounds = len(review.course) - 1  # a hand that is still in play is left out
        choices = [state for _, state in steps[:-1] if state.rerolls and state.round <= rounds]
        return GameSummary(
            description=poker_summary(last),
            setting=f"games with {last.pays.typed or 'the usual pays'}",
            decisions=len(choices),
            own_errors=review.own_errors,
            luck=review.luck,
            mistakes=[as_mistake(mistake, last.pays) for mistake in review.mistakes],
            rounds=rounds,
            net=int(review.result - review.course[0]),
        )

    def totals(self, games: Sequence[GameSummary]) -> dict[str, object]:
        rounds, net = sum(game.rounds for game in games), sum(game.net for game in games)
        return {"rounds": rounds, "net": net, **super().totals(games)}

    def record(self, games: Sequence[GameSummary]) -> str:
        rounds, net = sum(game.rounds for game in games), sum(game.net for game in games)
        if not rounds:
            return "You have not finished a round yet."
        without_luck = round(net - fsum(game.luck for game in games))
        return (
            f"You have {won_or_lost(net)} in {counted(rounds, 'round')}. "
            f"With average luck you would have {won_or_lost(without_luck)}."
        )

    def details(self, games: Sequence[GameSummary]) -> Iterator[Block]:
        net, luck = sum(game.net for game in games), fsum(game.luck for game in games)
        money = {"Won or lost": net, "Luck of the dice": luck, "With average luck": net - luck}
        rows = [(label, dollars(amount, "+")) for label, amount in money.items()]
        yield Table("Your record", ("", "Money"), rows)

    def levels(self) -> list[Level]:
        standing = round_odds(stand, REROLLS, STANDARD).expected_payout
        loss = float(worth((), REROLLS, STANDARD) - standing)
        return [
            Level(name, share * loss, f"{share:.0%} of what you would lose by never rerolling")
            for name, share in zip(LEVEL_NAMES, LEVEL_SHARES, strict=False)
        ]

    def amount(self, loss: float) -> str:
        return dollars(loss)

    def habit_cost(self, cost: float) -> str:
        return f"costing about {dollars(cost)}"

    def example(self, puzzle: Puzzle) -> str:
        hand = hand_of(puzzle)
        return f"Example: with {spaced(hand.dice)}, it was best to {advice.best_move(*hand)}."

    def rule(self, puzzle: Puzzle) -> str | None:
        return advice.poker_rule(*hand_of(puzzle))

    def is_valid(self, puzzle: Puzzle) -> bool:
        try:
            dice, rerolls, _ = hand_of(puzzle)
        except ValueError:
            return False
        return len(dice) == HAND_SIZE and set(dice) <= set(FACES) and 1 <= rerolls <= REROLLS

    def other_puzzles(self, own: Sequence[Puzzle], chance: random.Random) -> Iterator[Puzzle]:
        """Hands as they are dealt, or as they lie after a perfect first reroll."""
        while True:
            pays = parse_pays(chance.choice(own).house) if own else STANDARD
            dice = chance.choices(FACES, k=HAND_SIZE)
            rerolls = chance.randint(1, REROLLS)
            if rerolls < REROLLS:
                for index in best_option(tuple(dice), REROLLS, pays).reroll_indexes:
                    dice[index] = chance.choice(FACES)
            yield puzzle_of(Hand(tuple(dice), rerolls, pays))

    def fields(self, puzzle: Puzzle) -> dict[str, object]:
        dice, rerolls, pays = hand_of(puzzle)
        return {"dice": dice, "rerolls": rerolls, **pays.fields}

    def describe(self, puzzle: Puzzle) -> str:
        dice, _, pays = hand_of(puzzle)
        hand = f"You have {spaced(dice)} ({pays.score(dice)[0]})."
        return f"{hand} {rules(pays)}" if pays.changes else hand


def poker_feedback(hand: Hand, indexes: Sequence[int]) -> Feedback:
    """What to make of rerolling the dice at these indexes."""
    dice, rerolls, pays = hand
    cost = advice.cost_of(dice, rerolls, indexes, pays)
    best = advice.best_move(*hand)
    lesson = advice.poker_lesson(dice, rerolls, indexes, pays)
    if not cost:
        explanation = f"Right. {lesson}"
    elif cost < advice.WORTH_A_COMMENT:
        explanation = f"Close enough, though it is a little better to {best}."
    else:
        explanation = (
            f"Better to {best}. {advice.poker_loss(dice, rerolls, indexes, pays)} {lesson}"
        )
    return Feedback(cost, poker_move(best_option(*hand).reroll_indexes), explanation)


def won_or_lost(net: int) -> str:
    if not net:
        return "broken even"
    return f"{'won' if net > 0 else 'lost'} ${abs(net):,}"


def as_mistake(mistake: PokerMistake, pays: Pays) -> Mistake:
    hand, _ = pays.score(mistake.dice)
    if not mistake.reroll_indexes:
        habit = f"stand on {hand} when a reroll is better"
    elif not mistake.best_reroll_indexes:
        habit = f"break up {hand} when standing is better"
    else:
        habit = f"keep the wrong dice when you have {hand}"
    return Mistake(puzzle_of(Hand(mistake.dice, mistake.rerolls, pays)), mistake.cost, habit)


def puzzle_of(hand: Hand) -> Puzzle:
    best = "reroll" if best_option(*hand).reroll_indexes else "stand"
    return Puzzle("poker", (*hand.dice, hand.rerolls), best, hand.pays.typed)


def hand_of(puzzle: Puzzle) -> Hand:
    *dice, rerolls = puzzle.where
    return Hand(tuple(dice), rerolls, parse_pays(puzzle.house))
