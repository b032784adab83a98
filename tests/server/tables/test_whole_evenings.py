"""Whole evenings, in which people drop and return at any step, and the server restarts.

The test keeps its own account of whose table it is and of what each person has asked for, and
after every step compares it with what the people who are connected have been told.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from clue_client.text.people import founder, people
from clue_protocol.errors import Refusal
from clue_protocol.options import OptionChanges
from clue_protocol.permissions import capacity
from clue_protocol.rules.versions import NEWEST_VERSION
from clue_protocol.wire import intents as i
from clue_server.referee.seating import seat_numbers
from clue_server.tables.table import ServerTable
from tests.server.in_memory import FakeConnection, InMemoryTable

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Go to Bed", "Hal", "Ivy")


@dataclass(eq=False)
class Someone:
    name: str
    token: str
    watch: bool  # as their client says in every hello
    id: int = 0
    device_name: str = ""  # an older name, if the news of a rename was lost
    wish: bool | None = None  # to play
    resigned: bool = False


class Evening:
    def __init__(self, hosted, chance):
        self.hosted, self.chance, self.seen = hosted, chance, Counter()
        self.everyone, self.founder, self.asking = [], None, {}

    @property
    def table(self):
        return self.hosted.table

    @property
    def state(self):
        return self.table.referee.state

    @property
    def here(self):
        return [person for person in self.everyone if person.id in self.table._here]

    def called(self, name):
        return next((person for person in self.everyone if person.name == name), None)

    def token(self):
        return self.chance.randbytes(16).hex()

    def hello(self, name, token, **fields):
        return i.Hello(
            name, token, share=False, can_be_asked=True, rules_version=NEWEST_VERSION, **fields
        )

    async def connect(self, person, **fields):
        client, opener = FakeConnection(person.name), None if self.state.last_id else "here"
        hello = self.hello(
            person.device_name or person.name, person.token, watch=person.watch, **fields
        )
        client.id = await self.table.join(hello, client, opener)
        assert person.id in (0, client.id)
        assert client.decoded[0][0].name == person.name
        person.id, person.device_name = client.id, ""

    async def sends(self, person, intent):
        refusal = await self.hosted.send(self.table._here[person.id], intent)
        self.seen[i.type_of(intent)] += not refusal
        return not refusal

    async def arrive(self):
        name = self.chance.choice(NAMES)
        if not self.called(name):
            is_late = self.state.phase != "lobby" or len(self.state.players) >= 6
            person = Someone(name, self.token(), is_late, wish=True if is_late else None)
            with suppress(Refusal):
                await self.connect(person, wants_seat=True)
                self.everyone.append(person)
                self.founder = self.founder or person

    async def drop(self):
        person = self.chance.choice(self.here)
        await self.table.depart(person.id, self.table._here[person.id])

    async def come_back(self):
        person = self.chance.choice(self.everyone)
        try:
            await self.connect(person)
        except Refusal:
            assert person is not self.founder
        else:
            self.asking.pop(person, None)

    async def restart(self):
        context = self.hosted.context
        self.hosted.table = ServerTable("CODE", context, await context.store.load("CODE"))
        self.seen["restart"] += 1

    async def lend(self):
        for reason, job in self.table._automatic_moves.due().items():
            if reason[0] == "owner":
                await job()
                self.seen["lend"] += 1

    async def rename(self):
        person, name = self.chance.choice(self.here), self.chance.choice(NAMES)
        if await self.sends(person, i.Rename(name)):
            person.device_name, person.name = self.chance.choice(["", person.name]), name

    async def want_seat(self):
        person, wanted = self.chance.choice(self.here), self.chance.random() < 0.7
        assert await self.sends(person, i.WantSeat(wanted))
        person.wish = wanted

    async def resign(self):
        person, resigned = self.chance.choice(self.here), self.chance.random() < 0.7
        if await self.sends(person, i.Resign(resigned)):
            person.resigned = resigned

    async def change_team(self):
        person, before = self.chance.choice(self.here), seat_numbers(self.state)
        if await self.sends(person, i.Pick(team=self.chance.choice([0, 1]))):
            assert seat_numbers(self.state) | {person.id: 0} == before | {person.id: 0}

    async def move_by_code(self):
        person, code = self.chance.choice(self.here), self.chance.randbytes(4).hex()
        if await self.sends(person, i.OfferSeat(code)):
            person.token = self.token()
            await self.connect(person, seat_code=code)

    async def ask_from_a_new_device(self):
        person, device = self.chance.choice(self.everyone), FakeConnection("")
        hello = self.hello(person.name, self.token(), take_over=True)
        with suppress(Refusal):
            await self.table.ask_to_return(hello, device)
            self.asking[person] = hello.token, self.state.requests[-1].number
            await self.table.withdraw_request(device)  # the phone locks

    async def answer(self):
        for person, (token, number) in list(self.asking.items()):
            answering = self.chance.choice(self.here)
            if await self.sends(answering, i.Allow(number)) and number not in self.standing:
                person.token = token
                del self.asking[person]
                self.seen["let in"] += 1

    async def run_the_table(self):
        owner = next((person for person in self.here if person.id == self.state.owner), None)
        if not owner:
            return
        other, pick = self.chance.choice(self.everyone), self.chance.choice
        intent = pick(
            [
                *(i.Start(), i.Start("leave_out"), i.Abandon(), i.Rematch(), i.Rematch()),
                *(i.Lock(pick([True, False, False])), i.GiveTable(other.name)),
                i.Configure(OptionChanges(teams=pick([True, False]))),
                pick([i.AddBot("easy"), i.Remove(other.name), i.Leave()]),
            ]
        )
        if not await self.sends(owner, intent):
            return
        if isinstance(intent, i.GiveTable):
            assert owner is self.founder
            self.founder = other
        self.everyone = [it for it in self.everyone if it.id in self.table.referee.guests]
        if self.founder not in self.everyone:
            # She left, now or during the game: nothing else takes her from the table.
            assert self.founder.wish == "left" or (owner is self.founder and intent == i.Leave())
            self.founder = next((it for it in self.everyone if it.id == self.state.owner), None)
        if intent == i.Leave():
            owner.wish = "left"

    @property
    def standing(self):
        return {request.number for request in self.state.requests}

    def check(self):
        if self.state.phase != "playing":
            for person in self.everyone:
                person.resigned = False
        self.founder = self.founder or next(
            (it for it in self.everyone if it.id == self.state.owner), None
        )
        for person, (_, number) in list(self.asking.items()):
            if number not in self.standing:
                assert person not in self.everyone or not self.others_could_answer(person)
                del self.asking[person]
        for reader in self.here[:1]:
            lobby = self.table._here[reader.id].view.lobby
            self.check_the_founder(lobby)
            self.check_the_wishes(lobby)
            self.check_the_questions(lobby)

    def check_the_founder(self, lobby):
        assert founder(lobby) == (self.founder and self.founder.name)
        if self.founder in self.here:
            assert lobby.owner_name == self.founder.name
        assert lobby.owner_name or not lobby.locked

    def check_the_wishes(self, lobby):
        players = people(lobby)
        has_room = len(players) < capacity(lobby.options) and not lobby.locked
        for person in self.everyone:
            name = person.name
            if person.wish is True and name not in players:
                assert name in lobby.would_play
                assert not (lobby.phase == "lobby" and has_room)
            if person.wish is False and name in players:
                assert name in lobby.would_watch and lobby.phase != "lobby"
            assert not person.resigned or players[name].stand_in

    def check_the_questions(self, lobby):
        for request in lobby.requests:
            assert request.name not in request.waits_for
            assert all(map(self.called, request.waits_for))
            assert self.others_could_answer(self.called(request.name))

    def others_could_answer(self, asker):
        others = [it for it in self.state.guests if not it.bot and it.id != asker.id]
        could = (it for it in others if it.id == self.state.owner or not (it.watching or it.quit))
        return self.state.owner is not None and any(could)


async def test_the_table_stays_its_founders_and_no_wish_or_question_is_lost(tmp_path, monkeypatch):
    async def at_once(automatic_moves, seconds, decide):
        await automatic_moves._submit(decide)

    # Time is the test's to move: no job starts by itself, and none waits once it is started.
    monkeypatch.setattr("clue_server.tables.timers.Timers.keep", lambda *_: None)
    monkeypatch.setattr("clue_server.tables.automatic_moves.AutomaticMoves._after", at_once)
    seen = Counter()
    for seed in range(30):
        hosted = InMemoryTable(tmp_path / str(seed), random.Random(seed), return_seconds=0)
        it = Evening(hosted, random.Random(seed))
        weights = {it.arrive: 3, it.drop: 5, it.come_back: 7, it.restart: 0.3, it.lend: 3}
        weights |= {it.rename: 2, it.want_seat: 2, it.resign: 1, it.change_team: 1}
        weights |= {it.move_by_code: 1, it.ask_from_a_new_device: 2, it.answer: 3}
        weights |= {it.run_the_table: 10}
        for _ in range(400):
            (step,) = it.chance.choices([*weights], [*weights.values()])
            await (step if it.here else it.come_back if it.everyone else it.arrive)()
            it.check()
        await hosted.close()
        seen += it.seen
    reached = "lend give_table rename want_seat resign pick offer_seat rematch restart leave remove"
    assert set(seen) >= {*reached.split(), "let in"}
