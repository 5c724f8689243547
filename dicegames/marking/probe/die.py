"""Finding out which of a program's draws are rolls, and which face each value gives.

A *draw* is one random number that the program takes. Its `sides` are how many values it could have
had, or `FRACTION` if it came from `random()`, and its `value` counts from 0. Its *site* is the line
that drew it, then the lines that called that line, as in "5|12|30". The *probes* are the program's
first few runs, and the *toss* is the random choice of who starts.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.probe.tester import Tester
from dicegames.marking.read.dealt import numbers_after_draws
from dicegames.marking.run.plan import (
    FRACTION,
    MAX_SIDES,
    MAX_TOSS_DRAWS,
    Die,
    Plan,
    Run,
    may_be_die,
)

MAX_DRAWS_IN_A_TURN = 25  # A run with more draws than this is a whole game.
MAX_SITES_TESTED = 24
LONG_NUMBER = rb"\d\d+"  # A number of two or more digits is a score, and can't be a face.
# All of a site's draws are made to give 5, then 3, then 1, to see whether the game changes.
FIXED_FACES = (5, 3, 1)
MAX_DRAWS_WITH_FIXED_FACE = 200
SEEDS_OF_MORE_PROBES = range(101, 131)

# For each value, the numbers printed after each draw of it. "Rolled 4, total 9" gives {4, 9}.
NumbersByValue = dict[int, list[set[int]]]


def find_die(tester: Tester, probes: Sequence[Run]) -> Die | None:
    """Return how a program rolls, or None if its draws can't be followed."""
    die = assumed_die(tester, probes)
    if die is None or is_ordinary_die(die, probes):
        return die
    return die_from_more_runs(tester, probes, die)


def assumed_die(tester: Tester, probes: Sequence[Run]) -> Die | None:
    """Return a die made of the draws that are rolls, assuming that their faces count up from 1.

    Return None if nothing is rolled, if too many sites draw, or for a roll like `randint(1, 100)`.
    """
    # A draw with under five sides, such as a coin's, can't be even a faulty die.
    draws = [draw for run in probes for draw in run.draws if may_be_die(draw.sides)]
    sites = {draw.site for draw in draws}
    if len(sites) > MAX_SITES_TESTED:
        return None
    other_sites = frozenset(sites - rolling_sites(tester, probes, sites))
    side_counts = {draw.sides for draw in draws if draw.site not in other_sites}
    if not side_counts or max(side_counts) > MAX_SIDES:
        return None
    return Die({sides: usual_faces(sides) for sides in side_counts}, other_sites)


def is_ordinary_die(die: Die, probes: Sequence[Run]) -> bool:
    """Return whether the die has six faces, printed as assumed, as with `print(randint(1, 6))`."""
    shown = numbers_by_sides(probes, die)
    has_six_values = set(die.faces) <= {SIDES, FRACTION}
    return has_six_values and all(
        are_faces_printed(faces, shown[sides]) for sides, faces in die.faces.items()
    )


def die_from_more_runs(tester: Tester, probes: Sequence[Run], assumed: Die) -> Die | None:
    """Return the die that more runs show, such as `randint(0, 6)`, or None if it can't be told."""
    more = tester.runs(Plan(seed, probes[0].plan.number) for seed in SEEDS_OF_MORE_PROBES)
    shown = numbers_by_sides([*probes, *more], assumed)
    faces = {sides: faces_from_output(sides, shown[sides]) for sides in assumed.faces}
    known = {sides: found for sides, found in faces.items() if found}
    return Die(known, assumed.other_sites) if len(known) == len(faces) else None


def rolling_sites(tester: Tester, probes: Sequence[Run], sites: set[str]) -> set[str]:
    """Return the sites whose draws are rolls, and not a toss or a random greeting, say."""
    if len(sites) == 1:
        return sites
    return {site for site in sites if changes_the_game(tester, probes, site)}


def changes_the_game(tester: Tester, probes: Sequence[Run], site: str) -> bool:
    """Return whether a site's draws are rolls, by making them give one fixed face after another.

    A die's face changes a run's length or its scores. A toss can do that too, by choosing who
    starts. So a site that only draws at the start of a game must pass a stricter test: the face
    must change how often that site itself draws, which is never so for a toss.
    """
    plan = next(run.plan for run in probes if any(draw.site == site for draw in run.draws))
    plan = plan._replace(max_draws=MAX_DRAWS_WITH_FIXED_FACE)
    is_game = max(run.draw_count for run in probes) > MAX_DRAWS_IN_A_TURN
    comes_later = any(draw.site == site for run in probes for draw in run.draws[MAX_TOSS_DRAWS:])
    effects: set[object] = set()
    for face in FIXED_FACES:
        run = tester.run(plan._replace(fixed_site=(site, face)))
        if is_game and not comes_later:
            effects.add(sum(draw.site == site for draw in run.draws))
        else:
            effects.add((run.draw_count, *re.findall(LONG_NUMBER, run.output)))
        if len(effects) > 1:
            return True
    return False


def usual_faces(sides: int) -> list[int]:
    """Return the faces that `randint(1, sides)` gives, or 1 to 6 for a draw from `random()`."""
    highest = SIDES if sides == FRACTION else sides
    return list(range(1, highest + 1))


def numbers_by_sides(runs: Sequence[Run], die: Die) -> dict[int, NumbersByValue]:
    """Return the numbers printed after the die's draws, by each draw's sides and value."""
    shown: dict[int, NumbersByValue] = defaultdict(lambda: defaultdict(list))
    for draw, numbers in numbers_after_draws(runs, die):
        shown[draw.sides][draw.value].append(numbers)
    return shown


def are_faces_printed(faces: Sequence[int], shown: NumbersByValue) -> bool:
    """Return whether each roll's face was printed after it. A 1 may be shown only as "Pig out!"."""
    return all(
        faces[value] in numbers or faces[value] == PIG_OUT
        for value, samples in shown.items()
        for numbers in samples
    )


def faces_from_output(sides: int, shown: NumbersByValue) -> list[int] | None:
    """Return the face that each value of a draw gives, going by what is printed after it.

    If the output doesn't tell, six values are assumed to be the faces 1 to 6 in order. Judging the
    program's games will test that assumption.
    """
    usual = usual_faces(sides)
    if len(shown) == len(usual):
        for lowest in (1, 0, 2):  # These fit `randint(1, 5)`, `randint(0, 6)` and `randint(2, 6)`.
            faces = list(range(lowest, lowest + len(usual)))
            if are_faces_printed(faces, shown):
                return faces
        # With `choice([6, 5, 4, 3, 2, 1])`, each value is always followed by a number of its own.
        always = [set.intersection(*shown[value]) for value in sorted(shown)]
        own = [(numbers - set.intersection(*always)) & set(FACES) for numbers in always]
        if own.count(set()) <= 1:
            return faces_from_own_numbers(own)
    return usual if len(usual) == SIDES else None


def faces_from_own_numbers(own: Sequence[set[int]]) -> list[int] | None:
    """Return each value's face, from the numbers printed after it, or None if they don't tell.

    A value that prints no number is taken for a 1 that is shown in words. But if another value
    prints the 1, the program may be discarding the silent value, as when it rolls again after a 0.
    """
    if any(len(numbers) > 1 for numbers in own) or (set() in own and {PIG_OUT} in own):
        return None
    return [min(numbers, default=PIG_OUT) for numbers in own]
