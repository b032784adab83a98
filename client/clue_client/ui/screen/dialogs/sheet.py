"""The sheet with a cursor on it: each cell's detail, its reason, and marks of your own."""

from collections.abc import Callable
from functools import partial

from clue_client.table.sheet.cells import LEGEND, Cell, describe
from clue_client.table.sheet.notepad import Notepad
from clue_client.table.sheet.reasons import NO_REASONS, OpenReason
from clue_client.ui.screen.panes import sheet
from clue_client.ui.screen.panes.layout import GameLayout, dialog_area, plan
from clue_client.ui.screen.panes.sheet import draw_sheet
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Dialog, Display
from clue_client.ui.screen.widgets.keys import Key, arrows
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import Line, plain
from clue_protocol.cards import CARDS
from clue_protocol.phrases import joined, msg, msg_in

_WIDE = 70


class SheetDialog(Dialog):
    """The sheet with a cursor. Without a notepad, as in a replay, it cannot be marked."""

    def __init__(
        self,
        display: Display,
        layout: Callable[[], GameLayout],
        notepad: Notepad | None,
        cell: Cell | None = None,
    ) -> None:
        super().__init__(display)
        self._layout, self._notepad, self._scroll = layout, notepad, Scroll()
        self._screen = display.screen
        self._cell: Cell = cell or (CARDS[0], "envelope")
        self._reason: OpenReason | None = None

    def still_applies(self) -> bool:
        return self.display.screen is self._screen

    def draw(self, canvas: Canvas) -> None:
        layout = self._layout()
        has_board = bool(layout.view.tokens)
        places = plan(canvas, has_board)
        if places.sheet and places.chat:
            grid, detail = places.sheet, places.chat
            if len(self._detail(canvas, detail.width)) >= detail.height:  # a long reason
                area = dialog_area(canvas, has_board, _WIDE)
                detail = area.box(msg("Why?"), _WIDE, len(self._detail(canvas, _WIDE)) + 1)
        else:
            canvas.fill()
            canvas = canvas.middle(100)
            grid, detail = canvas.part(0, 0, sheet.WIDTH), canvas.part(sheet.WIDTH + 2, 0)
            grid = grid.above(sheet.ROOMY if canvas.height >= sheet.ROOMY else len(CARDS) + 1)
            if detail.width < 20:
                grid, detail = canvas.above(canvas.height - 3), canvas.below(canvas.height - 3)
            else:
                detail = self._draw_margin(layout.banner.draw(detail), layout)
        for pane in (grid, detail):
            pane.fill()
        draw_sheet(grid, layout.view, layout.sheet, self._cell, self._choose, layout.lit)
        grid.on_wheel(lambda step: self._move(step, 0))
        heading = detail.heading(msg("This cell"), sheet.help_level(layout.sheet))
        self._scroll.draw(heading, self._detail(canvas, detail.width))

    def _draw_margin(self, canvas: Canvas, layout: GameLayout) -> Canvas:
        """Draws the legend and the story beside the sheet, and returns the space above them."""
        rows = max(5, len(self._detail(canvas, canvas.width)) + 2)
        rest = canvas.below(rows)
        rest.lines(plain(line, "dim") for line in LEGEND)
        layout.story_pane.draw(rest.below(len(LEGEND) + 1), aside="")
        return canvas.above(rows)

    def _detail(self, canvas: Canvas, width: int) -> list[Line]:
        layout = self._layout()
        title, facts = describe(layout.view, layout.sheet, self._cell)
        rows = canvas.wrapped([(("strong", msg("{label}: ", label=title)), ("", facts))], width)
        steps = self._reason.lines(layout.sheet) if self._reason else []
        if self._reason and layout.sheet.level == "manual":
            steps = [joined([NO_REASONS, msg("Press l for more help.")])]
        indent = len("1. ") if len(steps) > 1 else 0
        return rows + canvas.wrapped((plain(step, "accent") for step in steps), width, indent)

    def keys(self) -> list[Key]:
        keys = [
            *arrows(msg_in("key", "move"), self._move),
            Key("w enter", msg_in("key", "why?"), self._explain),
        ]
        if notepad := self._notepad:
            mark = partial(notepad.mark, *self._cell)
            own = notepad.marks.get(self._cell, "")
            keys += [
                Key("space", msg("mark ✓ × ?"), partial(notepad.cycle_mark, *self._cell)),
                Key("y", "", partial(mark, "✓")),
                Key("x", "", partial(mark, "×")),
                Key("backspace delete", msg("rub out") if own else "", partial(mark, "")),
                Key("l", msg("help level"), notepad.choose_next_level),
            ]
        shared = [key._replace(does="") for key in self.display.screen.shared_keys()]
        return [
            *keys,
            *self._scroll.page_keys(),
            Key("escape n q", msg_in("key", "back"), self.close),
            *shared,
        ]

    def _move(self, down: int, right: int) -> None:
        (card, holder), holders = self._cell, self._layout().sheet.deduced.holders
        row, column = CARDS.index(card) + down, holders.index(holder) + right
        self._choose((CARDS[row % len(CARDS)], holders[column % len(holders)]))

    def _choose(self, cell: Cell) -> None:
        self._cell, self._reason, self._scroll = cell, None, Scroll()

    def _explain(self) -> None:
        self._reason = OpenReason(*self._cell, self.display.spawn)
