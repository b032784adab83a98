"""Finds the default gateway in this computer's own routing table. It sends nothing."""

import re
import socket
import subprocess
import sys
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path

from clue_protocol.phrases import msg
from clue_server.net.port_mapping.mapping import NoMapping

_UP_AND_GATEWAY = 0b11  # RTF_UP and RTF_GATEWAY
_IPV4 = r"\d+\.\d+\.\d+\.\d+"


@dataclass(frozen=True)
class Gateway:
    """The router, our own address as it sees us, and where its protocols listen."""

    address: str
    own_address: str
    pcp_port: int = 5351  # NAT-PMP's too
    ssdp_port: int = 1900
    ssdp_group: str = "239.255.255.250"


def find_gateway() -> Gateway:
    try:
        if address := _default_route():
            with socket.socket(type=socket.SOCK_DGRAM) as sock:
                sock.connect((address, Gateway.pcp_port))  # for UDP this only chooses a route
                return Gateway(address, sock.getsockname()[0])
    except (OSError, ValueError, subprocess.SubprocessError):
        pass
    raise NoMapping(
        msg("This computer has no gateway, so there is no router to ask. Is it online?")
    )


def _default_route() -> str | None:
    if sys.platform == "linux":
        return read_linux_routes(Path("/proc/net/route").read_text())
    if sys.platform == "win32":
        return read_windows_routes(_output_of("route", "print", "-4", "0.0.0.0"))
    return read_bsd_route(_output_of("/sbin/route", "-n", "get", "default"))


def _output_of(*command: str) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=2)
    return done.stdout.decode("ascii", "replace")


def read_linux_routes(table: str) -> str | None:
    """Finds the gateway in /proc/net/route, whose addresses are hexadecimal, in native order."""
    routes = []
    for line in table.splitlines()[1:]:
        _, destination, gateway, flags, _, _, metric, mask, *_ = line.split()
        is_default = int(destination, 16) == int(mask, 16) == 0
        if is_default and int(flags, 16) & _UP_AND_GATEWAY == _UP_AND_GATEWAY:
            routes.append((int(metric), IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder))))
    return str(min(routes)[1]) if routes else None


def read_windows_routes(table: str) -> str | None:
    """Finds the gateway in `route print`, by the numbers alone: its headings are translated."""
    rows = re.findall(rf"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s+({_IPV4})\s+{_IPV4}\s+(\d+)", table, re.M)
    return str(min(rows, key=lambda row: int(row[1]))[0]) if rows else None


def read_bsd_route(answer: str) -> str | None:
    """Finds the gateway in the answer of `route get`, as on macOS."""
    found = re.search(rf"^\s*gateway: ({_IPV4})\s*$", answer, re.M)
    return found[1] if found else None
