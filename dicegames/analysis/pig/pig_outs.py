"""The equations for two players of Pig who pig out in turn, until one of them banks.

A pig-out passes the dice and leaves the scores as they were. So each player's figures at a pair of
scores depend on the other's at the same pair. That makes two linear equations, which are solved
here. The "mover" is the player whose turn it is, and `their_` marks the other player's figures.

Every function works element by element, on arrays that broadcast together.
"""

import numpy as np

from dicegames.analysis.arrays import Array


def mover_wins(won: Array, banks: Array, their_won: Array, their_banks: Array) -> Array:
    """Return the mover's chance to win.

    `banks` is a turn's chance of banking, and `won` is its chance of banking and then winning the
    game. A player wins in that way, or else pigs out and sees the other lose:

        wins       = won       + (1 - banks)       * (1 - their_wins)
        their_wins = their_won + (1 - their_banks) * (1 - wins)

    Putting the second equation into the first gives:

               won + (1 - banks) * (their_banks - their_won)
        wins = ---------------------------------------------
                    1 - (1 - banks) * (1 - their_banks)

    For example, if a turn banks half the time and every bank wins, the mover's chance is 2/3.
    """
    return np.asarray(
        (won + (1 - banks) * (their_banks - their_won)) / either_of(banks, their_banks)
    )


def other_wins(wins: Array, their_won: Array, their_banks: Array) -> Array:
    """Return the other player's chance to win on their own turn, once the mover's is known.

    This is the second equation of `mover_wins`.
    """
    return np.asarray(their_won + (1 - their_banks) * (1 - wins))


def turns_at_scores(
    arrivals: Array, banks: Array, their_arrivals: Array, their_banks: Array
) -> tuple[Array, Array]:
    """Return how many turns each player starts at a pair of scores, in an average game.

    `arrivals` is how often the game comes to these scores with the mover to play, and `banks` is
    a turn's chance of banking. A turn starts on an arrival, or after the other player pigs out:

        turns       = arrivals       + their_turns * (1 - their_banks)
        their_turns = their_arrivals + turns       * (1 - banks)

    Putting the second equation into the first gives:

                arrivals + their_arrivals * (1 - their_banks)
        turns = ---------------------------------------------
                     1 - (1 - banks) * (1 - their_banks)
    """
    turns = (arrivals + their_arrivals * (1 - their_banks)) / either_of(banks, their_banks)
    their_turns = their_arrivals + turns * (1 - banks)
    return turns, their_turns


def either_of(chance: Array, other: Array) -> Array:
    """Return the chance that at least one of two independent events happens.

    It equals 1 - (1 - chance) * (1 - other), but that form rounds to 0 when both are tiny.
    """
    return np.asarray(chance + other - chance * other)
