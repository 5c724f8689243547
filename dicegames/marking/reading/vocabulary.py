"""The words that reading leans on. They suggest what a number means, and arithmetic decides."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FACE_NAMES = {
    name: face for face, name in enumerate(["one", "two", "three", "four", "five", "six"], 1)
}
ROLLED = words(
    "roll rolled rolls rolling threw throw throws thrown die dice d6 tossed tosses got gets "
    "landed lands shows showed shown says face came comes"
)
FILLERS = words("a an the number is was of on value result it s up with out and")
SUPPOSING = words("if when whenever unless until avoid rules means remember beware without")
JOINING = words("vs v versus to and against")

SCORES = words("score scores scored total totals points point pts bank banked banks subtotal sum")
UNITS = words("points point pts turns rounds rolls times")
COUNTED = r"(turns|rounds|rolls|times|throws|games|dice|sided|sides)\b|(turn|round|roll)$"
NUMBERING = words("turn round roll game throw number no problem player")
OTHER_FIGURES = words(
    "lost lose loses losing loss gone goes wiped forfeit forfeits forfeited was were had before "
    "previous old last need needs needed more left remaining away go lead leads leading behind "
    "ahead by margin difference gap average mean per best highest biggest most longest record "
    "high target goal reach first least until bye goodbye wasted dropped"
)
PLAIN = SCORES | words(
    "turn round new current final overall grand game your my the s is are now so far this for of "
    "player computer you has have"
)
PLAIN_KINDS = ("turn", "total", "score")
NO_NAMES = ROLLED | FILLERS | SCORES | words("turn round to or in at has have press type enter for")

HOLDING = "hold|stay|stop|bank|stand|pass|stick|save|cash|end (?:your |the |my )?turn"
ROLLING = "roll|again|continue|more|going|throw|risk|go on"
PIG_OUT = r"pig+(?:ed)?\W*out|bust"
STARTING = words("first starts start starting begins begin toss opens")
WINNING = words(
    "win wins won winner victory victorious victor champion champ beat beats defeats "
    "congratulations congrats"
)
LOSING = words("lose loses lost loser beaten")
HEDGING = words("not t no never sorry but almost nearly next would could if points unlucky")
GRAMMAR = (
    FILLERS
    | ROLLED
    | SCORES
    | words(
        "turn round now go goes to for has have we be game this that in at new next time play "
        "plays playing begins starts are will here over by # ."
    )
)
PERSON = words("you human")
COMPUTER = words("computer cpu ai bot machine i")
