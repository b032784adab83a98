"""Gives text that programs read exactly a second, plain wording for the people at the table."""

from collections.abc import Iterable

from clue_protocol.phrases import JoinedTexts, Phrase, Sentence, Series, joined, with_values
from clue_protocol.text import listed


def technical(text: str, *, plain: str) -> str:
    """Returns the text, which stays as it is in JSON and records, with its plain wording."""
    phrase = text if isinstance(text, Phrase) else Phrase(text)
    phrase.plain = plain
    return phrase


def plainly(text: str) -> str:
    """Returns the text with each technical part in its plain wording."""
    match text:
        case Phrase(plain=str(plain)):
            return plainly(plain)
        case Sentence(values=values):
            texts = {name: plainly(it) for name, it in values.items() if isinstance(it, str)}
            is_plain = all(it is values[name] for name, it in texts.items())
            return text if is_plain else with_values(text, {**values, **texts})
        case Series(items=items) if not _are_plain(items):
            return listed(map(plainly, items), text.conjunction)
        case JoinedTexts(items=items) if not _are_plain(items):
            return joined(map(plainly, items), text.separator)
    return text


def _are_plain(texts: Iterable[str]) -> bool:
    return all(plainly(text) is text for text in texts)
