"""Marks people's names in HTML, so that a browser's own translator leaves them alone."""

from copy import copy

from markupsafe import Markup

from clue_protocol.phrases import JoinedTexts, Phrase, Sentence, Series


def as_name(name: str) -> Markup:
    """Marks a name. It also keeps one that runs right to left from reordering the text around."""
    return Markup('<bdi translate="no">{}</bdi>').format(name)


def with_names_marked(text: str) -> str:
    """Returns a phrase with each plain text among its values marked: a name, a code or a link.

    The result holds markup, so it is for an element's content, and not for an attribute.
    """
    if isinstance(text, Sentence):
        sentence = copy(text)
        sentence.values = {
            key: _marked(value) if isinstance(value, str) else value
            for key, value in text.values.items()
        }
        return sentence
    if isinstance(text, Series | JoinedTexts):
        series = copy(text)
        series.items = tuple(map(_marked, text.items))
        return series
    return text


def _marked(text: str) -> str:
    if isinstance(text, Phrase):
        return with_names_marked(text)
    return as_name(text) if any(map(str.isalpha, text)) else text
