"""Poker hands, and the `Dice` class."""

import copy
import pickle
import random
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from oracles import payout

from dicegames import Dice


def score(faces):
    hand = Dice(seed=1)
    hand.dice = list(faces)
    return hand.score()


def test_all_7776_hands():
    scores = {faces: score(faces) for faces in product(range(1, 7), repeat=5)}
    assert all(paid == payout(faces) for faces, (_, paid) in scores.items())
    assert Counter(scores.values()) == {
        ("Garbage", 0): 4080,
        ("Two Pairs", 5): 1800,
        ("Three of a Kind", 8): 1200,
        ("Full House", 12): 300,
        ("Straight", 20): 240,
        ("Four of a Kind", 15): 150,
        ("Five of a Kind", 30): 6,
    }


@pytest.mark.parametrize("faces", [(1, 1, 2, 3, 4), (1, 3, 4, 5, 6), (1, 2, 3, 4, 6)])
def test_near_straights_are_garbage(faces):
    assert score(faces) == ("Garbage", 0)


def test_a_straight_in_any_order():
    assert set(map(score, permutations([5, 3, 2, 6, 4]))) == {("Straight", 20)}


def test_the_class_rolls_the_chosen_dice_from_its_row():
    hand = Dice(seed=42)
    assert hand.dice == [2, 6, 5, 6, 5]
    hand.roll([0, 2, 3])
    assert hand.dice == [5, 6, 1, 6, 5]


@pytest.mark.parametrize("index", [5, -1])
def test_a_wrong_index_changes_nothing(index):
    hand = Dice(seed=42)
    with pytest.raises(IndexError):
        hand.roll([0, index])
    hand.roll([0])
    assert hand.dice == [5, 6, 5, 6, 5]


@pytest.mark.parametrize("faces", [[1, 2, 3], [1, 2, 3, 4, 7], list("12345")])
def test_only_five_dice_have_a_score(faces):
    with pytest.raises(ValueError, match="five dice"):
        score(faces)


def test_random_seed_repeats_unseeded_dice():
    def hands():
        random.seed(7)
        return [tuple(Dice().dice) for _ in range(5)]

    assert hands() == hands()
    assert len(set(hands())) > 1


def test_a_copy_rolls_on_by_itself():
    hand = Dice(seed=42)
    for twin in (copy.deepcopy(hand), pickle.loads(pickle.dumps(hand)), hand):
        twin.roll([0])
        assert twin.dice == [5, 6, 5, 6, 5]


@pytest.mark.parametrize("mask", [[False, False, True, True, True], np.arange(5) > 1])
def test_true_and_false_are_no_indexes(mask):
    hand = Dice(seed=42)
    with pytest.raises(ValueError, match="no index"):
        hand.roll(mask)
    assert hand.dice == [2, 6, 5, 6, 5]


@pytest.mark.parametrize("dice", [[1, 2, 3, 4, 5], (1, 2, 3, 4, 5), np.arange(1, 6)])
def test_dice_are_no_seed(dice):
    with pytest.raises(ValueError, match="no seed"):
        Dice(dice)


def test_the_textbooks_methods():
    hand = Dice(seed=42)
    hand.values().clear()
    assert hand.values() == [2, 6, 5, 6, 5]
    hand.rollAll()
    assert hand.dice == [5, 1, 6, 4, 5]
