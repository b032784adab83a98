"""Carries a byte stream in a WebSocket, so that pinned TLS can pass through a tunnel.

Each end is given a real socket, on which it speaks TLS as it would on any other.
"""

import asyncio
import socket
from contextlib import suppress

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed

MOST_CARRIED_BYTES = 16 * 1024  # in one message
_carrying: set[asyncio.Task[None]] = set()  # the event loop keeps no task alive by itself


def socket_through(websocket: Connection) -> socket.socket:
    """Returns a socket whose bytes travel in the WebSocket. Closing either ends the other."""
    try:
        theirs, ours = socket.socketpair()
    except OSError:
        websocket.transport.abort()
        raise
    theirs.setblocking(False)
    ours.setblocking(False)
    task = asyncio.create_task(_carry(websocket, ours))
    _carrying.add(task)
    task.add_done_callback(_carrying.discard)
    return theirs


async def _carry(websocket: Connection, sock: socket.socket) -> None:
    receiving = asyncio.create_task(_receive(websocket, sock))
    try:
        await _send(websocket, sock)
        await websocket.close()
    finally:
        websocket.transport.abort()
        receiving.cancel()
        receiving.add_done_callback(lambda _: sock.close())


async def _send(websocket: Connection, sock: socket.socket) -> None:
    """Sends what is written to the socket, until the socket is closed."""
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        while data := await loop.sock_recv(sock, MOST_CARRIED_BYTES):
            with suppress(ConnectionClosed):  # what has arrived must still be delivered
                await websocket.send(data)


async def _receive(websocket: Connection, sock: socket.socket) -> None:
    """Writes what arrives to the socket, and then ends its stream. So does an empty message."""
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        with suppress(ConnectionClosed):
            while data := await websocket.recv(decode=False):
                await loop.sock_sendall(sock, data)
                await asyncio.sleep(0)  # a flood must not hold up everyone else
        sock.shutdown(socket.SHUT_WR)
