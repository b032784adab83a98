"""Three people who are never connected at once play a whole slow game, called by its alerts."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest

from clue_client import Audit, Bot, Configure, Notified, Notify, OptionChanges, Start
from clue_client.connection.table import create_table, join_table
from clue_client.storage.profile import Profile
from clue_protocol.wire.events import Turn
from clue_server.tables.table import ServerTable
from tests.alert_service import AlertService
from tests.client.ui.web.conftest import Site
from tests.client.ui.web.socket_page import new_secret

NAMES = ("Ann", "Bob", "Cat")
SEED = bytes([1] * 32)
RESTART_BEFORE_TURN, MISSED_TURN = 3, 5
ENGLISH = {
    "move": "Clue, at Ann's table: It is your move, {}.",
    "hurry": "Clue, at Ann's table: You have 5 hours left to move, {}.",
    "over": "Clue, at Ann's table: The game is over, {}. Come and see how it ended.",
}
GERMAN = {
    "move": "Clue, am Tisch von Ann: Du bist dran, {}.",
    "hurry": "Clue, am Tisch von Ann: Du hast noch 5 Stunden für deinen Zug, {}.",
    "over": "Clue, am Tisch von Ann: Das Spiel ist vorbei, {}. Schau nach, wie es ausgegangen ist.",
}


def one_alert(kind, *names):
    return {name: [(GERMAN if name == "Bob" else ENGLISH)[kind].format(name)] for name in names}


class SteadyBot(Bot):
    def sit(self, seed):
        super().sit(0)


class Watch:
    """Follows the server's one table, however often it is loaded, without connecting to it."""

    def __init__(self, monkeypatch):
        self.table, self.most_connected, self._changed = None, 0, asyncio.Event()
        settle = ServerTable._settle

        def settle_and_tell(table):
            settle(table)
            self.table = table
            self.most_connected = max(self.most_connected, len(table.connected))
            self._changed.set()

        monkeypatch.setattr(ServerTable, "_settle", settle_and_tell)

    @property
    def match(self):
        return self.table.referee.game

    @property
    def turns(self):
        return sum(isinstance(event, Turn) for event in self.match.events)

    async def until(self, holds):
        while not holds():
            self._changed.clear()
            await self._changed.wait()

    async def one_turn(self, playing):
        """Lets someone play until the turn or the game is over."""
        turns = self.turns
        async with asyncio.TaskGroup() as tasks:
            player = tasks.create_task(playing)
            await self.until(lambda: self.turns > turns or self.match.over)
            player.cancel()


class Friends:
    """Ann and Bob have clients of their own, and Cat has a page. Each visit starts afresh."""

    def __init__(self, site, watch, homes):
        self.site, self.watch, self.visits = site, watch, 0
        self.homes, self.secret = homes, new_secret()
        self.first = None  # Ann's first client, which has the invite

    @asynccontextmanager
    async def visit(self, name):
        self.visits += 1
        if name == "Cat":
            page = await self.site.visit(self.first, self.secret)
            yield page
            await page.socket.close()
        else:
            profile = Profile(self.homes / name)
            enter, where = create_table, await self.site.live.address()
            if self.first:
                enter, where = join_table, self.first.invite
            async with enter(profile, where, name, can_be_asked=True) as table:
                self.first = self.first or table
                yield table
        await self.watch.until(lambda: not self.watch.table.connected)


@pytest.fixture
async def site(live):
    async with AsyncExitStack() as stack, aiohttp.ClientSession() as http:
        yield Site(live, http, stack)


@pytest.fixture
async def service():
    async with AlertService() as service:
        yield service


async def test_a_slow_game_takes_no_more_visits_than_turns(
    live, site, service, monkeypatch, tmp_path
):
    # One game every time, which a rig would also give, but with no verdict of "fair".
    monkeypatch.setattr("clue_protocol.hashes.seed_of", lambda *_: SEED)
    monkeypatch.setattr("clue_client.hosting.page_server._RELOAD_SECONDS", 0)
    await site.start(notify_hosts=(service.host,))
    watch = Watch(monkeypatch)
    friends = Friends(site, watch, tmp_path)

    async with friends.visit("Ann") as ann:
        await ann.send(Configure(OptionChanges(move_hours=24, clue_cards=True, bot_seconds=0)))
        await ann.send(Notify(service.url("Ann")))
        assert await ann.next(Notified) == Notified("sent")
    async with friends.visit("Bob") as bob:
        await bob.send(Notify(service.url("Bob"), "de"))
        assert await bob.next(Notified) == Notified("sent")
    async with friends.visit("Cat") as cat:
        await cat.sit("Cat")
        for key in ("menu", "notify"):
            await cat.tap(key)
        await cat.tap("answer:notify", answer=service.url("Cat"))
        await service.next("Cat")

    async def new_alerts():
        await live.at_rest()
        await live.server.context.alerts.settled()
        new = {name: [*service.texts(name)] for name in NAMES if service.texts(name)}
        for name in NAMES:
            service.texts(name).clear()
        return new

    assert [len(texts) for texts in (await new_alerts()).values()] == [1, 1, 1]  # the tests
    friends.visits = 0
    async with friends.visit("Ann") as ann:
        await ann.send(Start())
        await ann.settled()

    while (alerts := await new_alerts()) and not watch.match.over:
        name = NAMES[watch.match.game.turn]
        assert alerts == one_alert("move", name)
        if watch.turns == RESTART_BEFORE_TURN:
            await site.stop()
            await live.restart()
            await site.start()
        if watch.turns == MISSED_TURN:
            sleeper, before = name, len(watch.match.entries)
            await live.pass_time(hours=19)
            assert await new_alerts() == one_alert("hurry", name)
            await live.pass_time(hours=5)
            missed = sum(move.by == sleeper for move in watch.match.entries[before:])
            continue
        await live.pass_time(hours=8)
        async with friends.visit(name) as client:
            await watch.one_turn(client.play() if name == "Cat" else client.play(SteadyBot()))

    assert alerts == one_alert("over", *NAMES)
    assert watch.match.game.step.winner is not None
    assert friends.visits <= watch.turns and watch.turns > MISSED_TURN

    # The verdicts count the missed turn, and none of the many answers.
    moves = watch.match.entries
    stood_in = Counter(type(move.intent).__name__ for move in moves if move.agent == "stand_in")
    assert stood_in["Roll"] == 1 and stood_in["Show"] > 5 and stood_in["Choose"] > 0
    for name in ("Ann", "Bob"):
        async with friends.visit(name) as table:
            audit = await table.next(Audit)
        assert audit.verdict == "fair"
        assert audit.stand_ins == tuple(missed * (it == sleeper) for it in NAMES)
    async with friends.visit("Cat") as cat:
        await cat.sees("Fair game")
    assert watch.most_connected == 1 and await new_alerts() == {}
