"""Splits a log file into lines, however an editor saved it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from clue_client.logbook.grammar.phrases import COLUMNS
from clue_protocol.decoding import decode_text
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.phrases import joined, msg

T = TypeVar("T")

MOST_BYTES = 1_000_000
ARROW = "→"

_LONGEST_LINE = 600
_ARROWS = re.compile(r"(?:[-=~–—−]{1,6} ?)?>+|[→⇒⟶⟹➔➜➝➞➡⇨]\ufe0f?")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_WIDE = str.maketrans("，、；：／（）．０１２３４５６７８９", ",,;:/().0123456789")
# Colour codes, invisible characters, and the quotes that a spreadsheet adds.
_NOISE = re.compile(r'\x1b\[[0-9;]*m|[\ufeff\u200b\u2060\u00ad\x1a"“”„]')


class BadLine(Unreadable):
    """A line of a log is refused, and changing the log can mend that. `cause` omits its number."""

    def __init__(self, message: str, line: int, cause: str) -> None:
        super().__init__(message)
        self.line, self.cause = line, cause


class AmbiguousLine(BadLine, Ambiguous):
    """A line of a log could mean more than one thing."""


class LogLine(NamedTuple):
    """One line of a log, with its number in the file."""

    number: int
    text: str
    may_be_title: bool = False

    def read(self, reader: Callable[[str], T]) -> T:
        """Reads the text, and gives the line's number to whatever is found unreadable."""
        try:
            return reader(self.text)
        except Unreadable as cause:
            raise self.refusal(cause) from None

    def refusal(self, cause: str | Unreadable) -> BadLine:
        """Makes the error that refuses this line. It is `Ambiguous` if `cause` is."""
        kind = AmbiguousLine if isinstance(cause, Ambiguous) else BadLine
        text = cause if isinstance(cause, str) else str(cause)
        advice = msg("If this line is a title, put # before it.") if self.may_be_title else ""
        return kind(at_line(self.number, joined([text, advice])), self.number, text)


def at_line(number: int, text: str) -> str:
    """Puts a line's number before what is said of it."""
    return msg("Line {line}: {text}", line=number, text=text)


def split(data: bytes) -> list[str]:
    if len(data) > MOST_BYTES:
        raise Unreadable(
            msg("The log is over 1 MB, far more than a game can fill. Is it the right file?")
        )
    text = decode_text(data)
    if "\0" in text:
        line = LogLine(text.count("\n", 0, text.index("\0")) + 1, "")
        raise line.refusal(msg("This is not plain text. Save the log as a .txt file."))
    # Not `splitlines`, which also breaks where editors do not, and so would miscount.
    return re.split(r"\r{0,2}\n|\r", text)


def tidied(lines: Sequence[str]) -> Iterator[LogLine]:
    """Drops comments, blank lines and tables' headings, and writes arrows and spaces one way."""
    for number, typed in enumerate(lines, 1):
        if not (text := typed.partition("#")[0]):
            continue
        text = unicodedata.normalize("NFC", text)
        text = _SPACES.sub(lambda gap: "\t" if "\t" in gap[0] else " ", _NOISE.sub("", text))
        if len(text) > _LONGEST_LINE:
            raise LogLine(number, text).refusal(
                msg("This is too long. Give each event a line of its own.")
            )
        text = _ARROWS.sub(ARROW, text.translate(_WIDE)).strip(" \t,;|")
        if re.search(r"[^\W_]", text) and not COLUMNS.fullmatch(text):
            yield LogLine(number, text)
