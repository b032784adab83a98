"""Tells a title from a rule, in the lines above a log's players.

Logs of version 1 had no rules, so their titles may open with the same words: "Rooms: 9".
What could be meant as a rule is never taken for a title.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches

from clue_client.logbook.grammar import phrases
from clue_client.logbook.grammar.box import LISTS
from clue_client.logbook.grammar.events import read_card_list
from clue_client.logbook.grammar.lines import ARROW, LogLine
from clue_client.logbook.grammar.readings import TableSetup
from clue_protocol.errors import Unreadable
from clue_protocol.spelling import is_in_any_box, plain, read_cards

EVERYONE_ANSWERS = {"all": True, "everyone": True, "everybody": True, "first": False}

_RULES = ("answers", "face up", "face down", "box")
_MOST_WORDS = 3  # in a title that could be a list. Any real box has more cards of a kind.
_SHORTEST_CARD = 3  # letters, for a short form to count as a card in a title
_GOES_ON_AS_A_SENTENCE = re.compile(r"(?i)(?:to|and|or|of|for|in|on|at|with|cards?)\s")


def is_title(key: str, typed: str, value: str, has_colon: bool, keys: Collection[str]) -> bool:
    """Tells whether a line that opens like the heading `key` is only a title.

    `typed` is how that word was spelt, and `keys` are all the headings that the log has.
    """
    is_capital, words = typed[0].isupper(), plain(value).split()
    is_sentence = not has_colon and bool(_GOES_ON_AS_A_SENTENCE.match(value))
    if key in ("box", "answers"):
        return False
    if typed.casefold() == "board":  # "Board: Grandma's" names no card
        return not (_classic_cards(value) or any(map(is_in_any_box, words)) or {*LISTS} & {*keys})
    if key not in LISTS:
        return is_sentence and not any(map(_is_card_or_count, words))
    is_list = "," in value
    if is_capital and not is_list:
        return True
    if any(other in keys for other in ("box", *LISTS) if other != key):
        return False
    is_short = len(words) <= _MOST_WORDS and (is_capital or not is_list)
    return (is_sentence or is_short) and not any(map(is_in_any_box, words))


def looks_like_play(line: LogLine) -> bool:
    """Tells whether a line may be a misspelt event, hand or rule, and so is no title."""
    word, colon, value = line.text.partition(":")
    if colon and _is_misspelt_rule(plain(word), value):
        return True
    return _classic_cards(value) >= 3 or (ARROW in line.text and bool(colon))


def names_several_cards(line: LogLine, setup: TableSetup) -> bool:
    """Tells whether a line names two or more cards, and so may not be passed over as a title."""
    with suppress(Unreadable):
        if len(read_card_list(line.text.partition(":")[2], setup)) >= 2:
            return True
    names, words = setup.card_names, plain(line.text).split()

    def is_card(typed: str) -> bool:
        if names.is_whole(typed) or is_in_any_box(typed):
            return True
        is_short_form = len(typed) >= _SHORTEST_CARD and bool(names.fitting(typed))
        return is_short_form and setup.players.named(typed) is None

    cards = 0
    while words:
        longest_first = range(min(names.most_words, len(words)), 0, -1)
        length = next((n for n in longest_first if is_card(" ".join(words[:n]))), 0)
        cards += bool(length)
        del words[: length or 1]
    return cards >= 2


def _classic_cards(text: str) -> int:
    """Counts the classic cards in a text that names nothing else."""
    with suppress(Unreadable):
        return len(read_cards(text))
    return 0


def _is_misspelt_rule(word: str, value: str) -> bool:
    near = [] if word in _RULES else get_close_matches(word, _RULES, n=1, cutoff=0.85)
    if near == ["answers"]:  # but "Answer: Plum did it" is a title
        return bool(get_close_matches(plain(value), EVERYONE_ANSWERS))
    return bool(near)


def _is_card_or_count(word: str) -> bool:
    return is_in_any_box(word) or bool(phrases.NUMBER.fullmatch(word))
