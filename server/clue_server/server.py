"""Starts a server from its settings, and stops it."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Collection, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.serialization import Encoding

from clue_protocol.bot import Think
from clue_protocol.invite import DEFAULT_PORT, Invite, fingerprint_of, read_address
from clue_server import keys
from clue_server.clock import RunningClock
from clue_server.context import ServerContext
from clue_server.data_folder import DATABASE, LOG, claim
from clue_server.limits import Limits
from clue_server.log import log, logging_to
from clue_server.net.addresses import listen, own_addresses
from clue_server.net.handler import ConnectionHandler
from clue_server.net.listener import Listener, Network
from clue_server.net.openers import HomeOpeners
from clue_server.status_port import StatusPort
from clue_server.store.lost_keys import check_keys
from clue_server.store.sqlite import Store
from clue_server.tables.registry import TableRegistry
from clue_server.tables.waking import keep_time, keep_waking
from clue_server.turn_alerts.sender import AlertSender, Translate, untranslated
from clue_server.turn_alerts.services import NotifyHost


@dataclass(frozen=True)
class ServerSettings:
    """Where a server listens and keeps its data, and what it allows."""

    data: Path
    bind: str | None = None
    port: int = DEFAULT_PORT
    announce: bool = True
    public_address: str | None = None
    cert: Path | None = None
    key: Path | None = None
    plain: bool = False
    trusted_proxies: tuple[Network, ...] = ()
    password: str | None = field(default=None, repr=False)
    # For a server on a player's own computer, where nobody from outside may open a table.
    # The player's own client opens tables with this.
    host_password: str | None = field(default=None, repr=False)
    allow_rigged: bool = False
    limits: Limits = field(default_factory=Limits)
    notify_hosts: tuple[NotifyHost, ...] = ()  # for turn alerts, beside the three services' own
    translate: Translate = untranslated  # for turn alerts; the catalogues are the client's
    log_to_file: bool = False  # in the data folder, for a server whose screen is a player's
    never_expire: Callable[[], Collection[str]] = frozenset  # gives the codes of tables to keep
    clock: Callable[[float], RunningClock] = RunningClock  # given its reading at the last stop


@dataclass(frozen=True)
class Server:
    """A running server, and the invites that reach it."""

    invites: list[Invite]  # with no code; the best comes first
    local: Invite  # for a player on this computer
    direct: list[Invite]  # pinned, to this computer's own addresses; none without TLS
    host: str  # the address that it listens on
    port: int
    data: Path
    password: str | None = field(repr=False)
    mapping_nonce: bytes = field(repr=False)  # proves to a router that a mapping is this server's
    context: ServerContext
    tables: TableRegistry
    handler: ConnectionHandler
    listener: Listener


@asynccontextmanager
async def serving(settings: ServerSettings, think: Think) -> AsyncIterator[Server]:
    """Runs a server for as long as the context lasts. `think` makes its bots' moves."""
    async with AsyncExitStack() as parts:

        def run(work: Coroutine[Any, Any, None]) -> None:
            task = asyncio.create_task(work)
            parts.push_async_callback(asyncio.wait, [task])
            parts.callback(task.cancel)

        parts.enter_context(claim(settings.data))
        if settings.log_to_file:
            parts.enter_context(logging_to(settings.data / LOG))
        check_keys(settings.data, pinned=not (settings.plain or settings.cert))
        sock = parts.enter_context(listen(settings.bind, settings.port))
        tls, invites, direct = _tls_and_invites(settings, sock)
        store = Store(settings.data / DATABASE)
        parts.push_async_callback(store.close)

        announce = None
        on_lan = [invite for invite in direct if invite.reach != "computer"]
        if settings.announce and on_lan:
            from clue_server.net.mdns import MdnsAnnouncer  # zeroconf is slow to import

            hosts = [invite.host for invite in on_lan]
            announcer = MdnsAnnouncer(hosts, on_lan[0].port, on_lan[0].fingerprint or "")
            announce = announcer.announce
            run(announcer.run())

        key, limits = keys.referee_key(settings.data), settings.limits
        clock = settings.clock(await store.clock_seconds())
        alerts = AlertSender(limits, settings.notify_hosts, settings.translate)
        # After the tables, since a player who is cut off on her turn is alerted as she goes.
        parts.push_async_callback(alerts.close)
        context = ServerContext(
            store,
            key,
            invites[0],
            think,
            limits,
            settings.allow_rigged,
            announce,
            clock=clock,
            alerts=alerts,
        )
        tables = TableRegistry(context, settings.never_expire)
        parts.callback(tables.close)
        run(keep_time(context))
        home = None
        if settings.host_password:
            home = HomeOpeners(settings.host_password, settings.public_address is not None)
        handler = ConnectionHandler(context, tables, settings.password, home)
        listener = Listener(handler, tls, limits, settings.trusted_proxies)
        parts.push_async_callback(listener.close)
        run(tables.keep_expiring())
        run(keep_waking(context, tables))
        run(listener.accept(sock))
        host, port = sock.getsockname()[:2]
        await parts.enter_async_context(StatusPort(context, tables, port).open(settings.data))
        log.info("listening on %s, with data in %s", Invite(host, port).address, settings.data)
        yield Server(
            invites=invites,
            local=(direct or invites)[-1],
            direct=direct,
            host=host,
            port=port,
            data=settings.data,
            password=settings.password,
            mapping_nonce=keys.derived_secret(settings.data, "port mapping")[:12],
            context=context,
            tables=tables,
            handler=handler,
            listener=listener,
        )
    log.info("stopped")


def _tls_and_invites(
    settings: ServerSettings, sock: socket.socket
) -> tuple[ssl.SSLContext | None, list[Invite], list[Invite]]:
    """Returns the TLS context, the invites to hand out, and the pinned ones to our addresses."""
    port = sock.getsockname()[1]
    public = settings.public_address
    if settings.plain:
        assert public
        return None, [Invite(*read_address(public, 443), authorities=True)], []

    path = settings.cert or keys.own_certificate(settings.data)
    tls, certificate = keys.tls_context(path, settings.key)
    pin = fingerprint_of(certificate.public_bytes(Encoding.DER))
    direct = [Invite(host, port, fingerprint=pin) for host in own_addresses(sock)]
    if settings.cert:
        name = public or keys.certified_name(certificate) or direct[0].host
        return tls, [Invite(*read_address(name, port), authorities=True)], direct
    outside = [Invite(*read_address(public, port), fingerprint=pin)] if public else []
    return tls, outside + direct, direct
