"""UPnP's Internet Gateway Device. async-upnp-client reads its XML and makes its calls.

The HTTP is ours, so that only the gateway is spoken to, within limits.
"""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from async_upnp_client.client import UpnpRequester, UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.const import HttpRequest, HttpResponse
from async_upnp_client.exceptions import UpnpActionError

from clue_server.net.port_mapping.gateway import Gateway
from clue_server.net.port_mapping.left_open import PermanentMapping, forget
from clue_server.net.port_mapping.mapping import (
    LEASE_SECONDS,
    Mapping,
    NoMapping,
    NotSpoken,
    RouterRefused,
    SharedAddress,
    check_public,
)

_CONNECTION = re.compile(r":service:WAN(IP|PPP)Connection:")
# The first of each pair is the standard's code. Some routers give the second, which is vaguer.
_PORT_TAKEN = (718, 501)
_ONLY_PERMANENT_LEASES = (725, 402)
_NO_SUCH_ENTRY = 714
_PORTS_TRIED = 8
_MOST_BYTES = 256 * 1024

# It would copy the router's words, as they came, into the server's log.
logging.getLogger("async_upnp_client").setLevel(logging.CRITICAL + 1)


class _GatewayRequester(UpnpRequester):
    """Makes HTTP requests to the gateway alone, follows no redirect, and reads only so much."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def async_http_request(self, request: HttpRequest) -> HttpResponse:
        url = urlsplit(request.url)
        if (url.scheme, url.hostname) != ("http", self._gateway.address):
            raise NotSpoken
        async with (
            aiohttp.ClientSession(auto_decompress=False) as session,
            session.request(
                request.method,
                # Made afresh, so that no two parsers can disagree about the host.
                url._replace(netloc=f"{self._gateway.address}:{url.port or 80}").geturl(),
                headers={**request.headers, "Accept-Encoding": "identity"},
                data=request.body,
                allow_redirects=False,
            ) as response,
        ):
            body = b""
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > _MOST_BYTES:
                    raise NotSpoken
            return HttpResponse(response.status, response.headers, body.decode(errors="replace"))


class Upnp:
    """Maps a port by UPnP."""

    name = "UPnP"
    _service: UpnpService

    def __init__(self, gateway: Gateway, port: int, location: str, data: Path) -> None:
        self._gateway, self._port, self._location = gateway, port, location
        self._data = data  # the folder in which a permanent mapping is recorded
        self._router_id = ""
        self._outer_port: int | None = None  # the one that is ours, or may be
        self._renew_at = 0.0

    async def find(self) -> None:
        with _as_bad_input():
            factory = UpnpFactory(
                _GatewayRequester(self._gateway),
                non_strict=True,
                on_post_receive_service_spec=_empty_if_missing,
            )
            device = await factory.async_create_device(self._location)
            self._router_id, services = device.udn, device.all_services
        problem: NoMapping = NotSpoken()
        # A router may list several connections, of which one is in use.
        for service in (it for it in services if _CONNECTION.search(it.service_type)):
            self._service = service
            try:
                await self._outer_address()
                return
            except NoMapping as error:
                problem = error
        raise problem

    async def map(self, outer_port: int) -> Mapping:
        address = await self._outer_address()
        # Some routers write each new lease to flash, so one that stands is left alone for a while.
        if not (time.monotonic() < self._renew_at and await self._is_ours(outer_port)):
            outer_port = await self._add_at_or_after(outer_port)
            self._renew_at = time.monotonic() + LEASE_SECONDS / 2
        return Mapping(address, outer_port, LEASE_SECONDS)

    async def unmap(self) -> None:
        if self._outer_port:
            await self._call("DeletePortMapping", **_entry(self._outer_port))
            if PermanentMapping.load(self._data) == self._as_permanent(self._outer_port):
                forget(self._data)

    async def close(self, left: PermanentMapping) -> None:
        """Removes a mapping that an earlier run left on this router, unless it is now another's."""
        if left.router_id != self._router_id:
            return
        try:
            if await self._leads_to(left.outer_port) in (None, (left.own_address, left.port)):
                await self._call("DeletePortMapping", **_entry(left.outer_port))
        except RouterRefused as refusal:
            if refusal.code != _NO_SUCH_ENTRY:
                raise
        forget(self._data)

    def _as_permanent(self, outer_port: int) -> PermanentMapping:
        gateway = self._gateway
        return PermanentMapping(
            gateway.address, self._router_id, outer_port, gateway.own_address, self._port
        )

    async def _outer_address(self) -> IPv4Address:
        text = (await self._call("GetExternalIPAddress")).get("NewExternalIPAddress")
        if not text:
            raise SharedAddress
        with _as_bad_input():
            return check_public(IPv4Address(text))

    async def _is_ours(self, outer_port: int) -> bool:
        return await self._leads_to(outer_port) == (self._gateway.own_address, self._port)

    async def _leads_to(self, outer_port: int) -> tuple[object, object] | None:
        """Returns the address and port that a mapping leads to, if the router names them."""
        with suppress(NoMapping):
            entry = await self._call("GetSpecificPortMappingEntry", **_entry(outer_port))
            return entry.get("NewInternalClient"), entry.get("NewInternalPort")
        return None

    async def _add_at_or_after(self, first: int) -> int:
        for outer_port in range(first, min(first + _PORTS_TRIED, 65536)):
            self._outer_port = outer_port
            try:
                await self._add(outer_port, LEASE_SECONDS)
                return outer_port
            except RouterRefused as refusal:
                # Some routers call a renewal a conflict.
                if refusal.code in _PORT_TAKEN and await self._is_ours(outer_port):
                    return outer_port
                self._outer_port, code = None, refusal.code
                if code not in _PORT_TAKEN:
                    raise
        raise RouterRefused(self.name, code)

    async def _add(self, outer_port: int, seconds: int) -> None:
        try:
            await self._call(
                "AddPortMapping",
                **_entry(outer_port),
                NewInternalPort=self._port,
                NewInternalClient=self._gateway.own_address,
                NewEnabled=True,
                NewPortMappingDescription="Clue",
                NewLeaseDuration=seconds,
            )
        except RouterRefused as refusal:
            if refusal.code not in _ONLY_PERMANENT_LEASES or not seconds:
                raise
            await self._add(outer_port, 0)
            self._as_permanent(outer_port).save(self._data)

    async def _call(self, action: str, **arguments: Any) -> dict[str, Any]:
        with _as_bad_input():
            return dict(await self._service.action(action).async_call(**arguments))


def _empty_if_missing(response: HttpResponse) -> HttpResponse:
    """Replaces a service's missing description, which would hide all the router's other ones."""
    return response if response.status_code == 200 else HttpResponse(200, {}, "<scpd/>")


def _entry(outer_port: int) -> dict[str, Any]:
    return {"NewRemoteHost": "", "NewExternalPort": outer_port, "NewProtocol": "TCP"}


@contextmanager
def _as_bad_input() -> Iterator[None]:
    try:
        yield
    except NoMapping:
        raise
    except UpnpActionError as error:
        raise RouterRefused(Upnp.name, error.error_code) from None
    except Exception:  # a stranger's HTTP and XML can fail to parse in many ways
        raise NotSpoken from None
