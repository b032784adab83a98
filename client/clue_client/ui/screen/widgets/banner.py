"""The highlighted line above the key bar, which says what the player should do."""

from typing import NamedTuple

from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import Line, plain
from clue_protocol.phrases import joined


class Banner(NamedTuple):
    """A styled message across the foot of the screen."""

    style: str
    text: str
    more: str = ""  # left out where it would take another row

    def rows(self, canvas: Canvas) -> list[Line]:
        short = canvas.wrapped([plain(self.text)], canvas.width - 2)
        long = canvas.wrapped([plain(joined([self.text, self.more]))], canvas.width - 2)
        return long if len(long) == len(short) else short

    def draw(self, canvas: Canvas) -> Canvas:
        """Draws the banner at the foot of the canvas, and returns what is left above it."""
        return canvas.footer(self.rows(canvas), self.style)
