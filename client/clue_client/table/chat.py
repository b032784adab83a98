"""A table's chat, as one person has received it."""

from collections import deque
from typing import NamedTuple

from clue_protocol.wire.messages import Chat

_MOST_LINES = 500


class ChatEntry(NamedTuple):
    """What somebody said or, with no name, news of the table."""

    text: str
    name: str | None = None
    audience: str = ""  # such as "to the team"; empty if it was said to all
    is_secret: bool = False  # the other team must not read it


class ChatHistory:
    """The latest lines of chat, and how many of them are unread."""

    def __init__(self) -> None:
        self.lines: deque[ChatEntry] = deque(maxlen=_MOST_LINES)
        self.unread = 0
        self.to_team = False  # whether a new line opens on the team

    def add(self, chat: Chat, *, unread: bool) -> None:
        audience = "" if chat.channel == "table" else f"to the {chat.channel}"
        self.lines.append(ChatEntry(chat.text, chat.name, audience, chat.channel == "team"))
        if unread:
            self.unread += 1

    def add_news(self, text: str) -> None:
        self.lines.append(ChatEntry(text))

    def mark_read(self) -> None:
        self.unread = 0
