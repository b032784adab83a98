"""Cleans names and chat so that they print as plain text, and words lists and counts."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from clue_protocol.errors import Refusal
from clue_protocol.phrases import Conjunction, Series, msg

# Controls, line separators and bidi marks: all that can steer a terminal or reorder a line.
_STEERING = r"\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_HARMFUL = re.compile(rf"[{_STEERING}\ud800-\udfff]")
# Not "$", which lets a final line break through.
_PLAIN = rf"^[^{_STEERING}]*(?![\s\S])"

# Characters that draw nothing, apart from the format characters, which `name_key` removes.
_UNSEEN = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Characters that draw only a space, though Unicode does not class them as one.
_BLANK = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")

# A message with anything else in these fields fails to decode, so no screen can be sent it.
Text = Annotated[str, Meta(pattern=_PLAIN, max_length=4000)]
Name = Annotated[str, Meta(pattern=_PLAIN, min_length=1, max_length=100)]


def harmless(text: str) -> str:
    """Returns the text on one line, with whatever could steer a terminal replaced."""
    return _HARMFUL.sub(lambda found: " " if found[0] in "\t\r\n" else "\ufffd", text)


def quoted(text: str, most: int = 40) -> str:
    """Returns someone's input cleaned, shortened and quoted, to stand inside an error."""
    more = "..." if len(text) > most else ""
    return msg('"{text}"', text=harmless(text[:most]) + more)


def listed(words: Iterable[str], last: Conjunction = "and") -> str:
    """Lists the words as a sentence does: "a, b and c".

    "nor" is for a list after a "not". English writes "or" there, but other languages do not.
    """
    items = tuple(words)
    if len(items) <= 1:
        return items[0] if items else ""
    series = Series(f"{', '.join(items[:-1])} {'and' if last == 'and' else 'or'} {items[-1]}")
    series.items, series.conjunction = items, last
    series.traits = () if last == "or" else ("many",)
    return series


def counted(number: int, noun: str) -> str:
    """Returns the number with its noun: "1 roll", "12 rolls"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def name_key(name: str) -> str:
    """Returns the form in which names are compared. It names seat files, so must never change."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def readings(name: str) -> set[str]:
    """Returns the ways that a name can look on a screen.

    Two names that have a reading in common look alike, so one person could pose as the other.
    """
    seen = _UNSEEN.sub("", name_key(name))
    return {name_key(_BLANK.sub(blank, seen)) for blank in ("", " ")}


def clean_name(typed: str, longest: int) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name_key(name):
        raise Refusal("bad_name", msg("A name cannot be empty. Choose another."))
    if len(name) > longest:
        limit = msg("A name can have at most {most} characters. Shorten it.", most=longest)
        raise Refusal("bad_name", limit)
    if harmless(name) != name:
        raise Refusal(
            "bad_name", msg("That name has characters that cannot be shown. Choose another.")
        )
    return name
