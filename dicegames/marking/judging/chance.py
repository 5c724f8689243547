"""What only many runs can show. Chernoff's bound never understates how likely a count is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, log

from dicegames.engine.dice import FACES
from dicegames.marking.verdicts import Finding, Judgement

# A program meets some tens of these tests, with counts that its own dice decide. That still
# leaves a right one far less than one chance in a million of failing any.
DAMNING = 1e-10
ODD = 1e-3
MIN_FACES = 150  # with fewer, even a missing face could be chance


def chance_of_mean(mean: float, count: int, chances: Mapping[int, float]) -> float:
    """At most this chance that `count` values have a mean so far out, on that side."""
    tilts = (sign * 1.15**power for power in range(-60, 22) for sign in (1, -1))
    logs = (
        log(
            sum(chance * exp(min(tilt * (value - mean), 700)) for value, chance in chances.items())
            or 1e-300
        )
        for tilt in tilts
    )
    return exp(count * min(0, *logs))


def chance_of_count(count: int, tries: int, chance: float) -> float:
    return chance_of_mean(count / tries, tries, {0: 1 - chance, 1: chance})


def judged(chance: float, finding: Finding) -> Judgement:
    return Judgement([finding] if chance < DAMNING else [], wants_more_runs=DAMNING <= chance < ODD)


def fair_die(faces: Sequence[int]) -> Judgement:
    if len(faces) < MIN_FACES:
        return Judgement(notes=["There were too few rolls to test that the die is fair."])
    counts = Counter(faces)
    chance, face = min(
        (chance_of_count(counts[face], len(faces), 1 / len(FACES)), face) for face in FACES
    )
    missing = [str(face) for face in FACES if not counts[face]]
    message = f"The die never rolled a {' or '.join(missing)}, in {len(faces):,} rolls"
    if not missing:
        share = f"{counts[face] / len(faces):.1%} of {len(faces):,} rolls"
        message = f"The die is not fair: {face} came up in {share}, and not one in six"
    return judged(chance, Finding("unfair-die", message))


def fresh_rolls(pairs: Sequence[tuple[int, int]]) -> Judgement:
    """Whether one roll of each pair is any guide to the other."""
    alike = sum(one == other for one, other in pairs)
    chance = chance_of_count(alike, len(pairs), 1 / len(FACES)) if pairs else 1
    message = f"Rolls aren't independent: {alike:,} of {len(pairs):,} repeated the one before"
    return judged(chance, Finding("repeated-rolls", f"{message}, and not one in six"))
