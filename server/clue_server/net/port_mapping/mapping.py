"""What the three protocols have in common: a mapping, and the reasons for not getting one."""

from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple, Protocol

from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg

LEASE_SECONDS = 600  # short, since a host that is killed cannot remove its mapping
_CARRIER_GRADE = IPv4Network("100.64.0.0/10")
_VAGUE_REFUSALS = (("PCP", 8), ("UPnP", 501))  # what miniupnpd says when it has no public address


class Mapping(NamedTuple):
    """The router's outer address and port, which lead to our port for so many seconds."""

    address: IPv4Address
    port: int
    seconds: int


class MappingProtocol(Protocol):
    """One way to talk to one router about one of our ports. Each call waits without a limit."""

    name: str

    async def find(self) -> None:
        """Returns once the router has shown that it speaks this protocol. It maps nothing."""

    async def map(self, outer_port: int) -> Mapping:
        """Makes the mapping, or renews it. The router may choose another port."""

    async def unmap(self) -> None:
        """Removes whatever `map` made, or may have made."""


class NoMapping(ClueError):
    """Why the router cannot help."""


class NotSpoken(NoMapping):
    """The router does not speak this protocol, or answers it with nonsense."""


class RouterRefused(NoMapping):
    """The router speaks the protocol, but refused. `code` is None if its answer made no sense."""

    def __init__(self, protocol: str, code: int | None) -> None:
        advice = msg("Allow this computer to use UPnP, in its settings.")
        if (protocol, code) in _VAGUE_REFUSALS:
            advice = msg("It may be behind carrier-grade NAT or a second router.")
        if code is None:
            why = msg(
                "Your router refused to open a port (no proper answer by {protocol}).",
                protocol=protocol,
            )
        else:
            why = msg(
                "Your router refused to open a port ({protocol} error {code}).",
                protocol=protocol,
                code=code,
            )
        super().__init__(joined([why, advice]))
        self.code = code


class SharedAddress(NoMapping):
    """The router is itself behind another, so nothing that it forwards can be reached."""

    def __init__(self, address: IPv4Address | None = None) -> None:
        if address is None or address.is_unspecified:
            why = msg(
                "Your router has no public address. Either your provider shares one among its "
                "customers (carrier-grade NAT), or there is a second router, or the line is down."
            )
        elif address in _CARRIER_GRADE:
            why = msg(
                "Your provider shares one address among its customers (carrier-grade NAT): your "
                "router has only {address}, so no port on it can be reached.",
                address=str(address),
            )
        else:
            why = msg(
                "Your router's outer address, {address}, is not public. It is behind a second "
                "router, or your provider's (carrier-grade NAT).",
                address=str(address),
            )
        super().__init__(joined([why, msg("A tunnel gets past a shared address.")]))


def check_public(address: IPv4Address) -> IPv4Address:
    if not address.is_global or address.is_multicast:
        raise SharedAddress(address)
    return address
