"""Draws the chat."""

from clue_client.table.chat import ChatEntry, ChatHistory
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import Line, plain, wrapped


class ChatPane:
    """The chat, and how far it is scrolled."""

    def __init__(self, chat: ChatHistory) -> None:
        self.chat, self.scroll = chat, Scroll(follows=True)

    def rows(self, width: int) -> list[Line]:
        return wrapped(map(_line, self.chat.lines), width, 2)

    def draw(self, canvas: Canvas) -> None:
        self.draw_lines(canvas.heading("Chat", "c to write"))

    def draw_lines(self, canvas: Canvas) -> None:
        self.scroll.draw(canvas, self.rows(canvas.width))


def _line(line: ChatEntry) -> Line:
    if line.name is None:
        return plain(line.text, "dim")
    audience = f" ({line.audience})" if line.audience else ""
    return ("strong", line.name), ("accent", audience), ("", f": {line.text}")
