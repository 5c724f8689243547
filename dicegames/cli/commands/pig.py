"""The games of Pig: problems 4 to 8 of the assignment."""

from collections.abc import Sequence
from typing import Annotated

from dicegames.analysis.pig.strategies import BUILT_IN, check_strategy_name, pig_strategy
from dicegames.cli.lab.options import Trials
from dicegames.cli.options import (
    DiceSource,
    OptionGroup,
    Output,
    blamed_on,
    offering,
    option,
    refuse,
    refuse_together,
)
from dicegames.cli.parsers import as_typed, whole
from dicegames.cli.session import DEFAULT_PACE, Coach, Pace, SaveTo, play_game
from dicegames.engine.errors import printable, quoted
from dicegames.engine.game import HUMAN
from dicegames.engine.pig import DEFAULT_GOAL, MAX_GOAL, MAX_SEATS, Pig, new_pig, seat_names
from dicegames.engine.strategies import DEFAULT_STRATEGY, Strategy

STRATEGIES = f"hold-at-N, keep-pace, optimal or FILE.py:FUNCTION. Default: {DEFAULT_STRATEGY}."


def computer(name: str) -> str:
    if name == HUMAN:
        raise ValueError(f"'human' can be only pig-play's --opponent; here, use {STRATEGIES}")
    return check_strategy_name(name)


def anyone(name: str) -> str:
    return name if name == HUMAN else check_strategy_name(name)


SeatOne = Annotated[
    str,
    option(
        "--strategy STRATEGY", f"Seat 1: {STRATEGIES}", computer, autocompletion=offering(*BUILT_IN)
    ),
]
First = Annotated[
    str | None, option("--first N", "The seat that starts. Default: a die is tossed.")
]


class Setup(OptionGroup):
    def __init__(
        self,
        goal: Annotated[
            int,
            option(
                "--goal N",
                f"The score that wins, up to {MAX_GOAL:,}. Default: {DEFAULT_GOAL}.",
                whole(1, MAX_GOAL),
            ),
        ] = DEFAULT_GOAL,
        name: Annotated[
            list[str] | None,
            option("--name TEXT", "Repeat it to name the seats in order.", as_typed),
        ] = None,
        save: SaveTo = None,
    ) -> None:
        self.goal, self.names, self.save = goal, name or [], save

    def seat(self, strategies: Sequence[str]) -> dict[str, Strategy]:
        """Check the seats, and only then load each computer among them."""
        seats = len(strategies)
        if seats > MAX_SEATS:
            cause = f"{quoted(strategies[MAX_SEATS])} has no seat: give at most {MAX_SEATS - 1}"
            refuse("--opponent", cause)
        with blamed_on("--name"):
            seat_names(self.names, seats)
        computers = {}
        for seat, name in enumerate(strategies):
            if name != HUMAN and name not in computers:
                with blamed_on("--opponent" if seat else "--strategy"):
                    computers[name] = pig_strategy(name, seats, self.goal)
        return computers

    def game(
        self,
        kind: str,
        strategies: Sequence[str],
        source: DiceSource,
        first: str | None = None,
        score: int | None = None,
    ) -> Pig:
        with blamed_on("--first"):
            starter = None if first is None else whole(1, len(strategies))(first) - 1
        labels = list(map(printable, strategies))
        return new_pig(
            kind, source.seed, labels, goal=self.goal, names=self.names, first=starter, score=score
        )


def watch(
    game: Pig,
    players: list[Strategy],
    setup: Setup,
    trials: Trials,
    source: DiceSource,
    output: Output,
) -> None:
    if not trials.count:
        play_game(game, players, source, output, setup.save)
        return
    trials.check(source, setup.save)
    from dicegames.analysis.pig.experiments import pig_experiment
    from dicegames.cli.lab.running import run_trials

    run_trials(pig_experiment(game, players), trials, source, output)


def pig_turn(
    *,
    score: Annotated[
        str | None, option("--score N", "The total score so far, from 0 to one below the goal.")
    ] = None,
    ask: Annotated[bool, option("--ask", "Ask for the total score so far.")] = False,
    strategy: SeatOne = DEFAULT_STRATEGY,
    setup: Setup,
    source: DiceSource,
    trials: Trials,
    output: Output,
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
            "--ask", "use --score N alone", {"--score": total, "--trials": trials.count}
        )
    players = list(setup.seat([strategy]).values())
    if ask:
        from dicegames.cli.people import ask_score

        total = ask_score(output, setup.goal)
    game = setup.game("pig-turn", [strategy], source, score=total)
    watch(game, players, setup, trials, source, output)


def pig_solo(
    *,
    strategy: SeatOne = DEFAULT_STRATEGY,
    setup: Setup,
    source: DiceSource,
    trials: Trials,
    output: Output,
) -> None:
    """Watch the computer play alone (Pig problem 6).

    Examples:
        dicegames pig-solo --seed 42
        dicegames pig-solo --strategy optimal --trials 1e5
    """
    players = list(setup.seat([strategy]).values())
    watch(setup.game("pig-solo", [strategy], source), players, setup, trials, source, output)


def pig_cvc(
    *,
    strategy: SeatOne = DEFAULT_STRATEGY,
    opponent: Annotated[
        list[str] | None,
        option(
            "--opponent STRATEGY",
            "Seat 2, as for --strategy. Repeat it for up to six seats.",
            computer,
            autocompletion=offering(*BUILT_IN),
        ),
    ] = None,
    first: First = None,
    setup: Setup,
    source: DiceSource,
    trials: Trials,
    output: Output,
) -> None:
    """Watch computer play computer (Pig problem 7).

    Examples:
        dicegames pig-cvc --seed 42
        dicegames pig-cvc --opponent keep-pace --trials 1e5 --details
    """
    strategies = [strategy, *(opponent or [DEFAULT_STRATEGY])]
    computers = setup.seat(strategies)
    game = setup.game("pig-cvc", strategies, source, first)
    watch(game, [computers[name] for name in strategies], setup, trials, source, output)


def pig_play(
    *,
    opponent: Annotated[
        list[str] | None,
        option(
            "--opponent STRATEGY",
            f"Seat 2: human, {STRATEGIES} Repeat it for up to six seats.",
            anyone,
            autocompletion=offering(*BUILT_IN, HUMAN),
        ),
    ] = None,
    coach: Coach = False,
    first: First = None,
    pace: Pace = DEFAULT_PACE,
    trials: Annotated[str | None, option("--trials N", "", hidden=True)] = None,
    setup: Setup,
    source: DiceSource,
    output: Output,
) -> None:
    """Play Pig against the computer, or friends (Pig problem 8).

    Roll to build up a turn's points, and hold to bank them: a 1 loses them all. Answer r or h.
    Enter rolls, or holds when that wins. ? gives a hint and q quits. At a terminal the game saves
    itself.

    Examples:
        dicegames pig-play
        dicegames pig-play --opponent optimal --coach
        dicegames pig-play --opponent human --name Ann --name Bob
    """
    from dicegames.cli.people import PigPerson

    if trials is not None:
        refuse("--trials", f"a person can't play {quoted(trials)} trials; pig-cvc can")
    strategies = [HUMAN, *(opponent or [DEFAULT_STRATEGY])]
    computers = setup.seat(strategies)
    person = PigPerson(output, coach, len(strategies))
    players = [computers.get(name, person) for name in strategies]
    game = setup.game("pig-play", strategies, source, first)
    play_game(game, players, source, output, setup.save, pace)
