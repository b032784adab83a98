"""Keeps one port mapped on the router: asks for it, renews it, and removes it at the end."""

import asyncio
import importlib
import ipaddress
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

from clue_protocol.phrases import msg
from clue_server.net.port_mapping import udp
from clue_server.net.port_mapping.gateway import Gateway, find_gateway
from clue_server.net.port_mapping.left_open import PermanentMapping
from clue_server.net.port_mapping.mapping import (
    Mapping,
    MappingProtocol,
    NoMapping,
    NotSpoken,
    RouterRefused,
    SharedAddress,
    check_public,
)
from clue_server.net.port_mapping.nat_pmp import NatPmp
from clue_server.net.port_mapping.pcp import Pcp

if TYPE_CHECKING:
    from clue_server.net.port_mapping.upnp import Upnp

T = TypeVar("T")
ANSWER_SECONDS = 3  # for one step of one protocol
TELLING_SECONDS = 4.5  # after which the person is told why they are waiting
CHECK_SECONDS = 15  # between renewals, which is how a router's restart is noticed
_UNMAP_SECONDS = 1


class PortMapper:
    """Has the router forward an outer port to `port` on `bind`, for as long as `run` runs."""

    def __init__(
        self,
        bind: str,
        port: int,
        nonce: bytes,
        data: Path,
        find: Callable[[], Gateway] = find_gateway,
    ) -> None:
        # The nonce is 12 secret bytes. With the same ones, a restarted host can renew by PCP.
        self._bind, self._port, self._nonce, self._find = bind, port, nonce, find
        self._data = data  # the server's folder
        self._outer_port = port  # the one to ask for, so that an invite lasts
        self._in_use: MappingProtocol | None = None

    async def run(self, report: Callable[[Mapping | NoMapping], None]) -> NoReturn:
        """Keeps the port mapped, and reports each renewal. Raises `NoMapping` if it never is."""
        slow = NoMapping(msg("Your router is slow to answer, and has not yet opened a port."))
        telling = asyncio.get_running_loop().call_later(TELLING_SECONDS, report, slow)
        try:
            try:
                mapping = await self._map_afresh()
            finally:
                telling.cancel()
            while True:
                self._outer_port = mapping.port
                report(mapping)
                await asyncio.sleep(min(CHECK_SECONDS, max(1, mapping.seconds / 2)))
                mapping = await self._renew(report)
        finally:
            await self._unmap()

    async def _renew(self, report: Callable[[NoMapping], None]) -> Mapping:
        assert self._in_use
        with suppress(NoMapping):
            return await self._map_by(self._in_use)
        while True:  # the router may be restarting, or we may have moved to another
            try:
                return await self._map_afresh()
            except NoMapping as problem:
                report(problem)
            await asyncio.sleep(CHECK_SECONDS)

    async def _map_afresh(self) -> Mapping:
        """Looks for all three protocols at once, and maps by the first that works."""
        gateway = await self._gateway()
        turn = asyncio.Lock()  # one protocol maps at a time, so that only one port is opened
        mapped: list[Mapping] = []
        problems: list[NoMapping] = []

        async def attempt(finding: Awaitable[MappingProtocol]) -> None:
            try:
                protocol = await finding
                async with turn:
                    if not mapped:
                        mapped.append(await self._try_protocol(protocol))
            except NoMapping as problem:
                problems.append(problem)

        findings = (
            _found(Pcp(gateway, self._port, self._nonce)),
            _found(NatPmp(gateway, self._port)),
            _found_upnp(gateway, self._port, self._data),
        )
        attempts = [asyncio.create_task(attempt(finding)) for finding in findings]
        try:
            for finished in asyncio.as_completed(attempts):
                await finished
                if mapped:
                    return mapped[0]
        finally:
            for task in attempts:
                task.cancel()
            await asyncio.wait(attempts)
        raise _most_informative(problems, gateway)

    async def _try_protocol(self, protocol: MappingProtocol) -> Mapping:
        """Makes a protocol's first mapping. If that fails, removes whatever it may have made."""
        self._in_use = protocol  # before the answer: if that is lost, a mapping may still stand
        try:
            return await self._map_by(protocol)
        except RouterRefused:
            self._in_use = None
            raise
        except NotSpoken:
            await self._unmap()
            raise RouterRefused(protocol.name, None) from None
        except SharedAddress:
            await self._unmap()
            raise

    async def _map_by(self, protocol: MappingProtocol) -> Mapping:
        mapping = await _in_time(protocol.map(self._outer_port))
        check_public(mapping.address)
        return mapping

    async def _unmap(self) -> None:
        if self._in_use:
            with suppress(NoMapping, OSError):
                async with asyncio.timeout(_UNMAP_SECONDS):
                    await self._in_use.unmap()
            self._in_use = None

    async def _gateway(self) -> Gateway:
        bound = ipaddress.ip_address(self._bind)
        if bound.is_loopback:
            raise NoMapping(
                msg(
                    "The server listens only on {address}, so no router was asked. "
                    "Leave out --bind.",
                    address=str(bound),
                )
            )
        gateway = await asyncio.to_thread(self._find)
        if not bound.is_unspecified and str(bound) != gateway.own_address:
            raise NoMapping(
                msg(
                    "The server listens only on {address}, but the router reaches this computer at "
                    "{other}. Leave out --bind.",
                    address=str(bound),
                    other=gateway.own_address,
                )
            )
        return gateway


async def close_left_open(data: Path, find: Callable[[], Gateway] = find_gateway) -> None:
    """Closes the mapping that the folder records. Away from its router, it keeps the record."""
    if left := PermanentMapping.load(data):
        with suppress(NoMapping):
            gateway = await asyncio.to_thread(find)
            if gateway.address == left.gateway:
                router = await _found_upnp(gateway, left.port, data)
                await _in_time(router.close(left))


async def _in_time(request: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            return await request
    except OSError:  # a timeout too
        raise NotSpoken from None


async def _found(protocol: MappingProtocol) -> MappingProtocol:
    await _in_time(protocol.find())
    return protocol


async def _found_upnp(gateway: Gateway, port: int, data: Path) -> "Upnp":
    location = await _in_time(udp.search_for_upnp(gateway))
    # In a thread, as it is slow to import and the lobby must not stall.
    upnp = await asyncio.to_thread(importlib.import_module, f"{__package__}.upnp")
    router: Upnp = upnp.Upnp(gateway, port, location, data)
    await _in_time(router.find())
    return router


def _most_informative(problems: list[NoMapping], gateway: Gateway) -> NoMapping:
    for kind in (SharedAddress, RouterRefused):
        for problem in problems:
            if isinstance(problem, kind):
                return problem
    if sys.platform == "darwin":
        return NoMapping(
            msg(
                "Your router, at {address}, does not answer PCP, NAT-PMP or UPnP. "
                "Allow your terminal in System Settings, under Privacy & Security, Local Network. "
                "If it is allowed already, switch on UPnP in the router's settings.",
                address=gateway.address,
            )
        )
    return NoMapping(
        msg(
            "Your router, at {address}, does not answer PCP, NAT-PMP or UPnP. "
            "Switch one of them on in its settings.",
            address=gateway.address,
        )
    )
