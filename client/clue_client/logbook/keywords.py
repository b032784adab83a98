"""The words that are typed at the prompt, in any language. The log keeps the English ones."""

import re
from collections.abc import Iterable

from clue_client.logbook.grammar.reader import GameLog
from clue_protocol.phrases import Translate, msg_in
from clue_protocol.spelling import plain

COMMANDS = (
    msg_in("typed in notes", "why"),
    msg_in("typed in notes", "hint"),
    msg_in("typed in notes", "sheet"),
    msg_in("typed in notes", "log"),
    msg_in("typed in notes", "edit"),
    msg_in("typed in notes", "delete"),
    msg_in("typed in notes", "undo"),
    msg_in("typed in notes", "help"),
    msg_in("typed in notes", "quit"),
    msg_in("typed in notes", "rules"),
)
# A translation may give several forms, with "/" between. The first is the one that is shown.
IN_A_LINE = (
    msg_in("typed in a turn", "shows"),
    msg_in("typed in a turn", "nobody"),
    msg_in("typed in a turn", "passes"),
    msg_in("typed in a turn", "accuses"),
    msg_in("typed in a turn", "wrong"),
    msg_in("typed in a turn", "correct"),
    msg_in("typed in a turn", "has"),
    msg_in("typed in a turn", "or"),
    msg_in("typed in a turn", "cards"),
    msg_in("typed in a turn", "I"),
)
YES, NO = msg_in("typed", "yes"), msg_in("typed", "no")
_ANSWERS = (
    msg_in("typed in notes", "own"),
    msg_in("typed in notes", "first"),
    msg_in("typed in notes", "all"),
)
_WORD = re.compile(r"[^\W_]+")


def in_english(line: str, translate: Translate, log: GameLog | None) -> str:
    """Puts the keywords of a typed line into English, but no player's or card's name."""
    first, space, rest = line.partition(" ")
    if first.isalpha() and ":" not in rest and not (log and log.setup.players.fitting(first)):
        keywords = COMMANDS if rest else (*COMMANDS, *_ANSWERS)
        line = f"{_by_translation(keywords, translate).get(plain(first), first)}{space}{rest}"
    if log is None:
        return line
    english, deck = _by_translation(IN_A_LINE, translate), log.knowledge.deck
    for word in plain(" ".join([*log.knowledge.names, *map(deck.label, deck.cards)])).split():
        english.pop(word, None)
    text, sign, remark = line.partition("#")
    return _WORD.sub(lambda word: english.get(plain(word[0]), word[0]), text) + sign + remark


def as_typed(line: str, translate: Translate) -> str:
    """Puts the English keywords of an example into the reader's language."""
    translated = {word: translate(word).split("/")[0] for word in IN_A_LINE}
    return _WORD.sub(lambda word: translated.get(word[0], word[0]), line)


def yes_or_no(typed: str, translate: Translate) -> bool | None:
    """Reads yes or no, or its first letter, in either language. Enter alone is no."""
    for word in (YES, NO):
        forms = (word, plain(translate(word)))
        if plain(typed) in (*forms, *(form[0] for form in forms)):
            return word is YES
    return None if typed else False


def _by_translation(keywords: Iterable[str], translate: Translate) -> dict[str, str]:
    forms = ((plain(form), word) for word in keywords for form in translate(word).split("/"))
    return {form: word for form, word in forms if form != plain(word)}
