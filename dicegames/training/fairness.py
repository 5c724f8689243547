"""Whether the dice in a player's games of Pig have been fair."""

from collections.abc import Iterator, Sequence
from math import erfc, exp, pi, sqrt
from statistics import fmean

from dicegames.engine.dice import FACES
from dicegames.render.blocks import Block, Table
from dicegames.render.words import chance_text
from dicegames.training.summary import GameSummary

MIN_ROLLS = 60  # with fewer, a face is expected under ten times, and the test isn't reliable
SUSPICIOUS = 0.01  # dice are unusual if fair ones are as uneven less often than this


def face_totals(games: Sequence[GameSummary]) -> tuple[list[int], list[int]]:
    """Return how often each face came up for the player, and how often for the others."""
    own = []
    others = []
    for index in range(len(FACES)):
        own.append(sum(game.own_faces[index] for game in games))
        others.append(sum(game.other_faces[index] for game in games))
    return own, others


def chance_as_uneven(counts: Sequence[int]) -> float:
    """Return how often a fair die's counts are at least this uneven.

    This is Pearson's chi-squared test, for five degrees of freedom. With x the sum of
    (count - mean) ** 2 / mean, the chance is
    erfc(sqrt(x / 2)) + sqrt(2x / pi) * exp(-x / 2) * (1 + x / 3).
    """
    mean = fmean(counts)
    x = sum((count - mean) ** 2 / mean for count in counts)
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


def dice_report(games: Sequence[GameSummary]) -> Iterator[Block]:
    """Yield a table of how often each face came up, and a verdict on whether that is unusual."""
    own, others = face_totals(games)
    rows = [shares_row("Yours", own), shares_row("Theirs", others)]
    title = "How often each face came up (a fair die gives 16.7%)"
    yield Table(title, ("", *map(str, FACES), "Rolls"), rows)
    if min(sum(own), sum(others)) < MIN_ROLLS:
        yield "There are too few rolls to tell whether the dice are fair."
        return
    yours = chance_as_uneven(own)
    theirs = chance_as_uneven(others)
    verdict = "That is unusual" if min(yours, theirs) < SUSPICIOUS else "Nothing is unusual"
    # `chance_text(chance, 1)` gives a percentage to one decimal place, such as "12.5%".
    yield (
        f"{verdict}. Fair dice come out as uneven as yours {chance_text(yours, 1)} of the time, "
        f"and as uneven as theirs {chance_text(theirs, 1)} of the time."
    )


def shares_row(side: str, counts: Sequence[int]) -> list[str]:
    """Return the row for "Yours" or "Theirs": each face's share, and then the number of rolls."""
    rolls = sum(counts)
    shares = [count / rolls if rolls else 0 for count in counts]
    return [side, *(f"{share:.1%}" for share in shares), f"{rolls:,}"]
