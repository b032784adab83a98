"""Reads a table's code from whatever a person has typed or pasted on the page."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from clue_protocol.invite import CODE_LENGTH
from clue_protocol.seat_code import read_seat_code

_INVISIBLE = re.compile(r"[\u200b-\u200f\u2060\ufeff\xad]")
# The code follows the first / or # after a host, or after a path such as /screen.
_IN_A_LINK = re.compile(
    rf"(?<![:/])(?:/#?|#)([A-Z0-9]{{{CODE_LENGTH}}})(?![A-Z0-9])(?:/([A-Z0-9-]*))?"
)
# The page's own link, where a chat program has let a sentence run on into it.
_BEFORE_A_SIGN = re.compile(rf"\A\W*([A-Z0-9]{{{CODE_LENGTH}}})(?![A-Z0-9])(?:/([A-Z0-9-]*))?")


class PastedCode(NamedTuple):
    """A table's code, which is empty if none was given, and a seat's code if one follows it."""

    code: str
    seat_code: str | None


def read_pasted_code(pasted: str) -> PastedCode:
    """Reads CODE or CODE/SEAT-CODE: alone, in groups, or in a link or an invite among words."""
    text = _INVISIBLE.sub("", unquote(unquote(pasted))).upper()  # a pasted link is quoted twice
    if found := _IN_A_LINK.search(text) or _BEFORE_A_SIGN.search(text):
        return PastedCode(found[1], read_seat_code(found[2] or ""))
    code, _, seat_code = text.strip("/").partition("/")
    return PastedCode(re.sub("[^A-Z0-9]", "", code), read_seat_code(seat_code))
