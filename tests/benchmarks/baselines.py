"""What a capable programmer would write instead: `python baselines.py NAME COUNT`."""

import os
import sys
from random import randint


def numpy_expect(count):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numpy as np

    generator = np.random.default_rng(42)
    total = 0
    for start in range(0, count, 2**18):
        dice = generator.integers(1, 7, min(2**18, count - start), dtype=np.uint16)
        total += int(dice.sum(dtype=np.uint32))
    print(total / count)


def expect_rolls(count):
    rolls = count
    for _ in range(count):
        while randint(1, 6) != 1:
            rolls += 1
    print(rolls / count)


def roll(count):
    for _ in range(count):
        print(f"– rolled a {randint(1, 6)}")


def solve(goal):
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    from oracles import solve_pig

    print(solve_pig(goal, tolerance=1e-12)[0][0][0][0])


def turn(score):
    points = 0
    while points < 20 and score + points < 100:
        face = randint(1, 6)
        if face == 1:
            return 0
        points += face
    return points


def pig_turn(count):
    print(sum(turn(0) for _ in range(count)) / count)


def pig_cvc(count):
    wins = 0
    for _ in range(count):
        scores, seat = [0, 0], randint(0, 1)
        while scores[seat] < 100:
            seat = 1 - seat
            scores[seat] += turn(scores[seat])
        wins += seat == 0
    print(wins / count)


def pig_house(count, name):
    """The default strategy in both seats, with each throw looked up."""
    from dicegames.engine.rules import RULES

    rules = RULES[name]
    throws, goal, two = rules.throws, rules.goal, rules.dice == 2
    target, wins = int(rules.default_strategy.removeprefix("hold-at-")), 0
    for _ in range(count):
        scores, seat, turns = [0, 0], randint(0, 1), 0
        while max(scores) < goal or (rules.equal_turns and turns % 2):
            seat, turns, total = 1 - seat, turns + 1, 0
            rival = scores[1 - seat]
            enough = rival + 1 - scores[seat] if rival >= goal else min(target, goal - scores[seat])
            while total < enough:
                points, wipes = throws[(randint(1, 6), randint(1, 6)) if two else (randint(1, 6),)]
                if not points:
                    total = -scores[seat] * wipes
                    break
                total += points
            scores[seat] += total
        wins += scores[0] > scores[1]
    print(wins / count)


def poker(count):
    """Perfect play by table look-up, with the table made beforehand."""
    from itertools import combinations_with_replacement

    from dicegames.analysis.poker.solver import best_option
    from dicegames.engine.hands import score_hand
    from dicegames.engine.pays import STANDARD

    hands = list(combinations_with_replacement(range(1, 7), 5))
    keeps = [
        {hand: list(best_option(hand, left, STANDARD).keep) for hand in hands} for left in (2, 1)
    ]
    payouts = {hand: score_hand(hand)[1] for hand in hands}
    total = 0
    for _ in range(count):
        money = 100
        for _ in range(10):
            if money < 10:
                break
            dice = [randint(1, 6) for _ in range(5)]
            for keep in keeps:
                kept = keep[tuple(sorted(dice))]
                dice = kept + [randint(1, 6) for _ in range(5 - len(kept))]
            money += payouts[tuple(sorted(dice))] - 10
        total += money
    print(total / count)


if __name__ == "__main__":
    globals()[sys.argv[1]](int(float(sys.argv[2])), *sys.argv[3:])
