"""Passes the terminals that come through a tunnel on to the referee."""

import asyncio
import socket
from dataclasses import replace

from cryptography.hazmat.primitives.serialization import Encoding
from websockets.protocol import State

from clue_client.connection.carrier import MOST_CARRIED_BYTES, socket_through
from clue_client.hosting.page_connections import header_values
from clue_protocol.invite import fingerprint_of
from clue_protocol.wire.codec import TLS_SUBPROTOCOL
from clue_server import keys
from clue_server.net.connection import Connection
from clue_server.server import Server

_FLUSH_SECONDS = 2  # for the last bytes to reach a guest, once the referee has finished with them


class TunnelRelay:
    """Unwraps the pinned TLS in a terminal's WebSocket. A terminal with none is passed on whole."""

    def __init__(self, server: Server) -> None:
        self._listener = server.listener
        self._limits = replace(server.context.limits, message_bytes=MOST_CARRIED_BYTES)
        # Our own key even with --cert, whose key may change at each renewal, or with --plain.
        self._tls, certificate = keys.tls_context(keys.own_certificate(server.data), None)
        self.fingerprint = fingerprint_of(certificate.public_bytes(Encoding.DER))

    def adopt(
        self, transport: asyncio.Transport, request: bytes, address: str, by_tunnel: bool
    ) -> None:
        """Takes over a connection that the page's server accepted, and the request that it read."""
        if not (by_tunnel and _carries_tls(request)):
            self._listener.adopt(transport, request, address, by_tunnel)
            return
        outer = Connection(self._listener, self._limits, TLS_SUBPROTOCOL)
        outer.take_over(transport, request)

        async def open_socket() -> socket.socket:
            await outer.handshake(server_header=None)
            if outer.state is not State.OPEN:
                raise ConnectionAbortedError
            return socket_through(outer)

        def close(_: object) -> None:
            seconds = 0 if outer.state is State.CONNECTING else _FLUSH_SECONDS
            asyncio.get_running_loop().call_later(seconds, transport.abort)

        self._listener.adopt_tunnelled(open_socket, self._tls, address).add_done_callback(close)


def _carries_tls(request: bytes) -> bool:
    """Says whether a terminal asks for pinned TLS. A web page is left for the referee to refuse."""
    offered = header_values(request, "Sec-WebSocket-Protocol")
    is_web_page = bool(header_values(request, "Origin"))
    return not is_web_page and any(TLS_SUBPROTOCOL in value for value in offered)
