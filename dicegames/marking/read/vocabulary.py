"""The English words that the marker looks for in a student's output.

Words only suggest what a line means. Verdicts rest on comparing the numbers with the dice rolled.
"""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Rolls
FACE_NAMES = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
ROLLED = words(
    "roll rolled rolls rolling threw throw throws thrown die dice tossed tosses got gets "
    "landed lands shows showed shown says face came comes"
)
FILLERS = words("a an the number is was of on value result it s up with out and")
SUPPOSING = words("if when whenever unless until avoid rules means remember beware without")
PIGGED_OUT = r"pig+(?:ed)? ?out|bust"
STARTING = words("first starts start starting begins begin toss opens")

# Scores
SCORES = words("score scores scored total totals points point pts bank banked banks subtotal sum")
UNITS = words("points point pts turns rounds rolls times")
# After a number, these words show that the number is a count, as in "12 turns".
COUNTED = r"(turns|rounds|rolls|times|throws|games|dice|sided|sides)\b|(turn|round|roll)$"
# Near a number, these words show that the number is no current score, as in "You need 12 points".
NOT_A_SCORE = words(
    "lost lose loses losing loss gone goes wiped forfeit forfeits forfeited was were had before "
    "previous old last need needs needed more left remaining away go lead leads leading behind "
    "ahead by margin difference gap average mean per best highest biggest most longest record "
    "high target goal reach first least until bye goodbye wasted dropped"
)
# A score is plain if the words near it all come from this set, as in "Your total is now 40".
PLAIN_SCORE_WORDS = SCORES | words(
    "turn round new current final overall grand game your my the s is are now so far this for of "
    "player computer you has have"
)

# Players
WINNING = words(
    "win wins won winner victory victorious victor champion champ beat beats defeats "
    "congratulations congrats"
)
LOSING = words("lose loses lost loser")
# These words make a win or a loss doubtful, as in "You almost won". "t" is the end of "didn't".
HEDGING = words("not t no never but almost nearly next would could if unlucky did games")
BEFORE_THE_RIVAL = r"\b(?:beats?|defeats|(?<!game )over|against|los\w+ to)\b"
PERSON = words("you your u ur human user ann")  # The marker gives "Ann" as the person's name.
COMPUTER = words("computer cpu ai bot machine")
SPEAKER = words("i my me")
SAME_NAME = {"one": "1", "two": "2"}
# A 1 or a 2 after these words isn't part of a name: "turn 1" is no player, though "player 1" is.
NEVER_BEFORE_A_SEAT = ROLLED | FILLERS | SCORES
NEVER_BEFORE_A_SEAT |= words("turn round to or in at has have press type enter for")
NOT_A_NAME = ROLLED | FILLERS | SCORES | WINNING | LOSING
NOT_A_NAME |= words(
    "turn round now go goes to for has have we be game this that in at new next time play "
    "plays playing begins starts are will here over by been # ."
)

# Questions
HOLDING = "hold|stay|stop|bank|stand|pass|stick|save|cash|end (?:your |the |my )?turn"
ROLLING = "roll|again|continue|more|going|throw|risk|go on"
NAMES_TO_GIVE = ("Ann", "Bob")  # The marker types these when a program asks for players' names.
