"""Checks that a die is fair, and how unlikely a count or a mean would be for a right program.

Every chance here is Chernoff's bound, which is never below the true chance, and so never makes a
right program look worse than it is. For independent values X, and any number t (the *tilt*), the
chance that n values have a mean as far out as m is at most E[exp(t (X - m))] ** n. Many tilts are
tried, and the smallest bound is taken.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp

from dicegames.engine.dice import FACES
from dicegames.marking.evidence import NOTHING_WRONG, Count, Report, Witnessed, fault

MIN_ROLLS_FOR_FAIRNESS = 150  # With far fewer rolls, even a missing face could be chance.
# The tilts run from ±0.0002 to ±19, in steps so small that one of them is nearly the best.
TILTS = [sign * 1.15**power for power in range(-60, 22) for sign in (1, -1)]
MAX_EXPONENT = 700  # `exp` of much more than this is too large for a float.


def chance_of_mean(mean: float, count: int, chances: Mapping[int, float]) -> float:
    """Return a bound on the chance that `count` values have a mean as high, or as low, as `mean`.

    `chances` gives the chance of each value, such as 1/6 for each face of a die.
    """

    def tilted(tilt: float) -> float:
        return sum(
            chance * exp(min(tilt * (value - mean), MAX_EXPONENT))
            for value, chance in chances.items()
        )

    least = min(1, *(tilted(tilt) for tilt in TILTS))
    return float(least**count)


def chance_of_count(count: int, tries: int, chance: float) -> float:
    """Return a bound on the chance that an event comes as seldom, or as often, as `count` times.

    A fair die hardly ever goes 150 rolls without a 6:

    >>> chance_of_count(0, tries=150, chance=1 / 6) < 1e-10
    True
    """
    return chance_of_mean(count / tries, tries, {0: 1 - chance, 1: chance})


def check_faces_are_fair(faces: Sequence[int]) -> Report:
    """Check that each face comes up one time in six."""
    if len(faces) < MIN_ROLLS_FOR_FAIRNESS:
        return Report(notes=["There were too few rolls to test that the die is fair."])
    counts = Counter(faces)
    p_values = {face: chance_of_count(counts[face], len(faces), 1 / len(FACES)) for face in FACES}
    least_likely = min(FACES, key=lambda face: p_values[face])
    missing = [str(face) for face in FACES if counts[face] == 0]
    if missing:
        message = f"The die never rolled a {' or '.join(missing)}, in {len(faces):,} rolls"
    else:
        share = f"{counts[least_likely] / len(faces):.1%} of {len(faces):,} rolls"
        message = f"The die is not fair: {least_likely} came up in {share}, and not one in six"
    # Even a fair die gets this report. `verdicts.py` ignores it unless the p-value is tiny.
    return fault("unfair-die", message, Count(p_values[least_likely]))


def check_rolls_are_independent(pairs: Sequence[tuple[int, int]]) -> Report:
    """Check that the second roll of a pair repeats the first just one time in six."""
    if not pairs:
        return NOTHING_WRONG
    alike = sum(first == second for first, second in pairs)
    p_value = chance_of_count(alike, len(pairs), 1 / len(FACES))
    message = f"{alike:,} of {len(pairs):,} rolls repeated the one before, and not one in six"
    return fault("repeated-rolls", message, Count(p_value))


def check_die_has_six_faces(faces: Sequence[int]) -> Report:
    """Check a die whose faces are known exactly, so that no rolls need be counted.

    `faces` has the face that the program makes of each value of its random number. For a program
    that rolls with `randint(0, 5)`, that is [0, 1, 2, 3, 4, 5]. A fair die may have each face more
    than once, as `randrange(12) % 6 + 1` does.
    """
    counts = Counter(faces)
    wrong = [face for face in faces if face not in FACES]
    missing = [str(face) for face in FACES if face not in faces]
    if wrong:
        message = f"The die can roll a {wrong[0]}, but a die has 1 to 6"
        return fault("wrong-face", message, Witnessed())
    if missing:
        message = f"The die never rolled a {' or '.join(missing)}, and never can"
        return fault("unfair-die", message, Witnessed())
    if len(set(counts.values())) > 1:
        commonest, _ = counts.most_common(1)[0]
        return fault("unfair-die", f"The die is not fair: it favours {commonest}", Witnessed())
    return NOTHING_WRONG
