"""During a game, a seat's cards go to a new device only by the word of two people."""

import asyncio
import dataclasses

import pytest
from msgspec.structs import replace

from clue_client import (
    Abandon,
    Accuse,
    AddBot,
    Allow,
    AskPause,
    Configure,
    Deny,
    HandedOver,
    HandOver,
    Leave,
    Lock,
    OptionChanges,
    Pick,
    Rematch,
    Remove,
    RigGame,
    Start,
    Suggest,
)
from clue_protocol.rules.versions import NEWEST_VERSION
from clue_protocol.wire.intents import Hello
from clue_server.referee.referee import Referee
from clue_server.store.sqlite import StoredTable
from clue_server.tables.table import ServerTable
from tests.live import ENVELOPE, HANDS, KNOWN, caught_up, move, until
from tests.server.in_memory import FakeConnection, InMemoryTable
from tests.server.tables.test_seat_moves import WRONG, device, goes_away
from tests.test_stored import reopened


class Evening:
    """A table in memory, where everyone is known by name. Ann owns it."""

    def __init__(self, hosted):
        self.hosted, self.clients = hosted, hosted.clients

    async def join(self, name, token=None, **fields):
        client, table = FakeConnection(name), self.hosted.table
        fields = {"can_be_asked": True, "share": False, **fields}
        hello = Hello(name, token or name * 16, rules_version=NEWEST_VERSION, **fields)
        client.id = await table.join(hello, client, None if self.clients else "here")
        self.clients[name] = client
        return client

    async def deal(self, *names, scripts=(), bots=0, teams=(), first=0):
        """Deals the known hands where there are three seats. Wes watches."""
        for name in names:
            await self.join(name, can_be_asked=name not in scripts)
        options = OptionChanges(teams=True) if teams else OptionChanges(rules="speed")
        await self.sends("Ann", Configure(replace(options, bot_seconds=60)))
        for name, team in zip(names, teams, strict=False):
            await self.sends(name, Pick(team=team))
        for _ in range(bots):
            await self.sends("Ann", AddBot())
        hands = HANDS if len(names) + bots == 3 and not teams else None
        await self.sends("Ann", RigGame(replace(KNOWN, hands=hands, first=first)))
        await self.sends("Ann", Start())
        await self.join("Wes", watch=True)

    async def sends(self, name, intent):
        assert await self.hosted.send(self.clients[name], intent) is None

    async def refusal(self, name, intent):
        return (await self.hosted.send(self.clients[name], intent)).code

    async def away(self, *names):
        for name in names:
            await self.hosted.table.depart(self.clients[name].id, self.clients[name])

    async def goes_out(self, name):
        await self.sends(name, Suggest(*ENVELOPE))
        await self.sends(name, Accuse(*WRONG))

    async def asks_to_be(self, name):
        """Returns the request's number. `self.waiting` is the device that asked."""
        self.waiting = FakeConnection(name)
        hello = Hello(name, "new" * 16, take_over=True, rules_version=NEWEST_VERSION)
        await self.hosted.table.ask_to_return(hello, self.waiting)
        return self.hosted.table.referee.state.requests[-1].number

    async def proposes(self, name):
        await self.sends("Ann", HandOver(name, "Wes"))
        return self.request.number

    async def restart(self):
        await self.away(*self.clients)
        context = self.hosted.context
        self.hosted.table = ServerTable("CODE", context, await context.store.load("CODE"))

    @property
    def requests(self):
        return self.hosted.table._broadcast.lobby.requests

    @property
    def request(self):
        (request,) = self.requests
        return request

    @property
    def seats_moved(self):
        events = self.hosted.table.referee.game.events
        return [(event.name, event.to) for event in events if isinstance(event, HandedOver)]


@pytest.fixture
async def it(tmp_path):
    hosted = InMemoryTable(tmp_path / "tables", return_seconds=1e-9)
    hosted.context = dataclasses.replace(hosted.context, allow_rigged=True)
    hosted.table = ServerTable("CODE", hosted.context, StoredTable())
    yield Evening(hosted)
    await hosted.close()


@pytest.fixture(params=["hand_over", "return"])
def owner_agrees(request, it):
    """Ann says yes to a request of each kind for a seat, and its number is returned."""

    async def for_seat_of(name):
        if request.param == "hand_over":
            return await it.proposes(name)
        number = await it.asks_to_be(name)
        await it.sends("Ann", Allow(number))
        return number

    return for_seat_of


async def test_the_owner_needs_another_player_and_cannot_stand_in_for_one(it, owner_agrees):
    await it.deal("Ann", "Bob", "Cat", "Dan", scripts=["Dan"], bots=1)
    await it.away("Bob")
    number = await owner_agrees("Bob")
    assert (it.request.agreed, it.request.waits_for) == (("Ann",), ("Cat",))
    assert await it.refusal("Ann", Allow(number)) == "not_allowed"
    for name in ("Wes", "Dan"):
        assert await it.refusal(name, Allow(number)) == "not_owner"
        assert await it.refusal(name, Deny(number)) == "not_owner"
    assert not it.seats_moved and not it.clients["Wes"].view.hand
    await it.sends("Cat", Allow(number))
    assert len(it.seats_moved) == 1 and not it.requests


async def test_a_bots_seat_needs_a_second_yes_too(it):
    await it.deal("Ann", "Bob", bots=1)
    number = await it.proposes("Bot 1")
    assert not it.clients["Wes"].view.hand
    await it.sends("Bob", Allow(number))
    assert it.clients["Wes"].view.hand == HANDS[2]


async def test_a_seconder_can_say_no(it, owner_agrees):
    await it.deal("Ann", "Bob", "Cat")
    await it.away("Bob")
    number = await owner_agrees("Bob")
    await it.sends("Cat", Deny(number))
    assert await it.refusal("Cat", Allow(number)) == "stale" and not it.seats_moved


async def test_two_players_cannot_do_without_the_owner_nor_grant_a_pause(it):
    await it.deal("Ann", "Bob", "Cat", "Dan")
    await it.sends("Dan", AskPause())
    assert await it.refusal("Cat", Allow(it.request.number)) == "not_owner"
    await it.away("Bob")
    number = await it.asks_to_be("Bob")
    for name in ("Cat", "Dan"):
        await it.sends(name, Allow(number))
    assert not it.seats_moved
    await it.sends("Ann", Allow(number))
    assert it.seats_moved == [("Bob", "Bob")]


@pytest.mark.parametrize("how", ["away", "left", "restart"])
async def test_it_waits_for_a_seconder_who_is_not_there(it, owner_agrees, how):
    await it.deal("Ann", "Bob", "Cat")
    await it.away("Bob")
    await (it.sends("Cat", Leave()) if how == "left" else it.away("Cat"))
    if how == "restart":
        await it.restart()
        await it.join("Ann")
        await it.join("Wes", watch=True)
    assert await it.refusal("Ann", Remove("Cat")) == "not_now"
    number = await owner_agrees("Bob")
    await it.sends("Ann", Lock())
    assert it.request.waits_for == ("Cat",) and not it.seats_moved
    await it.join("Cat")
    await it.sends("Cat", Allow(number))
    assert it.seats_moved


async def test_a_script_is_not_waited_for_even_after_a_restart(it):
    await it.deal("Ann", "Bob", "Cat", scripts=["Cat"])
    await it.restart()
    await it.join("Ann")
    await it.join("Wes", watch=True)
    await it.sends("Ann", HandOver("Bob", "Wes"))
    assert it.clients["Wes"].view.hand == HANDS[1]


async def test_a_player_who_was_stored_by_the_release_is_taken_for_a_person(live, monkeypatch):
    stored = "v2/tables-evening.sql", "v2/seat-evening"
    (ann,) = await reopened(live, monkeypatch, *stored, names=["Ann"])
    await caught_up(ann)
    monkeypatch.setattr(Referee, "_check_time_to_return", lambda *_: None)
    wes = await device(live, ann, "Wes", watch=True)
    await ann.send(HandOver("Cat", "Wes"))
    await until(wes, lambda view: view.lobby.requests[-1].kind == "hand_over")
    assert wes.view.lobby.requests[-1].waits_for and not wes.view.hand


@pytest.mark.parametrize("scripts", [[], ["Ann", "Bob", "Cat"]])
@pytest.mark.parametrize(("first", "name"), [(0, "Ann"), (2, "Cat")])
async def test_once_anyone_is_out_no_seat_goes_to_a_watcher(it, scripts, first, name):
    await it.deal("Ann", "Bob", "Cat", scripts=scripts, first=first)
    await it.goes_out(name)
    await it.away("Bob")
    assert await it.refusal("Ann", HandOver("Bob", "Wes")) == "not_allowed"


async def test_an_owner_who_is_out_lets_someone_in_only_with_a_seconder(it):
    await it.deal("Ann", "Bob", "Cat")
    await it.goes_out("Ann")
    await it.away("Bob")
    number = await it.asks_to_be("Bob")
    assert "one other player" in it.waiting.decoded[-1][0].message
    await it.sends("Ann", Allow(number))
    assert not it.seats_moved
    await it.sends("Cat", Allow(number))
    assert it.seats_moved == [("Bob", "Bob")]


async def test_with_no_seconder_an_owner_who_is_out_lets_someone_in_after_the_game(it):
    await it.deal("Ann", "Bob", bots=1)
    await it.goes_out("Ann")
    await it.away("Bob")
    number = await it.asks_to_be("Bob")
    assert "Waiting for this game to end" in it.waiting.decoded[-1][0].message
    assert await it.refusal("Ann", Allow(number)) == "not_allowed" and not it.request.waits_for
    for intent in (Abandon(), Rematch(), Allow(number)):
        await it.sends("Ann", intent)
    assert (await it.join("Bob", token="new" * 16)).view.lobby.you is not None


async def test_the_yes_of_a_seconder_who_then_goes_out_counts_for_nothing(it):
    await it.deal("Ann", "Bob", "Cat", "Dan", first=2)
    await it.away("Bob")
    number = await it.asks_to_be("Bob")
    await it.sends("Cat", Allow(number))
    await it.goes_out("Cat")
    await it.sends("Ann", Allow(number))
    assert it.request.waits_for == ("Dan",) and not it.seats_moved
    assert await it.refusal("Cat", Deny(number)) == "not_owner"


async def test_the_owner_is_asked_again_when_the_last_seconder_goes_out(it):
    await it.deal("Ann", "Bob", "Cat", first=2)
    await it.away("Bob")
    number = await it.asks_to_be("Bob")
    await it.sends("Ann", Allow(number))
    await it.goes_out("Cat")
    assert it.request.waits_for == ("Ann",) and not it.seats_moved
    await it.sends("Ann", Allow(number))
    assert it.seats_moved


async def test_an_owner_who_passes_the_table_on_cannot_second_herself(it, owner_agrees):
    await it.deal("Ann", "Bob", "Cat")
    await it.away("Bob")
    number = await owner_agrees("Bob")
    await it.sends("Ann", Leave())
    await it.join("Ann")
    assert it.request.waits_for == ("Cat",)
    assert await it.refusal("Ann", Allow(number)) == "not_allowed" and not it.seats_moved
    await it.sends("Cat", Allow(number))
    assert it.seats_moved


async def test_a_yes_does_not_last_into_the_next_game(it):
    await it.deal("Ann", "Bob", "Cat")
    await it.away("Bob")
    number = await it.asks_to_be("Bob")
    await it.sends("Cat", Allow(number))
    for intent in (Abandon(), Rematch(), Start(), Allow(number)):
        await it.sends("Ann", intent)
    assert it.request.waits_for == ("Cat",) and not it.seats_moved


@pytest.mark.parametrize("what", ["out", "end", "holder back", "name reused", "watcher removed"])
async def test_a_hand_over_does_not_outlive_the_state_that_it_was_proposed_in(it, what):
    await it.deal("Ann", "Bob", "Cat")
    await it.away("Bob")
    number = await it.proposes("Bob")
    match what:
        case "out":
            await it.goes_out("Ann")
        case "end":
            await it.sends("Ann", Abandon())
        case "holder back":
            await it.join("Bob")
            await it.away("Bob")
        case "name reused":
            await it.away("Wes")
            await it.join("Wes", token="a stranger's token", watch=True)
        case "watcher removed":
            await it.sends("Ann", Remove("Wes"))
    assert not it.clients["Cat"].view.lobby.requests
    assert await it.refusal("Cat", Allow(number)) == "stale" and not it.seats_moved


@pytest.mark.parametrize("restart", [False, True])
async def test_a_hand_over_waits_for_a_watcher_whose_phone_has_locked(it, restart):
    await it.deal("Ann", "Bob", "Cat")
    await it.away("Bob")
    number = await it.proposes("Bob")
    await (it.restart() if restart else it.away("Wes"))
    await it.join("Cat")
    assert not it.request.waits_for and await it.refusal("Cat", Allow(number)) == "not_now"
    await it.join("Wes", watch=True)
    await it.sends("Cat", Allow(number))
    assert it.clients["Wes"].view.hand == HANDS[1]


async def test_a_device_is_told_when_what_it_waits_for_changes(live):
    ann, bob = await live.game(2, bots=1, rig=KNOWN, rules="speed", bot_seconds=60)
    await goes_away(live, bob, ann)
    told = asyncio.Queue()
    waiting = asyncio.create_task(device(live, ann, "Bob", ask_owner=told.put_nowait))
    assert "Waiting for the table's owner" in await told.get()
    await move(ann, Suggest("scarlett", "candlestick", "ballroom"))
    await move(ann, Accuse(*WRONG))
    assert "Waiting for this game to end" in await told.get()
    await ann.send(Abandon())
    assert "Waiting for the table's owner" in await told.get()
    await ann.send(Allow(ann.view.lobby.requests[0].number))
    assert (await waiting).name == "Bob"


async def test_a_yes_to_one_watcher_cannot_be_turned_to_another(it):
    await it.deal("Ann", "Bob", "Cat")
    await it.join("Zoe", watch=True)
    await it.away("Bob")
    number = await it.proposes("Bob")
    await it.sends("Ann", HandOver("Bob", "Zoe"))
    assert await it.refusal("Cat", Allow(number)) == "stale" and it.request.to == "Zoe"


async def test_a_watcher_who_is_offered_two_seats_gets_one(it):
    await it.deal("Ann", "Bob", bots=2)
    number = await it.proposes("Bot 1")
    await it.sends("Ann", HandOver("Bot 2", "Wes"))
    await it.sends("Bob", Allow(number))
    assert it.seats_moved == [("Bot 1", "Wes")] and not it.requests


@pytest.mark.parametrize(
    ("teams", "seconders"),
    [
        ((0, 1, 0, 1), ("Dan",)),  # the owner's team-mate would gain by a look at Bob's hand
        ((0, 1, 0, 0), ("Cat", "Dan")),  # but is asked if Bob has no team-mate
        ((0, 0, 0, 1), ("Cat", "Dan")),
    ],
)
async def test_a_place_in_the_other_team_needs_a_yes_from_that_team(
    it, owner_agrees, teams, seconders
):
    await it.deal("Ann", "Bob", "Cat", "Dan", teams=teams)
    await it.away("Bob")
    await owner_agrees("Bob")
    assert set(it.request.waits_for) == set(seconders)
