"""A table as it is announced on a LAN: the TXT record of a DNS-SD service.

Anyone on the network can read it, so it holds neither the table's code nor anything made from that.
For a locked table it holds only the server's fingerprint, by which a guest who has the code finds
the server at a new address.
"""

import ipaddress
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from clue_protocol.invite import Invite
from clue_protocol.options import OPTIONS, Options
from clue_protocol.text import Name
from clue_protocol.wire.fields import Code
from clue_protocol.wire.messages import Phase

SERVICE = "_clue._tcp.local."
_MOST_ADDRESSES = 8
_LISTED = [name for name, option in OPTIONS.items() if option.listed]

Properties = Mapping[bytes, bytes | None]
Fingerprint = Annotated[str, Meta(pattern="^[A-Z2-7]{26}", max_length=26)]


class ServerListing(Struct, frozen=True):
    """What every LAN announcement says about its server."""

    fingerprint: Fingerprint

    def properties(self) -> dict[str, str]:
        return {"fingerprint": self.fingerprint}

    def invites(self, addresses: Sequence[str], port: int) -> list[Invite]:
        """Returns an invite with no code for each address that could be another computer's."""
        invites = [Invite(host, port, fingerprint=self.fingerprint) for host in addresses]
        return [i for i in invites[:_MOST_ADDRESSES] if 0 < port < 65536 and _is_a_host(i.host)]


class Listing(Struct, frozen=True):
    """What a LAN announcement says about one table."""

    id: Code  # random; it names the table in an `ask_to_join`, and opens nothing
    fingerprint: Fingerprint
    host: Name
    players: Annotated[int, Meta(ge=0, le=99)]
    seats: Annotated[int, Meta(ge=0, le=99)]
    phase: Phase
    options: Options  # as `listed_options` leaves them

    def properties(self) -> dict[str, str]:
        """Returns the TXT record, in which each listed option has a key of its own."""
        fields = msgspec.to_builtins(self)
        fields |= _only_listed(fields.pop("options"))
        return {key: str(value) for key, value in fields.items()}

    def invites(self, addresses: Sequence[str], port: int) -> list[Invite]:
        return ServerListing(self.fingerprint).invites(addresses, port)


def listed_options(options: Options) -> Options:
    """Returns the options with those that a listing does not carry back at their defaults."""
    return Options(**_only_listed(msgspec.structs.asdict(options)))


def _only_listed(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: fields[name] for name in _LISTED if name in fields}


def _is_a_host(host: str) -> bool:
    address = ipaddress.ip_address(host)
    return not (address.is_loopback or address.is_multicast or address.is_unspecified)


def read_listing(properties: Properties) -> Listing | None:
    """Reads an open table's announcement. Returns None for any other."""
    return _read(properties, Listing)


def read_server_listing(properties: Properties) -> ServerListing | None:
    """Reads the server's fingerprint from the announcement of any table, open or locked."""
    return _read(properties, ServerListing)


_Kind = TypeVar("_Kind", Listing, ServerListing)


def _read(properties: Properties, kind: type[_Kind]) -> _Kind | None:
    """Returns None if the properties are malformed: anyone on the network can send anything."""
    try:
        fields = {key.decode(): (value or b"").decode() for key, value in properties.items()}
        return msgspec.convert({**fields, "options": _only_listed(fields)}, kind, strict=False)
    except ValueError:
        return None
