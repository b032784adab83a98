"""Gets the invite to a table that was chosen from the network's list, which holds no code."""

import asyncio
from collections.abc import Callable, Sequence

from websockets.exceptions import ConnectionClosed

from clue_client.connection.dial import PATIENCE_SECONDS, Unreachable, dial
from clue_client.connection.link import refusal
from clue_protocol.errors import ClueError, Misbehaved
from clue_protocol.invite import Invite
from clue_protocol.wire import codec
from clue_protocol.wire.intents import MOST_KNOWN_CODES, AskToJoin
from clue_protocol.wire.messages import Admitted, Error


async def ask_to_join(
    server: Invite,
    listing_id: str,
    name: str,
    known: Sequence[Invite],
    waiting: Callable[[str], object],
) -> Invite:
    """Returns the table's invite once its owner has said yes, or at once if it is among `known`.

    `waiting` is given a sentence to show while the owner is asked.
    """
    # Anyone can announce a table, so a code goes only to the server that it came from.
    codes = dict.fromkeys(it.code for it in known if it.fingerprint == server.fingerprint)
    request = AskToJoin(listing_id, name, tuple(codes)[:MOST_KNOWN_CODES])
    socket = await dial(server)
    try:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await socket.send(codec.pack(request))
                answer = codec.read_frame(await socket.recv())
        except (TimeoutError, ConnectionClosed):
            raise Unreachable(
                f"The server at {server.address} did not answer. Try again."
            ) from None
        match answer:
            case [Error("owner_asked", message)]:
                waiting(message)
                answer = codec.read_frame(await socket.recv())
    except ConnectionClosed:
        raise ClueError("The connection was lost before the table's owner answered.") from None
    finally:
        socket.transport.abort()
    match answer:
        case [Admitted(code)]:
            return server.to(code)
        case [Error() as error]:
            raise refusal(error)
    raise Misbehaved("The server did not answer your request to join.")
