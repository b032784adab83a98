"""Lists tables on the LAN, by multicast DNS."""

import asyncio
import secrets

from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from clue_protocol.listing import SERVICE, Listing, ServerListing, listed_options
from clue_protocol.permissions import capacity
from clue_protocol.wire.messages import Lobby
from clue_server.log import log


class MdnsAnnouncer:
    """Keeps a DNS-SD service registered for each table that asks to be announced.

    Locked tables share one, which is named after the server. No table's code comes here.
    """

    def __init__(self, addresses: list[str], port: int, fingerprint: str) -> None:
        self._addresses, self._port, self._fingerprint = addresses, port, fingerprint
        self._server_name = f"clue-{secrets.token_hex(4)}"
        self._wanted: dict[str, Listing | ServerListing] = {}  # by the listing's id
        self._changed = asyncio.Event()

    def announce(self, listing_id: str, lobby: Lobby | None) -> None:
        """Lists a table as its lobby now stands or, with None, withdraws it."""
        listing = self._listing(listing_id, lobby) if lobby else None
        if self._wanted.get(listing_id) == listing:
            return
        if listing:
            self._wanted[listing_id] = listing
        else:
            del self._wanted[listing_id]
        self._changed.set()

    async def run(self) -> None:
        """Registers the services until it is cancelled. It opens no socket before the first."""
        await self._changed.wait()
        try:
            ipv4 = [address for address in self._addresses if ":" not in address]
            async with AsyncZeroconf(interfaces=ipv4 or self._addresses) as zeroconf:
                await self._keep_up(zeroconf)
        except (OSError, RuntimeError, ZeroconfError) as error:
            log.warning("cannot announce tables, so send the invite: %s", error)

    async def _keep_up(self, zeroconf: AsyncZeroconf) -> None:
        told: dict[str, Listing | ServerListing] = {}  # by the service's name
        while await self._changed.wait():
            self._changed.clear()
            before, told = told, {self._name(it): it for it in self._wanted.values()}
            for name in before.keys() - told.keys():
                await zeroconf.async_unregister_service(self._service(before[name]))
            for name, listing in told.items():
                if name not in before:
                    # Our names are random, so there is no need to probe for a clash.
                    service = self._service(listing)
                    await zeroconf.async_register_service(service, cooperating_responders=True)
                elif listing != before[name]:
                    await zeroconf.async_update_service(self._service(listing))

    def _listing(self, listing_id: str, lobby: Lobby) -> Listing | ServerListing:
        if lobby.locked:
            return ServerListing(self._fingerprint)
        options = lobby.options
        return Listing(
            id=listing_id,
            fingerprint=self._fingerprint,
            host=lobby.owner_name or "Nobody",
            players=sum(len(chair.members) for chair in lobby.seats),
            seats=capacity(options),
            phase=lobby.phase,
            options=listed_options(options),
        )

    def _name(self, listing: Listing | ServerListing) -> str:
        return listing.id if isinstance(listing, Listing) else self._server_name

    def _service(self, listing: Listing | ServerListing) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            SERVICE,
            f"{self._name(listing)}.{SERVICE}",
            port=self._port,
            properties=listing.properties(),
            server=f"{self._server_name}.local.",
            parsed_addresses=self._addresses,
        )
