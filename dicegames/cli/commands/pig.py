"""The games of Pig: problems 4 to 8 of the assignment."""

from collections.abc import Sequence

from dicegames.analysis.pig.strategies import BUILT_IN, check_strategy_name, pig_strategy
from dicegames.analysis.strategy_names import DEFAULT_STRATEGY, HUMAN, LEVELS, strategy_of_level
from dicegames.cli.games.pig import PIG, PigPerson, ask_score
from dicegames.cli.lab import Trials
from dicegames.cli.options import MORE, OptionGroup, blamed_on, option, refuse, refuse_together
from dicegames.cli.parsers import as_typed, whole
from dicegames.cli.rule_options import PigRuleOptions
from dicegames.cli.session import COACH, PACE, NewGame
from dicegames.engine.game import play
from dicegames.engine.pig import Pig
from dicegames.engine.strategies import Strategy
from dicegames.engine.text import printable, quoted
from dicegames.library.setup import MAX_SEATS, seat_names, start_pig

STRATEGIES = "easy, medium, hard, hold-at-N, keep-pace, optimal or FILE.py:FUNCTION."

OFFERED = (*LEVELS, *BUILT_IN[1:])


def computer(name: str) -> str:
    if name == HUMAN:
        raise ValueError(f"'human' can be only pig-play's --opponent; here, use {STRATEGIES}")
    return check_strategy_name(name)


def computer_or_human(name: str) -> str:
    return name if name == HUMAN else check_strategy_name(name)


SEAT_ONE = option(
    "--strategy STRATEGY", f"Seat 1: {STRATEGIES}", computer, DEFAULT_STRATEGY, offer=OFFERED
)
FIRST = option("--first N", "The seat that starts. Default: a die is tossed.", group=MORE)


class Setup(OptionGroup):
    def __init__(
        self,
        *,
        rule_options: PigRuleOptions,
        name: list[str] | None = option(
            "--name TEXT", "Repeat it to name the seats in order.", as_typed
        ),
        new: NewGame,
    ) -> None:
        self.rules, self.goal, self.names, self.new = (
            rule_options.rules,
            rule_options.goal(),
            name or [],
            new,
        )

    def players(self, strategies: Sequence[str]) -> dict[str, Strategy]:
        """Check the seats, and only then load each computer among them."""
        seats = len(strategies)
        if seats > MAX_SEATS:
            cause = f"{quoted(strategies[MAX_SEATS])} has no seat: give at most {MAX_SEATS - 1}"
            refuse("--opponent", cause)
        with blamed_on("--name"):
            seat_names(self.names, seats)
        computers: dict[str, Strategy] = {}
        for seat, name in enumerate(strategies):
            if name != HUMAN and name not in computers:
                with blamed_on("--opponent" if seat else "--strategy"):
                    computers[name] = pig_strategy(name, seats, self.goal, self.rules)
        return computers

    def state(
        self,
        command: str,
        seated: Sequence[str],
        first: str | None = None,
        score: int | None = None,
    ) -> Pig:
        with blamed_on("--first"):
            starter = None if first is None else whole(1, len(seated))(first) - 1
        labels = [printable(strategy_of_level(name, self.rules)) for name in seated]
        return start_pig(
            command,
            self.new.source.seed,
            labels,
            rules=self.rules,
            goal=self.goal,
            names=self.names,
            first=starter,
            score=score,
        )

    def watch(self, state: Pig, players: Sequence[Strategy], trials: Trials) -> None:
        if not trials.count:
            self.new.run(PIG, state, play(state, players, self.new.source.dice()))
            return
        trials.check(self.new.save)
        from dicegames.analysis.pig.experiments import pig_experiment

        trials.run(pig_experiment(state, players))


def pig_turn(
    *,
    score: str | None = option(
        "--score N", "The total score so far, from 0 to one below the goal."
    ),
    ask: bool = option("--ask", "Ask for the total score so far."),
    strategy: str = SEAT_ONE,
    setup: Setup,
    trials: Trials,
) -> None:
    """Watch one computer turn (Pig problems 4 and 5).

    Examples:
        dicegames pig-turn --dice "5 6 6 4"
        dicegames pig-turn --score 90
        dicegames pig-turn --trials 1e5 --details
    """
    with blamed_on("--score"):
        total = None if score is None else whole(0, setup.goal - 1)(score)
    if ask:
        refuse_together(
            "--ask", "use --score N alone", {"--score": total, "--trials": trials.count or None}
        )
    players = list(setup.players([strategy]).values())
    if ask:
        total = ask_score(setup.new.output, setup.goal)
    setup.watch(setup.state("pig-turn", [strategy], score=total), players, trials)


def pig_solo(*, strategy: str = SEAT_ONE, setup: Setup, trials: Trials) -> None:
    """Watch the computer play alone (Pig problem 6).

    Examples:
        dicegames pig-solo --seed 42
        dicegames pig-solo --strategy optimal --trials 1e5
    """
    players = list(setup.players([strategy]).values())
    setup.watch(setup.state("pig-solo", [strategy]), players, trials)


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
    setup: Setup,
    trials: Trials,
) -> None:
    """Watch computer play computer (Pig problem 7).

    Examples:
        dicegames pig-cvc --seed 42
        dicegames pig-cvc --opponent keep-pace --trials 1e5 --details
    """
    strategies = [strategy, *(opponent or [DEFAULT_STRATEGY])]
    computers = setup.players(strategies)
    state = setup.state("pig-cvc", strategies, first)
    setup.watch(state, [computers[name] for name in strategies], trials)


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
    if trials is not None:
        refuse("--trials", f"a person can't play {quoted(trials)} trials; pig-cvc can")
    strategies = [HUMAN, *(opponent or [DEFAULT_STRATEGY])]
    computers = setup.players(strategies)
    person = PigPerson(setup.new.output, coach, len(strategies))
    players = [computers.get(name, person) for name in strategies]
    for _ in setup.new.rematches():
        state = setup.state("pig-play", strategies, first)
        setup.new.run(PIG, state, play(state, players, setup.new.source.dice()), pace)
