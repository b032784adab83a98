"""The launcher's questions from one evening to the next, and that a script is asked none."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import pytest

from clue_client import Abandon, Allow, Audit, OptionChanges, Start, Waiting
from clue_client.actions.ways_in import seat_transfer
from clue_client.connection import discovery
from clue_client.connection.table import seat_of
from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.launch.asker import Cancelled
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.memos import Joined
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_protocol.invite import Invite, read_invite
from tests.client.connection.test_locate import announcing
from tests.live import caught_up, person, refused, until

NO_CHANGES = OptionChanges()


class Answers:
    """Expects these questions in this order, each given by a part of its text with its answer."""

    def __init__(self, *expected):
        self.expected, self.told = list(expected), asyncio.Queue()

    async def ask(self, question, default="", *, secret=False):
        part, answer = self.expected.pop(0)
        assert part in question
        return answer or default

    async def confirm(self, question, default):
        return bool(await self.ask(question))

    async def choose(self, question, choices):
        key = await self.ask(question)
        assert key in choices
        return key

    def tell(self, text):
        self.told.put_nowait(text)


@pytest.fixture
async def at(tmp_path):
    """A launcher on a device, by the device's name, as if the command had just been run."""
    async with AsyncExitStack() as launchers:

        async def at(device, name=None, **settings):
            loopback = NetworkSettings(bind="127.0.0.1", port=0)
            launch = LaunchSettings(Profile(tmp_path / device), name, network=loopback)
            launch = replace(launch, **{"interactive": True, **settings})
            return await launchers.enter_async_context(Launcher(launch, EmbeddedServers()))

        yield at


@asynccontextmanager
async def evening(launcher, *answers, new=False):
    asker = Answers(*answers)
    joined = await launcher.host(asker, NO_CHANGES, new)
    assert not asker.expected
    await caught_up(joined.table)
    yield joined
    await joined.leave(False)


async def test_a_host_is_offered_their_last_table_unless_it_is_to_be_new(at, midday):
    async with evening(await at("mum", "Mum")) as first:
        pass
    async with evening(await at("mum"), ("Your table from today. Go on", True)) as second:
        assert second.invites == first.invites
    async with evening(await at("mum"), new=True) as third:
        assert third.invites[0].code != first.invites[0].code
    async with evening(await at("mum", interactive=False)) as scripted:
        assert scripted.invites[0].code != third.invites[0].code


async def test_host_on_offers_only_a_table_that_this_person_opened_there(at, live):
    other = await live.open()
    visit = await (await at("mum", "Mum")).join(Answers(), read_invite(other.invite))
    await other.send(Start())
    await visit.table.next(Waiting)
    await visit.leave(False)
    for interactive in (False, True):
        mum = await at("mum", server=await live.address(), interactive=interactive)
        answers = [("Your table from", False)] if interactive else []
        async with evening(mum, *answers) as own:
            assert own.invites[0].code != visit.invites[0].code


async def test_a_host_whose_seat_went_to_a_phone_keeps_serving_and_has_it_back_next_time(at):
    mum = await at("mum", "Mum")
    async with evening(mum) as joined:
        mia = await (await at("mia", "Mia")).join(Answers(), joined.invites[0])
        await joined.table.send(Start())
        await joined.table.next(Waiting)
        transfer = seat_transfer(joined)
        await joined.table.send(transfer.intent)
        link = read_invite(transfer.lines[-1].split()[-1])
        phone = await (await at("phone")).join(Answers(), link)
        with refused("seat_moved"):
            await joined.table.next(Audit)
    assert mum.still_serving and phone.table.name == "Mum"
    await phone.table.settled()
    await mum.__aexit__()

    async with evening(await at("mum"), ("Your table from", True)) as joined:
        await joined.table.send(Abandon())
        audits = [await it.table.next(Audit) for it in (joined, mia)]
        assert all(audit.ok and "moved to another device" in audit.summary for audit in audits)


async def test_a_namesake_can_bring_a_code_ask_the_owner_or_take_another_name(at, live):
    [ann] = await live.lobby(1)
    invite, is_it_you = read_invite(ann.invite), "Is that you, on another device?"
    first = await (await at("first", "Mia")).join(Answers(), invite)
    with refused("name_taken"):
        await (await at("script", "Mia", interactive=False)).join(Answers(), invite)

    asker = Answers((is_it_you, False), ("another name", "Zoe"))
    assert (await (await at("zoe", "Mia")).join(asker, invite)).table.name == "Zoe"

    transfer = seat_transfer(first)
    await first.table.send(transfer.intent)
    typed = [("seat code", "what?"), ("looks like", "2222-2222"), ("wrong", transfer.code.lower())]
    second = await (await at("second", "Mia")).join(Answers((is_it_you, True), *typed), invite)
    assert second.table.name == "Mia"

    third = await at("third", "Mia")
    asker = Answers((is_it_you, True), ("seat code", ""), ("Mia is connected", "Mia II"))
    assert (await third.join(asker, invite)).table.name == "Mia II"


async def test_with_the_old_device_dead_the_owner_is_asked(at, live):
    ann, bob = await live.game(2)
    await live.drop(bob)
    await until(ann, lambda view: person(view, "Bob").away)
    asker = Answers(("Is that you", True), ("seat code", ""))
    joining = asyncio.create_task((await at("new", "Bob")).join(asker, read_invite(ann.invite)))
    await until(ann, lambda view: view.lobby.requests)
    number = ann.view.lobby.requests[0].number
    assert str(number) in await asker.told.get()
    await ann.send(Allow(number))
    assert (await joining).table.name == "Bob"


async def test_a_latecomer_is_offered_to_watch_and_a_script_is_refused(at, live):
    ann, _ = await live.game(2)
    invite = read_invite(ann.invite)
    with refused("table_started"):
        await (await at("dan", "Dan", interactive=False)).join(Answers(), invite)
    with pytest.raises(Cancelled):
        await (await at("dan", "Dan")).join(Answers(("Watch for now?", False)), invite)
    await (await at("dan", "Dan")).join(Answers(("Watch for now?", True)), invite)
    await until(ann, lambda view: view.lobby.would_play == ("Dan",))


async def test_a_guest_rejoins_a_host_whose_address_has_changed(at, live, monkeypatch):
    [ann] = await live.lobby(1)
    invite = read_invite(ann.invite)
    joined = await (await at("mia", "Mia")).join(Answers(), invite)
    await joined.leave(False)
    seat_of(joined.table).add(Joined(str(replace(invite, port=1)), False))
    assert not (await at("mia", interactive=False)).to_rejoin()

    monkeypatch.setattr(discovery, "browsing_servers", announcing(invite))
    monkeypatch.setattr(Invite, "reach", "network")  # though it is loopback
    mia = await at("mia", discovery=True)
    [table] = mia.to_rejoin()
    assert table.label == "Rejoin Ann's table" and not mia.unfinished()
    assert seat_of((await table.rejoin(mia, Answers())).table).joined.invite == ann.invite


async def test_a_token_goes_to_a_new_server_only_on_its_owners_word(at, live):
    [ann] = await live.lobby(1)
    mia, invite = await at("mia", "Mia"), read_invite(ann.invite)
    token = seat_of((await mia.join(Answers(), invite)).table).token
    await mia.__aexit__()
    elsewhere, seats = (
        Invite("127.0.0.1", 1, invite.code, authorities=True),
        mia.launch.profile.seats,
    )
    for answer in (False, True):
        with pytest.raises(Exception, match="Nothing answers"):
            await mia.join(Answers(("Did the host themselves send it?", answer)), elsewhere)
        assert (seats.open(elsewhere, "Mia").token == token) == answer


async def test_solo_play_asks_for_a_name_and_a_character_once_and_never_a_script(at):
    async def play(launcher, *answers):
        joined = await launcher.play(Answers(*answers), 2, "easy", NO_CHANGES)
        await joined.table.next(Waiting)
        await joined.table.send(Abandon())
        await joined.table.next(Audit)
        await joined.leave(False)
        side = joined.table.view.started.seats[0]
        return side.name, side.character

    assert await play(await at("mia", interactive=False)) == ("Player", "scarlett")
    questions = ("your name", "Mia"), ("Who will you play", "plum")
    assert await play(await at("mia"), *questions) == ("Mia", "plum")
    assert await play(await at("mia")) == ("Mia", "plum")
    assert await play(await at("mia", character="any")) == ("Mia", "scarlett")


async def test_a_seat_that_was_declined_is_not_taken_under_another_spelling(at):
    async with evening(await at("mum", "Mum")) as hosted:
        invite = hosted.invites[0]
        async with await at("laptop", "Mia") as launcher:
            await launcher.join(Answers(), invite)
            launcher.settings.remember(name="MIA")
        answers = Answers(("Take back Mia's seat?", ""), ("your name", "Leo"))
        joined = await (await at("laptop")).join(answers, invite)
        assert joined.table.name == "Leo"


AS_A_NEW_DEVICE = (("Is that you", True), ("seat code", ""))


async def test_a_terminal_that_gives_up_takes_its_request_back(live, at):
    ann, bob = await live.game(2)
    await live.drop(bob)
    await until(ann, lambda view: person(view, "Bob").away)
    launcher = await at("new", "Bob")
    asking = asyncio.create_task(launcher.join(Answers(*AS_A_NEW_DEVICE), read_invite(ann.invite)))
    await until(ann, lambda view: view.lobby.requests)
    asking.cancel()
    await asyncio.wait([asking])
    await until(ann, lambda view: not view.lobby.requests)


async def test_an_owner_whom_nobody_can_let_in_is_offered_a_new_table(live, at):
    [ann] = await live.lobby(1, bots=2)
    watcher = await live.join(ann, "Zoe", watch=True)
    await live.drop(ann)
    await until(watcher, lambda view: view.lobby and person(view, "Ann").away)
    answers = Answers(*AS_A_NEW_DEVICE, ("nobody else at it", "open"))
    joined = await (await at("new", "Ann")).join(answers, read_invite(ann.invite))
    assert joined.hosting and joined.table.invite != ann.invite
