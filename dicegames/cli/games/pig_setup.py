"""The options that the commands of Pig share, and starting a game from them."""

from collections.abc import Sequence

from dicegames.analysis.pig.strategies import (
    BUILT_IN,
    check_strategy_name,
    pig_strategy,
)
from dicegames.analysis.strategy_names import DEFAULT_STRATEGY, HUMAN, LEVELS, strategy_of_level
from dicegames.cli.games.pig import PIG
from dicegames.cli.games.session import NewGame
from dicegames.cli.lab import Trials
from dicegames.cli.parsing.options import (
    MORE,
    OptionGroup,
    blamed_on,
    option,
    refuse,
    refuse_together,
)
from dicegames.cli.parsing.parsers import as_typed, whole
from dicegames.cli.parsing.rule_options import PigRuleOptions
from dicegames.engine.game import play
from dicegames.engine.pig import Pig
from dicegames.engine.position import Player
from dicegames.engine.strategies import Strategy
from dicegames.engine.text import printable, quoted
from dicegames.library.setup import MAX_SEATS, seat_names, start_pig

STRATEGIES = "easy, medium, hard, hold-at-N, keep-pace, optimal or FILE.py:FUNCTION."

# What a shell may complete a strategy's name to.
OFFERED = (*LEVELS, *[name for name in BUILT_IN if name != DEFAULT_STRATEGY])


def computer(name: str) -> str:
    """Parse the name of a strategy for a seat that only a computer can take."""
    if name == HUMAN:
        raise ValueError(f"'human' can be only pig-play's --opponent; here, use {STRATEGIES}")
    return check_strategy_name(name)


SEAT_ONE = option(
    "--strategy STRATEGY", f"Seat 1: {STRATEGIES}", computer, DEFAULT_STRATEGY, offer=OFFERED
)

FIRST = option("--first N", "The seat that starts. Default: a die is tossed.", group=MORE)


class Setup(OptionGroup):
    """The options that every game of Pig has, and the steps that start a game from them."""

    def __init__(
        self,
        *,
        rule_options: PigRuleOptions,
        name: list[str] | None = option(
            "--name TEXT", "Repeat it to name the seats in order.", as_typed
        ),
        new_game: NewGame,
    ) -> None:
        self.rules = rule_options.rules
        self.goal = rule_options.goal()
        self.names = name or []
        self.new_game = new_game

    def load_computers(self, strategies: Sequence[str]) -> dict[str, Strategy]:
        """Check the seats and names, then return the computers' strategies, loaded, by name."""
        seats = len(strategies)
        if seats > MAX_SEATS:
            cause = f"{quoted(strategies[MAX_SEATS])} has no seat: give at most {MAX_SEATS - 1}"
            refuse("--opponent", cause)
        with blamed_on("--name"):
            seat_names(self.names, seats)  # This raises an error if a name is wrong.
        computers: dict[str, Strategy] = {}
        for seat, name in enumerate(strategies):
            if name != HUMAN and name not in computers:
                with blamed_on("--strategy" if seat == 0 else "--opponent"):
                    computers[name] = pig_strategy(name, seats, self.goal, self.rules)
        return computers

    def new_state(
        self,
        command: str,
        strategies: Sequence[str],
        first: str | None = None,
        score: int | None = None,
    ) -> Pig:
        """Return a game that is about to start. `first` is `--first` as typed, counting from 1."""
        starter = None
        if first is not None:
            with blamed_on("--first"):
                starter = whole(1, len(strategies))(first) - 1
        labels = [printable(strategy_of_level(name, self.rules)) for name in strategies]
        return start_pig(
            command,
            self.new_game.source.seed,
            labels,
            rules=self.rules,
            goal=self.goal,
            names=self.names,
            first=starter,
            score=score,
        )

    def run(self, state: Pig, players: Sequence[Player], pace: float) -> None:
        """Run a game and any rematches. `play` makes the events, and `new_game` shows them."""
        self.new_game.run(PIG, state, lambda start, dice: play(start, players, dice), pace)

    def watch(self, state: Pig, players: Sequence[Strategy], trials: Trials, pace: float) -> None:
        """Show one game between computers, or run many if `--trials` was given."""
        if not trials.count:
            self.run(state, players, pace)
            return
        trials.check(self.new_game.save)  # This refuses --save and --dice, which are for one game.
        refuse_together("--trials", "its games are not shown", {"--pace": pace or None})
        from dicegames.analysis.pig.experiments import pig_experiment

        trials.run(pig_experiment(state, players))
