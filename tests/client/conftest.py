"""Table models at a live table, with no terminal."""

import pytest
from msgspec.structs import replace

from clue_client import Start
from clue_client.connection.table import seat_of
from clue_client.storage.settings import Settings
from clue_client.table.alerts import TIPS
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel
from clue_client.table.sheet.notepad import Notepad
from clue_protocol.invite import read_invite
from clue_protocol.wire.messages import Waiting
from tests.live import KNOWN


class Reader:
    """The least of a front end: it reads a model's updates, and keeps them."""

    def __init__(self, table, hosting=False, **settings):
        usual = {"tips_seen": set(TIPS), "help_level": "notes", "effects": False}
        self.table, self.settings = table, Settings(**usual | settings)
        notepad = Notepad(table.view, seat_of(table), self.settings)
        invites = [read_invite(table.invite)]
        self.model = TableModel(JoinedTable(table, notepad, None, invites=invites, hosting=hosting))
        self.updates, self._unread = [], self.model.updates()

    async def next(self, kind):
        """Reads on to the update for a message of this kind."""
        while True:
            self.updates.append(await anext(self._unread))
            if isinstance(self.updates[-1].message, kind):
                return self.updates[-1]

    async def until(self, holds):
        while not holds():
            await self.next(object)


@pytest.fixture
def reader():
    return Reader


@pytest.fixture
def known_game(live):
    async def begin(first=0, options=None, **keywords):
        """Ann's reader, and the tables of Bob and Cat. The hands are those of tests/live.py."""
        rig = replace(KNOWN, first=first, dice=((6, 6),) * 9)
        table, bob, cat = await live.lobby(3, rig=rig, **options or {})
        ann = Reader(table, **keywords)
        await table.send(Start())
        await ann.next(Waiting)
        return ann, bob, cat

    return begin
