"""Marks people's names in HTML, so that a browser's own translator leaves them alone."""

from copy import copy

from markupsafe import Markup

from clue_protocol.phrases import JoinedTexts, Phrase, Sentence, Series


def as_name(name: str) -> Markup:
    """Marks a name. It also keeps one that runs right to left from reordering the text around."""
    return Markup('<bdi translate="no">{}</bdi>').format(name)


def with_names_marked(text: str) -> str:
    """Marks all the words of a text that are not from the catalogue: names, codes and links.

    The result holds markup, so it is for an element's content, and not for an attribute.
    """
    if isinstance(text, Sentence):
        sentence = copy(text)
        sentence.values = {
            key: with_names_marked(value) if isinstance(value, str) else value
            for key, value in text.values.items()
        }
        return sentence
    if isinstance(text, Series | JoinedTexts):
        series = copy(text)
        series.items = tuple(map(with_names_marked, text.items))
        return series
    is_name = not isinstance(text, Phrase) and any(map(str.isalpha, text))
    return as_name(text) if is_name else text
