"""Draws the sheet as plain text."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import product, zip_longest
from typing import NamedTuple

from clue_client.detective.knowledge import Holder
from clue_client.detective.sheet import Sheet
from clue_client.detective.wording import narrow_percent
from clue_protocol.cards import Card
from clue_protocol.phrases import Translate, derived, msg, msg_in
from clue_protocol.text import harmless


class _Density(NamedTuple):
    """How much a printed sheet shows. `_DENSITIES` goes from the widest to the narrowest."""

    widest: int  # name or mark
    widest_label: int
    numbers: int  # of suggestions, in one cell
    numbers_beside_odds: bool
    gap: str


_DENSITIES = (
    _Density(12, 22, 2, True, "  "),
    _Density(8, 18, 1, True, " "),
    _Density(6, 16, 1, False, " "),
    _Density(4, 14, 1, False, " "),
    _Density(4, 9, 1, False, " "),
    _Density(3, 8, 1, False, " "),
    _Density(3, 6, 1, False, " "),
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
_OWN_MARKS_IN_ASCII = str.maketrans({"✓": "yes", "×": "no"})


def sheet_lines(
    sheet: Sheet,
    names: Sequence[str],
    *,
    ascii_only: bool = False,
    marks: Mapping[tuple[Card, Holder], str] | None = None,
) -> list[str]:
    """Draws the sheet as lines of text, with the player's own `marks` beside the deduced ones."""

    @cache
    def grid(translate: Translate) -> list[str]:
        rows = _rows(sheet, names, ascii_only, marks or {}, _DENSITIES[0], translate)
        heads = rows[0][1:]
        untitled = ([row[0], *[""] * len(heads)] if _is_title(row) else row for row in rows)
        return _aligned([["", *heads], *untitled], _DENSITIES[0].gap)

    def line(at: int, translate: Translate) -> str:
        return grid(translate)[at]

    return [derived(partial(line, at)) for at in range(len(sheet.deck.cards) + len(_KINDS) + 1)]


def sheet_on_screen(
    sheet: Sheet,
    names: Sequence[str],
    ascii_only: bool,
    size: tuple[int, int],
    translate: Translate,
) -> list[str]:
    """Draws the sheet to fit a width and a height, narrowed and in two halves if need be.

    A sheet that is too wide for halves is drawn whole, however tall.
    """
    width, height = size
    is_too_tall = len(sheet.deck.cards) + len(_KINDS) > height
    for in_halves, density in product((is_too_tall, False), _DENSITIES):
        rows = _rows(sheet, names, ascii_only, {}, density, translate)
        lines = _halves(rows, density.gap, height) if in_halves else _aligned(rows, density.gap)
        if max(map(_width, lines)) <= width:
            break
    return lines


def _halves(rows: list[list[str]], gap: str, height: int) -> list[str]:
    """Sets the rooms beside the rest, and with them the last weapons if that half is too tall."""
    _, weapons, rooms = (at for at, row in enumerate(rows) if _is_title(row))
    cut = min(rooms, max(height, len(rows) // 2 + 1, weapons + 2))
    left = _aligned(rows[:cut], gap)
    right = _aligned(rows[cut:] if cut == rooms else [rows[weapons], *rows[cut:]], gap)
    return _aligned([*zip_longest(left, right, fillvalue="")], "  ")


def _is_title(row: list[str]) -> bool:
    """Returns whether a row is a heading. A card's row is indented, and a heading is not."""
    return not row[0].startswith(" ")


def _rows(
    sheet: Sheet,
    names: Sequence[str],
    ascii_only: bool,
    marks: Mapping[tuple[Card, Holder], str],
    density: _Density,
    translate: Translate,
) -> list[list[str]]:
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
    rows = []
    for kind, cards in sheet.deck.kinds.items():
        rows.append([typed(_KINDS[kind], density.widest_label), *heads])
        for card in cards:
            label = translate(sheet.deck.label(card))
            if kind == "suspect" and _width(label) > density.widest_label:
                label = label.split()[-1]  # the surname says more than the title
            label = typed(label, density.widest_label)
            rows.append([f" {label}", *(cell(card, holder) for holder in sheet.holders)])
    return rows


def _aligned(rows: Sequence[Sequence[str]], gap: str) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        gap.join(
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
    return [narrow_percent(odds), f"#{latest}" if latest and density.numbers_beside_odds else ""]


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
