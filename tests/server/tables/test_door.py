"""Choosing a table from the network's list asks its owner, who alone gives out its code."""

import asyncio
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest

from clue_client import Allow, Announce, Deny, Lock, Say
from clue_client.connection.handshake import ask_to_join
from clue_protocol.errors import Refusal
from clue_protocol.invite import read_invite
from clue_server.data_folder import DATABASE
from clue_server.limits import Limits
from clue_server.tables import door
from tests.live import refused, until
from tests.server.listed import listed_table


@pytest.fixture
async def listed(live, monkeypatch):
    return await listed_table(live, monkeypatch)


async def test_whoever_waits_is_sent_nothing_of_the_table_and_then_only_its_code(live, listed):
    ann, stranger = listed.owner, await live.raw()
    await stranger.send(type="ask_to_join", listing=listed.id, name="Eve")
    asked = await stranger.next("error")
    request = await listed.request_of("Eve")
    assert (request.kind, request.waits_for) == ("join", ("Ann",))
    assert asked["code"] == "owner_asked" and str(request.number) in asked["message"]

    await stranger.send(type="hello", name="Eve")
    bob = await live.join(ann, "Bob")
    await bob.send(Say("Private"))
    with refused("not_owner"):
        await bob.send(Allow(request.number))
    await ann.send(Allow(request.number))
    await stranger.next("admitted")
    assert stranger.read == [asked, {"type": "admitted", "code": listed.invite.code}]


async def test_a_no_is_final_for_that_person(listed):
    asking, request = await listed.asks("Eve")
    await listed.owner.send(Deny(request.number))
    with refused("not_allowed"):
        await asking
    with refused("not_allowed"):
        await listed.ask("EVE")
    assert listed.waited == 1


def test_asking_again_and_again_keeps_no_earlier_refusal_in_memory():
    entrance, eve = door.Door("CODE", Limits()), door.Stranger("10.0.0.1", "eve")
    entrance.add(1234, eve, Mock())
    entrance.turn_away_all_but((), for_good=True)
    frames_kept = set()
    for _ in range(3):
        with pytest.raises(Refusal) as refusal:
            entrance.check(eve)
        frames_kept.add(len(refusal.traceback))
    assert len(frames_kept) == 1


async def test_one_person_has_one_request_at_a_time_and_it_goes_when_they_do(listed):
    asking, request = await listed.asks("Eve")
    with refused("limit"):
        await listed.ask("Eve")
    asking.cancel()
    await until(listed.owner, lambda view: not view.lobby.requests)
    with refused("stale"):
        await listed.owner.send(Allow(request.number))


@pytest.mark.parametrize("limit", ["join_requests", "join_requests_per_address"])
async def test_the_limits_count_those_not_let_in_for_an_hour(live, monkeypatch, limit):
    listed = await listed_table(live, monkeypatch, limits={limit: 2})
    for name in ("Bob", "Cat", "Dan"):
        asking, request = await listed.asks(name)
        await listed.owner.send(Allow(request.number))
        assert await asking == listed.invite
    for name in ("Eve", "Fay"):
        asking, _ = await listed.asks(name)
        asking.cancel()
        await until(listed.owner, lambda view: not view.lobby.requests)
    with refused("limit"):
        await listed.ask("Gus")
    assert await listed.ask("Bob", [listed.invite]) == listed.invite
    await live.join(listed.owner, "Gus")

    monkeypatch.setattr(door, "_HOUR", 0)
    asking, _ = await listed.asks("Hal")
    asking.cancel()


async def test_only_this_tables_code_from_this_server_saves_the_asking(live, listed):
    other_table = read_invite((await live.open("Zed")).invite)
    other_server = read_invite(f"clue://{'A' * 26}@10.0.0.1/{listed.invite.code}")
    asking, _ = await listed.asks("Eve", [other_table, other_server])
    asking.cancel()


@pytest.mark.parametrize(("shut", "reopen"), [(Lock(), Lock(False)), (Announce(False), Announce())])
async def test_a_table_that_leaves_the_list_ends_its_requests(listed, shut, reopen):
    asking, _ = await listed.asks("Eve")
    await listed.owner.send(shut)
    with refused("no_such_table"):
        await asking
    await until(listed.owner, lambda view: not view.lobby.requests)
    with refused("no_such_table"):
        await listed.ask("Eve")
    await listed.owner.send(reopen)
    asking, _ = await listed.asks("Eve")
    asking.cancel()


async def test_a_listings_id_opens_nothing(live, listed):
    with refused("no_such_table"):
        await live.join(listed.invite.to(listed.id), "Eve")
    with refused("no_such_table"):
        await ask_to_join(listed.invite.to(""), "0" * 16, "Eve", [], print)
    with refused("bad_name"):
        await listed.ask("E" * 99)


async def test_a_request_is_never_stored(live, listed):
    asking, _ = await listed.asks("Stranger")
    await live.join(listed.owner, "Bob")
    with closing(sqlite3.connect(live.settings.data / DATABASE)) as database:
        [[state]] = database.execute("SELECT CAST(state AS BLOB) FROM tables")
    assert b"Bob" in state and b"Stranger" not in state
    await live.stop()
    [lost] = await asyncio.gather(asking, return_exceptions=True)
    assert "lost before the table's owner answered" in str(lost)
