"""Translates phrases for one reader. Babel is imported only for a language other than English."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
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
    Derived,
    JoinedTexts,
    Phrase,
    ReceivedSentence,
    Sentence,
    Series,
    agreeing_word,
    card_form,
    fields_of,
    in_english,
    msg_in,
)

Escape = Callable[[str], str]

_NOR = msg_in("ends a list after a not: you do not hold A, B or C", "or")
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

    def escaped(self, text: str, escape: Escape, form: str = "") -> str:
        """Translates text, and passes each piece through `escape`, so a value may be markup.

        A card, or each card of a list, is written in `form` if that is given.
        """
        match text:
            case ReceivedSentence():
                with suppress(LookupError, ValueError):  # its values do not fit it
                    if self._knows(text):
                        return self._sentence(text, escape)
            case Sentence():
                return self._sentence(text, escape)
            case CardName():
                return escape(card_form(self.forms(text), form or text.form))
            case Derived():
                return escape(text.derive(self))
            case Series():
                return self._list(self._items(text.items, escape, form), text)
            case JoinedTexts():
                return str.join(escape(text.separator), self._items(text.items, escape, form))
        return escape(text)

    def forms(self, name: CardName) -> Mapping[str, str]:
        """Returns all the forms that this language has of a card's name."""
        return name.forms

    def _sentence(self, sentence: Sentence, escape: Escape) -> str:
        def write(value: object, spec: str) -> str:
            if "|" in spec:
                return escape(agreeing_word(spec, self._traits(value)))
            if isinstance(value, str):
                return self.escaped(value, escape, spec)
            return escape(self._format(value, spec))

        written = []
        for text, name, spec in fields_of(self._template(sentence)):
            written.append(escape(text))
            if name is not None:
                written.append(write(sentence.values[name], spec))
        return "".join(written)

    def _items(self, items: Sequence[str], escape: Escape, form: str) -> list[str]:
        forms = [form, *[form.lower()] * len(items)]  # only the first may take a capital
        return [self.escaped(item, escape, it) for item, it in zip(items, forms, strict=False)]

    def _traits(self, value: object) -> Collection[str]:
        if isinstance(value, CardName):
            return self.forms(value).get("traits", "").split()
        return value.traits if isinstance(value, Phrase) else ()

    def _knows(self, sentence: Sentence) -> bool:
        """Returns whether the catalogue has a sentence that came from a server.

        Any other is shown as the server wrote it, since its template cannot be trusted.
        """
        return self._template(sentence) not in (sentence.template, sentence.plural, "")

    def _template(self, sentence: Sentence) -> str:
        if sentence.plural and sentence.values["count"] != 1:
            return sentence.plural
        return sentence.template

    def _list(self, items: list[str], series: Series) -> str:
        last = self(_NOR) if series.conjunction == "nor" else series.conjunction
        return f"{', '.join(items[:-1])} {last} {items[-1]}"

    def _format(self, value: object, spec: str) -> str:
        return in_english(value, spec)


class _Missing(NullTranslations):
    """Gives "" for a message that a catalogue lacks, where gettext would repeat the English."""

    def gettext(self, message: str) -> str:
        return ""

    def pgettext(self, context: str, message: str) -> str:
        return ""

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return ""


class _CatalogueTranslator(Translator):
    def __init__(self, language: str, catalogue: NullTranslations) -> None:
        from babel import Locale
        from babel.numbers import get_decimal_symbol, get_group_symbol

        self.language, self._catalogue = language, catalogue
        catalogue.add_fallback(_Missing())
        self._locale = locale = Locale.parse(language)
        marks = {".": get_decimal_symbol(locale), ",": get_group_symbol(locale)}
        self._number_marks = str.maketrans(marks)
        self._forms: dict[str, Mapping[str, str]] = {}

    def forms(self, name: CardName) -> Mapping[str, str]:
        if name.card not in self._forms:
            entry = self._catalogue.pgettext(CARD_CONTEXT, name.card)
            self._forms[name.card] = {**name.forms, **read_forms(entry)}
        return self._forms[name.card]

    def _knows(self, sentence: Sentence) -> bool:
        # A translation can equal its English, as "{cannot}: {because}." does in Spanish.
        return bool(sentence.template and self._entry(sentence))

    def _template(self, sentence: Sentence) -> str:
        return self._entry(sentence) or super()._template(sentence)

    def _entry(self, sentence: Sentence) -> str:
        english, count = sentence.template, sentence.values.get("count")
        if sentence.context:
            return self._catalogue.pgettext(sentence.context, english)
        if sentence.plural and isinstance(count, int):
            return self._catalogue.ngettext(english, sentence.plural, count)
        return self._catalogue.gettext(english)

    def _list(self, items: list[str], series: Series) -> str:
        from babel.lists import format_list

        if series.conjunction == "nor":  # Babel has no such list
            return super()._list(items, series)
        return format_list(items, "or" if series.conjunction == "or" else "standard", self._locale)

    def _format(self, value: object, spec: str) -> str:
        from babel.dates import format_date, format_skeleton
        from babel.numbers import format_percent

        if isinstance(value, float) and spec == ".0%":
            return format_percent(round(value, 2), locale=self._locale)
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
def native_name(language: str) -> str:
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
