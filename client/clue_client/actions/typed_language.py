"""Puts a command that was typed in the person's language into English, which always works too.

A command's word in a language is the first word of its translated usage. Its arguments may be
cards, and whichever of its completions are phrases.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from clue_client.actions.action import Action
from clue_client.actions.catalogue import ACTIONS, find_action
from clue_client.table.model import TableModel
from clue_client.text.catalogues import ENGLISH
from clue_client.text.keywords import keyword
from clue_client.text.names import SCREEN
from clue_client.text.people import everyone, everyone_as_shown
from clue_client.text.translator import Translator, translator_for
from clue_protocol.cards import CARDS, KIND_OF, full_name, label
from clue_protocol.errors import Ambiguous
from clue_protocol.phrases import CardName, Phrase, msg, msg_in
from clue_protocol.spelling import plain
from clue_protocol.text import listed, quoted

# Words that may stand between cards, as in "Plum with the Rope in the Hall".
_FILLERS = msg_in("typed", "with the in to and a")
_SHORTEST_PREFIX = 3
_MOST_WORDS = 3  # in a card's name


def translator_of(model: TableModel) -> Translator:
    return translator_for(model.notepad.settings.current_language)


def english_word(word: str, translate: Translator) -> str:
    """Returns the English word of the action that this word names, or else the word itself."""
    if find_action(word):
        return word
    named = (it.word for it in ACTIONS.values() if plain(translate(it.word_to_type)) == plain(word))
    return next(named, word)


def holds_a_secret(line: str, translate: Translator) -> bool:
    """Returns whether a typed command must be kept out of the history."""
    word = [*line.strip().removeprefix(":").split(), ""][0]
    action = find_action(english_word(word, translate))
    return bool(action and action.is_secret)


def english_arguments(typed: str, action: Action, model: TableModel) -> str:
    """Returns the arguments with each card and keyword in English. Raises `Ambiguous`."""
    translate = translator_of(model)
    if translate.language == ENGLISH:
        return typed
    if action.targets:
        return _people_in_english(typed, model, translate)
    if not action.completes:
        return typed
    if action.word == "set":
        typed = typed.replace("=", " ")
    choices = [it for place in action.completes(model, ()) for it in place if it not in KIND_OF]
    cards = dict(_card_names(translate))
    # A later entry wins, so a player who is called Rose is not taken for the card.
    whole = {
        **dict.fromkeys(plain(f"{_FILLERS} {translate(_FILLERS)}").split(), ""),
        **cards,
        **{plain(label(card)): label(card) for card in CARDS},
        **{plain(translate(it)): it for it in choices if isinstance(it, Phrase)},
        **{plain(it): it for it in choices},
    }
    words = re.findall(r"[,;/]|[^\s,;/]+", typed)
    return " ".join(filter(None, _replaced(words, whole, cards)))


def completion_of(choice: str, translate: Translator) -> str:
    """Returns one of an action's completions, which may be a card's id, in this language."""
    if translate.language != ENGLISH and choice in KIND_OF:
        return translate(label(choice)).lower().replace(" ", "_")
    return translate(choice)


def _people_in_english(typed: str, model: TableModel, translate: Translator) -> str:
    """Puts the names that bots and screens go by, and a "to" between two names, into English."""
    lobby = model.view.lobby
    for shown in everyone_as_shown(lobby):
        if isinstance(shown, Phrase) and " " in shown:  # as "Plum's bot"
            typed = re.sub(re.escape(translate(shown)), shown, typed, flags=re.IGNORECASE)
    words = typed.split()
    names = {plain(word) for name in everyone(lobby) for word in name.split()}
    characters = (it for it in everyone_as_shown(lobby) if isinstance(it, CardName))
    bots = {plain(translate(it)): it for it in (*characters, keyword("bot"), SCREEN)}
    between = {**bots, plain(translate(keyword("to"))): "to"}

    def english(at: int, word: str) -> str:
        known = between if 0 < at < len(words) - 1 else bots
        return word if plain(word) in names else known.get(plain(word), word)

    return " ".join(english(at, word) for at, word in enumerate(words))


def _card_names(translate: Translator) -> Iterable[tuple[str, str]]:
    for card in CARDS:
        name = label(card)
        assert isinstance(name, CardName)
        others = translate.forms(name).get("also", "").split(",")
        for typed in filter(None, (translate(name), translate(full_name(card)), *others)):
            yield plain(typed), name


def _replaced(
    words: Sequence[str], whole: Mapping[str, str], cards: Mapping[str, str]
) -> Iterator[str]:
    """Yields the words in English, matching the longest name in `whole`, or else a card's start."""
    while words:
        for length in range(min(_MOST_WORDS, len(words)), 0, -1):
            # Punctuation has no plain form, and must not be swallowed by a name beside it.
            parts = [*map(plain, words[:length])]
            if all(parts) and " ".join(parts) in whole:
                yield whole[" ".join(parts)]
                break
        else:
            yield _card_begun_by(words[0], cards)
        words = words[length:]


def _card_begun_by(word: str, cards: Mapping[str, str]) -> str:
    """Returns the card whose name begins so, or else the word, which may begin an English one."""
    start = plain(word)
    if len(start) < _SHORTEST_PREFIX:
        return word
    fitting = [*dict.fromkeys(card for name, card in cards.items() if name.startswith(start))]
    if len(fitting) > 1:
        either = listed(fitting, "or")
        raise Ambiguous(msg("{typed} could be {cards}.", typed=quoted(word), cards=either))
    return fitting[0] if fitting else word
