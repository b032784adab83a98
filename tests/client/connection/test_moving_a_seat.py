"""Whatever fails while a seat moves, some device still has it."""

import asyncio
import errno
from contextlib import contextmanager
from dataclasses import replace

import pytest

from clue_client import Allow, OfferSeat
from clue_client.connection import take_over
from clue_client.connection.table import join_table
from clue_client.storage.folder import DiskFolder
from clue_client.storage.profile import Profile
from clue_protocol.errors import ClueError
from clue_protocol.invite import read_invite
from clue_server.tables.table import ServerTable
from tests.live import HANDS, KNOWN, caught_up, person, refused, until

CODE = "ABCDEFGH"


@pytest.fixture
def phone(tmp_path):
    return Profile(tmp_path / "phone")


async def sit(live, profile, table, name="", code=None, **keywords):
    invite = replace(read_invite(table.invite), seat_code=code)
    joined = await live._enter(join_table(profile, invite, name, **keywords))
    await caught_up(joined)
    return joined


async def offered_game(live):
    _, bob, _ = await live.game(3, rig=KNOWN)
    await bob.send(OfferSeat(CODE))
    return bob


@contextmanager
def link_dropping(monkeypatch, failed_tries):
    """The answer to the code is lost, and then so many connections fail before they are made."""
    join, say_hello, failures = ServerTable.join, take_over.say_hello, []

    async def join_unheard(table, hello, recipient, *rest):
        if not failures:
            failures.append("answer")
            recipient.transport.abort()
        return await join(table, hello, recipient, *rest)

    async def say_hello_if_up(invite, hello):
        if 0 < len(failures) <= failed_tries:
            failures.append("connection")
            invite = replace(invite, port=1)
        return await say_hello(invite, hello)

    with monkeypatch.context() as patch:
        patch.setattr(ServerTable, "join", join_unheard)
        patch.setattr(take_over, "say_hello", say_hello_if_up)
        patch.setattr(take_over, "_PAUSE_SECONDS", 0.001, raising=False)
        yield


@contextmanager
def disk_full(monkeypatch, after_writes):
    write, written = DiskFolder.write, []

    def write_if_room(folder, name, data):
        if len(written) == after_writes:
            raise OSError(errno.ENOSPC, "No space left on device")
        written.append(name)
        write(folder, name, data)

    with monkeypatch.context() as patch:
        patch.setattr(DiskFolder, "write", write_if_room)
        yield


async def test_a_move_outlasts_a_link_that_drops_for_a_while(live, phone, monkeypatch):
    bob = await offered_game(live)
    with link_dropping(monkeypatch, failed_tries=10):
        moved = await sit(live, phone, bob, code=CODE)
    assert (moved.name, moved.view.hand) == ("Bob", HANDS[1])


@pytest.mark.parametrize("way_back", [{"code": CODE}, {"name": "Bob"}])
async def test_a_move_that_gave_up_is_finished_by_its_code_or_its_name(
    live, phone, monkeypatch, way_back
):
    bob = await offered_game(live)
    with link_dropping(monkeypatch, failed_tries=1000), pytest.raises(ClueError, match="same code"):
        await sit(live, phone, bob, code=CODE)
    with refused("name_taken"):  # someone else who shares the device does not get Bob's cards
        await sit(live, phone, bob, "Cat")
    await live.drop(await sit(live, phone, bob, **way_back))
    assert (await sit(live, phone, bob, "Bob")).view.hand == HANDS[1]
    assert not list(phone.path.rglob("*.claim"))


async def test_a_code_is_not_spent_by_a_device_that_cannot_save(live, phone, monkeypatch):
    bob = await offered_game(live)
    with disk_full(monkeypatch, after_writes=0), pytest.raises(ClueError, match="not been moved"):
        await sit(live, phone, bob, code=CODE)
    assert (await sit(live, Profile.in_memory(), bob, code=CODE)).view.hand == HANDS[1]


@pytest.mark.parametrize("after_writes", [1, 2])
async def test_a_disk_that_fills_in_mid_move_loses_no_seat(live, phone, monkeypatch, after_writes):
    bob = await offered_game(live)
    with disk_full(monkeypatch, after_writes), pytest.raises((ClueError, OSError), match="space"):
        await sit(live, phone, bob, code=CODE)
    assert (await sit(live, phone, bob, code=CODE)).view.hand == HANDS[1]


async def test_a_wrong_code_leaves_nothing_behind(live, phone):
    bob = await offered_game(live)
    with refused("wrong_code"):
        await sit(live, phone, bob, code="WRONG123")
    assert not list(phone.path.rglob("*.claim"))


@pytest.mark.parametrize("had_the_seat_before", [False, True])
async def test_a_second_request_from_one_folder_keeps_the_first_ones_token(
    live, phone, had_the_seat_before
):
    ann = await live.open("Ann")
    bob = await sit(live, phone if had_the_seat_before else Profile.in_memory(), ann, "Bob")
    await bob.send(OfferSeat(CODE))
    await live.drop(await sit(live, Profile.in_memory(), ann, code=CODE))
    await until(ann, lambda view: (gone := person(view, "Bob")) and gone.away)

    def ask():
        return asyncio.create_task(sit(live, phone, ann, "Bob", ask_owner=lambda sentence: None))

    done, waiting = await asyncio.wait([ask(), ask()], return_when=asyncio.FIRST_COMPLETED)
    assert "another window" in str(done.pop().exception())
    await until(ann, lambda view: view.lobby.requests)
    await ann.send(Allow(ann.view.lobby.requests[0].number))
    await live.drop(await waiting.pop())
    assert (await sit(live, phone, ann, "Bob")).name == "Bob"
