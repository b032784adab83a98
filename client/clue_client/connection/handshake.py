"""The first exchange on a new connection: a hello, a look, or a request to join."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from clue_client.connection.dial import PATIENCE_SECONDS, Unreachable, dial
from clue_protocol.errors import ClueError, Misbehaved, Refusal
from clue_protocol.invite import Invite
from clue_protocol.phrases import msg
from clue_protocol.rules.versions import NEWEST_VERSION
from clue_protocol.wire import codec
from clue_protocol.wire.intents import MOST_KNOWN_CODES, AskToJoin, Hello, Intent, Look, Withdraw
from clue_protocol.wire.messages import Admitted, Error, Seated, TableSummary


class Handshake(NamedTuple):
    """A new connection, on which the server has accepted our hello."""

    socket: ClientConnection
    seated: Seated
    frame: bytes | str  # the first, which begins with `seated`


class NoAnswer(Unreachable):
    """The hello was sent and no answer came, so the server may or may not have acted on it."""


class RequestEnded(Exception):
    """The request to take a seat over is settled. Saying hello again tells which way."""


async def say_hello(
    invite: Invite, hello: Hello, waiting: Callable[[str], object] | None = None
) -> Handshake:
    """Connects to a table, and returns once the server has seated us.

    If the hello is put before the table's owner, `waiting` is given a sentence each time that
    what it waits for changes, and `RequestEnded` is raised at the end.
    """
    socket = await dial(invite)
    with closing_on_error(socket):
        first = await _first_answer(socket, invite, replace(hello, rules_version=NEWEST_VERSION))
        match codec.read_frame(first):
            case [Seated() as seated, *_]:
                return Handshake(socket, seated, first)
            case [Error("owner_asked", text=text)] if waiting:
                waiting(text)
                await _follow_request(socket, waiting)
                raise RequestEnded
            case [Error() as error, *_]:
                raise refusal(error)
        raise Misbehaved(msg("The server did not begin by seating you."))


async def look_at(invite: Invite, token: str | None = None) -> TableSummary:
    """Returns whose table an invite leads to, and how it stands. It takes no seat.

    With a seat's token, the answer also says whom the game waits for.
    """
    socket = await dial(invite)
    try:
        answer = codec.read_frame(await _first_answer(socket, invite, Look(token)))
    finally:
        socket.transport.abort()
    match answer:
        case [TableSummary() as summary]:
            return summary
        case [Error() as error]:
            raise refusal(error)
    raise Misbehaved(msg("The server did not say whose table this is."))


async def withdraw_request(invite: Invite, token: str) -> None:
    """Takes back the request for a seat that was made with this token."""
    socket = await dial(invite)
    try:
        with suppress(NoAnswer):  # the server answers by closing the connection
            await _first_answer(socket, invite, Withdraw(token))
    finally:
        socket.transport.abort()


async def ask_to_join(
    server: Invite,
    listing_id: str,
    name: str,
    known: Sequence[Invite],
    waiting: Callable[[str], object],
) -> Invite:
    """Returns a listed table's invite once its owner has said yes, or at once if it is `known`.

    `waiting` is given a sentence to show while the owner is asked.
    """
    # Anyone can announce a table, so a code goes only to the server that it came from.
    codes = dict.fromkeys(it.code for it in known if it.fingerprint == server.fingerprint)
    request = AskToJoin(listing_id, name, tuple(codes)[:MOST_KNOWN_CODES])
    socket = await dial(server)
    try:
        answer = codec.read_frame(await _first_answer(socket, server, request))
        match answer:
            case [Error("owner_asked", text=text)]:
                waiting(text)
                answer = codec.read_frame(await socket.recv())
    except ConnectionClosed:
        raise ClueError(msg("The connection was lost before the table's owner answered.")) from None
    finally:
        socket.transport.abort()
    match answer:
        case [Admitted(code)]:
            return server.to(code)
        case [Error() as error]:
            raise refusal(error)
    raise Misbehaved(msg("The server did not answer your request to join."))


def refusal(error: Error) -> Refusal:
    return Refusal(error.code, error.text)  # type: ignore[arg-type]  # any code is passed on


@contextmanager
def closing_on_error(socket: ClientConnection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        socket.transport.abort()
        raise


async def _first_answer(socket: ClientConnection, invite: Invite, intent: Intent) -> bytes | str:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await socket.send(codec.pack(intent))
            return await socket.recv()
    except (TimeoutError, ConnectionClosed):
        raise NoAnswer(
            msg("The server at {address} did not answer. Try again.", address=invite.address)
        ) from None


async def _follow_request(socket: ClientConnection, waiting: Callable[[str], object]) -> None:
    """Passes on each change in what the request waits for, until the server closes the socket."""
    with suppress(ConnectionClosed):
        async for frame in socket:
            match codec.read_frame(frame):
                case [Error("owner_asked", text=text)]:
                    waiting(text)
                case [Error("replaced") as error]:
                    raise refusal(error)
