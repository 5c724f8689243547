"""What only many runs can show, and how unlikely it would be for a right program.

Every chance here is Chernoff's bound, which is never below the true chance. For independent values
X, and any tilt t, the chance that n of them have a mean as far out as m is at most
E[exp(t (X - m))] ** n. The best of many tilts is taken.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, log

from dicegames.engine.dice import FACES
from dicegames.marking.verdicts import Basis, Evidence, Report

FEWEST_FACES = 150  # with fewer, even a missing face could be chance
# From about 0.0002 to 19, on both sides of 0, and close enough together to come near the best.
TILTS = [sign * 1.15**power for power in range(-60, 22) for sign in (1, -1)]
LARGEST_EXPONENT = 700  # that a float can take
TINY = 1e-300  # stands in for 0, which has no logarithm


def chance_of_mean(mean: float, count: int, chances: Mapping[int, float]) -> float:
    """Return a bound on the chance that `count` values have a mean this far out, on that side."""

    def tilted(tilt: float) -> float:
        return sum(
            chance * exp(min(tilt * (value - mean), LARGEST_EXPONENT))
            for value, chance in chances.items()
        )

    least = min(1, *(tilted(tilt) for tilt in TILTS))
    return exp(count * log(max(least, TINY)))


def chance_of_count(count: int, tries: int, chance: float) -> float:
    """Return a bound on the chance that something happens this seldom, or this often."""
    return chance_of_mean(count / tries, tries, {0: 1 - chance, 1: chance})


def judge_fairness(faces: Sequence[int]) -> Report:
    """Judge whether each face comes up one time in six."""
    if len(faces) < FEWEST_FACES:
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
    return Report([Evidence("unfair-die", message, Basis.CONFIRMED, p_value=p_values[oddest])])


def judge_independence(pairs: Sequence[tuple[int, int]]) -> Report:
    """Judge whether the second roll of a pair repeats the first one time in six."""
    if not pairs:
        return Report()
    alike = sum(first == second for first, second in pairs)
    p_value = chance_of_count(alike, len(pairs), 1 / len(FACES))
    message = f"{alike:,} of {len(pairs):,} rolls repeated the one before, and not one in six"
    return Report([Evidence("repeated-rolls", message, Basis.CONFIRMED, p_value=p_value)])


def judge_faces(faces: Sequence[int], source_line: str) -> Report:
    """Judge a die that is known exactly, by the face that each of its draws' values gives."""
    if sorted(faces) == list(FACES):
        return Report()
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
    return Report([Evidence(kind, message, source_line=source_line)])
