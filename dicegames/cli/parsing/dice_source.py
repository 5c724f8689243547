"""The options that choose the dice."""

import os
from collections.abc import Iterator

import typer

from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import MORE, OptionGroup, blamed_on, option, refuse_together
from dicegames.engine.dice import normalize_seed, random_seed, seeded_dice, supplied_dice
from dicegames.render.screen.streams import Screen


def typed_seed(text: str) -> str:
    """Return the standard spelling of a seed from the command line or the environment."""
    return normalize_seed(parsers.as_typed(text))


SEED = option(
    "--seed SEED",
    "A number or any text; the same seed gives the same dice. Default: DICEGAMES_SEED, "
    "or else a random one.",
    typed_seed,
)
DICE = option("--dice FACES", 'Use these dice, such as "5 6 6 4".', parsers.faces, group=MORE)


class DiceSource(OptionGroup):
    """The options that choose the dice: a seed, or else the faces given with `--dice`."""

    def __init__(
        self, ctx: typer.Context, seed: str | None = SEED, dice: bytes | None = DICE
    ) -> None:
        self.screen: Screen = ctx.obj.screen
        self.faces = dice or b""
        seed_before_command = ctx.find_root().params["seed"]  # as in `dicegames --seed 1 roll`
        self.seed: str | None = seed or seed_before_command
        self.is_random = False  # True if the user chose no dice, so the seed is one that we picked.
        if dice:
            refuse_together("--dice", "each of them chooses the dice", {"--seed": self.seed})
        elif not self.seed:
            from_environment = os.environ.get("DICEGAMES_SEED", "").strip()
            self.is_random = not from_environment
            with blamed_on("DICEGAMES_SEED"):
                self.seed = typed_seed(from_environment or random_seed())

    def dice(self) -> Iterator[int]:
        """Return the chosen dice, from the first."""
        return seeded_dice(self.seed) if self.seed else supplied_dice(self.faces)

    def report_seed(self) -> None:
        """Tell of the seed, if the user didn't choose it."""
        if self.is_random:
            report_picked_seed(self.seed, self.screen)


def report_picked_seed(seed: str | None, screen: Screen) -> None:
    """Tell someone at a terminal the seed that was picked, so that they can repeat the run."""
    if screen.err.is_terminal:
        screen.note(f"Seed: {seed} (--seed {seed} repeats these dice)", "aside")
