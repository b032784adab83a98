"""Marks people's names in HTML, so that a browser's own translator leaves them alone."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial

from markupsafe import Markup

from clue_client.text.names import short_names
from clue_protocol.phrases import Derived, JoinedTexts, Phrase, Sentence, Series, Translate, derived


def as_name(name: str) -> Markup:
    """Marks a name. It also keeps one that runs right to left from reordering the text around."""
    return Markup('<bdi translate="no">{}</bdi>').format(name)


def with_names_marked(text: str, mark: Callable[[str], str] = as_name) -> str:
    """Marks all the words of a text that are not from the catalogue: names, codes and links.

    The result holds markup, so it is for an element's content, and not for an attribute.
    """
    if isinstance(text, Sentence):
        sentence = copy(text)
        sentence.values = {
            key: with_names_marked(value, mark) if isinstance(value, str) else value
            for key, value in text.values.items()
        }
        return sentence
    if isinstance(text, Series | JoinedTexts):
        series = copy(text)
        series.items = tuple(with_names_marked(item, mark) for item in text.items)
        return series
    if isinstance(text, Derived):
        return derived(partial(_derive_then_mark, text))
    is_name = not isinstance(text, Phrase) and any(map(str.isalpha, text))
    return mark(text) if is_name else text


def with_short_names(text: str, people: Sequence[str], most: int) -> str:
    """Marks the names in a text, and shortens those of these people to `most` columns."""
    short = dict(zip(people, map(str, short_names(people, most)), strict=True))
    return with_names_marked(text, lambda name: as_name(short.get(name, name)))


def _derive_then_mark(text: Derived, translate: Translate) -> Markup:
    """Works a text out, and marks the names that went into it. Working on markup could cut it."""
    names = set()

    def note(name: str) -> str:
        names.add(name)
        return name

    plain = text.derive(lambda source: translate(with_names_marked(source, note)))
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({longest_first})(?!\w)", plain) if names else [plain]
    return Markup().join(as_name(it) if it in names else it for it in pieces)
