"""Finds tables on the LAN, by multicast DNS. Anyone there can announce anything."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from clue_protocol.invite import Invite
from clue_protocol.listing import SERVICE, Listing, read_listing, read_server_listing
from clue_protocol.phrases import msg

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, ServiceStateChange, Zeroconf

T = TypeVar("T")

MOST_TABLES = 50
NONE_FOUND = (
    msg("No tables were found on this network. Things to try:"),
    msg("- On the host's computer, answer the firewall's prompt with Allow."),
    msg('- On Windows, set the network to "Private": a "Public" one hides tables.'),
    msg("- On macOS, give the terminal the Local Network permission (Privacy & Security)."),
    msg("- Leave guest Wi-Fi, which keeps devices apart."),
    msg("- Or ask the host for the invite, which needs no discovery."),
)


@dataclass(frozen=True)
class Found:
    """A table that was announced on the LAN."""

    listing: Listing
    invites: list[Invite]  # one for each of the host's addresses, with no code


def browsing(changed: Callable[[list[Found]], None]) -> AbstractAsyncContextManager[None]:
    """Calls `changed` with all the open tables in sight, whenever one comes, changes or goes."""
    return _browsing(_table, changed)


def browsing_servers(
    changed: Callable[[list[list[Invite]]], None],
) -> AbstractAsyncContextManager[None]:
    """Calls `changed` with each server's addresses and key, even if its tables are locked."""
    return _browsing(_server, changed)


def _table(service: "ServiceInfo") -> Found | None:
    listing = read_listing(service.properties)
    invites = listing.invites(service.parsed_addresses(), service.port or 0) if listing else []
    return Found(listing, invites) if listing and invites else None


def _server(service: "ServiceInfo") -> list[Invite] | None:
    listing = read_server_listing(service.properties)
    return listing.invites(service.parsed_addresses(), service.port or 0) if listing else None


@asynccontextmanager
async def _browsing(
    read: Callable[["ServiceInfo"], T | None], changed: Callable[[list[T]], None]
) -> AsyncIterator[None]:
    from zeroconf import Error as ZeroconfError
    from zeroconf import ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    in_sight: dict[str, T] = {}
    asking: dict[str, asyncio.Task[None]] = {}

    async def ask(zeroconf: "Zeroconf", name: str) -> None:
        with suppress(ZeroconfError):
            service = AsyncServiceInfo(SERVICE, name)
            await service.async_request(zeroconf, 3000)
            if found := read(service):
                in_sight[name] = found
                changed([*in_sight.values()])

    def notice(
        zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        if earlier := asking.pop(name, None):
            earlier.cancel()
        if state_change is ServiceStateChange.Removed:
            in_sight.pop(name, None)
            changed([*in_sight.values()])
        elif len(asking) < MOST_TABLES:
            asking[name] = asyncio.create_task(ask(zeroconf, name))

    async with AsyncExitStack() as parts:
        with suppress(OSError, RuntimeError):  # no network to browse, so nothing is found
            zeroconf = (await parts.enter_async_context(AsyncZeroconf())).zeroconf
            await parts.enter_async_context(AsyncServiceBrowser(zeroconf, SERVICE, [notice]))
        try:
            yield
        finally:
            for task in asking.values():
                task.cancel()
