"""Joins, leaves, rejoins, timers, and legal and illegal intents, thrown at a table in any order."""

import random
from collections import Counter
from contextlib import suppress

from clue_protocol.cards import CARDS, ROOMS, SUSPECTS
from clue_protocol.errors import Refusal
from clue_protocol.fairness.audit import audit
from clue_protocol.options import OptionChanges
from clue_protocol.wire import intents as i
from clue_protocol.wire.events import seen_by
from clue_protocol.wire.messages import May
from clue_server.tables.table import ServerTable
from tests.offline import NAMES, any_move
from tests.server.in_memory import InMemoryTable

EVERYTHING = May(True, ROOMS, ROOMS, True, ROOMS, CARDS, (0, 1, "rope"), True, True)
NEVER = 86_400


class Evening:
    def __init__(self, hosted, chance):
        self.hosted, self.chance, self.table = hosted, chance, hosted.table
        self.referee = self.table.referee
        self.seen = Counter()

    @property
    def here(self):
        return list(self.table._here.values())

    async def join(self):
        with suppress(Refusal):
            await self.hosted.join(self.chance.choice([*NAMES, "Gus"]), self.chance.random() < 0.3)

    async def disconnect(self):
        client = self.chance.choice(self.here)
        client.dismissed = True
        await self.table.depart(client.id, client)

    async def timer(self):
        """Run one of the table's own jobs now."""
        if jobs := self.table._automatic_moves.due():
            reason = self.chance.choice(list(jobs))
            self.seen[reason[0]] += 1
            await jobs[reason]()

    async def legal_move(self):
        for client in self.here:
            if client.view.prompt and not self.referee.state.paused:
                assert not await self.hosted.send(
                    client, any_move(client.view.may, self.chance, 0.1)
                )
                return

    async def any_intent(self):
        pick, state = self.chance.choice, self.referee.state
        names = [guest.name for guest in state.guests]
        away = [guest.name for guest in state.players if guest.id not in self.table._here]
        options = OptionChanges(
            rules=pick(["standard", "standard", "speed"]),
            clue_cards=pick([False, True]),
            teams=pick([False, False, True]),
            turn_seconds=NEVER,
        )
        intent = pick(
            [
                *(i.Start(), i.Start(), i.Rematch(), i.Pause(), i.Resume(), i.Resume()),
                *(i.Configure(options), i.AddBot("easy"), i.Lock(self.chance.random() < 0.2)),
                *(i.Pick(pick(SUSPECTS), pick([None, 0, 1])), i.Say("hi", pick([False, True]))),
                *(i.StandIn(pick(names)), i.Resign(pick([False, True]))),
                *(i.HandOver(pick(away or names), pick(names)) for _ in range(4)),
                *(i.Open(state.attempts, "0" * 64), any_move(EVERYTHING, self.chance)),
                pick([i.Leave(), i.Abandon(), i.Remove(pick(names)), i.Hello("Ann")]),
            ]
        )
        client = self.table._here.get(state.owner) if self.chance.random() < 0.7 else None
        before = state, self.referee.match and len(self.referee.match.events)
        if await self.hosted.send(client or pick(self.here), intent):
            assert before == (
                self.referee.state,
                self.referee.match and len(self.referee.match.events),
            )
        else:
            self.seen[i.type_of(intent)] += 1

    def check(self):
        state, match = self.referee.state, self.referee.match
        assert state.owner is None or state.owner in self.referee.guests
        for client in self.here:
            guest = self.referee.guests[client.id]
            assert (guest.name, client.view.lobby.phase) == (client.name, state.phase)
            if state.phase in ("playing", "ended"):
                assert client.view.you == client.view.lobby.you == guest.seat
                assert client.view.events == seen_by(guest.seat, match.events)
                asked = guest.seat is not None and guest.seat == match.game.waiting
                assert state.paused or client.view.prompt == (match.prompt if asked else None)

    async def check_store(self):
        context, match = self.hosted.context, self.referee.match
        reloaded = ServerTable("CODE", context, await context.store.load("CODE")).referee
        assert reloaded.state == self.referee.state
        assert not match or reloaded.match.events == match.events
        assert not (match and match.over) or audit(match.events)[0].ok


async def test_a_table_holds_together(tmp_path, monkeypatch):
    async def at_once(automatic_moves, seconds, decide):
        await automatic_moves._submit(decide)

    # Time is the test's to move: no job starts by itself, and none waits once it is started.
    monkeypatch.setattr("clue_server.tables.timers.Timers.keep", lambda *_: None)
    monkeypatch.setattr("clue_server.tables.automatic_moves.AutomaticMoves._after", at_once)
    dice = random.Random(0)
    seen = Counter()
    for seed in range(25):
        hosted = InMemoryTable(tmp_path / str(seed), dice)
        evening = Evening(hosted, random.Random(seed))
        await hosted.join("Ann")
        steps = [
            evening.join,
            evening.disconnect,
            evening.timer,
            hosted.give_shares,
            evening.legal_move,
            evening.any_intent,
        ]
        for number in range(500):
            (step,) = evening.chance.choices(steps, [3, 1, 4, 3, 5, 10])
            await (step if evening.here else evening.join)()
            evening.check()
            if number % 50 == 49:
                await evening.check_store()
        await hosted.close()
        seen += evening.seen
    reached = "hand_over stand_in rematch remove leave abandon owner deal clock move"
    assert set(seen) >= set(reached.split())
