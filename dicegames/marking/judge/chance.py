"""What only many runs can show, and how unlikely it would be for a right program.

Every chance here is Chernoff's bound, which is never below the true chance. For independent values
X, and any tilt t, the chance that n of them have a mean as far out as m is at most
E[exp(t (X - m))] ** n. The best of many tilts is taken.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp

from dicegames.engine.dice import FACES
from dicegames.marking.evidence import NOTHING_WRONG, Count, Report, Witnessed, fault

MIN_ROLLS_FOR_FAIRNESS = 150  # With fewer, even a missing face could be chance.
# From about 0.0002 to 19, on both sides of 0, and close enough together to come near the best.
TILTS = [sign * 1.15**power for power in range(-60, 22) for sign in (1, -1)]
MAX_EXPONENT = 700  # `exp` of much more than this is too large for a float.


def chance_of_mean(mean: float, count: int, chances: Mapping[int, float]) -> float:
    """Return a bound on the chance that `count` values have a mean this far out, on that side."""

    def tilted(tilt: float) -> float:
        return sum(
            chance * exp(min(tilt * (value - mean), MAX_EXPONENT))
            for value, chance in chances.items()
        )

    least = min(1, *(tilted(tilt) for tilt in TILTS))
    return float(least**count)


def chance_of_count(count: int, tries: int, chance: float) -> float:
    """Return a bound on the chance that something happens this seldom, or this often."""
    return chance_of_mean(count / tries, tries, {0: 1 - chance, 1: chance})


def check_faces_are_even(faces: Sequence[int]) -> Report:
    """Check that each face comes up one time in six."""
    if len(faces) < MIN_ROLLS_FOR_FAIRNESS:
        return Report(notes=["There were too few rolls to test that the die is fair."])
    counts = Counter(faces)
    p_values = {face: chance_of_count(counts[face], len(faces), 1 / len(FACES)) for face in FACES}
    oddest = min(FACES, key=lambda face: p_values[face])
    missing = [str(face) for face in FACES if counts[face] == 0]
    if missing:
        message = f"The die never rolled a {' or '.join(missing)}, in {len(faces):,} rolls"
    else:
        share = f"{counts[oddest] / len(faces):.1%} of {len(faces):,} rolls"
        message = f"The die is not fair: {oddest} came up in {share}, and not one in six"
    # This is given for every die. A verdict heeds it only if the p-value is tiny.
    return fault("unfair-die", message, Count(p_values[oddest]))


def check_rolls_are_independent(pairs: Sequence[tuple[int, int]]) -> Report:
    """Check that the second roll of a pair repeats the first just one time in six."""
    if not pairs:
        return NOTHING_WRONG
    alike = sum(first == second for first, second in pairs)
    p_value = chance_of_count(alike, len(pairs), 1 / len(FACES))
    message = f"{alike:,} of {len(pairs):,} rolls repeated the one before, and not one in six"
    return fault("repeated-rolls", message, Count(p_value))


def check_die_has_six_faces(faces: Sequence[int]) -> Report:
    """Check a die that is known exactly, by the face that each of its draws' values gives."""
    if sorted(faces) == list(FACES):
        return NOTHING_WRONG
    wrong = [face for face in faces if face not in FACES]
    missing = [str(face) for face in FACES if face not in faces]
    if wrong:
        kind, message = "wrong-face", f"The die can roll a {wrong[0]}, but a die has 1 to 6"
    elif missing:
        kind, message = (
            "unfair-die",
            f"The die never rolled a {' or '.join(missing)}, and never can",
        )
    else:
        commonest, _ = Counter(faces).most_common(1)[0]
        kind, message = "unfair-die", f"The die is not fair: it favours {commonest}"
    return fault(kind, message, Witnessed())
