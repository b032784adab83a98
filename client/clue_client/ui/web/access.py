"""Who may use the page, and how much: plain http, origins, and the limits on each address."""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp import web

from clue_protocol.errors import Refusal
from clue_protocol.invite import Invite
from clue_protocol.phrases import msg
from clue_server.limits import AllowanceByAddress, Limits
from clue_server.net.addresses import forwarded_address, household, is_nearby, parse_address
from clue_server.net.vouching import BROWSER_HEADER, vouch_for

_SEAT_CODE_WEIGHT = 4
_UNNAMED = "the tunnel"  # what the limits count by, for guests whom it does not name
_SCHEME_HEADERS = ("X-Forwarded-Proto", "X_Forwarded_Proto")
_HOUR, _DAY = 3600, 86_400
NOT_OVER_PLAIN_HTTP = msg(
    "This link works only on the host's own network. "
    "Join their Wi-Fi, or ask them for a link that begins with https://."
)


@dataclass(frozen=True)
class TrustedProxy:
    """A proxy that does the TLS, and the header in which it names the browser's address."""

    network: ipaddress.IPv4Network | ipaddress.IPv6Network
    header: str = "X-Forwarded-For"


@dataclass(frozen=True)
class TunnelEntrance:
    """A loopback port that only a tunnel is given, and the headers in which it names a guest."""

    port: int
    headers: Collection[str]

    def address_in(self, values_of: Callable[[str], Iterable[str]]) -> str:
        """Returns the address that the headers name, for the limits to count by.

        Where the headers disagree, the guest wrote one of them, so none is believed.
        """
        named = [forwarded_address(values_of(header)) for header in self.headers]
        counted = {household(address) for address in named if address}
        return counted.pop() if len(counted) == 1 else _UNNAMED


class AccessControl:
    """Applies the page's limits to each browser's own address."""

    def __init__(self, limits: Limits, proxies: Collection[TrustedProxy]) -> None:
        self.limits, self.proxies = limits, list(proxies)
        self.tunnel: TunnelEntrance | None = None
        self._guesses = AllowanceByAddress(limits.wrong_codes_per_minute, 60)
        self._taps = AllowanceByAddress(4 * limits.taps_per_second, 4)
        self._newcomers = AllowanceByAddress(limits.browsers_per_address, _HOUR)
        self._tables = AllowanceByAddress(limits.browser_tables_per_day, _DAY)
        self._browsers = Counter[str]()

    def proxy_at(self, peer: str) -> TrustedProxy | None:
        return next((p for p in self.proxies if parse_address(peer) in p.network), None)

    def tunnel_at(self, transport: asyncio.BaseTransport | None) -> TunnelEntrance | None:
        """Returns the tunnel, if this connection came in by it."""
        tunnel, own = self.tunnel, transport and transport.get_extra_info("sockname")
        return tunnel if tunnel and own and own[:2] == ("127.0.0.1", tunnel.port) else None

    def address_to_relay(
        self, transport: asyncio.BaseTransport, values_of: Callable[[str], Iterable[str]]
    ) -> str | None:
        """Returns the address for the referee's limits, or None if nothing on the way does TLS."""
        if tunnel := self.tunnel_at(transport):
            return tunnel.address_in(values_of)
        peer = transport.get_extra_info("peername")[0]
        if proxy := self.proxy_at(peer):
            return household(forwarded_address(values_of(proxy.header)) or peer)
        return household(peer) if transport.get_extra_info("sslcontext") else None

    def address_of(self, request: web.BaseRequest) -> str:
        """Returns the address that the limits count by. Refuses plain http from afar."""
        if not (peer := request.remote):
            raise Refusal("not_allowed", msg("The connection has closed."))
        if tunnel := self.tunnel_at(request.transport):
            if "http" in (request.headers.get(name) for name in _SCHEME_HEADERS):
                raise Refusal("not_allowed", msg("Open this link with https://, not http://."))
            return tunnel.address_in(lambda header: request.headers.getall(header, ()))
        proxy = self.proxy_at(peer)
        if proxy and (forwarded := forwarded_address(request.headers.getall(proxy.header, ()))):
            peer, allowed = forwarded, request.headers.get("X-Forwarded-Proto") != "http"
            allowed = allowed or is_nearby(peer)
        else:
            allowed = request.secure or (is_nearby(peer) and _is_local_name(request.host))
        if not allowed:
            raise Refusal("not_allowed", NOT_OVER_PLAIN_HTTP)
        return household(peer)

    @contextmanager
    def counting_browser(self, address: str) -> Iterator[None]:
        if self._browsers[address] >= self.limits.browsers_per_address:
            raise Refusal("limit", msg("Your address has too many pages open here. Close some."))
        if self._browsers.total() >= self.limits.browsers:
            raise Refusal("limit", msg("This server has all the browsers it can take. Try later."))
        self._browsers[address] += 1
        try:
            yield
        finally:
            self._browsers -= Counter([address])

    def check_guesses(self, address: str) -> None:
        """Refuses an address that has sent too many wrong codes.

        A right code is then refused like a wrong one, or guessing could go on.
        """
        if self._guesses.is_spent(address):
            raise Refusal(
                "limit", msg("Too many wrong codes came from your address. Wait a minute.")
            )

    def guessed_wrong(self, address: str) -> None:
        self._guesses.take(address)

    def count_seat_code(self, address: str) -> None:
        """Counts a try at a seat code as several wrong codes, whether or not it is right.

        Only the referee can judge one, and a remote referee counts every try against this computer.
        The weight keeps one address from shutting out the rest.
        """
        self.check_guesses(address)
        for _ in range(_SEAT_CODE_WEIGHT):
            self._guesses.take(address)

    def count_newcomer(self, address: str) -> None:
        """Counts a new player against an address, since each takes space on this disk."""
        if not self._newcomers.take(address):
            raise Refusal("limit", msg("Too many new players came from your address. Try later."))

    def count_table(self, address: str) -> None:
        if not self._tables.take(address):
            raise Refusal("limit", msg("Your address has opened too many tables today. Try later."))

    async def wait_for_turn(self, address: str) -> None:
        """Waits until this address may tap again, so that fast taps are slowed but never lost."""
        while not self._taps.take(address):
            await asyncio.sleep(1 / self.limits.taps_per_second)
        await asyncio.sleep(0)  # a full read buffer must not hold up everyone else


def headers_for_referee(address: str) -> dict[str, str]:
    """Returns headers that name a browser's address. Only this process's referee believes them."""
    return {BROWSER_HEADER: vouch_for(address)}


def is_same_origin(request: web.BaseRequest, own_origins: Collection[str]) -> bool:
    """Returns whether the request's Origin is exactly this server.

    `own_origins` are for a proxy that does not pass the Host header on.
    """
    origin = request.headers.get("Origin", "").lower()
    host = request.host.lower()
    return origin in (f"http://{host}", f"https://{host}", *own_origins)


def _is_local_name(host_header: str) -> bool:
    """Returns whether a Host header names this computer or its own network.

    A public name that leads here is DNS rebinding, or a proxy that nobody said to trust.
    """
    try:
        host = urlsplit(f"//{host_header}").hostname
    except ValueError:
        return False
    return bool(host) and Invite(host or "", 0).reach != "anywhere"
