"""A table that a loopback server takes to be announced. Nothing is sent to any network."""

import asyncio
from dataclasses import dataclass, replace

from clue_client import Announce, Table
from clue_client.connection.discovery import Found
from clue_client.connection.handshake import ask_to_join
from clue_client.connection.table import create_table
from clue_client.storage.profile import Profile
from clue_protocol.invite import read_invite
from clue_protocol.listing import Listing
from clue_protocol.options import Options
from clue_server import server
from clue_server.context import ServerContext
from tests.live import until


@dataclass
class ListedTable:
    owner: Table
    id: str
    waited: int = 0  # how often someone was told to wait for the owner

    @property
    def invite(self):
        return read_invite(self.owner.invite)

    @property
    def found(self):
        listing = Listing(self.id, self.invite.fingerprint, "Ann", 1, 6, "lobby", Options())
        return Found(listing, [self.invite.to("")])

    async def ask(self, name, known=()):
        return await ask_to_join(self.invite.to(""), self.id, name, known, self._wait)

    def _wait(self, _):
        self.waited += 1

    async def asks(self, name, known=()):
        """The task of someone who asks to join, and their request once the owner has it."""
        asking = asyncio.create_task(self.ask(name, known))
        return asking, await self.request_of(name)

    async def request_of(self, name):
        def find(view):
            requests = view.lobby.requests if view.lobby else ()
            return next((request for request in requests if request.name == name), None)

        await until(self.owner, find)
        return find(self.owner.view)


def _announcing_context(*fields, **named):
    return replace(ServerContext(*fields, **named), announce=lambda *_: None)


async def listed_table(live, monkeypatch, **settings):
    """Starts the server, and announces a table that Ann opens."""
    monkeypatch.setattr(server, "ServerContext", _announcing_context)
    address = (await live.start(**settings)).local
    # With a profile of her own, or everyone in the test would have the table's code.
    owner = await live._enter(create_table(Profile.in_memory(), address, "Ann"))
    await owner.send(Announce())
    [table] = live.server.tables.loaded
    return ListedTable(owner, table.listing_id)
