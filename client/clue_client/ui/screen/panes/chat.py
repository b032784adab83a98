"""Draws the chat."""

from clue_client.table.chat import ChatEntry, ChatHistory
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import Line, plain
from clue_protocol.phrases import derived, msg


class ChatPane:
    """The chat, and how far it is scrolled."""

    def __init__(self, chat: ChatHistory) -> None:
        self.chat, self.scroll = chat, Scroll(follows=True)

    def rows(self, canvas: Canvas, width: int) -> list[Line]:
        return canvas.wrapped(map(_line, self.chat.lines), width, 2)

    def draw(self, canvas: Canvas) -> None:
        self.draw_lines(canvas.heading(msg("Chat"), msg("c to write")))

    def draw_lines(self, canvas: Canvas) -> None:
        self.scroll.draw(canvas, self.rows(canvas, canvas.width))


def _line(line: ChatEntry) -> Line:
    if line.name is None:
        return plain(line.text, "dim")
    audience = derived(lambda t: f" ({t(line.audience)})") if line.audience else ""
    return ("strong", line.name), ("accent", audience), ("", ": "), ("", line.text)
