"""Turns the bytes of a file that a person has saved into text."""

from math import inf

from clue_protocol.errors import Unreadable
from clue_protocol.phrases import msg

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode_text(data: bytes) -> str:
    """Decodes UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `Unreadable` for anything else."""
    from charset_normalizer import CharsetMatch, from_bytes

    # The library's own `best` goes by looks, and so reads the password "a#9$Kq!~" as Chinese.
    def preference(match: CharsetMatch) -> tuple[bool, ...]:
        return "\0" in str(match)[:2], match.encoding != "utf_8", match.encoding != "cp1252"

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not matches:
        raise Unreadable(msg("The file is not plain text."))
    return str(min((one for match in matches for one in (match, *match.submatch)), key=preference))
