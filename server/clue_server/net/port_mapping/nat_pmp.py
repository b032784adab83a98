"""The NAT Port Mapping Protocol, RFC 6886."""

import struct
from ipaddress import IPv4Address

from clue_server.net.port_mapping import udp
from clue_server.net.port_mapping.gateway import Gateway
from clue_server.net.port_mapping.mapping import (
    LEASE_SECONDS,
    Mapping,
    NotSpoken,
    RouterRefused,
    SharedAddress,
    check_public,
)

_VERSION, _OUTER_ADDRESS, _MAP_TCP, _RESPONSE = 0, 0, 2, 0x80
_UNSUPPORTED_VERSION, _NETWORK_FAILURE = 1, 3
_HEADER = struct.Struct("!2xH4x")  # of an answer: its result
_MAPPING = struct.Struct("!HHI")  # our port, the outer port, lifetime


class NatPmp:
    """Maps a port by NAT-PMP."""

    name = "NAT-PMP"

    def __init__(self, gateway: Gateway, port: int) -> None:
        self._gateway, self._port = gateway, port

    async def find(self) -> None:
        await self._outer_address()

    async def map(self, outer_port: int) -> Mapping:
        address = await self._outer_address()
        own_port, port, seconds = await self._request_mapping(outer_port, LEASE_SECONDS)
        if own_port != self._port or not (port and seconds):
            raise NotSpoken
        return Mapping(address, port, seconds)

    async def unmap(self) -> None:
        await self._request_mapping(0, 0)

    async def _outer_address(self) -> IPv4Address:
        return check_public(IPv4Address(await self._ask(_OUTER_ADDRESS, b"", 4)))

    async def _request_mapping(self, outer_port: int, seconds: int) -> tuple[int, ...]:
        body = bytes(2) + _MAPPING.pack(self._port, outer_port, seconds)
        return _MAPPING.unpack(await self._ask(_MAP_TCP, body, _MAPPING.size))

    async def _ask(self, opcode: int, body: bytes, size: int) -> bytes:
        """Sends a request, and returns the `size` bytes that follow its answer's header."""

        def is_answer(packet: bytes) -> bool:
            return len(packet) >= _HEADER.size and packet[1] == _RESPONSE | opcode

        gateway, request = self._gateway, bytes([_VERSION, opcode]) + body
        answer = await udp.ask(gateway, request, [(gateway.address, gateway.pcp_port)], is_answer)
        (result,), rest = _HEADER.unpack_from(answer), answer[_HEADER.size :]
        if answer[0] != _VERSION or result == _UNSUPPORTED_VERSION:
            raise NotSpoken
        if result == _NETWORK_FAILURE:
            raise SharedAddress
        if result:
            raise RouterRefused(self.name, result)
        if len(rest) < size:
            raise NotSpoken
        return rest[:size]
