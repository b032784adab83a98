"""The page that a run of messages leads to, with no socket or server."""

import asyncio
import json
from types import SimpleNamespace

from clue_client.connection.answers import AnsweredPrompts
from clue_client.connection.inbox import Inbox
from clue_client.connection.table import Table
from clue_client.storage.profile import Profile
from clue_client.table.alerts import TIPS
from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.notepad import Notepad
from clue_client.ui.web.at_table import play_at
from clue_client.ui.web.page_socket import PageSocket, Tap
from clue_client.ui.web.regions.table_page import draw_table
from clue_client.ui.web.table_state import PageOrigin
from clue_client.ui.web.visitor import Visitor
from clue_protocol.invite import Invite
from tests.client.ui.web.socket_page import UpdateReader

_FRAMES_AT_ONCE = 16


async def pages_for(name, frames, draw=draw_table):
    """All that a browser would be sent, with each dialog opened at the end."""
    profile, invite, visitor, sent = Profile.in_memory(), Invite("test", 1, "CODE"), Visitor(), []
    profile.settings.remember(effects=False, tips_seen=set(TIPS))
    seated = SimpleNamespace(invite=str(invite), name=name, page_url=None)
    seat = profile.seats.open(invite, name)
    session = SimpleNamespace(seated=seated, seat=seat, inbox=Inbox(), answers=AnsweredPrompts())
    table = Table(session)
    notepad = Notepad(table.view, seat, profile.settings)

    reader = UpdateReader()

    async def send(frame):
        updates = json.dumps(reader.read(frame), ensure_ascii=False).replace('\\"', '"')
        sent.append(f"{len(frame)} {updates}")

    async def record():
        for _ in range(4):  # for the messages to be taken in, and then drawn
            await asyncio.sleep(0)
        await socket.flush()

    socket = PageSocket(SimpleNamespace(send=send))
    visitor.attach(socket)
    joined, origin = (
        JoinedTable(table, notepad, None, invites=[invite]),
        PageOrigin(["http://test"], True),
    )
    visitor.spawn(play_at(visitor, joined, profile, origin, draw=draw))
    for at in range(0, len(frames), _FRAMES_AT_ONCE):
        session.inbox.put(*(one for frame in frames[at : at + _FRAMES_AT_ONCE] for one in frame))
        await record()
    for key in ("menu", "command:who", "card:plum", "card:rope", "card:hall"):
        visitor.tap(Tap(key))
        await record()
    await visitor.close()
    return sent
