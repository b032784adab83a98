"""Draws the detective's sheet."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType

from clue_client.detective import Holder
from clue_client.table.options import HELP
from clue_client.table.sheet.cells import HEADINGS, LEGEND, Cell, card_tone, column_heading, signs
from clue_client.table.sheet.live import LiveSheet
from clue_client.text.names import seat_names, short_names, token_label
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.scroll import first_visible
from clue_client.ui.screen.widgets.spans import Line, Span, head, length, width
from clue_protocol.cards import CARDS, KINDS, label
from clue_protocol.phrases import msg, msg_in
from clue_protocol.view import View

WIDTH = 42
_LABELS = 14
_SHORTEST_WITH_AN_ENDING = 5  # as in "Gr…ma"
ROOMY = 1 + len(KINDS) + len(CARDS)  # rows, with every heading
BRIEF_LEGEND = (
    msg_in("legend, 42 letters", "✓ has it  × has not  ○ has seen your card"),
    msg_in("legend, 42 letters", "6 maybe shown at suggestion 6, + earlier"),
)


def draw_sheet(
    canvas: Canvas,
    view: View,
    sheet: LiveSheet,
    cursor: Cell | None = None,
    click: Callable[[Cell], object] | None = None,
    lit: Mapping[Cell, str] = MappingProxyType({}),
) -> None:
    """Draws the sheet. `lit` gives a style to each cell that should stand out."""
    roomy = canvas.height >= ROOMY
    if roomy:
        title = msg("The sheet") if view.you is None else msg("Your sheet")
        canvas = canvas.heading(title, help_level(sheet))
    holders = sheet.deduced.holders
    step = min(8, (canvas.width - _LABELS) // len(holders))
    left = min(_LABELS + 3, canvas.width - step * len(holders))
    columns = [canvas.part(left + at * step, 0, step) for at in range(len(holders))]
    heads = _heads(canvas, view, holders, step - 1)

    def headings(y: int, title: str) -> None:
        canvas.put(0, y, title, "heading")
        for column, (style, text) in zip(columns, heads, strict=True):
            _centre(column, y, ((style if y == 0 else "dim", text),))

    headings(0, HEADINGS["suspect"] if roomy else msg("Sheet"))
    first = first_visible(CARDS.index(cursor[0]), len(CARDS), canvas.height - 1) if cursor else 0
    y = 0
    for kind, cards in KINDS.items():
        for card in cards:
            if CARDS.index(card) < first:
                continue
            y += 1
            if roomy and card == cards[0] and y > 1:
                headings(y, HEADINGS[kind])
                y += 1
            canvas.put(1, y, label(card), card_tone(sheet, card))
            if not roomy and card == cards[0]:
                canvas.put(0, y, "┌", "accent")
            elif not roomy:
                canvas.put(0, y, "└" if card == cards[-1] else "│", "accent")
            if cursor and cursor[0] == card:
                canvas.put(0, y, "►", "heading")
            for column, holder in zip(columns, holders, strict=True):
                style = "chosen" if cursor == (card, holder) else lit.get((card, holder), "")
                _draw_cell(column.row(y), signs(view, sheet, (card, holder)), style)
                if click:
                    column.row(y).on_click(partial(click, (card, holder)))
    foot = canvas.below(y + 1)
    legend = LEGEND if foot.height >= len(LEGEND) else BRIEF_LEGEND
    foot.lines((("dim", line),) for line in legend)


def help_level(sheet: LiveSheet) -> str:
    """Names the sheet's level of help, for a heading."""
    return msg("help: {level}", level=HELP[sheet.level])


def _centre(column: Canvas, y: int, line: Line) -> None:
    line = column.translated(line)
    column.write(max(0, (column.width - length(line) + 1) // 2), y, line)


def _draw_cell(cell: Canvas, marks: Line, style: str) -> None:
    if style:
        cell.part(1, 0).fill(style)
        marks = tuple((style, text) for _, text in marks)
    _centre(cell, 0, marks)


def _heads(canvas: Canvas, view: View, holders: tuple[Holder, ...], most: int) -> list[Span]:
    """Returns each column's heading. Long names are cut short, in ways that keep them apart."""
    names = [*map(canvas.translate, seat_names(view))]
    starts = [head(name, most).strip() for name in names]

    def heading(seat: int) -> str:
        whole = canvas.translate(column_heading(view, seat))
        if width(whole) <= most or whole != names[seat] or starts.count(starts[seat]) == 1:
            return head(whole, most).strip()
        if most < _SHORTEST_WITH_AN_ENDING:
            return token_label(view, view.characters[seat])
        return short_names(names, most)[seat]

    return [
        ("accent", column_heading(view, holder))
        if isinstance(holder, str)
        else (view.characters[holder], heading(holder))
        for holder in holders
    ]
