"""Decides who may open a table on a server that runs on a player's own computer."""

import asyncio
import hmac
from dataclasses import dataclass, field

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.wire.intents import Hello
from clue_server.net.addresses import reach_from
from clue_server.net.port_mapping.gateway import find_gateway
from clue_server.net.port_mapping.mapping import NoMapping


@dataclass(frozen=True)
class HomeOpeners:
    """Lets only the host, and people on the host's own network, open tables."""

    host_password: str = field(repr=False)  # the host's client may come by any address
    forwarded_by_hand: bool  # the server was given a public address

    def is_host(self, hello: Hello) -> bool:
        return hmac.compare_digest((hello.password or "").encode(), self.host_password.encode())

    async def check_address(self, address: str, *, by_tunnel: bool) -> None:
        """Refuses any connection that an outsider could be behind."""
        # A tunnel's guest is named only by a header, which may be missing or forged.
        if by_tunnel or not await self._is_on_own_network(address):
            raise Refusal(
                "not_allowed",
                msg(
                    "This server is on a player's own computer, so nobody outside its network "
                    "can open a table on it. Ask the host for the invite to their table."
                ),
            )

    async def _is_on_own_network(self, address: str) -> bool:
        match reach_from(address):
            case "anywhere":
                return False
            case "computer":  # `ssh -R` and a proxy both connect from here
                return not self.forwarded_by_hand
        try:
            # Some routers put their own address on the connections that they forward.
            return address != (await asyncio.to_thread(find_gateway)).address
        except NoMapping:
            return True
