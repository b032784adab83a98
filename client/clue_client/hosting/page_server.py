"""The page's HTTP server: its few routes, and a visitor behind each socket."""

import asyncio
import logging
import re
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from http import HTTPStatus
from pathlib import Path

from aiohttp import web

from clue_client.hosting.counting_process import CountingProcess
from clue_client.hosting.page_connections import ConnectionLimiter, Relay
from clue_client.invitations.browser_link import NOTES
from clue_client.invitations.pasted_code import PastedCode, read_pasted_code
from clue_client.storage.profile import Profile
from clue_client.text.catalogues import best_language
from clue_client.text.translator import translator_for
from clue_client.ui.web.access import AccessControl, TrustedProxy, TunnelEntrance, is_same_origin
from clue_client.ui.web.big_screen import show_table
from clue_client.ui.web.encrypted_socket import EncryptedSocket
from clue_client.ui.web.entry import CANNOT_SAVE, EntryFlow, code_form
from clue_client.ui.web.known_tables import TableLinks, tables_to_return_to
from clue_client.ui.web.noise import TAG_BYTES
from clue_client.ui.web.notes.drafts import Drafts
from clue_client.ui.web.notes.notebook import Notebook
from clue_client.ui.web.notes.page import keep_notes
from clue_client.ui.web.page_socket import TAP_BYTES, PageHello, PageSocket
from clue_client.ui.web.profiles import (
    BrowserProfiles,
    is_stored,
    notes_of,
    seat_to_return_to,
    table_codes,
)
from clue_client.ui.web.regions.big_screen import screen_notice
from clue_client.ui.web.rendering import STATIC_TYPES, Drawing, part, static_file, static_version
from clue_client.ui.web.table_state import PageOrigin
from clue_client.ui.web.visitor import BUG, Visitor, notice
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.invite import Invite
from clue_protocol.phrases import joined, msg
from clue_server.limits import Limits
from clue_server.log import log_bug

_HEARTBEAT_SECONDS = 15
_RELOAD_SECONDS = 2  # a page that is gone for less is not shown as away
# The paths that serve the page. A link may have its codes in the path, for connection.js to read.
_PAGE_PATH = re.compile("(?!static/)[A-Za-z0-9]{0,32}(/[A-Za-z0-9-]{1,16})?")
_NOTES = read_pasted_code(NOTES)
_KEPT_DRAFTS = 1000  # the drafts of this many browsers are kept, the most recently used
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src blob:; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_POLICY_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")  # a policy cannot name an IPv6 address
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
    "Server": "clue",
}
# aiohttp's own log prints a request's path, which may hold a table's code.
_SILENT = logging.Logger("clue.aiohttp", logging.CRITICAL + 1)


@dataclass(frozen=True)
class PageSettings:
    """Which tables a page leads to, and what it allows."""

    referee: Invite  # with no code; how this process reaches the tables
    has_table: Callable[[str], Awaitable[bool]]  # whether the page may lead to this code
    origin: PageOrigin
    profiles: Path
    table_lasts: Callable[[str], Awaitable[bool]]  # whether seats at this code are still of use
    limits: Limits = field(default_factory=Limits)
    tls: ssl.SSLContext | None = None
    proxies: Collection[TrustedProxy] = ()
    opens_tables: bool = False  # and offers notes beside them
    has_only_notes: bool = False
    password: str | None = field(default=None, repr=False)
    relay: Relay | None = None  # for terminals that come to the page's address
    solo: Visitor | None = None  # already at its table; whoever has the link is shown it


_VisitorKey = tuple[str, PastedCode, bool]  # a browser's secret, its link, and if it is a screen


def _why_closed(name: str | None) -> str:
    closed = msg("{name} has closed Clue.", name=name) if name else msg("The host has closed Clue.")
    return joined([closed, msg("Your seat is kept, and this page will come back.")])


def _draw_refusal(refusal: Refusal, hello: PageHello) -> Drawing:
    is_wrong_code = refusal.code == "no_such_table"
    if hello.is_screen:
        return screen_notice(str(refusal), asks_for_code=is_wrong_code)
    return code_form(str(refusal)) if is_wrong_code else notice(str(refusal))


def _policy_for(request: web.BaseRequest) -> str:
    """Returns the content security policy. Before Safari 16, 'self' may not cover a socket."""
    host = request.host
    return f"{_POLICY} ws://{host} wss://{host}" if _POLICY_HOST.fullmatch(host) else _POLICY


def _language_of(request: web.BaseRequest) -> str:
    return best_language(request.headers.get("Accept-Language", "").split(","))


def _error_page(request: web.BaseRequest, status: HTTPStatus, text: str) -> web.Response:
    return web.Response(status=status, text=translator_for(_language_of(request))(text))


class PageServer:
    """Answers requests, and keeps a visitor running for as long as its browser has a socket."""

    def __init__(self, settings: PageSettings) -> None:
        self.settings = settings
        self.access = AccessControl(settings.limits, settings.proxies)
        self._profiles = BrowserProfiles(settings.profiles)
        self._http = web.Server(self._respond, logger=_SILENT, access_log=None)
        self._connections = ConnectionLimiter(self._http, self.access)
        self._connections.relay = settings.relay
        self._came_by_tunnel: Callable[[str, str], None] = lambda *_: None
        self._visitors: dict[_VisitorKey, Visitor] = {}
        self._departures: dict[Visitor, asyncio.Task[None]] = {}
        self._sockets: dict[PageSocket, bool] = {}  # and whether each came by the tunnel
        self._tunnel_url = ""  # the last at which the tunnel was known to work
        self._counting = CountingProcess()
        self._drafts_of = lru_cache(_KEPT_DRAFTS)(lambda _profile_path: Drafts())

    @property
    def visitor_count(self) -> int:
        return len(self._visitors)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        await self._profiles.expire(self.settings.table_lasts)
        tls, patience = self.settings.tls, self.settings.limits.handshake_seconds
        server = await asyncio.get_running_loop().create_server(
            self._connections.protocol,
            sock=listener,
            ssl=tls,
            ssl_handshake_timeout=patience if tls else None,
        )
        try:
            yield
        finally:
            server.close()
            reason = _why_closed(self.settings.origin.owner_name)
            await asyncio.gather(*(page.close(reason) for page in self._sockets))
            self._http.pre_shutdown()
            await self._http.shutdown(0.5)
            for departure in self._departures.values():
                departure.cancel()
            await asyncio.gather(*(visitor.close() for visitor in self._visitors.values()))
            self._counting.close()

    @asynccontextmanager
    async def serving_tunnel(
        self, headers: Collection[str], relay: Relay, seated: Callable[[str, str], None]
    ) -> AsyncIterator[int]:
        """Gives a port for a tunnel. Only there are its forwarding headers believed.

        `seated` is told the table's code and the name of each browser that joins through it.
        """
        loop = asyncio.get_running_loop()
        server = await loop.create_server(self._connections.protocol, "127.0.0.1", 0)
        self.access.tunnel = TunnelEntrance(server.sockets[0].getsockname()[1], headers)
        self._connections.relay, self._came_by_tunnel = relay, seated
        try:
            yield self.access.tunnel.port
        finally:
            server.close()

    def announce_tunnel(self, url: str) -> None:
        """Tells the pages that came by the tunnel its address, so that they follow if it is new."""
        if url != self._tunnel_url:
            self._tunnel_url = url
            for page, by_tunnel in self._sockets.items():
                if by_tunnel:
                    page.unsent.tunnel_url = url

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            response = await self._route(request, self.access.address_of(request))
        except Refusal as refusal:
            response = _error_page(request, HTTPStatus.FORBIDDEN, str(refusal))
        except Exception as error:
            log_bug("serving the page", error)
            response = _error_page(request, HTTPStatus.INTERNAL_SERVER_ERROR, BUG)
        if not response.prepared:
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            response.headers["Content-Security-Policy"] = _policy_for(request)
            response.force_close()
        return response

    async def _route(self, request: web.BaseRequest, address: str) -> web.StreamResponse:
        path = request.path.strip("/")
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=HTTPStatus.METHOD_NOT_ALLOWED, headers={"Allow": "GET"})
        if path.startswith("static/") and (name := path.removeprefix("static/")) in STATIC_TYPES:
            headers = {
                "Cache-Control": "max-age=31536000, immutable",
                "Service-Worker-Allowed": "/",
            }
            kind = STATIC_TYPES[name]
            response = web.Response(
                body=static_file(name), content_type=kind, charset="utf-8", headers=headers
            )
            response.enable_compression()  # these files hold no secret
            return response
        if request.headers.get("Upgrade", "").lower() == "websocket":
            return await self._upgrade(request, address)
        # Every table has the same document, and only the socket says whether a code is right.
        status = HTTPStatus.OK if _PAGE_PATH.fullmatch(path) else HTTPStatus.NOT_FOUND
        html = part("shell", version=static_version()).html(_language_of(request))
        return web.Response(status=status, text=html, content_type="text/html")

    async def _upgrade(self, request: web.BaseRequest, address: str) -> web.StreamResponse:
        if request.path != "/socket" or not is_same_origin(request, self.settings.origin.urls):
            raise Refusal("not_allowed", "Only Clue's own page may connect here.")
        socket = web.WebSocketResponse(
            timeout=1,
            heartbeat=_HEARTBEAT_SECONDS,
            compress=False,  # it would mix secrets with chat
            max_msg_size=self.settings.limits.message_bytes + TAP_BYTES + TAG_BYTES,
        )
        if not socket.can_prepare(request):
            return web.Response(status=HTTPStatus.BAD_REQUEST, text="That is no WebSocket request.")
        try:
            await socket.prepare(request)
            self._connections.keep(request.transport)
            async with asyncio.timeout(self.settings.limits.hello_seconds):
                await self.access.wait_for_turn(address)
                page = PageSocket(await EncryptedSocket.accept(socket))
                hello = await page.hello()
            if hello:
                page.language, page.zone = best_language(hello.languages), hello.time_zone
                by_tunnel = self.access.tunnel_at(request.transport) is not None
                await self._serve_page(page, hello, address, by_tunnel)
        except (TimeoutError, ConnectionError):
            pass
        finally:
            if request.transport:
                request.transport.abort()  # or unsent bytes would stay in memory
        return socket

    async def _serve_page(
        self, page: PageSocket, hello: PageHello, address: str, by_tunnel: bool
    ) -> None:
        """Serves a page until its socket closes, or tells it why it cannot come in."""
        self._sockets[page] = by_tunnel
        try:
            with self.access.counting_browser(address):
                if by_tunnel:
                    page.unsent.tunnel_url = self._tunnel_url
                    if hello.proof:
                        await self._bring_seats(hello.proof, hello.secret, address)
                if key := await self._admit(page, hello, address):
                    await self._converse(page, key, address, by_tunnel)
        except Refusal as refusal:
            await page.show_last(_draw_refusal(refusal, hello))
        finally:
            del self._sockets[page]
            await page.close()

    async def _admit(self, page: PageSocket, hello: PageHello, address: str) -> _VisitorKey | None:
        """Checks a page's hello. Returns None if the page must first reload, or give a code."""
        if hello.version not in ("", static_version()):
            page.unsent.reload = True
            await page.flush()
            return None
        if hello.old_secret:
            try:
                self._profiles.exchange(hello.old_secret, hello.secret)
            except OSError:
                raise Refusal("not_allowed", CANNOT_SAVE) from None
        wanted, only_notes = read_pasted_code(hello.link), self.settings.has_only_notes
        wants_notes = wanted == _NOTES or (only_notes and not wanted.code)
        if wants_notes and (only_notes or self.settings.opens_tables) and not hello.is_screen:
            return hello.secret, _NOTES, False
        if wanted.code:
            await self._check_code(wanted.code, hello.secret, address)
        elif hello.is_screen:
            raise Refusal("no_such_table", msg("Type what follows the # in the table's link."))
        elif not self.settings.opens_tables:
            await page.show_last(code_form(tables=await self._tables_of(hello)))
            return None
        return hello.secret, wanted, hello.is_screen

    async def _bring_seats(self, proof: str, secret: str, address: str) -> None:
        """Gives a browser the profile that it had at the tunnel's last address, on a good proof."""
        try:
            own = self._profiles.of(secret)
            if is_stored(own) and (table_codes(own) or notes_of(own)):
                return  # or a link with someone else's proof would cost this browser its own
            self.access.check_guesses(address)
            if not (old := self._profiles.proved_by(proof, self._tunnel_url.lower())):
                self.access.guessed_wrong(address)
                return
            # Nothing may go on writing to either folder, or playing for the old secret.
            keys = [key for key, it in self._visitors.items() if it.profile.path in (old, own.path)]
            visitors = [self._visitors.pop(key) for key in keys]
            for visitor in visitors:
                if departure := self._departures.pop(visitor, None):
                    departure.cancel()
            await asyncio.gather(*(visitor.close() for visitor in visitors))
            try:
                self._profiles.move(old, secret)
            finally:
                await asyncio.gather(*(page.close() for it in visitors for page in it.sockets))
        except OSError:
            raise Refusal("not_allowed", CANNOT_SAVE) from None

    async def _check_code(self, code: str, secret: str, address: str) -> None:
        """Refuses a wrong code, and counts the guess. A seated browser is never locked out."""
        if not self._has_seat(secret, code):
            self.access.check_guesses(address)
        if not await self.settings.has_table(code):
            self.access.guessed_wrong(address)
            raise Refusal(
                "no_such_table", msg("No table here has that code. Ask the host for the link.")
            )

    async def _converse(
        self, page: PageSocket, key: _VisitorKey, address: str, by_tunnel: bool
    ) -> None:
        """Attaches a page to its visitor, and passes its taps on until its socket closes."""
        *_, is_screen = key
        visitor = (not is_screen and self.settings.solo) or self._visitors.get(key)
        visitor = visitor or self._start(key, address, by_tunnel, page.language)
        if departure := self._departures.pop(visitor, None):
            departure.cancel()
        visitor.attach(page)
        sending = asyncio.create_task(page.keep_sending())
        try:
            while tap := await page.next_tap():
                await self.access.wait_for_turn(address)
                visitor.tap(tap)
                page.acknowledge(tap)
        finally:
            sending.cancel()
            visitor.sockets.discard(page)
            if not visitor.sockets and visitor is self._visitors.get(key):
                self._departures[visitor] = asyncio.create_task(self._depart(key))

    async def _tables_of(self, hello: PageHello) -> TableLinks:
        profile, settings = self._profiles.of(hello.secret), self.settings
        return await tables_to_return_to(
            profile, settings.has_table, settings.referee, hello.time_zone
        )

    def _has_seat(self, secret: str, code: str) -> bool:
        with suppress(ClueError, OSError):
            invite = self.settings.referee.to(code)
            return seat_to_return_to(self._profiles.of(secret), invite) is not None
        return False

    def _start(self, key: _VisitorKey, address: str, by_tunnel: bool, language: str) -> Visitor:
        secret, (code, seat_code), is_screen = key
        visitor = self._visitors[key] = Visitor(Profile(None, language))
        if is_screen:
            invite, origin = self.settings.referee.to(code), self.settings.origin
            visitor.spawn(show_table(visitor, invite, origin, secret, address))
            return visitor
        flow = self._flow(visitor, key, address, by_tunnel)

        async def bring_to_open_pages(name: str) -> None:
            """Gives a moved seat to this browser's pages that have the table open already."""
            at_table = secret, PastedCode(code, None), False
            if older := self._visitors.get(at_table):
                await older.close()
                if older is self._visitors.get(at_table):  # its last page may have gone meanwhile
                    older.problem = ""
                    older.spawn(self._flow(older, at_table, address, by_tunnel).join(name))

        if code == _NOTES.code:
            visitor.spawn(self._keep_notes(flow))
        elif seat_code:
            visitor.spawn(flow.take_seat(seat_code, bring_to_open_pages))
        else:
            visitor.spawn(flow.join() if code else flow.open_table(self.settings.has_table))
        return visitor

    async def _keep_notes(self, flow: EntryFlow) -> None:
        """Shows a browser its notes. One that has none yet must give the server's password."""
        drafts = self._drafts_of(flow.profile.path)
        if flow.password and not (drafts.opening or notes_of(flow.profile)):
            await flow.ask_for_password()
        notebook = Notebook(flow.visitor, drafts, self._counting, self.access, flow.address)
        await keep_notes(notebook, has_front_page=self.settings.opens_tables)

    def _flow(self, visitor: Visitor, key: _VisitorKey, address: str, by_tunnel: bool) -> EntryFlow:
        (secret, (code, _), _), settings = key, self.settings
        visitor.profile = self._profiles.of(secret, visitor.profile.language)
        flow = EntryFlow(
            visitor,
            visitor.profile,
            settings.referee.to(code),
            address,
            self.access,
            settings.origin,
            settings.password,
            opens_tables=settings.opens_tables,
        )
        if by_tunnel:
            flow.seated = partial(self._came_by_tunnel, code)
        return flow

    async def _depart(self, key: _VisitorKey) -> None:
        """Closes the browser's client, so that the table sees that it is away."""
        await asyncio.sleep(_RELOAD_SECONDS)
        visitor = self._visitors.pop(key)
        del self._departures[visitor]
        await visitor.close()
