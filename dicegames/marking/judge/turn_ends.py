"""Where a program itself ended each turn, whatever the rules say.

No words are understood here. We learn which lines a program prints between two rolls of one turn,
and take any other line as a *sign* that the turn has ended:

    - rolled a 6
    - rolled a 5
    Turn score = 11     <- never printed in mid-turn, so the program held at 11
    - rolled a 3

Lines are compared by their *templates*, which are their words without their numbers.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.observations import GameRun, SeenRoll, Template

# A line is usual in mid-turn if it follows more than 4% of the rolls that don't end a turn.
MIN_SHARE_IN_MID_TURN = 0.04
FAR_COMMONER_FACTOR = 3  # A line 3 times as common after a 1 as in mid-turn marks a turn's end.
GAMES_TO_LEARN_FROM = 60
MAX_LINES_IN_MID_TURN = 2  # A roll has its own line, and perhaps a running score.
# This sign means that something was printed. Some programs print nothing until a turn has ended.
ANY_LINE = "any line"
# This sign means that the name changed, as from "Ann rolled 4" to "Bob rolled 2".
NEW_NAME = "new name"

# A sign is something that comes between two rolls: a line, `ANY_LINE` or `NEW_NAME`.
Sign = Template | str
Pairs = Sequence[tuple[SeenRoll, SeenRoll]]  # Each pair is a roll and the next one.


class TurnEndSigns:
    """A turn has ended when the program prints something that it doesn't print in mid-turn."""

    def __init__(
        self, games: Sequence[GameRun], goal: int, harmless: Iterable[Template] = ()
    ) -> None:
        """Learn from some games what is printed in mid-turn.

        The `harmless` lines are known to end no turn, though they may be rare, like "Nice, a six!"
        """
        games = games[:GAMES_TO_LEARN_FROM]
        mid_turns = [pair for game in games for pair in surely_mid_turn(game, goal)]
        pig_outs = [
            (roll, following)
            for game in games
            for roll, following in pairwise(game.rolls)
            if roll.face == PIG_OUT
        ]
        self.mid_turn = signs_of_mid_turn(mid_turns, pig_outs) | set(harmless)
        shown = [pair for pair in pig_outs if self.is_shown(*pair)]
        # Some programs print nothing special after a 1. A program counts as showing that a 1 ends
        # the turn if over a third of its 1s are followed by a sign of that.
        self.shows_pig_outs = len(shown) > len(pig_outs) / 3

    def is_shown(self, roll: SeenRoll, following: SeenRoll) -> bool:
        """Return whether anything came between two rolls that doesn't come in mid-turn."""
        return bool(signs_after(roll, following) - self.mid_turn)

    def ends_turn(self, roll: SeenRoll, following: SeenRoll) -> bool:
        """Return whether the program ended a turn between two rolls."""
        if roll.face == PIG_OUT and not self.shows_pig_outs:
            return True
        return self.is_shown(roll, following)


def surely_mid_turn(game: GameRun, goal: int) -> Iterator[tuple[SeenRoll, SeenRoll]]:
    """Yield each roll that opens a turn and can't end it, with the roll that follows it.

    A 4 that comes first in the game, or just after a 1, is such a roll, since the computer never
    holds with only 4 points. A person's roll counts only if they seem to have rolled again.
    """
    rolls = [game.opening, *game.rolls]
    rolled = game.score or 0
    for before, roll, following in zip(rolls, rolls[1:], rolls[2:], strict=False):
        rolled += roll.face
        if rolled >= goal:  # From here on, one roll might be enough to win.
            return
        opens_turn = before is game.opening or before.face == PIG_OUT
        is_asked_again = bool(following.choices)
        rolls_on = not roll.choices or (is_asked_again and not may_have_held(roll))
        if opens_turn and roll.face != PIG_OUT and rolls_on:
            yield roll, following


def may_have_held(roll: SeenRoll) -> bool:
    """Return whether a person may have held after a roll.

    Saved output may not show what they typed. Then a roll with 3 or more lines counts as a hold.
    """
    meanings = [choice.meaning for choice in roll.choices]
    is_answer_hidden = None in meanings
    return "hold" in meanings or (is_answer_hidden and len(roll.remarks) > MAX_LINES_IN_MID_TURN)


def signs_of_mid_turn(mid_turns: Pairs, pig_outs: Pairs) -> set[Sign]:
    """Return the signs that a program gives in mid-turn.

    A faulty program may end a turn that should surely go on, and so print "Turn score = 4" in what
    we take for mid-turn. So a sign that is far commoner after a 1, where turns do end, is left out.
    """
    shares_after_1 = shares_of_signs(pig_outs)
    return {
        sign
        for sign, share in shares_of_signs(mid_turns).items()
        if share > MIN_SHARE_IN_MID_TURN
        and shares_after_1.get(sign, 0) < FAR_COMMONER_FACTOR * share
    }


def shares_of_signs(pairs: Pairs) -> dict[Sign, float]:
    """Return, for each sign, the share of these pairs of rolls that it comes between."""
    counts = Counter(sign for roll, following in pairs for sign in signs_after(roll, following))
    return {sign: count / len(pairs) for sign, count in counts.items()}


def signs_after(roll: SeenRoll, following: SeenRoll) -> set[Sign]:
    """Return the signs between two rolls. The first roll's own line counts only as `ANY_LINE`."""
    signs: set[Sign] = {
        each.template for each in roll.remarks if each.template is not roll.template
    }
    if roll.remarks:
        signs.add(ANY_LINE)
    names = [each.template.names for each in (roll, following) if each.template]
    # A 1 often has other words, as in "Oops, Ann rolled a 1", which would look like a new name.
    has_other_words = PIG_OUT in (roll.face, following.face)
    names_differ = len(names) == 2 and names[0] != names[1]
    if names_differ and not has_other_words:
        signs.add(NEW_NAME)
    return signs
