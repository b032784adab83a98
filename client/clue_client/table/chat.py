"""A table's chat, as one person has received it."""

from collections import deque
from typing import NamedTuple

from clue_client.storage.memos import ReadChat
from clue_client.storage.seat_file import SeatFile
from clue_protocol.phrases import msg
from clue_protocol.wire.messages import Chat

_AUDIENCES = {"team": msg("to the team"), "watchers": msg("to the watchers")}
_MOST_LINES = 500
_MOST_SAVES = 5000  # of the reading position in one run, so that no server can fill the disk


class ChatEntry(NamedTuple):
    """What somebody said or, with no name, news of the table."""

    text: str
    name: str | None = None
    audience: str = ""  # such as "to the team"; empty if it was said to all
    is_secret: bool = False  # the other team must not read it


class ChatHistory:
    """The latest lines of chat, and how many of them are unread.

    The seat's file remembers how far the person has read, so what came while they were away is
    unread when they return.
    """

    def __init__(self, seat: SeatFile) -> None:
        self.lines: deque[ChatEntry] = deque(maxlen=_MOST_LINES)
        self.unread = 0
        self.to_team = False  # whether a new line opens on the team
        self.last_said = 0  # when the table received the person's own latest line
        self.on_its_way: tuple[str, str] | None = None  # text and audience, until it is echoed
        self._seat, self._saves = seat, 0
        self._read_before = self._latest = seat.chat_read

    def add(self, chat: Chat, *, is_own: bool) -> None:
        audience = _AUDIENCES.get(chat.channel, "")
        self.lines.append(ChatEntry(chat.text, chat.name, audience, chat.channel == "team"))
        self._latest = chat.at
        if is_own:
            self.last_said, self.on_its_way = chat.at, None
        elif not 0 < chat.at <= self._read_before:
            self.unread += 1

    def add_news(self, text: str) -> None:
        self.lines.append(ChatEntry(text))

    def mark_read(self) -> None:
        if self.unread and self._saves < _MOST_SAVES:
            self._saves += 1
            self._seat.add(ReadChat(self._latest))
        self.unread = 0
