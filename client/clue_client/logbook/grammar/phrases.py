"""The words that people use for what happens at a table."""

import re


def _any(*phrases: str) -> re.Pattern[str]:
    """Compiles a pattern that matches any of these phrases, as whole words."""
    words = "|".join(phrases).replace(" ", r"\s")
    return re.compile(rf"(?:{words})(?![^\W_]|['’]\w)", re.IGNORECASE)


_NOT = r"(?:do|does|did|can|could)(?:n['’]?t|['’]t| ?not)"
_SHOW, _REVEAL = "show(?:s|ed|n)?", "reveal(?:s|ed)?"
_DISPROVE = "(?:answer|respond|debunk)(?:s|ed)?|(?:disprove|refute)[sd]?|repl(?:y|ies|ied)"
_HAVE = "ha(?:s|ve|d)(?: got)?|holds?|held"
_ANSWER = f"{_SHOW}|{_REVEAL}|{_DISPROVE}|{_HAVE}"
_PASS, _SKIP = "pass(?:es|ed)?", "skip(?:s|ped)?"
_ADDS_NOTHING = f"{_ANSWER}|can|could|did|was|is|it|an?|the|one|cards?|any(?:thing)?|something"

SUGGESTS = _any("suggest(?:s|ed|ion)?", "ask(?:s|ed)?(?: for| about)?", "guess(?:es|ed)?")
NO_SUGGESTION = _any(
    "(?:(?:makes?|made|ha[sd]) )?no (?:suggestion|guess|question|move|room)",
    f"{_NOT} (?:suggest|guess|ask|move|(?:reach|enter) a room)",
    f"(?:{_SKIP}|{_PASS}|miss(?:es|ed)?) (?:(?:a|the|his|her|their|my) )?(?:turn|go)",
    "(?:(?:does|did|suggests|suggested) )?nothing", "(?:only |just )?(?:move[sd]|roll(?:s|ed))",
    _SKIP,
)  # fmt: skip
WINS = _any("(?:wins?|(?:ha(?:s|ve) )?won)(?: the game)?")
IS_OUT = _any("(?:is|was|am) (?:out|eliminated)", "lo(?:ses?|st)")
ACCUSES = _any("accus(?:es?|ed|ation)")
DID_IT = _any("did it")
WRONG = _any(
    "wrong(?:ly)?", "incorrect(?:ly)?", "false", "no", "not (?:right|correct)", "lo(?:ses|st)"
)
RIGHT = _any("right(?:ly)?", "correct(?:ly)?", "true", "yes", "wins", "won")
BEFORE_VERDICT = _any("and", "but", "is", "was", "am")

# What is said of a holder, outside a suggestion.
HAS = _any(_HAVE)
SHOWS = _any(_SHOW)
REVEALS = _any(_REVEAL)
DISPROVES = _any(_DISPROVE)
LACKS = _any(
    f"{_NOT} (?:have|hold)(?: any of| either)?",
    f"(?:{_HAVE}) (?:none of|neither|not|no)",
    "ha(?:s|ve)n['’]?t(?: got)?",
    "lacks?",
)
PASSES_ON = _any(f"{_PASS}(?: on)?", f"{_NOT} (?:show|{_DISPROVE})")
ONE_OF = _any("(?:at least )?one of", "either")
OR = _any("n?or")
BEFORE_CARD = _any("the", "an?", "with", "in", "and", "both", "it (?:was|is)", "did it")
CARD = _any("cards?")
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = _any("[0-9]{1,2}", *NUMBERS)

# What is said in answer to a suggestion.
ANSWERS = _any(
    f"(?:(?:can|could|did|ha[sd])(?: to)? )?(?:{_ANSWER})(?: to show| shown)?(?! by\\b)",
    "can",
    "could",
    "did",
)
PASSES = _any(_PASS, _SKIP, f"{_NOT}(?: (?:show|help|{_DISPROVE}))?", f"(?:{_HAVE}) no(?:ne|thing)")
SHOWN_BY = _any(f"(?:(?:was |is )?(?:{_SHOW}|{_REVEAL}|{_DISPROVE}) )?by")
UNSEEN = _any(
    "(?:(?:an?|one|the) )?(?:(?:unseen|unknown|hidden) )?cards?(?: to show)?",
    "one", "it", "something", "any", "unseen", "unknown", "hidden",
)  # fmt: skip
AFTER_CARD = _any("cards?", "(?:was |is )?(?:shown|revealed)(?! by\\b)")
TO = _any("to")
SOMEONE = _any(
    "(?:the player (?:on|to) )?(?:the|his|her|their|my) (?:left|right)", "her", "him", "them", "us",
    "all", "every(?:one|body)", "the (?:whole )?table",
)  # fmt: skip
THEN = _any("and(?: then)?", "then", "but")
NOBODY = _any(
    "no[ -]?one", "no ?body", "none", "nothing", f"(?:not |un)(?:shown|{_DISPROVE})",
    "no (?:card|answer|show|disproof|disproval|response|refutation|taker)s?", "no repl(?:y|ies)",
)  # fmt: skip
EVERYONE = _any("all", "every(?:one|body)")
ELSE = _any("else", "others")
AFTER_NOBODY = _any(_ADDS_NOTHING, "to")

# Words that add nothing: after a list of cards, in an answer, and after "to Ann".
FILLER_AFTER_CARDS = _any("and", "an?", "the", "with", "in")
FILLER_IN_ANSWER = _any(_ADDS_NOTHING, "unseen", "unknown", "hidden", "to(?= show\\b|\\W*$)")
FILLER_AFTER_RECIPIENT = _any(
    "(?:private|secret|quiet|open)ly", "in (?:private|secret)", "face[ -](?:up|down)", "only",
    "alone", "again", "too", "also", "as well", "earlier", "(?:this|last) (?:time|turn|round)",
)  # fmt: skip

ROOMS = _any("(?:the |a )?rooms?")
THE = _any("the")
ENVELOPE = _any("(?:the )?envelope")
# The heading row of a table. Columns in another order would be misread, so those do not match.
COLUMNS = re.compile(
    rf"""(?:(?:turn|round|no)\W+)?
    (?:(?:who|player|name|asker|suggest[eo]r|guesser|(?:asked|suggested)\sby)\W+)?
    (?:(?:suspect|person|character|who|weapon|what|room|place|location|where)\b\W*){{3}}
    (?:(?:who\s)?(?:{_SHOW}|{_DISPROVE}|answerer|responder|response|refuter|disprover|result)
    (?:\sby)?\b\W*)? (?:(?:card(?:\s(?:shown|seen))?|shown(?:\scard)?)\W*)?""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBERING = re.compile(
    r"[-*•]\s|(?:(?:turn|round|suggestion)\s?)?[(\[]?\d+(?:[.):,;\]]+|\s-|(?=\s)|$)\s?",
    re.IGNORECASE,
)
