"""A referee lends a seat to a ghost, who accuses wrongly. However it was got, that is not fair."""

import pytest
from msgspec.structs import replace

from clue_client import (
    Abandon,
    Accuse,
    AddBot,
    Audit,
    Configure,
    HandOver,
    OfferSeat,
    OptionChanges,
    RigGame,
    Start,
    Suggest,
    Waiting,
)
from clue_client.connection.table import seat_of
from clue_client.storage.memos import Heard
from clue_client.storage.profile import Profile
from clue_protocol.wire import codec
from clue_protocol.wire.events import Abandoned, HandedOver, Played, seen_by
from clue_protocol.wire.messages import Seated
from tests.client.connection.audit.test_restored_folder import forge, served
from tests.live import ENVELOPE, KNOWN, until
from tests.server.tables.test_seat_moves import CODE, WRONG, device, goes_away


async def cat_on_turn(live, how, profile):
    """Bob, who owns the table, and Cat, whose turn it is."""
    bob = await live.open("Bob")
    first = await device(
        live,
        bob,
        "Ann" if how == "handed" else "Cat",
        profile=None if how == "handed" else profile,
        share=how != "dealt in with no share",
    )
    await bob.send(AddBot("normal"))
    await bob.send(Configure(OptionChanges(rules="speed")))
    await bob.send(RigGame(replace(KNOWN, first=1)))
    await bob.send(Start())
    await first.next(Waiting)
    if how != "handed":
        return bob, first
    await goes_away(live, first, bob)
    cat = await device(live, bob, "Cat", profile=profile, watch=True)
    await bob.send(HandOver("Ann", "Cat"))
    await until(cat, lambda view: view.you == 1 and view.prompt)
    return bob, cat


async def lend(live, cat, *handed_back_to):
    """Enters the ghost's turn in the record, and tells everyone."""
    table = served(live, cat)
    entries = [
        HandedOver(1, "Cat", "Ghost"),
        Played(1, "Ghost", "person", Suggest(*ENVELOPE)),
        Played(1, "Ghost", "person", Accuse(*WRONG)),
        *(HandedOver(1, "Ghost", name) for name in handed_back_to),
    ]
    for entry in entries:
        await table._submit(lambda entry=entry: table.referee.enter(table.referee.state, entry))
    await until(cat, lambda view: 1 in view.out)


async def verdict(bob, cat):
    await bob.send(Abandon())
    return await cat.next(Audit)


async def to_a_phone_and_back(live, bob, cat, profile):
    await cat.send(OfferSeat(CODE))
    phone = await device(live, bob, code=CODE)
    await phone.send(OfferSeat(CODE))
    return await device(live, bob, code=CODE, profile=profile)


HOW = pytest.mark.parametrize("how", ["dealt in", "dealt in with no share", "handed"])


@HOW
@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize("lie", [None, "lent", "forged"])
async def test_each_player_reads_the_same_verdict(live, how, lie, moved):
    profile = Profile.in_memory()
    bob, cat = await cat_on_turn(live, how, profile)
    if lie == "lent":
        await lend(live, cat, "Cat")
    elif lie == "forged":
        await forge(live, cat, Suggest(*ENVELOPE))
    else:
        await cat.send(Suggest(*ENVELOPE))
    if moved:
        cat = await to_a_phone_and_back(live, bob, cat, profile)
    assert (await verdict(bob, cat)).verdict == ("false" if lie else "rigged")


@HOW
async def test_moves_made_on_the_phone_are_not_called_forged(live, how):
    profile = Profile.in_memory()
    bob, cat = await cat_on_turn(live, how, profile)
    await cat.send(OfferSeat(CODE))
    phone = await device(live, bob, code=CODE)
    await phone.send(Suggest(*ENVELOPE))
    await phone.send(OfferSeat(CODE))
    assert (await verdict(bob, await device(live, bob, code=CODE, profile=profile))).ok


@HOW
async def test_one_who_really_lost_the_seat_reads_that_it_was_fair(live, how):
    profile = Profile.in_memory()
    bob, cat = await cat_on_turn(live, how, profile)
    await goes_away(live, cat, bob)
    dan = await device(live, bob, "Dan", watch=True)
    await bob.send(HandOver("Cat", "Dan"))
    await dan.send(Suggest(*ENVELOPE))
    assert (await verdict(bob, await device(live, bob, "Cat", profile=profile, watch=True))).ok
    assert (await dan.next(Audit)).ok


@pytest.mark.parametrize("name", ["Kat", "CAT"])
async def test_handing_it_back_under_another_name_hides_nothing(live, name):
    bob, cat = await cat_on_turn(live, "handed", Profile.in_memory())
    await lend(live, cat, name)
    table = served(live, cat)
    table._here[table.referee.state.named("Cat").id].tell([codec.pack(Seated(cat.invite, name))])
    assert (await verdict(bob, cat)).verdict == "false"


async def test_a_seat_that_the_record_never_gave_you_is_not_fair(live):
    ann, _ = await live.game(2)
    cat = await device(live, ann, "Cat", watch=True)
    table = served(live, ann)
    match = table.referee.game
    for entry in (HandedOver(1, "Bob", "Ghost"), Abandoned(None)):
        match.enter(entry)
    told = [*map(codec.pack, seen_by(1, match.events))]
    table._here[table.referee.state.named("Cat").id].tell(told)
    assert "someone else has it" in (await cat.next(Audit)).summary


async def test_a_gap_does_not_hide_a_lie_that_was_told_to_a_seat_now_lost(live):
    profile = Profile.in_memory()
    bob, cat = await cat_on_turn(live, "dealt in", profile)
    await goes_away(live, cat, bob)
    seat_of(cat).add(Heard(1, 1, 2, "0" * 64))
    await forge(live, cat, Suggest(*ENVELOPE))
    await device(live, bob, "Dan", watch=True)
    await bob.send(HandOver("Cat", "Dan"))
    cat = await device(live, bob, "Cat", profile=profile, watch=True)
    assert "told this game differently" in (await verdict(bob, cat)).summary
