"""Draws the sheet as plain text."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from clue_client.detective.knowledge import Holder
from clue_client.detective.sheet import Sheet
from clue_client.detective.wording import percent
from clue_protocol.cards import Card
from clue_protocol.phrases import Translate, derived, msg, msg_in
from clue_protocol.text import harmless


class _Density(NamedTuple):
    widest: int  # name or mark
    numbers: int  # of suggestions, in one cell
    numbers_beside_odds: bool
    gap: str


_DENSITIES = (
    _Density(12, 2, True, "  "),
    _Density(8, 1, True, " "),
    _Density(6, 1, False, " "),
    _Density(4, 1, False, " "),
)


class _Symbols(NamedTuple):
    """The characters that a printed sheet is marked with."""

    tick: str
    cross: str
    open: str
    more: str


_UNICODE = _Symbols("✓", "×", "·", "…")
_ASCII = _Symbols("YES", "x", ".", "~")
_HEADS = {
    "rooms": (msg("Rooms"), msg_in("column of face-down cards, four letters", "Down")),
    "face_up": (msg("Face up"), msg_in("column of face-up cards, four letters", "Up")),
    "envelope": (msg("Envelope"), msg_in("column of the envelope, four letters", "Env")),
}
_KINDS = {"suspect": msg("Suspects"), "weapon": msg("Weapons"), "room": msg("Rooms")}
_WIDEST_LABEL = 10  # more than a name
_OWN_MARKS_IN_ASCII = str.maketrans({"✓": "yes", "×": "no"})


def sheet_lines(
    sheet: Sheet,
    names: Sequence[str],
    *,
    ascii_only: bool = False,
    marks: Mapping[tuple[Card, Holder], str] | None = None,
    screen_width: int | None = None,
) -> list[str]:
    """Draws the sheet as lines of text, with the player's own `marks` beside the deduced ones.

    For a screen, the columns are narrowed to fit, and named again above each kind of card.
    """

    @cache
    def grid(translate: Translate) -> list[str]:
        for density in _DENSITIES:
            lines = _drawn(
                sheet, names, ascii_only, marks or {}, density, screen_width is not None, translate
            )
            if screen_width is None or max(map(_width, lines)) <= screen_width:
                break
        return lines

    def line(at: int, translate: Translate) -> str:
        return grid(translate)[at]

    rows = len(sheet.deck.cards) + len(_KINDS) + (screen_width is None)
    return [derived(partial(line, at)) for at in range(rows)]


def _drawn(
    sheet: Sheet,
    names: Sequence[str],
    ascii_only: bool,
    marks: Mapping[tuple[Card, Holder], str],
    density: _Density,
    repeat_heads: bool,
    translate: Translate,
) -> list[str]:
    symbols = _ASCII if ascii_only else _UNICODE

    def typed(text: str, widest: int = density.widest) -> str:
        text = harmless(translate(text))
        return _shortened(_ascii(text) if ascii_only else text, symbols.more, widest)

    def cell(card: Card, holder: Holder) -> str:
        own = marks.get((card, holder), "")
        own = typed(own.translate(_OWN_MARKS_IN_ASCII) if ascii_only else own)
        known = _known(sheet, card, holder, symbols, density)
        return " ".join(filter(None, [*known, own])) or symbols.open

    def head(holder: Holder) -> str:
        if isinstance(holder, int):
            name = typed(names[holder])
            if [*map(typed, names)].count(name) > 1:  # "Gr…1" and "Gr…2"
                return f"{typed(names[holder], density.widest - 1)}{holder + 1}"
            return name
        whole, short = _HEADS[holder]
        return typed(whole if len(translate(whole)) <= density.widest else short)

    heads = [*map(head, sheet.holders)]
    rows = [] if repeat_heads else [["", *heads]]
    for kind, cards in sheet.deck.kinds.items():
        rows.append(
            [
                typed(_KINDS[kind], _WIDEST_LABEL + density.widest),
                *(heads if repeat_heads else [""] * len(heads)),
            ]
        )
        for card in cards:
            label = typed(sheet.deck.label(card), _WIDEST_LABEL + density.widest)
            rows.append([f" {label}", *(cell(card, holder) for holder in sheet.holders)])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        density.gap.join(
            text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def _known(
    sheet: Sheet, card: Card, holder: Holder, symbols: _Symbols, density: _Density
) -> list[str]:
    if (holds := sheet.holds(card, holder)) is not None:
        return [symbols.tick if holds else symbols.cross]
    numbers = sheet.numbers(card, holder)
    latest = ",".join(map(str, numbers[-density.numbers :]))
    if len(numbers) > density.numbers:
        latest = symbols.more + latest
    odds = sheet.odds(card, holder)
    if odds is None:
        return [latest]
    return [percent(odds), f"#{latest}" if latest and density.numbers_beside_odds else ""]


def _ascii(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode()


def _shortened(text: str, more: str, widest: int) -> str:
    if _width(text) <= widest:
        return text
    while _width(text) >= widest:
        text = text[:-1]
    return text + more


def _width(text: str) -> int:
    # Slow to import, and a bot that only reasons never draws.
    from prompt_toolkit.utils import get_cwidth

    return get_cwidth(text)
