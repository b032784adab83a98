"""A real server in the test's own event loop, with TLS and SQLite, and clients to sit at it."""

import asyncio
import shutil
from contextlib import AsyncExitStack
from dataclasses import replace
from unittest.mock import patch

import msgpack
import pytest

from clue_client import (
    AddBot,
    Bot,
    Configure,
    OptionChanges,
    Refusal,
    Rig,
    RigGame,
    Start,
    join,
    open_table,
)
from clue_client.bots import decide
from clue_client.connection.dial import dial
from clue_client.hosting.settings import translate_alert
from clue_protocol.invite import read_invite
from clue_protocol.wire.messages import CaughtUp, Prompt, Waiting
from clue_server.clock import RunningClock
from clue_server.limits import Limits
from clue_server.server import ServerSettings, serving
from tests.offline import NAMES

# Three hands that a test can plan around, under the speed rules or on the board.
ENVELOPE = ("white", "wrench", "study")
HANDS = (
    ("scarlett", "mustard", "candlestick", "ballroom", "billiard_room", "conservatory"),
    ("peacock", "plum", "dagger", "lead_pipe", "dining_room", "hall"),
    ("green", "revolver", "rope", "kitchen", "library", "lounge"),
)
KNOWN = Rig(seed=1, envelope=ENVELOPE, hands=HANDS, first=0)


async def think(position):
    return decide(position)


class SkippingClock(RunningClock):
    """The server's clock for deadlines, which stands still until a test moves it."""

    def __init__(self, seconds):
        self.seconds, self._sleepers = seconds, set()

    def now(self):
        return self.seconds

    def tick(self):
        pass

    def skip(self, seconds):
        self.seconds += seconds
        for sleeper in self._sleepers:
            sleeper.set()

    async def sleep_until(self, moment, or_until=None):
        woken = or_until or asyncio.Event()
        self._sleepers.add(woken)
        try:
            while self.seconds < moment:
                await woken.wait()
                if or_until:
                    return
                woken.clear()
        finally:
            self._sleepers.remove(woken)


class Live:
    """Starts a server on first use. Everything is closed when the test ends."""

    def __init__(self, data):
        self.settings = ServerSettings(
            data, "127.0.0.1", 0, allow_rigged=True, translate=translate_alert, clock=SkippingClock
        )
        self.server = None
        self._serving = AsyncExitStack()
        self._clients = {}

    async def start(self, limits=None, **settings):
        self.settings = replace(self.settings, **settings)
        if limits:
            self.settings = replace(self.settings, limits=Limits(**limits))
        self.server = await self._serving.enter_async_context(serving(self.settings, think))
        self.settings = replace(self.settings, port=self.server.port)
        return self.server

    async def stop(self):
        await self._serving.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def restore(self, backup):
        await self.stop()
        shutil.rmtree(self.settings.data)
        shutil.copytree(backup, self.settings.data)
        await self.start()

    async def pass_time(self, hours):
        """Moves slow games' clock on in one jump, and waits for all that has fallen due."""
        await self.at_rest()
        self.server.context.clock.skip(hours * 3600)
        await self.at_rest()

    async def at_rest(self):
        """Waits until no slow game, loaded or not, has a move or a time-out to make."""
        context, tables, saved = self.server.context, self.server.tables, asyncio.Event()
        commit = context.store.commit

        async def commit_and_tell(writes):
            await commit(writes)
            saved.set()

        with patch.object(context.store, "commit", commit_and_tell):
            await commit([])  # so that every commit from here on is told of
            while True:
                saved.clear()
                loaded = list(tables.loaded)
                first = await context.store.first_due(but={table.code for table in loaded})
                is_due = first and first.at <= context.clock.now()
                if is_due or any(table.has_work_due for table in loaded):
                    await saved.wait()
                elif not saved.is_set():
                    return

    async def address(self):
        return (self.server or await self.start()).local

    async def _enter(self, seating):
        stack = AsyncExitStack()
        table = await stack.enter_async_context(seating)
        self._clients[table] = stack
        return table

    async def open(self, name="Ann", **keywords):
        return await self._enter(open_table(await self.address(), name, **keywords))

    async def join(self, table, name, **keywords):
        return await self._enter(join(getattr(table, "invite", table), name, **keywords))

    async def drop(self, table):
        """The client goes, without a word to the table."""
        await self._clients.pop(table).aclose()

    async def lobby(self, people=3, bots=0, rig=None, **options):
        owner = await self.open()
        await owner.send(Configure(OptionChanges(**{"bot_seconds": 0, **options})))
        tables = [owner, *[await self.join(owner, name) for name in NAMES[1:people]]]
        for _ in range(bots):
            await owner.send(AddBot("normal"))
        if rig:
            await owner.send(RigGame(rig))
        return tables

    async def game(self, people=3, bots=0, rig=None, **options):
        """Clients that have each read up to the first `waiting`."""
        tables = await self.lobby(people, bots, rig, **options)
        await tables[0].send(Start())
        for table in tables:
            await table.next(Waiting)
        return tables

    async def raw(self, invite=None, **hello):
        """A bare WebSocket. With a name, it has said hello, and been seated."""
        invite = read_invite(getattr(invite, "invite", invite)) if invite else await self.address()
        raw = Raw(await dial(invite))
        self._clients[raw] = AsyncExitStack()
        self._clients[raw].callback(raw.socket.transport.abort)
        if hello:
            await raw.send(type="hello", **hello)
            raw.invite = (await raw.next("seated"))["invite"]
            await raw.next("caught_up")
        return raw

    async def close(self):
        for stack in self._clients.values():
            await stack.aclose()
        await self.stop()


class Raw:
    def __init__(self, socket):
        self.socket, self.unread, self.read = socket, [], []

    async def send(self, **intent):
        await self.socket.send(msgpack.packb(intent))

    async def next(self, kind):
        while True:
            while not self.unread:
                self.unread = msgpack.unpackb(await self.socket.recv())
            self.read.append(self.unread.pop(0))
            if self.read[-1]["type"] == kind:
                return self.read[-1]


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


async def until(table, holds):
    """Read on until something is true of the view."""
    while not holds(table.view):
        await anext(table)


async def read_up_to(table, kind):
    """The messages from here to the next of this kind, which is the last of them."""
    read = [await anext(table)]
    while not isinstance(read[-1], kind):
        read.append(await anext(table))
    return read


async def caught_up(table):
    return await read_up_to(table, CaughtUp)


async def move(table, intent):
    """Wait to be asked, and answer."""
    if not table.view.prompt or table.answers.is_accepted(table.view.prompt):
        await table.next(Prompt)
    await table.send(intent)


async def play_out(tables, bot=Bot):
    return await asyncio.gather(*(table.play(bot()) for table in tables))


def person(view, name):
    people = [p for chair in view.lobby.seats for p in chair.members] if view.lobby else []
    return next((p for p in people if p.name == name), None)
