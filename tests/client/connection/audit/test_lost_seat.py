"""A device whose game went on without it, and which comes back to the table later."""

import pytest

from clue_client import (
    Abandon,
    Allow,
    Audit,
    HandOver,
    Leave,
    Notice,
    OfferSeat,
    Rematch,
    Start,
    Waiting,
)
from clue_client.connection.audit.consistency import ConsistencyCheck
from clue_client.connection.table import join_table
from clue_client.storage.profile import Profile
from clue_protocol.invite import read_invite
from tests.live import caught_up, until
from tests.server.tables.test_seat_moves import CODE, asking, device, goes_away


async def deal(ann):
    await ann.send(Start())
    await ann.settled()


async def lose_the_seat(live, ann, profile, how):
    """Bob's laptop is dealt a game. Returns whoever has its seat afterwards."""
    laptop = await device(live, ann, "Bob", profile=profile)
    if how == "code from the lobby":
        await laptop.send(OfferSeat(CODE))
    await deal(ann)
    await laptop.next(Waiting)
    if how == "code":
        await laptop.send(OfferSeat(CODE))
    await goes_away(live, laptop, ann)
    if how == "let in":
        coming, request = await asking(live, ann, "Bob")
        await ann.send(Allow(request.number))
        return await coming
    if how == "handed over":
        cat = await device(live, ann, "Cat", watch=True)
        await ann.send(HandOver("Bob", "Cat"))
        return cat
    return await device(live, ann, code=CODE)


@pytest.mark.parametrize("games_missed", [0, 1, 2])
@pytest.mark.parametrize("how", ["code", "code from the lobby", "let in", "handed over"])
async def test_the_game_that_it_lost_is_not_called_a_discarded_deal(live, how, games_missed):
    ann, profile = await live.open(), Profile.in_memory()
    other = await lose_the_seat(live, ann, profile, how)
    for _ in range(games_missed):
        await ann.send(Abandon())
        await ann.send(Rematch())
        await deal(ann)
    await ann.send(Abandon())
    await ann.send(Rematch())
    await other.send(Leave())
    laptop = await device(live, ann, "Bob", profile=profile)
    await deal(ann)
    await ann.send(Abandon())
    await until(laptop, lambda view: view.audit and view.started.attempt == 2 + games_missed)
    assert laptop.view.audit.summary.startswith("Fair game, ended early:")
    assert len(profile.records.passed()) == len(profile.records.names())


async def comes_back(live, ann, profile):
    """Bob's laptop, and the warnings that it gives on arrival."""
    laptop = await live._enter(join_table(profile, read_invite(ann.invite), "Bob"))
    return laptop, [it.message for it in await caught_up(laptop) if isinstance(it, Notice)]


async def ended_on_a_phone(live, profile):
    ann = await live.open()
    phone = await lose_the_seat(live, ann, profile, "let in")
    await ann.send(Abandon())
    await ann.send(Rematch())
    await phone.send(Leave())
    return ann


async def test_it_is_told_once_that_it_could_not_check_that_game(live):
    profile = Profile.in_memory()
    ann = await ended_on_a_phone(live, profile)
    laptop, [warning] = await comes_back(live, ann, profile)
    assert "could not check that game" in warning
    await live.drop(laptop)
    assert (await comes_back(live, ann, profile))[1] == []


async def test_a_deal_that_it_never_saw_begin_is_still_counted(live, monkeypatch):
    profile = Profile.in_memory()
    with monkeypatch.context() as patch:
        patch.setattr(ConsistencyCheck, "save", lambda _: None)  # as if no event had come
        ann = await ended_on_a_phone(live, profile)
    laptop, _ = await comes_back(live, ann, profile)
    await deal(ann)
    await ann.send(Abandon())
    assert (await laptop.next(Audit)).discarded == 1
