"""Counts and times the page's TCP connections, which aiohttp itself does not.

It also tells a terminal's connection from a browser's, so that one address can serve both.
"""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import cast

from clue_client.ui.web.access import AccessControl
from clue_protocol.wire.codec import TLS_SUBPROTOCOL
from clue_server.net.addresses import household

_PER_BROWSER = 4  # a page's socket, and the files that it loads at once
_LONGEST_HEAD = 16 * 1024

# Takes over a connection. It is also given the bytes read so far, the guest's address, and whether
# the guest came by the tunnel.
Relay = Callable[[asyncio.Transport, bytes, str, bool], None]


class ConnectionLimiter:
    """Hands each connection within the limits to the HTTP server, and drops those that stall."""

    def __init__(self, http: Callable[[], asyncio.Protocol], access: AccessControl) -> None:
        self._http, self._access = http, access
        self.relay: Relay | None = None  # to a referee in this process
        self._open: dict[asyncio.BaseTransport, tuple[str, asyncio.TimerHandle]] = {}

    def protocol(self) -> asyncio.Protocol:
        """Makes the protocol of a new connection, for `create_server`."""
        return _FirstRequest(self._accept, self._hand_on)

    def keep(self, transport: asyncio.BaseTransport | None) -> None:
        """Lifts the time limit from a WebSocket. Any other connection has `handshake_seconds`."""
        if transport in self._open:
            self._open[transport][1].cancel()

    def _accept(self, transport: asyncio.Transport) -> None:
        self._open = {one: kept for one, kept in self._open.items() if not one.is_closing()}
        peer, limits = transport.get_extra_info("peername"), self._access.limits
        if not peer or self._is_past_a_limit(transport, peer[0]):
            transport.abort()
            return
        timer = asyncio.get_running_loop().call_later(limits.handshake_seconds, transport.abort)
        self._open[transport] = household(peer[0]), timer

    def _hand_on(self, transport: asyncio.Transport, head: bytes) -> None:
        if transport not in self._open:
            return
        values_of = partial(header_values, head)
        offered = ",".join(values_of("Sec-WebSocket-Protocol"))
        is_terminal = "clue.v" in offered or TLS_SUBPROTOCOL in offered
        address = self._access.address_to_relay(transport, values_of) if is_terminal else None
        if self.relay and address:
            self._open.pop(transport)[1].cancel()  # the referee has limits of its own
            self.relay(transport, head, address, bool(self._access.tunnel_at(transport)))
            return
        http = self._http()
        transport.set_protocol(http)
        http.connection_made(transport)
        http.data_received(head)

    def _is_past_a_limit(self, transport: asyncio.Transport, peer: str) -> bool:
        limits, address = self._access.limits, household(peer)
        if len(self._open) >= _PER_BROWSER * limits.browsers:
            return True
        if self._access.proxy_at(peer) or self._access.tunnel_at(transport):
            return False
        own = sum(
            other == address and not self._access.tunnel_at(one)
            for one, (other, _) in self._open.items()
        )
        return own >= _PER_BROWSER * limits.browsers_per_address


def header_values(head: bytes, name: str) -> list[str]:
    """Returns each value that a request gives for one header."""
    headers = head.partition(b"\r\n\r\n")[0].decode("latin-1")
    return re.findall(rf"\r\n{re.escape(name)}:([^\r]*)", headers, re.IGNORECASE)


class _FirstRequest(asyncio.Protocol):
    """Reads a connection as far as the end of its headers."""

    def __init__(
        self,
        accept: Callable[[asyncio.Transport], None],
        hand_on: Callable[[asyncio.Transport, bytes], None],
    ) -> None:
        self._accept, self._hand_on, self._head = accept, hand_on, b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._accept(self._transport)

    def data_received(self, data: bytes) -> None:
        self._head += data
        if b"\r\n\r\n" in self._head or len(self._head) > _LONGEST_HEAD:
            self._hand_on(self._transport, self._head)
