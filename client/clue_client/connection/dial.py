"""Connects to a server, and checks its key before sending anything."""

import asyncio
import errno
import logging
import os
import socket
import ssl
import sys
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache, partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.http11 import Response
from websockets.typing import Subprotocol

from clue_client.connection.carrier import MOST_CARRIED_BYTES, socket_through
from clue_client.connection.resets import hide_resets
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.invite import Invite, fingerprint_of
from clue_protocol.phrases import joined, msg
from clue_protocol.text import harmless
from clue_protocol.wire.codec import PROTOCOL_VERSION, SUBPROTOCOL, TLS_SUBPROTOCOL, VERSION_HEADER

LARGEST_FRAME = 8 * 1024 * 1024
PATIENCE_SECONDS = 8
# Sent by every connection that a task makes, or a task that it starts, such as to reconnect.
extra_headers: ContextVar[Mapping[str, str] | None] = ContextVar("extra_headers", default=None)
# The library's own log prints payloads at DEBUG, so it gets a logger outside the tree.
_SILENT = logging.Logger("clue.websockets", logging.CRITICAL + 1)


class Unreachable(ClueError):
    """The invite's server cannot be reached, is not the invite's, or will not speak to us."""


class OtherProtocol(Unreachable):
    """The server speaks a later version of the protocol, so trying again cannot help."""


class OtherKey(Unreachable):
    """What answers at the invite's address does not have the invite's key."""


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # never followed: the invite names the server


_connect = partial(
    _Connect,
    compression=None,
    proxy=None,
    open_timeout=PATIENCE_SECONDS,
    close_timeout=1,
    logger=_SILENT,
)


@cache
def _tls(authorities: bool) -> ssl.SSLContext:
    if authorities:
        return _trusting_authorities()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # The pinned key stands in for checks of names and dates.
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _trusting_authorities() -> ssl.SSLContext:
    """Returns a context that trusts the system's authorities, or those in OpenSSL's variables."""
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return ssl.create_default_context()
    import truststore  # without it, python.org's build for macOS trusts nobody

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _key_of(transport: asyncio.BaseTransport) -> str | None:
    try:
        return fingerprint_of(transport.get_extra_info("ssl_object").getpeercert(True))
    except Exception:  # a stranger's certificate can fail to parse in many ways
        return None


async def dial(invite: Invite) -> ClientConnection:
    """Opens a WebSocket to the invite's table, once the server has been recognised."""
    if invite.bare:
        raise Unreadable(
            msg(
                "{invite} is only part of an invite, so the server cannot be checked. Use the "
                "whole invite.",
                invite=str(invite),
            )
        )

    hide_resets()

    class Pinned(ClientConnection):
        async def handshake(self, *arguments: Any, **keywords: Any) -> None:
            # Before the upgrade, whose path is the table's code.
            if invite.fingerprint and _key_of(self.transport) != invite.fingerprint:
                raise OtherKey(
                    msg(
                        "The server at {address} has another key than the one in the invite, "
                        "so it was told nothing. Ask the host for a new invite.",
                        address=invite.address,
                    )
                )
            await super().handshake(*arguments, **keywords)

    try:
        return await _connect(
            f"wss://{invite.address}/{invite.code}",
            sock=await _socket_in_tunnel(invite) if invite.is_pinned_in_tunnel else None,
            ssl=_tls(authorities=not invite.fingerprint),
            subprotocols=[Subprotocol(SUBPROTOCOL)],
            additional_headers=extra_headers.get(),
            create_connection=Pinned,
            max_size=LARGEST_FRAME,
            max_queue=2,
            ping_interval=10,
            ping_timeout=10,
        )
    except (OSError, WebSocketException, EOFError) as error:
        if isinstance(error, InvalidStatus):
            _check_protocol(error.response)
        raise Unreachable(_explain(invite, error)) from None


async def _socket_in_tunnel(invite: Invite) -> socket.socket:
    """Returns a socket that leads through the invite's tunnel, whose provider is told no code."""
    try:
        outer = await _connect(
            f"wss://{invite.address}/",
            ssl=_tls(authorities=True),
            subprotocols=[Subprotocol(TLS_SUBPROTOCOL)],
            max_size=MOST_CARRIED_BYTES,
            ping_interval=None,  # the connection inside has its own
        )
    except InvalidStatus:  # anyone on the way could have written it, so none of it is believed
        raise Unreachable(
            msg(
                "The tunnel at {address} does not lead to a Clue server now. Check that the "
                "host still has the game open, or ask them for a new invite.",
                address=invite.address,
            )
        ) from None
    return socket_through(outer)


async def fingerprint_at(invite: Invite) -> str:
    """Returns the fingerprint of whatever answers at the invite's address."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            _, writer = await asyncio.open_connection(invite.host, invite.port, ssl=_tls(False))
    except OSError as error:
        raise Unreachable(_explain(invite, error)) from None
    fingerprint = _key_of(writer.transport)
    writer.transport.abort()
    if fingerprint is None:
        raise Unreachable(_not_clue(invite))
    return fingerprint


def _explain(invite: Invite, error: Exception) -> str:
    match error:
        case InvalidStatus():
            return _turned_away(invite, error.response)
        case ssl.SSLCertVerificationError():
            cause = harmless(str(getattr(error, "verify_message", error))).strip(" .")
            return msg(
                "This computer does not accept the certificate at {address} ({cause}). "
                "Tell the host.",
                address=invite.address,
                cause=cause,
            )
        case socket.gaierror():
            return msg(
                "No computer is called {host}. Check the invite, and your connection.",
                host=invite.host,
            )
        case ssl.SSLError() | WebSocketException() | EOFError():
            return _not_clue(invite)
        case OSError(errno=errno.EHOSTUNREACH) if _needs_local_network_permission(invite):
            return msg(
                "This Mac cannot reach {address}. Allow your terminal in System Settings, under "
                "Privacy & Security, Local Network. If it is allowed already, check that the "
                "host's computer is on, and on your network.",
                address=invite.address,
            )
    return joined([msg("Nothing answers at {address}.", address=invite.address), _advice(invite)])


def _advice(invite: Invite) -> str:
    """Returns what to check when nothing answers, which depends on how far the address reaches."""
    match invite.reach:
        case "computer":
            return msg(
                "That address works only on the host's own computer. If this is it, check "
                "that the game is still open."
            )
        case "network":
            return msg(
                "Check that the host still has the game open, and that their firewall lets "
                "port {port} in. That is a private address: if you are not on the host's "
                "network, it cannot work, and you need an invite that reaches further.",
                port=invite.port,
            )
        case "private network":
            return msg(
                "That address is on a private network such as Tailscale, which you must have "
                "joined. Check too that the host still has the game open."
            )
    return msg(
        "Check that the host still has the game open, and that their router and firewall let "
        "port {port} in.",
        port=invite.port,
    )


def _needs_local_network_permission(invite: Invite) -> bool:
    return sys.platform == "darwin" and invite.reach == "network"


def _protocol_of(response: Response) -> int | None:
    theirs = "".join(response.headers.get_all(VERSION_HEADER))
    return int(theirs) if theirs.isascii() and theirs.isdigit() and len(theirs) < 5 else None


def _check_protocol(response: Response) -> None:
    theirs = _protocol_of(response)
    if theirs and theirs > PROTOCOL_VERSION:
        raise OtherProtocol(
            msg(
                "The server speaks protocol {theirs}, and you speak {ours}. Upgrade your clue.",
                theirs=theirs,
                ours=PROTOCOL_VERSION,
            )
        ) from None


def _turned_away(invite: Invite, response: Response) -> str:
    """Returns why the server refused: in our words if we know its status, and else in its own."""
    if _protocol_of(response) is None:
        return _not_clue(invite)
    match response.status_code:
        case HTTPStatus.SERVICE_UNAVAILABLE:
            return msg("This server is full. Try later.")
        case HTTPStatus.TOO_MANY_REQUESTS:
            return msg("Your address has too many connections to this server. Close some.")
        case HTTPStatus.UPGRADE_REQUIRED:
            return msg("This server runs another version of Clue. Ask the host to upgrade it.")
    return harmless(response.body[:300].decode(errors="replace").strip())


def _not_clue(invite: Invite) -> str:
    return msg(
        "What answers at {address} is not a Clue server. Check the invite with the host.",
        address=invite.address,
    )
