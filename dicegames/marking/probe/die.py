"""Finding out which of a program's draws are rolls, and which face each value gives.

A *draw* is one random number that the program takes. Its `sides` are how many values it could have
had, or `FRACTION` if it came from `random()`. Its *site* is the line that drew it and the lines
that called that one, as in "5|12|30". The *probes* are the program's first few runs.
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
LARGER_THAN_A_FACE = rb"\d\d+"  # Scores soon have two digits.
# A site is dealt each of these in turn, to see whether that changes the game.
FIXED_FACES = (5, 3, 1)
MAX_DRAWS_WITH_FIXED_FACE = 200
SEEDS_OF_MORE_PROBES = range(101, 131)

# For each value of a draw, this has the numbers that were printed after each such draw.
Shown = dict[int, list[set[int]]]


def find_die(tester: Tester, probes: Sequence[Run]) -> Die | None:
    """Return how a program rolls, or None if its draws can't be followed."""
    draws = [draw for run in probes for draw in run.draws if may_be_die(draw.sides)]
    sites = {draw.site for draw in draws}
    if len(sites) > MAX_SITES_TESTED:
        return None
    other_sites = frozenset(sites - rolling_sites(tester, probes, sites))
    side_counts = {draw.sides for draw in draws if draw.site not in other_sites}
    if not side_counts or max(side_counts) > MAX_SIDES:
        return None
    die = Die({sides: usual_faces(sides) for sides in side_counts}, other_sites)
    shown = shown_by_sides(probes, die)
    has_six_values = side_counts <= {SIDES, FRACTION}
    if has_six_values and all(
        is_borne_out(die.faces[sides], shown[sides]) for sides in side_counts
    ):
        return die
    # It isn't the usual die, so more runs must show which face each value gives.
    more = tester.runs(Plan(seed, probes[0].plan.number) for seed in SEEDS_OF_MORE_PROBES)
    shown = shown_by_sides([*probes, *more], die)
    faces = {sides: faces_shown(sides, shown[sides]) for sides in side_counts}
    known = {sides: found for sides, found in faces.items() if found}
    return Die(known, other_sites) if len(known) == len(side_counts) else None


def rolling_sites(tester: Tester, probes: Sequence[Run], sites: set[str]) -> set[str]:
    """Return those of the sites whose draws are rolls."""
    if len(sites) == 1:
        return sites
    return {site for site in sites if changes_the_game(tester, probes, site)}


def changes_the_game(tester: Tester, probes: Sequence[Run], site: str) -> bool:
    """Return whether a site's draws are rolls, by dealing it one fixed face after another.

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
            effects.add((run.draw_count, *re.findall(LARGER_THAN_A_FACE, run.output)))
        if len(effects) > 1:
            return True
    return False


def usual_faces(sides: int) -> list[int]:
    """Return the faces that `randint(1, sides)` gives, or a fraction that is scaled to a die."""
    highest = SIDES if sides == FRACTION else sides
    return list(range(1, highest + 1))


def shown_by_sides(runs: Sequence[Run], die: Die) -> dict[int, Shown]:
    """Return the numbers that followed each value of each kind of draw."""
    shown: dict[int, Shown] = defaultdict(lambda: defaultdict(list))
    for draw, numbers in numbers_after_draws(runs, die):
        shown[draw.sides][draw.value].append(numbers)
    return shown


def is_borne_out(faces: Sequence[int], shown: Shown) -> bool:
    """Return whether each value was always followed by its face. A 1 may be told in words."""
    return all(
        faces[value] in numbers or faces[value] == PIG_OUT
        for value, samples in shown.items()
        for numbers in samples
    )


def faces_shown(sides: int, shown: Shown) -> list[int] | None:
    """Return the face that each value of a draw gives, going by what is printed after it.

    If the print doesn't tell, six values are taken to be the faces in order. The games will show
    whether that is so.
    """
    usual = usual_faces(sides)
    if len(shown) == len(usual):
        for lowest in (1, 0, 2):  # These are `randint(1, 5)`, `randint(0, 6)` and `randint(2, 6)`.
            faces = list(range(lowest, lowest + len(usual)))
            if is_borne_out(faces, shown):
                return faces
        # The faces may be listed in any order. Then each value is always followed by its own.
        always = [set.intersection(*shown[value]) for value in sorted(shown)]
        own = [(numbers - set.intersection(*always)) & set(FACES) for numbers in always]
        if own.count(set()) <= 1:
            if any(len(numbers) > 1 for numbers in own):
                return None  # It prints faces that aren't in order, among other small numbers.
            return [min(numbers, default=PIG_OUT) for numbers in own]  # A 1 may be told in words.
    return usual if len(usual) == SIDES else None
