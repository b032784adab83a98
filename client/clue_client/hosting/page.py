"""Starts the page's server for `--browser`: its socket, its TLS, and the links that reach it."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import cache
from hmac import compare_digest

from clue_client.hosting.page_server import PageServer, PageSettings
from clue_client.hosting.settings import server_settings
from clue_client.hosting.staying_awake import stay_awake
from clue_client.invitations.browser_link import PageRequest
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.ui.web.access import TrustedProxy
from clue_client.ui.web.profiles import table_codes
from clue_client.ui.web.table_state import PageOrigin
from clue_client.ui.web.visitor import Visitor
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite, read_address
from clue_protocol.phrases import msg
from clue_server import keys
from clue_server.data_folder import BROWSERS
from clue_server.net.addresses import PortInUse, is_nearby, listen, own_addresses
from clue_server.server import Server, ServerSettings

_LOCKED_PHONE_SECONDS = 1800  # at a real table, every phone may be locked between turns
MAY_SLEEP = msg(
    "This computer would not let Clue keep it awake. "
    "If it falls asleep, the phones that play through it lose the table until it wakes."
)


@dataclass(frozen=True)
class ListeningPage:
    """A page's server, and the port that it listens on."""

    server: PageServer
    port: int

    @property
    def urls(self) -> list[str]:
        return self.server.settings.origin.urls

    @property
    def visitor_count(self) -> int:
        return self.server.visitor_count


@asynccontextmanager
async def page_for_table(
    request: PageRequest, solo: Visitor | None = None
) -> AsyncIterator[ListeningPage]:
    """Serves a page that leads to one table, whatever else its server holds."""

    async def has_table(code: str) -> bool:
        return compare_digest(code, request.invite.code)

    profiles, table_lasts = request.profile.disk_folder(BROWSERS), _is_table_of(request.profile)
    network = server_settings(request.network, profiles, None)
    origin = PageOrigin([], request.guest_name is None, request.guest_name)
    page = PageSettings(request.invite.to(""), has_table, origin, profiles, table_lasts, solo=solo)
    async with AsyncExitStack() as parts:
        serving = _serving(page, network, request.port, request.may_change_port)
        listening = await parts.enter_async_context(serving)
        if request.guest_name is not None:  # a host's server already keeps its computer awake
            awake = stay_awake(lambda: listening.visitor_count, lambda _: request.warn(MAY_SLEEP))
            parts.callback(asyncio.create_task(awake).cancel)
        yield listening


@asynccontextmanager
async def page_for_notes(
    profile: Profile, bind: str | None, port: int, warn: Callable[[str], None]
) -> AsyncIterator[ListeningPage]:
    """Serves a page that leads to no table, where each browser keeps notes of a real game."""

    async def has_table(_code: str) -> bool:
        return False

    profiles, origin = profile.disk_folder(BROWSERS), PageOrigin([], is_host=False)
    network = server_settings(NetworkSettings(bind=bind), profiles, None)
    no_referee, lasts = Invite("", 0), _is_table_of(profile)
    page = PageSettings(no_referee, has_table, origin, profiles, lasts, has_only_notes=True)
    async with AsyncExitStack() as parts:
        listening = await parts.enter_async_context(_serving(page, network, port, False))
        needed_until = 0.0

        def is_needed() -> bool:
            nonlocal needed_until
            if listening.visitor_count:
                needed_until = time.monotonic() + _LOCKED_PHONE_SECONDS
            return time.monotonic() < needed_until

        awake = stay_awake(is_needed, warn)
        parts.callback(asyncio.create_task(awake).cancel)
        yield listening


def _is_table_of(profile: Profile) -> Callable[[str], Awaitable[bool]]:
    """Returns a function that says whether a code is that of one of this person's tables."""
    own_tables = cache(lambda: table_codes(profile))

    async def table_lasts(code: str) -> bool:
        return code in await asyncio.to_thread(own_tables)

    return table_lasts


@asynccontextmanager
async def page_for_server(
    server: Server, settings: ServerSettings, port: int
) -> AsyncIterator[ListeningPage]:
    """Serves a page that leads to every table, and where a visitor can open one."""

    async def has_table(code: str) -> bool:
        if table := await server.tables.find(code):
            server.tables.release(table)
        return table is not None

    page = PageSettings(
        server.local,
        has_table,
        PageOrigin(server.context.page_urls, is_host=True, stays_on=True),
        settings.data / BROWSERS,
        server.context.store.holds,
        opens_tables=True,
        password=server.password,
        relay=server.listener.adopt,
    )
    async with _serving(page, settings, port, may_change_port=False) as listening:
        yield listening


@asynccontextmanager
async def _serving(
    page: PageSettings, network: ServerSettings, port: int, may_change_port: bool
) -> AsyncIterator[ListeningPage]:
    tls = name = None
    if network.cert:
        tls, certificate = keys.tls_context(network.cert, network.key)
        name = keys.certified_name(certificate)
    with _listen(network.bind, port, may_change_port) as listener:
        page.origin.urls[:] = _urls(listener, network, name)
        proxies = [TrustedProxy(proxy) for proxy in network.trusted_proxies]
        server = PageServer(replace(page, limits=network.limits, tls=tls, proxies=proxies))
        async with server.serving(listener):
            yield ListeningPage(server, listener.getsockname()[1])


def _listen(bind: str | None, port: int, may_change_port: bool) -> socket.socket:
    try:
        return listen(bind, port)
    except PortInUse:
        if may_change_port:
            return listen(bind, 0)
        raise PortInUse(
            msg(
                "Port {port} is in use, perhaps by another game's page. Close that, or choose "
                "another with --browser-port (0 picks a free one).",
                port=port,
            )
        ) from None


def _urls(listener: socket.socket, network: ServerSettings, certified: str | None) -> list[str]:
    """Lists the page's addresses, best first. `certified` is the name in its certificate."""
    port, own, public = listener.getsockname()[1], own_addresses(listener), network.public_address
    if network.cert:
        host = read_address(public, port)[0] if public else certified or own[0]
        return [_url("https", host, port)]
    urls = [_url("http", host, port) for host in own if is_nearby(host)]
    if network.plain and public and network.trusted_proxies:
        urls.insert(0, _url("https", *read_address(public, 443)))
    if not urls:
        raise ClueError(
            msg(
                "{address} is a public address, and the page is never served there over plain "
                "http. Add --cert, or bind to a private address.",
                address=own[0],
            )
        )
    return urls[:-1] if len(urls) > 1 else urls  # loopback, the last, is no use beside a better one


def _url(scheme: str, host: str, port: int) -> str:
    default = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{Invite(host, port).address.removesuffix(default)}"
