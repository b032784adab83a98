"""Translates phrases for one reader. Babel is imported only for a language other than English."""

from collections.abc import Callable, Collection, Mapping
from datetime import date
from functools import cache
from gettext import NullTranslations
from string import ascii_letters

from clue_client.text.catalogues import (
    CARD_CONTEXT,
    ENGLISH,
    PSEUDO,
    languages,
    read_catalogue,
    read_forms,
)
from clue_protocol.phrases import (
    CardName,
    JoinedTexts,
    Phrase,
    Sentence,
    Series,
    agreeing_word,
    card_form,
    fields_of,
    in_english,
)

Escape = Callable[[str], str]

_DATE_SKELETONS = {"date": "yMMMd", "day": "MMMMd", "time": "Hm"}
_ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĎÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")


class Translator:
    """Words phrases in English. Its subclasses word them in other languages."""

    language = ENGLISH

    def __call__(self, text: str) -> str:
        """Returns the text as this reader reads it. Anything but a phrase is left as it is."""
        if self.language == ENGLISH or not isinstance(text, Phrase):
            return text
        return self.escaped(text, str)

    def escaped(self, text: str, escape: Escape) -> str:
        """Translates text, and passes each piece through `escape`, so a value may be markup."""
        match text:
            case Sentence():
                return self._sentence(text, escape)
            case CardName():
                return escape(card_form(self.forms(text), text.form))
            case Series():
                return self._list([self.escaped(item, escape) for item in text.items], text)
            case JoinedTexts():
                separator = escape(text.separator)
                return str.join(separator, (self.escaped(item, escape) for item in text.items))
        return escape(text)

    def forms(self, name: CardName) -> Mapping[str, str]:
        """Returns all the forms that this language has of a card's name."""
        return name.forms

    def _sentence(self, sentence: Sentence, escape: Escape) -> str:
        def write(value: object, spec: str) -> str:
            if "|" in spec:
                return escape(agreeing_word(spec, self._traits(value)))
            if isinstance(value, CardName) and spec:
                return escape(card_form(self.forms(value), spec))
            if isinstance(value, str):
                return self.escaped(value, escape)
            return escape(self._format(value, spec))

        written = []
        for text, name, spec in fields_of(self._template(sentence)):
            written.append(escape(text))
            if name is not None:
                written.append(write(sentence.values[name], spec))
        return "".join(written)

    def _traits(self, value: object) -> Collection[str]:
        if isinstance(value, CardName):
            return self.forms(value).get("traits", "").split()
        return value.traits if isinstance(value, Phrase) else ()

    def _template(self, sentence: Sentence) -> str:
        if sentence.plural and sentence.values["count"] != 1:
            return sentence.plural
        return sentence.template

    def _list(self, items: list[str], series: Series) -> str:
        return f"{', '.join(items[:-1])} {series.conjunction} {items[-1]}"

    def _format(self, value: object, spec: str) -> str:
        return in_english(value, spec)


class _CatalogueTranslator(Translator):
    def __init__(self, language: str, catalogue: NullTranslations) -> None:
        from babel import Locale
        from babel.numbers import get_decimal_symbol, get_group_symbol

        self.language, self._catalogue = language, catalogue
        self._locale = locale = Locale.parse(language)
        marks = {".": get_decimal_symbol(locale), ",": get_group_symbol(locale)}
        self._number_marks = str.maketrans(marks)
        self._forms: dict[str, Mapping[str, str]] = {}

    def forms(self, name: CardName) -> Mapping[str, str]:
        if name.card not in self._forms:
            entry = self._catalogue.pgettext(CARD_CONTEXT, name.card)
            self._forms[name.card] = {**name.forms, **read_forms(entry)}
        return self._forms[name.card]

    def _template(self, sentence: Sentence) -> str:
        if sentence.plural:
            count = sentence.values["count"]
            assert isinstance(count, int)
            return self._catalogue.ngettext(sentence.template, sentence.plural, count)
        if sentence.context:
            return self._catalogue.pgettext(sentence.context, sentence.template)
        return self._catalogue.gettext(sentence.template)

    def _list(self, items: list[str], series: Series) -> str:
        from babel.lists import format_list

        return format_list(items, "or" if series.conjunction == "or" else "standard", self._locale)

    def _format(self, value: object, spec: str) -> str:
        from babel.dates import format_date, format_skeleton

        if isinstance(value, date) and spec == "weekday":
            return format_date(value, "EEEE", self._locale)
        if isinstance(value, date):
            return format_skeleton(_DATE_SKELETONS[spec or "date"], value, locale=self._locale)
        text = format(value, spec)
        return text.translate(self._number_marks) if isinstance(value, int | float) else text


class _PseudoTranslator(Translator):
    language = PSEUDO

    def forms(self, name: CardName) -> Mapping[str, str]:
        return {form: text.translate(_ACCENTED) for form, text in name.forms.items()}

    def _template(self, sentence: Sentence) -> str:
        def field(name: str | None, spec: str) -> str:
            if "|" in spec:  # the words are text, and the names of the traits are not
                choices = (choice.rpartition("=") for choice in spec.split("|"))
                spec = "|".join(f"{a}{b}{word.translate(_ACCENTED)}" for a, b, word in choices)
            return "" if name is None else f"{{{name}:{spec}}}"

        return "".join(
            text.translate(_ACCENTED).replace("{", "{{").replace("}", "}}") + field(name, spec)
            for text, name, spec in fields_of(super()._template(sentence))
        )

    def _list(self, items: list[str], series: Series) -> str:
        return f"{', '.join(items[:-1])} {series.conjunction.translate(_ACCENTED)} {items[-1]}"

    def _format(self, value: object, spec: str) -> str:
        text = super()._format(value, spec)
        return text.translate(_ACCENTED) if isinstance(value, date) else text


@cache
def own_name(language: str) -> str:
    """Returns what a language's speakers call it, such as "Deutsch"."""
    if language == ENGLISH:
        return "English"
    from babel import Locale

    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]


@cache
def translator_for(language: str) -> Translator:
    """Returns the translator into a language, or into English if it has no catalogue."""
    if language == PSEUDO:
        return _PseudoTranslator()
    if language == ENGLISH or language not in languages():
        return Translator()
    return _CatalogueTranslator(language, read_catalogue(language))
