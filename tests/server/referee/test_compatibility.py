"""A game is kept from a client that does not know its rules. A bare hello knows version 1."""

import pytest

from clue_client import Configure, OptionChanges, Start, Started
from tests.live import refused

BOB = {"name": "Bob", "token": "t" * 32, "share": False}


async def test_a_player_who_is_too_old_stops_the_deal_until_the_options_change(live):
    (ann,) = await live.lobby(1, bots=1, dice=1)
    bob = await live.raw(ann, **BOB)
    with refused("too_old") as refusal:
        await ann.send(Start())
    assert str(refusal.value).startswith("Bob's clue is too old")
    await ann.send(Configure(OptionChanges(dice=2)))
    await ann.send(Start())
    assert (await bob.next("started"))["rules_version"] == 1


async def test_an_owner_who_is_too_old_cannot_deal_even_as_a_watcher(live):
    bob = await live.raw(**BOB, create=True, watch=True)
    await bob.send(type="configure", options={"dice": 1})
    for intent in ("add_bot", "add_bot", "start"):
        await bob.send(type=intent)
    assert (await bob.next("error"))["code"] == "too_old"


async def test_a_watcher_who_is_too_old_is_sent_away_at_the_deal(live):
    (ann,) = await live.lobby(1, bots=1, dice=1)
    bob = await live.raw(ann, **BOB, watch=True)
    await ann.send(Start())
    assert (await ann.next(Started)).rules_version == 2
    assert (await bob.next("error"))["code"] == "too_old"
    assert "started" not in [message["type"] for message in bob.read]


@pytest.mark.parametrize("hello", [BOB, {"name": "Cat", "watch": True}], ids=["player", "watcher"])
async def test_a_game_under_way_refuses_a_client_that_is_too_old(live, hello):
    (ann,) = await live.lobby(1, bots=1, dice=1)
    await live.raw(ann, **BOB, rules_version=2)
    await ann.send(Start())
    await ann.next(Started)
    old = await live.raw(ann)
    await old.send(type="hello", **hello)
    assert (await old.next("error"))["code"] == "too_old"
    await live.raw(ann, **hello, rules_version=2)


async def test_a_hello_with_a_field_that_the_protocol_has_dropped_is_accepted(live):
    (ann,) = await live.lobby(1)
    bob = await live.raw(ann, **BOB, may_lose_seat=True)
    assert bob.read[0]["name"] == "Bob"
