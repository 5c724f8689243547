"""The options that change a game's rules."""

from dicegames.analysis.pig.strategies import exact_limit
from dicegames.cli.parsing.options import OptionGroup, blamed_on, option
from dicegames.cli.parsing.parsers import whole
from dicegames.engine.pays import parse_pays
from dicegames.engine.pig import MAX_GOAL
from dicegames.engine.rules import CLASSIC, RULES, rules_named
from dicegames.engine.text import listed


class PigRuleOptions(OptionGroup):
    """The options that choose Pig's rules and goal."""

    def __init__(
        self,
        goal: str | None = option("--goal N", "The score that wins. Default: 100, or piglet's 10."),
        rules: str = option(
            "--rules NAME", f"{listed(list(RULES), 'or')}.", default=CLASSIC.name, offer=RULES
        ),
    ) -> None:
        with blamed_on("--rules"):
            self.rules = rules_named(rules)
        # The goal is parsed later, since its limit depends on the command.
        self.typed_goal = str(self.rules.goal) if goal is None else goal

    def goal(self, highest: int = MAX_GOAL) -> int:
        """Return the goal, and refuse one above `highest`."""
        with blamed_on("--goal"):
            return whole(1, highest)(self.typed_goal)

    def exact_goal(self, best_reply: bool = False) -> int:
        """Return the goal, and refuse one too high to solve for perfect play, or a best reply."""
        return self.goal(exact_limit(self.rules, best_reply))


class PokerRuleOptions(OptionGroup):
    """The option that changes Dice Poker's pay table."""

    def __init__(
        self,
        pays: list[str] | None = option(
            "--pays HAND=DOLLARS,...", "Change rows of the pay table: two-pairs=0,one-pair=2."
        ),
    ) -> None:
        with blamed_on("--pays"):
            self.pays = parse_pays(",".join(pays or ()))
