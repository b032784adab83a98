"""One client's WebSocket connection, with sends that never wait."""

import asyncio
import logging
from typing import Any

from websockets.asyncio.connection import Connection as BaseConnection
from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Event, State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from clue_protocol.errors import Refusal
from clue_protocol.wire import codec
from clue_server.limits import Allowance, Limits

# The library's own log prints payloads at DEBUG, so it gets a logger outside the tree.
_SILENT = logging.Logger("clue.websockets", logging.CRITICAL + 1)
QUIET_SECONDS = 15  # a client that is silent for this long is pinged, and for twice it, dropped
_UNHANDLED = (Opcode.PING, Opcode.PONG, Opcode.CONT)


class Connection(ServerConnection):
    """A WebSocket that limits its client's rate, and drops one that is silent or does not read."""

    def __init__(self, listener: Any, limits: Limits, subprotocol: str = codec.SUBPROTOCOL) -> None:
        # No compression is offered: it costs memory, and it would mix secrets with chat.
        protocol = ServerProtocol(
            subprotocols=[Subprotocol(subprotocol)],
            max_size=limits.message_bytes,
            logger=_SILENT,
        )
        super().__init__(protocol, listener, ping_interval=None, close_timeout=2)
        self.allowance = Allowance(limits.intents_per_second, limits.intent_burst)
        self.by_tunnel = False
        self.is_for_browser = False  # from a client that the page runs in this process
        self._pings = Allowance(limits.intents_per_second, limits.intent_burst)
        self._most_unsent = limits.unsent_bytes
        self._closing: asyncio.Task[None] | None = None
        self._checks_since_heard = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # Skips ServerConnection's, which starts a handler: the listener runs ours.
        BaseConnection.connection_made(self, transport)
        self._watch = self.loop.call_later(QUIET_SECONDS, self._check_alive)

    def take_over(self, transport: asyncio.Transport, request: bytes) -> None:
        """Takes a transport from another protocol, with the request that has been read from it."""
        transport.set_protocol(self)
        self.connection_made(transport)
        self.data_received(request)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def forget_headers(self) -> None:
        """Frees the handshake's headers, which take 4 KiB and are never read again."""
        assert self.request and self.response
        self.request.headers.clear()
        self.response.headers.clear()

    def _check_alive(self) -> None:
        # The library's keepalive pings those who are talking, and stalls behind unsent bytes.
        self._checks_since_heard += 1
        self._watch = self.loop.call_later(QUIET_SECONDS, self._check_alive)
        if self._checks_since_heard > 2:
            self.transport.abort()
        elif self._checks_since_heard == 2 and self.protocol.state is State.OPEN:
            self.protocol.send_ping(b"")
            self.send_data()

    def process_event(self, event: Event) -> None:
        self._checks_since_heard = 0
        # Pings and fragments never reach a handler, so a flood of them is stopped here.
        unhandled = isinstance(event, Frame) and event.opcode in _UNHANDLED
        if unhandled and not self._pings.take():
            self.transport.abort()
        super().process_event(event)

    def tell(self, packed: list[bytes]) -> None:
        """Sends the messages without waiting, or drops a client that is too far behind."""
        for start in range(0, len(packed), codec.MOST_IN_FRAME):
            if self.protocol.state is not State.OPEN or self.transport.is_closing():
                return
            if self.transport.get_write_buffer_size() > self._most_unsent:
                self.transport.abort()
                return
            data = codec.frame(packed[start : start + codec.MOST_IN_FRAME])
            self.transport.write(Frame(Opcode.BINARY, data).serialize(mask=False))

    def dismiss(self, why: Refusal | None) -> None:
        if why:
            self.tell([codec.pack(codec.error_for(why, {"type": "hello"}))])
        self._closing = self._closing or asyncio.create_task(self.close(codec.FINAL_CLOSE))

    def interrupt(self) -> None:
        self._closing = self._closing or asyncio.create_task(self.close(CloseCode.INTERNAL_ERROR))
