"""Scrolling through rows that do not all fit."""

from collections.abc import Sequence
from functools import partial

from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.spans import Line
from clue_protocol.phrases import msg, msg_in


class Scroll:
    """The scroll position of a list of rows, and the keys that move it.

    With `follows`, it keeps to the latest row for as long as it is at the end.
    """

    def __init__(self, *, follows: bool = False) -> None:
        self._follows = self._at_end = follows
        self._first = self._last_first = self._page = 0

    def draw(self, canvas: Canvas, rows: Sequence[Line]) -> None:
        self._page, self._last_first = canvas.height, max(0, len(rows) - canvas.height)
        self._first = self._last_first if self._at_end else min(self._first, self._last_first)
        canvas.lines(rows[self._first :])
        canvas.on_wheel(self.move)
        if later := self._last_first - self._first:
            more = canvas.translate(msg("↓ {rows} more", rows=later))
            canvas.right(canvas.height - 1, f" {more} ", "bar")

    def move(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, self._last_first))
        self._at_end = self._follows and self._first == self._last_first

    def page_keys(self) -> list[Key]:
        page = max(1, self._page - 1)
        return [
            Key("pageup", "", partial(self.move, -page)),
            Key("pagedown", "", partial(self.move, page)),
        ]

    def keys(self) -> list[Key]:
        return [
            Key(
                "up k",
                msg_in("key", "scroll") if self._last_first else "",
                partial(self.move, -1),
                "↑↓",
            ),
            Key("down j", "", partial(self.move, 1)),
            Key("home", "", partial(self.move, -self._last_first)),
            Key("end", "", partial(self.move, self._last_first)),
            *self.page_keys(),
        ]


def first_visible(chosen: int, rows: int, height: int) -> int:
    """Returns the row at which a list must begin to keep its chosen row near the middle."""
    return max(0, min(chosen - height // 2, rows - height))
