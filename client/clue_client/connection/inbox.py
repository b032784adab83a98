"""Messages that have arrived and are not yet read. The connection never waits for the reader."""

import asyncio
from collections import deque
from collections.abc import Callable

from clue_protocol.errors import ClueError, Misbehaved
from clue_protocol.phrases import msg
from clue_protocol.wire.messages import Message

MOST_UNREAD_BYTES = 32 * 1024 * 1024


class Inbox:
    """A queue of unread messages, bounded in bytes."""

    def __init__(self) -> None:
        self.closed = False
        self._unread: deque[Message] = deque()
        self._bytes = 0
        self._changed = asyncio.Event()
        self._error: Exception | None = None

    def put(self, *messages: Message) -> None:
        """Queues messages and wakes whoever waits, even if there are no messages."""
        self._unread += messages
        self._changed.set()

    def make_room(self, size: int) -> None:
        """Counts a frame's bytes, and raises if too many have come since the inbox was empty."""
        self._bytes = size + (self._bytes if self._unread else 0)
        if self._bytes > MOST_UNREAD_BYTES:
            raise Misbehaved(msg("The server sent more messages than could be read."))

    def close(self, error: Exception | None = None) -> None:
        """Ends the queue. The reader gets what is unread, and then the error if there is one."""
        self.closed, self._error = True, self._error or error
        self._changed.set()

    def check_open(self) -> None:
        if self.closed:
            raise self._error or ClueError(msg("You have left this table."))

    async def get(self) -> Message:
        await self.wait_for(lambda: self._unread or (self.closed and not self._error))
        if not self._unread:
            raise StopAsyncIteration
        return self._unread.popleft()

    async def wait_for(self, done: Callable[[], object]) -> None:
        while not done():
            self.check_open()
            self._changed.clear()
            await self._changed.wait()
