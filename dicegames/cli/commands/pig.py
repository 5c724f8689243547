"""The games of Pig: problems 4 to 8 of the assignment."""

from collections.abc import Sequence

from dicegames.analysis.pig.strategies import (
    BUILT_IN,
    check_strategy_name,
    pig_strategy,
    suggestion,
)
from dicegames.analysis.strategy_names import DEFAULT_STRATEGY, HUMAN, LEVELS, strategy_of_level
from dicegames.cli.games.pig import PIG, ask_score, seated
from dicegames.cli.lab import Trials
from dicegames.cli.options import MORE, OptionGroup, blamed_on, option, refuse, refuse_together
from dicegames.cli.parsers import as_typed, whole
from dicegames.cli.rule_options import PigRuleOptions
from dicegames.cli.session import COACH, PACE, WATCHING_PACE, NewGame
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


def computer_or_human(name: str) -> str:
    """Parse the name of a strategy for a seat that a person may take too."""
    try:
        return check_strategy_name(name, also=[HUMAN])
    except ValueError as error:
        if name.isalpha() and not suggestion(name, also=[HUMAN]):  # It may be a friend's name.
            advice = f"To play a friend: --opponent human --name You --name {name}"
            raise ValueError(f"{error}. {advice}") from None
        raise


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
        """Check the seats, and only then load each computer among them. Return those by name."""
        seats = len(strategies)
        if seats > MAX_SEATS:
            cause = f"{quoted(strategies[MAX_SEATS])} has no seat: give at most {MAX_SEATS - 1}"
            refuse("--opponent", cause)
        with blamed_on("--name"):
            seat_names(self.names, seats)  # only to check them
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
        """Run a game between these players, and any rematches."""
        self.new_game.run(PIG, state, lambda start, dice: play(start, players, dice), pace)

    def watch(self, state: Pig, players: Sequence[Strategy], trials: Trials, pace: float) -> None:
        """Show one game between computers, or run many if `--trials` was given."""
        if not trials.count:
            self.run(state, players, pace)
            return
        trials.check(self.new_game.save)
        refuse_together("--trials", "its games are not shown", {"--pace": pace or None})
        from dicegames.analysis.pig.experiments import pig_experiment

        trials.run(pig_experiment(state, players))


def pig_turn(
    *,
    score: str | None = option(
        "--score N", "The total score so far, from 0 to one below the goal."
    ),
    ask: bool = option("--ask", "Ask for the total score so far."),
    strategy: str = SEAT_ONE,
    pace: float = WATCHING_PACE,
    setup: Setup,
    trials: Trials,
) -> None:
    """Watch one computer turn (Pig problems 4 and 5).

    Examples:
        dicegames pig-turn --dice "5 6 6 4"
        dicegames pig-turn --score 90
        dicegames pig-turn --trials 1e5 --details
    """
    total = None
    if score is not None:
        with blamed_on("--score"):
            total = whole(0, setup.goal - 1)(score)
    if ask:
        others = {"--score": total, "--trials": trials.count or None}
        refuse_together("--ask", "use --score N alone", others)
    computers = setup.load_computers([strategy])  # a faulty one is refused before any question
    if ask:
        total = ask_score(setup.new_game.output, setup.goal)
    state = setup.new_state("pig-turn", [strategy], score=total)
    setup.watch(state, [computers[strategy]], trials, pace)


def pig_solo(
    *, strategy: str = SEAT_ONE, pace: float = WATCHING_PACE, setup: Setup, trials: Trials
) -> None:
    """Watch the computer play alone (Pig problem 6).

    Examples:
        dicegames pig-solo --seed 42
        dicegames pig-solo --strategy optimal --trials 1e5
    """
    computers = setup.load_computers([strategy])
    state = setup.new_state("pig-solo", [strategy])
    setup.watch(state, [computers[strategy]], trials, pace)


def pig_cvc(
    *,
    strategy: str = SEAT_ONE,
    opponent: list[str] | None = option(
        "--opponent STRATEGY",
        "Seat 2, as for --strategy. Repeat it for up to six seats.",
        computer,
        offer=OFFERED,
    ),
    first: str | None = FIRST,
    pace: float = WATCHING_PACE,
    setup: Setup,
    trials: Trials,
) -> None:
    """Watch computer play computer (Pig problem 7).

    Examples:
        dicegames pig-cvc --seed 42 --pace 0.5
        dicegames pig-cvc --opponent keep-pace --trials 1e5 --details
    """
    opponents = opponent or [DEFAULT_STRATEGY]
    strategies = [strategy, *opponents]
    computers = setup.load_computers(strategies)
    state = setup.new_state("pig-cvc", strategies, first)
    setup.watch(state, [computers[name] for name in strategies], trials, pace)


def pig_play(
    *,
    opponent: list[str] | None = option(
        "--opponent STRATEGY",
        f"Seat 2: human, {STRATEGIES} Default: {DEFAULT_STRATEGY}. Repeat it for up to six seats.",
        computer_or_human,
        offer=(*OFFERED, HUMAN),
    ),
    coach: bool = COACH,
    first: str | None = FIRST,
    pace: float = PACE,
    trials: str | None = option("--trials N", "", hidden=True),
    setup: Setup,
) -> None:
    """Play Pig against the computer, or friends (Pig problem 8).

    Roll to build up a turn's points, and hold to bank them: a 1 loses them all. Answer r or h.
    Enter rolls, or holds when that wins. ? gives a hint and q quits. At a terminal the game saves
    itself.

    Examples:
        dicegames pig-play
        dicegames pig-play --opponent hard --coach
        dicegames pig-play --opponent human --name Ann --name Bob
    """
    if trials is not None:  # the option is hidden, and is there just to be explained
        refuse("--trials", f"a person can't play {quoted(trials)} trials; pig-cvc can")
    opponents = opponent or [DEFAULT_STRATEGY]
    strategies = [HUMAN, *opponents]
    computers = setup.load_computers(strategies)
    state = setup.new_state("pig-play", strategies, first)
    setup.run(state, seated(state, strategies, computers, setup.new_game.output, coach), pace)
