"""Sends requests to the gateway over UDP, UPnP's search among them, until they are answered."""

import asyncio
import re
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from clue_server.net.port_mapping.gateway import Gateway

_FIRST_WAIT_SECONDS = 0.25  # and then twice as long each time, as RFC 6886 asks
_SEARCH = (
    b"M-SEARCH * HTTP/1.1\r\n"
    b"HOST: 239.255.255.250:1900\r\n"
    b'MAN: "ssdp:discover"\r\n'
    b"MX: 1\r\n"
    b"ST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n\r\n"  # version 2 answers it too
)
_LOCATION = re.compile(rb"^location:[ \t]*([!-~]+)", re.IGNORECASE | re.MULTILINE)

Address = tuple[str, int]


class _Answer(asyncio.DatagramProtocol):
    def __init__(self, is_answer: Callable[[bytes, Address], bool]) -> None:
        self._is_answer = is_answer
        self.packet: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    def datagram_received(self, data: bytes, sender: Any) -> None:
        if not self.packet.done() and self._is_answer(data, sender):
            self.packet.set_result(data)


async def ask(
    gateway: Gateway,
    request: bytes,
    destinations: Sequence[Address],
    is_answer: Callable[[bytes], bool],
) -> bytes:
    """Returns the first packet from the gateway that answers the request, ignoring all others."""
    answer = _Answer(lambda data, sender: sender[0] == gateway.address and is_answer(data))
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind((gateway.own_address, 0))
        own = socket.inet_aton(gateway.own_address)
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
        loop = asyncio.get_running_loop()
        transport, _ = await loop.create_datagram_endpoint(lambda: answer, sock=sock.dup())
    try:
        wait = _FIRST_WAIT_SECONDS
        while not answer.packet.done():
            for destination in destinations:
                with suppress(OSError):
                    transport.sendto(request, destination)
            await asyncio.wait([answer.packet], timeout=wait)
            wait *= 2
        return answer.packet.result()
    finally:
        transport.close()


async def search_for_upnp(gateway: Gateway) -> str:
    """Returns the URL that the gateway gives for its UPnP description, unchecked."""

    def is_answer(packet: bytes) -> bool:
        return b"InternetGatewayDevice" in packet and bool(_LOCATION.search(packet))

    # Directly too: a firewall that drops the answers to a multicast lets that one in.
    destinations = [(host, gateway.ssdp_port) for host in (gateway.address, gateway.ssdp_group)]
    answer = await ask(gateway, _SEARCH, destinations, is_answer)
    location: bytes = _LOCATION.findall(answer)[0]
    return location.decode()
