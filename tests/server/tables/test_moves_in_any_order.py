"""Seat moves, thrown at a table in any order among everything else."""

import random
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.rules.versions import NEWEST_VERSION
from clue_protocol.wire import intents as i
from clue_protocol.wire.events import Envelope, HandedOver
from clue_server.tables.table import ServerTable
from tests.offline import NAMES
from tests.server.in_memory import FakeConnection, InMemoryTable
from tests.server.tables.test_any_order import Evening


class EveningOfMoves(Evening):
    def __init__(self, hosted, chance):
        super().__init__(hosted, chance)
        self.tokens, self.codes, self.waiting = {"Ann": "Ann" * 16}, {}, {}

    def hello(self, name, token=None, **fields):
        token = token or self.chance.randbytes(16).hex()
        return i.Hello(name, token, rules_version=NEWEST_VERSION, **fields)

    async def sit(self, name, hello):
        client = FakeConnection(name)
        client.id = await self.table.join(hello, client)
        self.hosted.clients[name], self.tokens[name] = client, hello.token

    async def join(self):
        name, watch = self.chance.choice(NAMES), self.chance.random() < 0.5
        with suppress(Refusal):
            await self.sit(
                name, self.hello(name, self.tokens.get(name), watch=watch, wants_seat=watch)
            )

    async def offer(self):
        client, code = self.chance.choice(self.here), self.chance.randbytes(4).hex()
        if not await self.hosted.send(client, i.OfferSeat(code)):
            self.codes[code] = client.name

    async def spend(self):
        if self.codes:
            code, name = self.codes.popitem()
            hello = self.hello("", seat_code=code)
            before, phase = self.hand_overs(), self.referee.state.phase
            with suppress(Refusal):
                await self.sit(name, hello)
                assert phase != "playing" or self.hand_overs() == before + 1
                self.seen[f"code:{phase}"] += 1

    async def ask(self):
        guest, outsider = self.chance.choice(self.referee.state.guests), FakeConnection("")
        hello = self.hello(guest.name, take_over=True)
        with suppress(Refusal):
            await self.table.ask_to_return(hello, outsider)
            self.waiting[self.table.referee.state.requests[-1].number] = hello, outsider

    async def answer(self):
        state = self.referee.state
        owner = self.table._here.get(state.owner)
        if not (owner and self.waiting):
            return
        number, (hello, outsider) = self.waiting.popitem()
        refused = await self.hosted.send(owner, i.Allow(number))
        assert {told.code for frame in outsider.decoded for told in frame} == {"owner_asked"}
        if not refused:
            await self.sit(hello.name, replace(hello, take_over=False))
            told = self.hosted.clients[hello.name].view.events
            assert state.phase != "playing" or not any(isinstance(e, Envelope) for e in told)
            self.seen[f"allow:{state.phase}"] += 1

    def hand_overs(self):
        entries = self.referee.match.entries if self.referee.match else []
        return sum(isinstance(entry, HandedOver) for entry in entries)

    async def check_store(self):
        context = self.hosted.context
        reloaded = ServerTable("CODE", context, await context.store.load("CODE")).referee
        assert reloaded.state == self.referee.state
        assert not reloaded.match or reloaded.match.events == self.referee.match.events


async def test_each_device_is_told_its_own_seats_story_and_no_other(tmp_path, monkeypatch):
    async def at_once(automatic_moves, seconds, decide):
        await automatic_moves._submit(decide)

    monkeypatch.setattr("clue_server.tables.timers.Timers.keep", lambda *_: None)
    monkeypatch.setattr("clue_server.tables.automatic_moves.AutomaticMoves._after", at_once)
    dice = random.Random(0)
    seen = Counter()
    for seed in range(10):
        hosted = InMemoryTable(tmp_path / str(seed), dice)
        it = EveningOfMoves(hosted, random.Random(seed))
        await hosted.join("Ann")
        weights = {it.join: 3, it.disconnect: 2, it.timer: 3, hosted.give_shares: 3}
        weights |= {it.legal_move: 6, it.any_intent: 8, it.offer: 1, it.spend: 1}
        weights |= {it.ask: 3, it.answer: 1}
        for number in range(500):
            (step,) = it.chance.choices([*weights], [*weights.values()])
            await (step if it.here else it.join)()
            it.check()
            if number % 50 == 49:
                await it.check_store()
        await hosted.close()
        seen += it.seen
    assert set(seen) >= {"code:lobby", "code:playing", "allow:lobby", "allow:playing"}
