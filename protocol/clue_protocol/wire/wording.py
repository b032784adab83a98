"""Carries a phrase over the wire as a `reason` and its `values`, beside its English."""

from typing import cast

from msgspec import Struct

from clue_protocol.cards import Card, full_name, label, the
from clue_protocol.phrases import (
    CardName,
    JoinedTexts,
    Phrase,
    ReceivedSentence,
    Sentence,
    Series,
    joined,
)
from clue_protocol.text import Name, Text, listed

_CARD_FORMS = {"name": label, "full": full_name, "the": the}


class Wording(Struct, frozen=True, omit_defaults=True):
    """A value that is itself translated: a sentence, a card, or a list."""

    message: Text
    reason: Text | None = None
    plural: Text | None = None
    context: Name | None = None
    values: "dict[Name, Text | int | float | Wording]" = {}
    card: Card | None = None
    form: Name | None = None
    items: "tuple[Text | Wording, ...]" = ()
    conjunction: Name | None = None
    separator: Text = " "


Values = dict[Name, Text | int | float | Wording]


def reason_and_values(text: str) -> tuple[str | None, Values]:
    """Returns a text's id in the catalogues, and its values. Plain text has neither."""
    if isinstance(text, Sentence) and not (text.plural or text.context):
        return text.template, _values_of(text)
    return ("{text}", {"text": _to_wire(text)}) if isinstance(text, Phrase) else (None, {})


def as_phrase(message: str, reason: str | None, values: Values) -> str:
    """Returns the text that `reason_and_values` took apart."""
    if reason == "{text}" and isinstance(whole := values.get("text"), Wording):
        return _from_wire(whole)
    return _from_wire(Wording(message, reason, values=values))


def _values_of(sentence: Sentence) -> Values:
    return {
        name: value if isinstance(value, int | float) else _to_wire(value)
        for name, value in sentence.values.items()
    }


def _to_wire(value: object) -> str | Wording:
    english = str(value)
    match value:
        case Sentence():
            return Wording(english, value.template, value.plural, value.context, _values_of(value))
        case CardName():
            return Wording(english, card=cast(Card, value.card), form=value.form)
        case Series():
            items = tuple(map(_to_wire, value.items))
            return Wording(english, items=items, conjunction=value.conjunction)
        case JoinedTexts():
            items = tuple(map(_to_wire, value.items))
            return Wording(english, items=items, separator=value.separator)
    return english


def _from_wire(wording: str | Wording) -> str:
    if isinstance(wording, str):
        return wording
    if wording.card and wording.form in _CARD_FORMS:
        return _CARD_FORMS[wording.form](wording.card)
    if items := [*map(_from_wire, wording.items)]:
        if wording.conjunction:
            return listed(items, "or" if wording.conjunction == "or" else "and")
        return joined(items, wording.separator)
    if not wording.reason:
        return wording.message
    sentence = ReceivedSentence(wording.message)
    sentence.template, sentence.plural = wording.reason, wording.plural
    sentence.context = wording.context
    sentence.values = {
        name: _from_wire(value) if isinstance(value, Wording) else value
        for name, value in wording.values.items()
    }
    return sentence
