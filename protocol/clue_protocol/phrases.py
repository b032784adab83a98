"""Makes text that can be translated later, when its reader is known.

A `Phrase` is its English text, so programs, records and logs use it as any other string. It also
remembers what it was made from, and a front end translates it just before a person reads it.
String operations, such as `+`, `join` and f-strings, return plain English and lose that.

A template names its values in braces, and may say how to write each:

    {room}              as it was passed
    {room:the}          in one of a card's forms; `{room:The}` also gives it a capital
    {room:lower}        a card's name in lower case, as it is typed
    {who:is|many=are}   a word that agrees with it: the first, unless it has a trait that is named
    {share:.0%}         a number, as `format` writes it
    {when:date}         a `datetime`, as `date`, `day`, `weekday` or `time`
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date
from functools import lru_cache
from string import Formatter
from typing import Literal

Conjunction = Literal["and", "or", "nor"]
Translate = Callable[[str], str]

_ENGLISH_DATES = {
    "date": "{0.day} {0:%b %Y}",
    "day": "{0.day} {0:%B}",
    "weekday": "{0:%A}",
    "time": "{0.hour}:{0:%M}",
}


class Phrase(str):
    """English text that can be translated."""

    traits: Collection[str] = ()  # what other words may agree with, such as "many"
    plain: str | None = None  # what `plainly` puts in its place


class Sentence(Phrase):
    """A message of the catalogue, with its values."""

    template: str
    values: Mapping[str, object]
    plural: str | None = None  # the template for a `count` other than one
    context: str | None = None


class ReceivedSentence(Sentence):
    """A sentence from a server, which may be of another version, and so unknown here."""


class CardName(Phrase):
    """A card's name, in one of its forms."""

    card: str
    form: str
    forms: Mapping[str, str]  # in English


class Series(Phrase):
    """Items that are listed as in a sentence: "a, b and c"."""

    items: tuple[str, ...]
    conjunction: Conjunction


class JoinedTexts(Phrase):
    """Texts that stand side by side, each of which is translated alone."""

    items: tuple[str, ...]
    separator: str


class Derived(Phrase):
    """Text that is worked out from translated phrases, as by cutting or padding them."""

    derive: Callable[[Translate], str]


def msg(template: str, /, **values: object) -> str:
    """Returns a message for a person. The template must be a literal, for the extractor to find."""
    return _sentence(template, values)


def msg_in(context: str, template: str, /, **values: object) -> str:
    """Returns a message whose English has other meanings elsewhere, as a single word may."""
    sentence = _sentence(template, values)
    sentence.context = context
    return sentence


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Returns a message that depends on a number, which its templates call `{count}`."""
    sentence = _sentence(one if count == 1 else many, {**values, "count": count})
    sentence.template, sentence.plural = one, many
    return sentence


def with_values(sentence: Sentence, values: Mapping[str, object]) -> str:
    """Returns the same message with other values."""
    if sentence.plural and values["count"] != 1:
        other = _sentence(sentence.plural, values)
    else:
        other = _sentence(sentence.template, values)
    other.template, other.plural = sentence.template, sentence.plural
    other.context = sentence.context
    return other


def joined(texts: Iterable[str | None], separator: str = " ") -> str:
    """Joins whole sentences, or labels, so that each is still translated. It skips empty ones."""
    items = tuple(filter(None, texts))
    if len(items) <= 1:
        return items[0] if items else ""
    whole = JoinedTexts(separator.join(items))
    whole.items, whole.separator, whole.traits = items, separator, ("many",)
    return whole


def derived(derive: Callable[[Translate], str]) -> str:
    """Returns text that `derive` works out again for each reader, given their translator."""
    text = Derived(derive(_untranslated))
    text.derive = derive
    return text


def as_plain_text(value: object) -> str:
    """Returns a phrase's English. It is the `enc_hook` for msgspec, which refuses a subclass."""
    if isinstance(value, Phrase):
        return str(value)
    raise TypeError(f"Encoding objects of type {type(value).__name__} is unsupported")


@lru_cache(maxsize=8192)
def fields_of(template: str) -> tuple[tuple[str, str | None, str], ...]:
    """Splits a template into literal texts, each with the next value's name and its format."""
    return tuple((text, name, spec or "") for text, name, spec, _ in Formatter().parse(template))


def agreeing_word(choices: str, traits: Collection[str]) -> str:
    """Picks from choices such as "is|many=are" the one for these traits, or else the first."""
    default, *others = choices.split("|")
    named = (choice.partition("=") for choice in others)
    return next((word for trait, _, word in named if trait in traits), default)


def card_form(forms: Mapping[str, str], form: str) -> str:
    """Returns one of a card's forms, with a capital if the form's own name has one."""
    if form == "lower":
        return forms["name"].lower()
    text = forms[form.lower()]
    return text[0].upper() + text[1:] if form[0].isupper() else text


def _untranslated(text: str) -> str:
    return text


def _sentence(template: str, values: Mapping[str, object]) -> Sentence:
    english = [
        text if name is None else f"{text}{in_english(values[name], spec)}"
        for text, name, spec in fields_of(template)
    ]
    sentence = Sentence("".join(english))
    sentence.template, sentence.values = template, values
    return sentence


def in_english(value: object, spec: str) -> str:
    """Writes one value of an English template."""
    if "|" in spec:
        return agreeing_word(spec, value.traits if isinstance(value, Phrase) else ())
    if isinstance(value, CardName) and spec:
        return card_form(value.forms, spec)
    if isinstance(value, date):
        return _ENGLISH_DATES[spec or "date"].format(value)
    return value if isinstance(value, str) else format(value, spec)
