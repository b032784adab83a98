"""Accepts TCP connections, and takes each through TLS and the WebSocket upgrade.

We accept sockets ourselves, so that an address is counted before it costs a TLS handshake.
"""

import asyncio
import ipaddress
import re
import socket
import ssl
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import State

from clue_protocol.wire.codec import CLOSED_BY_HOST, PROTOCOL_VERSION, SUBPROTOCOL, VERSION_HEADER
from clue_server.limits import Limits
from clue_server.log import log, log_bug
from clue_server.net.addresses import forwarded_address, household, parse_address
from clue_server.net.connection import Connection
from clue_server.net.handler import ConnectionHandler
from clue_server.net.reader import READ_BYTES, SocketReader
from clue_server.net.vouching import BROWSER_HEADER, vouched_address

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
Handshake = Callable[[], Awaitable[None]]
_OWN_FILES = 40  # kept for the store, the bots' processes and the like
_TOLD_WHY = 16  # connections past a limit that are told why; any more are simply closed
_NOT_YET_KNOWN = ""  # the address of a connection from a proxy, until its request is read
_MOST_REASON_BYTES = 123  # in a WebSocket's close frame


class Listener:
    """Accepts connections within the limits, and gives each to the handler."""

    def __init__(
        self,
        handler: ConnectionHandler,
        tls: ssl.SSLContext | None,
        limits: Limits,
        proxies: Collection[Network],
    ) -> None:
        self._handler, self._tls, self._limits, self._proxies = handler, tls, limits, proxies
        self._most = min(limits.connections, _raise_file_limit() - _OWN_FILES - _TOLD_WHY)
        self._addresses: dict[Connection, str] = {}
        self._counts: Counter[str] = Counter()
        self._visits: dict[asyncio.Task[None], Connection] = {}
        self._read_buffer = memoryview(bytearray(READ_BYTES))
        self._serving = True
        self._goodbye: tuple[int, str] = CloseCode.SERVICE_RESTART, ""
        self.closed_count = 0

    @property
    def open_count(self) -> int:
        return len(self._visits)

    def say_closed_by(self, name: str) -> None:
        """Makes `close` tell the guests who stopped the server, so that they suspect no fault."""
        self._goodbye = CLOSED_BY_HOST, name.encode()[:_MOST_REASON_BYTES].decode(errors="ignore")

    def is_serving(self) -> bool:
        """Returns whether connections are accepted. `websockets` asks during a handshake."""
        return self._serving

    async def accept(self, listener: socket.socket) -> None:
        while True:
            try:
                sock, peer = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:  # most likely out of files; the games go on meanwhile
                log.warning("cannot accept a connection: %s", error.strerror)
                await asyncio.sleep(0.2)
                continue
            connection = Connection(self, self._limits)
            self._start(connection, partial(self._shake_hands, connection, sock, peer[0]))
            await asyncio.sleep(0)  # so that it is counted before the next is accepted

    def adopt(
        self, transport: asyncio.Transport, request: bytes, address: str, by_tunnel: bool
    ) -> None:
        """Takes over a connection that the page's server accepted, and the request that it read.

        `address` is the guest's own, for the limits.
        """
        if not self._serving:
            transport.abort()
            return
        connection = Connection(self, self._limits)
        connection.by_tunnel = by_tunnel
        connection.take_over(transport, request)
        self._start(connection, partial(self._shake_hands_adopted, connection, address))

    def adopt_tunnelled(
        self, open_socket: Callable[[], Awaitable[socket.socket]], tls: ssl.SSLContext, address: str
    ) -> asyncio.Task[None]:
        """Serves a guest whose TLS comes inside a tunnel, and returns the task that does so.

        The guest counts against `address`, their own, from before `open_socket` is called.
        """
        connection = Connection(self, self._limits)
        connection.by_tunnel = True

        async def shake_hands() -> None:
            self._count(connection, address)
            if not self._drops(address):
                await self._start_tls(connection, await open_socket(), tls)
                await self._shake_hands_adopted(connection, address)

        return self._start(connection, shake_hands)

    def _start(self, connection: Connection, shake_hands: Handshake) -> asyncio.Task[None]:
        task = asyncio.create_task(self._visit(connection, shake_hands))
        self._visits[task] = connection
        task.add_done_callback(self._visits.pop)
        return task

    async def close(self) -> None:
        self._serving = False
        closing = []
        for visit, connection in self._visits.items():
            if connection.state is State.CONNECTING:
                visit.cancel()
            else:
                closing.append(connection.close(*self._goodbye))
        await asyncio.gather(*closing, *self._visits, return_exceptions=True)

    async def _visit(self, connection: Connection, shake_hands: Handshake) -> None:
        """Serves one connection until it ends. Each local here costs memory for every guest."""
        try:
            async with asyncio.timeout(self._limits.handshake_seconds):
                await shake_hands()
            if connection.request and connection.state is State.OPEN:
                code = connection.request.path.rstrip("/").rpartition("/")[2].upper()
                connection.forget_headers()
                await self._handler.receive(connection, code, self._addresses[connection])
        except (OSError, ConnectionClosed, WebSocketException):
            pass  # it left, or never spoke our protocol
        except Exception as error:
            log_bug("receiving a connection", error)
        finally:
            self.closed_count += 1
            self._uncount(connection)
            if hasattr(connection, "transport"):  # it has none before TLS is agreed
                connection.transport.abort()

    async def _shake_hands(self, connection: Connection, sock: socket.socket, peer: str) -> None:
        proxied = any(parse_address(peer) in network for network in self._proxies)
        self._count(connection, _NOT_YET_KNOWN if proxied else household(peer))
        if self._drops(household(peer)):
            sock.close()
            return

        def check(_: object, request: Request) -> Response | None:
            if browser := vouched_address(request.headers.get_all(BROWSER_HEADER)):
                connection.is_for_browser = True
                self._count(connection, browser)
            elif proxied:
                forwarded = forwarded_address(request.headers.get_all("X-Forwarded-For"))
                self._count(connection, household(forwarded or peer))
            return self._http_answer(connection, request)

        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self._start_tls(connection, sock, self._tls)
        await connection.handshake(check, server_header=None)

    async def _start_tls(
        self, connection: Connection, sock: socket.socket, tls: ssl.SSLContext | None
    ) -> None:
        """Joins the connection to the socket, through TLS if there is any."""
        loop, reader = asyncio.get_running_loop(), SocketReader(connection, self._read_buffer)
        await loop.connect_accepted_socket(lambda: reader, sock, ssl=tls)

    async def _shake_hands_adopted(self, connection: Connection, address: str) -> None:
        self._count(connection, address)
        await connection.handshake(
            lambda _, request: self._http_answer(connection, request), server_header=None
        )

    def _count(self, connection: Connection, address: str) -> None:
        """Counts the connection against this address, in place of any earlier one."""
        self._uncount(connection)
        self._addresses[connection] = address
        self._counts[address] += 1

    def _uncount(self, connection: Connection) -> None:
        if (address := self._addresses.pop(connection, None)) is not None:
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]

    def _drops(self, address: str) -> bool:
        """Says whether a newcomer is too far past a limit to be told why, and counts it if so."""
        own = self._counts[address] - self._limits.connections_per_address
        is_dropped = max(own, len(self._addresses) - self._most) > _TOLD_WHY
        if is_dropped:
            self._handler.refusals["dropped"] += 1
        return is_dropped

    def _http_answer(self, connection: Connection, request: Request) -> Response | None:
        """Returns the answer to a health check or a refused request, or None to upgrade it."""
        address = self._addresses[connection]
        if request.path == "/health":
            return connection.respond(HTTPStatus.OK, "ok\n")
        offered = re.findall(
            r"[^\s,]+", ",".join(request.headers.get_all("Sec-WebSocket-Protocol"))
        )
        if "Origin" in request.headers:
            status, why = HTTPStatus.FORBIDDEN, "Web pages cannot connect to a Clue server."
        elif SUBPROTOCOL not in offered:
            status = HTTPStatus.UPGRADE_REQUIRED
            why = f"This Clue server speaks {SUBPROTOCOL}. Join it with `clue join INVITE`."
        elif self._counts[address] > self._limits.connections_per_address:
            status = HTTPStatus.TOO_MANY_REQUESTS
            why = "Your address has too many connections to this server. Close some."
        elif len(self._addresses) > self._most:
            status, why = HTTPStatus.SERVICE_UNAVAILABLE, "This server is full. Try later."
        else:
            return None
        log.info("refused %s: %s", address, status.phrase)
        self._handler.refusals[f"http_{status.value}"] += 1
        response = connection.respond(status, f"{why}\n")
        response.headers[VERSION_HEADER] = str(PROTOCOL_VERSION)
        return response


def _raise_file_limit() -> int:
    """Raises this process's limit on open files as far as it may, and returns it."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        soft = hard
    return soft if soft > 0 else sys.maxsize
