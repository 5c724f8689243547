"""Inside the program's process: the dealer, who supplies the program's random numbers.

`randint`, `randrange`, `choice`, `sample` and `shuffle` all call `Random._randbelow`, and the
other functions of `random` call `random()`. So we replace those two, and `getrandbits` too.

A *draw* is one random number, and its *site* is the place in the program that asked for it. To
*deal* a face is to pick the draw so that the program rolls that face, and a *script* lists the
faces to deal. A *sixth*, from 0 to 5, is one of six equal parts of a range: 0.4 is in sixth 2 of
the range of `random()`, so it gives the face 3. A *tryout* is a run that tries an answer.
"""

import _random
import random
import sys
import zlib
from collections.abc import Callable
from typing import Any

from dicegames.engine.dice import SIDES
from dicegames.marking.run.plan import (
    FRACTION,
    MAX_SIDES,
    Draw,
    Plan,
    Script,
    first_fraction,
    may_be_die,
)

MAX_DRAWS_RECORDED = 3000  # Later draws are only counted.
# This share of a sixth is kept clear at each end, so that float error can't change the face.
MARGIN = 0.001
# A tryout's dice. Nearly all of them score, so a turn seldom ends unless the player holds.
TRYOUT_SCRIPT = Script((4, 2, 5, 3, 2, 6, 3, 4, 2, 5, 3, 1) * 200)


class Dealer:
    """Deals a plan's script to the program's die, and seeded numbers to every other draw."""

    def __init__(
        self,
        plan: Plan,
        call_site: Callable[[], str],
        bytes_printed: Callable[[], int],
        stop: Callable[[str], object],
    ) -> None:
        self.plan = plan
        self.call_site = call_site
        self.bytes_printed = bytes_printed
        self.stop = stop
        self.script = plan.script
        # This counts the rolls since the script began. Rolls past its end are left to chance.
        self.rolls = 0
        self.draws: list[Draw] = []
        self.draw_count = 0
        self.seedings: list[tuple[str, str]] = []
        self.generators: dict[str, _random.Random] = {}

    def install(self) -> None:
        """Replace the methods that all of `random` is built on, in every generator."""
        original_seed = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if a is not None:
                original_seed(generator, a, version)  # This refuses any seed that Python would.
            self.note_seed(a)

        replacements = {
            "_randbelow": lambda generator, sides: self.whole_number(sides),
            "getrandbits": lambda generator, bits: self.whole_number(2**bits),
            "random": lambda generator: self.fraction(),
            "seed": seed,
        }
        for name, replacement in replacements.items():
            setattr(random.Random, name, replacement)
            setattr(random.SystemRandom, name, replacement)
        # `random.random` and these others are still bound to the old methods, so bind them again.
        for name in ("getrandbits", "random", "seed"):
            setattr(random, name, getattr(random.Random(), name))
        if "numpy.random" in sys.modules:
            self.install_in_numpy(sys.modules["numpy.random"])

    def install_in_numpy(self, numpy_random: Any) -> None:
        """Deal `numpy.random.randint` when it gives one number, and seed NumPy's other draws."""
        original_randint = numpy_random.randint
        original_default_rng = numpy_random.default_rng

        def randint(low: Any, high: Any = None, size: Any = None, **more: Any) -> Any:
            if size is not None or more:
                return original_randint(low, high, size, **more)
            return random.randrange(low) if high is None else random.randrange(low, high)

        def default_rng(seed: object = None) -> Any:
            self.note_seed(seed)
            our_seed = int(self.generator("numpy").random() * 2**53)  # A float has 53 random bits.
            return original_default_rng(our_seed)

        numpy_random.seed(self.plan.seed)
        numpy_random.seed = lambda seed=None: self.note_seed(seed)
        numpy_random.randint = randint
        numpy_random.default_rng = default_rng

    def note_seed(self, seed: object) -> None:
        """Record a seed that the program sets. It changes no draw, as we choose them all."""
        if seed is not None and len(self.seedings) < MAX_DRAWS_RECORDED:
            self.seedings.append((self.call_site(), repr(seed)))

    def start_tryout(self) -> None:
        """Deal the tryout's dice from now on."""
        self.script = TRYOUT_SCRIPT
        self.rolls = 0

    def whole_number(self, sides: int) -> int:
        """Return the program's next draw of a number from 0 to `sides - 1`."""
        site = self.next_site()
        value = min(int(self.seeded_fraction(site) * sides), sides - 1)
        sixth = self.dealt_sixth(site, sides)
        if sixth is not None:
            value = value_in_sixth(sixth, sides)
        self.record(site, sides, value, value)
        return value

    def fraction(self) -> float:
        """Return the program's next draw of a fraction from 0 to 1."""
        site = self.next_site()
        fraction = self.seeded_fraction(site)
        sixth = self.dealt_sixth(site, FRACTION)
        if sixth is not None:
            # The fraction may fall anywhere in the sixth. If we always used the middle, the unfair
            # die `round(random() * 5) + 1` would always give the face we dealt, and so seem right.
            fraction = (sixth + MARGIN + (1 - 2 * MARGIN) * fraction) / SIDES
        self.record(site, FRACTION, int(fraction * SIDES), fraction)
        return fraction

    def next_site(self) -> str:
        """Return the site of the draw being made, or end the run if it has had all its draws."""
        if self.draw_count == self.plan.max_draws:
            self.stop("stopped")
        return self.call_site() if self.draw_count < MAX_DRAWS_RECORDED else ""

    def record(self, site: str, sides: int, value: int, exact: float) -> None:
        if self.draw_count < MAX_DRAWS_RECORDED:
            self.draws.append(Draw(self.bytes_printed(), site, sides, value, exact))
        self.draw_count += 1

    def generator(self, site: str) -> _random.Random:
        """Return a site's own generator, so that extra draws elsewhere don't change its numbers."""
        if site not in self.generators:
            # The checksum is below 2**32, so each pair of a run and a site has its own seed.
            seed = self.plan.seed * 2**32 + zlib.crc32(site.encode())
            self.generators[site] = _random.Random(seed)
        return self.generators[site]

    def seeded_fraction(self, site: str) -> float:
        """Return the seeded fraction that a draw gets if nothing is dealt to it."""
        if self.draw_count == 0:
            return first_fraction(self.plan.seed)
        return self.generator(site).random()

    def dealt_sixth(self, site: str, sides: int) -> int | None:
        """Return the sixth to deal to this draw, or None to leave the draw to chance."""
        if self.plan.fixed_site:
            fixed_site, fixed_face = self.plan.fixed_site
            if site == fixed_site and may_be_die(sides):
                return fixed_face - 1
        die = self.plan.die  # This says which draws are rolls, once earlier runs have shown that.
        is_roll = die.is_rolled_by(site, sides) if die else may_be_die(sides)
        if not is_roll:
            return None
        self.rolls += 1
        if self.script is None or self.rolls > len(self.script.faces):
            return None
        face = self.script.faces[self.rolls - 1]
        return die.faces[sides].index(face) if die else face - 1


def value_in_sixth(sixth: int, sides: int) -> int:
    """Return a value that gives the face `sixth + 1`, however the program is likely to use it.

    A draw of many sides may be scaled down to a die, or taken modulo 6. So the value lies in that
    sixth of the range, and also leaves `sixth` as its remainder.
    """
    if sides <= MAX_SIDES:
        return min(sixth, sides - 1)
    lowest = sixth * sides // SIDES + 1
    return min(lowest + (sixth - lowest) % SIDES, sides - 1)
