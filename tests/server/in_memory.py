"""A real table and store with no sockets, for tests that need thousands of steps."""

from random import Random

import msgpack

from clue_client.connection.validation import Validator
from clue_protocol import hashes
from clue_protocol.errors import Refusal
from clue_protocol.invite import Invite
from clue_protocol.rules.versions import NEWEST_VERSION
from clue_protocol.view import View
from clue_protocol.wire import codec
from clue_protocol.wire.intents import Commit, Hello, Open
from clue_protocol.wire.messages import Committed, Dealing
from clue_server.context import ServerContext
from clue_server.limits import Limits
from clue_server.store.sqlite import Store, StoredTable
from clue_server.tables.table import ServerTable
from tests.live import think
from tests.offline import KEY

SHARE = "5" * 64


class FakeConnection:
    """A connection that keeps all that it is told."""

    def __init__(self, name):
        self.name, self.frames, self.view = name, [], View()
        self.validator = Validator(self.view)
        self.id = self.asked = None
        self.dismissed = False
        self.decoded = []  # each frame's messages

    def tell(self, packed):
        self.frames.append(b"".join(packed))
        self.decoded.append(codec.read_frame(codec.frame(packed)))
        for message in self.decoded[-1]:
            self.validator.check(message)
            self.view.apply(message)
            if isinstance(message, Dealing | Committed):
                self.asked = message

    def dismiss(self, why):
        self.dismissed = True

    def interrupt(self):
        raise AssertionError("The table met a bug after a commit.")

    def messages(self):
        for frame in self.frames:
            unpacker = msgpack.Unpacker()
            unpacker.feed(frame)
            yield len(frame), list(unpacker)


class InMemoryTable:
    def __init__(self, path, random=None, **limits):
        store = Store(path)
        store._db.execute("PRAGMA synchronous = OFF")
        self.context = ServerContext(
            store, KEY, Invite("test", 1), think, Limits(**limits), random=random or Random()
        )
        self.table = ServerTable("CODE", self.context, StoredTable())
        self.clients = {}

    async def join(self, name, watch=False, create=False):
        client, new = FakeConnection(name), not self.table.referee.state.last_id
        hello = Hello(name, name * 16, watch, create, rules_version=NEWEST_VERSION)
        client.id = await self.table.join(hello, client, opener="here" if new else None)
        self.clients[name] = client
        return client

    async def send(self, client, intent):
        """Returns the refusal, if there is one."""
        try:
            await self.table.handle(client.id, client, intent)
        except Refusal as refusal:
            client.tell([codec.pack(codec.error_for(refusal))])
            return refusal
        return None

    async def give_shares(self):
        for _ in ("commit", "open"):
            for client in [
                client for client in self.clients.values() if client.asked and not client.dismissed
            ]:
                asked, client.asked = client.asked, None
                promise = hashes.commitment(asked.terms, client.name, SHARE)
                opening = isinstance(asked, Committed)
                attempt = asked.terms.attempt
                await self.send(
                    client, Open(attempt, SHARE) if opening else Commit(attempt, promise)
                )

    async def close(self):
        for client in self.clients.values():
            await self.table.depart(client.id, client)
        await self.context.store.close()
