"""Styled text, measured in the terminal's cells. It is never markup, so anyone's text is safe."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from prompt_toolkit.utils import get_cwidth

Span = tuple[str, str]  # the names of some styles, and text
Line = tuple[Span, ...]
BLANK: Line = ()
NO_BREAK = "\xa0"  # a space at which a line never wraps


def plain(text: str, style: str = "") -> Line:
    return ((style, text),)


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(get_cwidth, text))


def length(line: Iterable[Span]) -> int:
    return sum(width(text) for _, text in line)


def head(text: str, most: int) -> str:
    """Returns as much of the start of the text as fits in `most` cells."""
    used = 0
    for at, character in enumerate(text):
        used += width(character)
        if used > most:
            return text[:at]
    return text


def cut(text: str, most: int) -> str:
    return text if width(text) <= most else head(text, most - 1) + "…"


def fit(text: str, cells: int) -> str:
    """Cuts or pads the text to exactly this width."""
    text = cut(text, cells)
    return text + " " * (cells - width(text))


@lru_cache(maxsize=4096)
def wrap(line: Line, most: int, indent: int = 0) -> tuple[Line, ...]:
    """Breaks a line into rows between words, and indents the rows after the first."""
    if length(line) <= most:
        return (line,)
    rows: list[list[Span]] = [[]]
    used = 0
    for style, word in _words(line, max(2, most - indent)):
        if used + width(word.rstrip(" ")) > most and rows[-1]:
            rows.append([("", " " * indent)])
            used = indent
        rows[-1].append((style, word))
        used += width(word)
    return tuple(map(tuple, rows))


def _words(line: Line, longest: int) -> Iterator[Span]:
    for style, text in line:
        for word in re.findall(r"[^ ]+ *| +", text):
            while width(word.rstrip(" ")) > longest:
                part = head(word, longest)
                yield style, part
                word = word.removeprefix(part)
            yield style, word
