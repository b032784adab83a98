"""A connection that reconnects, and keeps each intent until the server has answered it."""

import asyncio
import random
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from clue_client.connection.dial import OtherKey, OtherProtocol, Unreachable
from clue_client.connection.handshake import Handshake, refusal, say_hello
from clue_client.connection.inbox import Inbox
from clue_protocol.errors import Misbehaved, Refusal
from clue_protocol.invite import Invite
from clue_protocol.phrases import joined, msg
from clue_protocol.received import Received, receive_frame
from clue_protocol.text import harmless
from clue_protocol.wire import codec
from clue_protocol.wire.intents import Hello, Intent, type_of
from clue_protocol.wire.messages import Ack, Error, FromServer, Link, Seated

RETRY_BETWEEN = (0.1, 0.9)  # seconds; jitter, so a restarted server is not met by all at once
_TRIES_AT_OTHER_KEY = 10  # something else may stand at the address for a moment
_TEMPORARY_REFUSALS = ("limit", "storage")  # of a hello, which is worth sending again


@dataclass
class PendingIntent:
    """An intent that has no answer yet, and what to call with the answer."""

    intent: Intent
    answered: Callable[[Error | None], None]


def _why_down(socket: ClientConnection, invite: Invite) -> str:
    if socket.close_code == codec.CLOSED_BY_HOST:
        host = harmless(socket.close_reason or "") or msg("The host")
        return msg(
            "{host} has closed the table. It is saved, and you can rejoin when it opens.", host=host
        )
    lost = msg("The connection was lost. Trying to get it back; your seat is safe.")
    if invite.authorities:  # it may be a tunnel, which comes back at another address
        return joined([lost, msg("If the host sends a new invite, leave and join by that.")])
    return lost


class ReconnectingLink:
    """Sends intents and receives frames, over as many connections as it takes.

    Only one intent is in flight, so the server's last `n` says exactly what was carried out.
    """

    def __init__(
        self,
        invite: Invite,
        hello: Callable[[], Hello],
        receive: Callable[[list[Received]], None],
        inbox: Inbox,
    ) -> None:
        self._invite, self._hello, self._receive, self._inbox = invite, hello, receive, inbox
        self.outbox: deque[PendingIntent] = deque()
        self._n = 0
        self._changed = asyncio.Event()
        self._socket: ClientConnection | None = None
        self._may_reconnect = asyncio.Event()
        self._may_reconnect.set()

    def post(self, pending: PendingIntent) -> None:
        self.outbox.append(pending)
        self._changed.set()

    def cut(self) -> None:
        """Drops the connection as a network would, and makes none until `mend`. For pytest."""
        self._may_reconnect.clear()
        if self._socket:
            self._socket.transport.abort()

    def mend(self) -> None:
        self._may_reconnect.set()

    async def run(self, handshake: Handshake) -> None:
        """Keeps the link up until the server lets us go. Raises if it sends us away."""
        while await self._exchange_frames(handshake.socket, handshake.frame):
            self._inbox.put(Link(False, _why_down(handshake.socket, self._invite)))
            handshake = await self._reconnect()
            self._inbox.put(Link(True, msg("Connected again.")))

    async def _reconnect(self) -> Handshake:
        other_keys = 0
        while True:
            await asyncio.sleep(random.uniform(*RETRY_BETWEEN))
            await self._may_reconnect.wait()
            try:
                return await say_hello(self._invite, self._hello())
            except OtherProtocol:
                raise
            except OtherKey:
                other_keys += 1
                changed = msg(
                    "The server's key has changed, or another is at {address}.",
                    address=self._invite.address,
                )
                if other_keys == 1:
                    self._inbox.put(Link(False, joined([changed, msg("Trying a little longer.")])))
                if other_keys == _TRIES_AT_OTHER_KEY:
                    advice = msg(
                        "It was told nothing. Ask the host to restore tls.pem, or for an "
                        "invite to a new table."
                    )
                    raise OtherKey(joined([changed, advice])) from None
            except Unreachable:
                continue
            except Refusal as refused:
                if refused.code not in _TEMPORARY_REFUSALS:
                    raise

    async def _exchange_frames(self, socket: ClientConnection, frame: bytes | str) -> bool:
        """Sends and receives until the connection closes, and returns whether to reconnect."""
        self._socket = socket
        if not self._may_reconnect.is_set():  # it was cut while this one was being made
            socket.transport.abort()
        sender = asyncio.create_task(self._send(socket))
        try:
            while True:
                self._inbox.make_room(len(frame))
                self._dispatch(receive_frame(frame))
                frame = await socket.recv()
                await asyncio.sleep(0)  # a server that never pauses must not starve the screen
        except ConnectionClosed as closed:
            our_close = None if closed.rcvd_then_sent else closed.sent
            if our_close and our_close.code == CloseCode.MESSAGE_TOO_BIG:
                raise Misbehaved(msg("The server sent a frame that is too large.")) from None
            code = closed.rcvd.code if closed.rcvd else None
            if code == CloseCode.MESSAGE_TOO_BIG and self.outbox:
                kind = type_of(self.outbox[0].intent)
                self._answered(Error("too_long", msg("That is too long for this server."), kind))
            return code != codec.FINAL_CLOSE
        finally:
            sender.cancel()
            await socket.close()

    def _dispatch(self, frame: list[Received]) -> None:
        """Passes on a frame's messages, and then the answers to our intents.

        So when a sender wakes, the events that its intent caused have already arrived.
        """
        self._receive([received for received in frame if not self._is_an_answer(received.message)])
        for received in frame:
            match message := received.message:
                case Seated():
                    self._n = max(self._n, message.n)
                case Error(intent="hello", n=None):
                    raise refusal(message)
                case Ack() | Error() if self._in_flight(message):
                    self._answered(message if isinstance(message, Error) else None)

    def _is_an_answer(self, message: FromServer | None) -> bool:
        if isinstance(message, Error):
            return (message.intent, message.n) == ("hello", None) or self._in_flight(message)
        return isinstance(message, Ack)

    def _in_flight(self, answer: Ack | Error) -> bool:
        return bool(self.outbox) and answer.n is not None and answer.n == self.outbox[0].intent.n

    def _answered(self, error: Error | None) -> None:
        pending = self.outbox.popleft()
        self._changed.set()
        pending.answered(error and replace(error, n=None))

    async def _send(self, socket: ClientConnection) -> None:
        sent = None
        with suppress(ConnectionClosed):
            while True:
                self._changed.clear()
                if self.outbox and self.outbox[0] is not sent:
                    sent = self.outbox[0]
                    if sent.intent.n is None:
                        self._n += 1
                        sent.intent = replace(sent.intent, n=self._n)
                    await socket.send(codec.pack(sent.intent))
                await self._changed.wait()
