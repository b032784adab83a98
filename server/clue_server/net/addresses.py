"""Where a server listens, and the addresses at which others can find it."""

import errno
import ipaddress
import re
import socket
from collections.abc import Iterable
from contextlib import suppress

import ifaddr

from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite, Reach
from clue_protocol.phrases import msg
from clue_protocol.text import quoted

# Adapters that lead only to this computer's own containers and virtual machines.
_VIRTUAL = re.compile(
    r"docker|br-|virbr|vboxnet|vmnet|lxcbr|virtualbox|vmware"
    r"|bridge1\d\d$"  # macOS; bridge0 is a real cable
    r"|vethernet \((default switch|wsl|nat|dockernat)\b",  # the switches that Windows makes itself
    re.IGNORECASE,
)
# Not `is_private`, which leaves out Tailscale's range, and takes in some that are nobody's LAN.
_NEARBY = [
    ipaddress.ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("100.64.0.0/10", "::1", "fc00::/7", "fe80::/10"),
    )
]


class PortInUse(ClueError):
    """Another program is listening on the port."""


def listen(bind: str | None, port: int) -> socket.socket:
    """Returns a listening socket. With no `bind` it takes every address, IPv6 included."""
    host = bind.strip("[]") if bind else "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        sock = socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise PortInUse(
                msg(
                    "Port {port} is in use, perhaps by another game. Close that, or choose "
                    "another with --port (0 picks a free one).",
                    port=port,
                )
            ) from None
        if number == errno.EACCES:
            raise ClueError(
                msg("You may not listen on port {port}. Choose one above 1023.", port=port)
            ) from None
        raise ClueError(
            msg(
                "Cannot listen on {host}: --bind takes one of this computer's addresses.",
                host=quoted(host),
            )
        ) from None
    sock.setblocking(False)
    return sock


def own_addresses(sock: socket.socket) -> list[str]:
    """Returns this socket's addresses, the likeliest for a friend first and loopback last."""
    bound = ipaddress.ip_address(sock.getsockname()[0])
    if not bound.is_unspecified:
        return [str(bound)]
    # A switch that someone made in Hyper-V may hold this computer's real address, or may not.
    adapters = sorted(ifaddr.get_adapters(), key=lambda a: a.nice_name.startswith("Hyper-V"))
    found = [
        ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in adapters
        for ip in adapter.ips
        # On Windows the first is the device's name, and the second the connection's.
        if not (_VIRTUAL.match(adapter.nice_name) or _VIRTUAL.match(ip.nice_name))
    ]
    usable = [
        str(address)
        for address in dict.fromkeys(found)
        if not (address.is_loopback or address.is_link_local) and address.version <= bound.version
    ]
    nearness = ("anywhere", "network", "private network")
    usable.sort(key=lambda host: (":" in host, nearness.index(Invite(host, 0).reach)))
    return [*usable, "127.0.0.1"]


def parse_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(host.partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


def is_nearby(host: str) -> bool:
    """Returns whether the address is loopback or private, and so may be sent plain http."""
    return any(parse_address(host) in network for network in _NEARBY)


def reach_from(counted: str) -> Reach:
    """Returns from how far a connection came, given its `household`."""
    host = counted.partition("/")[0]
    if host == "::":  # the /64 of ::1
        return "computer"
    return Invite(host, 0).reach if is_nearby(host) else "anywhere"


def forwarded_address(values: Iterable[str]) -> str | None:
    """Returns the last address in a forwarding header, which is the one that our proxy wrote."""
    with suppress(ValueError):
        return str(parse_address(",".join(values).split(",")[-1].strip()))
    return None


def household(host: str) -> str:
    """Returns what the limits count by: an IPv4 address, or the /64 of an IPv6 subscriber."""
    address = parse_address(host)
    return str(address if address.version == 4 else ipaddress.ip_network((address, 64), False))
