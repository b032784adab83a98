"""A client that was away at the moment that mattered is still told."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from clue_client import (
    Abandon,
    Audit,
    DealFailed,
    Leave,
    Link,
    Rematch,
    Start,
    Started,
    Waiting,
)
from clue_client.connection import link
from clue_client.storage.profile import Profile
from clue_client.table.alerts import Alerts
from tests.live import caught_up, person, until


@asynccontextmanager
async def cut_off(live, table):
    """The client loses its connection, and cannot get it back until the block ends."""
    back, say_hello = asyncio.Event(), link.say_hello

    async def later(invite, hello):
        if hello.name == table.name:
            await back.wait()
        return await say_hello(invite, hello)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(link, "say_hello", later)
        patch.setattr(link, "RETRY_BETWEEN", (0, 0))
        served = live.server.tables._loaded[table.invite[-12:]]
        served._here[served.referee.state.named(table.name).id].transport.abort()
        await table.next(Link)
        yield
        back.set()
        await table.next(Link)


async def play_again(owner):
    for intent in (Abandon(), Rematch(), Start()):
        await owner.send(intent)
    verdict = await owner.next(Audit)
    await owner.next(Waiting)
    return verdict


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_watcher_who_missed_the_end_is_told_it_before_the_rematch(live, restarted):
    ann, _ = await live.game(2)
    cat = await live.join(ann, "Cat", watch=True)
    async with cut_off(live, cat):
        first = await play_again(ann)
        if restarted:
            await live.restart()
    verdict = await cat.next(Audit)
    alert = Alerts(cat.view, Profile(None).settings).raise_warning(verdict)
    [result], proof = alert.paragraphs
    assert result.startswith("Nobody won. It was") and proof == [verdict.headline]
    assert (verdict.verdict, verdict.code) == ("fair", first.code)
    assert (await cat.next(Started)).attempt == 2


async def test_two_games_later_it_is_not_verified_and_says_why(live):
    ann, _ = await live.game(2)
    cat = await live.join(ann, "Cat", watch=True)
    async with cut_off(live, cat):
        await play_again(ann)
        await play_again(ann)
    assert (await cat.next(Audit)).summary.startswith("Not verified: the table has moved on")


async def test_a_player_who_quit_and_comes_back_for_the_rematch_is_told_their_own_game(live):
    ann, bob = await live.game(2)
    await bob.send(Leave())
    await ann.send(Abandon())
    await ann.send(Rematch())
    bob = await live.join(ann, "Bob")
    assert (await bob.next(Audit)).verdict == "fair"


async def test_whoever_was_away_when_a_deal_failed_is_told_once(live):
    await live.start({"share_seconds": 0.05})
    ann, bob = await live.lobby(2)
    await live.drop(bob)
    await until(ann, lambda view: person(view, "Bob") and person(view, "Bob").away)
    await ann.send(Start())
    await ann.next(DealFailed)
    for times in (1, 0):
        told = await caught_up(await live.join(ann, "Bob"))
        assert sum(isinstance(message, DealFailed) for message in told) == times


async def test_so_is_one_whose_connection_only_seemed_alive(live):
    await live.start({"share_seconds": 0.05})
    ann = await live.open()
    await live.raw(ann, name="Bob", token="b" * 16)
    await ann.send(Start())
    await ann.next(DealFailed)
    again = await live.raw(ann, name="Bob", token="b" * 16, mid_deal=True)
    assert "deal_failed" in [message["type"] for message in again.read]
