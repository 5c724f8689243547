"""Finding out which of a program's draws are rolls, and which face each value gives."""

import re
from collections import defaultdict
from collections.abc import Sequence

from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.probe.tester import Tester
from dicegames.marking.read.dealt import numbers_after_draws
from dicegames.marking.run.plan import (
    FRACTION,
    MOST_SIDES,
    Die,
    Draw,
    Plan,
    Run,
    line_of,
    may_be_die,
)

LONGEST_TURN = 25  # draws. A run with more is a game
LONGEST_TOSS = 12  # draws
MOST_SITES = 24
LARGER_THAN_A_FACE = rb"\d\d+"  # as scores soon are
FIXED_FACES = (5, 3, 1)  # that a site is dealt, to see whether that changes the game
FIXED_DRAWS = 200  # after which such a run is stopped
MORE_PROBES = range(101, 131)  # their seeds

Shown = dict[int, list[set[int]]]  # for each value of a draw: the numbers printed after each one


def find_die(tester: Tester, probes: Sequence[Run]) -> Die | None:
    """Return how a program rolls, or None if its draws can't be followed."""
    draws = [draw for run in probes for draw in run.draws if may_be_die(draw.sides)]
    sites = {draw.site for draw in draws}
    if len(sites) > MOST_SITES:
        return None
    other_sites = frozenset(sites - rolling_sites(tester, probes, sites))
    kinds = {draw.sides for draw in draws if draw.site not in other_sites}
    if not kinds or max(kinds) > MOST_SIDES:
        return None
    die = Die({sides: usual_faces(sides) for sides in kinds}, other_sites)
    shown = shown_by_sides(probes, die)
    if kinds <= {SIDES, FRACTION} and all(is_borne_out(die.faces[k], shown[k]) for k in kinds):
        return die
    more = tester.runs(Plan(seed, probes[0].plan.number) for seed in MORE_PROBES)
    shown = shown_by_sides([*probes, *more], die)
    faces = {sides: faces_shown(sides, shown[sides]) for sides in kinds}
    known = {sides: found for sides, found in faces.items() if found}
    return Die(known, other_sites) if len(known) == len(kinds) else None


def rolling_sites(tester: Tester, probes: Sequence[Run], sites: set[str]) -> set[str]:
    """Return those of the sites whose draws are rolls.

    In a recursive function, the first call has a site of its own. It goes with the deeper ones.
    """
    deepest = [site for site in sites if not any(leads_to(site, other) for other in sites - {site})]
    if len(deepest) > 1:
        deepest = [site for site in deepest if changes_the_game(tester, probes, site)]
    return {site for site in sites if any(leads_to(site, other) for other in deepest)}


def leads_to(site: str, deeper: str) -> bool:
    """Return whether a site's line, and all of the lines that called it, are in another site."""
    is_same_line = line_of(site) == line_of(deeper)
    return is_same_line and (site == deeper or set(site.split("|")) < set(deeper.split("|")))


def changes_the_game(tester: Tester, probes: Sequence[Run], site: str) -> bool:
    """Return whether what a site draws changes a run's length or its scores, as a die's faces do.

    A toss can do that too, by choosing who starts. But it comes only at the start of a game, and is
    drawn as often whatever it shows.
    """
    plan = next(run.plan for run in probes if any(draw.site == site for draw in run.draws))
    is_game = max(run.draw_count for run in probes) > LONGEST_TURN
    comes_later = any(draw.site == site for run in probes for draw in run.draws[LONGEST_TOSS:])
    effects: set[object] = set()
    for face in FIXED_FACES:
        run = tester.run(plan._replace(fixed_site=(site, face), most_draws=FIXED_DRAWS))
        if is_game and not comes_later:
            effects.add(sum(draw.site == site for draw in run.draws))
        else:
            effects.add((run.draw_count, *re.findall(LARGER_THAN_A_FACE, run.output)))
        if len(effects) > 1:
            return True
    return False


def usual_faces(sides: int) -> list[int]:
    """Return the faces that `randint(1, sides)` gives, or a fraction that is scaled to a die."""
    return list(range(1, (sides or SIDES) + 1))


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
        for lowest in (1, 0, 2):  # as in `randint(1, 5)`, `randint(0, 6)` and `randint(2, 6)`
            faces = list(range(lowest, lowest + len(usual)))
            if is_borne_out(faces, shown):
                return faces
        found = faces_in_any_order(shown)
        if found:
            return found
    return usual if len(usual) == SIDES else None


def faces_in_any_order(shown: Shown) -> list[int] | None:
    """Return the one number that always follows each value, if there is such a number."""
    always = [set.intersection(*shown[value]) for value in sorted(shown)]
    wording = set.intersection(*always)  # such as the keys of a menu
    own = [(numbers - wording) & set(FACES) for numbers in always]
    if any(len(numbers) > 1 for numbers in own) or own.count(set()) > 1:
        return None
    return [numbers.pop() if numbers else PIG_OUT for numbers in own]


def first_draw_of(sides: int, die: Die, runs: Sequence[Run]) -> Draw:
    """Return a roll of this kind from some runs, which must have one."""
    draws = (draw for run in runs for draw in run.draws)
    return next(
        each for each in draws if each.sides == sides and die.is_rolled_by(each.site, sides)
    )
