"""Decides how long each frame to a page is, in such a way that no secret card has a say.

Encryption does not hide a length. So during a game a frame's length is never worked out from what
it holds. It is an allowance, for the public causes of the frame: the page was drawn, a dialog is
open, a line of chat has come. Each drawing sends a frame, even if it changed nothing.

The updates are one stream of bytes, and a frame takes as many as it has room for. The rest of it
is zeros. What does not fit waits for the next frame, if only the answer to the page's next
ping, and no frame is ever sent for its sake. So an allowance that is too small, or that another
player manages to fill, makes a page late, and puts nothing on the wire. The allowances are set so
that a game seldom fills one: `scripts/bench frames` measures how near they come.

A frame begins with four bytes: how much of the stream was waiting when it was made. If the frame
holds less, the page keeps it and waits for more. static/changes.js is the other end.
"""

from clue_client.ui.web.rendering import Page

TAP_ANSWER_BYTES = 32  # it only shows that the socket is alive
PING_ANSWER_BYTES = 512  # it also carries whatever was left waiting
DRAWING_BYTES = 1024
SCREEN_BYTES = 16 * 1024  # a whole screen, but for the chat and the story's early part
OPEN_BYTES = 4096  # with no game in play, a frame takes everything, in a multiple of this
NOTES_SCREENS = ("notes_opening", "notes")
_NOTES_BYTES = 8 * 1024  # on those, one tap can change every card to choose from, and all the odds
_DIALOG_BYTES = 4096
_CHAT_LINE_BYTES = 512  # as the page pads what it sends
_LINE_BYTES = 64  # for each event, or line of the story, beyond those of an ordinary move
_ORDINARY_LINES = 5
_FIRST_DRAWINGS = 40  # about a round. They get double, since little has been seen before.
_HEADER_BYTES = 4


class Framer:
    """Keeps the bytes that wait for one page, and the allowance for its next frame."""

    def __init__(self) -> None:
        self._waiting = b""
        self._least, self._for_drawings, self._for_lines = TAP_ANSWER_BYTES, 0, 0
        self._drawings = 0  # since the last whole screen
        self._is_in_play = False

    def allow_at_least(self, size: int) -> None:
        self._least = max(self._least, size)

    def allow_for_drawing(self, shown: Page, page: Page) -> None:
        """Adds the allowance for going from one drawing to the next."""
        self._is_in_play = page.events is not None
        if page.events is None:
            size = OPEN_BYTES
        elif shown.events is None or (shown.screen, shown.language) != (page.screen, page.language):
            self._drawings, size = 0, SCREEN_BYTES
        elif page.screen in NOTES_SCREENS:
            size = _NOTES_BYTES
        else:
            self._drawings += 1
            size = DRAWING_BYTES * (2 if self._drawings <= _FIRST_DRAWINGS else 1)
            size += _beyond_a_move(abs(page.events - shown.events))
            size += _DIALOG_BYTES if page.regions.get("dialog") else 0
        self._for_drawings = min(self._for_drawings + size, SCREEN_BYTES)  # they merge

    def allow_for_lines(self, sent: Page, page: Page) -> None:
        """Sets the allowance for the story and the chat, which can outgrow a screen."""
        if page.events is None:
            return
        story, sent_story = (it.regions.get("story", "").count("\n") for it in (page, sent))
        is_all_new = page.language != sent.language
        self._for_lines = _beyond_a_move(story if is_all_new else story - sent_story)
        if (chat := page.regions.get("chat", "")) != (sent_chat := sent.regions.get("chat", "")):
            # Each line is rounded by itself, so that nobody's line can help to measure another's.
            lines = {*chat.split("\n")} - {*sent_chat.split("\n")}
            sizes = (_rounded_up(len(line.encode()), _CHAT_LINE_BYTES) for line in lines)
            self._for_lines += sum(sizes)

    def frame(self, data: bytes) -> bytes:
        """Adds data to the stream, and returns the next frame, which uses up the allowance."""
        stream = self._waiting + data
        room = max(self._least, self._for_drawings) + self._for_lines - _HEADER_BYTES
        if len(stream) > room and not self._is_in_play:
            room = _rounded_up(_HEADER_BYTES + len(stream), OPEN_BYTES) - _HEADER_BYTES
        self._waiting = stream[room:]
        self._least, self._for_drawings, self._for_lines = TAP_ANSWER_BYTES, 0, 0
        return len(stream).to_bytes(_HEADER_BYTES) + stream[:room].ljust(room, b"\0")


def _beyond_a_move(lines: int) -> int:
    return _LINE_BYTES * max(0, lines - _ORDINARY_LINES)


def _rounded_up(size: int, step: int) -> int:
    return size + -size % step
